// For samples/template_kernels.hip, whose one launch has two instances.

import { all, exact, expect, same, select, step, text, verdict } from "./user.js";

/** The function that the lit row of a pane lies in, found by going up to its first line. */
function functionAround(pane) {
  const lines = all(`#${pane} .lines`)[0];
  const number = (node) => Number(node.firstChild.textContent);
  const lit = number(all(`#${pane} .exact`)[0]);
  for (;;) {
    const start = all(`#${pane} .row`).findLast(
      (node) => number(node) < lit && /cir.func |define /.test(node.textContent),
    );
    if (start || lines.scrollTop === 0) return start.textContent;
    lines.scrollTop -= 100;
    lines.dispatchEvent(new Event("scroll"));
  }
}

verdict(() => {
  for (const [position, [kernel, caller]] of [
    ["_Z5scaleIiLi2EE", "_Z6scaledILi2EiE"],
    ["_Z5scaleIdLi3EE", "_Z6scaledILi3EdE"],
  ].entries()) {
    select("launch", position);
    step("Register");
    expect(exact("llvm"), new RegExp(`^[^\\n]*@__hipRegisterFunction\\(ptr %0, ptr @${kernel}[^\\n]*$`));
    expect(exact("cir"), /^[^\n]*@__hipRegisterFunction[^\n]*$/);
    same(all("#note p").length, 1);
    step("Push");
    expect(text("#cir .exact"), /^[^\n]*@__hipPushCallConfiguration[^\n]*$/);
    for (const pane of ["cir", "llvm"]) expect(functionAround(pane), new RegExp(caller));
  }
});
