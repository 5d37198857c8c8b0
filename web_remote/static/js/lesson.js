// The lesson. Each screen opens and closes it for itself.
import { h } from "./dom.js";
import { button, heading } from "./pieces.js";
import { act } from "./session.js";
import { change, state } from "./state.js";
import { t } from "./words.js";

/** Keeps a copy, so that a slow reader is not cut off when the narrator has finished. */
export const readLesson = () => change({ lesson: state.view.status.lesson });

export async function askForLesson() {
  const refusal = await act("teach");
  if (!refusal) readLesson();
}

export function lesson({ id, lines }, close) {
  const live = state.view.status.lesson;
  const at = live && live.id === id ? live.at : null;
  const line = (text, index) =>
    h("li", { "aria-current": index === at ? "step" : null }, text);
  return h(
    "section.paper.stack.lesson",
    { class: at !== null && "spoken" },
    heading(t("notice.lesson")),
    h("ol.steps", lines.map(line)),
    button(t("notice.got_it"), close, "primary"),
  );
}
