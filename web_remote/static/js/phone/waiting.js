// A player with nothing to do is always told for whom they wait, and why.
import { h } from "../dom.js";
import { pictureStrip } from "../pictures.js";
import {
  button,
  handing,
  heading,
  icon,
  maySteer,
  me,
  names,
  parade,
  player,
  soft,
  who,
} from "../pieces.js";
import { act, unsent } from "../session.js";
import { confirmed } from "../sheet.js";
import { state } from "../state.js";
import { t } from "../words.js";
import { ballotDraft, swap } from "./ballot.js";
import { cardsDown } from "./clue.js";
import { coverAgain } from "./sharing.js";

const plain = (title, why) => [heading(t(title)), soft(why && t(why))];

/** Why this player has no part in the round, if they have none. */
export function aside(view) {
  const mine = me();
  if (mine?.away)
    return [
      plain(view.you.left ? "wait.left" : "wait.away"),
      button(t("wait.come_back"), () => act("come_back"), "primary"),
    ];
  if (view.short)
    return [
      heading(t("lobby.short", { count: view.short })),
      soft(t("wait.short_why")),
    ];
  if (!mine || mine.playing || view.phase === "open") return null;
  return view.rules.pairs
    ? plain("wait.no_partner", "wait.no_partner_why")
    : plain("wait.late", "wait.late_why");
}

export function others({ waiting_for: seats, phase, you }) {
  const late = seats.filter((seat) => seat !== you?.seat);
  const skip = (one) =>
    button(
      t("wait.skip_short"),
      () => confirmed("skip", { seat: one.seat }, one),
      "quiet",
      { "aria-label": t("wait.skip", one) },
    );
  const row = (one) => h("li", { key: one.seat }, who(one), maySteer() && skip(one));
  return (
    late.length > 0 &&
    h(
      "section.panel.stack",
      h(
        "h2",
        late.length > 3
          ? t("wait.for_many", { count: late.length })
          : t("wait.for", { names: names(late) }),
      ),
      soft(t(phase === "check" ? "wait.why_check" : "wait.why_ballot")),
      h("ul.seating", late.map(player).map(row)),
    )
  );
}

/** For a dial, or a screen with no seat. */
export function watching(view) {
  if (view.phase === "cards")
    return [
      heading(handing(view)),
      soft(t("cards.lay", view)),
      cardsDown(view, "primary"),
      pictureStrip(view),
    ];
  const mine = me();
  const voting = mine && view.you.duty.votes > 0;
  return [
    mine && h("div.hero", parade([mine])),
    voting
      ? plain("wait.dial", "wait.dial_why")
      : plain("wait.ballot", mine && "ballot.teller_waits"),
    pictureStrip(view),
    mine &&
      view.phase === "ballot" &&
      button(t("people.use_phone"), () => act("use_phone"), "quiet"),
    others(view),
  ];
}

/** Shows nothing of the ballot, since the neighbours can see the phone. */
export function locked(view) {
  const { you, phase } = view;
  const [, edit] = ballotDraft(view);
  const sending = unsent(you.seat);
  const title = sending
    ? state.stuck
      ? "ballot.unsent"
      : "ballot.sending"
    : phase !== "check"
      ? "ballot.locked"
      : you.confirms
        ? "check.done"
        : "check.title";
  const why =
    sending && state.stuck
      ? "link.sending"
      : you.duty.votes || phase === "check" || you.seat !== view.storyteller
        ? "ballot.hidden"
        : "ballot.teller_waits";
  const reopen = () => {
    const votes =
      phase === "check"
        ? you.votes.filter((vote) => !you.cast.includes(vote))
        : you.votes;
    const locked = { cards: you.cards, votes, trap: you.trap ? [you.trap] : [] };
    edit({ changing: true, ...(!sending && locked) });
    coverAgain(view);
  };
  return [
    h("div.sealed", parade([me()]), icon("lock")),
    plain(title, why),
    pictureStrip(view),
    (phase !== "check" || you.confirms) && button(t("ballot.change"), reopen),
    swap(view),
    others(view),
  ];
}
