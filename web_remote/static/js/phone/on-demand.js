// What few phones ever open is no part of the first load.
import { complain, state } from "../state.js";
import { t } from "../words.js";

const from = (path, name) => async () => {
  // A browser may remember a failed import until the page is reloaded.
  const module = !state.offline && (await import(path).catch(() => null));
  if (module) module[name]();
  else complain(t("link.unreachable"));
};

export const openSettings = from("../sheets/settings.js", "openSettings");
export const openSoundCheck = from("../sheets/settings.js", "openSoundCheck");
export const openMistakes = from("../sheets/mistakes.js", "openMistakes");
export const takeBack = from("../sheets/mistakes.js", "takeBack");
export const amendLastRound = from("./amending.js", "amendLastRound");
