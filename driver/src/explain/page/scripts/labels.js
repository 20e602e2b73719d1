// Shortens the labels of a list so that each keeps the parts in which it differs from the others.

import { element } from "./elements.js";

/** The average width of a character in a `select`, and the width of its arrow. */
const [SELECT_LETTER, SELECT_ARROW] = [6.8, 34];
/** A character before a difference says less than one after it. */
const COST_BEFORE = 3;
const COST_FROM_START = 1.5;

function commonPrefix(first, second) {
  let length = 0;
  while (length < first.length && first[length] === second[length]) length++;
  return length;
}

function withEllipses(text, kept) {
  return text
    .split("")
    .map((letter, position) => (kept.has(position) ? letter : "\0"))
    .join("")
    .replace(/\0+/g, "…");
}

export class Labels {
  #positions;
  /** How much each text shares with the next in sorted order. */
  #shared;

  constructor(texts) {
    const sorted = [...new Set(texts)].sort();
    this.#positions = new Map(sorted.map((text, position) => [text, position]));
    this.#shared = sorted.slice(1).map((text, position) => commonPrefix(sorted[position], text));
  }

  /** `text` in at most `room` characters. */
  fit(text, room) {
    if (text.length <= room) return text;
    const forks = this.#forks(text);
    const cost = (at) =>
      Math.min(at * COST_FROM_START, ...forks.map((fork) => (at >= fork ? at - fork : (fork - at) * COST_BEFORE)));
    const costs = Array.from({ length: text.length }, (_, at) => cost(at));
    const byWorth = [...costs.keys()].sort((first, second) => costs[first] - costs[second]);
    for (let count = room - 1; count > 0; count--) {
      const label = withEllipses(text, new Set(byWorth.slice(0, count)));
      if (label.length <= room) return label;
    }
    return "…";
  }

  /** Each position at which `text` first differs from some other. */
  #forks(text) {
    const forks = new Set();
    const own = this.#positions.get(text);
    if (own === undefined) return [];
    for (const neighbours of [this.#shared.slice(own), this.#shared.slice(0, own).reverse()]) {
      let shared = text.length;
      for (const next of neighbours) {
        shared = Math.min(shared, next);
        forks.add(shared);
      }
    }
    return [...forks];
  }
}

export function fillSelect(select, labels, position) {
  select.replaceChildren();
  select.hidden = labels.length === 0;
  const [shortener, room] = [new Labels(labels), Math.floor((select.clientWidth - SELECT_ARROW) / SELECT_LETTER)];
  for (const label of labels) select.append(element("option", { title: label }, shortener.fit(label, room)));
  select.selectedIndex = Math.min(Math.max(position, 0), labels.length - 1);
}
