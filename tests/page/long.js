import { all, click, exact, expect, leave, pointAt, press, row, same, select, text, verdict } from "./user.js";

verdict(() => {
  press("source", "End", "ArrowUp");
  expect(text("#source .cursor"), /^4999 {2}k499<<</);
  expect(exact("cir"), /cir.call @_Z19__device_stub__k499Pi/);
  expect(exact("llvm"), /call void @_Z19__device_stub__k499Pi/);

  // The device's listings are shorter than the host's, and have nothing for this line.
  click("input[value=device]");
  for (const pane of ["cir", "llvm"]) {
    const view = all(`#${pane} .lines`)[0].getBoundingClientRect();
    const middle = document.elementFromPoint(view.left + 50, (view.top + view.bottom) / 2);
    same(Boolean(middle.closest(".row")), true);
  }
  click("input[value=host]");

  const chosen = [exact("cir"), exact("llvm")].join();
  expect(chosen, /k499Pi/);
  pointAt(row("source", 4981));
  expect(text("#cir .lit"), /k498Pi/);
  leave("source");
  same([exact("cir"), exact("llvm")].join(), chosen);

  select("launch", 250);
  expect(exact("source"), /k250<<</);
  press("source", ".", ".", ".");
  expect(exact("llvm"), /amdgpu_kernel void @_Z4k250Pi/);
  const [box, view] = [all("#drawing .active.kernel")[0], all("#drawing")[0]].map((it) => it.getBoundingClientRect());
  same(box.top >= view.top && box.bottom <= view.bottom, true);

  same(all(".row").length < 200, true);
});
