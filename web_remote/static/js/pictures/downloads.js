// A round's pictures are all fetched once, in order, and kept as data. So no later request can tell anyone
// which card a player is looking at.
import { change, state } from "../page/state.js";
import { fetchPicture } from "./requests.js";

const RETRY_MS = 3000;
const sets = new Map();

/** The pictures that have arrived so far, from slot 1 on. */
export function picturesOf(id, slots) {
  if (!id) return [];
  if (!sets.has(id)) {
    for (const old of sets.keys()) {
      if (!inView(old)) sets.delete(old);
    }
    sets.set(id, []);
    download(id, slots, sets.get(id));
  }
  return sets.get(id);
}

function inView(id) {
  const { round, last_round } = state.view.status.pictures;
  return id === round || id === last_round;
}

// One at a time, which leaves the browser's other connections free for the ballot.
async function download(id, slots, arrived) {
  while (arrived.length < slots && inView(id)) {
    try {
      arrived.push(await dataUrl(await fetchPicture(id, arrived.length + 1)));
      change();
    } catch {
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
  }
  if (arrived.length < slots) sets.delete(id);
}

export function dataUrl(blob) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result);
    reader.onerror = reject;
    reader.readAsDataURL(blob);
  });
}
