// From a photo to pictures: send it, check the numbers, and show the cards to everyone.
import { h } from "../page/dom.js";
import { button, soft } from "../page/pieces.js";
import { change, complain, state } from "../page/state.js";
import { t } from "../page/words.js";
import { closeSheets, openSheet } from "../parts/sheet.js";
import { cameraButton, galleryButton, inHand, roundOf } from "./camera.js";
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
import { replacePictures } from "./voters.js";

const WHOLE_PHOTO = { left: 0, top: 0, wide: 1, high: 1 };
const WORTH_REPEATING = [
  "unreachable",
  "photo_busy",
  "photo_failed",
  "too_many_requests",
  "too_many_uploads",
];

/** `photo` says where it came from: its `game`, `round` and `step`, and whether `fromCamera`. */
export async function usePhoto(file, photo) {
  Object.assign(photo, { waiting: 0, queue: Promise.resolve() });
  photo.draw = (view) => content(photo, view);
  photo.open = () => openSheet(() => title(photo), photo.draw);
  inHand.photo = photo;
  change({ sheets: [] });
  photo.open();
  Object.assign(photo, await shrink(file));
  if (photo.problem) change();
  else findCards(photo);
}

async function upload(photo) {
  const reply = await post("photo", photo.blob, {
    step: photo.step,
    round: photo.round,
  });
  if (!reply.error) photo.id = reply.photo;
  return reply;
}

/** The companion forgets a photo after a while, and at a restart. This phone still has it. */
async function askAbout(photo, route, fields) {
  const ask = () => post(route, { photo: photo.id, ...fields });
  const reply = await ask();
  if (reply.error !== "photo_gone") return reply;
  const again = await upload(photo);
  return again.error ? again : ask();
}

function fail(photo, { error, message }) {
  photo.problem = error === "stale" ? t("pictures.stale") : message;
  photo.repeatable = WORTH_REPEATING.includes(error);
}

async function findCards(photo) {
  photo.problem = null;
  change();
  const reply = await upload(photo);
  if (reply.error) fail(photo, reply);
  else {
    Object.assign(photo, { width: reply.width, height: reply.height });
    photo.numbering = new Numbering(reply.cards, reply.slots);
    photo.part = reply.cards.length && partWith(reply.cards, photo);
    // While a card is missing, it could be anywhere in the photo.
    photo.uncropped = photo.numbering.missing > 0;
  }
  change();
}

/** The photo's numbering, for as many cards as its round has now. */
function numberingOf(photo) {
  const { view } = state;
  const which = roundOf(photo, view);
  const round = which === "round" ? (view.cards_question ?? view) : view.last_round;
  if (which && photo.numbering && photo.numbering.slots !== round.slots) {
    photo.numbering.fit(round.slots);
    photo.uncropped = true;
  }
  return photo.numbering;
}

function title(photo) {
  if (photo.problem) return t("pictures.take");
  if (!photo.numbering) return t("pictures.finding");
  const { missing, byHand, order, cards } = numberingOf(photo);
  if (!missing) return t("pictures.check");
  if (byHand) return t("pictures.next", { slot: order.length + 1 });
  return cards.length ? t("pictures.missing", { count: missing }) : t("pictures.none");
}

/** @param {View} view */
function content(photo, view) {
  const { wanted } = view.status.pictures;
  if (photo.problem) {
    return [
      h("p.problem", { role: "alert" }, photo.problem),
      photo.repeatable &&
        button(t("pictures.again"), () => findCards(photo), "primary"),
      wanted && h("div.row", cameraButton("retake"), galleryButton()),
    ];
  }
  const numbering = numberingOf(photo);
  if (!numbering)
    return (
      photo.canvas &&
      h(
        "div.photo.searching",
        { style: { shape: photo.canvas.width / photo.canvas.height } },
        h("div", { adopt: photo.canvas }),
      )
    );
  const tool = (label, work) => {
    const use = () => {
      work();
      change();
    };
    return button(t(`pictures.${label}`), use, "quiet", { key: label });
  };
  const turnAll = () => {
    for (const card of numbering.cards) card.corners = turned(card.corners, 2);
  };
  const begun = numbering.order.length > 0;
  const show = () => replacePictures(roundOf(photo, view), () => accept(photo));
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
      "div.accept",
      h(
        "div.row",
        numbering.missing && numbering.before
          ? tool("put_back", () => numbering.putBack())
          : begun && tool("renumber", () => numbering.startAgain()),
        begun && tool("turn_all", turnAll),
        wanted && (photo.fromCamera ? cameraButton("retake") : galleryButton()),
      ),
      button(t("pictures.accept"), show, "primary", {
        disabled: numbering.missing > 0 || photo.waiting > 0,
      }),
    ),
  ];
}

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
    // With every number given, a tap on the bare table is a slip.
    if (!card && !numbering.missing) return;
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
  const part = photo.uncropped ? WHOLE_PHOTO : photo.part;
  const shape = (width * part.wide) / (height * part.high);
  const whole = h(
    "div.whole-photo",
    { onclick, style: part },
    h("div", { adopt: photo.canvas }),
    h(
      "svg",
      { viewBox: `0 0 ${width} ${height}`, "aria-hidden": true },
      numbering.cards.map(outline),
    ),
    numbering.cards.map(marker),
  );
  return h("div.photo.with-picture", { style: { shape } }, whole);
}

function crop(photo, card, slot) {
  const face = [
    h("span.picture", { adopt: preview(card, photo) }),
    h("b.picture-number", slot),
  ];
  return button(face, () => mend(photo, card, slot), "picture-card with-picture", {
    "aria-label": t("pictures.card", { slot }),
  });
}

/** A guess is there at once. The companion then looks for the card's real edges. */
function addCard(photo, point) {
  const { numbering } = photo;
  const guess = guessCard(point, cornersOf(numbering.cards), photo, numbering.slots);
  const card = numbering.add(guess);
  photo.waiting++;
  photo.queue = photo.queue.then(async () => {
    const earlier = numbering.cards.slice(0, numbering.cards.indexOf(card));
    const cards = cornersOf(earlier).slice(-numbering.slots);
    const { card: found } = await askAbout(photo, "card", { point, cards });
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
  const cards = cornersOf(photo.numbering.order);
  const reply = await askAbout(photo, "show", { cards });
  photo.waiting--;
  if (reply.error === "stale") fail(photo, reply);
  else if (reply.error) complain(reply.message);
  else {
    if (inHand.photo === photo) inHand.photo = null;
    if (state.sheets[0]?.draw === photo.draw) closeSheets();
  }
  change();
  return reply;
}
