// Putting things right.
import { h } from "../dom.js";
import { button, form, player, soft, who } from "../pieces.js";
import { act } from "../session.js";
import { closeSheets, confirmed, openSheet } from "../sheet.js";
import { change } from "../state.js";
import { t } from "../words.js";

export function openMistakes() {
  openSheet("menu.mistakes", (view) => {
    const inPlay = !["lobby", "finished"].includes(view.phase);
    const choices = [
      [view.last_fix, `take_back_${view.last_fix}`, () => confirmed("take_back")],
      [view.can_undo, "undo"],
      [view.can_redo, "redo"],
      [inPlay, "replay"],
      [inPlay && view.phase !== "check", "storyteller", changeStoryteller],
      [true, "adjust", adjustScores],
    ];
    return h(
      "div.list",
      choices.map(
        ([offered, key, run]) =>
          offered &&
          button(t(`mistakes.${key}`), run ?? (() => confirmed(key)), null, { key }),
      ),
    );
  });
}

function changeStoryteller() {
  openSheet("clue.who_told", ({ players, storyteller }) => {
    const others = players.filter((one) => one.playing && one.seat !== storyteller);
    return h(
      "div.list",
      others.map((one) =>
        button(who(one), () => confirmed("storyteller", { seat: one.seat }, one)),
      ),
    );
  });
}

export function adjustScores() {
  const typed = {};
  const save = async () => {
    for (const [seat, score] of Object.entries(typed)) {
      if (
        +score !== player(seat)?.score &&
        (await act("adjust", { seat, score: +score }))
      )
        return;
    }
    closeSheets();
  };
  const field = (one) => {
    const oninput = (event) => change(void (typed[one.seat] = event.target.value));
    const limits = {
      type: "number",
      inputmode: "numeric",
      min: 0,
      max: 999,
      required: true,
    };
    return h(
      "label.beside",
      { key: one.seat },
      who(one),
      h("input", { ...limits, value: typed[one.seat] ?? one.score, oninput }),
    );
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
