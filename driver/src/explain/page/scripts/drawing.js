// Draws the file's tables, handles, stubs, registry entries and kernels.

import { classNames, element, shape } from "./elements.js";
import { Labels } from "./labels.js";
import { layoutFor, ROW, TOP } from "./layouts.js";

const HEADINGS_HEIGHT = 28;
const ENTRY_HEIGHT = 20;
/** The container's, on both sides together. */
const PADDING = 24;
/** The widths of a character, in the fonts of the style sheet. */
const [TITLE_LETTER, DETAIL_LETTER] = [6.7, 6.1];

const HEADINGS = {
  launch: "Host code",
  handle: "Handles",
  stub: "Stubs",
  entry: "Runtime's registry",
  kernel: "Device",
};

export class Drawing {
  #explanation;
  #layout;
  #width;
  /** Shorten the names of kernels and their symbols. */
  #names;
  #symbols;
  /** By kernel: its boxes and arrows under the names that steps use, and the table entries that point to it. */
  #rows = new Map();
  /** The arguments of the latest `light`. */
  #lit;
  #launch;
  #arrow;
  #tablesEnd;
  #edges;
  #nodes;

  /** `onChoose` is given the place of a box that is clicked, and its symbol if it has one. */
  constructor(container, onChoose) {
    this.container = container;
    this.onChoose = onChoose;
    new ResizeObserver(() => this.#width !== container.clientWidth && this.#draw()).observe(container);
  }

  show(explanation) {
    [this.#explanation, this.#lit] = [explanation, undefined];
    const kernels = explanation?.kernels ?? [];
    this.#names = new Labels(kernels.map((kernel) => kernel.name));
    this.#symbols = new Labels(kernels.flatMap((kernel) => [kernel.device_name, kernel.stub ?? ""]));
    this.#draw();
  }

  /** Shows `launch` beside the kernels, and lights what one of its steps is about. */
  light(launch, kernel, step) {
    this.#lit = [launch, kernel, step];
    for (const part of this.container.querySelectorAll(".active")) part.classList.remove("active", "failed");
    this.#launch?.node.remove();
    this.#arrow?.remove();
    const row = this.#rows.get(kernel?.name) ?? {};
    const beside = this.#layout.frame("launch", row.index ?? 0);
    const frame = beside.y < this.#tablesEnd ? this.#layout.frame("launch", 0) : beside;
    const title = `${launch.kind === "api_query" ? "query" : "launch"}, line ${launch.place.line}`;
    this.#launch = this.#box("launch", frame, { title, detail: launch.source, place: launch.place });

    this.#arrow = step.arrow && this.#connect(this.#launch, row[step.arrow]);
    this.#arrow?.classList.toggle("supposed", step.isSupposed);
    const parts = step.parts.flatMap((name) => (name === "launch" ? this.#launch : (row[name] ?? [])));
    for (const part of [...parts.map((it) => it.node ?? it), this.#arrow].filter((it) => it)) {
      part.classList.add("active");
      part.classList.toggle("failed", Boolean(step.failed));
    }
    const boxes = parts.filter((part) => part.node);
    this.#scrollTo(this.#layout.columns ? boxes : [this.#launch, row.kernel ?? this.#launch]);
  }

  #draw() {
    const explanation = this.#explanation;
    this.#width = this.container.clientWidth;
    this.#rows.clear();
    this.#layout = layoutFor(explanation?.dialect ?? "hip", this.#width - PADDING);
    [this.#edges, this.#nodes, this.#tablesEnd] = [shape("g", {}), shape("g", {}), 0];
    if (!explanation?.kernels.length) {
      const reason = explanation ? "This file names no kernel." : "The file does not compile in this dialect.";
      return this.container.replaceChildren(element("p", { class: "empty" }, reason));
    }
    for (const [index, kernel] of explanation.kernels.entries()) this.#addKernel(kernel, index);
    for (const table of explanation.tables) {
      if (this.#layout.columns) this.#addTable(table);
      else this.#addTableToKernels(table);
    }
    const { width, columns } = this.#layout;
    const height = Math.max(this.#tablesEnd, TOP + explanation.kernels.length * this.#layout.height);
    const picture = shape("svg", { viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": explanation.summary });
    const headings = shape("svg", { viewBox: `0 0 ${width} ${HEADINGS_HEIGHT}`, class: "headings" });
    for (const [name, [x]] of Object.entries(columns ?? {})) {
      headings.append(shape("text", { x, y: 22, class: `heading ${name}` }, HEADINGS[name]));
      if (name === "entry" || name === "kernel") {
        picture.append(shape("path", { class: "boundary", d: `M${x - 20} 0 V${height}` }));
      }
    }
    picture.append(this.#edges, this.#nodes);
    this.container.replaceChildren(...(columns ? [headings] : []), picture);
    if (this.#lit) this.light(...this.#lit);
  }

  /** Brings all the boxes into view, or else the last, which a step leads to. */
  #scrollTo(boxes) {
    const frames = boxes.map(({ node }) => node.getBoundingClientRect());
    const view = this.container.getBoundingClientRect();
    const top = this.container.querySelector(".headings")?.getBoundingClientRect().bottom ?? view.top;
    const extent = (list) => [Math.min(...list.map((it) => it.top)), Math.max(...list.map((it) => it.bottom))];
    const [first, last] = extent(frames);
    const [start, end] = last - first <= view.bottom - top ? [first, last] : extent(frames.slice(-1));
    if (start < top || end > view.bottom) this.container.scrollTop += (start + end - top - view.bottom) / 2;
  }

  #addKernel(kernel, index) {
    const { name, place, handle, stub, device_name: deviceName, registration } = kernel;
    const box = (role, symbol, isAbsent, detail = symbol) =>
      this.#box(role, this.#layout.frame(role, index), { title: name, detail, place, symbol, isAbsent });
    const elsewhere = !kernel.is_defined;
    const row = { index, tables: [], kernel: box("kernel", deviceName, elsewhere && stub) };
    this.#rows.set(name, row);
    if (!stub) return;
    row.stub = box("stub", stub, elsewhere);
    row.entry = box("entry", handle ?? stub, !registration, registration ? deviceName : "by another file");
    row["stub>entry"] = this.#connect(row.stub, row.entry);
    row["entry>kernel"] = this.#connect(row.entry, row.kernel);
    if (!handle) return;
    row.handle = box("handle", handle, elsewhere);
    row["handle>stub"] = this.#connect(row.handle, row.stub);
  }

  /** Tables stand one below the other, under the launch. */
  #addTable({ name, place, entries }) {
    const top = this.#tablesEnd || TOP + ROW + 4;
    this.#nodes.append(shape("text", { x: 1, y: top + 10, class: "heading table" }, this.#names.fit(name, 22)));
    for (const [position, { index, address }] of entries.entries()) {
      const frame = { ...this.#layout.frame("table", 0), y: top + 17 + position * ENTRY_HEIGHT, height: ENTRY_HEIGHT };
      const prefix = index === null ? "" : `[${index}] `;
      const label =
        prefix + this.#names.fit(address.of, Math.floor((frame.width - 12) / DETAIL_LETTER) - prefix.length);
      const box = this.#box("table", frame, { detail: label, place });
      const row = this.#rows.get(address.of);
      row.tables.push(box, this.#connect(box, row[address.role]));
    }
    this.#tablesEnd = top + 17 + entries.length * ENTRY_HEIGHT + 10;
  }

  /** With no room for a column of tables, each kernel shows the first entry that holds it. */
  #addTableToKernels({ name, place, entries }) {
    for (const { index, address } of entries) {
      const row = this.#rows.get(address.of);
      if (row.tables.length > 0) continue;
      const content = {
        title: index === null ? name : `${name}[${index}]`,
        detail: `holds the ${address.role}`,
        place,
      };
      row.tables.push(this.#box("table", this.#layout.frame("table", row.index), content));
    }
  }

  /** A dashed box stands for what another file defines. */
  #box(role, frame, { title = "", detail, place, symbol, isAbsent }) {
    const { x, y, width, height } = frame;
    const prefix = this.#layout.prefix(role);
    const room = (letter) => Math.floor((width - 12) / letter);
    const node = shape(
      "g",
      { class: classNames("node", role, isAbsent && "absent") },
      shape("title", {}, `${title}\n${detail}`.trim()),
      shape("rect", { ...frame, rx: title ? 6 : 2 }),
      title &&
        shape("text", { x: x + 8, y: y + 16 }, prefix + this.#names.fit(title, room(TITLE_LETTER) - prefix.length)),
      shape("text", { x: x + 8, y: y + height - 7, class: "detail" }, this.#symbols.fit(detail, room(DETAIL_LETTER))),
    );
    node.addEventListener("click", () => this.onChoose(place, symbol));
    this.#nodes.append(node);
    return { node, ...frame };
  }

  #connect(from, to) {
    return this.#edges.appendChild(shape("g", { class: "edge" }, shape("path", { d: this.#layout.route(from, to) })));
  }
}
