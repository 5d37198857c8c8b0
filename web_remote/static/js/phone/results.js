// After the votes: the reveal, the reason for each of my points, the scores, and the ending.

import { act, heldSeats } from "../link/session.js";
import { h } from "../page/dom.js";
import { button, clueText, who } from "../page/pieces.js";
import { code } from "../page/state.js";
import {
  asPlayed,
  contenders,
  mayAmend,
  maySteer,
  namesAsPlayed,
} from "../page/view.js";
import { language, t } from "../page/words.js";
import { confirmed } from "../parts/sheet.js";
import { revealStrip } from "../pictures/places.js";
import { crowning, story } from "../scenes/ending.js";
import {
  gain,
  headline,
  outcome,
  outdated,
  reached,
  resultOf,
  shownScore,
  spread,
} from "../scenes/reveal.js";
import { amendLastRound, takeBack } from "./on-demand.js";

/** @param {View} view */
export function standings(view, gains) {
  const ranked = [...contenders(view)].sort(
    (a, b) => shownScore(view, b) - shownScore(view, a),
  );
  const row = (one) => {
    const points = gains && gain(view, one.seat);
    return h(
      "li",
      { key: one.seat },
      who(one),
      points > 0 && h("span.gain", `+${points}`),
      h("b", shownScore(view, one)),
    );
  };
  return h("ol.finishers", ranked.map(row));
}

function whyNothing(round, { seat, partner, why }) {
  // The storyteller is spoken to alone, since the card was theirs alone.
  const asPair = partner && seat !== round.storyteller;
  return t(asPair ? `zero_pair.${why}` : `zero.${why}`);
}

function reasonText({ kind, points, seats = [] }) {
  const text = t(`reason.${kind}`, { names: namesAsPlayed(seats) });
  // In Party one's own vote counts too.
  const uncapped = { decoy: seats.length, agreed: seats.length + 1 }[kind];
  const capped = uncapped !== undefined && points < uncapped;
  return capped ? t("reveal.capped", { reason: text }) : text;
}

function reasons(round, result) {
  if (!result.points) return h("li", whyNothing(round, result));
  const several = result.reasons.length > 1;
  return result.reasons.map((reason) =>
    h("li", several && h("b", `+${reason.points} `), reasonText(reason)),
  );
}

/** @param {View} view */
function myPoints(view, result) {
  const whose = heldSeats().length > 1 && who(asPlayed(result.seat));
  return h(
    "div.paper.points",
    h("b.number", result.points ? `+${result.points}` : 0),
    h("div", whose, h("ul", reasons(view.last_round, result))),
  );
}

/**
 * Its points are `news` until the rabbits must have been moved.
 * @param {View} view
 */
export function lastRound(view, { level = "h2", news = true } = {}) {
  const moved = reached(view, "moves");
  const moving = news && !view.chores.includes("corrected");
  const mine = heldSeats()
    .map((seat) => resultOf(view, seat))
    .filter(Boolean);
  return h(
    "section.reveal.stack",
    h(
      "div",
      view.last_round.clue && clueText(view.last_round),
      h(level, { tabindex: -1 }, headline(view)),
      outcome(view),
    ),
    moved && mine.map((result) => myPoints(view, result)),
    h(
      "p.eyebrow.columns",
      { "aria-hidden": true },
      h("span", t("open.part.cards")),
      h("span", t("reveal.votes")),
    ),
    spread(view),
    revealStrip(view),
    moved &&
      h(
        "div.panel",
        h("h2", t(moving ? "reveal.moves" : "menu.scores")),
        standings(view, moving),
      ),
  );
}

/** @param {View} view */
export function dispute(view) {
  const offered = reached(view, "moves") && mayAmend(view);
  return offered && button(t("reveal.dispute"), amendLastRound, "quiet dispute");
}

/**
 * Once play has moved on, the reveal folds away, but not while it is being told.
 * @param {View} view
 */
export function foldedRound(view) {
  if (!view.last_round || view.open?.correcting) return null;
  // With no sound, nobody has been told the deciding round.
  const untold =
    view.phase === "finished" && view.ending !== "agreed" && !view.status.voiced;
  const summary = h("summary", t("reveal.earlier", { number: view.last_round.round }));
  return h(
    "details.earlier",
    { open: Boolean(view.status.beat) || untold },
    summary,
    lastRound(view, { news: !outdated(view) }),
    dispute(view),
  );
}

/** @param {View} view */
export function finished(view) {
  if (view.status.beat && view.last_round) return lastRound(view, { level: "h1" });
  const played = view.story.rounds.length > 0;
  const keepsake = `/keepsake/${code}/${view.game}?lang=${language}&save`;
  const mayCarryOn = maySteer() && view.ending === "agreed";
  return [
    crowning(view),
    h(
      "div.row",
      maySteer() && button(t("ending.rematch"), () => act("rematch"), "primary"),
      played && h("a.button", { href: keepsake, download: "" }, t("ending.save")),
    ),
    mayCarryOn && button(t("ending.carry_on"), () => confirmed("resume"), "quiet"),
    maySteer() &&
      view.last_fix &&
      button(t(`mistakes.take_back_${view.last_fix}`), takeBack, "quiet"),
    foldedRound(view),
    // Only an ending needs it, so it is no part of the first load.
    h("link", { rel: "stylesheet", href: "/static/css/story.css" }),
    story(view) || h("div.panel", standings(view)),
  ];
}
