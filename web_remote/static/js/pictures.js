// Where the cards' pictures go on the screens. The code for them is fetched only once a game is under way.
import { change } from "./state.js";

let showing, loading;

async function load() {
  showing = await import("./pictures/showing.js");
  await showing.styled;
  change();
}

function loadAgainLater() {
  setTimeout(() => {
    loading = null;
  }, 3000);
}

function whenLoaded(name) {
  return (view, ...rest) => {
    if (!loading) loading = load().catch(loadAgainLater);
    return showing?.[name](view, ...rest);
  };
}

export const slotPicture = whenLoaded("slotPicture");
export const revealPicture = whenLoaded("revealPicture");
export const revealStrip = whenLoaded("revealStrip");
export const pictureButton = whenLoaded("pictureButton");
export const pictureStrip = whenLoaded("pictureStrip");
export const gallery = whenLoaded("gallery");
export const pictureNotices = whenLoaded("pictureNotices");
