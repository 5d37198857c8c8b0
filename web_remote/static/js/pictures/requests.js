// Requests about pictures. They carry more, and may take longer, than the game's own.
import { code, kept, state } from "../state.js";
import { language, t } from "../words.js";

const PATIENCE_MS = 90000;

/** Resolves to whatever `read` makes of the reply. */
export async function fetchPictures(path, read, { query = {}, ...options } = {}) {
  const token = kept("tokens")?.[state.view.you?.seat];
  const headers = { "Accept-Language": language, ...options.headers };
  if (token) headers.Authorization = `Bearer ${token}`;
  const search = new URLSearchParams(token ? query : { ...query, code });
  const limit = new AbortController();
  const timer = setTimeout(() => limit.abort(), PATIENCE_MS);
  try {
    // Under the page's own policy some browsers hide the origin, and a photo would pass for another site's.
    const sent = {
      ...options,
      headers,
      signal: limit.signal,
      referrerPolicy: "same-origin",
    };
    return await read(await fetch(`/api/pictures/${path}?${search}`, sent));
  } finally {
    clearTimeout(timer);
  }
}

/** Sends a photo, or else JSON. Never rejects: a refusal has `error` and `message`. */
export async function post(path, content, query) {
  const isPhoto = content instanceof Blob;
  const body = isPhoto ? content : JSON.stringify(content);
  const headers = { "Content-Type": isPhoto ? content.type : "application/json" };
  try {
    return await fetchPictures(path, (reply) => reply.json(), {
      method: "POST",
      body,
      headers,
      query,
    });
  } catch {
    return { error: "unreachable", message: t("link.unreachable") };
  }
}
