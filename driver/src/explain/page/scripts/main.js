// Joins the page's parts: the switches choose what the panes show, and one focus lights them all.

import { Drawing } from "./drawing.js";
import { byId } from "./elements.js";
import { fillSelect } from "./labels.js";
import { focusOnLines, focusOnRows, focusOnSymbol, irRows, isAt, sourceRows, symbolTable } from "./listing.js";
import { notesOn } from "./notes.js";
import { Pane } from "./pane.js";
import { Stepper } from "./stepper.js";
import { colourIr, colourSource, findComments } from "./syntax.js";

const data = JSON.parse(byId("data").textContent);
const state = {
  /** The chosen file, and the rows of its source. */
  file: undefined,
  source: [],
  /** The host view of the chosen mode, and all the rows of its CIR. */
  host: undefined,
  cir: [],
  /** The focus that was last chosen, to which the page returns when the pointer leaves. */
  chosen: undefined,
  isStepping: false,
  hovered: undefined,
};

const listener = {
  hover(origin, row) {
    if (row === state.hovered) return;
    state.hovered = row;
    const focus = focusOf(origin, row);
    for (const pane of panes) {
      if (pane === origin) pane.light(focus);
      else pane.preview(focus);
    }
    showNote(focus);
  },
  leave() {
    state.hovered = undefined;
    for (const pane of panes) {
      pane.goHome();
      pane.light(state.chosen);
    }
    showNote(state.chosen);
  },
  choose(pane, row, column) {
    choose(focusOf(pane, row), pane);
    stepper.follow((launches, current) => launchAt(row, column, launches, current));
  },
};
const panes = ["source", "cir", "llvm"].map((id) => new Pane(byId(id), listener));
const drawing = new Drawing(byId("drawing"), (place, symbol) =>
  choose(symbol ? focusOnSymbol(place, symbol, (row) => !row.operation) : focusOnLine(place)),
);
const stepper = new Stepper(showStep);

function switchValue(name) {
  return document.querySelector(`input[name="${name}"]:checked`)?.value;
}

function setSwitch(name, value) {
  const input = [...document.getElementsByName(name)].find((it) => it.value === value);
  if (input) input.checked = true;
}

function allUses(explanation) {
  return explanation ? [...explanation.uses, ...explanation.variable_uses] : [];
}

function focusOnLine({ file, line }) {
  const uses = allUses(state.host.explanation).filter((use) => isAt(use.place, { file, line }));
  const lines = switchValue("side") === "host" ? uses.flatMap((use) => use.cir_lines) : [];
  return lines.length > 0 ? { ...focusOnLines(state.cir, lines, { file, line }), isWholeLine: true } : { file, line };
}

function focusOf(pane, row) {
  return pane.language === "source" ? focusOnLine(row) : focusOnRows([row]);
}

/** A row of IR belongs to one instance of a template, and a click in the source is nearest to one launch of its line. */
function launchAt(row, column, launches, current) {
  const here = launches.filter((it) => isAt(it.place, row) && (!row.symbol || it.within_symbol === row.symbol));
  const distance = (it) =>
    row.symbol ? Math.abs((it.cir_lines.at(-1) ?? 0) - row.operation) : Math.abs(it.place.column - (column ?? 0));
  if (here.includes(current) && !row.symbol && column === undefined) return current;
  const nearest = Math.min(...here.map(distance));
  const best = here.filter((it) => distance(it) === nearest);
  return best.includes(current) ? current : best[0];
}

/** The pane that the focus came from stays where it is. */
function choose(focus, origin) {
  [state.chosen, state.isStepping] = [focus, false];
  for (const pane of panes) {
    pane.settle();
    if (pane === origin) pane.light(focus);
    else pane.reveal(focus);
  }
  showNote(focus);
}

function showNote(focus) {
  const isInHeader = focus?.line > 0 && !state.source.some((row) => isAt(row, focus));
  byId("note").replaceChildren(...notesOn(focus, state.host.explanation, isInHeader));
}

function reasonForNoRows(packed) {
  const reason = `None of this file's own lines becomes ${switchValue("side")} code.`;
  return packed.length > 0 ? `${reason} "Header code" shows the rest of the module.` : reason;
}

function showListings() {
  const { explanation, name } = state.host;
  const device = state.file.devices.find((it) => it.name === (name === "cuda" ? "cuda" : "hip"));
  const view = switchValue("side") === "host" ? state.host : device;
  const symbols = symbolTable(view, explanation);
  const noted = { cir: new Set(allUses(view.explanation).flatMap((use) => use.cir_lines)), llvm: new Set() };
  for (const pane of panes.slice(1)) {
    const { Ok: packed, Err: problem } = view[pane.language];
    pane.caption.textContent = `${switchValue("side")}, ${view.target}`;
    const rows = irRows(data.texts, packed ?? [], byId("headers").checked);
    const isNoted = (row) => noted[pane.language].has(row.number);
    if (rows.length > 0) pane.show(rows, (row) => colourIr(pane.language, symbols, row), isNoted);
    else if (packed) pane.showReason("empty", reasonForNoRows(packed));
    else pane.showReason("problem", problem);
  }
}

/** Line numbers differ between listings, so only the source line of the focus carries over. */
function showOtherListings() {
  showListings();
  if (state.chosen) choose(focusOnLine(state.chosen));
}

function showMode() {
  state.host = state.file.hosts.find((it) => it.name === switchValue("mode"));
  state.cir = irRows(data.texts, state.host.cir.Ok ?? [], true);
  const { explanation } = state.host;
  const key = ({ file, line }) => `${line}:${file}`;
  const declared = explanation ? [...explanation.kernels, ...explanation.variables] : [];
  const noted = new Set([...declared, ...allUses(explanation)].map((it) => key(it.place)));
  panes[0].show(state.source, colourSource, (row) => noted.has(key(row)));
  drawing.show(explanation);
  showListings();

  // The stepper chooses its step's focus again. A reader who has left the steps stays with their line and side.
  const [line, side] = [state.isStepping ? undefined : state.chosen, switchValue("side")];
  state.chosen = undefined;
  stepper.show(explanation, state.cir);
  if (line) {
    showSide(side);
    choose(focusOnLine(line));
  }
  if (!state.chosen) choose(focusOnLine(explanation?.uses[0]?.place ?? explanation?.kernels[0]?.place ?? {}));
}

function showFile() {
  state.file = data.files[byId("unit").selectedIndex];
  state.source = sourceRows(data.texts, state.file.source);
  state.chosen = undefined;
  findComments(state.source);
  document.title = `${state.file.name} · chevronc explain`;
  showMode();
  stepper.start(0);
}

function showSide(side) {
  if (side === switchValue("side")) return;
  setSwitch("side", side);
  showListings();
}

function showStep(launch, kernel, step, isFollowing) {
  drawing.light(launch, kernel, step);
  if (isFollowing) return;
  showSide(step.side ?? "host");
  choose(step.focus);
  state.isStepping = true;
}

function showTheme() {
  document.documentElement.classList.toggle("dark", byId("dark").checked);
}

function stepByKey(event) {
  const distance = { ",": -1, ".": 1 }[event.key];
  if (distance && !event.ctrlKey && !event.metaKey && !event.altKey) stepper.move(distance);
}

/** A link can name what the page opens with, as in `#file=1&mode=bug&launch=2&step=3&theme=dark`. */
function openPage() {
  const wanted = new URLSearchParams(location.hash.slice(1));
  const position = (name, otherwise) => Math.max(0, (Number.parseInt(wanted.get(name), 10) || otherwise) - 1);
  const prefersDark = matchMedia("(prefers-color-scheme: dark)").matches;
  byId("dark").checked = wanted.has("theme") ? wanted.get("theme") === "dark" : prefersDark;
  showTheme();
  const names = data.files.map((file) => file.name);
  byId("file").textContent = names.length === 1 ? names[0] : "";
  fillSelect(byId("unit"), names, position("file", 1));
  byId("unit").hidden = names.length === 1;
  if (data.mode !== "half") byId("half").remove();
  setSwitch("side", "host");
  setSwitch("mode", data.mode);
  setSwitch("mode", wanted.get("mode"));
  showFile();
  stepper.start(position("launch", 1), position("step", 2));
}

byId("unit").addEventListener("change", showFile);
byId("mode").addEventListener("change", showMode);
byId("side").addEventListener("change", showOtherListings);
byId("headers").addEventListener("change", showOtherListings);
byId("dark").addEventListener("change", showTheme);
document.addEventListener("keydown", stepByKey);
openPage();
