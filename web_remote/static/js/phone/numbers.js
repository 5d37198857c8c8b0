// Asking for one player's numbers in public, and listing those that are known.
import { h } from "../page/dom.js";
import { button, heading, parade, soft, who } from "../page/pieces.js";
import { state } from "../page/state.js";
import { nameOf, player } from "../page/view.js";
import { list, t } from "../page/words.js";
import { openQuestion } from "../parts/sentences.js";
import { slotGrid, toggled } from "./slots.js";

const PARTS = ["cards", "votes", "trap"];
const given = (entry, part) => [entry[part] ?? []].flat();

/** A part of an entry as the table takes it. */
export const asPart = (part, slots) => ({ [part]: part === "trap" ? slots[0] : slots });

/** `pick` gets the slots chosen so far, and `enter` all of them. `grid` is as for `slotGrid`. */
export function numberQuestion(
  { grid, entry, side, part, picked, pick, enter },
  ...more
) {
  const room = Number(entry.duty[part]);
  const tap = (slot) => {
    const slots = toggled(picked, slot, room);
    if (slots.length === room) enter(slots);
    else pick(slots);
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
  let hint = grid === state.view && t("open.anyone");
  if (part === "cards" && room > 1) {
    hint = t("ballot.chosen", { count: picked.length, total: room });
  }
  const mayStopAtOne = part === "votes" && picked.length > 0;
  return [
    h(
      "section.ballot",
      { key: entry.seat + part, class: `for-${part}` },
      h(
        "div.asking.stack",
        h(
          "div.question",
          parade([player(entry.seat)]),
          heading(openQuestion(entry, part, side)),
          soft(hint),
        ),
        slotGrid(grid, tap, describe),
      ),
    ),
    h(
      "div.row",
      mayStopAtOne && button(t("open.only_one"), () => enter(picked), "primary"),
      more,
    ),
  ];
}

/** Each number is a chip that calls `ask`. With `every`, so are those that nobody has given. */
export function knownNumbers(entries, every, ask) {
  const told = (entry, part) =>
    part === "votes" && entry.voted_for?.length
      ? entry.voted_for.map(nameOf)
      : given(entry, part);
  const isShown = (entry, part) => {
    if (!entry.duty[part]) return false;
    const unknown = part === "cards" && entry.unknown;
    return every || unknown || told(entry, part).length > 0;
  };
  const chip = (entry, part) => {
    const label = [
      h("span.unseen", nameOf(entry.seat), ": "),
      t(`open.part.${part}`),
      " ",
      h("b", list(told(entry, part)) || "?"),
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
    !every && h("h2", t("open.so_far")),
    h("ul.seating.entries", rows),
  );
}
