// Those who have played here before, one tap each.
import { request } from "../link/client.js";
import { h } from "../page/dom.js";
import { button, soft, who } from "../page/pieces.js";
import { change } from "../page/state.js";
import { t } from "../page/words.js";

/** @typedef {{person: number, name: string, colour: string, say: string}} Regular */

const IN_VIEW = 24;
/** @type {Regular[]} */
let regulars = [];
let askedIn = "";

/** @param {View} view */
async function load({ game, players, status }) {
  const seats = players.map((one) => one.seat);
  const occasion = JSON.stringify([
    game,
    seats,
    status.idle,
    status.regulars,
    status.seating,
  ]);
  if (occasion === askedIn) return;
  askedIn = occasion;
  const reply = await request("regulars");
  if (occasion !== askedIn) return;
  // With no answer, the next drawing asks again.
  if (reply.error) askedIn = "";
  else {
    regulars = reply.regulars;
    change();
  }
}

/** The regular whom a typed name would be taken for. */
export function namesake({ name = "" }) {
  const alike = (/** @type {Regular} */ one) =>
    one.name.localeCompare(name.trim(), "en", { sensitivity: "base" }) === 0;
  return regulars.find(alike);
}

/** The `person` of a typed entry: 0 for a regular's namesake, or a regular who has had to add an initial. */
export function whoIs(entry) {
  if (entry.tapped && entry.name?.startsWith(entry.tapped.name))
    return entry.tapped.person;
  return entry.someoneElse && namesake(entry) ? 0 : undefined;
}

export function someoneElse(entry, edit) {
  const regular = !entry.tapped && namesake(entry);
  if (!regular) return null;
  const onchange = (event) => edit({ someoneElse: event.target.checked });
  return h(
    "label.beside",
    h("span", t("join.someone_else", { name: regular.name })),
    h("input", { type: "checkbox", checked: Boolean(entry.someoneElse), onchange }),
  );
}

/** @param {View} view @param {(regular: Regular) => unknown} choose */
export function regularsRow(view, choose) {
  load(view);
  if (!regulars.length) return null;
  const chip = (/** @type {Regular} */ { person, name, colour, say }) =>
    button(who({ name, colour }), () => choose({ person, name, colour, say }), "chip", {
      key: person,
    });
  const more = regulars.slice(IN_VIEW);
  return h(
    "div.regulars",
    soft(t("join.regulars")),
    h("div.chips", regulars.slice(0, IN_VIEW).map(chip)),
    more.length > 0 &&
      h(
        "details",
        h("summary", t("join.more_regulars")),
        h("div.chips", more.map(chip)),
      ),
  );
}
