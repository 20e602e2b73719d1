// Makes elements. A child that is a string becomes text, so nothing of the user's is ever read as markup.

const SVG_NAMESPACE = "http://www.w3.org/2000/svg";

function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== undefined) node.setAttribute(name, value);
  }
  node.append(...children.filter((child) => child));
  return node;
}

export function element(tag, attributes, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

export function shape(tag, attributes, ...children) {
  return fill(document.createElementNS(SVG_NAMESPACE, tag), attributes, children);
}

export function byId(id) {
  return document.getElementById(id);
}

export function classNames(...names) {
  return names.filter((name) => name).join(" ");
}

/** Shows the tip of `term` beside it, or hides the tip if there is no term. */
export function showTip(term) {
  const tip = byId("tip");
  tip.hidden = !term;
  if (!term) return;
  tip.textContent = term.dataset.tip;
  tip.style.left = "0";
  const { left, top, bottom } = term.getBoundingClientRect();
  const fitsBelow = bottom + tip.offsetHeight + 12 < window.innerHeight;
  tip.style.left = `${Math.max(4, Math.min(left, window.innerWidth - tip.offsetWidth - 8))}px`;
  tip.style.top = `${fitsBelow ? bottom + 6 : top - tip.offsetHeight - 6}px`;
}
