// A tap is meant for what the person saw. A control that has just appeared, moved or changed its meaning takes
// none: not the second half of a double tap, nor someone's answer to the question before.

// Less than it takes to read a question and aim, more than lies between two taps.
const PAUSE = 600;
const FINGER = 12;
const CONTROLS = "button, a, input, select, label, summary";
const timers = new WeakMap();
let lastTap;

addEventListener(
  "click",
  (event) => {
    lastTap = event;
  },
  true,
);

/** Each control in front, with its place and what a tap on it would mean. */
function controls() {
  const sheet = document.querySelector("dialog");
  const step = document.querySelector("main")?.dataset.step;
  const found = [...(sheet ?? document.body).querySelectorAll(CONTROLS)];
  const describe = (control) => {
    const part = control.closest(".notice, dialog, main");
    const question = part?.querySelector(part.matches("main") ? "h1" : "h2, p");
    // The marks on a choice, and the fields in a label, follow the player's own taps.
    const label = control.matches("button:not([aria-pressed])") && control.textContent;
    const meaning = [part?.matches("main") && step, question?.textContent, label];
    return { box: control.getBoundingClientRect(), meaning: meaning.join() };
  };
  return new Map(found.map((control) => [control, describe(control)]));
}

const reaches = (box, x, y, by = 0) =>
  x >= box.left - by &&
  x <= box.right + by &&
  y >= box.top - by &&
  y <= box.bottom + by;

function sheetShape() {
  const sheet = document.querySelector("dialog");
  return sheet && `${sheet.offsetTop} ${sheet.querySelector("h2").textContent}`;
}

function hold(control) {
  control.toggleAttribute("data-changed", true);
  clearTimeout(timers.get(control));
  timers.set(
    control,
    setTimeout(() => control.removeAttribute("data-changed"), PAUSE),
  );
}

/** Calls `draw`, and then holds the controls that it has changed. */
export function guardingTaps(draw) {
  // A drawing that a tap causes comes while its event is still under way.
  const finger = lastTap?.eventPhase ? lastTap : null;
  const before = controls();
  const sheetBefore = sheetShape();
  draw();
  // A tap on the backdrop closes a sheet.
  const sheet = document.querySelector("dialog");
  if (sheet && sheetShape() !== sheetBefore) hold(sheet);
  for (const [control, { box, meaning }] of controls()) {
    const old = before.get(control);
    const same =
      old?.meaning === meaning &&
      reaches(box, old.box.x + old.box.width / 2, old.box.y + old.box.height / 2);
    // Whoever made the change expects it, and may go on at once anywhere but under the same finger.
    const expected = finger && !reaches(box, finger.clientX, finger.clientY, FINGER);
    if (!same && !expected) hold(control);
  }
}
