// Draws the file's tables, handles, stubs, registry entries and kernels: one row for each kernel.

import { classNames, shape } from "./elements.js";

const WIDTH = 960;
const HEADINGS_HEIGHT = 28;
const TOP = 10;
const ROW = 50;
const NODE_HEIGHT = 38;
const ENTRY_HEIGHT = 20;
const BEND = 22;

/** Each column's left edge and width. CUDA has no handles. */
const COLUMNS = {
  hip: { launch: [1, 160], handle: [216, 136], stub: [386, 196], entry: [622, 164], kernel: [826, 133] },
  cuda: { launch: [1, 160], stub: [262, 250], entry: [566, 200], kernel: [820, 139] },
};
const HEADINGS = {
  launch: "Host code",
  handle: "Handles",
  stub: "Stubs",
  entry: "Runtime's registry",
  kernel: "Device",
};

function shorten(text, room) {
  return text.length > room ? `${text.slice(0, room - 1)}…` : text;
}

/** An arrow from the right of one box to the left of another. To pass other columns it runs above their row. */
function arrow(from, to, firstColumnLeft) {
  const [x1, y1, x2, y2] = [from.x + from.width, from.y + from.height / 2, to.x, to.y + to.height / 2];
  const curve = (ax, ay, bx, by) => `C${(ax + bx) / 2} ${ay} ${(ax + bx) / 2} ${by} ${bx} ${by}`;
  const lane = to.y - (ROW - NODE_HEIGHT) / 2;
  const passesColumns = x1 < firstColumnLeft && x2 > firstColumnLeft;
  const route = passesColumns
    ? `${curve(x1, y1, firstColumnLeft, lane)} H${x2 - BEND - 10} ${curve(x2 - BEND - 10, lane, x2 - 8, y2 - 8)} H${x2 - 1}`
    : curve(x1, y1, x2 - 1, y2);
  const tip = passesColumns ? y2 - 8 : y2;
  return shape("g", { class: "edge" }, shape("path", { d: `M${x1} ${y1} ${route} m-6 -4 L${x2 - 1} ${tip} l-6 4` }));
}

export class Drawing {
  /** By kernel: its boxes and arrows under the names that steps use, and the table entries that point to it. */
  #rows = new Map();
  #launch;
  #arrow;
  #columns;
  #edges;
  #nodes;

  /** `onChoose` is given the place of a box that is clicked. */
  constructor(container, onChoose) {
    this.container = container;
    this.onChoose = onChoose;
  }

  show(explanation) {
    this.#rows.clear();
    this.#launch = undefined;
    if (!explanation) return this.container.replaceChildren();
    this.#columns = COLUMNS[explanation.dialect];
    [this.#edges, this.#nodes] = [shape("g", {}), shape("g", {})];
    for (const [index, kernel] of explanation.kernels.entries()) this.#addKernel(kernel, TOP + index * ROW);
    const tablesEnd = explanation.tables.reduce((y, table) => this.#addTable(table, y), TOP + ROW + 4);
    const height = Math.max(tablesEnd, TOP + explanation.kernels.length * ROW);

    const picture = shape("svg", { viewBox: `0 0 ${WIDTH} ${height}`, role: "img", "aria-label": explanation.summary });
    const headings = shape("svg", { viewBox: `0 0 ${WIDTH} ${HEADINGS_HEIGHT}`, class: "headings" });
    for (const [name, [x]] of Object.entries(this.#columns)) {
      headings.append(shape("text", { x, y: 22, class: `heading ${name}` }, HEADINGS[name]));
      if (name === "entry" || name === "kernel") {
        picture.append(shape("path", { class: "boundary", d: `M${x - 20} 0 V${height}` }));
      }
    }
    picture.append(this.#edges, this.#nodes);
    this.container.replaceChildren(headings, picture);
  }

  /** Shows `launch` in the first column, and lights what one of its steps is about. */
  light(launch, kernel, step) {
    for (const part of this.container.querySelectorAll(".active")) part.classList.remove("active", "failed");
    this.#launch?.node.remove();
    this.#arrow?.remove();
    const title = launch.kind === "api_query" ? "query" : "launch";
    this.#launch = this.#box("launch", TOP, `${title}, line ${launch.place.line}`, launch.source, launch.place);

    const row = this.#rows.get(kernel?.name) ?? {};
    this.#arrow = step.arrow && this.#connect(this.#launch, row[step.arrow]);
    const parts = step.parts.flatMap((name) => (name === "launch" ? this.#launch : (row[name] ?? [])));
    for (const part of [...parts.map((it) => it.node ?? it), this.#arrow].filter((it) => it)) {
      part.classList.add("active");
      part.classList.toggle("failed", Boolean(step.failed));
    }
    this.#scrollTo(row.kernel ?? this.#launch);
  }

  #scrollTo({ node }) {
    const [box, view] = [node.getBoundingClientRect(), this.container.getBoundingClientRect()];
    if (box.top < view.top + HEADINGS_HEIGHT || box.bottom > view.bottom)
      this.container.scrollTop += box.top - view.top - view.height / 2;
  }

  #addKernel(kernel, y) {
    const { name, place, handle, stub, device_name: deviceName, registration } = kernel;
    const elsewhere = !kernel.is_defined;
    const row = { tables: [], kernel: this.#box("kernel", y, name, deviceName, place, elsewhere && stub) };
    this.#rows.set(name, row);
    if (!stub) return;
    row.stub = this.#box("stub", y, name, stub, place, elsewhere);
    const key = handle ? "handle" : "stub";
    const value = registration ? `"${deviceName}"` : "by another file";
    row.entry = this.#box("entry", y, `${key} of ${name}`, value, place, !registration);
    row["stub>entry"] = this.#connect(row.stub, row.entry);
    row["entry>kernel"] = this.#connect(row.entry, row.kernel);
    if (!handle) return;
    row.handle = this.#box("handle", y, name, handle, place, elsewhere);
    row["handle>stub"] = this.#connect(row.handle, row.stub);
  }

  /** Returns where the next table goes. */
  #addTable({ name, place, entries }, top) {
    this.#nodes.append(shape("text", { x: 1, y: top + 10, class: "heading table" }, shorten(name, 22)));
    for (const [position, { index, address }] of entries.entries()) {
      const label = index === null ? address.of : `[${index}] ${address.of}`;
      const box = this.#box("table", top + 17 + position * ENTRY_HEIGHT, "", label, place);
      const row = this.#rows.get(address.of);
      row.tables.push(box, this.#connect(box, row[address.role]));
    }
    return top + 17 + entries.length * ENTRY_HEIGHT + 10;
  }

  /** A box with no title is one line high. A dashed one stands for what another file defines. */
  #box(role, y, title, detail, place, isAbsent = false) {
    const [x, width] = this.#columns[role] ?? this.#columns.launch;
    const height = title ? NODE_HEIGHT : ENTRY_HEIGHT;
    const node = shape(
      "g",
      { class: classNames("node", role, isAbsent && "absent") },
      shape("title", {}, `${title}\n${detail}`.trim()),
      shape("rect", { x, y, width, height, rx: title ? 6 : 2 }),
      title && shape("text", { x: x + 8, y: y + 16 }, shorten(title, Math.floor((width - 12) / 7))),
      shape("text", { x: x + 8, y: y + height - 7, class: "detail" }, shorten(detail, Math.floor((width - 12) / 6.1))),
    );
    node.addEventListener("click", () => this.onChoose(place));
    this.#nodes.append(node);
    return { node, x, y, width, height };
  }

  #connect(from, to) {
    const [firstColumnLeft] = this.#columns.handle ?? this.#columns.stub;
    return this.#edges.appendChild(arrow(from, to, firstColumnLeft));
  }
}
