// The sand-glass. The table says once how much is left, and the screen counts on by itself.
import { h, patch } from "../page/dom.js";
import { names } from "../page/view.js";
import { t } from "../page/words.js";

const GLASS = "M6 3h12M6 21h12M7 3c0 6 5 6 5 9s-5 3-5 9M17 3c0 6-5 6-5 9s5 3 5 9";
// It is drawn into a node of its own, so that a tick does not redraw the page.
const node = document.createElement("div");
let ticking;

export const minutes = (seconds) =>
  [Math.floor(seconds / 60), String(seconds % 60).padStart(2, "0")].join(":");

/**
 * @param {SandGlass | undefined} glass
 * @param {number} told When the view came, by `performance.now`, which no wrong date can move.
 */
export function sandGlass(glass, told) {
  clearTimeout(ticking);
  const passed = glass?.running ? (performance.now() - told) / 1000 : 0;
  const left = Math.max(0, (glass?.left ?? 0) - passed);
  if (glass?.running && left)
    ticking = setTimeout(sandGlass, (left % 1 || 1) * 1000 + 10, glass, told);
  patch(node, [
    h(
      "svg.icon",
      { viewBox: "0 0 24 24", "aria-hidden": true },
      h("path", { d: GLASS }),
    ),
    h("bdi", glass && names(glass.seats)),
    h("span.sand", { style: { left: glass ? left / glass.seconds : 0 } }),
    h("b", minutes(Math.ceil(left))),
  ]);
  const props = { role: "timer", "aria-label": t("timer.name"), "aria-live": "off" };
  return [
    h("link", { rel: "stylesheet", href: "/static/css/sand-glass.css" }),
    h("div.sand-glass", { ...props, class: !glass && "unturned", adopt: node }),
  ];
}
