// Questions that many screens ask of the view.
import { state } from "./state.js";
import { list, t } from "./words.js";

/**
 * Duo's `rabbit` and `deck` are drawn as players are.
 * @returns {any}
 */
const standIn = (seat) => ({
  seat,
  name: t(`duo.${seat}`),
  colour: `the-${seat}`,
  score: state.view.rabbit_score,
  playing: true,
  side: [seat],
});
/** @param {View} view */
const opponent = (view) => (view.rabbit_score === null ? [] : [standIn("rabbit")]);

/** @returns {PlayerView | undefined} */
export function player(seat) {
  if (seat === "deck" || seat === "rabbit") return standIn(seat);
  return [...state.view.players, ...state.view.gone].find((one) => one.seat === seat);
}
export const nameOf = (seat) => player(seat)?.name ?? "?";
export const names = (seats) => list(seats.map(nameOf));
/** A finished game is drawn from its record, whoever has come, gone or changed their name since. */
export const asPlayed = (seat) =>
  state.view.story?.players.find((one) => one.seat === seat) ?? player(seat);
export const namesAsPlayed = (seats) => list(seats.map((seat) => asPlayed(seat).name));
/**
 * Everyone with a score. Whoever has left keeps theirs, and may yet win.
 * @param {View} view
 * @returns {(Racer | PlayerView)[]}
 */
export function contenders(view) {
  const counts = (one) => one.score > 0 && !view.story && !view.rules.rabbit;
  return [...runners(view), ...view.gone.filter(counts)];
}
/**
 * The rabbits on the track.
 * @param {View} view
 * @returns {(Racer | PlayerView)[]}
 */
export const runners = (view) => [...(view.story ?? view).players, ...opponent(view)];
export const me = () => player(state.view.you?.seat);
export const allOnDials = () => state.view.players.every((one) => one.dial);
/** A screen with no seat may steer only while no phone has a part in the game. */
export const maySteer = () =>
  state.view.you ? !state.view.you.left : state.view.code_steers;
/** @param {View} view */
export const mayAmend = ({ last_round, open }) =>
  Boolean(last_round) && !open?.correcting && maySteer();
/** @param {View} view */
export const hears = ({ status }) => !["off", "muted"].includes(status.listening);
