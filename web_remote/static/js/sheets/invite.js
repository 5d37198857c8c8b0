// How the next guest gets in.
import { h } from "../page/dom.js";
import { soft } from "../page/pieces.js";
import { code } from "../page/state.js";
import { t } from "../page/words.js";

export const address = (url) => new URL(url).host;

// The address in the query makes the picture follow a change of network.
export const qr = ({ url }) =>
  h("img.qr", {
    src: `/qr/${code}?for=${encodeURIComponent(address(url))}`,
    alt: t("invite.qr"),
  });

/** @param {View} view */
export function invitation({ status: { invitation } }) {
  const others = [invitation.named_url, ...invitation.other_urls]
    .filter(Boolean)
    .map(address);
  return h(
    "div.invitation",
    qr(invitation),
    h("p", t("invite.or_open", { address: address(invitation.url) })),
    h("b.code", invitation.code),
    others.length > 0 && soft(`${t("invite.others")} ${others.join(" · ")}`),
  );
}
