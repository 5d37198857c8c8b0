// The cards' pictures in the ballot, the reveal and on the table screen, and a closer look at any of them.
import { h } from "../page/dom.js";
import { button, soft, upTo } from "../page/pieces.js";
import { change, complain, keep, kept, state } from "../page/state.js";
import { maySteer, names } from "../page/view.js";
import { t } from "../page/words.js";
import { notice } from "../parts/notices.js";
import { closeSheets, offer, openSheet } from "../parts/sheet.js";
import {
  cameraButton,
  galleryButton,
  hasAsked,
  inHand,
  onPhoto,
  roundOf,
} from "./camera.js";
import { picturesOf } from "./downloads.js";
import { renumber } from "./renumbering.js";
import { post } from "./requests.js";
import { markSeen, misled } from "./voters.js";

const SWIPE_PX = 40;
const MOST_IN_A_ROW = 9;

onPhoto(async (file, origin) => {
  const taking = await import("./taking.js").catch(() =>
    complain(t("link.unreachable")),
  );
  if (taking) taking.usePhoto(file, origin);
});

export const styled = new Promise((resolve) => {
  const link = Object.assign(document.createElement("link"), {
    rel: "stylesheet",
    href: "/static/css/pictures.css",
  });
  link.onload = resolve;
  link.onerror = resolve;
  document.head.append(link);
});

/** `which` is "round" or "last_round". */
function cardsOf(view, which) {
  const id = view.status.pictures[which];
  if (!id) return null;
  const { round, slots } = which === "round" ? view : view.last_round;
  return { id, which, round, slots, pictures: picturesOf(id, slots) };
}

const image = (cards, slot, alt = "") =>
  cards.pictures[slot - 1] &&
  h("img.picture", { src: cards.pictures[slot - 1], alt, draggable: "false" });
const mayTake = (view) => view.status.pictures.wanted && maySteer();

function card(cards, slot, more = {}) {
  const face = [image(cards, slot), h("b.picture-number", slot)];
  return button(face, () => enlarge(cards, slot), "picture-card with-picture", {
    "aria-label": t("pictures.card", { slot }),
    ...more,
  });
}

const everyCard = (cards) => upTo(cards.slots).map((slot) => card(cards, slot));

export function slotPicture(view, slot) {
  const cards = cardsOf(view, "round");
  // Whoever has their ballot open sees the pictures as they are.
  markSeen(view.you?.seat);
  return cards && image(cards, slot);
}

/** A round that was reported by whose card was chosen has no slots to put pictures in. */
export function revealPicture(view, slot) {
  const cards = view.last_round.numbered && cardsOf(view, "last_round");
  return cards && card(cards, slot, { class: "picture-card" });
}

/** Its cards are shown side by side instead, as nobody's. */
export function revealStrip(view) {
  const cards = !view.last_round.numbered && cardsOf(view, "last_round");
  return cards && h("div.picture-strip", everyCard(cards));
}

/** One row of one size, with pictures or without, so that their arrival moves nothing. */
export function pictureButton(view) {
  const cards = cardsOf(view, "round");
  const buttons = cards
    ? button(t("pictures.look"), () => enlarge(cards, 1), "quiet")
    : mayTake(view) && [cameraButton("take"), galleryButton()];
  return buttons && h("div.row.picture-buttons", buttons);
}

/** @param {View} view */
export const pictureNotices = (view) => [changed(view), unfinished(view), lost(view)];

function changed(view) {
  const seats = misled(view);
  const seen = () => {
    for (const seat of seats) markSeen(seat);
  };
  return (
    seats.length > 0 &&
    notice(
      "pictures",
      t("pictures.changed", { count: seats.length, names: names(seats) }),
      button(t("ok"), seen),
      button(t("pictures.look"), () => enlarge(cardsOf(view, "round"), 1), "primary"),
    )
  );
}

function unfinished(view) {
  const drop = () => {
    inHand.photo = null;
    change();
  };
  if (inHand.photo && !roundOf(inHand.photo, view)) drop();
  const { photo } = inHand;
  return (
    photo &&
    !state.sheets.length &&
    (!photo.problem || photo.repeatable) &&
    notice(
      "photo",
      t("pictures.unfinished"),
      button(t("pictures.drop"), drop),
      button(t("pictures.carry_on"), photo.open, "primary"),
    )
  );
}

/** Android may end the page while the camera is in front of it. */
function lost(view) {
  const wasClosed = kept("camera") === view.step && !hasAsked();
  return (
    wasClosed &&
    mayTake(view) &&
    notice(
      "camera",
      t("pictures.lost"),
      button(t("ok"), () => keep("camera", null)),
      galleryButton("primary"),
    )
  );
}

/** For a player who is waiting. */
export function pictureStrip(view) {
  const cards = cardsOf(view, "round");
  if (cards) return h("div.picture-strip", everyCard(cards));
  const kind = view.you?.seat === view.storyteller && "primary";
  return (
    mayTake(view) &&
    h(
      "div.stack",
      h("div.row.picture-buttons", cameraButton("take", kind || ""), galleryButton()),
      soft(t("pictures.take_hint")),
    )
  );
}

export function gallery(view) {
  const cards = cardsOf(view, "round");
  if (!cards) return null;
  const rows = cards.slots > MOST_IN_A_ROW ? 2 : 1;
  return h(
    "div.gallery",
    { class: rows > 1 && "two-rows", style: { across: Math.ceil(cards.slots / rows) } },
    everyCard(cards),
  );
}

function enlarge({ which, round }, first) {
  let slot = first;
  let touchedAt;
  const turnTo = (wanted) => {
    slot = wanted;
    change();
  };
  const onpointerdown = (event) => {
    touchedAt = event.clientX;
  };
  const title = () => t("pictures.card", { slot });
  const draw = (view) => {
    const cards = cardsOf(view, which);
    const onpointerup = ({ clientX }) => {
      const moved = clientX - touchedAt;
      const index = (slot - 1 - Math.sign(moved) + cards.slots) % cards.slots;
      if (Math.abs(moved) > SWIPE_PX) turnTo(index + 1);
    };
    const thumbnail = (one) =>
      card(cards, one, { onclick: () => turnTo(one), "aria-pressed": one === slot });
    const mayRetake = which === "round" && mayTake(view);
    const mend = button(t("pictures.mend"), () => renumber(cards), "quiet");
    return [
      h("div.enlarged", { onpointerdown, onpointerup }, image(cards, slot, title())),
      h("div.picture-strip.small", upTo(cards.slots).map(thumbnail)),
      maySteer() && h("div.row", mend, removeButton(cards)),
      mayRetake && h("div.row", cameraButton("retake"), galleryButton()),
    ];
  };
  openSheet(title, draw, (view) => cardsOf(view, which)?.round === round);
}

function removeButton({ id }) {
  const remove = async () => {
    closeSheets();
    const reply = await post("remove", { id });
    if (reply.error) complain(reply.message);
  };
  return button(
    t("pictures.remove"),
    () => offer("pictures.remove_ask", "yes", remove),
    "quiet",
  );
}
