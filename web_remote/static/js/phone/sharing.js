// Covers. A phone shows a secret only when its owner has asked to see it, above all a phone that is shared.

import { heldSeats, takeSeat, unsent } from "../link/session.js";
import { h } from "../page/dom.js";
import { button, heading, parade, soft, who } from "../page/pieces.js";
import { change, keep, kept, state } from "../page/state.js";
import { me } from "../page/view.js";
import { t } from "../page/words.js";
import { handing } from "../parts/sentences.js";

/** @param {View} view */
const sharers = (view) =>
  view.players.filter((one) => one !== me() && heldSeats().includes(one.seat));
/** @param {View} view */
const moment = (view) => `${view.step} ${view.phase}`;
const turn = (view, seat) => `${view.step} ${seat}`;

/**
 * Whether the phone has left its owner's hands, or been about to, since they last said who they are.
 * @param {View} view
 */
const handedRound = (view) => sharers(view).length > 0 || Boolean(kept("handed"));

/**
 * Call it after each drawing. "I'm Ana" holds only until the phone shows something that is not hers.
 * @param {View} view
 */
export function watchHands(view, screen) {
  if (!screen) return;
  if (!["ballot", "clue"].includes(screen)) state.uncovered = null;
  const leaves = view.you && (screen === "join" || sharers(view).length > 0);
  if (leaves && !kept("handed")) keep("handed", true);
}

/** @param {View} view */
function needsPhone(view, seat) {
  if (view.phase === "clue") return view.storyteller === seat;
  return (
    ["ballot", "check"].includes(view.phase) &&
    view.waiting_for.includes(seat) &&
    !unsent(seat)
  );
}

/**
 * The screen that hands the phone on, when it is asked for or someone else's turn has come.
 * @param {View} view
 */
export function passing(view, changing) {
  if (!view.you) return null;
  const free =
    !needsPhone(view, view.you.seat) && !changing && state.staying !== moment(view);
  const due = free && sharers(view).find((one) => needsPhone(view, one.seat));
  const next = sharers(view).find((one) => one.seat === state.passTo) ?? due;
  if (!next) return null;
  const take = () => {
    // Whoever asked for the phone may keep it, even with nothing to do.
    const staying = needsPhone(view, next.seat) ? null : moment(view);
    change({ passTo: null, staying, uncovered: turn(view, next.seat) });
    takeSeat(next);
  };
  return [
    view.phase !== "clue" && h("div.hero", parade([next])),
    heading(t("share.pass", next)),
    soft(t("share.no_peeking")),
    h(
      "div.row",
      button(t("share.stay"), () => change({ passTo: null, staying: moment(view) })),
      button(t("share.ready", next), take, "primary"),
    ),
  ];
}

/**
 * What stands before the ballot, if anything does.
 * @param {View} view
 */
export function cover(view, changing) {
  const { seat } = view.you;
  const shared = handedRound(view);
  const checking = view.phase === "check";
  if (state.uncovered === turn(view, seat) || !(shared || checking)) return null;
  const uncover = () => {
    keep("handed", sharers(view).length > 0);
    change({ uncovered: turn(view, seat), staying: null });
  };
  return [
    h("div.hero", parade([me()])),
    heading(shared ? t("share.pass", me()) : t("check.title")),
    view.phase === "cards" && soft(handing(view)),
    checking && soft(t(shared ? "check.title" : "check.everyone")),
    soft(t("share.no_peeking")),
    changing && button(t("ballot.keep"), () => keep(`ballot.${seat}`, null), "quiet"),
    h(
      "div.dock",
      button(shared ? t("share.ready", me()) : t("check.show"), uncover, "primary"),
    ),
  ];
}

/**
 * Whoever now holds a shared phone may not be the one who last did.
 * @param {View} view
 */
export function coverAgain(view) {
  change({ uncovered: handedRound(view) ? null : turn(view, view.you.seat) });
}

/** @param {View} view */
export function switcher(view) {
  const others = view.you ? sharers(view) : [];
  const chip = (one) =>
    button(
      who({ ...one, name: t("share.pass", one) }),
      () => change({ passTo: one.seat }),
      "chip",
    );
  return others.length > 0 && h("div.chips", others.map(chip));
}
