// For samples/kernel_table.hip, whose launch has stack slots at the same source column as its load of the stub.

import { all, exact, expect, leave, pointAt, same, step, text, verdict } from "./user.js";

verdict(() => {
  step("Load stub");
  const loads = { cir: exact("cir"), llvm: exact("llvm") };
  expect(loads.cir, /^ *%\w+ = cir.load [^\n]*$/);
  expect(loads.llvm, /^ *%\w+ = load ptr, [^\n]*$/);
  for (const pane of ["cir", "llvm"]) {
    pointAt(all(`#${pane} .exact`)[0]);
    same(text("#cir .exact .text"), loads.cir);
    same(text("#llvm .exact .text"), loads.llvm);
    leave(pane);
  }

  // A cast becomes no instruction, so it lights the one that uses its value.
  pointAt(all("#cir .exact")[0].previousSibling);
  expect(exact("cir"), /cir.cast bitcast/);
  same(exact("llvm"), loads.llvm);
});
