// The table screen, for a TV or a tablet. It holds no seat and needs no input.

import { readIn } from "../link/client.js";
import { act, connect } from "../link/session.js";
import { reconnect } from "../link/stream.js";
import { h } from "../page/dom.js";
import { button, icon, nameTag, rabbit } from "../page/pieces.js";
import { code, mount, state } from "../page/state.js";
import { player, runners } from "../page/view.js";
import { languages, t } from "../page/words.js";
import { keepHistory } from "../parts/back.js";
import {
  cardsQuestion,
  connecting,
  instructions,
  notices,
  offlineSign,
} from "../parts/notices.js";
import { boxAndGoal, tags } from "../parts/sentences.js";
import { sheet } from "../parts/sheet.js";
import { result } from "../scenes/ending.js";
import { gain, shownScore } from "../scenes/reveal.js";
import { address, qr } from "../sheets/invite.js";
import { addPlayer } from "../sheets/profile.js";
import { followFinale } from "./finale.js";
import { loudspeakerButton, play } from "./loudspeaker.js";
import { holdDecidingRound, showEnding, stage } from "./stage.js";
import { track } from "./track.js";

/** A box of a set height, whose content is scaled down to fit it. */
const fitted = (kind, content) => h("div.fitted", { class: kind }, content);

/** @param {View} view */
function roundSign(view, scene) {
  const telling = Boolean(view.status.beat);
  const number = roundOnSign(view, scene);
  const stakes =
    view.final_round && !telling ? t("last_round") : boxAndGoal(view.rules);
  return h(
    "div",
    h("p.title", number ? t("round", { number }) : t("title")),
    view.phase !== "finished" && h("p.soft", stakes),
    scene === "reveal" && !telling && h("p.up-next", upNext(view)),
  );
}

/** @param {View} view */
function roundOnSign(view, scene) {
  if (view.status.beat) return view.last_round?.round;
  if (view.phase !== "finished") return view.round;
  return scene === "reveal" && view.last_round?.round;
}

/** @param {View} view */
function upNext(view) {
  if (view.phase === "finished") return result(view);
  return view.storyteller && t("clue.their_turn", player(view.storyteller));
}

/** @param {View} view */
function corner(view, scene) {
  const { invitation } = view.status;
  const invites = scene !== "lobby";
  const words = h(
    "div",
    invites && [h("b.code", invitation.code), h("p.soft", address(invitation.url))],
    listeningSign(view),
  );
  return h("div.corner", fitted("invite", words), invites && qr(invitation));
}

/** @param {View} view */
function listeningSign({ status: { listening }, settings }) {
  if (listening === "off") return null;
  const { wake } = languages[settings.language];
  return h(
    "p.sign",
    { "data-listening": listening },
    icon(listening === "muted" ? "muted" : "mic"),
    t(`listening.${listening}`, { wake }),
  );
}

/** @param {View} view */
function players(view, scene) {
  const count = runners(view).length;
  const crowded = count > 6;
  const style = { across: crowded ? Math.ceil(count / 2) : count };
  const chips = runners(view).map((one) => playerChip(view, scene, one));
  return fitted(["strip", crowded && "crowded"], h("ul.players", { style }, chips));
}

/** @param {View} view */
function playerChip(view, scene, one) {
  const voting = ["ballot", "check"].includes(view.phase) && scene !== "reveal";
  const points = scene === "reveal" && gain(view, one.seat);
  const teller = one.seat === view.storyteller && !view.status.beat;
  const ready = voting && one.ready;
  let doing = teller && t("tag.teller");
  if (voting && one.seat !== "rabbit") doing = t(ready ? "tag.ready" : "tag.thinking");
  return h(
    "li",
    {
      key: one.seat,
      class: [
        teller && "teller",
        ready && "ready",
        !view.story && !one.playing && "out",
      ],
    },
    rabbit(one.colour),
    h("div", nameTag(one), h("small", !view.story && (tags(one) || doing))),
    h("b.number", shownScore(view, one)),
    points > 0 && h("span.badge.gain", `+${points}`),
    ready && h("span.badge", icon("tick")),
  );
}

/** @param {View} view */
function tools(view, scene) {
  const { phase, status } = view;
  const faults = status.faults.map((fault) => fault.message).join(" ");
  const endingWaits = phase === "finished" && scene === "reveal" && !status.beat;
  return h(
    "div.tools",
    h("p.faults", { role: "status" }, faults),
    loudspeakerButton(view),
    status.line != null && button(t("listening.hush"), () => act("hush"), "quiet"),
    endingWaits && button(t("ending.show"), showEnding, "quiet"),
    phase === "lobby" && button(t("lobby.teach"), () => act("teach"), "quiet"),
    phase !== "finished" && button(t("lobby.add"), addPlayer, "quiet"),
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
      notices(view, view.cards_question ? cardsQuestion(view) : instructions(view)),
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

mount(page, keepHistory);
connect({
  seatless: true,
  onView(view) {
    play(view);
    holdDecidingRound(view);
    followFinale(view);
    readIn(view.settings.language).then((changed) => changed && reconnect());
  },
});
