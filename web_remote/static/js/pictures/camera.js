// Asking for a photo. A file input opens the camera on plain HTTP too, where nothing else may.
import { complain, state } from "../state.js";
import { t } from "../words.js";

// It lives outside the page's drawing, which may change while the camera is open.
const input = Object.assign(document.createElement("input"), {
  type: "file",
  accept: "image/*",
  hidden: true,
});
input.setAttribute("capture", "environment");
document.body.append(input);

export function takePhoto() {
  // The photo belongs to the round in which the camera was opened.
  const { step } = state.view;
  input.value = "";
  input.onchange = async () => {
    const [file] = input.files;
    if (!file) return;
    const taking = await import("./taking.js").catch(() =>
      complain(t("link.unreachable")),
    );
    taking?.usePhoto(file, step, takePhoto);
  };
  input.click();
}
