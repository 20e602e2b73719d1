import { all, click, clickOn, exact, expect, pointAt, row, same, select, step, text, verdict } from "./user.js";

const MANGLED_TYPES = ["i", "f", "c"];

function instancesThatPrintAlikeStayApart() {
  for (const [position, type] of MANGLED_TYPES.entries()) {
    const own = new RegExp(`^[^\\n]*4fillI${type}E[^\\n]*$`);
    select("launch", position);
    step("Call stub");
    expect(exact("llvm"), own);
    expect(text("#drawing .active.stub title").replace("\n", " "), own);
    step("Run");
    expect(exact("llvm"), new RegExp(`^define .*amdgpu_kernel .*4fillI${type}E`));
  }
}

function aGuessIsCalledOne() {
  select("launch", 3);
  expect(text("#kernel option"), /^if it is größe$/);
  for (const title of ["Register", "Pass address", "Look up", "Run"]) {
    step(title);
    expect(text("#step-text"), /^The kernel is not known until the program runs. Suppose it is 'größe'/);
  }
  select("launch", 4);
  expect(text("#step-text"), /^The launch gives/);
}

function aClickChoosesTheLaunch() {
  const chosen = () => document.getElementById("launch").selectedIndex;
  row("source", 5).click();
  same(chosen(), 3);
  expect(exact("source"), /by_address/);
  expect(text("#drawing .launch.node"), /line 5/);
  clickOn(row("source", 10).querySelectorAll(".chevrons")[2]);
  same(chosen(), 5);
  clickOn(row("source", 10).querySelector(".chevrons"));
  same(chosen(), 4);

  select("launch", 1);
  step("Call stub");
  row("source", 3).click();
  same(chosen(), 1);
}

function everyNameHasItsTip() {
  select("launch", 4);
  step("Call stub");
  for (const pane of ["cir", "llvm"]) {
    pointAt(all(`#${pane} .exact .symbol`)[0]);
    expect(text("#tip:not([hidden])"), /^The stub of 'größe'/);
  }
}

function variablesAreExplained() {
  row("source", 12).click();
  expect(text("#note"), /Mention of 'total'. The shadow's address is only a key/);
  expect(exact("llvm"), /call .*hipMemcpyToSymbol.*@total/);
  click("input[value=device]");
  same(text("#cir .status"), "no code from line 12");
}

verdict(() => {
  instancesThatPrintAlikeStayApart();
  aGuessIsCalledOne();
  aClickChoosesTheLaunch();
  everyNameHasItsTip();
  variablesAreExplained();
});
