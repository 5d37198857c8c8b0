// Wording that depends on the view, and that several screens share.

import { me, nameOf, names } from "../page/view.js";
import { t } from "../page/words.js";

export function goal({ target, rounds, turns }) {
  if (target) return t("goal.target", { count: target });
  if (rounds) return t("goal.rounds", { count: rounds });
  return t("goal.turns", { count: turns });
}

export const boxAndGoal = (rules) => `${t(`box.${rules.edition}`)} · ${goal(rules)}`;

function absence(one) {
  if (one.away) return "away";
  if (one.skipped) return "skipped";
  return !one.playing && "next_round";
}

export function tags(one) {
  const kinds = [
    one === me() && "you",
    one.dial && "dial",
    absence(one),
    one.partner && "partner",
  ];
  return kinds
    .filter(Boolean)
    .map((kind) => t(`tag.${kind}`, { name: nameOf(one.partner) }))
    .join(" · ");
}

export function waitingFor(seats) {
  if (seats.length > 3) return t("wait.for_many", { count: seats.length });
  return t("wait.for", { names: names(seats) });
}

/** @param {View} view */
export function whoseClue({ storyteller }) {
  return storyteller ? t("clue.of", { name: nameOf(storyteller) }) : t("clue.someone");
}

/** @param {View} view */
export const clueHint = ({ rules }) => t(rules.trap ? "clue.pick_party" : "clue.pick");

/**
 * The heading once no number is left to ask for.
 * @param {View} view
 */
export function allEntered({ open, round }) {
  return open.correcting ? t("open.correcting", { number: round }) : t("open.complete");
}

/**
 * The question for a number that is given in public.
 * @param {OpenEntry} entry
 * @param {string[]} side
 */
export function openQuestion({ seat, duty }, part, side) {
  if (side.length > 1) return t(`open.pair_${part}`, { names: names(side) });
  return t(`open.${part}`, { name: nameOf(seat), count: duty.cards });
}

/**
 * What the others do with their cards once there is a clue.
 * @param {View} view
 */
export function handing({ rules, storyteller }) {
  const values = { name: nameOf(storyteller), count: rules.decoys };
  if (rules.trap) return t("cards.hand_party", values);
  if (rules.pairs) return t("cards.hand_team", values);
  return t("cards.hand", values);
}

/** @param {View} view */
export function lobbyLack({ short, rules, players, instead }) {
  if (instead) return t("duo.hint");
  if (short) return t("lobby.short", { count: short });
  const present = players.filter((one) => !one.away);
  if (rules.pairs && present.length % 2) return t("lobby.pairs");
  return null;
}
