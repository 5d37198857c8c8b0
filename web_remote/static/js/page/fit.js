// Players' names and clues can be any length, so what does not fit is made smaller, never cut.

const SMALLEST_PART = 0.35;
const SMALLEST_WORD = 0.55;
// Only scripts that put spaces between words. A run longer than any real word may break anywhere.
const WORD = /[\p{Lu}\p{Ll}\p{M}\u0590-\u0dff]{2,}/gu;
const LONGEST_WORD = 24;

/** Scales the child of each `.fitted` box down until it is no taller than the box. */
export function fitBoxes() {
  for (const box of document.querySelectorAll(".fitted")) {
    const fitsAt = (scale) => {
      box.style.setProperty("--fit", scale);
      const content = box.firstElementChild;
      return (
        content.offsetHeight * scale <= box.clientHeight + 1 &&
        content.scrollWidth <= content.clientWidth + 1
      );
    };
    if (fitsAt(1)) continue;
    let fitting = SMALLEST_PART;
    let spilling = 1;
    while (spilling - fitting > 0.02) {
      const middle = (fitting + spilling) / 2;
      if (fitsAt(middle)) fitting = middle;
      else spilling = middle;
    }
    box.style.setProperty("--fit", `${fitting}`);
  }
}

let shrunk = [];

export function restoreWords() {
  for (const element of shrunk) element.style.removeProperty("font-size");
  shrunk = [];
}

/** Shrinks any text in which a word is wider than its line. */
export function fitWords() {
  const texts = document.createTreeWalker(
    document.getElementById("app"),
    NodeFilter.SHOW_TEXT,
  );
  while (texts.nextNode()) {
    const text = texts.currentNode;
    const element = text.parentElement;
    if (!breaksAWord(text)) continue;
    const size = parseFloat(getComputedStyle(element).fontSize);
    shrunk.push(element);
    for (let scale = 0.93; scale > SMALLEST_WORD && breaksAWord(text); scale *= 0.93) {
      element.style.fontSize = `${size * scale}px`;
    }
  }
}

function breaksAWord(text) {
  const range = new Range();
  const wraps = (start, end) => {
    range.setStart(text, start);
    range.setEnd(text, end);
    return range.getClientRects().length > 1;
  };
  if (!wraps(0, text.length)) return false;
  const words = [...text.data.matchAll(WORD)].filter(
    ([word]) => word.length <= LONGEST_WORD,
  );
  return words.some((word) => wraps(word.index, word.index + word[0].length));
}
