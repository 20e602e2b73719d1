// The sentences under the listings, which say what the focused line's kernels, variables and uses become.

import { element } from "./elements.js";
import { isAt } from "./listing.js";

function sentence(heading, text) {
  return element("p", {}, heading && element("b", {}, `${heading[0].toUpperCase()}${heading.slice(1)}. `), text);
}

function aboutKernel({ name, stub, handle, device_name: deviceName }) {
  const onHost = stub ? `the stub ${stub}${handle ? ` and the handle ${handle}` : ""}` : "nothing, as nothing needs it";
  return sentence(`kernel '${name}'`, `On the host it becomes ${onHost}. On the device it is ${deviceName}.`);
}

function aboutVariable({ name, kind, shadow, pointer }) {
  const text = pointer
    ? `Both sides share it, and the host reaches it through the pointer ${pointer}.`
    : `It lives on the device. The host has only its shadow, ${shadow}, whose address is the runtime's key for it.`;
  return sentence(`__${kind}__ variable '${name}'`, text);
}

/** A line of a template stands for all its instances, but a focus on one instance's code is about that alone. */
function narrowed(items, isMeant) {
  return items.some(isMeant) ? items.filter(isMeant) : items;
}

export function notesOn(focus, explanation, isInHeader) {
  if (!explanation) return [sentence("", "The file does not compile in this dialect.")];
  const here = (list) => (focus ? explanation[list].filter((item) => isAt(item.place, focus)) : []);
  const symbols = [focus?.symbol, focus?.term].filter((symbol) => symbol && !focus.isWholeLine);
  const kernels = narrowed(here("kernels"), (it) =>
    [it.stub, it.handle, it.device_name].some((name) => symbols.includes(name)),
  );
  const uses = [...narrowed(here("uses"), (it) => symbols.includes(it.within_symbol)), ...here("variable_uses")];
  const reasons = [...new Set(uses.map((use) => use.why))].map((why) => {
    const whats = new Set(uses.filter((use) => use.why === why).map((use) => use.what));
    return sentence([...whats].join(", "), why);
  });
  const notes = [...kernels.map(aboutKernel), ...here("variables").map(aboutVariable), ...reasons];
  if (notes.length > 0) return notes;
  return [
    sentence("", isInHeader ? `This comes from a header: ${focus.file}, line ${focus.line}.` : explanation.summary),
  ];
}
