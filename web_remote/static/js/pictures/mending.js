// Putting one card right by hand: drag its corners or the whole of it, turn it, or throw it out.
import { h } from "../page/dom.js";
import { button, soft } from "../page/pieces.js";
import { change } from "../page/state.js";
import { t } from "../page/words.js";
import { goBack, openSheet } from "../parts/sheet.js";
import { centre, extent, isCardShaped, moved, turned } from "./geometry.js";
import { preview } from "./previews.js";

const CLOSE_UP_PX = 720;
const ARROWS = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

export function mend(photo, card, slot) {
  const closeUp = Object.assign(document.createElement("canvas"), {
    width: CLOSE_UP_PX,
    height: CLOSE_UP_PX,
  });
  let frame = frameRound(card, photo, closeUp);
  let drag;

  const inFrame = ([x, y]) => ({
    x: (x - frame.left) / frame.size,
    y: (y - frame.top) / frame.size,
  });
  /** Moves one corner of `from`, or with no `corner` all four. */
  const move = (from, corner, by) => {
    const shifted = moved(from, by);
    const corners = from.map((point, at) =>
      corner === undefined || at === corner ? shifted[at] : point,
    );
    const [x, y] = corner === undefined ? centre(corners) : corners[corner];
    const strays = Math.max(-x, x - photo.width, -y, y - photo.height) > frame.size / 4;
    if (isCardShaped(corners) && !strays) card.corners = corners;
    change();
  };
  const reframe = () => {
    const nearEdge = card.corners
      .map(inFrame)
      .some(({ x, y }) => Math.min(x, y, 1 - x, 1 - y) < 0.08);
    if (nearEdge) frame = frameRound(card, photo, closeUp);
    drag = null;
    change();
  };
  const onpointerdown = (event) => {
    const ring = event.target.dataset.corner;
    drag = {
      from: card.corners,
      corner: ring && Number(ring),
      x: event.clientX,
      y: event.clientY,
    };
    event.currentTarget.setPointerCapture(event.pointerId);
  };
  const onpointermove = (event) => {
    if (!drag) return;
    const scale = frame.size / event.currentTarget.clientWidth;
    move(drag.from, drag.corner, [
      (event.clientX - drag.x) * scale,
      (event.clientY - drag.y) * scale,
    ]);
  };
  const ring = (point, corner) => {
    const onkeydown = (event) => {
      if (!ARROWS[event.key]) return;
      event.preventDefault();
      move(
        card.corners,
        corner,
        ARROWS[event.key].map((sign) => (sign * frame.size) / 100),
      );
      reframe();
    };
    const label = t("pictures.corner", { number: corner + 1 });
    return button(null, null, "marker corner-ring", {
      "aria-label": label,
      "data-corner": corner,
      style: inFrame(point),
      onkeydown,
    });
  };
  const turn = (quarters) => () => {
    card.corners = turned(card.corners, quarters);
    change();
  };
  const discard = () => {
    photo.numbering.remove(card);
    photo.uncropped = true;
    goBack();
  };

  const draw = () => [
    h(
      "div.photo.close-up.with-picture",
      { onpointerdown, onpointermove, onpointerup: reframe, onpointercancel: reframe },
      h("div", { adopt: closeUp }),
      h(
        "svg",
        {
          viewBox: `${frame.left} ${frame.top} ${frame.size} ${frame.size}`,
          "aria-hidden": true,
        },
        h("path.numbered", { d: `M${card.corners.join("L")}z` }),
      ),
      card.corners.map(ring),
    ),
    soft(t("pictures.drag")),
    h(
      "div.mending",
      h("span.picture-card", h("span.picture", { adopt: preview(card, photo) })),
      h(
        "div.list",
        button(t("pictures.half_turn"), turn(2)),
        button(t("pictures.quarter_turn"), turn(1)),
        button(t("pictures.not_card"), discard, "quiet"),
      ),
    ),
    h("div.accept", button(t("done"), goBack, "primary")),
  ];
  openSheet(() => t("pictures.card", { slot }), draw);
  document.querySelector("dialog").scrollTop = 0;
}

/** Draws the square of the photo round a card on the canvas, and says where that square is. */
function frameRound({ corners }, photo, canvas) {
  const size = 1.6 * Math.max(extent(corners, 0), extent(corners, 1));
  const [x, y] = centre(corners);
  const frame = { left: x - size / 2, top: y - size / 2, size };
  const scale = canvas.width / size;
  const pen = canvas.getContext("2d");
  pen.clearRect(0, 0, canvas.width, canvas.height);
  pen.drawImage(
    photo.canvas,
    -frame.left * scale,
    -frame.top * scale,
    photo.width * scale,
    photo.height * scale,
  );
  return frame;
}
