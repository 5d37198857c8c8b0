// The seats that this screen holds, and the actions that it sends for them.
import { follow, reconnect, request } from "./link.js";
import { change, complain, keep, kept, state } from "./state.js";
import { t } from "./words.js";

// These wait on the phone, through a reload too, until the table has them.
const PRECIOUS = ["ballot", "confirm", "clue"];
let seatless, retry, latest;
let queue = Promise.resolve();

const tokens = () => (seatless ? {} : (kept("tokens") ?? {}));
export const activeToken = () => tokens()[kept("seat")] ?? Object.values(tokens())[0];
export const heldSeats = () => Object.keys(tokens());
const outbox = () => (kept("unsent") ?? []).filter(({ seat }) => tokens()[seat]);
/** Whether this seat's clue, or else its ballot, has yet to reach the table. */
export const unsent = (seat, clue = false) =>
  outbox().some(
    (one) =>
      one.seat === seat &&
      one.body.step === state.view.step &&
      (one.body.action === "clue") === clue,
  );

export function connect(options = {}) {
  seatless = options.seatless;
  follow({
    token: activeToken,
    view(view, first) {
      // A restarted server may count its versions afresh.
      if (first || view.version >= state.view.version) change({ view });
      if (first) resend();
      options.onView?.(view);
    },
    lost(token) {
      keep(
        "tokens",
        Object.fromEntries(
          Object.entries(tokens()).filter(([, held]) => held !== token),
        ),
      );
      if (state.view?.you) change({ view: { ...state.view, you: null }, sheets: [] });
      complain(t("link.unseated"));
      reconnect();
    },
  });
}

export function takeSeat({ seat, token = tokens()[seat] }) {
  keep("tokens", { ...tokens(), [seat]: token });
  keep("seat", seat);
  change({ problem: null });
  reconnect();
}

export const changingSeat = () => tokens()[state.view.you?.seat] !== activeToken();

/** Resolves to the refusal, if there is one. It is shown, unless its code is `expected`. */
export function act(action, fields, { step = state.view.step, expected } = {}) {
  const { seat, seq } = state.view.you ?? {};
  const body = { action, step, ...fields };
  // A double tap is one action.
  const same = JSON.stringify([seat, body]);
  if (same === latest) return queue;
  latest = same;
  if (seat)
    keep(`seq.${seat}`, (body.seq = Math.max(seq ?? 0, kept(`seq.${seat}`)) + 1));
  change({ problem: null });
  const precious = seat && PRECIOUS.includes(action);
  if (precious)
    keep("unsent", [
      ...outbox().filter((old) => old.seat !== seat || old.body.action !== action),
      { seat, body },
    ]);
  // In order, since the server drops an action whose `seq` has been overtaken.
  queue = queue.then(async () => {
    const stuck = await sendUnsent();
    const refusal = precious
      ? !stuck?.again && stuck
      : stuck?.again
        ? stuck
        : await send(seat, body);
    if (latest === same) latest = null;
    if (refusal && refusal.error !== expected) complain(refusal.message);
    return refusal;
  });
  return queue;
}

function resend() {
  queue = queue
    .then(sendUnsent)
    .then((refusal) => refusal && !refusal.again && complain(refusal.message));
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
    keep(
      "unsent",
      outbox().filter((other) => other.seat !== seat || other.body.seq !== body.seq),
    );
    const clue = body.action === "clue";
    const draft = `${clue ? "clue" : "ballot"}.${seat}`;
    // The player may have reopened the ballot while it was on its way.
    if (!refusal && !kept(draft)?.changing && !unsent(seat, clue)) keep(draft, null);
    refused = refusal ?? refused;
  }
  return refused;
}

async function send(seat, body) {
  const reply = await request("act", body, tokens()[seat]);
  if (reply.error) return reply;
  if (reply.version >= state.view.version && reply.you?.seat === state.view.you?.seat)
    change({ view: reply });
}
