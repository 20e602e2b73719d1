// Joins the page's parts: the switches choose what the panes show, and one focus lights them all.

import { Drawing } from "./drawing.js";
import { byId, element } from "./elements.js";
import { focusOnUses, irRows, isAt, sourceRows, symbolTable } from "./listing.js";
import { Pane } from "./pane.js";
import { Stepper } from "./stepper.js";
import { colourIr, colourSource, findComments } from "./syntax.js";

const data = JSON.parse(byId("data").textContent);
const source = sourceRows(data);
const state = {
  /** The host view of the chosen mode, and all the rows of its CIR. */
  host: undefined,
  cir: [],
  /** The focus that was last chosen, to which the page returns when the pointer leaves. */
  chosen: undefined,
  isStepping: false,
  hovered: undefined,
};

const listener = {
  hover(pane, row) {
    if (row === state.hovered) return;
    state.hovered = row;
    present(focusOf(pane, row), pane);
  },
  leave() {
    state.hovered = undefined;
    for (const pane of panes) pane.light(state.chosen);
    showNote(state.chosen);
  },
  choose: (pane, row) => choose(focusOf(pane, row), pane),
};
const panes = ["source", "cir", "llvm"].map((id) => new Pane(byId(id), listener));
const drawing = new Drawing(byId("drawing"), (place) => choose(focusOnLine(place)));
const stepper = new Stepper(showStep);

function switchValue(name) {
  return document.querySelector(`input[name="${name}"]:checked`)?.value;
}

function setSwitch(name, value) {
  const input = [...document.getElementsByName(name)].find((it) => it.value === value);
  if (input) input.checked = true;
}

function itemsAt(place, list) {
  return (state.host.explanation?.[list] ?? []).filter((item) => isAt(item.place, place));
}

function focusOnLine({ file, line }) {
  const uses = itemsAt({ file, line }, "uses").filter((use) => use.cir_lines.length > 0);
  return uses.length > 0 && switchValue("side") === "host" ? focusOnUses(uses, state.cir) : { file, line };
}

function focusOf(pane, row) {
  return pane.language === "source" ? focusOnLine(row) : row;
}

function choose(focus, origin) {
  [state.chosen, state.isStepping] = [focus, false];
  present(focus, origin);
}

/** The pane that the focus came from stays where it is. */
function present(focus, origin) {
  for (const pane of panes) {
    if (pane === origin) pane.light(focus);
    else pane.reveal(focus);
  }
  showNote(focus);
}

function sentence(heading, text) {
  return element("p", {}, heading && element("b", {}, `${heading[0].toUpperCase()}${heading.slice(1)}. `), text);
}

function aboutKernel({ name, stub, handle, device_name: deviceName }) {
  const onHost = stub ? `the stub ${stub}${handle ? ` and the handle ${handle}` : ""}` : "nothing, as nothing needs it";
  return sentence(`kernel '${name}'`, `On the host it becomes ${onHost}. On the device it is ${deviceName}.`);
}

function showNote(focus) {
  const uses = focus ? itemsAt(focus, "uses") : [];
  const reasons = [...new Set(uses.map((use) => use.why))].map((why) => {
    const whats = new Set(uses.filter((use) => use.why === why).map((use) => use.what));
    return sentence([...whats].join(", "), why);
  });
  const notes = [...(focus ? itemsAt(focus, "kernels") : []).map(aboutKernel), ...reasons];
  const isInHeader = focus?.line > 0 && !source.some((row) => isAt(row, focus));
  const summary = state.host.explanation?.summary ?? "The file does not compile in this dialect.";
  const fallback = isInHeader ? `This comes from a header: ${focus.file}, line ${focus.line}.` : summary;
  byId("note").replaceChildren(...(notes.length > 0 ? notes : [sentence("", fallback)]));
}

function showListings() {
  const { explanation, name } = state.host;
  const device = data.devices.find((it) => it.name === (name === "cuda" ? "cuda" : "hip"));
  const view = switchValue("side") === "host" ? state.host : device;
  const symbols = symbolTable(view, explanation);
  const noted = { cir: new Set(view.explanation?.uses.flatMap((use) => use.cir_lines)), llvm: new Set() };
  for (const pane of panes.slice(1)) {
    const { Ok: packed, Err: problem } = view[pane.language];
    pane.caption.textContent = `${switchValue("side")}, ${view.target}`;
    if (packed) {
      const rows = irRows(data.texts, packed, byId("headers").checked);
      const isNoted = (row) => noted[pane.language].has(row.number);
      pane.show(rows, (row) => colourIr(pane.language, symbols, row), isNoted);
    } else {
      pane.showProblem(problem);
    }
  }
}

/** Line numbers differ between listings, so only the source line of the focus carries over. */
function showOtherListings() {
  showListings();
  if (state.chosen) choose(focusOnLine(state.chosen));
}

function showMode() {
  state.host = data.hosts.find((it) => it.name === switchValue("mode"));
  state.cir = irRows(data.texts, state.host.cir.Ok ?? [], true);
  const { explanation } = state.host;
  const key = ({ file, line }) => `${line}:${file}`;
  const noted = new Set([...(explanation?.kernels ?? []), ...(explanation?.uses ?? [])].map((it) => key(it.place)));
  panes[0].show(source, colourSource, (row) => noted.has(key(row)));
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

function showSide(side) {
  if (side === switchValue("side")) return;
  setSwitch("side", side);
  showListings();
}

function showStep(launch, kernel, step) {
  showSide(step.side ?? "host");
  drawing.light(launch, kernel, step);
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

/** A link can name what the page opens with, as in `#mode=bug&launch=2&step=3&theme=dark`. */
function openPage() {
  const wanted = new URLSearchParams(location.hash.slice(1));
  const position = (name, otherwise) => Math.max(0, (Number.parseInt(wanted.get(name), 10) || otherwise) - 1);
  const prefersDark = matchMedia("(prefers-color-scheme: dark)").matches;
  byId("dark").checked = wanted.has("theme") ? wanted.get("theme") === "dark" : prefersDark;
  showTheme();
  document.title = `${data.file} · chevronc explain`;
  byId("file").textContent = data.file;
  findComments(source);
  setSwitch("side", "host");
  setSwitch("mode", data.mode);
  setSwitch("mode", wanted.get("mode"));
  showMode();
  stepper.start(position("launch", 1), position("step", 2));
}

byId("mode").addEventListener("change", showMode);
byId("side").addEventListener("change", showOtherListings);
byId("headers").addEventListener("change", showOtherListings);
byId("dark").addEventListener("change", showTheme);
document.addEventListener("keydown", stepByKey);
openPage();
