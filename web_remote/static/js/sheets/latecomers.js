// A latecomer is put last in the order of turns, until someone says where they sit.

import { act, heldSeats } from "../link/session.js";
import { h } from "../page/dom.js";
import { button, who } from "../page/pieces.js";
import { maySteer, player } from "../page/view.js";
import { t } from "../page/words.js";
import { closing, openSheet } from "../parts/sheet.js";

/**
 * On their own phone or, for a dial, on any that steers.
 * @param {View} view
 */
export function latecomerNotice(view) {
  const ours = (one) => one.dial || heldSeats().includes(one.seat);
  const late = view.latecomers.map(player).find(ours);
  if (!late || !maySteer() || view.cards_question) return null;
  return button(t("people.where", late), () => askWhere(late.seat), "latecomer", {
    key: late.seat,
  });
}

function askWhere(seat) {
  const draw = ({ players }) => {
    const others = players.filter((one) => one.seat !== seat);
    const choice = (one, at) => {
      const seats = others.map((other) => other.seat);
      seats.splice(at + 1, 0, seat);
      const arrange = closing(() => act("arrange", { seats }));
      return button(who(one), arrange, null, { key: one.seat });
    };
    return h("div.list", others.map(choice));
  };
  const title = () => t("people.on_the_right", player(seat));
  openSheet(title, draw, (view) => view.latecomers.includes(seat));
}
