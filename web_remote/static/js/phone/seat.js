// What joining and reclaiming have in common.
import { takeSeat } from "../session.js";
import { closeSheets } from "../sheet.js";
import { change, keep, kept } from "../state.js";

/** Kept until it is answered, so that a reply lost on the way cannot seat anyone twice. */
export function requestKey(name) {
  if (!kept(name)) keep(name, crypto.getRandomValues(new Uint32Array(6)).join("-"));
  return kept(name);
}

export function seated(reply) {
  keep("key", null);
  keep("joining", null);
  closeSheets();
  change({ joining: false });
  takeSeat(reply);
}
