// Where the drawing's boxes stand, and how its arrows run.
//
// A layout has a `width`, the `height` of one kernel's part, the `frame` of a kernel's box in some role, the `prefix`
// of its title, and the `route` of an arrow.

export const NODE_HEIGHT = 38;
export const ROW = 50;
export const TOP = 10;

/** In less room, the wide layout's text would be too small to read. */
const LEAST_WIDE = 760;
const BEND = 22;
const GAP = 26;

/** Each column's left edge and width. CUDA has no handles. */
const COLUMNS = {
  hip: { launch: [1, 160], handle: [216, 136], stub: [386, 196], entry: [622, 164], kernel: [826, 133] },
  cuda: { launch: [1, 160], stub: [262, 250], entry: [566, 200], kernel: [820, 139] },
};

/** Each role's column and row, and what its title starts with. */
const CELLS = {
  launch: [0, 0, ""],
  handle: [1, 0, "handle: "],
  stub: [1, 1, "stub: "],
  entry: [0, 1, "registry: "],
  kernel: [0, 2, "device: "],
  table: [1, 2, "table: "],
};

/** A row for each kernel. To pass other columns, an arrow runs above their row. */
function wideLayout(dialect) {
  const columns = COLUMNS[dialect];
  const [firstColumnLeft] = columns.handle ?? columns.stub;
  const curve = (ax, ay, bx, by) => `C${(ax + bx) / 2} ${ay} ${(ax + bx) / 2} ${by} ${bx} ${by}`;
  return {
    columns,
    width: 960,
    height: ROW,
    prefix: (role) => (role === "entry" ? `${columns.handle ? "handle" : "stub"} of ` : ""),
    frame(role, index) {
      const [x, width] = columns[role] ?? columns.launch;
      return { x, y: TOP + index * ROW, width, height: NODE_HEIGHT };
    },
    route(from, to) {
      const [x1, y1, x2, y2] = [from.x + from.width, from.y + from.height / 2, to.x, to.y + to.height / 2];
      const lane = to.y - (ROW - NODE_HEIGHT) / 2;
      const passesColumns = x1 < firstColumnLeft && x2 > firstColumnLeft;
      const path = passesColumns
        ? `${curve(x1, y1, firstColumnLeft, lane)} H${x2 - BEND - 10} ${curve(x2 - BEND - 10, lane, x2 - 8, y2 - 8)} H${x2 - 1}`
        : curve(x1, y1, x2 - 1, y2);
      return `M${x1} ${y1} ${path} m-6 -4 L${x2 - 1} ${passesColumns ? y2 - 8 : y2} l-6 4`;
    },
  };
}

/** Where the line from the middle of `box` towards that of `other` leaves it. */
function edgeTowards(box, other) {
  const [dx, dy] = [other.x - box.x, other.y - box.y];
  const share = Math.min(box.width / Math.abs(dx), box.height / Math.abs(dy)) / 2;
  return [box.x + box.width / 2 + dx * share, box.y + box.height / 2 + dy * share];
}

/** Each kernel's boxes wind through two columns, so that a whole launch is in view at once. */
function narrowLayout(width) {
  const boxWidth = (width - GAP) / 2 - 1;
  const height = 3 * ROW + TOP;
  return {
    width,
    height,
    prefix: (role) => CELLS[role][2],
    frame(role, index) {
      const [column, row] = CELLS[role];
      return {
        x: 1 + column * (boxWidth + GAP),
        y: TOP + index * height + row * ROW,
        width: boxWidth,
        height: NODE_HEIGHT,
      };
    },
    route(from, to) {
      const [[x1, y1], [x2, y2]] = [edgeTowards(from, to), edgeTowards(to, from)];
      const angle = Math.atan2(y2 - y1, x2 - x1);
      const barb = (turn) => `${x2 - 7 * Math.cos(angle + turn)} ${y2 - 7 * Math.sin(angle + turn)}`;
      return `M${x1} ${y1} L${x2} ${y2} M${barb(0.6)} L${x2} ${y2} L${barb(-0.6)}`;
    },
  };
}

export function layoutFor(dialect, width) {
  return width >= LEAST_WIDE ? wideLayout(dialect) : narrowLayout(width);
}
