// The finale on the table screen: one moment at a time, taken from the keepsake's own list.
import { h } from "../page/dom.js";
import { button } from "../page/pieces.js";
import { change } from "../page/state.js";
import { t } from "../page/words.js";
import { storyNode } from "../scenes/ending.js";

const READING_TIME = 4000;
/** With no voice to follow: the moment on show. */
let unvoiced = null;
let inPlay = false;
let turning;

/**
 * Only a screen that saw the game end turns the pages by itself.
 * @param {View} view
 */
export function followFinale({ phase, settings, status }) {
  if (phase !== "finished" || status.voiced || settings.talk === "brief") turnTo(null);
  else if (inPlay) turnTo(1);
  inPlay = phase !== "finished";
}

function turnTo(place) {
  clearTimeout(turning);
  turning = null;
  unvoiced = place;
  change();
}

/** @param {View} view */
export function finale(view) {
  const place = view.status.finale ?? unvoiced;
  const story = storyNode(view);
  // The winner, who comes first, stands beside the chart already.
  const moment = place && story?.querySelectorAll(".moments > li")[place];
  if (!moment) return null;
  if (unvoiced) turning ??= setTimeout(turnTo, READING_TIME, place + 1);
  return h(
    "div.looking-back.finale",
    { key: place },
    h("ul.moments", { adopt: slide(moment, story) }),
    unvoiced && button(t("ending.show"), () => turnTo(null), "quiet"),
  );
}

const slides = new WeakMap();

/** A copy that lasts, so that its pictures are not loaded again at each redraw. */
function slide(moment, story) {
  if (!slides.has(moment)) {
    const copy = moment.cloneNode(true);
    if (moment.matches(".of-the-race"))
      copy.append(story.querySelector(".chart").cloneNode(true));
    slides.set(moment, copy);
  }
  return slides.get(moment);
}
