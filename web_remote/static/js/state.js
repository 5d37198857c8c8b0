// What this screen knows, what it keeps across a reload, and when it is drawn again.
import { h, patch } from "./dom.js";
import { fitBoxes, fitWords, restoreWords } from "./fit.js";
import { guardingTaps } from "./taps.js";

export const code = decodeURIComponent(location.pathname.split("/")[2])
  .trim()
  .toUpperCase();
export const state = {
  view: null,
  offline: false,
  barred: false,
  problem: null,
  sheets: [],
  closedLesson: null,
};

// Storage can be switched off or full; the game then lasts as long as the page.
const unsaved = {};

export function kept(name) {
  if (name in unsaved) return unsaved[name];
  try {
    return JSON.parse(localStorage.getItem(`${code}.${name}`));
  } catch {
    return null;
  }
}

export function keep(name, value) {
  try {
    localStorage.setItem(`${code}.${name}`, JSON.stringify(value));
    delete unsaved[name];
  } catch {
    unsaved[name] = value;
  }
  change();
}

/** Something half entered. It lasts while `about` stays the same. */
export function draft(name, about, blank) {
  const subject = JSON.stringify(about);
  const saved = kept(name);
  const value = saved?.about === subject ? saved : blank;
  const edit = (changes) => keep(name, { ...value, ...changes, about: subject });
  return [value, edit];
}

let draw, after, due;

export function mount(describe, drawn) {
  draw = describe;
  after = drawn;
  addEventListener("resize", () => change());
  document.addEventListener("toggle", () => change(), true);
  change();
}

export function change(changes) {
  Object.assign(state, changes);
  if (!due && draw) due = Promise.resolve().then(() => guardingTaps(redraw));
}

function redraw() {
  due = null;
  const stale = state.sheets.findIndex((sheet) => !sheet.holds(state.view));
  if (stale >= 0) state.sheets = state.sheets.slice(0, stale);
  const focused = document.activeElement;
  patch(document.getElementById("app"), h("div", draw()).children);
  const dialog = document.querySelector("dialog");
  if (dialog && !dialog.open) showDialog(dialog);
  const lostFocus =
    document.activeElement === document.body && focused !== document.body;
  if (lostFocus) {
    const heading = dialog?.querySelector("h2") ?? document.querySelector("h1");
    const target = focused?.isConnected ? focused : heading;
    target?.focus({ preventScroll: true });
  }
  restoreWords();
  fitBoxes();
  fitWords();
  after();
}

function showDialog(dialog) {
  if (dialog.showModal) dialog.showModal();
  else dialog.setAttribute("open", "");
}

let fading;

export function complain(problem) {
  clearTimeout(fading);
  fading = setTimeout(change, 12000, { problem: null });
  change({ problem });
}
