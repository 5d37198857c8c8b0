// What few phones ever open is no part of the first load.
import { complain, state } from "../page/state.js";
import { t } from "../page/words.js";

const from = (path, name) => async () => {
  // A browser may remember a failed import until the page is reloaded.
  const module = !state.offline && (await import(path).catch(() => null));
  if (module) module[name]();
  else complain(t("link.unreachable"));
};

export const openSettings = from("./settings.js", "openSettings");
export const openSoundCheck = from("./settings.js", "openSoundCheck");
export const openMistakes = from("./mistakes.js", "openMistakes");
export const takeBack = from("./mistakes.js", "takeBack");
export const amendLastRound = from("./amending.js", "amendLastRound");
