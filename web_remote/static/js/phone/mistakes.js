// Putting things right.

import { act } from "../link/session.js";
import { h } from "../page/dom.js";
import { button, form, offeredButtons, soft, who } from "../page/pieces.js";
import { change, state } from "../page/state.js";
import { contenders, mayAmend } from "../page/view.js";
import { t } from "../page/words.js";
import {
  closeSheets,
  closing,
  confirmed,
  openSheet,
  whileSame,
} from "../parts/sheet.js";
import { amendLastRound } from "./amending.js";

export function openMistakes() {
  openSheet("menu.mistakes", (view) => {
    const inPlay = !["lobby", "finished"].includes(view.phase);
    const asking = (action) => () => confirmed(action);
    const choices = [
      [view.last_fix, `mistakes.take_back_${view.last_fix}`, takeBack],
      [mayAmend(view), "mistakes.amend", closing(amendLastRound)],
      [view.can_undo, "mistakes.undo", asking("undo")],
      [view.can_redo, "mistakes.redo", asking("redo")],
      [inPlay, "mistakes.replay", asking("replay")],
      [inPlay && view.phase !== "check", "mistakes.storyteller", changeStoryteller],
      [true, "mistakes.adjust", adjustScores],
    ];
    return h("div.list", offeredButtons(choices));
  });
}

export function takeBack() {
  const scores = whileSame((view) => contenders(view).map((one) => one.score));
  confirmed("take_back", {}, {}, scores);
}

function changeStoryteller() {
  const holds = whileSame((view) => view.storyteller);
  const choice = (one) =>
    button(who(one), () => confirmed("storyteller", { seat: one.seat }, one), null, {
      key: one.seat,
    });
  const draw = ({ players, storyteller }) => {
    const others = players.filter((one) => one.playing && one.seat !== storyteller);
    return h("div.list", others.map(choice));
  };
  openSheet("clue.who_told", draw, holds);
}

export function adjustScores() {
  const typed = {};
  const save = async () => {
    const scores = Object.entries(typed).map(([seat, text]) => [seat, Number(text)]);
    const [[seat, score] = [], ...also] = scores;
    const refusal =
      seat && (await act("adjust", { seat, score, also: Object.fromEntries(also) }));
    if (!refusal) closeSheets();
  };
  const sharers = ({ seat }) => {
    const { rabbit_score, players, story } = state.view;
    if (rabbit_score === null || seat === "rabbit") return [seat];
    return (story?.players ?? players).map((one) => one.seat);
  };
  const field = (one) => {
    const oninput = (event) => {
      for (const seat of sharers(one)) typed[seat] = event.target.value;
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
  openSheet("mistakes.adjust", (view) =>
    form(
      save,
      soft(t("mistakes.adjust_hint")),
      contenders(view).map(field),
      h("button.primary", t("save")),
    ),
  );
}
