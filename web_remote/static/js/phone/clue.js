// Finding the storyteller, giving the clue, and keeping it in view.
import { h } from "../dom.js";
import {
  button,
  clueText,
  form,
  heading,
  icon,
  maySteer,
  me,
  nameOf,
  parade,
  player,
  soft,
  who,
} from "../pieces.js";
import { act, unsent } from "../session.js";
import { closeSheets, openSheet } from "../sheet.js";
import { change, draft, state } from "../state.js";
import { languages, t } from "../words.js";

const telling = (view) => view.storyteller === view.you?.seat;
const mayTell = (view) =>
  telling(view) || (maySteer() && player(view.storyteller)?.dial);
const hears = ({ status }) => !["off", "muted"].includes(status.listening);

export function whoTells(view) {
  const choices = (now) => now.players.filter((one) => one.playing && one !== me());
  const choose = (one) =>
    button(who(one), () => closeSheets() ?? act("storyteller", { seat: one.seat }));
  const others = (now) => h("div.list", choices(now).map(choose));
  return [
    h("div.hero", parade(view.players.slice(0, 5))),
    heading(t(view.phase === "clue" ? "clue.who" : "clue.who_told")),
    view.phase === "clue" && soft(t(view.rules.trap ? "clue.pick_party" : "clue.pick")),
    me()?.playing
      ? [
          button(t("clue.me"), () => act("storyteller"), "primary"),
          button(t("clue.someone_else"), () => openSheet("clue.who_told", others)),
        ]
      : maySteer() && others(view),
    view.phase === "clue" && cardsDown(view, "quiet"),
  ];
}

export function cardsDown(view, kind) {
  return (
    maySteer() &&
    button(
      t(view.can_tally ? "open.tally_start" : "clue.cards_down"),
      () => act("lay_out"),
      view.can_tally ? "primary" : kind,
    )
  );
}

function clueForm(view, done) {
  const [{ text }, edit] = draft(`clue.${view.you?.seat}`, [view.step, view.clue], {
    text: view.clue ?? "",
  });
  const give = async (text) => (await act("clue", { text })) || done?.();
  const label = t("clue.type");
  const input = {
    value: text,
    required: true,
    dir: "auto",
    autocomplete: "off",
    enterkeyhint: "send",
    placeholder: label,
    "aria-label": label,
  };
  const listening = view.status.listening === "clue";
  const speak = () => act("speak").then(done);
  return {
    speak:
      hears(view) &&
      view.you &&
      button(
        [icon("mic"), h("span", t(view.clue ? "clue.again" : "clue.speak"))],
        speak,
        ["primary", listening && "listening"],
      ),
    type: form(
      () => give(text),
      h(
        "div.entry",
        h("input", {
          ...input,
          oninput: (event) => edit({ text: event.target.value }),
        }),
        h("button", { class: !hears(view) && "primary" }, t("clue.send")),
      ),
    ),
    mime: button(t("clue.mime"), () => give(null), "quiet"),
  };
}

function editClue() {
  openSheet("clue.edit", (view) => {
    const { speak, type, mime } = clueForm(view, closeSheets);
    const drop =
      (view.clue || view.mimed) &&
      button(t("clue.drop"), () => closeSheets() ?? act("drop_clue"), "quiet");
    return [readings(view), speak, type, h("div.row", mime, drop)];
  });
}

function nextIdea() {
  const count = t("clue.ideas").length;
  change({ idea: ((state.idea ?? Math.floor(Math.random() * count)) + 1) % count });
}

/** The clue phase, once the storyteller is known. */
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
  const { cue } = languages[me().language] ?? languages[view.settings.language];
  const hint = hears(view)
    ? t("clue.just_say", { cue })
    : t(view.rules.trap ? "clue.pick_party" : "clue.pick");
  const idea = state.idea >= 0 && t("clue.try", { idea: t("clue.ideas")[state.idea] });
  return [
    heading(t("clue.your_turn")),
    h(
      "p.soft",
      { role: "status" },
      unsent(view.you.seat, true) && state.stuck ? t("link.sending") : idea || hint,
    ),
    h("div.telling", speak, type),
    h(
      "div.trio",
      mime,
      button(t("clue.stuck"), nextIdea, "quiet"),
      cardsDown(view, "quiet"),
    ),
  ];
}

/** What else the storyteller may have said. */
export function readings(view) {
  const others = (view.status.clue_readings ?? []).filter((text) => text !== view.clue);
  if (!mayTell(view) || !others.length) return null;
  const choose = (text) => {
    closeSheets();
    act("clue", { text });
  };
  const choice = (text) =>
    button(h("bdi", text), () => choose(text), "chip", { key: text });
  return h(
    "section.readings",
    soft(t("clue.readings")),
    h("div.chips", others.map(choice)),
  );
}

export function clueBanner(view) {
  const title = telling(view)
    ? t("clue.yours")
    : view.storyteller
      ? t("clue.of", { name: nameOf(view.storyteller) })
      : t("clue.someone");
  return h(
    "section.banner",
    { class: !(view.clue?.length > 170) && "pinned", "aria-label": t("clue.someone") },
    h(
      "div",
      h("p.eyebrow", title, view.final_round && ` · ${t("last_round")}`),
      clueText(view),
    ),
    mayTell(view)
      ? button(t("clue.change"), editClue, "quiet", { "aria-label": t("clue.edit") })
      : view.you &&
          view.clue &&
          view.status.voiced &&
          button(icon("speaker"), () => act("repeat_clue"), "round", {
            "aria-label": t("clue.repeat"),
          }),
  );
}
