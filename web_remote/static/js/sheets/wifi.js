// Moving an appliance to the house's Wi-Fi. Opened only there, so no other table loads this.
import { request } from "../link/client.js";
import { activeToken } from "../link/session.js";
import { h } from "../page/dom.js";
import { button, form, soft } from "../page/pieces.js";
import { change, complain, state } from "../page/state.js";
import { t } from "../page/words.js";
import { goBack, offer, openSheet } from "../parts/sheet.js";

const POLL_MS = 1500;
const BARS = ["M4 20v-3", "M9 20v-7", "M14 20V9", "M19 20V5"];
let wifi = null;
let polling = false;
let changes = 0;

export function openWifi() {
  openSheet("wifi.title", overview);
  poll();
}

const isOpen = () => state.sheets.some((sheet) => sheet.draw === overview);
const isKnown = (network) => wifi.known.some((known) => known.id === network.id);

/** While the radio is changing over nothing answers, and the last word stays on the screen. */
async function poll() {
  if (polling) return;
  polling = true;
  while (isOpen()) {
    const before = changes;
    const reply = await request("wifi", null, { token: activeToken() });
    // An answer from before the latest change would hide what to do next.
    if (!reply.error && before === changes) wifi = reply;
    if (reply.error && !reply.again) complain(reply.message);
    change();
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
  }
  polling = false;
}

async function ask(body) {
  const reply = await request("wifi", body, { token: activeToken() });
  if (reply.error) {
    complain(reply.message);
    return;
  }
  changes += 1;
  wifi = reply;
  const depth = state.sheets.findIndex((sheet) => sheet.draw === overview);
  change({ sheets: state.sheets.slice(0, depth + 1), problem: null });
}

function overview(view) {
  if (!wifi) return soft(t("link.connecting"));
  if (wifi.mode === "off") return h("p", t("wifi.off"));
  if (wifi.mode === "switching") return switching(view);
  const { failure, network } = wifi;
  return [
    failure &&
      h(
        "p.problem",
        { role: "alert" },
        t(`wifi.reason.${failure.reason}`, { name: failure.name }),
      ),
    h(
      "p",
      { role: "status" },
      t(`wifi.mode.${wifi.mode}`, { name: network?.name ?? wifi.hotspot }),
    ),
    h(
      "div.list",
      wifi.in_range.filter((one) => one.id !== network?.id).map(networkButton),
    ),
    wifi.in_range.length === 0 && soft(t("wifi.none")),
    h(
      "div.tiles",
      button(t("wifi.scan"), scan),
      button(t("wifi.another"), () => openJoining(null)),
    ),
    wifi.known.length > 0 && [
      h("h3", t("wifi.known")),
      h("div.list", wifi.known.map(forgetButton)),
    ],
  ];
}

function switching({ status: { invitation } }) {
  if (!wifi.network)
    return h("p", { role: "status" }, t("wifi.wait", { hotspot: wifi.hotspot }));
  const values = { name: wifi.network.name, hotspot: wifi.hotspot };
  const steps = ["phone", "address", "fallback"].map((step) =>
    h("li", t(`wifi.step.${step}`, values)),
  );
  const url = invitation.named_url;
  return [
    h("p", { role: "status" }, h("b", t("wifi.joining", values))),
    h("ol.steps", steps),
    url &&
      h(
        "a.button.primary",
        { href: url },
        t("wifi.open", { address: new URL(url).host }),
      ),
  ];
}

function networkButton(network) {
  const bars = BARS.slice(0, Math.max(1, Math.ceil(network.strength / 25)));
  const signal = h(
    "svg.icon",
    { viewBox: "0 0 24 24", "aria-hidden": true },
    h("path", { d: bars.join("") }),
  );
  const label = [h("bdi", network.name), signal];
  if (network.security === "unsupported") {
    return button(label, () => complain(t("wifi.unsupported")), "quiet", {
      key: network.id,
    });
  }
  return button(label, () => openJoining(network), null, { key: network.id });
}

function forgetButton({ id, name }) {
  const question = () => t("wifi.forget_question", { name });
  const confirm = () => offer(question, "yes", () => ask({ do: "forget", id }));
  return button(t("wifi.forget", { name }), confirm, "quiet", { key: id });
}

function scan() {
  const look = () => ask({ do: "scan" });
  if (wifi.mode === "hotspot") offer(() => t("wifi.scan_question"), "yes", look);
  else look();
}

/** Stands in for the password's field: on an open network, anyone near could read it. */
function hotspotOffer() {
  const values = { name: wifi.network?.name, hotspot: wifi.hotspot };
  return [
    h("p", t("wifi.exposed", values)),
    button(t("wifi.to_hotspot", values), () => ask({ do: "hotspot" })),
  ];
}

/** With no `network`, its name is typed. */
function openJoining(network) {
  const locked = !network || ["wpa-psk", "sae"].includes(network.security);
  const kept = network && isKnown(network);
  const needsPassword = Boolean(network) && locked && !kept;
  const plain = {
    autocomplete: "off",
    autocapitalize: "none",
    autocorrect: "off",
    spellcheck: "false",
  };
  let shown = false;
  const toggle = ({ target }) => {
    shown = target.checked;
    change();
  };
  const submit = ({ network: typed, password }) => {
    ask({ do: "join", id: network?.id, name: typed?.value, password: password?.value });
  };
  const passwordFields = () => {
    if (wifi.exposed) return hotspotOffer();
    const input = h("input", {
      ...plain,
      name: "password",
      type: shown ? "text" : "password",
      required: needsPassword,
    });
    return [
      h("label", t(network ? "wifi.password" : "wifi.any_password"), input),
      h(
        "label.beside",
        h("span", t("wifi.show")),
        h("input", { type: "checkbox", onchange: toggle }),
      ),
      kept && soft(t("wifi.kept")),
    ];
  };
  const title = () =>
    network ? t("wifi.join_title", { name: network.name }) : t("wifi.another");
  openSheet(title, ({ players }) =>
    form(
      submit,
      !network &&
        h(
          "label",
          t("wifi.name"),
          h("input", { ...plain, name: "network", required: true }),
        ),
      locked && passwordFields(),
      players.some((player) => !player.dial) && soft(t("wifi.seats")),
      h(
        "div.row",
        button(t("cancel"), goBack),
        !(wifi.exposed && needsPassword) && h("button.primary", t("wifi.connect")),
      ),
    ),
  );
}
