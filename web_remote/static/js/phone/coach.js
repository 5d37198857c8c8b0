// A line of advice during a coached round, for this box and this player's part in it.
import { h } from "../dom.js";
import { t } from "../words.js";

const advice = (view, key) =>
  view.status.coaching && h("p.coach", t(`coach.${key}`, { count: view.rules.decoys }));

export function coachClue(view) {
  const { trap, pairs } = view.rules;
  const part = view.storyteller === view.you?.seat ? "tell" : "wait";
  if (trap) return advice(view, `${part}_party`);
  return advice(view, pairs ? `${part}_team` : part);
}

/** `room` is how many cards, votes and traps the ballot takes. */
export function coachBallot(view, room) {
  if (view.rules.trap) return advice(view, room.trap ? "trap" : "party");
  if (!room.votes) return advice(view, "claim");
  return advice(view, room.cards ? "ballot" : "vote_team");
}

export function coachReveal(view) {
  if (view.phase === "finished") return null;
  const { outcome, round } = view.last_round;
  // Party passes the hands in every round, which even old hands forget.
  if (outcome === "party") return h("p.coach", t("reveal.pass_hands"));
  return round === 1 && advice(view, "reveal");
}
