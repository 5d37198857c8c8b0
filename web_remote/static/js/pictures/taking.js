// From a photo to pictures: send it, check the numbers, and show the cards to everyone.
import { h } from "../dom.js";
import { button, soft } from "../pieces.js";
import { closeSheets, openSheet } from "../sheet.js";
import { change, complain, state } from "../state.js";
import { t } from "../words.js";
import {
  centre,
  contains,
  guessCard,
  isCardShaped,
  partWith,
  turned,
} from "./geometry.js";
import { mend } from "./mending.js";
import { Numbering } from "./numbering.js";
import { preview } from "./previews.js";
import { post } from "./requests.js";
import { shrink } from "./shrinking.js";

const WHOLE_PHOTO = { zoom: 1, left: 0, top: 0 };
const WORTH_REPEATING = [
  "unreachable",
  "photo_busy",
  "photo_failed",
  "too_many_requests",
];

export async function usePhoto(file, step, retake) {
  const photo = { step, retake, waiting: 0, queue: Promise.resolve() };
  photo.draw = (view) => content(photo, view);
  change({ sheets: [] });
  openSheet(() => title(photo), photo.draw);
  Object.assign(photo, await shrink(file));
  if (photo.problem) change();
  else upload(photo);
}

async function upload(photo) {
  photo.problem = null;
  change();
  const reply = await post("photo", photo.blob, { step: photo.step });
  if (reply.error) {
    photo.problem = reply.message;
    photo.repeatable = WORTH_REPEATING.includes(reply.error);
  } else {
    const { width, height } = photo.canvas;
    Object.assign(photo, { id: reply.photo, width, height, slots: reply.slots });
    photo.pixels = photo.canvas.getContext("2d").getImageData(0, 0, width, height);
    photo.numbering = new Numbering(reply.cards, reply.slots);
    // While a card is missing, it could be anywhere in the photo.
    photo.part = photo.numbering.missing ? WHOLE_PHOTO : partWith(reply.cards, photo);
  }
  change();
}

function title({ numbering, problem }) {
  if (!numbering) return t(problem ? "pictures.take" : "pictures.finding");
  const { missing, byHand, order, cards } = numbering;
  if (!missing) return t("pictures.check");
  if (byHand) return t("pictures.next", { slot: order.length + 1 });
  return cards.length ? t("pictures.missing", { count: missing }) : t("pictures.none");
}

function content(photo, view) {
  const { numbering } = photo;
  const retake =
    view.status.pictures.wanted && button(t("pictures.retake"), photo.retake, "quiet");
  if (photo.problem) {
    const again =
      photo.repeatable && button(t("pictures.again"), () => upload(photo), "primary");
    return [h("p.problem", { role: "alert" }, photo.problem), again, retake];
  }
  if (!numbering)
    return (
      photo.canvas &&
      h(
        "div.photo.searching",
        { style: shapeOf(photo.canvas) },
        h("div", { adopt: photo.canvas }),
      )
    );
  const turnAll = () => {
    for (const card of numbering.cards) card.corners = turned(card.corners, 2);
    change();
  };
  const renumber = () => {
    numbering.startAgain();
    change();
  };
  const begun = numbering.order.length > 0;
  const ready = !numbering.missing && !photo.waiting;
  // The photo comes first, so that nothing moves it between two taps.
  return [
    markedPhoto(photo),
    !numbering.missing && !numbering.byHand && soft(t("pictures.check_hint")),
    begun && [
      h(
        "div.picture-strip.small",
        numbering.order.map((card, at) => crop(photo, card, at + 1)),
      ),
      soft(t("pictures.mend_hint")),
    ],
    h(
      "div.row",
      begun && button(t("pictures.renumber"), renumber, "quiet"),
      begun && button(t("pictures.turn_all"), turnAll, "quiet"),
      retake,
    ),
    h(
      "div.accept",
      button(t("pictures.accept"), () => accept(photo), "primary", {
        disabled: !ready,
      }),
    ),
  ];
}

const shapeOf = ({ width, height }) => ({ shape: width / height });
const cornersOf = (cards) => cards.map((card) => card.corners);

function markedPhoto(photo) {
  const { numbering, width, height } = photo;
  const onclick = (event) => {
    // A key press on a card's button has no point.
    if (event.detail === 0) return;
    const box = event.currentTarget.getBoundingClientRect();
    const point = [
      ((event.clientX - box.left) / box.width) * width,
      ((event.clientY - box.top) / box.height) * height,
    ];
    const card = numbering.cardAt(point);
    // The second half of a double tap would undo the first.
    if (event.detail > 1 && card === photo.tapped) return;
    if (card) numbering.tap(card);
    photo.tapped = card ?? addCard(photo, point);
    change();
  };
  const outline = (card) =>
    h("path", {
      d: `M${card.corners.join("L")}z`,
      class: numbering.order.includes(card) && "numbered",
    });
  const marker = (card) => {
    const slot = numbering.order.indexOf(card) + 1;
    const [x, y] = centre(card.corners);
    const label = slot ? t("pictures.card", { slot }) : t("pictures.unnumbered");
    const press = (event) => {
      // A tap is taken by the photo as a whole.
      if (event.detail !== 0) return;
      numbering.tap(card);
      change();
    };
    return button(slot > 0 && h("b.picture-number", slot), press, "marker", {
      "aria-label": label,
      style: { x: x / width, y: y / height },
    });
  };
  const whole = h(
    "div.whole-photo",
    { onclick, style: photo.discarded ? WHOLE_PHOTO : photo.part },
    h("div", { adopt: photo.canvas }),
    h(
      "svg",
      { viewBox: `0 0 ${width} ${height}`, "aria-hidden": true },
      numbering.cards.map(outline),
    ),
    numbering.cards.map(marker),
  );
  return h("div.photo.with-picture", { style: shapeOf(photo) }, whole);
}

function crop(photo, card, slot) {
  const face = [
    h("span.picture", { adopt: preview(card, photo.pixels) }),
    h("b.picture-number", slot),
  ];
  return button(face, () => mend(photo, card, slot), "picture-card with-picture", {
    "aria-label": t("pictures.card", { slot }),
  });
}

/** A guess is there at once. The companion then looks for the card's real edges. */
function addCard(photo, point) {
  const { numbering } = photo;
  const guess = guessCard(point, cornersOf(numbering.cards), photo);
  const card = numbering.add(guess);
  photo.waiting++;
  photo.queue = photo.queue.then(async () => {
    const earlier = numbering.cards.slice(0, numbering.cards.indexOf(card));
    const cards = cornersOf(earlier).slice(-photo.slots);
    const { card: found } = await post("card", { photo: photo.id, point, cards });
    const untouched = card.corners === guess;
    const plausible = found && contains(found, point) && isCardShaped(found);
    if (untouched && plausible) card.corners = found;
    photo.waiting--;
    change();
  });
  return card;
}

async function accept(photo) {
  photo.waiting++;
  change();
  const reply = await post("show", {
    photo: photo.id,
    cards: cornersOf(photo.numbering.order),
  });
  photo.waiting--;
  if (reply.error) complain(reply.message);
  else if (state.sheets[0]?.draw === photo.draw) closeSheets();
}
