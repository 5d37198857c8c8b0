// A tap is meant for the question that the person saw. One that lands just after the question has changed,
// as the second half of a double tap or someone's answer to the question before, goes nowhere.

// Less than it takes to read a question and aim, more than lies between two taps.
const PAUSE = 600;
let asked, timer;

/** Call it after each drawing, with whatever tells one question from the next. */
export function guardTaps(question) {
  const now = JSON.stringify(question);
  if (now === asked) return;
  const first = asked === undefined;
  asked = now;
  if (first) return;
  const { classList } = document.documentElement;
  classList.add("just-changed");
  clearTimeout(timer);
  timer = setTimeout(() => classList.remove("just-changed"), PAUSE);
}
