// Screens are described with h() and patched into the page, so focus and half-typed text outlive an update.
// Strings only ever become text nodes: nothing a player types is read as markup.

const SVG = /^(svg|use|path)$/;
const LIVE = ["value", "checked"];

/** h("p.soft", {optional: "attributes"}, ...children). False, null and undefined children are left out. */
export function h(selector, ...rest) {
  const hasProps = rest[0]?.constructor === Object && !rest[0].selector;
  const props = hasProps ? rest.shift() : {};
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
  for (const node of spare) node.remove();
  for (const [at, node] of nodes.entries()) {
    const occupant = parent.childNodes[at] ?? null;
    if (occupant !== node) parent.insertBefore(node, occupant);
  }
}

function create({ selector }) {
  if (!selector) return new Text();
  const [tag] = selector.split(".");
  if (SVG.test(tag)) return document.createElementNS("http://www.w3.org/2000/svg", tag);
  return document.createElement(tag);
}

function update(node, { selector, props: given, children }) {
  const { key, adopt, style = {}, ...props } = given;
  const old = node.props ?? {};
  const classes = [...selector.split(".").slice(1), props.class].flat();
  props.class = classes.filter(Boolean).join(" ") || null;
  if (!adopt) patch(node, children);
  else if (node.firstChild !== adopt) node.replaceChildren(adopt);
  for (const name in style) node.style.setProperty(`--${name}`, style[name]);
  for (const name in { ...old, ...props }) {
    const value = props[name];
    if (name.startsWith("on")) setHandler(node, name, value);
    else if (LIVE.includes(name)) setLive(node, name, value);
    else if (value !== old[name]) setAttribute(node, name, value);
  }
  node.props = props;
}

function setHandler(node, name, handler) {
  // A handler that happened to return false would cancel its event.
  const withoutResult = (event) => {
    handler(event);
  };
  node[name] = handler && withoutResult;
}

function setLive(node, name, value) {
  if (`${node[name]}` !== `${value}`) node[name] = value;
}

function setAttribute(node, name, value) {
  const switchedOff = value === false && !name.startsWith("aria-");
  if (value == null || switchedOff) node.removeAttribute(name);
  else node.setAttribute(name, value);
}
