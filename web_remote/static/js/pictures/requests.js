// Requests about pictures carry more, and may take longer, than the game's own.
import { download, request } from "../link/client.js";
import { activeToken } from "../link/session.js";

const asking = () => ({ token: activeToken(), patience: 90000 });

export const post = (route, body, query) =>
  request(`pictures/${route}`, body, { ...asking(), query });
export const fetchPicture = (id, slot) =>
  download(`pictures/${id}/${slot}.webp`, "blob", asking());
