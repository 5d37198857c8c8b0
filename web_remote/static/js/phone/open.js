// Numbers given in public: for dials, after a second clash, and to correct a round.

import { h } from "../dom.js";
import { button, heading, parade, soft, who } from "../pieces.js";
import { allEntered, openQuestion } from "../sentences.js";
import { act } from "../session.js";
import { confirmed } from "../sheet.js";
import { draft } from "../state.js";
import { maySteer, nameOf, names, player } from "../view.js";
import { list, t } from "../words.js";
import { slotGrid, toggled } from "./slots.js";
import { tally } from "./tally.js";

const PARTS = ["cards", "votes", "trap"];
const given = (entry, part) => [entry[part] ?? []].flat();

export function open(view) {
  const { open } = view;
  if (!maySteer()) return heading(t("wait.for", { names: names(view.waiting_for) }));
  const [local, edit] = draft("open", view.step, {});
  const begun = open.entries.some((entry) => entry.votes.length);
  const byNumber = open.numbered && (begun || view.settings.by_number);
  const redo =
    view.can_redo && button(t("mistakes.redo"), () => confirmed("redo"), "quiet");
  if (view.can_tally && (local.tally ?? !byNumber)) {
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
    givenSoFar(open, askAgain),
    view.can_tally && button(t("open.by_owner"), () => edit({ tally: true }), "quiet"),
    redo || button(t("mistakes.replay"), () => confirmed("replay"), "quiet"),
    !asked && h("div.dock", score),
  ];
}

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

function question(view, { seat, part }, local, edit) {
  const one = player(seat);
  const entry = view.open.entries.find((other) => other.seat === seat);
  const room = Number(entry.duty[part]);
  const picked = local.picked?.[seat + part] ?? [];
  const enter = async (slots) => {
    const entries = [{ seat, [part]: part === "trap" ? slots[0] : slots }];
    // Someone else may have answered first, and this screen not yet know.
    const fresh = !local.asked;
    const refusal = await act("enter", {
      entries,
      fresh,
      score: !view.open.correcting,
    });
    if (!refusal) edit({ asked: null, picked: null });
  };
  const tap = (slot) => {
    const slots = toggled(picked, slot, room);
    if (slots.length === room) enter(slots);
    else edit({ picked: { [seat + part]: slots } });
  };
  const held = (name) => (name === part && picked.length ? picked : given(entry, name));
  const describe = (slot) => {
    const marks = PARTS.filter((name) => held(name).includes(slot));
    return {
      mark: marks.map((name) => h("span", t(`open.mark.${name}`))),
      kind: marks.map((name) => `is-${name}`).join(" "),
      chosen: marks.includes(part),
    };
  };
  let hint = t("open.anyone");
  if (part === "cards" && room > 1) {
    hint = t("ballot.chosen", { count: picked.length, total: room });
  }
  const mayStopAtOne = part === "votes" && picked.length > 0;
  const mayBeUnknown = part === "cards" && seat !== view.storyteller;
  const maySkip = part !== "cards" && !local.asked;
  const skip = () => confirmed("skip", { seat }, one);
  return [
    h(
      "section.ballot",
      { key: seat + part, class: `for-${part}` },
      h(
        "div.asking.stack",
        h(
          "div.question",
          parade([one]),
          heading(openQuestion({ seat, part })),
          soft(hint),
        ),
        slotGrid(view.slots, tap, describe),
      ),
    ),
    h(
      "div.row",
      mayStopAtOne && button(t("open.only_one"), () => enter(picked), "primary"),
      mayBeUnknown && button(t("open.unknown"), () => enter([]), "quiet"),
      local.asked && button(t("cancel"), () => edit({ asked: null }), "quiet"),
      maySkip && button(t("wait.skip", one), skip, "quiet"),
    ),
  ];
}

function givenSoFar({ entries, correcting }, ask) {
  const isShown = (entry, part) => {
    if (!entry.duty[part]) return false;
    const unknown = part === "cards" && entry.unknown;
    return correcting || unknown || given(entry, part).length > 0;
  };
  const chip = (entry, part) => {
    const label = [
      h("span.unseen", nameOf(entry.seat), ": "),
      t(`open.part.${part}`),
      " ",
      h("b", list(given(entry, part)) || "?"),
    ];
    return button(label, () => ask({ seat: entry.seat, part }), `chip is-${part}`);
  };
  const row = (entry) => {
    const parts = PARTS.filter((part) => isShown(entry, part));
    const chips = parts.map((part) => chip(entry, part));
    return chips.length > 0 && h("li", who(player(entry.seat)), h("div.chips", chips));
  };
  const rows = entries.map(row).filter(Boolean);
  if (!rows.length) return null;
  return h(
    "section.panel",
    !correcting && h("h2", t("open.so_far")),
    h("ul.seating.entries", rows),
  );
}
