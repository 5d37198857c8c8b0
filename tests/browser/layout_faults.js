// Lists what is wrong with the layout of the page as it stands. It knows nothing of how the page makes things fit.
async () => {
  await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  const root = document.querySelector("dialog") ?? document.body;
  const faults = new Set();
  const name = (part) =>
    part.text ??
    `<${part.element.localName} ${part.element.getAttribute("class") ?? ""}>`;
  const lineage = (element) =>
    element && element !== root.parentElement
      ? [element, ...lineage(element.parentElement)]
      : [];
  const styles = new Map();
  const style = (element) =>
    styles.get(element) ?? styles.set(element, getComputedStyle(element)).get(element);
  const seen = (element) =>
    element.checkVisibility({ visibilityProperty: true }) &&
    lineage(element).every((one) => style(one).clipPath === "none");
  const painted = (element) =>
    style(element).backgroundColor !== "rgba(0, 0, 0, 0)" ||
    style(element).backgroundImage !== "none";
  const rectsOf = (text, start, end) => {
    const range = new Range();
    range.setStart(text, start);
    range.setEnd(text, end);
    return [...range.getClientRects()].filter((rect) => rect.width > 0.5);
  };
  // A line's box is taller than its letters.
  const inked = ({ left, right, top, bottom, height }) => ({
    left,
    right,
    top: top + height / 5,
    bottom: bottom - height / 5,
  });
  const within = (a, b) =>
    a.left > b.left - 2 &&
    a.right < b.right + 2 &&
    a.top > b.top - 2 &&
    a.bottom < b.bottom + 2;
  const meet = (a, b) =>
    Math.min(a.right, b.right) - Math.max(a.left, b.left) > 2 &&
    Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 2;

  const parts = [];
  const texts = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const node = texts.currentNode;
    const element = node.parentElement;
    if (!node.data.trim() || element.closest("select") || !seen(element)) continue;
    const text = JSON.stringify(node.data.trim().slice(0, 30));
    if (/undefined|\[object|NaN/.test(node.data)) faults.add(`unfilled: ${text}`);
    for (const rect of rectsOf(node, 0, node.length))
      parts.push({ element, node, text, rect: inked(rect) });
    for (const word of node.data.matchAll(
      /[\p{Lu}\p{Ll}\p{M}\p{sc=Arabic}\p{sc=Hebrew}]+/gu,
    )) {
      // An address or a password is not made of words.
      const ordinary = word[0].length <= 20 && !element.matches("code");
      const tops = rectsOf(node, word.index, word.index + word[0].length).map(
        (rect) => rect.top,
      );
      if (ordinary && Math.max(...tops) - Math.min(...tops) > 2)
        faults.add(`broken word: ${word[0]}`);
    }
  }
  for (const element of root.querySelectorAll("*")) {
    const solid = painted(element) || element.matches("img, button, .rabbit");
    if (solid && !element.matches(".sky") && seen(element))
      parts.push({ element, rect: element.getBoundingClientRect() });
  }

  for (const part of parts) {
    const { element, rect } = part;
    if (rect.left < -1 || rect.right > innerWidth + 1)
      faults.add(`cut: ${name(part)} by the screen's side`);
    // What scrolls passes under what stays put, so each is compared with its own kind.
    part.layer = lineage(element).find((one) =>
      ["sticky", "fixed"].includes(style(one).position),
    );
    // Rabbits huddle on the track, and badges sit on their pictures.
    part.group = element.closest(
      ".track, .chart, .sealed, .warren label, .owner, .with-picture",
    );
    if (!part.text) continue;
    for (const holder of lineage(element)) {
      const scrolls = style(holder).overflowY === "auto";
      const bounds = style(holder).overflow !== "visible" || painted(holder);
      if (scrolls) break;
      if (bounds && !within(rect, holder.getBoundingClientRect()))
        faults.add(`cut: ${name(part)} by ${name({ element: holder })}`);
    }
  }
  parts.forEach((a, at) => {
    for (const b of parts.slice(at + 1)) {
      if (
        a.layer !== b.layer ||
        (a.group && a.group === b.group) ||
        !meet(a.rect, b.rect)
      )
        continue;
      const holds = (outer, inner) =>
        !outer.text && outer.element.contains(inner.element);
      if (holds(a, b) || holds(b, a) || (a.node && a.node === b.node)) continue;
      const kind = [a, b].some(({ element }) => element.matches(".qr"))
        ? "covered QR code"
        : "overlap";
      faults.add(`${kind}: ${name(a)} and ${name(b)}`);
    }
  });
  return [...faults];
};
