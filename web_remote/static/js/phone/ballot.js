// The secret ballot: my card, my vote, lock. A `check` uses the same screen.

import { act } from "../link/session.js";
import { h } from "../page/dom.js";
import { button, heading, icon, rabbit, soft } from "../page/pieces.js";
import { complain, draft, keep } from "../page/state.js";
import { me, nameOf } from "../page/view.js";
import { list, t } from "../page/words.js";
import { handing } from "../parts/sentences.js";
import { confirmed, whileSame } from "../parts/sheet.js";
import { pictureButton } from "../pictures/places.js";
import { slotGrid, toggled } from "./slots.js";

/** @param {View} view */
export function ballotDraft({ you, step, storyteller, slots, phase }) {
  const blank = { cards: phase === "check" ? you.cards : [], votes: [], trap: [] };
  return draft(`ballot.${you.seat}`, [step, storyteller, slots, you.duty], blank);
}

/**
 * How many slots each part takes, and the votes that a `check` leaves standing.
 * @param {View} view
 */
function demands({ you, phase }, made) {
  const { cards, votes, trap, either } = you.duty;
  if (phase === "check" && !you.veiled) {
    const standing = you.cast.filter((vote) => !made.cards.includes(vote));
    return { room: { cards, votes: you.cast.length - standing.length }, standing };
  }
  const offered = (part) => !either || made.role === part;
  const room = {
    cards: offered("cards") && cards,
    votes: offered("votes") && votes,
    trap: Number(trap),
  };
  return { room, standing: [] };
}

/**
 * The ballot as it stands: its `parts`, the `part` that is being asked, and the slots `chosen` for each.
 * @param {View} view
 */
function paperOf(view) {
  const [made, edit] = ballotDraft(view);
  const { room, standing } = demands(view, made);
  const parts = Object.keys(room).filter((name) => room[name]);
  const part = parts.includes(made.part) ? made.part : parts[0];
  const votes = [...new Set([...standing, ...made.votes])];
  const chosen = { cards: made.cards, votes, trap: made.trap };
  return { made, edit, room, standing, parts, part, chosen };
}

/**
 * What the ballot on the screen takes, once a pair has said who gave its card.
 * @param {View} view
 */
export function ballotRoom(view) {
  const { made, room } = paperOf(view);
  return (!view.you.duty.either || made.role) && room;
}

function lacks({ room, standing }, made, part) {
  if (part === "cards") return made.cards.length < room.cards;
  return !made[part].length && !standing.length;
}

/** @param {View} view */
export function ballot(view) {
  const { you } = view;
  const paper = paperOf(view);
  const { made, room, standing, parts, part } = paper;
  if (you.duty.either && !made.role) return roleChoice(paper.edit);
  const grid = slotGrid(
    view,
    (slot) => tap(view, paper, slot),
    (slot) => describe(paper, slot),
  );
  // A vote that was cast again gives way to the first, once that is no longer on one's own card.
  const restored = !room.votes && standing.some((vote) => !you.votes.includes(vote));
  const discard = () => keep(`ballot.${you.seat}`, null);
  return [
    preamble(view),
    h(
      "section.ballot",
      { class: `for-${part}` },
      parts.length > 1 &&
        h(
          "div.tabs",
          parts.map((name) => tab(paper, name)),
        ),
      h(
        "div.asking.stack",
        h("div.question", heading(question(view, paper)), soft(hint(view, paper))),
        grid,
      ),
    ),
    pictureButton(view),
    restored && soft(t("check.vote_stands", { votes: list(standing) })),
    made.changing && button(t("ballot.keep"), discard, "quiet"),
    you.duty.either ? button(t("back"), discard, "quiet") : swap(view),
    h("div.dock", lockButton(view, paper)),
  ];
}

/** In Team, one of a pair gives the card and the other votes. */
function roleChoice(edit) {
  const partner = { name: nameOf(me().partner) };
  return [
    heading(t("ballot.ask_role")),
    button(t("ballot.i_gave"), () => edit({ role: "cards" })),
    button(t("ballot.they_gave", partner), () => edit({ role: "votes" })),
  ];
}

/** @param {View} view */
function tap(view, paper, slot) {
  const { made, edit, room, standing, part } = paper;
  if (part === "votes" && made.cards.includes(slot))
    return complain(t("ballot.own_card"));
  if (part === "votes" && standing.includes(slot)) return;
  if (view.phase === "cards")
    act("lay_out", { slots: view.slots }, { expected: "unreachable" });
  const next = { ...made, [part]: toggled(made[part], slot, room[part]) };
  const roomAfter = demands(view, next).room;
  if (roomAfter.votes)
    next.votes = next.votes.filter((vote) => !next.cards.includes(vote));
  else next.votes = [];
  if (lacks(paper, next, part)) return edit({ ...next, part });
  const isEmpty = (name) => roomAfter[name] && name !== part && !next[name].length;
  edit({ ...next, part: Object.keys(roomAfter).find(isEmpty) ?? part });
}

function describe({ chosen, room, part }, slot) {
  const shown = room.votes ? ["cards", "votes", "trap"] : ["cards", "trap"];
  const marks = shown.filter((name) => chosen[name].includes(slot));
  return {
    mark: marks.map((name) => h("span", symbol(name), t(`ballot.mark.${name}`))),
    kind: marks.map((name) => `is-${name}`).join(" "),
    chosen: marks.includes(part),
    barred: part === "votes" && marks.includes("cards"),
  };
}

function symbol(part) {
  if (part === "cards") return rabbit(me().colour);
  return icon(part === "votes" ? "star" : "trap");
}

function tab({ edit, part }, name) {
  const label = [symbol(name), t(`ballot.tab.${name}`)];
  return button(label, () => edit({ part: name }), `tab for-${name}`, {
    key: name,
    "aria-pressed": name === part,
  });
}

/** @param {View} view */
function lockButton(view, paper) {
  const { made, edit, parts, chosen } = paper;
  const checking = view.phase === "check";
  const lock = () => {
    edit({ changing: false });
    const fields = { cards: chosen.cards, votes: chosen.votes, trap: made.trap[0] };
    act(checking ? "confirm" : "ballot", { ...fields, slots: view.slots });
  };
  const ready = !parts.some((part) => lacks(paper, made, part));
  const verb = t(checking ? "check.confirm" : "ballot.lock");
  const label = ready ? [summary(paper), h("small", icon("lock"), verb)] : verb;
  return button(label, lock, "primary lock two-line", { disabled: !ready });
}

function summary({ parts, chosen }) {
  const numbers = {};
  for (const part of parts)
    numbers[part] = list([...chosen[part]].sort((a, b) => a - b));
  return t(`ballot.summary.${parts.join("_")}`, numbers);
}

/** @param {View} view */
export function swap({ you }) {
  const partner = { name: nameOf(me().partner) };
  const ask = () =>
    confirmed(
      "swap",
      {},
      partner,
      whileSame(({ you }) => you.duty),
    );
  return you.can_swap && button(t("ballot.swap", partner), ask, "quiet");
}

/** @param {View} view */
function preamble(view) {
  const { phase, you } = view;
  if (phase === "check") {
    return h(
      "div.notice",
      { class: you.clash && "urgent" },
      h("p", h("b", t("check.title")), " ", whyCheck(you)),
    );
  }
  return me().skipped && soft(t("wait.skipped"));
}

/**
 * What to do with the cards before the ballot can be made.
 * @param {View} view
 */
export function beforeVoting(view) {
  const telling = view.you.seat === view.storyteller;
  const hands = !telling || view.rules.mutual;
  const text = [hands && handing(view), telling && t("cards.lay", view)]
    .filter(Boolean)
    .join(" ");
  return view.phase === "cards" && h("p.soft.preamble", text);
}

function whyCheck({ veiled, clash }) {
  if (veiled) return t("check.veiled");
  return t(clash ? "check.clash" : "check.everyone");
}

/** @param {View} view */
function question(view, { part, room }) {
  if (part === "votes" && view.rules.trap) return t("ballot.ask_party");
  const other = [...view.players, ...view.gone].find(
    (one) => one.playing && one !== me(),
  );
  const sought = view.rules.mutual ? other?.seat : view.storyteller;
  return t(`ballot.ask_${part}`, { count: room.cards, name: nameOf(sought) });
}

/** @param {View} view */
function hint(view, { part, room, made }) {
  if (part === "cards" && room.cards > 1) {
    return t("ballot.chosen", { count: made.cards.length, total: room.cards });
  }
  if (part === "cards") return t("ballot.cards_hint");
  if (part === "trap") return t("ballot.trap_hint");
  if (view.phase === "check" && !view.you.veiled) return t("check.vote_again");
  return t(room.votes > 1 ? "ballot.second_vote" : "ballot.votes_hint");
}
