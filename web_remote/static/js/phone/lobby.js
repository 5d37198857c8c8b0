// Before the game: who sits where, and which box.
import { h } from "../dom.js";
import { askForLesson } from "../lesson.js";
import { button, goal, heading, lobbyLack, maySteer, soft } from "../pieces.js";
import { act } from "../session.js";
import { seating } from "../sheets/people.js";
import { addPlayer } from "../sheets/profile.js";
import { openSettings, openSoundCheck } from "../sheets/settings.js";
import { t } from "../words.js";
import { openInvitation, wifiOffer } from "./menu.js";

export function lobby(view) {
  const lack = lobbyLack(view);
  const disabled = !maySteer();
  return [
    heading(t("lobby.title")),
    soft(t("lobby.order")),
    view.players.length > 0 &&
      h(
        "div.paper",
        seating(
          view.players.map((one) => one.seat),
          (seats) => act("arrange", { seats }),
        ),
      ),
    h(
      "div.tiles",
      button(t("lobby.invite"), openInvitation),
      button(t("lobby.add"), addPlayer),
      button(t("lobby.teach"), askForLesson),
      button(t("settings.sound"), openSoundCheck, null, { disabled: !view.you }),
    ),
    button(
      [
        t("menu.settings"),
        h("small", `${t(`box.${view.rules.edition}`)} · ${goal(view.rules)}`),
      ],
      openSettings,
      "two-line",
      { disabled },
    ),
    wifiOffer(view),
    h(
      "div.dock",
      button(lack ?? t("lobby.start"), () => act("start"), "primary", {
        disabled: disabled || Boolean(lack),
      }),
    ),
  ];
}
