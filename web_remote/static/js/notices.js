// What can come up in any phase: a lost link, a pause, a fault, a question for the table.
import { h } from "./dom.js";
import { button, heading, maySteer, nameOf, names, parade } from "./pieces.js";
import { act } from "./session.js";
import { confirmed, warning } from "./sheet.js";
import { keep, kept, state } from "./state.js";
import { t } from "./words.js";

const notice = (key, text, ...buttons) =>
  h("div.notice", { key }, h("p", text), h("div.row", buttons));

export const offlineSign = () =>
  h("div.link", { role: "status" }, state.offline && h("p.offline", t("link.offline")));

export function connecting() {
  const next = state.barred
    ? h("a.button.primary", { href: "/" }, t("link.enter_code"))
    : null;
  return h(
    "main.door",
    parade([{ colour: "white" }]),
    heading(t(state.barred ? "title" : "link.connecting")),
    next,
  );
}

const answers = (yes, no, label = "yes") => [
  button(t("no"), no),
  button(t(label), yes, "primary"),
];

export function notices({ status, paused, step, you, phase }, ...more) {
  const steer = maySteer();
  const reclaim = (seat) => {
    const choices =
      you &&
      steer &&
      answers(
        () => act("allow", { seat }),
        () => act("deny", { seat }),
        "notice.allow",
      );
    return notice(seat, t("notice.reclaim", { name: nameOf(seat) }), choices);
  };
  const agree = (yes) => () => act("agree", { yes });
  return h(
    "div.notices",
    { "aria-live": "polite" },
    status.reclaims.map(reclaim),
    status.confirm &&
      notice(
        "confirm",
        warning(status.confirm),
        steer && answers(agree(true), agree(false)),
      ),
    status.idle &&
      kept("rested") !== step &&
      (phase === "finished" ? nextEvening() : resting(step)),
    paused &&
      notice(
        "paused",
        t("notice.paused"),
        steer && button(t("notice.resume"), () => act("resume"), "primary"),
      ),
    more,
  );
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
export function cardsQuestion({ cards_question: { joined, gone, slots } }) {
  const news = (key, seats) =>
    seats.length > 0 && t(`cards.${key}`, { count: seats.length, names: names(seats) });
  const answer = (yes) => () => act("were_down", { yes });
  return h(
    "div.notice",
    { key: "cards" },
    h(
      "div",
      h("p", [news("joined", joined), news("gone", gone)].filter(Boolean).join(" ")),
      h("h2", t("cards.were_down", { slots })),
    ),
    h(
      "div.row",
      button(t("cards.not_yet"), answer(false)),
      button(t("cards.already"), answer(true)),
    ),
  );
}

/** A fault that was dismissed is shown again if it goes away and comes back. */
export function faults({ status }) {
  const messages = status.faults.map((fault) => fault.message);
  const dismissed = kept("dismissed") ?? [];
  if (dismissed.some((text) => !messages.includes(text)))
    keep(
      "dismissed",
      dismissed.filter((text) => messages.includes(text)),
    );
  const fresh = messages.filter((text) => !dismissed.includes(text));
  return (
    fresh.length > 0 &&
    h(
      "div.notice.fault",
      { role: "alert" },
      h("p", fresh.join(" ")),
      button(t("ok"), () => keep("dismissed", messages)),
    )
  );
}
