// The score track. Rabbits hop along it one stone at a time.
import { h } from "../dom.js";
import { rabbit, upTo } from "../pieces.js";
import { shownScore } from "../reveal.js";
import { change } from "../state.js";

const HOP = 380;
const FURTHEST_HOPPED = 15;
const stands = new Map();
let hopping;

/** Moves each rabbit one stone nearer its score, and returns those that moved. */
function hop(view) {
  const still = matchMedia("(prefers-reduced-motion: reduce)").matches;
  const moved = new Set();
  for (const one of view.players) {
    const score = shownScore(view, one);
    const at = stands.get(one.seat) ?? score;
    const leap = still || score <= at || score - at > FURTHEST_HOPPED;
    stands.set(one.seat, leap ? score : at + 1);
    if (!leap) moved.add(one.seat);
  }
  if (!moved.size) return null;
  setTimeout(() => change(void (hopping = null)), HOP);
  return moved;
}

export function track(view) {
  hopping = hopping ?? hop(view);
  const at = (one) => stands.get(one.seat) ?? shownScore(view, one);
  const length =
    view.rules.target ??
    Math.max(20, Math.ceil(Math.max(0, ...view.players.map(at)) / 10) * 10);
  const stride = length > 100 ? 10 : length > 40 ? 5 : 1;
  const place = (score) => {
    const along = Math.max(0, Math.min(score, length)) / length;
    return { along, rise: Math.sin(along * Math.PI * 3).toFixed(2) };
  };
  const stone = (score) =>
    h(
      "span.stone",
      {
        class: [score % 5 === 0 && "fifth", score === view.rules.target && "goal"],
        style: place(score),
      },
      score,
    );
  const runner = (one) => {
    // Rabbits on one stone huddle, two deep.
    const huddle = view.players
      .filter((other) => place(at(other)).along === place(at(one)).along)
      .indexOf(one);
    const style = { ...place(at(one)), deep: huddle % 2, wide: Math.floor(huddle / 2) };
    return h(
      "span.runner",
      {
        key: one.seat,
        "data-seat": one.seat,
        "data-at": at(one),
        class: hopping?.has(one.seat) && "hopping",
        style,
      },
      rabbit(one.colour),
    );
  };
  const stones = [0, ...upTo(length)].filter(
    (score) =>
      score === length || (score % stride === 0 && length - score >= stride / 2),
  );
  return h(
    "div.track",
    { "aria-hidden": true },
    stones.map(stone),
    view.players.map(runner),
  );
}
