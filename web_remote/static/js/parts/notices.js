// What can come up in any phase: a lost link, a pause, a fault, a question for the table.

import { act } from "../link/session.js";
import { h } from "../page/dom.js";
import { onFirstUse } from "../page/on-first-use.js";
import { button, heading, parade } from "../page/pieces.js";
import { keep, kept, state } from "../page/state.js";
import { maySteer, nameOf, names } from "../page/view.js";
import { t } from "../page/words.js";
import { confirmed, warning } from "./sheet.js";

export const notice = (key, text, ...buttons) =>
  h("div.notice", { key }, h("p", text), h("div.row", buttons));

export const offlineSign = () =>
  h("div.link", { role: "status" }, state.offline && h("p.offline", t("link.offline")));

export function connecting() {
  const { barred } = state;
  return h(
    "main.door",
    parade([{ colour: "white" }]),
    heading(t(barred ? "title" : "link.connecting")),
    barred && h("a.button.primary", { href: "/" }, t("link.enter_code")),
  );
}

const answers = (yes, no, label = "yes") => [
  button(t("no"), no),
  button(t(label), yes, "primary"),
];

/** @param {View} view */
export function notices(view, ...more) {
  const { status } = view;
  return h(
    "div.notices",
    { "aria-live": "polite" },
    status.reclaims.map((seat) => seatRequest(view, seat)),
    status.confirm && confirmation(view),
    status.idle && idle(view),
    view.paused && paused(),
    more,
    sandGlass(view),
  );
}

const drawing = onFirstUse(() => import("./sand-glass.js"));

/** @param {View} view */
function sandGlass({ sand_glass: glass, settings, phase }) {
  const expected = settings.timer > 0 && !["lobby", "finished"].includes(phase);
  return (glass || expected) && drawing()?.sandGlass(glass, state.viewAt);
}

/** @param {View} view */
function seatRequest(view, seat) {
  const allow = () => act("allow", { seat });
  const deny = () => act("deny", { seat });
  const choices = view.you && maySteer() && answers(allow, deny, "notice.allow");
  return notice(seat, t("notice.reclaim", { name: nameOf(seat) }), choices);
}

/** @param {View} view */
function confirmation({ status, caption }) {
  const agree = (yes) => () => act("agree", { yes });
  const choices = maySteer() && answers(agree(true), agree(false));
  // What was only guessed from a sentence has no wording but the narrator's.
  const guessed = status.confirm === "request" && (status.question ?? caption);
  return notice("confirm", guessed || warning(status.confirm), choices);
}

function paused() {
  const resume = button(t("notice.resume"), () => act("resume"), "primary");
  return notice("paused", t("notice.paused"), maySteer() && resume);
}

/** @param {View} view */
function idle({ phase, step }) {
  if (kept("rested") === step) return null;
  return phase === "finished" ? nextEvening() : resting(step);
}

function resting(step) {
  const restart = button(t("menu.new_game"), () => confirmed("new_game"), "primary");
  return notice(
    "idle",
    t("notice.idle"),
    button(t("notice.keep"), () => keep("rested", step)),
    restart,
  );
}

function nextEvening() {
  const rematch = button(t("notice.same_players"), () => act("rematch"));
  return notice(
    "idle",
    t("notice.over"),
    rematch,
    button(t("menu.new_game"), () => act("new_game"), "primary"),
  );
}

/** The players changed after the clue, and only the table knows whether the cards were laid out by then. */
export function cardsQuestion({
  cards_question: { joined, gone, slots },
  clue,
  mimed,
}) {
  // With no clue noted it is asked only once cards are down, which may be a while after the change.
  const asked = clue || mimed ? "were_down" : "were_down_then";
  const sentence = (key, seats) =>
    seats.length > 0 && t(`cards.${key}`, { count: seats.length, names: names(seats) });
  const news = [sentence("joined", joined), sentence("gone", gone)].filter(Boolean);
  const answer = (yes) => () => act("were_down", { yes });
  return h(
    "div.notice",
    { key: "cards" },
    h("div", h("p", news.join(" ")), h("h2", t(`cards.${asked}`, { slots }))),
    h(
      "div.row",
      button(t(clue || mimed ? "cards.not_yet" : "no"), answer(false)),
      button(t(clue || mimed ? "cards.already" : "yes"), answer(true)),
    ),
  );
}

/**
 * A fault that was dismissed is shown again if it goes away and comes back.
 * @param {View} view
 */
export function faults({ status }) {
  const messages = status.faults.map((fault) => fault.message);
  const dismissed = kept("dismissed") ?? [];
  const lasting = dismissed.filter((text) => messages.includes(text));
  if (lasting.length < dismissed.length) keep("dismissed", lasting);
  const fresh = messages.filter((text) => !dismissed.includes(text));
  if (!fresh.length) return null;
  return h(
    "div.notice.fault",
    { role: "alert" },
    h("p", fresh.join(" ")),
    button(t("ok"), () => keep("dismissed", messages)),
  );
}

// What the table has to do now. Many tables have no loudspeaker, so it stands in one place until it is done.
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
