// Questions that many screens ask of the view.
import { state } from "./state.js";
import { list } from "./words.js";

export const player = (seat) =>
  [...state.view.players, ...state.view.gone].find((one) => one.seat === seat);
export const nameOf = (seat) => player(seat)?.name ?? "?";
export const names = (seats) => list(seats.map(nameOf));
export const me = () => player(state.view.you?.seat);
export const allOnDials = () => state.view.players.every((one) => one.dial);
/** A screen with no seat may steer only while no phone has a part in the game. */
export const maySteer = () =>
  state.view.you ? !state.view.you.left : state.view.code_steers;
export const hears = ({ status }) => !["off", "muted"].includes(status.listening);

/** In Team, a pair has one card and one vote between them. The storyteller's pair has two cards. */
export function side(seat) {
  const { partner } = player(seat);
  const paired = partner && ![seat, partner].includes(state.view.storyteller);
  return paired ? [seat, partner] : [seat];
}
