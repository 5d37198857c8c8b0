// The secret ballot: my card, my vote, lock. A `check` uses the same screen.
import { h } from "../dom.js";
import { pictureButton } from "../pictures.js";
import { button, handing, heading, icon, me, nameOf, rabbit, soft } from "../pieces.js";
import { act } from "../session.js";
import { complain, draft, keep } from "../state.js";
import { list, t } from "../words.js";
import { coachBallot } from "./coach.js";
import { slotGrid, toggled } from "./slots.js";

export function ballotDraft({ you, step, storyteller, slots, phase }) {
  const blank = { cards: phase === "check" ? you.cards : [], votes: [], trap: [] };
  return draft(`ballot.${you.seat}`, [step, storyteller, slots, you.duty], blank);
}

/** How many slots each part takes, and the votes that a `check` leaves standing. */
function demands({ you, phase }, made) {
  const { cards, votes, trap, either } = you.duty;
  if (phase === "check" && !you.veiled) {
    const standing = you.cast.filter((vote) => !made.cards.includes(vote));
    return { room: { cards, votes: you.cast.length - standing.length }, standing };
  }
  const offered = (part) => !either || made.role === part;
  return {
    room: {
      cards: offered("cards") && cards,
      votes: offered("votes") && votes,
      trap: +trap,
    },
    standing: [],
  };
}

export function ballot(view) {
  const { you, phase } = view;
  const [made, edit] = ballotDraft(view);
  const partner = { name: nameOf(me().partner) };
  if (you.duty.either && !made.role) {
    return [
      heading(t("ballot.ask_role")),
      soft(handing(view)),
      button(t("ballot.i_gave"), () => edit({ role: "cards" })),
      button(t("ballot.they_gave", partner), () => edit({ role: "votes" })),
    ];
  }
  const { room, standing } = demands(view, made);
  const parts = Object.keys(room).filter((name) => room[name]);
  const lacking = (now) => (name) =>
    now[name].length < (name === "cards" ? room.cards : standing.length ? 0 : 1);
  const part = parts.includes(made.part) ? made.part : parts[0];
  const chosen = {
    cards: made.cards,
    votes: [...new Set([...standing, ...made.votes])],
    trap: made.trap,
  };
  const symbol = (name) =>
    name === "cards" ? rabbit(me().colour) : icon(name === "votes" ? "star" : "trap");

  const tap = (slot) => {
    if (part === "votes" && made.cards.includes(slot))
      return complain(t("ballot.own_card"));
    if (part === "votes" && standing.includes(slot)) return;
    if (phase === "cards") act("lay_out", {}, { expected: "unreachable" });
    const next = { ...made, [part]: toggled(made[part], slot, room[part]) };
    const after = demands(view, next).room;
    next.votes = after.votes
      ? next.votes.filter((vote) => !next.cards.includes(vote))
      : [];
    const empty = Object.keys(after).find(
      (name) => after[name] && name !== part && !next[name].length,
    );
    edit({ ...next, part: lacking(next)(part) ? part : (empty ?? part) });
  };
  const describe = (slot) => {
    const marks = ["cards", "votes", "trap"].filter(
      (name) => chosen[name].includes(slot) && (name !== "votes" || room.votes),
    );
    const mark = marks.map((name) => h("span", symbol(name), t(`ballot.mark.${name}`)));
    return {
      mark,
      kind: marks.map((name) => `is-${name}`).join(" "),
      chosen: marks.includes(part),
      barred: part === "votes" && marks.includes("cards"),
    };
  };
  const tab = (name) =>
    button(
      [symbol(name), t(`ballot.tab.${name}`)],
      () => edit({ part: name }),
      `tab for-${name}`,
      { key: name, "aria-pressed": name === part },
    );

  const ready = !parts.some(lacking(made));
  const numbers = Object.fromEntries(
    parts.map((name) => [name, list([...chosen[name]].sort((a, b) => a - b))]),
  );
  const lock = () => {
    edit({ changing: false });
    act(phase === "check" ? "confirm" : "ballot", {
      cards: chosen.cards,
      votes: chosen.votes,
      trap: made.trap[0],
    });
  };
  // A vote that was cast again gives way to the first, once that is no longer on one's own card.
  const restored = !room.votes && standing.some((vote) => !you.votes.includes(vote));
  const verb = t(phase === "check" ? "check.confirm" : "ballot.lock");
  const label = ready
    ? [t(`ballot.summary.${parts.join("_")}`, numbers), h("small", icon("lock"), verb)]
    : verb;
  return [
    preamble(view),
    h(
      "section.ballot",
      { class: `for-${part}` },
      parts.length > 1 && h("div.tabs", parts.map(tab)),
      h(
        "div.asking.stack",
        h(
          "div.question",
          heading(question(view, part, room)),
          soft(hint(view, part, room, made)),
        ),
        slotGrid(view.slots, tap, describe),
      ),
    ),
    pictureButton(view),
    phase !== "check" && coachBallot(view, room),
    restored && soft(t("check.vote_stands", { votes: list(standing) })),
    made.changing &&
      button(t("ballot.keep"), () => keep(`ballot.${you.seat}`, null), "quiet"),
    you.duty.either
      ? button(t("back"), () => keep(`ballot.${you.seat}`, null), "quiet")
      : swap(view),
    h("div.dock", button(label, lock, "primary lock two-line", { disabled: !ready })),
  ];
}

export function swap({ phase, storyteller, you }) {
  const { seat, partner } = me();
  const free =
    partner &&
    phase === "ballot" &&
    !you.duty.either &&
    ![seat, partner].includes(storyteller);
  return (
    free &&
    button(t("ballot.swap", { name: nameOf(partner) }), () => act("swap"), "quiet")
  );
}

function preamble(view) {
  const { phase, you } = view;
  if (phase === "check") {
    return h(
      "div.notice",
      { class: you.clash && "urgent" },
      h(
        "p",
        h("b", t("check.title")),
        " ",
        t(you.veiled ? "check.veiled" : you.clash ? "check.clash" : "check.everyone"),
      ),
    );
  }
  if (me().skipped) return soft(t("wait.skipped"));
  // It stays through the vote, so that the cards do not move under a thumb when the phase changes.
  return h(
    "p.soft.preamble",
    { class: phase !== "cards" && "past" },
    you.seat === view.storyteller ? t("cards.lay", view) : handing(view),
  );
}

function question(view, part, room) {
  if (part === "votes" && view.rules.trap) return t("ballot.ask_party");
  return t(`ballot.ask_${part}`, { count: room.cards, name: nameOf(view.storyteller) });
}

function hint(view, part, room, made) {
  if (part === "cards")
    return room.cards > 1
      ? t("ballot.chosen", { count: made.cards.length, total: room.cards })
      : t("ballot.cards_hint");
  if (part === "trap") return t("ballot.trap_hint");
  if (view.phase === "check" && !view.you.veiled) return t("check.vote_again");
  return t(room.votes > 1 ? "ballot.second_vote" : "ballot.votes_hint");
}
