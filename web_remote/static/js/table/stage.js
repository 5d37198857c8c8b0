// The middle of the table screen: whatever the whole table should be looking at.

import { h } from "../page/dom.js";
import {
  clueText,
  heading,
  nameTag,
  parade,
  rabbit,
  soft,
  upTo,
  who,
} from "../page/pieces.js";
import { change, state } from "../page/state.js";
import { allOnDials, hears, player } from "../page/view.js";
import { languages, list, t } from "../page/words.js";
import {
  allEntered,
  clueHint,
  handing,
  lobbyLack,
  openQuestion,
  tags,
  waitingFor,
  whoseClue,
} from "../parts/sentences.js";
import { gallery } from "../pictures/places.js";
import { crowning, story } from "../scenes/ending.js";
import { lesson } from "../scenes/lesson.js";
import { headline, outcome, outdated, spread } from "../scenes/reveal.js";
import { invitation } from "../sheets/invite.js";
import { finale } from "./finale.js";

// As long as the narrator would take.
const DECIDING_ROUND = 12000;
const LONGEST_IN_BANNER = 45;
let phaseBefore, holding;

/**
 * With no sound there are no beats, and the ending would come before anyone had seen what decided it.
 * @param {View} view
 */
export function holdDecidingRound({ phase, ending, status }) {
  const justEnded = phase === "finished" && phaseBefore && phaseBefore !== phase;
  phaseBefore = phase;
  if (!justEnded || ending === "agreed" || status.voiced) return;
  clearTimeout(holding);
  holding = setTimeout(showEnding, DECIDING_ROUND);
}

export function showEnding() {
  clearTimeout(holding);
  holding = null;
  change();
}

/**
 * The name of the `scene`, the `banner` above it, and its `content`.
 * @param {View} view
 */
export function stage(view) {
  const { phase, status } = view;
  const close = () => change({ closedLesson: status.lesson.id });
  if (teaching(view)) return { scene: "lesson", content: lesson(view, close) };
  if (phase === "lobby") return { scene: "lobby", content: lobby(view) };
  const revealing =
    status.beat ||
    (phase === "clue" && !view.short && !outdated(view)) ||
    (phase === "finished" && holding);
  if (view.last_round && revealing)
    return { scene: "reveal", banner: verdict(view), content: reveal(view) };
  if (phase === "finished") {
    return {
      scene: "finished",
      content: [
        h("div.podium", crowning(view), soft(t("ending.rematch_hint"))),
        finale(view) || story(view),
      ],
    };
  }
  if (view.short)
    return {
      scene: "short",
      content: [
        heading(t("lobby.short", { count: view.short })),
        soft(t("wait.short_why")),
        soft(view.instead && t("duo.hint")),
      ],
    };
  if (phase === "clue") return { scene: "clue", content: awaitingClue(view) };
  return { scene: phase, banner: h("div.prompt", prompt(view)), content: round(view) };
}

/**
 * One player's reading does not take the cards off the screen; a lesson that all can hear does.
 * @param {View} view
 */
function teaching({ phase, status: { lesson, voiced } }) {
  if (!lesson || lesson.id === state.closedLesson) return false;
  return voiced || ["lobby", "clue"].includes(phase);
}

/** @param {View} view */
function lobby(view) {
  const seats = view.players.map((one) => {
    const points = one.score > 0 && ` ${t("reveal.points", { count: one.score })}`;
    return h(
      "div.seat",
      { key: one.seat },
      rabbit(one.colour),
      nameTag(one),
      h("small", tags(one), points),
    );
  });
  // Clockwise: along the far side, the right end, back along the near side, the left end.
  const ends = seats.length > 3 ? 1 : 0;
  const far = seats.splice(0, Math.ceil(seats.length / 2) - ends);
  const right = seats.splice(0, ends);
  const near = seats.splice(0, seats.length - ends);
  const next = lobbyLack(view) ?? t(allOnDials() ? "lobby.order" : "lobby.start_hint");
  const tabletop = h(
    "div.tabletop",
    h("h2", next),
    view.players.length > 2 && soft(`↻ ${t("lobby.order")}`),
  );
  return [
    h("section.paper", heading(t("invite.scan")), invitation(view)),
    h(
      "section.ring",
      h("div.side", far),
      h("div.side.back", right, tabletop, seats),
      h("div.side.back", near),
    ),
  ];
}

/** @param {View} view */
function verdict(view) {
  const { clue } = view.last_round;
  return h(
    "div.verdict",
    clue && clue.length <= LONGEST_IN_BANNER && clueText(view.last_round),
    heading(headline(view)),
    outcome(view),
  );
}

/** @param {View} view */
function reveal(view) {
  return [
    view.last_round.clue?.length > LONGEST_IN_BANNER && clueText(view.last_round),
    spread(view),
  ];
}

/** @param {View} view */
function awaitingClue(view) {
  const teller = player(view.storyteller);
  const { cue } = languages[teller?.language] ?? languages[view.settings.language];
  return [
    h("div.hero", parade(teller ? [teller] : view.players)),
    heading(teller ? t("clue.their_turn", teller) : t("clue.who")),
    soft(clueHint(view)),
    hears(view) && soft(t("clue.just_say", { cue })),
  ];
}

/** @param {View} view */
function round(view) {
  const pictures = gallery(view);
  return [
    h(
      "section.paper.scroll",
      { class: view.clue?.length > 45 && "wordy" },
      h("p.eyebrow", whoseClue(view)),
      clueText(view),
    ),
    pictures,
    view.phase === "open" ? entries(view.open) : !pictures && places(view.slots),
  ];
}

function places(count) {
  const place = (slot) => h("b.number", { style: { at: slot } }, slot);
  return h("div.places", { "aria-hidden": true }, upTo(count).map(place));
}

/** @param {View} view */
function prompt(view) {
  const { phase, open } = view;
  if (view.status.question) return heading(view.status.question);
  if (!view.storyteller) return heading(t("clue.who_told"));
  if (phase === "cards") return [heading(handing(view)), soft(t("cards.lay", view))];
  if (phase === "ballot")
    return [heading(t("wait.ballot")), soft(waitingFor(view.waiting_for))];
  if (phase === "check") return [heading(t("check.title")), soft(t("check.everyone"))];
  if (!open.dials_set) return heading(t("open.dials"));
  const begun = open.entries.some((entry) => entry.votes.length);
  const byOwner = view.can_tally && !begun && !view.settings.by_number;
  if (byOwner) return heading(t("open.tally"));
  const [gap] = open.missing;
  if (!gap) return heading(allEntered(view));
  const entry = open.entries.find(({ seat }) => seat === gap.seat);
  return heading(openQuestion(entry, gap.part, player(gap.seat).side));
}

function entries(open) {
  return open.numbered && h("ul.given", open.entries.map(entryRow));
}

function entryRow(entry) {
  const numbers = (part) => {
    const slots = [entry[part] ?? []].flat();
    return (
      slots.length > 0 && h("span", t(`open.part.${part}`), " ", h("b", list(slots)))
    );
  };
  const given = ["cards", "votes", "trap"].map(numbers).filter(Boolean);
  return given.length > 0 && h("li", who(player(entry.seat)), given);
}
