// Where the cards' pictures go on the screens. The code for them is fetched only once a game is under way.
import { onFirstUse } from "../page/on-first-use.js";

const showing = onFirstUse(() => import("./showing.js"));

function whenLoaded(name) {
  return (view, ...rest) => showing()?.[name](view, ...rest);
}

export const slotPicture = whenLoaded("slotPicture");
export const revealPicture = whenLoaded("revealPicture");
export const revealStrip = whenLoaded("revealStrip");
export const pictureButton = whenLoaded("pictureButton");
export const pictureStrip = whenLoaded("pictureStrip");
export const gallery = whenLoaded("gallery");
export const pictureNotices = whenLoaded("pictureNotices");
