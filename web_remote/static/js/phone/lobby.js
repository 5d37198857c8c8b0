// Before the game: who sits where, and which box.

import { act } from "../link/session.js";
import { h } from "../page/dom.js";
import { button, heading, soft } from "../page/pieces.js";
import { maySteer } from "../page/view.js";
import { t } from "../page/words.js";
import { boxAndGoal, lobbyLack } from "../parts/sentences.js";
import { askForLesson } from "../scenes/lesson.js";
import { seating } from "../sheets/people.js";
import { addPlayer } from "../sheets/profile.js";
import { openInvitation, wifiOffer } from "./menu.js";
import { openSettings, openSoundCheck } from "./on-demand.js";

/** @param {View} view */
export function lobby(view) {
  const lack = lobbyLack(view);
  const seats = view.players.map((one) => one.seat);
  const arrange = (order) => act("arrange", { seats: order });
  const settings = [t("menu.settings"), h("small", boxAndGoal(view.rules))];
  // Two who start are refused, and then the whole table is offered Duo.
  const label = view.instead ? [t("duo.start"), h("small", lack)] : lack;
  const go = () => act("start", {}, { expected: view.instead && "too_few" });
  const kind = ["primary", view.instead && "two-line"].filter(Boolean).join(" ");
  const start = button(label ?? t("lobby.start"), go, kind, {
    disabled: !maySteer() || Boolean(lack && !view.instead),
  });
  return [
    heading(t("lobby.title")),
    soft(t("lobby.order")),
    seats.length > 0 && h("div.paper", seating(seats, arrange)),
    h(
      "div.tiles",
      button(t("lobby.invite"), openInvitation),
      button(t("lobby.add"), addPlayer),
      button(t("lobby.teach"), askForLesson),
      button(t("settings.sound"), openSoundCheck, null, { disabled: !view.you }),
    ),
    button(settings, openSettings, "two-line", { disabled: !maySteer() }),
    wifiOffer(view),
    h("div.dock", start),
  ];
}
