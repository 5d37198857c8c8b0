// The one way in which a page asks the companion for anything.
import { change, code } from "../page/state.js";
import { language, languages, t, useWords, withoutOverrides } from "../page/words.js";

const PATIENCE = 8000;

/** @typedef {{ token?: string, query?: object, body?: object, patience?: number }} Asking */

/**
 * A path with no leading slash is the API's, where the seat's `token` or else the table code lets us in.
 * @param {string} path
 * @param {Asking & { signal: AbortSignal }} asking
 */
export function call(path, { token, query, body, signal }) {
  const headers = { "Accept-Language": language };
  const search = new URLSearchParams({ ...query });
  const api = !path.startsWith("/");
  if (token) headers.Authorization = `Bearer ${token}`;
  else if (api) search.set("code", code);
  const url = [api ? `/api/${path}` : path, `${search}`].filter(Boolean).join("?");
  if (!body) return fetch(url, { headers, signal });
  const isFile = body instanceof Blob;
  headers["Content-Type"] = isFile ? body.type : "application/json";
  return fetch(url, {
    method: "POST",
    // A Pi with no internet does not know the date.
    body: isFile ? body : JSON.stringify({ ...body, now: Date.now() / 1000 }),
    headers,
    signal,
  });
}

/**
 * @param {string} path
 * @param {(reply: Response) => any} read
 * @param {Asking} asking
 */
async function inTime(path, read, asking) {
  const limit = new AbortController();
  const timer = setTimeout(() => limit.abort(), asking.patience ?? PATIENCE);
  try {
    return await read(await call(path, { ...asking, signal: limit.signal }));
  } finally {
    clearTimeout(timer);
  }
}

/**
 * Posts `body`, a file or else JSON, if there is one.
 * Never rejects: a refusal has `error` and `message`, and `again` if it is worth repeating.
 * @param {string} path
 * @param {object} [body]
 * @param {Asking} [asking]
 */
export async function request(path, body, asking) {
  const read = async (reply) => ({
    ...JSON.parse(await reply.text(), withoutOverrides),
    again: reply.status === 429,
  });
  try {
    return await inTime(path, read, { ...asking, body });
  } catch {
    return { error: "unreachable", message: t("link.unreachable"), again: true };
  }
}

/**
 * Resolves to the content, and rejects if it cannot be had.
 * @param {string} path
 * @param {"text" | "json" | "blob" | "arrayBuffer"} kind
 * @param {Asking} [asking]
 */
export function download(path, kind, asking = {}) {
  const read = (reply) => {
    if (!reply.ok) throw new Error(reply.statusText);
    return reply[kind]();
  };
  return inTime(path, read, asking);
}

/** The page comes with only the words that a game needs. */
export async function loadAllWords(wanted = language) {
  useWords(wanted, await download(`/words/${wanted}`, "json"));
}

/** Resolves to whether the language changed. Offline, it stays as it was. */
export async function readIn(wanted) {
  if (wanted === language || !languages[wanted]) return false;
  try {
    await loadAllWords(wanted);
  } catch {
    return false;
  }
  change();
  return true;
}
