// Putting things right.

import { h } from "../dom.js";
import { button, form, offeredButtons, soft, who } from "../pieces.js";
import { act } from "../session.js";
import { closeSheets, confirmed, openSheet } from "../sheet.js";
import { change } from "../state.js";
import { player } from "../view.js";
import { t } from "../words.js";

export function openMistakes() {
  openSheet("menu.mistakes", (view) => {
    const inPlay = !["lobby", "finished"].includes(view.phase);
    const asking = (action) => () => confirmed(action);
    const choices = [
      [view.last_fix, `mistakes.take_back_${view.last_fix}`, asking("take_back")],
      [view.can_undo, "mistakes.undo", asking("undo")],
      [view.can_redo, "mistakes.redo", asking("redo")],
      [inPlay, "mistakes.replay", asking("replay")],
      [inPlay && view.phase !== "check", "mistakes.storyteller", changeStoryteller],
      [true, "mistakes.adjust", adjustScores],
    ];
    return h("div.list", offeredButtons(choices));
  });
}

function changeStoryteller() {
  const choice = (one) =>
    button(who(one), () => confirmed("storyteller", { seat: one.seat }, one));
  openSheet("clue.who_told", ({ players, storyteller }) => {
    const others = players.filter((one) => one.playing && one.seat !== storyteller);
    return h("div.list", others.map(choice));
  });
}

export function adjustScores() {
  const typed = {};
  const save = async () => {
    for (const [seat, text] of Object.entries(typed)) {
      const score = Number(text);
      if (score === player(seat)?.score) continue;
      const refusal = await act("adjust", { seat, score });
      if (refusal) return;
    }
    closeSheets();
  };
  const field = (one) => {
    const oninput = (event) => {
      typed[one.seat] = event.target.value;
      change();
    };
    const input = h("input", {
      type: "number",
      inputmode: "numeric",
      min: 0,
      max: 999,
      required: true,
      value: typed[one.seat] ?? one.score,
      oninput,
    });
    return h("label.beside", { key: one.seat }, who(one), input);
  };
  openSheet("mistakes.adjust", ({ players }) =>
    form(
      save,
      soft(t("mistakes.adjust_hint")),
      players.map(field),
      h("button.primary", t("save")),
    ),
  );
}
