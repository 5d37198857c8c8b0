// What this screen knows, what it keeps across a reload, and when it is drawn again.
import { h, patch } from "./dom.js";
import { fitBoxes, fitWords, restoreWords } from "./fit.js";
import { guardingTaps } from "./taps.js";

export const code = decodeURIComponent(location.pathname.split("/")[2])
  .trim()
  .toUpperCase();
/** All that a screen knows: the table's view, and where the person is in the page. */
export const state = {
  /** @type {View | null} */
  view: null,
  /** When it came, by `performance.now`. */
  viewAt: 0,
  offline: false,
  /** The table code was refused. */
  barred: false,
  /** A ballot or a clue is waiting for the table to come back. */
  stuck: false,
  /** @type {string | null} */
  problem: null,
  /** @type {Sheet[]} */
  sheets: [],
  /** @type {Record<string, string>} Settings that are being typed, or are on their way. */
  typed: {},
  joining: false,
  onlyWatching: false,
  /** Whether a phone has the lesson open. */
  lesson: false,
  /** @type {number | null} The lesson that the table screen has closed. */
  closedLesson: null,
  /** @type {number | null} */
  idea: null,
  /** @type {Amending | null} */
  amending: null,
  /** @type {string | null} On a shared phone: the seat that it is to be passed to. */
  passTo: null,
  /** @type {string | null} The step and phase in which it is not to be passed on. */
  staying: null,
  /** @type {string | null} The step and seat whose owner has said who they are. */
  uncovered: null,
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

/** @param {Partial<typeof state>} [changes] */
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
