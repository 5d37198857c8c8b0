// How a card will look once it is straightened. The companion cuts the real pictures.
import { projection } from "./geometry.js";

const WIDTH = 160;
const HEIGHT = 240;

/** The canvas that shows a card, redrawn if its corners have changed. `pixels` are the photo's. */
export function preview(card, pixels) {
  card.canvas ??= Object.assign(document.createElement("canvas"), {
    width: WIDTH,
    height: HEIGHT,
  });
  if (card.drawn !== card.corners)
    card.canvas.getContext("2d").putImageData(straightened(card.corners, pixels), 0, 0);
  card.drawn = card.corners;
  return card.canvas;
}

function straightened(corners, { data, width, height }) {
  const result = new ImageData(WIDTH, HEIGHT);
  const source = new Uint32Array(data.buffer);
  const target = new Uint32Array(result.data.buffer);
  const project = projection(corners);
  for (let row = 0; row < HEIGHT; row++) {
    for (let column = 0; column < WIDTH; column++) {
      const [x, y] = project((column + 0.5) / WIDTH, (row + 0.5) / HEIGHT);
      const inside = x >= 0 && x < width && y >= 0 && y < height;
      if (inside)
        target[row * WIDTH + column] = source[Math.floor(y) * width + Math.floor(x)];
    }
  }
  return result;
}
