// Small elements that many screens are made of.
import { h } from "./dom.js";
import { t } from "./words.js";

const ICONS = {
  menu: "M4 6h16M4 12h16M4 18h16",
  close: "M6 6l12 12M18 6 6 18",
  back: "M15 5l-7 7 7 7",
  up: "M5 15l7-7 7 7",
  down: "M5 9l7 7 7-7",
  tick: "M5 13l5 5L19 7",
  mic: "M9 6a3 3 0 0 1 6 0v5a3 3 0 0 1-6 0zM5 11a7 7 0 0 0 14 0M12 18v3",
  muted: "M9 6a3 3 0 0 1 6 0v5a3 3 0 0 1-6 0zM5 11a7 7 0 0 0 14 0M12 18v3M3 3l18 18",
  speaker: "M4 9v6h4l5 4V5L8 9zM17 8a6 6 0 0 1 0 8",
  hush: "M4 9v6h4l5 4V5L8 9zM17 9l5 6M22 9l-5 6",
  star: "m12 3 2.7 6 6.3.6-4.8 4.3 1.4 6.4L12 17l-5.6 3.3 1.4-6.4L3 9.6 9.3 9z",
  trap: "M12 3 2 20h20zM12 10v4M12 17v.1",
  lock: "M5 11h14v10H5zM8 11V7a4 4 0 0 1 8 0v4",
};

export const upTo = (count) => Array.from({ length: count }, (_, at) => at + 1);

export const icon = (name) =>
  h(
    "svg.icon",
    { class: name, viewBox: "0 0 24 24", "aria-hidden": true },
    h("path", { d: ICONS[name] }),
  );
export const rabbit = (colour) =>
  h(
    "svg.rabbit",
    { class: colour, "aria-hidden": true },
    h("use", { href: `#rabbit-${colour}` }),
  );
export const nameTag = ({ name }) =>
  h("bdi", { class: name.length > 24 && "long" }, name);
export const who = (one) =>
  h(
    "span.who",
    { class: one.name.length > 24 && "wide" },
    rabbit(one.colour),
    nameTag(one),
  );
export const parade = (ones) =>
  h(
    "div.parade",
    ones.map((one) => rabbit(one.colour)),
  );
export const heading = (text) => h("h1", { tabindex: -1 }, text);
export const soft = (text) => text && h("p.soft", text);
export const button = (label, onclick, kind, more) =>
  h("button", { type: "button", class: kind, onclick, ...more }, label);
export const iconButton = (name, label, onclick, more) =>
  button(icon(name), onclick, "round", { "aria-label": label, title: label, ...more });

/** Each choice is whether it is offered, the key of its words, and what it does. */
export function offeredButtons(choices, values) {
  const offered = choices.filter(([isOffered]) => isOffered);
  return offered.map(([, key, run]) => button(t(key, values), run, null, { key }));
}

export function form(submit, ...children) {
  const onsubmit = (event) => {
    event.preventDefault();
    submit(event.target.elements);
  };
  return h("form.stack", { onsubmit }, children);
}

export function select(label, value, options, choose) {
  const choices = options.map(([option, text]) => h("option", { value: option }, text));
  return h(
    "label",
    h("span", label),
    h("select", { value, onchange: (event) => choose(event.target.value) }, choices),
  );
}

export function clueText({ clue, mimed }) {
  const kinds = [
    !clue && "unsaid",
    clue?.length > 45 && "long",
    clue?.length > 170 && "endless",
  ];
  const standIn = mimed ? "clue.mimed" : "clue.unheard";
  return h("p.clue", { dir: "auto", class: kinds }, clue ?? t(standIn));
}
