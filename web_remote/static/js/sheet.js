// A sheet over the page, for menus and confirmations. One opened from another goes back to it.
import { h } from "./dom.js";
import { button, iconButton } from "./pieces.js";
import { act } from "./session.js";
import { change, state } from "./state.js";
import { list, t } from "./words.js";

let opener;

/** `title` is a key in the words, or a function that gives the text. */
export function openSheet(title, draw) {
  if (!state.sheets.length) opener = document.activeElement;
  change({ sheets: [...state.sheets, { title, draw }], problem: null });
}

// A field sends what was typed in it when it loses the focus, which it does not do by being removed.
const leaveField = () => document.activeElement?.blur();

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

/** What to ask before an action. Some mean something else while a round is being corrected. */
export function warning(action, values) {
  const { open, round, later_rounds: later } = state.view;
  const meansOtherwise = open?.correcting && ["replay", "end"].includes(action);
  if (!meansOtherwise) return t(`confirm.${action}`, values);
  const question = t(`confirm.${action}_correcting`, { number: round });
  if (!later.length) return question;
  const loss = t("confirm.later_rounds", { count: later.length, numbers: list(later) });
  return `${question} ${loss}`;
}

/** Asks first. The step is the one at the time of asking, so two people who undo at once undo one round. */
export function confirmed(action, fields, values) {
  const { step } = state.view;
  const agree = closing(() => act(action, fields, { step }));
  offer(() => warning(action, values), "yes", agree);
}

export function offer(question, yes, agree) {
  openSheet(question, () =>
    h("div.row.answers", button(t("cancel"), goBack), button(t(yes), agree, "primary")),
  );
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
  const onclick = (event) => event.target === event.currentTarget && closeSheets();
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
