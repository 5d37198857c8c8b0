// What the table has to do now. Many tables have no loudspeaker, so it stands in one place until it is done.
import { h } from "../page/dom.js";
import { t } from "../page/words.js";

/** @param {View} view */
function chores({ chores, rules, last_round: last, phase, status }) {
  const values = { count: rules.hand, number: last?.round };
  // Party passes the hands in every round, which even old hands forget.
  const passing =
    phase === "clue" && last?.outcome === "party" && !chores.includes("replayed");
  const all = passing ? ["pass_hands", ...chores] : chores;
  const text = all.map((chore) => t(`chore.${chore}`, values)).join(" ");
  return text && !status.beat && h("p.chore", text);
}

/** @param {View} view */
export const instructions = (view, ...more) =>
  h("div.instructions", { "aria-live": "polite" }, chores(view), more);
