// Giving pictures that are on the screens other numbers, with no new photo.
import { h } from "../page/dom.js";
import { button, soft } from "../page/pieces.js";
import { change, complain } from "../page/state.js";
import { t } from "../page/words.js";
import { closeSheets, openSheet } from "../parts/sheet.js";
import { post } from "./requests.js";
import { replacePictures } from "./voters.js";

export function renumber({ id, slots, pictures }) {
  /** For each number that has been given, the slot that its picture has now. */
  let order = [];
  // The last vote may land meanwhile.
  const which = (view) =>
    ["round", "last_round"].find((name) => view.status.pictures[name] === id);
  const send = async () => {
    const reply = await post("renumber", { id, order });
    if (reply.error) complain(reply.message);
    else closeSheets();
    return reply;
  };
  const choice = (src, index) => {
    const at = order.indexOf(index + 1);
    const tap = () => {
      order = at < 0 ? [...order, index + 1] : order.slice(0, at);
      change();
    };
    const face = [
      h("img.picture", { src, alt: "", draggable: "false" }),
      at >= 0 && h("b.picture-number", at + 1),
    ];
    return button(face, tap, "picture-card with-picture", {
      key: index,
      "aria-label":
        at < 0 ? t("pictures.unnumbered") : t("pictures.card", { slot: at + 1 }),
      "aria-pressed": at >= 0,
    });
  };
  const title = () =>
    order.length < slots
      ? t("pictures.which", { slot: order.length + 1 })
      : t("pictures.check");
  /** @param {View} view */
  const draw = (view) => [
    h(
      "div.picture-strip.choices",
      { class: slots > 6 && "many" },
      pictures.map(choice),
    ),
    soft(t("pictures.votes_stay")),
    h(
      "div.accept",
      button(
        t("pictures.accept"),
        () => replacePictures(which(view), send),
        "primary",
        {
          disabled: order.length < slots,
        },
      ),
    ),
  ];
  openSheet(title, draw, (view) => Boolean(which(view)));
}
