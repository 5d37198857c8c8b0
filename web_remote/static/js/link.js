// Requests, and the stream of views. It comes back by itself after sleep, lost Wi-Fi or a restart.
import { change, code, state } from "./state.js";
import { language, t, withoutOverrides } from "./words.js";

// The server sends something every five seconds.
const SILENCE = 12000;

function call(path, token, options) {
  const headers = { "Accept-Language": language, "Content-Type": "application/json" };
  if (token) headers.Authorization = `Bearer ${token}`;
  const query = token ? "" : `?code=${code}`;
  return fetch(`/api/${path}${query}`, { headers, ...options });
}

/** Never rejects: a refusal has `error` and `message`, and `again` if it is worth repeating. */
export async function request(path, body, token) {
  const limit = new AbortController();
  const timer = setTimeout(() => limit.abort(), 8000);
  try {
    const options = { signal: limit.signal };
    if (body) {
      options.method = "POST";
      // A Pi with no internet does not know the date.
      options.body = JSON.stringify({ ...body, now: Date.now() / 1000 });
    }
    const reply = await call(path, token, options);
    const answer = JSON.parse(await reply.text(), withoutOverrides);
    return { ...answer, again: reply.status === 429 };
  } catch {
    return { error: "unreachable", message: t("link.unreachable"), again: true };
  } finally {
    clearTimeout(timer);
  }
}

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
    const reply = await call("events", token, { signal });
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
