// Getting a seat from the table, above all one that is already taken.
import { request } from "../link/client.js";
import { takeSeat } from "../link/session.js";
import { button, soft } from "../page/pieces.js";
import { change, code, complain, keep, kept, state } from "../page/state.js";
import { nameOf } from "../page/view.js";
import { t } from "../page/words.js";
import { closeSheets, openSheet } from "../parts/sheet.js";

const ASK_EVERY = 700;
let earlier = Promise.resolve();

/** Kept until it is answered, so that a reply lost on the way cannot seat anyone twice. */
export function requestKey(name) {
  if (!kept(name)) keep(name, crypto.getRandomValues(new Uint32Array(6)).join("-"));
  return kept(name);
}

export function seated(reply) {
  keep("key", null);
  keep("joining", null);
  keep("handed", false);
  closeSheets();
  change({ joining: false });
  takeSeat(reply);
}

/** Closing the sheet, in any way, withdraws the request. */
export function reclaim(seat) {
  const draw = () => [
    soft(t("join.asking_why", { name: nameOf(seat) })),
    button(t("cancel"), closeSheets),
  ];
  closeSheets();
  openSheet("join.asking", draw);
  earlier = earlier.then(() => keepAsking(seat, () => state.sheets[0]?.draw === draw));
}

async function keepAsking(seat, wanted) {
  const name = `reclaim.${seat}`;
  const body = { code, seat, key: requestKey(name) };
  let reply = {};
  const answered = () => reply.token || (reply.error && !reply.again);
  while (wanted() && !answered()) {
    reply = await request("reclaim", body);
    if (!answered()) await pause(wanted);
  }
  if (!answered()) reply = await request("reclaim", { ...body, cancel: true });
  // A request that could not be withdrawn keeps its key, so that asking again carries it on.
  if (!reply.again) keep(name, null);
  if (reply.token) return seated(reply);
  if (!wanted()) return;
  closeSheets();
  complain(reply.message);
}

async function pause(wanted) {
  for (let waited = 0; waited < ASK_EVERY && wanted(); waited += 50) {
    await new Promise((resolve) => setTimeout(resolve, 50));
  }
}
