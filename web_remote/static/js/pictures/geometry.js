// A card in a photo is its four corners as [x, y], clockwise from its own top left.

const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);
/** Positive if the point is on the inner side of a clockwise edge. */
const side = ([ax, ay], [bx, by], [x, y]) =>
  (bx - ax) * (y - ay) - (by - ay) * (x - ax);
const after = (corners, at, by = 1) => corners[(at + by) % 4];

export const centre = (corners) =>
  [0, 1].map((axis) => corners.reduce((sum, corner) => sum + corner[axis], 0) / 4);
export const contains = (corners, point) =>
  corners.every((corner, at) => side(corner, after(corners, at), point) >= 0);
export const fromCentre = (corners, point) => distance(centre(corners), point);
export const moved = (corners, [dx, dy]) => corners.map(([x, y]) => [x + dx, y + dy]);
/** The picture turns clockwise by that many quarters. */
export const turned = (corners, quarters) =>
  corners.map((_, at) => after(corners, at, 4 - quarters));

export function isCardShaped(corners) {
  const sound = (corner, at) =>
    distance(corner, after(corners, at)) >= 10 &&
    side(corner, after(corners, at), after(corners, at, 2)) > 0;
  return corners.every(sound);
}

export function extent(corners, axis) {
  const values = corners.map((corner) => corner[axis]);
  return Math.max(...values) - Math.min(...values);
}

/** A card round the point: like its nearest neighbour, or else of a size at which all would fit the photo. */
export function guessCard(point, known, { width, height }, slots) {
  const [nearest] = [...known].sort(
    (a, b) => fromCentre(a, point) - fromCentre(b, point),
  );
  const across = Math.max(10, Math.sqrt((width * height) / (5 * slots)));
  const shape = nearest ?? [
    [0, 0],
    [across, 0],
    [across, 1.5 * across],
    [0, 1.5 * across],
  ];
  const [x, y] = centre(shape);
  return moved(shape, [point[0] - x, point[1] - y]);
}

/** The part of the photo that holds the cards, with room round them. Each of its measures is from 0 to 1. */
export function partWith(cards, photo) {
  const room = Math.max(...cards.map((card) => extent(card, 1))) / 2;
  const span = (axis, length) => {
    const places = cards.flat().map((corner) => corner[axis]);
    const from = Math.max(0, Math.min(...places) - room);
    const to = Math.min(length, Math.max(...places) + room);
    return [from / length, (to - from) / length];
  };
  const [left, wide] = span(0, photo.width);
  const [top, high] = span(1, photo.height);
  return { left, top, wide, high };
}

/** Row by row, each from the left. A card has its `corners`. */
export function inReadingOrder(cards) {
  const along = (axis) => (a, b) => centre(a.corners)[axis] - centre(b.corners)[axis];
  const rows = [];
  for (const card of [...cards].sort(along(1))) {
    const row = rows[rows.length - 1];
    if (row && along(1)(card, row[row.length - 1]) < extent(card.corners, 1) / 2)
      row.push(card);
    else rows.push([card]);
  }
  return rows.flatMap((row) => row.sort(along(0)));
}

/** The perspective map from a place on the card, each way from 0 to 1, to its point in the photo. */
export function projection([[x0, y0], [x1, y1], [x2, y2], [x3, y3]]) {
  const [bentX, bentY] = [x0 - x1 + x2 - x3, y0 - y1 + y2 - y3];
  const area = (x1 - x2) * (y3 - y2) - (x3 - x2) * (y1 - y2);
  const depthU = (bentX * (y3 - y2) - bentY * (x3 - x2)) / area;
  const depthV = (bentY * (x1 - x2) - bentX * (y1 - y2)) / area;
  return (u, v) => {
    const depth = 1 + depthU * u + depthV * v;
    const x = x0 + (x1 - x0 + depthU * x1) * u + (x3 - x0 + depthV * x3) * v;
    const y = y0 + (y1 - y0 + depthU * y1) * u + (y3 - y0 + depthV * y3) * v;
    return [x / depth, y / depth];
  };
}
