// For instances.hip, in windows of several sizes.

import { all, expect, isSeenIn, press, same, select, step, text, verdict } from "./user.js";

function everyStepIsOnTheScreen(launch) {
  select("launch", launch);
  for (const title of text("#steps button").split("\n")) {
    step(title);
    const seen = (selector, box) => expect(`${title}: ${isSeenIn(selector, box)} in ${selector}`, /true/);
    for (const pane of ["#source", "#cir", "#llvm"]) {
      const lit = all(`${pane} .exact.cursor`)[0];
      const terms = lit.querySelectorAll(".symbol, .chevrons");
      const starts = [...(terms.length > 0 ? terms : [lit.firstChild])].map((term) => {
        const { top, bottom, left } = term.getBoundingClientRect();
        return { top, bottom, left, right: left + 20 };
      });
      seen(`${pane} .lines`, starts.find((start) => isSeenIn(`${pane} .lines`, start)) ?? starts[0]);
    }
    for (const box of all("#drawing .active.node rect")) seen("#drawing", box.getBoundingClientRect());
    seen("#stepper", all("#next")[0].getBoundingClientRect());
  }
  same(document.documentElement.scrollWidth <= innerWidth, true);
}

function labelsKeepWhatDiffers() {
  for (const role of ["handle", "stub", "entry", "kernel"]) {
    for (const line of ["text:not(.detail)", ".detail"]) {
      const labels = all(`#drawing .node.${role} ${line}`).map((node) => node.textContent);
      same(new Set(labels).size, 4);
    }
    for (const node of all(`#drawing .node.${role} text`)) {
      const [label, box] = [node, node.parentNode.querySelector("rect")].map((it) => it.getBoundingClientRect());
      expect(`${node.textContent}: ${label.right <= box.right}`, /true$/);
    }
  }
  expect(text("#launch option"), /<int.*\n.*<float.*\n.*<char/);
}

function theKeyboardReachesALinesEnd() {
  const reachesEnd = (pane) => {
    press(pane, ...Array(40).fill("ArrowRight"));
    const { top, bottom, right } = all(`#${pane} .cursor .text`)[0].getBoundingClientRect();
    same(isSeenIn(`#${pane} .lines`, { top, bottom, left: right - 20, right }), true);
    press(pane, ...Array(80).fill("ArrowLeft"));
    same(all(`#${pane} .lines`)[0].scrollLeft, 0);
  };
  select("launch", 4);
  for (const pane of ["source", "cir", "llvm"]) reachesEnd(pane);
}

verdict(() => {
  everyStepIsOnTheScreen(2);
  everyStepIsOnTheScreen(3);
  labelsKeepWhatDiffers();
  theKeyboardReachesALinesEnd();
});
