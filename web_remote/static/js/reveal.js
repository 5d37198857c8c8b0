// A scored round, unfolding beat by beat as the narrator tells it.
import { h } from "./dom.js";
import { revealPicture } from "./pictures.js";
import { icon, nameOf, names, player, upTo, who } from "./pieces.js";
import { t } from "./words.js";

const BEATS = ["drum", "card", "votes", "moves", null];

export const reached = ({ status }, beat) =>
  BEATS.indexOf(status.beat ?? null) >= BEATS.indexOf(beat);
export const resultOf = (view, seat) =>
  view.last_round?.results.find((result) => result.seat === seat);
/** The score as the table knows it: the new points wait for the narrator. */
export const shownScore = (view, one) =>
  one.score - (reached(view, "moves") ? 0 : (resultOf(view, one.seat)?.points ?? 0));

export function headline(view) {
  const { trap, numbered, storyteller } = view.last_round;
  const [slot] = resultOf(view, storyteller)?.cards ?? [];
  if (!reached(view, "card")) return t("reveal.drum");
  if (trap) return t("reveal.trap_was", { slot: trap });
  return t(numbered && slot ? "reveal.card_was" : "reveal.told", {
    name: nameOf(storyteller),
    slot,
  });
}

export function outcome(view) {
  const { outcome, finders } = view.last_round;
  return h(
    "p.outcome",
    reached(view, "votes") &&
      t(`outcome.${outcome}`, { count: finders.length, names: names(finders) }),
  );
}

/** Every card, with whose it was and who voted for it. */
export function spread(view) {
  const round = view.last_round;
  const owned = round.results.filter((result) => result.cards.length);
  const groups = round.numbered
    ? upTo(round.slots).map((slot) => [slot])
    : owned.map((result) => result.cards);
  const card = (slots, at) => {
    const owner = owned.find((result) => result.cards.includes(slots[0]))?.seat;
    const special = round.trap ? round.trap === slots[0] : owner === round.storyteller;
    const turned = reached(view, special ? "card" : "votes");
    const voters = round.results.filter((result) =>
      result.votes.some((vote) => slots.includes(vote)),
    );
    const party = round.outcome === "party";
    const picture = revealPicture(view, slots[0]);
    return h(
      "li",
      {
        class: [turned && "turned", turned && special && (party ? "trapped" : "told")],
        style: { at },
      },
      h(
        "div.face",
        { class: picture && "with-picture" },
        picture || (round.numbered && h("b.number", slots[0])),
        turned &&
          (owner
            ? who(player(owner))
            : h(
                "span.who",
                special ? t("reveal.trap") : !party && t("reveal.nobodys"),
              )),
        turned &&
          special && [
            icon(party ? "trap" : "star"),
            !party && h("span.unseen", t("tag.teller")),
          ],
      ),
      h(
        "div.voters",
        { class: voters.length > 3 && "packed" },
        reached(view, "votes") && [
          h("span.unseen", t(voters.length ? "reveal.votes" : "reveal.no_votes")),
          voters.map(({ seat }) => who(player(seat))),
        ],
      ),
    );
  };
  const crowded = groups.length > 7;
  return h(
    "ul.spread",
    {
      key: round.round,
      class: [!reached(view, "card") && "drumming", crowded && "crowded"],
      style: { count: groups.length },
    },
    groups.map(card),
  );
}
