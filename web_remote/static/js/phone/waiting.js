// A player with nothing to do is always told for whom they wait, and why.

import { act, unsent } from "../link/session.js";
import { h } from "../page/dom.js";
import { button, heading, icon, parade, soft, who } from "../page/pieces.js";
import { state } from "../page/state.js";
import { maySteer, me, player } from "../page/view.js";
import { t } from "../page/words.js";
import { handing, waitingFor } from "../parts/sentences.js";
import { offerAfresh } from "../parts/sheet.js";
import { pictureStrip } from "../pictures/places.js";
import { confirmSkip } from "../sheets/people.js";
import { ballotDraft, swap } from "./ballot.js";
import { cardsDown } from "./clue.js";
import { coverAgain } from "./sharing.js";

const plain = (title, why) => [heading(t(title)), soft(why && t(why))];

/**
 * Why this player has no part in the round, if they have none.
 * @param {View} view
 */
export function aside(view) {
  const mine = me();
  if (mine?.away) {
    return [
      plain(view.you.left ? "wait.left" : "wait.away"),
      button(t("wait.come_back"), () => act("come_back"), "primary"),
    ];
  }
  if (view.short) {
    return [
      heading(t("lobby.short", { count: view.short })),
      soft(t("wait.short_why")),
      view.instead &&
        maySteer() &&
        button(t("duo.switch"), () => offerAfresh(view.instead)),
    ];
  }
  if (!mine || mine.playing || view.phase === "open") return null;
  if (view.rules.pairs) return plain("wait.no_partner", "wait.no_partner_why");
  return plain("wait.late", "wait.late_why");
}

/** @param {View} view */
export function others({ waiting_for: seats, phase, you }) {
  const late = seats.filter((seat) => seat !== you?.seat);
  if (!late.length) return null;
  const row = (one) =>
    h("li", { key: one.seat }, who(one), maySteer() && skipButton(one));
  return h(
    "section.panel.stack",
    h("h2", waitingFor(late)),
    soft(t(phase === "check" ? "wait.why_check" : "wait.why_ballot")),
    h("ul.seating", late.map(player).map(row)),
  );
}

function skipButton(one) {
  return button(t("wait.skip_short"), () => confirmSkip(one), "quiet", {
    "aria-label": t("wait.skip", one),
  });
}

/**
 * For a dial, or a screen with no seat.
 * @param {View} view
 */
export function watching(view) {
  if (view.phase === "cards")
    return [
      heading(handing(view)),
      soft(t("cards.lay", view)),
      cardsDown(view, "primary"),
      pictureStrip(view),
    ];
  const mine = me();
  let text = plain("wait.ballot", mine && "ballot.teller_waits");
  if (mine && view.you.duty.votes > 0) text = plain("wait.dial", "wait.dial_why");
  return [
    mine && h("div.hero", parade([mine])),
    text,
    pictureStrip(view),
    mine &&
      view.phase === "ballot" &&
      button(t("people.use_phone"), () => act("use_phone"), "quiet"),
    others(view),
  ];
}

/**
 * Shows nothing of the ballot, since the neighbours can see the phone.
 * @param {View} view
 */
export function locked(view) {
  const { you, phase } = view;
  const mayChange = phase !== "check" || you.confirms;
  return [
    h("div.sealed", parade([me()]), icon("lock")),
    lockedText(view),
    pictureStrip(view),
    mayChange && button(t("ballot.change"), () => reopen(view)),
    swap(view),
    others(view),
  ];
}

/** @param {View} view */
function lockedText({ you, phase, storyteller }) {
  const sending = unsent(you.seat);
  if (sending && state.stuck) return plain("ballot.unsent", "link.sending");
  const onlyTold = you.seat === storyteller && !you.duty.votes && phase !== "check";
  const why = onlyTold ? "ballot.teller_waits" : "ballot.hidden";
  if (sending) return plain("ballot.sending", why);
  if (phase !== "check") return plain("ballot.locked", why);
  return plain(you.confirms ? "check.done" : "check.title", why);
}

/** @param {View} view */
function reopen(view) {
  const [, edit] = ballotDraft(view);
  // A ballot that is still on its way is in the draft, and not yet in the view.
  if (unsent(view.you.seat)) edit({ changing: true });
  else edit({ changing: true, ...lockedBallot(view) });
  coverAgain(view);
}

/** @param {View} view */
function lockedBallot({ you, phase }) {
  let { votes } = you;
  if (phase === "check") votes = votes.filter((vote) => !you.cast.includes(vote));
  return { cards: you.cards, votes, trap: you.trap ? [you.trap] : [] };
}
