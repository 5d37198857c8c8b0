// A sheet over the page, for menus and confirmations. One opened from another goes back to it.

import { act } from "../link/session.js";
import { h } from "../page/dom.js";
import { button, iconButton } from "../page/pieces.js";
import { change, state } from "../page/state.js";
import { list, t } from "../page/words.js";

let opener;

/**
 * `title` is a key in the words, or a function that gives the text.
 * The sheet closes by itself, with any that were opened from it, once it no longer `holds`.
 * @param {Sheet["title"]} title
 * @param {Sheet["draw"]} draw
 * @param {Sheet["holds"]} holds
 */
export function openSheet(title, draw, holds = () => true) {
  if (!state.sheets.length) opener = document.activeElement;
  change({ sheets: [...state.sheets, { title, draw, holds }], problem: null });
}

/**
 * For a sheet that holds while the step, and whatever `read` gives, stay as they are now.
 * @param {(view: View) => unknown} read
 * @returns {Sheet["holds"]}
 */
export function whileSame(read = () => null) {
  const premise = (view) => JSON.stringify([view.step, read(view)]);
  const then = premise(state.view);
  return (view) => premise(view) === then;
}

// A field sends what was typed in it when it loses the focus, which it does not do by being removed.
export const leaveField = () => document.activeElement?.blur();

export function closeSheets() {
  leaveField();
  document.querySelector("dialog")?.close?.();
  change({ sheets: [] });
  opener?.focus({ preventScroll: true });
}

/** A handler that closes the sheets and then calls `run`. */
export function closing(run) {
  return () => {
    closeSheets();
    run();
  };
}

export function goBack() {
  if (state.sheets.length < 2) return closeSheets();
  leaveField();
  change({ sheets: state.sheets.slice(0, -1) });
}

/** What to ask before an action: what will really happen, as things stand. */
export function warning(action, values = {}) {
  const { open, round, later_rounds: later, indispensable, phase, rules } = state.view;
  const sentences = [t(`confirm.${action}`, values)];
  if (open?.correcting && ["replay", "end"].includes(action)) {
    sentences[0] = t(`confirm.${action}_correcting`, { number: round });
    const numbers = list(later);
    if (numbers)
      sentences.push(t("confirm.later_rounds", { count: later.length, numbers }));
  }
  const going = ["skip", "leave", "sit_out"].includes(action);
  if (going && ["ballot", "check", "open"].includes(phase)) {
    const replays = indispensable.includes(values.seat);
    sentences.push(t(replays ? "confirm.too_few_votes" : "confirm.vote_counts"));
  }
  if (action === "storyteller" && ["ballot", "open"].includes(phase) && !rules.mutual)
    sentences.push(t("confirm.ballots_again", values));
  return sentences.join(" ");
}

/** Asks first. The question goes when the game moves on, so two people who undo at once undo one round. */
export function confirmed(action, fields, values, holds = whileSame()) {
  const agree = closing(() => act(action, fields));
  offer(() => warning(action, values), "yes", agree, holds);
}

/** Duo and the ordinary game do not share their scores. */
export function offerAfresh(rules) {
  const agree = closing(() => act("configure", { settings: { rules }, afresh: true }));
  offer(() => t("duo.afresh", { box: t(`box.${rules}`) }), "yes", agree, whileSame());
}

export function offer(question, yes, agree, holds) {
  const answers = () => [button(t("cancel"), goBack), button(t(yes), agree, "primary")];
  openSheet(question, () => h("div.row.answers", answers()), holds);
}

export function sheet() {
  const depth = state.sheets.length;
  const problem = h(
    "div.toast",
    { role: "alert" },
    state.problem && button(state.problem, () => change({ problem: null }), "problem"),
  );
  if (!depth) return problem;
  const { title, draw } = state.sheets[depth - 1];
  const titleText = typeof title === "function" ? title() : t(title);
  const onclick = ({ target }) =>
    target.matches("dialog:not([data-changed])") && closeSheets();
  const onclose = ({ target }) => target.isConnected && !target.open && closeSheets();
  // Android's Back button and the Escape key.
  const oncancel = (event) => {
    event.preventDefault();
    goBack();
  };
  return h(
    "dialog",
    { "aria-labelledby": "sheet-title", oncancel, onclose, onclick },
    h(
      "div.sheet.stack",
      { key: depth },
      h(
        "div.sheet-head",
        depth > 1 && iconButton("back", t("back"), goBack),
        h("h2", { id: "sheet-title", tabindex: -1 }, titleText),
        iconButton("close", t("close"), closeSheets),
      ),
      draw(state.view),
      problem,
    ),
  );
}
