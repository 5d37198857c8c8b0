// The stream of views. It comes back by itself after sleep, lost Wi-Fi or a restart.

import { change, state } from "../page/state.js";
import { withoutOverrides } from "../page/words.js";
import { call } from "./client.js";

// The server sends something every five seconds.
const SILENCE = 12000;

let reader, stream, timer;

/** `reader` has `token()`, `view(view, first)` and `lost(token)`. */
export function streamViews(newReader) {
  reader = newReader;
  document.addEventListener("visibilitychange", reconnect);
  addEventListener("online", reconnect);
  addEventListener("pageshow", (event) => event.persisted && reconnect());
  addEventListener("pagehide", hangUp);
  addEventListener("offline", () => retry(1000));
  reconnect();
}

function hangUp() {
  clearTimeout(timer);
  stream?.abort();
}

function retry(delay) {
  hangUp();
  change({ offline: true });
  timer = setTimeout(reconnect, delay);
}

export async function reconnect() {
  hangUp();
  // A browser allows six connections to a host, so a hidden tab gives its own up.
  if (document.hidden && state.view) return;
  stream = new AbortController();
  const { signal } = stream;
  const token = reader.token();
  const expectMore = (within) => {
    clearTimeout(timer);
    timer = setTimeout(retry, within, 0);
  };
  let heard = false;
  try {
    expectMore(5000);
    const reply = await call("events", { token, signal });
    if (reply.status === 401 && token) return reader.lost(token);
    if (reply.status === 403) {
      hangUp();
      return change({ barred: true });
    }
    if (!reply.ok) return retry(6000);
    for await (const event of events(reply.body)) {
      if (signal.aborted) return;
      expectMore(SILENCE);
      if (!event.startsWith("data:")) continue;
      change({ offline: false });
      reader.view(JSON.parse(event.slice(5), withoutOverrides), !heard);
      heard = true;
    }
  } catch {
    // However it broke, the cure is the same.
  }
  if (signal.aborted) return;
  clearTimeout(timer);
  // One quiet try first: a stream also ends when its seat moves.
  if (heard) timer = setTimeout(reconnect, 250);
  else retry(1000);
}

async function* events(body) {
  const source = body.getReader();
  const decoder = new TextDecoder();
  let unfinished = "";
  while (true) {
    const chunk = await source.read();
    if (chunk.done) return;
    const text = unfinished + decoder.decode(chunk.value, { stream: true });
    const whole = text.split("\n\n");
    unfinished = whole.pop();
    yield* whole;
  }
}
