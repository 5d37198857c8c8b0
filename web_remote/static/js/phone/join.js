// Taking a seat: a new one, or one's own from a phone that has died.
import { h } from "../dom.js";
import { request } from "../link.js";
import { button, form, heading, nameOf, names, parade, soft, who } from "../pieces.js";
import { heldSeats } from "../session.js";
import { offer, openSheet } from "../sheet.js";
import { fields, freeColour, offerOdyssey, regularsRow } from "../sheets/profile.js";
import { change, code, complain, keep, kept } from "../state.js";
import { t } from "../words.js";
import { languageChoice, wifiOffer } from "./menu.js";
import { reclaim, requestKey, seated } from "./seat.js";

let asking;

async function join(entry) {
  if (asking) return;
  asking = true;
  const reply = await request("join", { code, key: requestKey("key"), ...entry });
  asking = false;
  if (!reply.error) seated(reply);
  else if (reply.error === "box_full")
    offerOdyssey(() => join({ ...entry, odyssey: true }));
  else if (reply.seat && !heldSeats().includes(reply.seat))
    offer(
      () => t("join.taken", { name: nameOf(reply.seat) }),
      "join.take_seat",
      () => reclaim(reply.seat),
    );
  else complain(reply.message);
}

function seatsToReclaim(players) {
  const others = players.filter((one) => !heldSeats().includes(one.seat));
  return (
    others.length > 0 &&
    h(
      "div.list",
      others.map((one) => button(who(one), () => reclaim(one.seat))),
    )
  );
}

/** For a scorekeeper with no seat, once someone plays on a phone. */
export function keeperNeedsSeat({ players }) {
  const phones = players.filter((one) => !one.dial).map((one) => one.seat);
  return [
    heading(t("join.phones_joined", { count: phones.length, names: names(phones) })),
    soft(t("join.keeper_why")),
    seatsToReclaim(players.filter((one) => one.dial)),
    button(t("join.as_new"), () => keep("keeper", false)),
    button(t("join.only_watch"), () => change({ onlyWatching: true }), "quiet"),
  ];
}

export function joining(view) {
  const entry = kept("joining") ?? {};
  const colour = freeColour(entry);
  const whichSeat = () =>
    openSheet("join.which_seat", (now) => seatsToReclaim(now.players));
  return [
    h("div.hero.welcome", { key: colour }, parade([{ colour: colour ?? "white" }])),
    heading(t(view.you ? "join.another" : "join.title")),
    regularsRow(view, join),
    h(
      "div.paper",
      form(
        () => join({ ...entry, colour }),
        fields(
          entry,
          (changes) => keep("joining", { ...entry, ...changes }),
          "join.name",
        ),
        h("button.primary", t("join.join")),
      ),
    ),
    seatsToReclaim(view.players) && button(t("join.seated"), whichSeat, "quiet"),
    view.you
      ? button(t("cancel"), () => change({ joining: false }), "quiet")
      : view.code_steers &&
        button(t("join.keep_score"), () => keep("keeper", true), "quiet"),
    wifiOffer(view),
    languageChoice(),
  ];
}
