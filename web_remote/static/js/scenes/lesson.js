// The lesson. Each screen opens and closes it for itself.

import { act } from "../link/session.js";
import { h } from "../page/dom.js";
import { button, heading } from "../page/pieces.js";
import { change } from "../page/state.js";
import { t } from "../page/words.js";

export const readLesson = () => change({ lesson: true });

/**
 * A slow reader goes on with the primer when the narrator has finished.
 * @param {View} view
 */
export const lessonLines = ({ status }) => status.lesson?.lines ?? status.primer;

export async function askForLesson() {
  const refusal = await act("teach");
  if (!refusal) readLesson();
}

/** @param {View} view */
export function lesson(view, close) {
  const at = view.status.lesson?.at ?? null;
  const line = (text, index) =>
    h("li", { "aria-current": index === at ? "step" : null }, text);
  return h(
    "section.paper.stack.lesson",
    { class: at !== null && "spoken" },
    heading(t("notice.lesson")),
    h("ol.steps", lessonLines(view).map(line)),
    button(t("notice.got_it"), close, "primary"),
  );
}
