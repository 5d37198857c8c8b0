// A scored round, unfolding beat by beat as the narrator tells it.
import { h } from "../page/dom.js";
import { icon, upTo, who } from "../page/pieces.js";
import { asPlayed, namesAsPlayed } from "../page/view.js";
import { t } from "../page/words.js";
import { revealPicture } from "../pictures/places.js";

const BEATS = ["drum", "card", "votes", "moves", null];

/** @param {View} view */
export const reached = ({ status }, beat) =>
  BEATS.indexOf(status.beat ?? null) >= BEATS.indexOf(beat);
/** @param {View} view */
export const resultOf = (view, seat) =>
  view.last_round?.results.find((result) => result.seat === seat);
/** @param {View} view */
function pointsOf(view, seat) {
  if (seat === "rabbit") return Number(view.last_round?.outcome === "rabbit");
  return resultOf(view, seat)?.points ?? 0;
}
/**
 * Whether the last round has been replayed past, so that its rabbits have long been moved.
 * @param {View} view
 */
export const outdated = ({ chores }) => chores.includes("replayed");
/**
 * The points to move a rabbit by. After a correction only its total is of any use.
 * @param {View} view
 */
export function gain(view, seat) {
  const fresh = !view.chores.includes("corrected") && reached(view, "moves");
  return fresh ? pointsOf(view, seat) : 0;
}
/**
 * The score as the table knows it: the new points wait for the narrator.
 * @param {View} view
 */
export function shownScore(view, one) {
  if (reached(view, "moves")) return one.score;
  return one.score - pointsOf(view, one.seat);
}

/** @param {View} view */
export function headline(view) {
  const { trap, numbered, storyteller } = view.last_round;
  const [slot] = resultOf(view, storyteller)?.cards ?? [];
  if (!reached(view, "card")) return t("reveal.drum");
  if (trap) return t("reveal.trap_was", { slot: trap });
  return t(numbered && slot ? "reveal.card_was" : "reveal.told", {
    name: asPlayed(storyteller).name,
    slot,
  });
}

/** @param {View} view */
export function outcome(view) {
  const { outcome, finders } = view.last_round;
  const values = { count: finders.length, names: namesAsPlayed(finders) };
  return h("p.outcome", reached(view, "votes") && t(`outcome.${outcome}`, values));
}

/**
 * Every card, with whose it was and who voted for it.
 * @param {View} view
 */
export function spread(view) {
  const round = view.last_round;
  const groups = slotGroups(round);
  const kinds = [!reached(view, "card") && "drumming", groups.length > 7 && "crowded"];
  return h(
    "ul.spread",
    { key: round.round, class: kinds, style: { count: groups.length } },
    groups.map((slots, at) => card(view, slots, at)),
  );
}

/** Whether the cards that nobody played came from the draw pile. */
export const withDeck = ({ outcome }) => outcome === "pair" || outcome === "rabbit";

/** Without slot numbers, all of a player's cards are shown as one. */
function slotGroups(round) {
  if (round.numbered) return upTo(round.slots).map((slot) => [slot]);
  const held = round.results.map((result) => result.cards);
  const rest = upTo(round.slots).filter((slot) => !held.flat().includes(slot));
  return [...held, withDeck(round) ? rest : []].filter((cards) => cards.length);
}

/** @param {View} view */
function card(view, slots, at) {
  const round = view.last_round;
  const [slot] = slots;
  const played = round.results.find((result) => result.cards.includes(slot));
  const owner = played?.seat ?? (withDeck(round) && "deck");
  const special = round.trap ? round.trap === slot : owner === round.storyteller;
  const turned = reached(view, special ? "card" : "votes");
  const marked = turned && special;
  const party = round.outcome === "party";
  const markKind = party ? "trapped" : "told";
  const picture = revealPicture(view, slot);
  return h(
    "li",
    { class: [turned && "turned", marked && markKind], style: { at } },
    h(
      "div.face",
      { class: picture && "with-picture" },
      picture || (round.numbered && h("b.number", slot)),
      turned && ownerLabel(owner, special, party),
      marked && mark(party),
    ),
    votersFor(view, slots),
  );
}

function ownerLabel(owner, special, party) {
  if (owner) return who(asPlayed(owner));
  if (special) return h("span.who", t("reveal.trap"));
  return h("span.who", !party && t("reveal.nobodys"));
}

function mark(party) {
  if (party) return icon("trap");
  return [icon("star"), h("span.unseen", t("tag.teller"))];
}

/** @param {View} view */
function votersFor(view, slots) {
  const votedHere = (result) => result.votes.some((vote) => slots.includes(vote));
  const voters = view.last_round.results.filter(votedHere);
  const label = h("span.unseen", t(voters.length ? "reveal.votes" : "reveal.no_votes"));
  return h(
    "div.voters",
    { class: voters.length > 3 && "packed" },
    reached(view, "votes") && [label, voters.map(({ seat }) => who(asPlayed(seat)))],
  );
}
