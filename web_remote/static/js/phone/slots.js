// The numbered places on the board, as cards to tap.
import { h } from "../page/dom.js";
import { button, upTo } from "../page/pieces.js";
import { complain, state } from "../page/state.js";
import { t } from "../page/words.js";
import { slotPicture } from "../pictures/places.js";

/**
 * `describe(slot)` may give a `mark` to show on the card, its `kind`, and whether it is `chosen` or `barred`.
 * A grid is the view itself, for the round in play with its pictures, or else just some `slots`.
 */
export function slotGrid(grid, tap, describe) {
  const count = grid.slots;
  const card = (slot) => {
    const { mark, kind, chosen = false, barred } = describe(slot);
    const picture = grid === state.view && slotPicture(grid, slot);
    const face = [
      picture,
      h("span.unseen", t("ballot.slot"), " "),
      h("b.number", slot),
      " ",
      h("span.mark", mark),
    ];
    return button(face, () => tap(slot), ["slot", kind, picture && "with-picture"], {
      "data-slot": slot,
      "aria-pressed": chosen,
      "aria-disabled": barred || null,
    });
  };
  return h(
    "div.slots",
    { class: count > 6 && "many", style: { across: columnsFor(count) } },
    upTo(count).map(card),
  );
}

function columnsFor(count) {
  if (count === 4) return 2;
  if (count <= 6 || count === 9) return 3;
  return 4;
}

/** With room for one, a tap moves the choice. With room for more, it adds or takes away, but never pushes one out. */
export function toggled(chosen, item, room) {
  complain(null);
  if (room === 1) return [item];
  if (chosen.includes(item)) return chosen.filter((one) => one !== item);
  if (chosen.length < room) return [...chosen, item];
  complain(t("ballot.full", { count: room }));
  return chosen;
}
