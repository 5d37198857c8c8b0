// Who is at the table, where they sit, and what can be done for each of them.

import { act } from "../link/session.js";
import { h } from "../page/dom.js";
import { button, iconButton, offeredButtons, soft, who } from "../page/pieces.js";
import { change } from "../page/state.js";
import { maySteer, me, nameOf, player } from "../page/view.js";
import { t } from "../page/words.js";
import { tags } from "../parts/sentences.js";
import { closing, confirmed, openSheet, whileSame } from "../parts/sheet.js";
import { addPlayer, editProfile } from "./profile.js";

const label = (one) => [who(one), h("small", tags(one))];
const entry = (one) =>
  button(label(one), () => openPlayer(one.seat), "person", {
    key: one.seat,
    disabled: !maySteer(),
  });

/** The seats in order, each with arrows that call `reorder`. */
export function seating(seats, reorder, describe = entry) {
  const arrow = (at, by, name, key) => {
    const order = [...seats];
    const [seat] = order.splice(at, 1);
    // The table is round: past either end is the other end.
    order.splice((at + by + seats.length) % seats.length, 0, seat);
    return iconButton(name, t(key, { name: nameOf(seat) }), () => reorder(order));
  };
  const arrows = (at) => [
    arrow(at, -1, "up", "lobby.earlier"),
    arrow(at, 1, "down", "lobby.later"),
  ];
  const movable = seats.length > 1 && maySteer();
  const row = (seat, at) =>
    h("li", { key: seat }, describe(player(seat)), movable && arrows(at));
  return h("ol.seating", seats.map(row));
}

export function openPlayers() {
  openSheet("menu.players", ({ players, gone }) => [
    h("div.list", players.map(entry)),
    gone.length > 0 && [h("h3", t("people.gone")), h("div.list", gone.map(entry))],
    h(
      "div.row",
      button(t("lobby.add"), addPlayer),
      maySteer() && button(t("people.arrange"), arrange),
    ),
  ]);
}

function arrange() {
  let order = [];
  const reorder = (moved) => {
    order = moved;
    change();
  };
  openSheet("people.arrange", ({ players }) => {
    const seated = players.map((one) => one.seat);
    const seats = [...new Set([...order, ...seated])].filter((seat) =>
      seated.includes(seat),
    );
    return [
      soft(t("lobby.order")),
      seating(seats, reorder, (one) => h("div.person", label(one))),
      button(t("save"), () => confirmed("arrange", { seats }), "primary"),
    ];
  });
}

export function confirmSkip(one) {
  const stillLate = whileSame((view) => view.waiting_for.includes(one.seat));
  confirmed("skip", { seat: one.seat }, one, stillLate);
}

export function openPlayer(seat) {
  openSheet(
    () => nameOf(seat),
    (view) => playerChoices(view, seat),
    () => Boolean(player(seat)),
  );
}

/** @param {View} view */
function playerChoices(view, seat) {
  const one = player(seat);
  const mine = one === me();
  const gone = view.gone.includes(one);
  const atOnce = (action, fields) => closing(() => act(action, fields));
  const asking = (action) => () => confirmed(action, { seat }, one);
  const useDial = mine ? atOnce("use_dial") : asking("use_dial");
  const choices = [
    [!gone && (mine || one.dial), "people.edit", () => editProfile(seat)],
    [!gone && !one.dial, "people.use_dial", useDial],
    [mine && one.dial, "people.use_phone", atOnce("use_phone")],
    [
      view.waiting_for.includes(seat) && !one.skipped,
      "wait.skip",
      () => confirmSkip(one),
    ],
    [one.away, "wait.come_back", atOnce("come_back", { seat })],
    [!one.away, "people.sit_out", asking("sit_out")],
    [!gone, "people.leave", asking("leave")],
  ];
  return h("div.list", offeredButtons(choices, one));
}
