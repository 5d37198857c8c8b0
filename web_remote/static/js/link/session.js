// The seats that this screen holds, and the actions that it sends for them.

import { change, complain, keep, kept, state } from "../page/state.js";
import { t } from "../page/words.js";
import { request } from "./client.js";
import { reconnect, streamViews } from "./stream.js";

// These wait on the phone, through a reload too, until the table has them.
const PRECIOUS = ["ballot", "confirm", "clue"];
let seatless, retry, latest, lost, seating;
/** @type {Promise<Refusal | undefined>} */
let queue = Promise.resolve(undefined);

function tokens() {
  if (seatless) return {};
  return kept("tokens") ?? {};
}
export const activeToken = () => tokens()[kept("seat")] ?? Object.values(tokens())[0];
export const heldSeats = () => Object.keys(tokens());
const outbox = () => (kept("unsent") ?? []).filter(({ seat }) => tokens()[seat]);
/** Whether this seat's clue, or else its ballot, has yet to reach the table. */
export function unsent(seat, clue = false) {
  return outbox().some((waiting) => {
    const isClue = waiting.body.action === "clue";
    const current = waiting.body.step === state.view.step;
    return waiting.seat === seat && current && isClue === clue;
  });
}

const show = (view) => change({ view, viewAt: performance.now() });

export function connect(options = {}) {
  seatless = options.seatless;
  streamViews({
    token: activeToken,
    view(view, first) {
      // A restarted server may count its versions afresh.
      if (first || view.version >= state.view.version) show(view);
      if (first) resend();
      followSeats(view);
      options.onView?.(view);
    },
    lost: loseSeat,
  });
}

function forget(token) {
  const others = Object.entries(tokens()).filter(([, held]) => held !== token);
  keep("tokens", Object.fromEntries(others));
}

function loseSeat(token) {
  lost = heldSeats().find((seat) => tokens()[seat] === token);
  forget(token);
  if (state.view?.you) change({ view: { ...state.view, you: null }, sheets: [] });
  reconnect();
}

/**
 * A seat may have left, or moved to another phone, while this one was showing someone else's.
 * @param {View} view
 */
function followSeats({ players, you, status }) {
  const seated = (seat) => players.some((one) => one.seat === seat);
  // A seat that ended with last night's game is no news, nor is a sharer's to the phone's owner.
  if (seated(lost) && !you) complain(t("link.unseated"));
  lost = null;
  const staying = heldSeats().find(seated);
  if (you?.left && staying) takeSeat({ seat: staying });
  if (seating === status.seating) return;
  seating = status.seating;
  for (const token of Object.values(tokens())) {
    if (token !== activeToken()) checkToken(token);
  }
}

async function checkToken(token) {
  const { error } = await request("view", null, { token });
  if (error === "bad_token") forget(token);
  else if (error) seating = null;
}

export function takeSeat({ seat, token = tokens()[seat] }) {
  keep("tokens", { ...tokens(), [seat]: token });
  keep("seat", seat);
  change({ problem: null });
  reconnect();
}

export const changingSeat = () => tokens()[state.view.you?.seat] !== activeToken();

/** Resolves to the refusal, if there is one. It is shown, unless its code is `expected`. */
export function act(action, fields, { expected = "" } = {}) {
  const { seat, seq } = state.view.you ?? {};
  const body = { action, step: state.view.step, ...fields };
  // A double tap is one action.
  const same = JSON.stringify([seat, body]);
  if (same === latest) return queue;
  latest = same;
  if (seat) {
    body.seq = Math.max(seq ?? 0, kept(`seq.${seat}`)) + 1;
    keep(`seq.${seat}`, body.seq);
  }
  change({ problem: null });
  const precious = seat && PRECIOUS.includes(action);
  if (precious) putInOutbox(seat, body);
  // In order, since the server drops an action whose `seq` has been overtaken.
  queue = queue.then(async () => {
    const refusal = await (precious ? sendPrecious() : sendAfterOutbox(seat, body));
    if (latest === same) latest = null;
    if (refusal && refusal.error !== expected) complain(refusal.message);
    return refusal;
  });
  return queue;
}

/** It takes the place of an earlier action of its kind. */
function putInOutbox(seat, body) {
  const isOther = (old) => old.seat !== seat || old.body.action !== body.action;
  keep("unsent", [...outbox().filter(isOther), { seat, body }]);
}

/** What will be sent again has not been refused. */
async function sendPrecious() {
  const refusal = await sendUnsent();
  return refusal?.again ? null : refusal;
}

async function sendAfterOutbox(seat, body) {
  const refusal = await sendUnsent();
  return refusal?.again ? refusal : send(seat, body);
}

function resend() {
  queue = queue.then(async () => {
    const refusal = await sendPrecious();
    if (refusal) complain(refusal.message);
    return refusal;
  });
}

async function sendUnsent() {
  let refused;
  for (const { seat, body } of outbox()) {
    const refusal = await send(seat, body);
    change({ stuck: refusal?.again });
    if (refusal?.again) {
      clearTimeout(retry);
      retry = setTimeout(resend, 2000);
      return refusal;
    }
    const isOther = (other) => other.seat !== seat || other.body.seq !== body.seq;
    keep("unsent", outbox().filter(isOther));
    if (refusal) refused = refusal;
    else dropDraft(seat, body.action === "clue");
  }
  return refused;
}

function dropDraft(seat, clue) {
  const draft = clue ? `clue.${seat}` : `ballot.${seat}`;
  // The player may have reopened the ballot while it was on its way.
  if (!kept(draft)?.changing && !unsent(seat, clue)) keep(draft, null);
}

async function send(seat, body) {
  const reply = await request("act", body, { token: tokens()[seat] });
  if (reply.error) return reply;
  const sameSeat = reply.you?.seat === state.view.you?.seat;
  if (sameSeat && reply.version >= state.view.version) show(reply);
}
