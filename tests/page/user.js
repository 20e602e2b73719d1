// What a user can do to the page, and what they can see on it.

export const all = (selector) => [...document.querySelectorAll(selector)];
export const text = (selector) =>
  all(selector)
    .map((node) => node.textContent)
    .join("\n");
export const click = (selector) => document.querySelector(selector).click();

export function expect(actual, pattern) {
  if (!pattern.test(actual)) throw new Error(`${pattern} does not match: ${actual}`);
}

export function same(actual, expected) {
  if (actual !== expected) throw new Error(`expected ${expected}, but found: ${actual}`);
}

/** The row with this number, which must be on the screen. */
export function row(pane, number) {
  return all(`#${pane} .row`).find((node) => node.firstChild.textContent === String(number));
}

export function pointAt(node) {
  node.dispatchEvent(new PointerEvent("pointermove", { bubbles: true }));
}

export function clickOn(node) {
  node.dispatchEvent(new MouseEvent("click", { bubbles: true, clientX: node.getBoundingClientRect().left }));
}

export function leave(pane) {
  document.querySelector(`#${pane} .lines`).dispatchEvent(new PointerEvent("pointerleave"));
}

export function step(title) {
  all("#steps button")
    .find((button) => button.textContent === title)
    .click();
}

/** Whether `box` lies within the part of `selector` that is on the screen. */
export function isSeenIn(selector, box) {
  const view = document.querySelector(selector).getBoundingClientRect();
  const fitsAcross = box.left >= view.left - 1 && box.right <= Math.min(view.right, innerWidth) + 1;
  return fitsAcross && box.top >= Math.max(view.top, 0) - 1 && box.bottom <= Math.min(view.bottom, innerHeight) + 1;
}

export function press(pane, ...keys) {
  const lines = document.querySelector(`#${pane} .lines`);
  lines.focus();
  for (const key of keys) lines.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true, cancelable: true }));
}

export function select(id, position) {
  document.getElementById(id).selectedIndex = position;
  document.getElementById(id).dispatchEvent(new Event("change"));
}

/** The text of the rows that are lit most strongly and lie within their pane's view. */
export function exact(pane) {
  const view = document.querySelector(`#${pane} .lines`).getBoundingClientRect();
  const isSeen = ({ top, bottom }) => top >= view.top - 1 && bottom <= view.bottom + 1;
  return all(`#${pane} .exact .text`)
    .filter((node) => isSeen(node.getBoundingClientRect()))
    .map((node) => node.textContent)
    .join("\n");
}

/** Sends the outcome to the document that frames the page. An error in one of the page's handlers counts too. */
export function verdict(checks) {
  const problems = [];
  window.addEventListener("error", (event) => problems.push(event.message));
  try {
    checks();
  } catch (error) {
    problems.push(error.stack);
  }
  parent.postMessage(`${location.pathname.split("/").at(-1)}: ${problems.join("\n") || "passed"}`, "*");
}
