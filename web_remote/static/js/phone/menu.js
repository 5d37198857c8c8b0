// The bar at the top of a phone, and the menu behind it.
import { h } from "../dom.js";
import { askForLesson } from "../lesson.js";
import { reconnect } from "../link.js";
import {
  button,
  goal,
  iconButton,
  maySteer,
  me,
  select,
  soft,
  who,
} from "../pieces.js";
import { shownScore } from "../reveal.js";
import { act } from "../session.js";
import { closeSheets, confirmed, openSheet } from "../sheet.js";
import { invitation } from "../sheets/invite.js";
import { openMistakes } from "../sheets/mistakes.js";
import { openPlayer, openPlayers } from "../sheets/people.js";
import { openSettings } from "../sheets/settings.js";
import { change, code, complain, keep } from "../state.js";
import { language, languages, loadAllWords, readIn, t } from "../words.js";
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

export const wifiOffer = ({ status }) =>
  status.invitation.wifi === "hotspot" && button(t("wifi.offer"), openWifi, "quiet");

export function bar(view) {
  const { listening } = view.status;
  const mine = me();
  const muted = listening === "muted";
  const mute = () => act("configure", { settings: { muted: !muted } });
  const scores = () =>
    openSheet("menu.scores", (now) => [
      standings(now),
      soft(`${goal(now.rules)} · ${t("menu.pile", { count: now.pile })}`),
    ]);
  return h(
    "header.bar",
    mine && who(mine),
    view.round > 0 &&
      button(
        [
          t("round", { number: view.round }),
          " ",
          mine && h("b.score", shownScore(view, mine)),
        ],
        scores,
        "chip",
        { title: t("menu.scores") },
      ),
    listening !== "off" &&
      iconButton(
        muted ? "muted" : "mic",
        t(muted ? "listening.unmute" : "listening.mute"),
        mute,
        { "data-listening": listening, disabled: !maySteer() },
      ),
    iconButton("menu", t("menu.title"), () => openSheet("menu.title", menu)),
  );
}

export function languageChoice() {
  const choose = async (wanted) => {
    keep("language", wanted);
    // Captions come from the server, in the language that the stream was opened with.
    if (await readIn(wanted)) reconnect();
  };
  return select(
    t("menu.language"),
    language,
    Object.entries(languages).map(([one, { name }]) => [one, name]),
    choose,
  );
}

function menu(view) {
  const steer = maySteer();
  const inPlay = steer && !["lobby", "finished"].includes(view.phase);
  const closing = (run) => () => closeSheets() ?? run();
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
    h(
      "div.tiles",
      choices.map(
        ([offered, key, run]) => offered && button(t(key), run, null, { key }),
      ),
    ),
    h("div.tiles", ["rules", "history", "card", "table"].map(link)),
    languageChoice(),
  ];
}
