// Pictures that change under a locked ballot. Whoever changes them is asked first, and its voter is told.
import { heldSeats } from "../link/session.js";
import { keep, kept, state } from "../page/state.js";
import { names } from "../page/view.js";
import { t } from "../page/words.js";
import { goBack, offer, whileSame } from "../parts/sheet.js";

/** @param {View} view */
const locked = (view) =>
  view.players
    .filter((one) => view.phase === "ballot" && one.ready && !one.dial)
    .map((one) => one.seat);

/** The pictures by which a seat of this phone has chosen, in this vote. */
function seenBy(seat) {
  const seen = kept(`pictures.${seat}`);
  return seen?.step === state.view.step ? seen.id : null;
}

export function markSeen(seat, id = state.view.status.pictures.round) {
  if (seat && id && seenBy(seat) !== id)
    keep(`pictures.${seat}`, { step: state.view.step, id });
}

/** This phone's seats whose ballot was locked under other pictures. @param {View} view */
export function misled(view) {
  const id = view.status.pictures.round;
  for (const seat of heldSeats()) {
    if (!seenBy(seat) || !locked(view).includes(seat)) markSeen(seat);
  }
  return heldSeats().filter((seat) => id && seenBy(seat) !== id);
}

/** `send` replaces the pictures of `which` round, and resolves to the reply. */
export function replacePictures(which, send) {
  const { view } = state;
  const own = view.you?.seat;
  const replace = async () => {
    const { id } = await send();
    if (id && which === "round") markSeen(own, id);
  };
  const shown = which === "round" && (view.status.pictures.round || seenBy(own));
  const voters = shown ? locked(view).filter((seat) => seat !== own) : [];
  if (!voters.length) return replace();
  const question = () =>
    t("pictures.voted_ask", { count: voters.length, names: names(voters) });
  const agree = () => {
    goBack();
    replace();
  };
  offer(question, "pictures.change", agree, whileSame());
}
