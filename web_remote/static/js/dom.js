// Screens are described with h() and patched into the page, so focus and half-typed text outlive an update.
// Strings only ever become text nodes: nothing a player types is read as markup.

const SVG = /^(svg|use|path)$/;
const LIVE = ["value", "checked"];

/** h("p.soft", {optional: "attributes"}, ...children). False, null and undefined children are left out. */
export function h(selector, ...rest) {
  const props =
    rest[0]?.constructor === Object && !rest[0].selector ? rest.shift() : {};
  const children = rest.flat(9).filter((child) => child || child === 0);
  return { selector, props, children };
}

export function patch(parent, children) {
  const spare = [...parent.childNodes];
  const nodes = children.map((child) => {
    const identity = child.selector ? `${child.selector} ${child.props.key}` : "";
    const at = spare.findIndex((node) => node.identity === identity);
    const node = at < 0 ? create(child) : spare.splice(at, 1)[0];
    node.identity = identity;
    if (child.selector) update(node, child);
    else if (node.data !== `${child}`) node.data = child;
    return node;
  });
  spare.forEach((node) => node.remove());
  nodes.forEach((node, at) => {
    if (parent.childNodes[at] !== node)
      parent.insertBefore(node, parent.childNodes[at] ?? null);
  });
}

function create({ selector }) {
  if (!selector) return new Text();
  const [tag] = selector.split(".");
  return SVG.test(tag)
    ? document.createElementNS("http://www.w3.org/2000/svg", tag)
    : document.createElement(tag);
}

function update(
  node,
  { selector, props: { key, adopt, style = {}, ...props }, children },
) {
  const old = node.props ?? {};
  props.class =
    [...selector.split(".").slice(1), props.class].flat().filter(Boolean).join(" ") ||
    null;
  if (!adopt) patch(node, children);
  else if (node.firstChild !== adopt) node.replaceChildren(adopt);
  for (const name in style) node.style.setProperty(`--${name}`, style[name]);
  for (const name in { ...old, ...props }) {
    const value = props[name];
    // A handler that happened to return false would cancel its event.
    if (name.startsWith("on")) node[name] = value && ((event) => void value(event));
    else if (LIVE.includes(name)) {
      const typing =
        node === document.activeElement && node.matches("[type=number],[type=range]");
      if (`${node[name]}` !== `${value}` && !(typing && value === old[name]))
        node[name] = value;
    } else if (value !== old[name]) {
      if (value == null || (value === false && !name.startsWith("aria-")))
        node.removeAttribute(name);
      else node.setAttribute(name, value);
    }
  }
  node.props = props;
}
