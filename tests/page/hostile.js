import { all, click, expect, row, same, text, verdict } from "./user.js";

// Written in two parts, since this script stands in the page as well.
const END = ["<", "/script>"].join("");

verdict(() => {
  same(text("#file"), `<b>&amp;'"data"${END}.hip`);
  expect(document.title, /^<b>&amp;/);
  expect(row("source", 1).textContent, /^1\/\/ <.script>.script>document.title = 'taken'.*\/\* script \*\/ \u2028 é$/);
  same(text("#source .file"), "<img src=x onerror=alert(1)> /* script */.h");

  row("source", 5).click();
  expect(text("#cir .lit"), /@text/);
  expect(text("#llvm"), /<.script><img src=x>/);
  expect(text("#drawing"), /<u>underlined<.u>/);
  click("input[value=cuda]");
  expect(text("#cir .problem"), /error: <i>HIP only<.i>/);
  click("input[value=hip]");
  expect(text("#cir"), /cir.call/);

  same(all("img, i, u, #file *").length, 0);
  same(all("script").length, 3);
});
