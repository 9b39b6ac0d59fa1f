// Making a part of the page like a fresh copy. The browser lays out and paints only what differs.

/** The fresh copy is used up. @param {Node} old @param {Node} fresh */
export function patch(old, fresh) {
  if (old.isEqualNode(fresh)) return;
  if (!(old instanceof Element && fresh instanceof Element)) {
    old.nodeValue = fresh.nodeValue;
    return;
  }
  for (const name of old.getAttributeNames()) if (!fresh.hasAttribute(name)) old.removeAttribute(name);
  for (const name of fresh.getAttributeNames()) {
    const value = fresh.getAttribute(name) ?? "";
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  patchChildren(old, fresh);
}

/** @param {Element} parent @param {Element} fresh */
function patchChildren(parent, fresh) {
  const unused = [...parent.childNodes];
  for (const wanted of [...fresh.childNodes]) {
    const kind = kindOf(wanted);
    // The space between two elements is not worth passing over an element for.
    const found = (wanted instanceof Element ? unused : unused.slice(0, 1)).findIndex((old) => kindOf(old) === kind);
    if (found < 0) {
      parent.insertBefore(wanted, unused[0] ?? null);
      continue;
    }
    for (const passed of unused.splice(0, found)) passed.remove();
    patch(unused.splice(0, 1)[0], wanted);
  }
  for (const passed of unused) passed.remove();
}

/** Nodes of one kind stand for each other. A key's class is only its state. @param {Node} node */
function kindOf(node) {
  if (!(node instanceof Element)) return node.nodeName;
  return `${node.localName} ${node.id} ${node.getAttribute("name") ?? node.getAttribute("class")?.split(" ")[0]}`;
}
