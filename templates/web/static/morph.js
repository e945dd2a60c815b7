// Makes a part of the page like a newer copy of it, keeping focus, half-typed text and open folds.

const sameKind = (old, fresh) => old.nodeName === fresh.nodeName && old.id === fresh.id;

export function morph(old, fresh) {
  if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
    return;
  }
  const chosen = fresh.nodeName === "SELECT" && fresh.value;
  const kept = (name) => name === "open" && old.nodeName === "DETAILS" && "touched" in old;
  for (const name of old.getAttributeNames()) {
    if (!fresh.hasAttribute(name) && !kept(name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value && !kept(name)) old.setAttribute(name, value);
  }
  morphChildren(old, fresh);
  if (old.nodeName === "SELECT") old.value = chosen;
  if (old.type === "checkbox") old.checked = old.defaultChecked;
  const typedIn = old.nodeName === "INPUT" && !["radio", "checkbox"].includes(old.type);
  if (typedIn && old !== document.activeElement) old.value = old.defaultValue;
}

export function morphChildren(old, fresh) {
  const ids = new Set([...fresh.children].map((child) => child.id));
  for (const child of [...old.children]) if (child.id && !ids.has(child.id)) child.remove();
  let next = old.firstChild;
  for (const child of [...fresh.childNodes]) {
    let match = next;
    // Only a node with an id is worth looking further for.
    while (child.id && match && !sameKind(match, child)) match = match.nextSibling;
    if (match && sameKind(match, child)) {
      while (next !== match) {
        const passed = next;
        next = next.nextSibling;
        passed.remove();
      }
      next = match.nextSibling;
      morph(match, child);
    } else {
      old.insertBefore(child, next);
    }
  }
  while (next) {
    const passed = next;
    next = next.nextSibling;
    passed.remove();
  }
}

export const parse = (html) => new DOMParser().parseFromString(html, "text/html");

document.addEventListener("click", ({ target }) => {
  const fold = target.closest("summary")?.parentElement;
  if (fold) fold.touched = true;
});
