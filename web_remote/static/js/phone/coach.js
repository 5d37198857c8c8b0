// A line of advice during a coached round, for this box and this player's part in it.
import { h } from "../page/dom.js";
import { keep, kept } from "../page/state.js";
import { t } from "../page/words.js";
import { reached } from "../scenes/reveal.js";

/**
 * The coaching ends as its round is scored, which is when the last tip is due.
 * @param {View} view
 */
export function noteCoaching({ game, round, status }) {
  if (status.coaching) keep("coached", `${game} ${round}`);
}

/**
 * `room` is how many cards, votes and traps the ballot takes, if one is on the screen.
 * @param {View} view
 */
export function coach(view, screen, room) {
  const tip = view.status.coaching ? duringRound(view, screen, room) : afterRound(view);
  return tip && h("p.coach", t(`coach.${tip}`, { count: view.rules.decoys }));
}

/** @param {View} view */
function duringRound({ rules, storyteller, you, phase }, screen, room) {
  if (screen === "clue") {
    const part = storyteller === you?.seat ? "tell" : "wait";
    if (rules.trap) return `${part}_party`;
    return rules.pairs ? `${part}_team` : part;
  }
  if (!room || phase === "check") return null;
  if (rules.trap) return room.trap ? "trap" : "party";
  if (!room.votes) return "claim";
  return room.cards ? "ballot" : "vote_team";
}

/** @param {View} view */
function afterRound(view) {
  const { game, phase, chores, last_round: last } = view;
  const coached = last && kept("coached") === `${game} ${last.round}`;
  const due = coached && phase === "clue" && reached(view, "moves");
  const overtaken = chores.includes("replayed") || chores.includes("corrected");
  return due && last.outcome !== "party" && !overtaken && "reveal";
}
