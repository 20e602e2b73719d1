// Unpacks the page's data into rows, and decides which rows answer to a focus.
//
// A focus is a source line, as `file` and `line`. It may narrow that with a `column` and a `symbol`, or with `marks`:
// a test for each language that picks the very rows that it is about.

function unpack(texts, rows) {
  return rows.map(([text, file, line, column, symbol, isUsers], index) => ({
    number: index + 1,
    text: texts[text],
    file: texts[file],
    line,
    column,
    symbol: texts[symbol],
    isUsers: isUsers === 1,
  }));
}

/** The file itself, and then each of the user's headers under its name. */
export function sourceRows({ texts, source }) {
  return unpack(texts, source).flatMap((row, index, rows) => {
    const line = { ...row, number: row.line, symbol: undefined };
    const startsHeader = index > 0 && rows[index - 1].symbol !== row.symbol;
    return startsHeader ? [{ text: row.symbol, isFileName: true }, line] : [line];
  });
}

/** Without header code, only the user's own symbols remain, with an empty line wherever the listing had one. */
export function irRows(texts, packed, showsHeaders) {
  const rows = unpack(texts, packed);
  if (showsHeaders) return rows;
  return rows.filter((row, index) => row.isUsers || (row.text === "" && rows[index - 1]?.isUsers));
}

/** Maps each symbol of a view to its role and description. `explanation` is the host's. */
export function symbolTable(view, explanation) {
  const symbols = new Map(view.symbols.map(([name, description]) => [name, { description }]));
  const cast = (name, role) => symbols.has(name) && Object.assign(symbols.get(name), { role });
  for (const kernel of explanation?.kernels ?? []) {
    cast(kernel.stub, "stub");
    cast(kernel.device_name, view.explanation ? "handle" : "kernel");
  }
  for (const table of explanation?.tables ?? []) cast(table.symbol, "table");
  return symbols;
}

export function isAt(row, place) {
  return row.line > 0 && row.line === place.line && row.file === place.file;
}

export function isExact(row, focus, language) {
  if (language === "source") return isAt(row, focus);
  if (focus.marks) return focus.marks[language](row);
  return isAt(row, focus) && row.column === focus.column && row.symbol === focus.symbol;
}

/** The position of the row that answers best, or -1. Registration code bears a kernel's line too, and comes last. */
export function bestRow(rows, focus, language) {
  const tests = [
    (row) => isExact(row, focus, language),
    (row) => isAt(row, focus) && row.symbol === focus.symbol,
    (row) => isAt(row, focus) && !/^__(hip|cuda)_/.test(row.symbol),
    (row) => isAt(row, focus),
  ];
  return tests.reduce((found, test) => (found >= 0 ? found : rows.findIndex(test)), -1);
}

/** The focus on what some uses became. `cir` is the whole host listing, in which their line numbers count. */
export function focusOnUses(uses, cir, lines = uses.flatMap((use) => use.cir_lines)) {
  const operations = lines.map((number) => cir[number - 1]);
  const isCounterpart = (row) =>
    operations.some((operation) => row.symbol === operation.symbol && isAt(row, operation) && lowers(operation, row));
  const marks = { cir: (row) => lines.includes(row.number), llvm: isCounterpart };
  return { file: uses[0].place.file, line: uses[0].place.line, symbol: operations[0]?.symbol, marks };
}

/** Whether a line of LLVM IR from the same source line does the work of this CIR operation. */
function lowers(operation, row) {
  const symbol = operation.text.match(/@[\w.$]+/)?.[0];
  if (symbol) return row.text.includes(symbol);
  const instruction = operation.text.includes("cir.load") ? /= load ptr,/ : /(call|invoke) void %/;
  return row.column === operation.column && instruction.test(row.text);
}
