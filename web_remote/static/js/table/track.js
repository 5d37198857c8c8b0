// The score track. Rabbits hop along it one stone at a time.
import { h } from "../page/dom.js";
import { rabbit, upTo } from "../page/pieces.js";
import { change } from "../page/state.js";
import { runners } from "../page/view.js";
import { shownScore } from "../scenes/reveal.js";

const HOP = 380;
const FURTHEST_HOPPED = 15;
const stands = new Map();
let hopping;

/**
 * Moves each rabbit one stone nearer its score, and returns those that moved.
 * @param {View} view
 */
function hop(view) {
  const still = matchMedia("(prefers-reduced-motion: reduce)").matches;
  const moved = new Set();
  for (const one of runners(view)) {
    const score = shownScore(view, one);
    const at = stands.get(one.seat) ?? score;
    const leap = still || score <= at || score - at > FURTHEST_HOPPED;
    stands.set(one.seat, leap ? score : at + 1);
    if (!leap) moved.add(one.seat);
  }
  if (!moved.size) return null;
  setTimeout(land, HOP);
  return moved;
}

function land() {
  hopping = null;
  change();
}

/** @param {View} view */
const standOf = (view, one) => stands.get(one.seat) ?? shownScore(view, one);

/**
 * With no target, the track grows ten stones at a time.
 * @param {View} view
 */
function trackLength(view) {
  const furthest = Math.max(0, ...runners(view).map((one) => standOf(view, one)));
  return view.rules.target ?? Math.max(20, Math.ceil(furthest / 10) * 10);
}

/** The scores that have a stone. A long track shows only some. */
function stonesOf(length) {
  let stride = 1;
  if (length > 40) stride = 5;
  if (length > 100) stride = 10;
  const hasRoom = (score) => score % stride === 0 && length - score >= stride / 2;
  return [0, ...upTo(length)].filter((score) => score === length || hasRoom(score));
}

/** @param {View} view */
export function track(view) {
  hopping ??= hop(view);
  const length = trackLength(view);
  const place = (score) => {
    const along = Math.max(0, Math.min(score, length)) / length;
    return { along, rise: Math.sin(along * Math.PI * 3).toFixed(2) };
  };
  const stone = (score) => {
    const kinds = [score % 5 === 0 && "fifth", score === view.rules.target && "goal"];
    return h("span.stone", { class: kinds, style: place(score) }, score);
  };
  const runner = (one) => {
    const at = standOf(view, one);
    const here = place(at);
    const isHere = (other) => place(standOf(view, other)).along === here.along;
    // Rabbits on one stone huddle, two deep.
    const huddle = runners(view).filter(isHere).indexOf(one);
    const style = { ...here, deep: huddle % 2, wide: Math.floor(huddle / 2) };
    return h(
      "span.runner",
      {
        key: one.seat,
        "data-seat": one.seat,
        "data-at": at,
        class: hopping?.has(one.seat) && "hopping",
        style,
      },
      rabbit(one.colour),
    );
  };
  return h(
    "div.track",
    { "aria-hidden": true },
    stonesOf(length).map(stone),
    runners(view).map(runner),
  );
}
