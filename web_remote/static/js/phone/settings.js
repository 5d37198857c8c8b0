// The table's settings, which it remembers. Each change is sent at once.

import { act } from "../link/session.js";
import { h } from "../page/dom.js";
import { button, select, soft } from "../page/pieces.js";
import { change, state } from "../page/state.js";
import { contenders } from "../page/view.js";
import { languageOptions, t } from "../page/words.js";
import { minutes } from "../parts/sand-glass.js";
import {
  goBack,
  leaveField,
  offer,
  offerAfresh,
  openSheet,
  whileSame,
} from "../parts/sheet.js";
import { adjustScores } from "./mistakes.js";

/**
 * What a change would do to the game under way, if that needs asking about.
 * @param {View} view
 * @param {Partial<Settings>} settings
 */
function consequence(view, { rules, target, rounds, turns }) {
  if (["lobby", "finished"].includes(view.phase)) return null;
  if (rules) return t("confirm.box", { box: t(`box.${rules}`) });
  const [leader] = [...contenders(view)].sort((a, b) => b.score - a.score);
  const aim = rounds === 0 && turns === 0 ? view.settings.target : target;
  const byScore = !view.rules.trap && !view.rules.pairs;
  if (byScore && aim > 0 && aim <= leader.score) return t("confirm.target", leader);
  const played = rounds || turns * view.players.length;
  return played > 0 && played < view.round && t("confirm.played");
}

async function configure(settings) {
  const { phase, rules } = state.view;
  const otherKind = settings.rules && (settings.rules === "duo") !== rules.rabbit;
  if (otherKind && !["lobby", "finished"].includes(phase))
    return offerAfresh(settings.rules);
  const send = () => act("configure", { settings });
  const question = consequence(state.view, settings);
  if (!question) return send();
  const agree = () => {
    goBack();
    send();
  };
  offer(() => question, "yes", agree, whileSame());
}

const setting = (name) => state.view.settings[name];
const choice = (name, options, read = (value) => value) =>
  select(t(`settings.${name}`), setting(name), options, (value) =>
    configure({ [name]: read(value) }),
  );

/** A field shows what is being typed in it until the table has answered, and then the setting again. */
function typedSetting(name, value, more) {
  const show = (text) => change({ typed: { ...state.typed, [name]: text } });
  const onchange = async ({ target: { value: text } }) => {
    if (text) await configure({ [name]: Number(text) });
    if (state.typed[name] === text) show(undefined);
  };
  const oninput = ({ target }) => show(target.value);
  return h("input", { value: state.typed[name] ?? value, oninput, onchange, ...more });
}

/** Whatever is typed is sent, so that a number out of range gets the table's own refusal, with its limits. */
function number(name, value = setting(name)) {
  const input = typedSetting(name, value, { type: "number", inputmode: "numeric" });
  // A phone's keypad has no Enter. Leaving the field, for this button too, sends the number.
  const unsent = (state.typed[name] ?? `${value}`) !== `${value}`;
  return h(
    "div.beside",
    { key: name },
    h("label.beside", h("span", t(`settings.${name}`)), input),
    unsent && button(t("save"), leaveField),
  );
}

function slider(name, min, max) {
  const input = typedSetting(name, setting(name), { type: "range", min, max });
  return h("label", { key: name }, h("span", t(`settings.${name}`)), input);
}

/**
 * @param {string} name
 * @param {(string | boolean)[]} values
 */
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

function measureOfLength(rules) {
  if (setting("rounds")) return "rounds";
  return rules.turns ? "turns" : "target";
}

/** @param {View} view */
function length({ rules }) {
  const by = measureOfLength(rules);
  let ways = Object.entries(t("settings.by"));
  // Party and Team have no target.
  if (rules.trap || rules.pairs) ways = ways.filter(([way]) => way !== "target");
  const choose = (way) =>
    configure({ rounds: way === "rounds" ? 10 : 0, turns: way === "turns" ? 1 : 0 });
  return [
    select(t("settings.length"), by, ways, choose),
    number(by, setting(by) || rules[by]),
  ];
}

/** A length that was set by voice is in the list too. */
function timers() {
  const lengths = [...new Set([0, 30, 45, 60, 90, 120, 180, 300, setting("timer")])];
  const label = (seconds) => (seconds ? minutes(seconds) : t("timer.off"));
  return lengths.sort((a, b) => a - b).map((seconds) => [seconds, label(seconds)]);
}

export function openSettings() {
  change({ typed: {} });
  const caps = Array.from({ length: 12 }, (_, cap) => [
    cap,
    cap || t("settings.box_rule"),
  ]);
  openSheet("menu.settings", (view) => [
    boxes(),
    length(view),
    choice("timer", timers(), Number),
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
    choice("language", languageOptions()),
    choice("talk", Object.entries(t("settings.talks"))),
    slider("volume", 0, 100),
    slider("speed", 60, 150),
    toggle("by_number"),
    toggle("reminders"),
    toggle("confirm", ["voice", "tap"]),
    button(t("settings.sound"), openSoundCheck),
  ]);
}

function deviceChoice(name, found) {
  // A device that is unplugged stays in the list while it is the chosen one.
  const devices = [...new Set(["", ...found, setting(name)])];
  const options = devices.map((one) => [one, one || t("settings.default")]);
  return choice(name, options);
}

function levelMeter({ listening, level }) {
  if (listening === "off") return soft(t("settings.no_microphone"));
  return h("label", t("settings.level"), h("meter", { value: level ?? 0 }));
}

export function openSoundCheck() {
  openSheet("settings.sound", ({ status }) => {
    const trouble = status.microphone_trouble;
    return [
      soft(t("settings.test_hint")),
      button(t("settings.test"), () => act("sound_check"), "primary"),
      levelMeter(status),
      h(
        "div",
        { role: "status" },
        trouble && h("p.problem", t(`settings.trouble.${trouble}`)),
      ),
      !status.has_speaker && soft(t("settings.no_speaker")),
      deviceChoice("microphone", status.microphones),
      deviceChoice("speaker", status.speakers),
    ];
  });
}
