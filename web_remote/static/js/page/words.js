// The words of this screen, in its own language.
import { state } from "./state.js";

const boot = JSON.parse(document.getElementById("boot").textContent);
let words = boot.words;

/** For each language: its own `name`, the `cue` that begins a clue, and the `wake` phrase. */
export const languages = boot.languages;
export let language = boot.language;
export const languageOptions = () =>
  Object.entries(languages).map(([code, { name }]) => [code, name]);

const OVERRIDES = /[\u202a-\u202e\u2066-\u2069]/g;
const RIGHT_TO_LEFT =
  /[\u0590-\u08ff\u200f\ufb1d-\ufdff\ufe70-\ufefc\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]/u;

/** A view's names and clues, without the characters that would turn the rest of a line round. */
export function withoutOverrides(key, value) {
  const typed = ["name", "clue"].includes(key) && typeof value === "string";
  return typed ? value.replace(OVERRIDES, "") : value;
}

// Keeps a right-to-left name from reordering the sentence around it.
const isolated = (text) => (RIGHT_TO_LEFT.test(text) ? `\u2068${text}\u2069` : text);

// The names in a list are isolated already. Isolating the list too would lay it out from the right.
const filling = (value) => (`${value}`.includes("\u2068") ? value : isolated(value));

const lookUp = (key) => key.split(".").reduce((table, part) => table?.[part], words);

/** An edition may have its own words for a key. */
export function t(key, values = {}) {
  let found = lookUp(`own.${state.view?.rules.edition}.${key}`) ?? lookUp(key);
  if (found.other) {
    const form = new Intl.PluralRules(language).select(values.count);
    found = found[form] ?? found.other;
  }
  if (typeof found !== "string") return found;
  return found.replace(/\{(\w+)\}/g, (_, name) => filling(values[name]));
}

export function list(items) {
  const texts = items.map((item) => isolated(`${item}`));
  if (!Intl.ListFormat) return texts.join(", ");
  return new Intl.ListFormat(words.locale).format(texts);
}

export function useWords(wanted, loaded) {
  words = loaded;
  language = wanted;
  document.documentElement.lang = wanted;
}
