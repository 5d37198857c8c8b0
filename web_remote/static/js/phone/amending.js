// Correcting the last round while the next one goes on. Only the changes are kept, and they are sent as one.

import { act } from "../link/session.js";
import { h } from "../page/dom.js";
import { button, heading, select, soft } from "../page/pieces.js";
import { change, complain, state } from "../page/state.js";
import { nameOf } from "../page/view.js";
import { t } from "../page/words.js";
import { withDeck } from "../scenes/reveal.js";
import { asPart, knownNumbers, numberQuestion } from "./numbers.js";
import { ownerRows } from "./tally.js";

/** @param {View} view */
const subject = ({ game, last_round, open }) =>
  [game, last_round?.round, Boolean(open?.correcting)].join();
const edit = (changes) => change({ amending: { ...state.amending, ...changes } });
const close = () => change({ amending: null });

export function amendLastRound() {
  change({ amending: { draw, about: subject(state.view), entries: {}, votes: {} } });
}

/**
 * Nothing, once another round has become the last.
 * @param {View} view
 */
function draw(view) {
  if (state.amending.about !== subject(view)) return close();
  const { asked } = state.amending;
  if (asked) return oneNumber(view, asked);
  const { content, fields, ready } = (view.last_round.numbered ? byNumber : byOwner)(
    view,
  );
  const save = async () => {
    const refusal = await act("amend", fields);
    if (!refusal) close();
  };
  return [
    heading(t("open.correcting", { number: view.last_round.round })),
    view.phase !== "finished" && soft(t("mistakes.amend_hint", { number: view.round })),
    content,
    h(
      "div.dock",
      h(
        "div.row",
        button(t("cancel"), close),
        button(t("save"), save, "primary", { disabled: !ready }),
      ),
    ),
  ];
}

/** @param {View} view */
function entriesOf({ last_round: round, last_duties: duties }) {
  return round.results.map(({ seat, cards, votes }) => ({
    seat,
    cards,
    votes,
    trap: duties[seat].trap ? round.trap : null,
    duty: duties[seat],
    ...state.amending.entries[seat],
  }));
}

/** @param {View} view */
function byNumber(view) {
  const changed = Object.entries(state.amending.entries);
  const ask = (asked) => edit({ asked, picked: [] });
  return {
    content: [
      soft(t("open.correcting_hint")),
      knownNumbers(entriesOf(view), true, ask),
    ],
    fields: { entries: changed.map(([seat, parts]) => ({ seat, ...parts })) },
    ready: changed.length > 0,
  };
}

/** @param {View} view */
function oneNumber(view, { seat, part }) {
  const { entries, picked } = state.amending;
  const entry = entriesOf(view).find((one) => one.seat === seat);
  const enter = (slots) => {
    if (part === "votes" && slots.some((slot) => entry.cards.includes(slot)))
      return complain(t("mistakes.own_card", { name: nameOf(seat) }));
    const parts = { ...entries[seat], ...asPart(part, slots) };
    edit({ asked: null, entries: { ...entries, [seat]: parts } });
  };
  const pick = (picked) => edit({ picked });
  const grid = { slots: view.last_round.slots };
  return numberQuestion(
    { grid, entry, side: [seat], part, picked, pick, enter },
    button(t("back"), () => edit({ asked: null }), "quiet"),
  );
}

/**
 * The storyteller may change too, and with them who voted.
 * @param {View} view
 */
function byOwner({ last_round: round, last_duties: duties }) {
  const { votes, storyteller = round.storyteller } = state.amending;
  const resultOf = (seat) => round.results.find((result) => result.seat === seat);
  const pairOf = (seat) => [seat, resultOf(seat)?.partner].filter(Boolean);
  const telling = pairOf(storyteller);
  const side = (seat) => (telling.includes(seat) ? [seat] : pairOf(seat));
  const seats = round.results.map((result) => result.seat);
  const formerly = (seat) => pairOf(round.storyteller).includes(seat);
  const doing = (part) =>
    seats.filter((seat) => {
      if (telling.includes(seat)) return false;
      return formerly(seat) ? seat === round.storyteller : duties[seat][part];
    });
  const voters = withDeck(round) ? seats : doing("votes");
  const chosen = (voter) => votes[voter] ?? resultOf(voter).voted_for.filter(Boolean);
  const choose = (voter, owners) => edit({ votes: { ...votes, [voter]: owners } });
  const changed = voters.filter((voter) => votes[voter]);
  const most = Math.max(...Object.values(duties).map((duty) => duty.votes));
  const owners = withDeck(round) ? [...seats, "deck"] : [...telling, ...doing("cards")];
  const tellers = seats.map((seat) => [seat, nameOf(seat)]);
  return {
    content: [
      select(t("mistakes.told_by"), storyteller, tellers, (storyteller) =>
        edit({ storyteller }),
      ),
      ownerRows({ voters, owners, storyteller, side, most, chosen, choose }),
    ],
    fields: {
      storyteller,
      voted_for: Object.fromEntries(changed.map((voter) => [voter, votes[voter]])),
    },
    ready:
      (changed.length > 0 || storyteller !== round.storyteller) &&
      voters.every((voter) => chosen(voter).length || resultOf(voter).absent),
  };
}
