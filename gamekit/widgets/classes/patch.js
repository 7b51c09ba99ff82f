// Changes only what differs, so that typed text, focus and open folds outlive the news.

export function patch(old, fresh) {
  const same = (a, b) => a.nodeName === b.nodeName && a.dataset?.key === b.dataset?.key && a.className === b.className;
  const spare = [...old.childNodes];
  const wanted = [...fresh.childNodes].map((node) => {
    const index = spare.findIndex((other) => same(other, node));
    if (index < 0) return node;
    const [kept] = spare.splice(index, 1);
    if (node.nodeType === Node.TEXT_NODE) {
      if (kept.data !== node.data) kept.data = node.data;
      return kept;
    }
    for (const { name } of [...kept.attributes])
      if (!["open", "tabindex"].includes(name) && !node.hasAttribute(name)) kept.removeAttribute(name);
    for (const { name, value } of node.attributes)
      if (name !== "open" && kept.getAttribute(name) !== value) kept.setAttribute(name, value);
    for (const event of ["onclick", "onchange", "oninput", "onsubmit", "ontoggle"]) kept[event] = node[event];
    patch(kept, node);
    if ("bound" in node.dataset) kept.value = node.value;
    return kept;
  });
  for (const node of spare) node.remove();
  for (const [index, node] of wanted.entries()) {
    if (old.childNodes[index] !== node) old.insertBefore(node, old.childNodes[index] ?? null);
  }
}

/** If a change takes away what has the keyboard, the part of the page that held it gets it. */
export function keepingFocus(root, change) {
  const around = [];
  for (let node = document.activeElement; node && root.contains(node); node = node.parentElement) around.push(node);
  change();
  if (!around.length || root.contains(document.activeElement)) return;
  const next = around.find((node) => node.getClientRects().length);
  if (next && next.tabIndex < 0) next.tabIndex = -1;
  next?.focus({ preventScroll: true });
}
