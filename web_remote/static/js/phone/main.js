// The phone: which one question it shows, given the view.

import { readIn } from "../link/client.js";
import { act, changingSeat, connect, unsent } from "../link/session.js";
import { reconnect } from "../link/stream.js";
import { h } from "../page/dom.js";
import { button, heading, iconButton, parade } from "../page/pieces.js";
import { change, keep, kept, mount, state } from "../page/state.js";
import { me, player } from "../page/view.js";
import { t } from "../page/words.js";
import { keepHistory } from "../parts/back.js";
import {
  cardsQuestion,
  connecting,
  faults,
  instructions,
  notices,
  offlineSign,
} from "../parts/notices.js";
import { sheet } from "../parts/sheet.js";
import { pictureButton, pictureNotices, pictureStrip } from "../pictures/places.js";
import { lesson, lessonLines, readLesson } from "../scenes/lesson.js";
import { outdated } from "../scenes/reveal.js";
import { latecomerNotice } from "../sheets/latecomers.js";
import { ballot, ballotDraft, ballotRoom, beforeVoting } from "./ballot.js";
import { awaitingClue, clueBanner, readings, whoTells } from "./clue.js";
import { coach, noteCoaching } from "./coach.js";
import { joining, keeperNeedsSeat } from "./join.js";
import { lobby } from "./lobby.js";
import { bar } from "./menu.js";
import { open } from "./open.js";
import { dispute, finished, foldedRound, lastRound } from "./results.js";
import { cover, passing, switcher, watchHands } from "./sharing.js";
import { aside, locked, others, watching } from "./waiting.js";

/**
 * The name of the screen, and what is on it.
 * @param {View} view
 * @returns {[string, unknown]}
 */
function screen(view) {
  const admitted = view.you || kept("keeper");
  if (state.joining || !admitted) return ["join", joining(view)];
  if (!lessonLines(view)) state.lesson = false;
  if (state.lesson) return ["lesson", lesson(view, () => change({ lesson: false }))];
  const correction = state.amending?.draw(view);
  if (correction) return ["amend", correction];
  const needsSeat = !view.you && !view.code_steers && !state.onlyWatching;
  if (needsSeat) return ["keeper", keeperNeedsSeat(view)];
  const pass = passing(view, changing(view));
  if (view.phase === "lobby") return pass ? ["pass", pass] : ["lobby", lobby(view)];
  if (view.phase === "finished")
    return pass ? ["pass", pass] : ["finished", finished(view)];
  const [name, content] = pass ? ["pass", pass] : question(view);
  if (view.phase === "clue") return [name, beforeTheClue(view, name, content)];
  const above = [toDo(view, name), clueBanner(view), readings(view)];
  return [name, [above, content, foldedRound(view)]];
}

/** @param {View} view */
function toDo(view, name) {
  const voting = name === "ballot";
  const tip = coach(view, name, voting && ballotRoom(view));
  // What is to be done with the cards hangs on the answer.
  return name !== "cards" && instructions(view, voting && beforeVoting(view), tip);
}

/** @param {View} view */
function beforeTheClue(view, name, content) {
  const final = view.final_round && h("p.eyebrow", t("last_round"));
  if (!view.last_round || outdated(view)) {
    const hero = name === "clue" && h("div.hero", parade([player(view.storyteller)]));
    const middle = h("div.stack.middle", hero, final, content);
    return [toDo(view, name), middle, foldedRound(view)];
  }
  // The reveal stays while the next storyteller thinks; their turn waits below it, under the thumb.
  const dock = h(
    "section.dock.next",
    narration(view, false),
    final,
    content,
    dispute(view),
  );
  return [toDo(view, name), lastRound(view), dock];
}

/** @param {View} view */
const changing = (view) => Boolean(view.you && ballotDraft(view)[0].changing);

/**
 * @param {View} view
 * @returns {[string, unknown]}
 */
function question(view) {
  const { you, phase } = view;
  if (view.cards_question)
    return ["cards", [heading(t("cards.changed")), cardsQuestion(view)]];
  const out = aside(view);
  if (out)
    return ["aside", [out, pictureStrip(view), phase !== "open" && others(view)]];
  if (!view.storyteller) return ["who", whoTells(view)];
  if (phase === "clue") return ["clue", awaitingClue(view)];
  if (phase === "open") return ["open", [open(view), pictureButton(view)]];
  if (!you || me().dial) return ["watching", watching(view)];
  const excused = phase === "check" && !view.waiting_for.includes(you.seat);
  const done = unsent(you.seat) || me().ready || excused;
  if (done && !changing(view)) return ["locked", locked(view)];
  const covered = cover(view, changing(view));
  return covered ? ["cover", covered] : ["ballot", ballot(view)];
}

/**
 * The foot of a long page is out of sight, so the reveal's dock also shows what is being said or listened for.
 * @param {View} view
 */
function narration({ caption, status }, foot) {
  const listening = ["command", "clue", "answer"].includes(status.listening);
  const ear = listening && h("p.ear", t(`listening.${status.listening}`));
  const speaking = status.line != null || Boolean(status.beat);
  const line = h("p.caption", { "aria-live": foot ? "polite" : null }, caption);
  const offersLesson = foot && status.lesson && !state.lesson;
  return h(
    foot ? "footer.narration" : "div.narration",
    h("div", ear, (foot || speaking) && line),
    offersLesson && button(t("notice.lesson"), readLesson, "chip"),
    speaking && iconButton("hush", t("listening.hush"), () => act("hush")),
  );
}

let screenName, showing, shown;

function page() {
  const { view } = state;
  screenName = null;
  if (!view || state.barred || changingSeat()) return [offlineSign(), connecting()];
  const [name, content] = screen(view);
  screenName = name;
  showing = [
    name,
    view.step,
    view.status.confirm,
    view.chores.length > 0 && name !== "ballot",
    state.amending?.asked?.seat,
    view.status.reclaims,
    name === "finished" && !view.status.beat,
  ].join();
  const inside = name !== "join";
  return [
    offlineSign(),
    inside && bar(view),
    h(
      "main",
      {
        key: name,
        "data-screen": name,
        "data-phase": view.phase,
        "data-step": view.step,
        "data-version": view.version,
      },
      notices(view, inside && view.phase !== "lobby" && pictureNotices(view)),
      inside && faults(view),
      ["clue", "who", "aside", "locked"].includes(name) && latecomerNotice(view),
      inside && name !== "pass" && switcher(view),
      content,
    ),
    inside && narration(view, true),
    sheet(),
  ];
}

/** A new question is scrolled to and announced. No heading ever holds a secret. */
function present() {
  if (showing !== shown) scrollTo(0, 0);
  holdBallotStill();
  shown = showing;
  const announcer = document.getElementById("announcer");
  const text = document.querySelector("h1")?.textContent ?? "";
  if (announcer.textContent !== text) announcer.textContent = text;
  keepHistory();
  watchHands(state.view, screenName);
}

/** The first tap says that the cards are down, which ends an instruction. The second must find its card. */
function holdBallotStill() {
  const box = document.querySelector("[data-screen=ballot] .instructions");
  if (box?.offsetHeight) box.style.minHeight = `${box.offsetHeight}px`;
}

/**
 * A phone keeps the score for an evening. At the next, it is offered the regulars again.
 * @param {View} view
 */
function reviewKeeping({ game, players, status }) {
  const another = !players.length && (kept("keeping") ?? game) !== game;
  if (another || (status.idle && !keptTonight)) keep("keeper", false);
  keptTonight = true;
  keep("keeping", kept("keeper") ? game : null);
}

let keptTonight = location.hash === "#keep";
if (keptTonight) {
  keep("keeping", null);
  keep("keeper", true);
  history.replaceState(null, "", location.pathname);
}
mount(page, present);
connect({
  onView(view) {
    noteCoaching(view);
    reviewKeeping(view);
  },
});
readIn(kept("language")).then((changed) => changed && reconnect());
