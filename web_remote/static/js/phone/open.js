// Numbers given in public: for dials, after a second clash, and to correct a round.
import { h } from "../dom.js";
import {
  button,
  heading,
  maySteer,
  nameOf,
  names,
  openQuestion,
  parade,
  player,
  soft,
  who,
} from "../pieces.js";
import { act } from "../session.js";
import { confirmed } from "../sheet.js";
import { draft } from "../state.js";
import { list, t } from "../words.js";
import { slotGrid, toggled } from "./slots.js";
import { tally } from "./tally.js";

const PARTS = ["cards", "votes", "trap"];
const given = (entry, part) => [entry[part] ?? []].flat();

export function open(view) {
  const { open } = view;
  if (!maySteer()) return heading(t("wait.for", { names: names(view.waiting_for) }));
  const [local, edit] = draft("open", view.step, {});
  const begun = open.numbered && open.entries.some((entry) => entry.votes.length);
  const byNumber = begun || (open.numbered && view.settings.by_number);
  const redo =
    view.can_redo && button(t("mistakes.redo"), () => confirmed("redo"), "quiet");
  if (view.can_tally && (local.tally ?? !byNumber)) {
    return tally(view, [
      open.numbered &&
        button(t("open.by_number"), () => edit({ tally: false }), "quiet"),
      redo,
    ]);
  }
  const asked = local.asked ?? open.missing[0];
  return [
    !open.dials_set && !open.correcting
      ? [
          heading(t("open.dials")),
          soft(t("open.dials_why")),
          button(t("open.dials_set"), () => act("dials_set"), "primary"),
        ]
      : asked
        ? question(view, asked, local, edit)
        : [
            heading(
              open.correcting
                ? t("open.correcting", { number: view.round })
                : t("open.complete"),
            ),
            soft(t("open.correcting_hint")),
          ],
    open.clashing.length > 0 &&
      h("p.problem", t("open.clashing", { names: names(open.clashing) })),
    sofar(open, (asked) => edit({ asked, picked: null }) ?? scrollTo(0, 0)),
    view.can_tally && button(t("open.by_owner"), () => edit({ tally: true }), "quiet"),
    redo || button(t("mistakes.replay"), () => confirmed("replay"), "quiet"),
    !asked &&
      h(
        "div.dock",
        button(t("open.score"), () => act("score"), "primary", {
          disabled: open.clashing.length > 0,
        }),
      ),
  ];
}

function question(view, { seat, part }, local, edit) {
  const one = player(seat);
  const entry = view.open.entries.find((other) => other.seat === seat);
  const room = +entry.duty[part];
  const picked = local.picked?.[seat + part] ?? [];
  const enter = async (slots) => {
    const entries = [{ seat, [part]: part === "trap" ? slots[0] : slots }];
    // Someone else may have answered first, and this screen not yet know.
    const fresh = !local.asked;
    if (!(await act("enter", { entries, fresh, score: !view.open.correcting })))
      edit({ asked: null, picked: null });
  };
  const tap = (slot) => {
    const slots = toggled(picked, slot, room);
    if (slots.length === room) enter(slots);
    else edit({ picked: { [seat + part]: slots } });
  };
  const describe = (slot) => {
    const held = (name) =>
      name === part && picked.length ? picked : given(entry, name);
    const marks = PARTS.filter((name) => held(name).includes(slot));
    const mark = marks.map((name) => h("span", t(`open.mark.${name}`)));
    return {
      mark,
      kind: marks.map((name) => `is-${name}`).join(" "),
      chosen: marks.includes(part),
    };
  };
  const hint =
    part === "cards" && room > 1
      ? t("ballot.chosen", { count: picked.length, total: room })
      : t("open.anyone");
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
      part === "votes" &&
        picked.length > 0 &&
        button(t("open.only_one"), () => enter(picked), "primary"),
      part === "cards" &&
        seat !== view.storyteller &&
        button(t("open.unknown"), () => enter([]), "quiet"),
      local.asked
        ? button(t("cancel"), () => edit({ asked: null }), "quiet")
        : part !== "cards" &&
            button(
              t("wait.skip", one),
              () => confirmed("skip", { seat }, one),
              "quiet",
            ),
    ),
  ];
}

function sofar({ entries, correcting }, ask) {
  const shown = (entry) =>
    PARTS.filter(
      (part) =>
        entry.duty[part] &&
        (correcting ||
          given(entry, part).length ||
          (part === "cards" && entry.unknown)),
    );
  const chip = (entry, part) => {
    const label = [
      h("span.unseen", nameOf(entry.seat), ": "),
      t(`open.part.${part}`),
      " ",
      h("b", list(given(entry, part)) || "?"),
    ];
    return button(label, () => ask({ seat: entry.seat, part }), `chip is-${part}`);
  };
  const rows = entries
    .filter((entry) => shown(entry).length)
    .map((entry) =>
      h(
        "li",
        who(player(entry.seat)),
        h(
          "div.chips",
          shown(entry).map((part) => chip(entry, part)),
        ),
      ),
    );
  return (
    rows.length > 0 &&
    h(
      "section.panel",
      !correcting && h("h2", t("open.so_far")),
      h("ul.seating.entries", rows),
    )
  );
}
