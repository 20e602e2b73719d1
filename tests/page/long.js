import { all, exact, expect, press, same, select, text, verdict } from "./user.js";

verdict(() => {
  press("source", "End", "ArrowUp");
  expect(text("#source .cursor"), /^4999 {2}k499<<</);
  expect(exact("cir"), /cir.call @_Z19__device_stub__k499Pi/);
  expect(exact("llvm"), /call void @_Z19__device_stub__k499Pi/);

  select("launch", 250);
  expect(exact("source"), /k250<<</);
  press("source", ".", ".", ".");
  expect(exact("llvm"), /amdgpu_kernel void @_Z4k250Pi/);
  const [box, view] = [all("#drawing .active.kernel")[0], all("#drawing")[0]].map((it) => it.getBoundingClientRect());
  same(box.top >= view.top && box.bottom <= view.bottom, true);

  same(all(".row").length < 200, true);
});
