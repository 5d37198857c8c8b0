// How a card will look once it is straightened. The companion cuts the real pictures.
import { projection } from "./geometry.js";

const WIDTH = 160;
const HEIGHT = 240;
const TILE = 20;

/** The canvas that shows a card, redrawn if its corners have changed. */
export function preview(card, photo) {
  card.canvas ??= Object.assign(document.createElement("canvas"), {
    width: WIDTH,
    height: HEIGHT,
  });
  if (card.drawn !== card.corners)
    straighten(card.corners, photo, card.canvas.getContext("2d"));
  card.drawn = card.corners;
  return card.canvas;
}

// A canvas knows no perspective, but a small tile needs none. Some browsers let no pixel be read back.
function straighten(corners, photo, pen) {
  const project = projection(corners);
  const inPhoto = (x, y) => project(x / WIDTH, y / HEIGHT);
  pen.clearRect(0, 0, WIDTH, HEIGHT);
  for (let top = 0; top < HEIGHT; top += TILE) {
    for (let left = 0; left < WIDTH; left += TILE) {
      const [x, y] = inPhoto(left, top);
      const [rightX, rightY] = inPhoto(left + 1, top);
      const [belowX, belowY] = inPhoto(left, top + 1);
      const toPhoto = new DOMMatrix([
        rightX - x,
        rightY - y,
        belowX - x,
        belowY - y,
        x,
        y,
      ]);
      pen.save();
      pen.beginPath();
      pen.rect(left, top, TILE, TILE);
      pen.clip();
      pen.setTransform(toPhoto.translate(-left, -top).inverse());
      pen.drawImage(photo.canvas, 0, 0, photo.width, photo.height);
      pen.restore();
    }
  }
}
