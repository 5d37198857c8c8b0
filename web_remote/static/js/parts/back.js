// The browser's Back button closes what is open over the game, and leaves the game only when nothing is.

import { change, state } from "../page/state.js";
import { goBack } from "./sheet.js";

let leavingEntry = false;

/** Call it after each drawing. It keeps one extra entry in the history for as long as anything is open. */
export function keepHistory() {
  if (leavingEntry) return;
  const open =
    state.sheets.length > 0 || state.joining || state.lesson || state.amending;
  if (open && !history.state?.open) history.pushState({ open: true }, "");
  if (!open && history.state?.open) {
    leavingEntry = true;
    history.back();
  }
}

history.scrollRestoration = "manual";
addEventListener("popstate", () => {
  if (leavingEntry || history.state?.open) leavingEntry = false;
  else if (state.sheets.length) goBack();
  else change({ joining: false, lesson: false, amending: null });
  change();
});
