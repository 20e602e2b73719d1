// Colours one line of source, CIR or LLVM IR, and gives its terms their tips.

import { classNames, element } from "./elements.js";
import { meaningOfRuntimeSymbol, meaningOfWord } from "./glossary.js";

/** The rest of a longer line is shown plain. */
const LONGEST_COLOURED = 2000;

const SOURCE_TOKEN =
  /(?<comment>\/\/.*|\/\*.*?(?:\*\/|$))|(?<literal>"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|\b\d[\w.]*)|(?<chevrons><<<|>>>)|(?<word>^\s*#\s*\w+|[\w\p{L}\p{N}]+)/gu;
const IR_TOKEN =
  /[@$](?<symbol>"[^"]*"|[\w.$]+)|(?<literal>c?"[^"]*")|(?<comment>;.*)|(?<type>![\w.]+|(?<!-)[<>]+|\{llvm\.[^}]*\})|%[\w.]+|#?(?<word>[a-z_][\w.]*)/g;

const KEYWORDS = new Set(
  `alignas auto bool break case catch char class const constexpr continue decltype default delete do double else enum
  extern false float for goto if inline int long namespace new nullptr operator private public reinterpret_cast return
  short signed sizeof static static_cast struct switch template this throw true try typedef typename union unsigned
  using virtual void volatile while __global__ __device__ __host__ __shared__ __constant__ __managed__`.split(/\s+/),
);

function split(text, pattern, decorate) {
  const pieces = [];
  let end = 0;
  for (const match of text.slice(0, LONGEST_COLOURED).matchAll(pattern)) {
    const attributes = decorate(match.groups);
    if (!attributes) continue;
    pieces.push(text.slice(end, match.index), element("span", attributes, match[0]));
    end = match.index + match[0].length;
  }
  return [...pieces, text.slice(end)];
}

function kindOf(groups) {
  const kind = Object.keys(groups).find((name) => groups[name] !== undefined);
  return kind && { class: kind };
}

function decorateSource(groups) {
  if (groups.word === undefined) return kindOf(groups);
  return (KEYWORDS.has(groups.word) || groups.word.includes("#")) && { class: "keyword" };
}

export function colourSource({ text, startsInComment }) {
  if (!startsInComment) return split(text, SOURCE_TOKEN, decorateSource);
  const end = text.includes("*/") ? text.indexOf("*/") + 2 : text.length;
  return [element("span", { class: "comment" }, text.slice(0, end)), ...colourSource({ text: text.slice(end) })];
}

/** Marks the rows that start inside a block comment. */
export function findComments(rows) {
  let isOpen = false;
  for (const row of rows) {
    row.startsInComment = isOpen;
    const text = isOpen ? `/*${row.text}` : row.text;
    const last = text.includes("/*") ? [...text.matchAll(SOURCE_TOKEN)].at(-1)?.groups.comment : undefined;
    isOpen = Boolean(last?.startsWith("/*") && !last.slice(2).endsWith("*/"));
  }
}

/** Both languages write a name's other bytes as `\C3`, between quotes. */
function symbolName(written) {
  const decode = (escapes) => {
    const bytes = escapes.match(/\w\w/g).map((digits) => Number.parseInt(digits, 16));
    return new TextDecoder().decode(Uint8Array.from(bytes));
  };
  return written.replaceAll('"', "").replace(/(?:\\[0-9A-F]{2})+/g, decode);
}

/** `symbols` maps a name to its role and its description. */
export function colourIr(language, symbols, { text }) {
  return split(text, IR_TOKEN, (groups) => {
    if (groups.symbol !== undefined) {
      const name = symbolName(groups.symbol);
      const { role, description } = symbols.get(name) ?? {};
      return {
        class: classNames("symbol", role),
        "data-name": name,
        "data-tip": meaningOfRuntimeSymbol(name) ?? description,
      };
    }
    if (groups.word === undefined) return kindOf(groups);
    const meaning = meaningOfWord(language, groups.word);
    return meaning && { class: "keyword", "data-tip": meaning };
  });
}
