// Making a photo small before it is sent. Redrawing it also leaves its metadata behind.
import { t } from "../page/words.js";
import { dataUrl } from "./downloads.js";

const LONGEST_SIDE = 2048;
const MOST_MEGABYTES = 60;
const MOST_MEGAPIXELS = 210;
// Some cameras name no type, and an iPhone can read its own.
const TYPES = /^(image\/(jpeg|png|webp|heic|heif))?$/;

/** Resolves to the upright `canvas` and the `blob` to send, or to a `problem`. */
export async function shrink(file) {
  const isHeic = /hei[cf]$/i.test(file.type || file.name);
  const unreadable = { problem: t(isHeic ? "pictures.heic" : "pictures.unreadable") };
  const tooLarge = {
    problem: t("pictures.too_large", {
      megabytes: MOST_MEGABYTES,
      megapixels: MOST_MEGAPIXELS,
    }),
  };
  if (!TYPES.test(file.type)) return unreadable;
  if (file.size > MOST_MEGABYTES * 1e6) return tooLarge;
  try {
    const photo = await opened(file);
    if (photo.width * photo.height > MOST_MEGAPIXELS * 1e6) return tooLarge;
    const canvas = redrawn(photo);
    if (!canReadCanvas()) return { canvas, blob: file };
    const blob = await new Promise((resolve) =>
      canvas.toBlob(resolve, "image/jpeg", 0.85),
    );
    return blob ? { canvas, blob } : unreadable;
  } catch {
    return unreadable;
  }
}

/** Against fingerprinting, some browsers show a canvas truly but hand out stripes or noise. */
function canReadCanvas() {
  const colour = [200, 120, 40, 255];
  const pen = document.createElement("canvas").getContext("2d");
  pen.fillStyle = `rgb(${colour.slice(0, 3)})`;
  pen.fillRect(0, 0, 8, 8);
  const { data } = pen.getImageData(0, 0, 8, 8);
  return data.every((level, at) => Math.abs(level - colour[at % 4]) < 8);
}

// An <img> follows the EXIF orientation in every browser, and knows its size before it is decoded.
async function opened(file) {
  const src = await dataUrl(file);
  return new Promise((resolve, reject) => {
    const photo = Object.assign(new Image(), {
      onload: () => resolve(photo),
      onerror: reject,
      src,
    });
  });
}

function redrawn(photo) {
  const scale = Math.min(1, LONGEST_SIDE / Math.max(photo.width, photo.height));
  const canvas = document.createElement("canvas");
  canvas.width = Math.ceil(photo.width * scale);
  canvas.height = Math.ceil(photo.height * scale);
  const pen = canvas.getContext("2d");
  pen.imageSmoothingQuality = "high";
  pen.drawImage(photo, 0, 0, canvas.width, canvas.height);
  return canvas;
}
