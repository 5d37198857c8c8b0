// Finding the storyteller, giving the clue, and keeping it in view.

import { act, unsent } from "../link/session.js";
import { h } from "../page/dom.js";
import {
  button,
  clueText,
  form,
  heading,
  icon,
  parade,
  soft,
  who,
} from "../page/pieces.js";
import { change, draft, state } from "../page/state.js";
import { hears, maySteer, me, nameOf, player } from "../page/view.js";
import { languages, t } from "../page/words.js";
import { clueHint, whoseClue } from "../parts/sentences.js";
import { closeSheets, closing, openSheet, whileSame } from "../parts/sheet.js";

/** @param {View} view */
const telling = (view) => view.storyteller === view.you?.seat;
const mayTell = (view) =>
  telling(view) || (maySteer() && player(view.storyteller)?.dial);

const sameTeller = () => whileSame((view) => view.storyteller);

/** @param {View} view */
export function whoTells(view) {
  const beforeClue = view.phase === "clue";
  return [
    h("div.hero", parade(view.players.slice(0, 5))),
    heading(t(beforeClue ? "clue.who" : "clue.who_told")),
    beforeClue && soft(clueHint(view)),
    tellerChoice(view),
    beforeClue && cardsDown(view, "quiet"),
  ];
}

/** @param {View} view */
function tellerChoice(view) {
  if (!me()?.playing) return maySteer() && otherTellers(view);
  const choose = () => openSheet("clue.who_told", otherTellers, sameTeller());
  return [
    button(t("clue.me"), () => act("storyteller"), "primary"),
    button(t("clue.someone_else"), choose),
  ];
}

/** @param {View} view */
function otherTellers({ players }) {
  const others = players.filter((one) => one.playing && one !== me());
  const choice = (one) =>
    button(
      who(one),
      closing(() => act("storyteller", { seat: one.seat })),
      null,
      { key: one.seat },
    );
  return h("div.list", others.map(choice));
}

/** @param {View} view */
export function cardsDown(view, kind) {
  if (!maySteer()) return null;
  const layOut = () => act("lay_out", { slots: view.slots });
  if (view.can_tally) return button(t("open.tally_start"), layOut, "primary");
  return button(t("clue.cards_down"), layOut, kind);
}

/** @param {View} view */
function clueForm(view, done) {
  const blank = { text: view.clue ?? "" };
  const [{ text }, edit] = draft(
    `clue.${view.you?.seat}`,
    [view.step, view.clue],
    blank,
  );
  const give = async (text) => {
    const refusal = await act("clue", { text });
    if (!refusal) done?.();
  };
  const label = t("clue.type");
  const input = h("input", {
    value: text,
    required: true,
    dir: "auto",
    autocomplete: "off",
    enterkeyhint: "send",
    placeholder: label,
    "aria-label": label,
    oninput: (event) => edit({ text: event.target.value }),
  });
  const send = h("button", { class: !hears(view) && "primary" }, t("clue.send"));
  return {
    speak: hears(view) && view.you && speakButton(view, done),
    type: form(() => give(text), h("div.entry", input, send)),
    mime: button(t("clue.mime"), () => give(null), "quiet"),
  };
}

/** @param {View} view */
function speakButton(view, done) {
  const label = [icon("mic"), h("span", t(view.clue ? "clue.again" : "clue.speak"))];
  const kinds = ["primary", view.status.listening === "clue" && "listening"];
  return button(label, () => act("speak").then(done), kinds);
}

function editClue() {
  const dropClue = closing(() => act("drop_clue"));
  const draw = (view) => {
    const { speak, type, mime } = clueForm(view, closeSheets);
    const drop = (view.clue || view.mimed) && button(t("clue.drop"), dropClue, "quiet");
    return [readings(view), speak, type, h("div.row", mime, drop)];
  };
  const round = ({ game, round, storyteller }) => [game, round, storyteller].join();
  const then = round(state.view);
  openSheet("clue.edit", draw, (view) => round(view) === then);
}

function nextIdea() {
  const count = t("clue.ideas").length;
  const last = state.idea ?? Math.floor(Math.random() * count);
  change({ idea: (last + 1) % count });
}

/**
 * The clue phase, once the storyteller is known.
 * @param {View} view
 */
export function awaitingClue(view) {
  const name = nameOf(view.storyteller);
  if (!telling(view)) {
    const write = mayTell(view) && button(t("clue.type"), editClue, "quiet");
    return [
      heading(t("clue.thinking", { name })),
      h("div.row", write, cardsDown(view)),
    ];
  }
  const { speak, type, mime } = clueForm(view);
  return [
    heading(t("clue.your_turn")),
    h("p.soft", { role: "status" }, tellerHint(view)),
    h("div.telling", speak, type),
    h(
      "div.trio",
      mime,
      button(t("clue.stuck"), nextIdea, "quiet"),
      cardsDown(view, "quiet"),
    ),
  ];
}

/** @param {View} view */
function tellerHint(view) {
  if (unsent(view.you.seat, true) && state.stuck) return t("link.sending");
  if (state.idea !== null) return t("clue.try", { idea: t("clue.ideas")[state.idea] });
  if (!hears(view)) return clueHint(view);
  const { cue } = languages[me().language] ?? languages[view.settings.language];
  return t("clue.just_say", { cue });
}

/**
 * What else the storyteller may have said.
 * @param {View} view
 */
export function readings(view) {
  const others = (view.status.clue_readings ?? []).filter((text) => text !== view.clue);
  if (!mayTell(view) || !others.length) return null;
  const choice = (text) => {
    const choose = closing(() => act("clue", { text }));
    return button(h("bdi", text), choose, "chip", { key: text });
  };
  return h(
    "section.readings",
    soft(t("clue.readings")),
    h("div.chips", others.map(choice)),
  );
}

/** @param {View} view */
export function clueBanner(view) {
  const title = telling(view) ? t("clue.yours") : whoseClue(view);
  const endless = view.clue?.length > 170;
  return h(
    "section.banner",
    { class: !endless && "pinned", "aria-label": t("clue.someone") },
    h(
      "div",
      h("p.eyebrow", title, view.final_round && ` · ${t("last_round")}`),
      clueText(view),
    ),
    bannerButton(view),
  );
}

/** @param {View} view */
function bannerButton(view) {
  if (mayTell(view))
    return button(t("clue.change"), editClue, "quiet", {
      "aria-label": t("clue.edit"),
    });
  const canRepeat = view.you && view.clue && view.status.voiced;
  if (!canRepeat) return null;
  return button(icon("speaker"), () => act("repeat_clue"), "round", {
    "aria-label": t("clue.repeat"),
  });
}
