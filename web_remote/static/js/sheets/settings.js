// The table's settings, which it remembers. Each change is sent at once.
import { h } from "../dom.js";
import { button, select, soft } from "../pieces.js";
import { act } from "../session.js";
import { openSheet } from "../sheet.js";
import { change, state } from "../state.js";
import { languages, t } from "../words.js";
import { adjustScores } from "./mistakes.js";

const configure = (settings) => act("configure", { settings });
const setting = (name) => state.view.settings[name];
const choice = (name, options, read = String) =>
  select(t(`settings.${name}`), setting(name), options, (value) =>
    configure({ [name]: read(value) }),
  );

/** Whatever is typed is sent, so that a number out of range gets the table's own refusal, with its limits. */
function number(name, value = setting(name)) {
  const onchange = ({ target }) =>
    target.value ? configure({ [name]: +target.value }) : change();
  const input = h("input", { type: "number", inputmode: "numeric", value, onchange });
  return h("label.beside", { key: name }, h("span", t(`settings.${name}`)), input);
}

function slider(name, min, max) {
  const onchange = ({ target }) => configure({ [name]: +target.value });
  const input = h("input", { type: "range", min, max, value: setting(name), onchange });
  return h("label", { key: name }, h("span", t(`settings.${name}`)), input);
}

function toggle(name, [off, on] = [false, true]) {
  const onchange = ({ target }) => configure({ [name]: target.checked ? on : off });
  return h(
    "label.beside",
    h("span", t(`settings.${name}`)),
    h("input", { type: "checkbox", checked: setting(name) === on, onchange }),
  );
}

function boxes() {
  const box = ([rules, name]) =>
    h(
      "label.option",
      h("input", {
        type: "radio",
        name: "box",
        checked: setting("rules") === rules,
        onchange: () => configure({ rules }),
      }),
      h("span", h("b", name), " ", h("small", t(`box_hint.${rules}`))),
    );
  return h(
    "fieldset",
    h("legend", t("settings.box")),
    Object.entries(t("box")).map(box),
  );
}

function length({ rules }) {
  const by = setting("rounds") ? "rounds" : rules.turns ? "turns" : "target";
  // Party and Team have no target.
  const ways = Object.entries(t("settings.by")).filter(
    ([way]) => way !== "target" || !(rules.trap || rules.pairs),
  );
  const choose = (way) =>
    configure({ rounds: way === "rounds" ? 10 : 0, turns: way === "turns" ? 1 : 0 });
  return [
    select(t("settings.length"), by, ways, choose),
    number(by, setting(by) || rules[by]),
  ];
}

export function openSettings() {
  const caps = Array.from({ length: 12 }, (_, cap) => [
    cap,
    cap || t("settings.box_rule"),
  ]);
  openSheet("menu.settings", (view) => [
    boxes(),
    length(view),
    h(
      "details",
      h("summary", t("settings.house")),
      h(
        "div.stack",
        number("deck"),
        choice("bonus_cap", caps, Number),
        toggle("lone_finder"),
        view.players.length > 0 && button(t("mistakes.adjust"), adjustScores),
      ),
    ),
    h("h3", t("settings.narrator")),
    choice(
      "language",
      Object.entries(languages).map(([code, { name }]) => [code, name]),
    ),
    choice("talk", Object.entries(t("settings.talks"))),
    slider("volume", 0, 100),
    slider("speed", 60, 150),
    toggle("by_number"),
    toggle("reminders"),
    toggle("confirm", ["voice", "tap"]),
    button(t("settings.sound"), openSoundCheck),
  ]);
}

export function openSoundCheck() {
  // A device that is unplugged stays in the list while it is the chosen one.
  const device = (name, found) =>
    choice(
      name,
      [...new Set(["", ...found, setting(name)])].map((one) => [
        one,
        one || t("settings.default"),
      ]),
    );
  openSheet("settings.sound", ({ status }) => [
    soft(t("settings.test_hint")),
    button(t("settings.test"), () => act("sound_check"), "primary"),
    status.listening === "off"
      ? soft(t("settings.no_microphone"))
      : h("label", t("settings.level"), h("meter", { value: status.level ?? 0 })),
    h(
      "div",
      { role: "status" },
      status.microphone_trouble &&
        h("p.problem", t(`settings.trouble.${status.microphone_trouble}`)),
    ),
    !status.has_speaker && soft(t("settings.no_speaker")),
    device("microphone", status.microphones),
    device("speaker", status.speakers),
  ]);
}
