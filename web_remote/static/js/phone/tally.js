// One scorekeeper, one screen: a tap for each voter, and one to score.
import { h } from "../dom.js";
import { button, heading, icon, names, player, rabbit, side, who } from "../pieces.js";
import { act } from "../session.js";
import { draft } from "../state.js";
import { t } from "../words.js";
import { toggled } from "./slots.js";

export function tally(view, extras) {
  const { entries, numbered } = view.open;
  const seats = entries.map((entry) => entry.seat);
  const voters = entries.filter((entry) => entry.duty.votes).map((entry) => entry.seat);
  const owners = [
    view.storyteller,
    ...entries
      .filter((entry) => entry.duty.cards && entry.seat !== view.storyteller)
      .map((entry) => entry.seat),
  ];
  const ownerOf = (slot) => entries.find((entry) => entry.cards.includes(slot))?.seat;
  const before = numbered
    ? {}
    : Object.fromEntries(
        entries.map((entry) => [entry.seat, entry.votes.map(ownerOf)]),
      );
  const [{ votes }, edit] = draft("tally", [view.step, view.storyteller, seats], {
    votes: before,
  });
  const chosen = (voter) => votes[voter] ?? [];
  const option = (voter, owner) => {
    const choose = () =>
      edit({
        votes: {
          ...votes,
          [voter]: toggled(chosen(voter), owner, view.rules.most_votes),
        },
      });
    const face = [
      rabbit(player(owner).colour),
      h("bdi", names(side(owner))),
      owner === view.storyteller && icon("star"),
    ];
    return button(face, choose, "owner", {
      "aria-pressed": chosen(voter).includes(owner),
    });
  };
  const row = (voter) =>
    h(
      "fieldset.tally",
      h(
        "legend",
        who({
          ...player(voter),
          name: t("open.voted", {
            count: side(voter).length,
            name: names(side(voter)),
          }),
        }),
      ),
      h(
        "div",
        owners.filter((owner) => owner !== voter).map((owner) => option(voter, owner)),
      ),
    );
  const ready = voters.every((voter) => chosen(voter).length || player(voter).skipped);
  const score = () =>
    act("tally", {
      voted_for: Object.fromEntries(
        voters
          .filter((voter) => chosen(voter).length)
          .map((voter) => [voter, chosen(voter)]),
      ),
    });
  return [
    heading(t("open.tally")),
    voters.map(row),
    extras,
    h("div.dock", button(t("open.score"), score, "primary", { disabled: !ready })),
  ];
}
