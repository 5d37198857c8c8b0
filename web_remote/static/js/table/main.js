// The table screen, for a TV or a tablet. It holds no seat and needs no input.
import { keepHistory } from "../back.js";
import { h } from "../dom.js";
import { result } from "../ending.js";
import { reconnect } from "../link.js";
import { cardsQuestion, connecting, notices, offlineSign } from "../notices.js";
import { button, goal, icon, nameTag, player, rabbit, tags } from "../pieces.js";
import { reached, resultOf, shownScore } from "../reveal.js";
import { act, connect } from "../session.js";
import { sheet } from "../sheet.js";
import { address, qr } from "../sheets/invite.js";
import { addPlayer } from "../sheets/profile.js";
import { code, mount, state } from "../state.js";
import { guardTaps } from "../taps.js";
import { languages, readIn, t } from "../words.js";
import { loudspeakerButton, play } from "./loudspeaker.js";
import { holdDecidingRound, showEnding, stage } from "./stage.js";
import { track } from "./track.js";

/** A box of a set height, whose content is scaled down to fit it. */
const fitted = (kind, content) => h("div.fitted", { class: kind }, content);

function roundSign(view, scene) {
  const telling = Boolean(view.status.beat);
  const over = view.phase === "finished";
  const number =
    telling || (over && scene === "reveal")
      ? view.last_round?.round
      : !over && view.round;
  const stakes =
    view.final_round && !telling
      ? t("last_round")
      : `${t(`box.${view.rules.edition}`)} · ${goal(view.rules)}`;
  return h(
    "div",
    h("p.title", number ? t("round", { number }) : t("title")),
    !over && h("p.soft", stakes),
    scene === "reveal" && !telling && h("p.up-next", upNext(view)),
  );
}

function upNext(view) {
  if (view.phase === "finished") return result(view);
  return view.storyteller && t("clue.their_turn", player(view.storyteller));
}

function corner(view, scene) {
  const { listening, invitation } = view.status;
  const sign =
    listening === "idle"
      ? t("listening.idle", languages[view.settings.language])
      : listening !== "off" && t(`listening.${listening}`);
  const words = h(
    "div",
    scene !== "lobby" && [
      h("b.code", invitation.code),
      h("p.soft", address(invitation.url)),
    ],
    sign &&
      h(
        "p.sign",
        { "data-listening": listening },
        icon(listening === "muted" ? "muted" : "mic"),
        sign,
      ),
  );
  return h("div.corner", fitted("invite", words), scene !== "lobby" && qr(invitation));
}

function players(view, scene) {
  const voting = ["ballot", "check"].includes(view.phase) && scene !== "reveal";
  const chip = (one) => {
    const gain =
      scene === "reveal" && reached(view, "moves") && resultOf(view, one.seat)?.points;
    const teller = one.seat === view.storyteller && !view.status.beat;
    const ready = voting && one.ready;
    return h(
      "li",
      {
        key: one.seat,
        class: [teller && "teller", ready && "ready", !one.playing && "out"],
      },
      rabbit(one.colour),
      h(
        "div",
        nameTag(one),
        h(
          "small",
          tags(one) ||
            (voting
              ? t(ready ? "tag.ready" : "tag.thinking")
              : teller && t("tag.teller")),
        ),
      ),
      h("b.number", shownScore(view, one)),
      gain > 0 && h("span.badge.gain", `+${gain}`),
      ready && h("span.badge", icon("tick")),
    );
  };
  const count = view.players.length;
  const crowded = count > 6;
  const style = { across: crowded ? Math.ceil(count / 2) : count };
  return fitted(
    ["strip", crowded && "crowded"],
    h("ul.players", { style }, view.players.map(chip)),
  );
}

function tools(view, scene) {
  return h(
    "div.tools",
    h(
      "p.faults",
      { role: "status" },
      view.status.faults.map((fault) => fault.message).join(" "),
    ),
    loudspeakerButton(view),
    view.status.line != null && button(t("listening.hush"), () => act("hush"), "quiet"),
    view.phase === "finished" &&
      scene === "reveal" &&
      !view.status.beat &&
      button(t("ending.show"), showEnding, "quiet"),
    view.phase === "lobby" && button(t("lobby.teach"), () => act("teach"), "quiet"),
    view.phase !== "finished" && button(t("lobby.add"), addPlayer, "quiet"),
    view.code_steers &&
      h("a.button.quiet", { href: `/join/${code}#keep` }, t("join.keep_score")),
  );
}

function page() {
  const { view } = state;
  if (!view || state.barred) return [offlineSign(), connecting()];
  const { scene, banner, content } = stage(view);
  return [
    offlineSign(),
    h(
      "main",
      { "data-scene": scene, "data-step": view.step, "data-version": view.version },
      fitted("round-sign", roundSign(view, scene)),
      fitted("banner", h("div", banner)),
      corner(view, scene),
      notices(view, view.cards_question && cardsQuestion(view)),
      fitted("middle", h("div.stage", { key: scene, class: `at-${scene}` }, content)),
    ),
    h(
      "footer",
      fitted("captions", h("p.caption", { "aria-live": "polite" }, view.caption)),
      view.phase !== "lobby" &&
        !["finished", "lesson"].includes(scene) && [track(view), players(view, scene)],
      tools(view, scene),
    ),
    sheet(),
  ];
}

function present() {
  keepHistory();
  if (state.view)
    guardTaps([
      state.view.step,
      document.querySelector(".notices")?.textContent,
      state.sheets.length,
    ]);
}

mount(page, present);
connect({
  seatless: true,
  onView(view) {
    play(view);
    holdDecidingRound(view);
    readIn(view.settings.language).then((changed) => changed && reconnect());
  },
});
