// Numbers given in public: for dials, after a second clash, and to correct a round.

import { act } from "../link/session.js";
import { h } from "../page/dom.js";
import { button, heading, soft } from "../page/pieces.js";
import { draft } from "../page/state.js";
import { maySteer, names, player } from "../page/view.js";
import { t } from "../page/words.js";
import { allEntered } from "../parts/sentences.js";
import { confirmed } from "../parts/sheet.js";
import { confirmSkip } from "../sheets/people.js";
import { asPart, knownNumbers, numberQuestion } from "./numbers.js";
import { tally } from "./tally.js";

/** @param {View} view */
export function open(view) {
  const { open } = view;
  if (!maySteer()) return heading(t("wait.for", { names: names(view.waiting_for) }));
  const [local, edit] = draft("open", view.step, {});
  const begun = open.entries.some((entry) => entry.votes.length);
  const byNumber = open.numbered && (begun || view.settings.by_number);
  const redo =
    view.can_redo && button(t("mistakes.redo"), () => confirmed("redo"), "quiet");
  const mayTally =
    view.can_tally ||
    (open.dials_set && open.unknown_votes.length > 0 && open.by_owner.length > 0);
  if (mayTally && (local.tally ?? (view.can_tally && !byNumber))) {
    const toNumbers = button(
      t("open.by_number"),
      () => edit({ tally: false }),
      "quiet",
    );
    return tally(view, [open.numbered && toNumbers, redo]);
  }
  const asked = local.asked ?? open.missing[0];
  const askAgain = (asked) => {
    edit({ asked, picked: null });
    scrollTo(0, 0);
  };
  const clashing = open.clashing.length > 0;
  const score = button(t("open.score"), () => act("score"), "primary", {
    disabled: clashing,
  });
  return [
    nextStep(view, asked, local, edit),
    clashing && h("p.problem", t("open.clashing", { names: names(open.clashing) })),
    knownNumbers(open.entries, open.correcting, askAgain),
    mayTally && button(t("open.by_owner"), () => edit({ tally: true }), "quiet"),
    redo || button(t("mistakes.replay"), () => confirmed("replay"), "quiet"),
    !asked && h("div.dock", score),
  ];
}

/** @param {View} view */
function nextStep(view, asked, local, edit) {
  if (!view.open.dials_set && !view.open.correcting) {
    return [
      heading(t("open.dials")),
      soft(t("open.dials_why")),
      button(t("open.dials_set"), () => act("dials_set"), "primary"),
    ];
  }
  if (asked) return question(view, asked, local, edit);
  return [heading(allEntered(view)), soft(t("open.correcting_hint"))];
}

/** @param {View} view */
function question(view, { seat, part }, local, edit) {
  const one = player(seat);
  const entry = view.open.entries.find((other) => other.seat === seat);
  const picked = local.picked?.[seat + part] ?? [];
  const pick = (slots) => edit({ picked: { [seat + part]: slots } });
  const enter = async (slots) => {
    const refusal = await act("enter", {
      entries: [{ seat, ...asPart(part, slots) }],
      // Someone else may have answered first, and this screen not yet know.
      fresh: !local.asked,
      score: !view.open.correcting,
    });
    if (!refusal) edit({ asked: null, picked: null });
  };
  const mayBeUnknown =
    part === "cards" && seat !== view.storyteller && !view.rules.mutual;
  const maySkip = part !== "cards" && !local.asked;
  return numberQuestion(
    { grid: view, entry, side: one.side, part, picked, pick, enter },
    mayBeUnknown && button(t("open.unknown"), () => enter([]), "quiet"),
    local.asked && button(t("cancel"), () => edit({ asked: null }), "quiet"),
    maySkip && button(t("wait.skip", one), () => confirmSkip(one), "quiet"),
  );
}
