// Unpacks the page's data into rows, and decides which rows answer to a focus.
//
// A focus is a source line, as `file` and `line`. It may narrow that with a `symbol`, and with `marks`: a test for each
// language that picks the very rows that it is about. Its `term` is the symbol to bring into view in a long row.
//
// A row's `operation` is the line on which its CIR operation starts. Its `worker` is the operation whose instructions
// do its work, which is another one for what becomes an operand in LLVM IR.

function unpack(texts, rows) {
  return rows.map(([text, file, line, column, symbol, isUsers, operation, worker], index) => ({
    number: index + 1,
    text: texts[text],
    file: texts[file],
    line,
    column,
    symbol: texts[symbol],
    isUsers: isUsers === 1,
    operation,
    worker,
  }));
}

/** The file itself, and then each of the user's headers under its name. */
export function sourceRows(texts, source) {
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
  return focus.marks?.[language](row) ?? false;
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

/** Whether `row` is the line that declares the symbol of `other`. */
function isSameDeclaration(row, other) {
  return !row.operation && row.symbol === other.symbol && row.line === other.line && row.column === other.column;
}

/** The focus on rows of CIR or LLVM IR, and on their counterparts. */
export function focusOnRows(rows, { file, line } = rows[0], term = undefined) {
  const declarations = rows.filter((row) => !row.operation && row.symbol);
  const matching = (field) => {
    const operations = new Set(rows.map((row) => row[field]));
    return (row) =>
      row.operation ? operations.has(row.operation) : declarations.some((it) => isSameDeclaration(row, it));
  };
  return { file, line, term, symbol: rows[0]?.symbol, marks: { cir: matching("operation"), llvm: matching("worker") } };
}

/** `cir` is the whole host listing, in which the `lines` count. */
export function focusOnLines(cir, lines, place, term = undefined) {
  return focusOnRows(
    lines.map((number) => cir[number - 1]),
    place,
    term,
  );
}

export function focusOnSymbol({ file, line }, symbol, test = () => true) {
  const isMarked = (row) => row.symbol === symbol && test(row);
  return { file, line, symbol, term: symbol, marks: { cir: isMarked, llvm: isMarked } };
}
