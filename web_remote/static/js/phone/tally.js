// One scorekeeper, one screen: a tap for each voter, and one to score.
import { h } from "../dom.js";
import { button, heading, icon, rabbit, who } from "../pieces.js";
import { act } from "../session.js";
import { draft } from "../state.js";
import { names, player, side } from "../view.js";
import { t } from "../words.js";
import { toggled } from "./slots.js";

export function tally(view, extras) {
  const { storyteller, open } = view;
  const seatsWho = (test) => open.entries.filter(test).map((entry) => entry.seat);
  const voters = seatsWho((entry) => entry.duty.votes);
  const givers = seatsWho((entry) => entry.duty.cards && entry.seat !== storyteller);
  const owners = [storyteller, ...givers];
  const about = [view.step, storyteller, open.entries.map((entry) => entry.seat)];
  const [{ votes }, edit] = draft("tally", about, { votes: votesBefore(open) });
  const chosen = (voter) => votes[voter] ?? [];

  const option = (voter, owner) => {
    const choose = () => {
      const picked = toggled(chosen(voter), owner, view.rules.most_votes);
      edit({ votes: { ...votes, [voter]: picked } });
    };
    const face = [
      rabbit(player(owner).colour),
      h("bdi", names(side(owner))),
      owner === storyteller && icon("star"),
    ];
    return button(face, choose, "owner", {
      "aria-pressed": chosen(voter).includes(owner),
    });
  };
  const row = (voter) => {
    const seats = side(voter);
    const name = t("open.voted", { count: seats.length, name: names(seats) });
    const others = owners.filter((owner) => owner !== voter);
    const options = others.map((owner) => option(voter, owner));
    return h(
      "fieldset.tally",
      h("legend", who({ ...player(voter), name })),
      h("div", options),
    );
  };
  const score = () => {
    const voted = voters.filter((voter) => chosen(voter).length);
    const choices = voted.map((voter) => [voter, chosen(voter)]);
    act("tally", { voted_for: Object.fromEntries(choices) });
  };
  const ready = voters.every((voter) => chosen(voter).length || player(voter).skipped);
  return [
    heading(t("open.tally")),
    voters.map(row),
    extras,
    h("div.dock", button(t("open.score"), score, "primary", { disabled: !ready })),
  ];
}

/** A tally that is being corrected begins with whose card each voter chose. */
function votesBefore({ entries, numbered }) {
  if (numbered) return {};
  const ownerOf = (slot) => entries.find((entry) => entry.cards.includes(slot))?.seat;
  return Object.fromEntries(
    entries.map(({ seat, votes }) => [seat, votes.map(ownerOf)]),
  );
}
