// Asking the table for a seat that is already taken. Closing the sheet, in any way, withdraws the request.
import { request } from "../link.js";
import { button, nameOf, soft } from "../pieces.js";
import { closeSheets, openSheet } from "../sheet.js";
import { code, complain, keep, state } from "../state.js";
import { t } from "../words.js";
import { requestKey, seated } from "./seat.js";

const ASK_EVERY = 700;
let earlier = Promise.resolve();

export function reclaim(seat) {
  const draw = () => [soft(t("join.asking_why", { name: nameOf(seat) })), button(t("cancel"), closeSheets)];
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
