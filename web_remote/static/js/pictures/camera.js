// Asking for a photo. A file input opens the camera on plain HTTP too, where nothing else may.
import { button } from "../page/pieces.js";
import { keep, state } from "../page/state.js";
import { t } from "../page/words.js";

/** The photo that is being checked. It outlasts its sheet, so a slip of the thumb loses no mending. */
export const inHand = { photo: null };
let asked = false;
let usePhoto;

export function onPhoto(use) {
  usePhoto = use;
}

// It lives outside the page's drawing, which may change while the camera is open.
const input = Object.assign(document.createElement("input"), {
  type: "file",
  accept: "image/*",
  hidden: true,
});
document.body.append(input);

/** False in a page that has been loaded afresh since the camera was opened. */
export const hasAsked = () => asked;
const cameBack = () => asked && keep("camera", null);
input.addEventListener("cancel", cameBack);
addEventListener("focus", cameBack);

/** The photo belongs to the round in which it was asked for. */
function askForPhoto(fromCamera) {
  const { game, round, step } = state.view;
  asked = true;
  keep("camera", fromCamera ? step : null);
  // With `capture` a phone offers only the camera, and without it some offer only the gallery.
  if (fromCamera) input.setAttribute("capture", "environment");
  else input.removeAttribute("capture");
  input.value = "";
  input.onchange = () => {
    const [file] = input.files;
    cameBack();
    if (file) usePhoto(file, { game, round, step, fromCamera });
  };
  input.click();
}

export const cameraButton = (label, kind = "quiet") =>
  button(t(`pictures.${label}`), () => askForPhoto(true), kind, { key: "camera" });
export const galleryButton = (kind = "quiet") =>
  button(t("pictures.gallery"), () => askForPhoto(false), kind, { key: "gallery" });

/** Whether a photo's cards are those of the round in play, or of the last one. */
/** @param {View} view @returns {"round" | "last_round" | null} */
export function roundOf({ game, round }, view) {
  if (view.game !== game) return null;
  if (view.last_round?.round === round) return "last_round";
  return view.round === round && !["clue", "finished"].includes(view.phase)
    ? "round"
    : null;
}
