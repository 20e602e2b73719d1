// One listing. Only the rows in view exist as elements, so a listing may have any length.

import { classNames, element, showTip } from "./elements.js";
import { bestRow, isAt, isExact } from "./listing.js";

/** As `--line-height` in the style sheet. */
const ROW_HEIGHT = 19;
const SPARE_ROWS = 4;
/** What stays free beside text that is scrolled into view, in pixels. */
const SIDE_MARGIN = 16;

export class Pane {
  #rows = [];
  #colour;
  #isNoted;
  #focus;
  #cursor = 0;
  /** Where the pane was before a passing pointer moved it. */
  #home;
  #term = -1;
  #sheet = element("div", { class: "sheet" });
  /** The elements of the rows in view, by position. */
  #shown = new Map();

  /** `listener` has `hover(pane, row)`, `leave()` and `choose(pane, row, column)`. */
  constructor(section, listener) {
    this.language = section.id;
    this.caption = section.querySelector("small");
    this.status = section.querySelector(".status");
    this.lines = section.querySelector(".lines");
    this.listener = listener;
    this.lines.addEventListener("scroll", () => this.#render());
    this.lines.addEventListener("pointermove", (event) => this.#hover(event));
    this.lines.addEventListener("pointerleave", () => this.#leave());
    this.lines.addEventListener("click", (event) => this.#choose(this.#positionOf(event), this.#columnOf(event)));
    this.lines.addEventListener("keydown", (event) => this.#press(event));
    this.lines.addEventListener("blur", () => showTip());
    new ResizeObserver(() => this.#render()).observe(this.lines);
  }

  /** `colour` turns a row into its pieces, and `isNoted` says which rows get a mark in the margin. */
  show(rows, colour, isNoted) {
    [this.#rows, this.#colour, this.#isNoted] = [rows, colour, isNoted];
    this.#cursor = Math.max(0, Math.min(this.#cursor, rows.length - 1));
    const longest = (measure) => rows.reduce((most, row) => Math.max(most, measure(row)), 0);
    const digits = String(longest((row) => row.number ?? 0)).length;
    this.#sheet.style.setProperty("--digits", digits);
    this.#sheet.style.width = `${longest((row) => row.text.replaceAll("\t", "    ").length) + digits + 6}ch`;
    this.#sheet.style.height = `${rows.length * ROW_HEIGHT}px`;
    // The old rows' padding would keep the sheet as high as it was, and the view below the new rows.
    this.#sheet.style.paddingTop = "0";
    this.#sheet.replaceChildren();
    this.#shown.clear();
    this.#home = undefined;
    if (!this.#sheet.isConnected) this.lines.replaceChildren(this.#sheet);
    this.#render();
  }

  /** Says why there are no rows. `kind` is "problem" or "empty". */
  showReason(kind, text) {
    this.#rows = [];
    this.#shown.clear();
    this.lines.replaceChildren(element("pre", { class: kind }, text));
  }

  /** Lights the rows that answer to `focus`, where they are. */
  light(focus) {
    this.#focus = focus;
    const isAnswered = !focus?.line || this.#rows.length === 0 || bestRow(this.#rows, focus, this.language) >= 0;
    if (this.status) this.status.textContent = isAnswered ? "" : `no code from line ${focus.line}`;
    this.#render();
  }

  /** Lights them, and brings the best one into view. */
  reveal(focus) {
    const position = focus ? bestRow(this.#rows, focus, this.language) : -1;
    if (position >= 0) {
      this.#cursor = position;
      const rowsAbove = Math.max(0, Math.floor((this.lines.clientHeight / ROW_HEIGHT - 1) / 2));
      if (!this.#isInView(position, Math.min(rowsAbove, 2))) this.lines.scrollTop = (position - rowsAbove) * ROW_HEIGHT;
    }
    this.light(focus);
    if (this.#shown.has(position)) this.#scrollToText(position, focus.term);
  }

  /** As `reveal`, until `goHome`. */
  preview(focus) {
    this.#home ??= [this.lines.scrollTop, this.lines.scrollLeft, this.#cursor];
    this.reveal(focus);
  }

  goHome() {
    if (this.#home) [this.lines.scrollTop, this.lines.scrollLeft, this.#cursor] = this.#home;
    this.settle();
  }

  /** Makes where it is now its home. */
  settle() {
    this.#home = undefined;
  }

  /** Shows a row from its first word, or from as late as its first symbol or `<<<`, to bring `term` into view. */
  #scrollToText(position, term) {
    const [{ text }, node] = [this.#rows[position], this.#shown.get(position)];
    const character = this.#sheet.getBoundingClientRect().width / Number.parseInt(this.#sheet.style.width, 10);
    const margin = node.firstChild.offsetWidth;
    const room = this.lines.clientWidth - margin;
    const indentation = (text.length - text.trimStart().length) * character;
    let scroll = indentation > room / 4 ? indentation - SIDE_MARGIN : 0;

    const terms = [...node.querySelectorAll(".symbol, .chevrons")];
    const chosen = terms.find((it) => term && it.dataset.name === term) ?? terms[0];
    if (chosen) {
      const origin = node.getBoundingClientRect().left + margin;
      const [start, end] = [terms[0].getBoundingClientRect().left, chosen.getBoundingClientRect().right];
      scroll = Math.max(scroll, Math.min(end - origin - room + SIDE_MARGIN, start - origin - SIDE_MARGIN));
    }
    this.lines.scrollLeft = scroll;
  }

  #isInView(position, margin) {
    const top = position * ROW_HEIGHT - this.lines.scrollTop;
    return top >= margin * ROW_HEIGHT && top + (margin + 1) * ROW_HEIGHT <= this.lines.clientHeight;
  }

  #render() {
    const top = Math.min(Math.floor(this.lines.scrollTop / ROW_HEIGHT), this.#rows.length);
    const first = Math.max(0, top - SPARE_ROWS);
    const end = Math.min(this.#rows.length, top + Math.ceil(this.lines.clientHeight / ROW_HEIGHT) + SPARE_ROWS);
    // Rows that stay keep their elements, and with them a selection or a click in progress.
    if (this.#shown.size !== end - first || !this.#shown.has(first) || !this.#shown.has(end - 1)) {
      const positions = Array.from({ length: end - first }, (_, offset) => first + offset);
      this.#shown = new Map(positions.map((at) => [at, this.#shown.get(at) ?? this.#rowElement(at)]));
      this.#sheet.style.paddingTop = `${first * ROW_HEIGHT}px`;
      this.#sheet.replaceChildren(...this.#shown.values());
    }
    for (const [position, node] of this.#shown) this.#paint(position, node);
    this.lines.setAttribute("aria-activedescendant", `${this.language}-row-${this.#cursor}`);
  }

  #rowElement(position) {
    const row = this.#rows[position];
    const pieces = row.isFileName ? [row.text] : this.#colour(row);
    const attributes = { id: `${this.language}-row-${position}`, role: "option", "data-position": position };
    const number = element("span", { class: "number" }, String(row.number ?? ""));
    return element("div", attributes, number, element("span", { class: "text" }, ...pieces));
  }

  #paint(position, node) {
    const [row, focus] = [this.#rows[position], this.#focus];
    node.setAttribute("aria-selected", position === this.#cursor);
    node.className = classNames(
      "row",
      row.isFileName && "file",
      this.#isNoted(row) && "noted",
      position === this.#cursor && "cursor",
      focus && isAt(row, focus) && "lit",
      focus && isExact(row, focus, this.language) && "exact",
    );
  }

  #positionOf(event) {
    return Number(event.target.closest(".row")?.dataset.position);
  }

  #columnOf(event) {
    const text = event.target.closest(".row")?.querySelector(".text");
    const { left, width } = text?.getBoundingClientRect() ?? {};
    return width ? 1 + ((event.clientX - left) / width) * text.textContent.length : undefined;
  }

  #hover(event) {
    showTip(event.target.closest("[data-tip]"));
    if (event.pointerType === "touch") return;
    const row = this.#rows[this.#positionOf(event)];
    if (row) this.listener.hover(this, row);
  }

  #leave() {
    showTip();
    this.listener.leave();
  }

  #choose(position, column) {
    if (!this.#rows[position]) return;
    [this.#cursor, this.#term] = [position, -1];
    this.listener.choose(this, this.#rows[position], column);
  }

  #press(event) {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    const page = Math.floor(this.lines.clientHeight / ROW_HEIGHT) - 1;
    const all = this.#rows.length;
    const rows = { ArrowUp: -1, ArrowDown: 1, PageUp: -page, PageDown: page, Home: -all, End: all, Enter: 0 }[
      event.key
    ];
    const terms = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (event.key === "Escape") showTip();
    if (rows !== undefined) this.#moveCursor(rows);
    if (terms) this.#moveSideways(terms);
    if (rows !== undefined || terms) event.preventDefault();
  }

  #moveCursor(distance) {
    const position = Math.max(0, Math.min(this.#cursor + distance, this.#rows.length - 1));
    const top = position * ROW_HEIGHT;
    const lowest = top + 2 * ROW_HEIGHT - this.lines.clientHeight;
    this.lines.scrollTop = Math.max(lowest, Math.min(this.lines.scrollTop, top - ROW_HEIGHT));
    this.#chooseTerm();
    this.#choose(position);
    if (this.#shown.has(position) && distance !== 0) this.#scrollToText(position);
  }

  /** Goes to the next term of the row. After the last, it scrolls on to the row's end. */
  #moveSideways(distance) {
    const terms = this.#shown.get(this.#cursor)?.querySelectorAll("[data-tip]") ?? [];
    this.#term = Math.max(-1, Math.min(this.#term + distance, terms.length));
    this.#chooseTerm(terms[this.#term]);
    if (terms[this.#term]) return;
    const end = this.#shown.get(this.#cursor)?.lastChild.getBoundingClientRect().right ?? Number.POSITIVE_INFINITY;
    const hidden = Math.max(0, end + SIDE_MARGIN - this.lines.getBoundingClientRect().left - this.lines.clientWidth);
    this.lines.scrollLeft += Math.min(distance * (this.lines.clientWidth / 2), hidden);
  }

  #chooseTerm(term) {
    this.#sheet.querySelector(".chosen")?.classList.remove("chosen");
    term?.classList.add("chosen");
    term?.scrollIntoView({ block: "nearest", inline: "center" });
    showTip(term);
  }
}
