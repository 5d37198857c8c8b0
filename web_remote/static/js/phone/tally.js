// One scorekeeper, one screen: a tap for each voter, and one to score.

import { act } from "../link/session.js";
import { h } from "../page/dom.js";
import { button, heading, icon, rabbit, who } from "../page/pieces.js";
import { draft } from "../page/state.js";
import { names, player } from "../page/view.js";
import { t } from "../page/words.js";
import { toggled } from "./slots.js";

/** @param {View} view */
export function tally(view, extras) {
  const { storyteller, open } = view;
  const seatsWho = (test) => open.entries.filter(test).map((entry) => entry.seat);
  const voters = view.can_tally
    ? seatsWho((entry) => entry.duty.votes)
    : open.unknown_votes;
  const givers = seatsWho((entry) => entry.duty.cards && entry.seat !== storyteller);
  const owners = [storyteller, ...givers, ...(view.rules.deck_cards ? ["deck"] : [])];
  const about = [view.step, storyteller, open.entries.map((entry) => entry.seat)];
  const [{ votes }, edit] = draft("tally", about, { votes: votesBefore(view) });
  const chosen = (voter) => votes[voter] ?? [];
  const choose = (voter, picked) => edit({ votes: { ...votes, [voter]: picked } });
  const side = (seat) => player(seat).side;
  const most = view.rules.most_votes;
  const score = () => {
    const voted = voters.filter((voter) => chosen(voter).length);
    const choices = voted.map((voter) => [voter, chosen(voter)]);
    act("tally", { voted_for: Object.fromEntries(choices) });
  };
  const ready = voters.every((voter) => chosen(voter).length || player(voter).skipped);
  return [
    heading(t("open.tally")),
    ownerRows({ voters, owners, storyteller, side, most, chosen, choose }),
    extras,
    h("div.dock", button(t("open.score"), score, "primary", { disabled: !ready })),
  ];
}

/** For each voter, the owners of the cards to choose between. */
export function ownerRows({ voters, owners, storyteller, side, most, chosen, choose }) {
  const option = (voter, owner) => {
    const face = [
      rabbit(player(owner).colour),
      h("bdi", names(side(owner))),
      owner === storyteller && !owners.includes("deck") && icon("star"),
    ];
    const tap = () => choose(voter, toggled(chosen(voter), owner, most));
    return button(face, tap, "owner", {
      key: owner,
      "aria-pressed": chosen(voter).includes(owner),
    });
  };
  return voters.map((voter) => {
    const seats = side(voter);
    const name = t("open.voted", { count: seats.length, name: names(seats) });
    const others = owners.filter((owner) => owner !== voter);
    return h(
      "fieldset.tally",
      { key: voter },
      h("legend", who({ ...player(voter), name })),
      h(
        "div",
        others.map((owner) => option(voter, owner)),
      ),
    );
  });
}

/** A tally that is being corrected begins with whose card each voter chose. */
function votesBefore({ open: { entries, numbered }, rules }) {
  if (numbered) return {};
  const rest = rules.deck_cards ? "deck" : undefined;
  const ownerOf = (slot) =>
    entries.find((entry) => entry.cards.includes(slot))?.seat ?? rest;
  return Object.fromEntries(
    entries.map(({ seat, votes }) => [seat, votes.map(ownerOf)]),
  );
}
