// Taking a seat: a new one, or one's own from a phone that has died.
import { request } from "../link/client.js";
import { act, heldSeats } from "../link/session.js";
import { h } from "../page/dom.js";
import { button, form, heading, parade, soft, who } from "../page/pieces.js";
import { change, code, complain, keep, kept } from "../page/state.js";
import { nameOf, names } from "../page/view.js";
import { t } from "../page/words.js";
import { closeSheets, offer, openSheet } from "../parts/sheet.js";
import { fields, freeColour, offerRoom } from "../sheets/profile.js";
import { namesake, regularsRow, someoneElse, whoIs } from "../sheets/regulars.js";
import { languageChoice, wifiOffer } from "./menu.js";
import { reclaim, requestKey, seated } from "./seat.js";

let asking;

async function join(entry) {
  if (asking) return;
  asking = true;
  const reply = await request("join", { code, key: requestKey("key"), ...entry });
  asking = false;
  if (!reply.error) return seated(reply);
  if (offerRoom(reply, (agreement) => join({ ...entry, ...agreement }))) return;
  if (reply.seat && !heldSeats().includes(reply.seat)) return offerSeat(reply.seat);
  if (reply.error === "namesake") keep("joining", { name: entry.name, tapped: entry });
  complain(reply.message);
}

function offerSeat(seat) {
  const question = () => t("join.taken", { name: nameOf(seat) });
  offer(question, "join.take_seat", () => reclaim(seat));
}

function seatsToReclaim(players) {
  const others = players.filter((one) => !heldSeats().includes(one.seat));
  const choice = (one) =>
    button(who(one), () => reclaim(one.seat), null, { key: one.seat });
  return others.length > 0 && h("div.list", others.map(choice));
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
  const typed = kept("joining") ?? {};
  const entry = { colour: namesake(typed)?.colour, ...typed };
  const edit = (changes) => keep("joining", { ...typed, ...changes });
  const colour = freeColour(entry);
  const submit = () =>
    join({ name: entry.name, say: entry.say, colour, person: whoIs(entry) });
  const whichSeat = () =>
    openSheet("join.which_seat", (now) => seatsToReclaim(now.players));
  return [
    h("div.hero.welcome", { key: colour }, parade([{ colour: colour ?? "white" }])),
    heading(t(view.you ? "join.another" : "join.title")),
    takeUp(view),
    regularsRow(view, join),
    h(
      "div.paper",
      form(
        submit,
        fields(entry, edit, "join.name"),
        someoneElse(entry, edit),
        h("button.primary", t("join.join")),
      ),
    ),
    seatsToReclaim(view.players) && button(t("join.seated"), whichSeat, "quiet"),
    insteadOfJoining(view),
    wifiOffer(view),
    languageChoice(),
  ];
}

/** Everyone lands here after a new game, so this is where one that was opened by mistake is taken back. */
function takeUp({ status: { unfinished }, players }) {
  if (!unfinished) return null;
  const go = () => act("take_up", { game: unfinished });
  const ask = () =>
    offer(
      () => t("join.take_up_why"),
      "join.take_up",
      () => {
        closeSheets();
        go();
      },
      (now) => now.status.unfinished === unfinished,
    );
  return h(
    "div.stack",
    soft(t("join.put_away")),
    button(t("join.take_up"), players.length ? ask : go),
  );
}

function insteadOfJoining(view) {
  if (view.you) return button(t("cancel"), () => change({ joining: false }), "quiet");
  if (!view.code_steers) return null;
  return button(t("join.keep_score"), () => keep("keeper", true), "quiet");
}
