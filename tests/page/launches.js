import { all, click, exact, expect, pointAt, press, row, same, select, text, verdict } from "./user.js";

function opensOnTheUsersCode() {
  expect(exact("source"), /table\[count\]<<</);
  expect(exact("cir"), /cir.call @__hipPushCallConfiguration/);
  same(performance.getEntriesByType("resource").length, 0);
  press("cir", "End");
  same(text("#cir").includes("_Z9hipMallocIiE10hipError_tPPT_m(%arg0"), false);
}

function linesLightTheirCounterparts() {
  pointAt(row("source", 9));
  expect(exact("cir"), /@table = .*global_view<@_Z5twicePi>/);
  expect(exact("llvm"), /^@table = .*ptr @_Z5twicePi/);
  expect(text("#note"), /Constant address of 'twice'/);

  pointAt(row("source", 15));
  expect(exact("cir"), /cir.load .*\n.*cir.call %/);
  expect(exact("llvm"), /= load ptr, .*\n.*call void %/);

  const rowWith = (pane, words) => all(`#${pane} .row`).find((node) => node.textContent.includes(words));
  pointAt(row("source", 14));
  pointAt(rowWith("llvm", "hipMalloc"));
  expect(exact("cir"), /cir.call @_Z9hipMalloc/);
  expect(exact("source"), /hipMalloc/);

  pointAt(row("source", 17));
  pointAt(rowWith("cir", "cir.get_global @_Z5twicePi"));
  expect(exact("source"), /hipLaunchKernel/);
}

function termsSayWhatTheyAre() {
  row("source", 17).click();
  pointAt(all("#cir .exact .symbol").find((node) => node.textContent === "@_Z5twicePi"));
  expect(text("#tip:not([hidden])"), /The handle of 'twice'/);
  press("cir", "ArrowRight");
  expect(text("#tip:not([hidden])"), /Takes the address of a function or global/);
  press("cir", "Escape");
  same(document.getElementById("tip").hidden, true);
}

function theKeyboardMovesTheLight() {
  press("source", "Home", "ArrowDown");
  expect(exact("source"), /void fill/);
  expect(text("#note"), /the stub _Z19__device_stub__fillPi and the handle _Z4fillPi/);
  expect(text("#cir .lit"), /_Z4fillPi/);
}

function switchesKeepTheLine() {
  row("source", 8).click();
  click("input[value=cuda]");
  expect(exact("llvm"), /^@table = .*ptr @_Z19__device_stub__fillPi/);
  same(all("#drawing .node.handle").length, 0);
  click("input[value=hip]");
  same(all("#drawing .node.handle").length, 2);
  same(all("#drawing .node.table").length, 2);

  row("source", 3).click();
  click("input[value=device]");
  expect(text("#cir .lit"), /cir.call_llvm_intrinsic "amdgcn.workitem.id.x"/);
  expect(text("#llvm .lit"), /llvm.amdgcn.workitem.id.x/);
  click("input[value=cuda]");
  expect(text("#llvm .lit"), /llvm.nvvm.read.ptx.sreg.tid.x/);
  click("input[value=hip]");
  click("input[value=host]");

  click("#headers");
  press("cir", "Home");
  expect(text("#cir .cursor"), /^1!/);
  click("#headers");

  const background = () => getComputedStyle(document.body).backgroundColor;
  const before = background();
  click("#dark");
  same(background() === before, false);
}

function aLaunchSteps() {
  select("launch", 0);
  select("kernel", 1);
  same(text("#steps button"), "Register\nPush\nLoad stub\nCall stub\nLook up\nRun");
  click("#back");
  expect(exact("llvm"), /call i32 @__hipRegisterFunction\(ptr %0, ptr @_Z5twicePi/);
  click("#next");
  click("#next");
  expect(exact("cir"), /^ *%\d+ = cir.load [^\n]*$/);
  expect(text("#drawing .active.handle"), /_Z5twicePi/);
  press("source", ".");
  expect(exact("llvm"), /^ *call void %[^\n]*$/);
  press("source", ".");
  expect(exact("llvm"), /@hipLaunchKernel\(ptr noundef @_Z5twicePi/);
  press("source", ".", ".");
  expect(exact("llvm"), /define .*amdgpu_kernel void @_Z5twicePi/);
  expect(text("#drawing .active.kernel"), /twice/);

  click("input[value=cuda]");
  same(text("#steps button"), "Register\nPush\nCall stub\nLook up\nRun");
  expect(exact("llvm"), /define .*ptx_kernel void @_Z5twicePi/);
}

function theBugFailsTheLookUp() {
  click("input[value=bug]");
  select("launch", 1);
  click("#next");
  expect(text("#step-text"), /the stub of 'twice', but HIP registers the handle/);
  expect(text("#drawing .failed.stub"), /twice/);
  click("input[value=hip]");
  same(text("#steps button"), "Register\nPass address\nLook up\nRun");
  same(all("#drawing .failed").length, 0);
}

verdict(() => {
  opensOnTheUsersCode();
  linesLightTheirCounterparts();
  termsSayWhatTheyAre();
  theKeyboardMovesTheLight();
  switchesKeepTheLine();
  aLaunchSteps();
  theBugFailsTheLookUp();
});
