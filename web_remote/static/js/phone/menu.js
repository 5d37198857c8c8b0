// The bar at the top of a phone, and the menu behind it.

import { loadAllWords, readIn } from "../link/client.js";
import { act } from "../link/session.js";
import { reconnect } from "../link/stream.js";
import { h } from "../page/dom.js";
import {
  button,
  iconButton,
  offeredButtons,
  select,
  soft,
  who,
} from "../page/pieces.js";
import { change, code, complain, keep } from "../page/state.js";
import { contenders, maySteer, me } from "../page/view.js";
import { language, languageOptions, t } from "../page/words.js";
import { goal } from "../parts/sentences.js";
import { closing, confirmed, openSheet } from "../parts/sheet.js";
import { askForLesson } from "../scenes/lesson.js";
import { shownScore } from "../scenes/reveal.js";
import { invitation } from "../sheets/invite.js";
import { openPlayer, openPlayers } from "../sheets/people.js";
import { openMistakes, openSettings } from "./on-demand.js";
import { standings } from "./results.js";

export const openInvitation = () => openSheet("invite.scan", invitation);

async function openWifi() {
  try {
    await loadAllWords();
  } catch {
    return complain(t("link.unreachable"));
  }
  const sheet = await import("../sheets/wifi.js");
  sheet.openWifi();
}

/** @param {View} view */
export const wifiOffer = ({ status }) =>
  status.invitation.wifi === "hotspot" && button(t("wifi.offer"), openWifi, "quiet");

/** @param {View} view */
export function bar(view) {
  const { listening } = view.status;
  return h(
    "header.bar",
    me() && who(me()),
    view.round > 0 && scoreButton(view),
    listening !== "off" && muteButton(listening),
    iconButton("menu", t("menu.title"), () => openSheet("menu.title", menu)),
  );
}

/** @param {View} view */
function scoreButton(view) {
  const mine = view.story
    ? contenders(view).find((one) => one.seat === view.you?.seat)
    : me();
  const score = mine && h("b.score", shownScore(view, mine));
  const label = [t("round", { number: view.round }), " ", score];
  return button(label, () => openSheet("menu.scores", scores), "chip", {
    title: t("menu.scores"),
  });
}

/** @param {View} view */
function scores(view) {
  const pile = t("menu.pile", { count: view.pile });
  return [standings(view), soft(`${goal(view.rules)} · ${pile}`)];
}

function muteButton(listening) {
  const muted = listening === "muted";
  const toggle = () => act("configure", { settings: { muted: !muted } });
  const props = { "data-listening": listening, disabled: !maySteer() };
  if (muted) return iconButton("muted", t("listening.unmute"), toggle, props);
  return iconButton("mic", t("listening.mute"), toggle, props);
}

export function languageChoice() {
  const choose = async (wanted) => {
    keep("language", wanted);
    // Captions come from the server, in the language that the stream was opened with.
    if (await readIn(wanted)) reconnect();
  };
  return select(t("menu.language"), language, languageOptions(), choose);
}

/** @param {View} view */
function menu(view) {
  const steer = maySteer();
  const inPlay = steer && !["lobby", "finished"].includes(view.phase);

  const choices = [
    [true, "lobby.invite", openInvitation],
    [true, "menu.players", openPlayers],
    [view.you && steer, "menu.me", () => openPlayer(view.you.seat)],
    [view.you, "share.add", closing(() => change({ joining: true }))],
    [!view.you, "menu.take_seat", closing(() => keep("keeper", false))],
    [steer, "menu.settings", openSettings],
    [view.status.invitation.wifi, "wifi.title", openWifi],
    [steer && view.phase !== "lobby", "menu.mistakes", openMistakes],
    [true, "lobby.teach", closing(askForLesson)],
    [inPlay && !view.paused, "menu.pause", () => confirmed("pause")],
    [inPlay, "menu.end", () => confirmed("end")],
    [view.you && steer, "menu.new_game", () => confirmed("new_game")],
  ];
  const link = (page) =>
    h(
      "a.button.quiet",
      { href: `/${page}/${code}?lang=${language}` },
      t(`menu.${page}`),
    );
  return [
    h("div.tiles", offeredButtons(choices)),
    h("div.tiles", ["rules", "history", "card", "table"].map(link)),
    languageChoice(),
  ];
}
