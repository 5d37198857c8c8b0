// A name and a rabbit: for joining, for adding a player on a dial, and for changing either.

import { act } from "../link/session.js";
import { h } from "../page/dom.js";
import { button, form, rabbit, select, soft, who } from "../page/pieces.js";
import { change, state } from "../page/state.js";
import { player } from "../page/view.js";
import { languageOptions, t } from "../page/words.js";
import { goBack, offer, openSheet } from "../parts/sheet.js";
import { regularsRow, someoneElse, whoIs } from "./regulars.js";

const taken = (colour, seat) =>
  state.view.players.some((one) => one.colour === colour && one.seat !== seat);

/** The rabbit asked for, or the first that is free. */
export const freeColour = ({ colour = null, seat = null }) =>
  [colour, ...Object.keys(t("colour"))].find((one) => one && !taken(one, seat));

export function fields(entry, edit, label = "people.name") {
  const text = (name, more) =>
    h("input", {
      name,
      value: entry[name] ?? "",
      dir: "auto",
      autocomplete: "off",
      oninput: (event) => edit({ [name]: event.target.value }),
      ...more,
    });
  const choice = ([colour, description]) => {
    const radio = {
      type: "radio",
      name: "colour",
      "aria-label": description,
      onchange: () => edit({ colour }),
    };
    return h(
      "label",
      h("input", {
        ...radio,
        checked: colour === freeColour(entry),
        disabled: taken(colour, entry.seat),
      }),
      rabbit(colour),
    );
  };
  return [
    h(
      "label",
      t(label),
      text("name", { required: true, autocapitalize: "words", enterkeyhint: "go" }),
    ),
    h(
      "fieldset.warren",
      h("legend", t("people.rabbit")),
      h("div", Object.entries(t("colour")).map(choice)),
    ),
    h(
      "details",
      h("summary", t("join.pronounce")),
      h("label", t("join.say"), text("say")),
    ),
  ];
}

/** Whether the refusal is of a full table that other rules would make room at. `accept` gets what agrees to them. */
export function offerRoom(refusal, accept) {
  const ask = (question, yes, agreement) => {
    const agree = () => {
      goBack();
      accept(agreement);
    };
    offer(() => t(question), yes, agree);
    return true;
  };
  if (refusal?.error === "box_full")
    return ask("join.odyssey", "join.switch", { odyssey: true });
  if (refusal?.error !== "duo_full") return false;
  const inPlay = !["lobby", "finished"].includes(state.view.phase);
  return ask(inPlay ? "duo.third_in_play" : "duo.third", "yes", { ordinary: true });
}

export function addPlayer() {
  let entry = {};
  const edit = (changes) => {
    Object.assign(entry, changes);
    change();
  };
  const add = async (fields) => {
    const refusal = await act("add_player", fields);
    offerRoom(refusal, (agreement) => add({ ...fields, ...agreement }));
    if (refusal) return;
    // The sheet stays, for the next name.
    entry = {};
    change();
    document.querySelector("dialog [name=name]")?.focus();
  };
  openSheet("lobby.add", (view) => [
    soft(t("people.add_hint")),
    h("div.chips", { role: "status" }, view.players.map(who)),
    regularsRow(view, add),
    form(
      () => add({ ...entry, colour: freeColour(entry), person: whoIs(entry) }),
      fields(entry, edit),
      someoneElse(entry, edit),
      h("div.row", button(t("done"), goBack), h("button.primary", t("people.add"))),
    ),
  ]);
}

/** Only what was edited here is sent, so nothing that has changed meanwhile is put back. */
export function editProfile(seat) {
  const edited = {};
  const edit = (changes) => {
    // The old name's pronunciation would mislead.
    if (changes.name) edited.say ??= "";
    Object.assign(edited, changes);
    change();
  };
  const save = async () => {
    const aliases = edited.aliases?.split(/[,;]/).filter((alias) => alias.trim());
    const refusal = await act("profile", { seat, ...edited, aliases });
    if (!refusal) goBack();
  };
  const draw = () => {
    // Someone else may have taken the rabbit since it was picked.
    if (taken(edited.colour, seat)) delete edited.colour;
    const entry = { ...player(seat), ...edited };
    const aliases = h("input", {
      value: edited.aliases ?? player(seat).aliases.join(", "),
      dir: "auto",
      autocomplete: "off",
      oninput: (event) => edit({ aliases: event.target.value }),
    });
    return form(
      save,
      fields(entry, edit),
      h("label", t("people.aliases"), aliases),
      select(
        t("people.clue_language"),
        entry.language,
        [["", t("people.table_language")], ...languageOptions()],
        (language) => edit({ language }),
      ),
      h("button.primary", t("save")),
    );
  };
  openSheet("people.edit", draw, () => Boolean(player(seat)));
}
