// For samples/two_files, whose main.hip has no device code, with only the first half of the fix.

import { all, click, exact, expect, same, select, step, text, verdict } from "./user.js";

verdict(() => {
  same(all("input[value=half]:checked").length, 1);
  expect(text("#unit option"), /main.*\n.*kernels.*\n.*table/);
  step("Register");
  expect(text("#step-text"), /the constructor of .*kernels.hip tells/);
  step("Run");
  expect(text("#step-text"), /in the device code of .*kernels.hip/);
  for (const pane of ["cir", "llvm"])
    expect(text(`#${pane} .empty`), /^None of this file's own lines becomes device code/);

  select("unit", 1);
  click("input[value=host]");
  expect(exact("source"), /address_of_increment/);
  same(text("#step-text"), "There is no launch to step through.");

  select("unit", 2);
  same(text("#steps button"), "Register\nPush\nCall fails");
});
