// The steps of one launch or query, from registration to the running kernel.
//
// A step has a `title` and a `text`, the `parts` of the drawing that it lights, an `arrow` from the launch to one of
// them, and the `focus` and `side` that the listings show. It is `failed` if the launch ends there.

import { focusOnUses, isAt } from "./listing.js";

const KINDS_WITH_STEPS = ["direct_launch", "indirect_launch", "api_launch", "api_query"];

export function launchesOf(explanation) {
  return explanation.uses.filter((use) => KINDS_WITH_STEPS.includes(use.kind));
}

/** The kernels that a launch can reach. Where its pointer is not known, that is each kernel that could be in it. */
export function kernelsOf(launch, { kernels, uses }) {
  const named = (names) => kernels.filter((kernel) => names.has(kernel.name));
  if (launch.kernel) return named(new Set([launch.kernel]));
  if (launch.addresses.length > 0) {
    const ofKernels = launch.addresses.filter(({ role }) => role === "handle" || role === "stub");
    return named(new Set(ofKernels.map((address) => address.of)));
  }
  const fits = (kernel) => kernel.stub && (!launch.stub_type || kernel.stub_type === launch.stub_type);
  const taken = named(new Set(uses.filter((use) => !KINDS_WITH_STEPS.includes(use.kind)).map((use) => use.kernel)));
  return (taken.some(fits) ? taken : kernels).filter(fits);
}

/** The rows that come from `place` and hold `text`. */
function focusOnText(place, text, symbol) {
  const test = (row) => (symbol ? row.symbol === symbol : isAt(row, place)) && row.text.includes(text);
  return { file: place.file, line: place.line, symbol, marks: { cir: test, llvm: test } };
}

function registration({ kernel, registered }) {
  const where = kernel.registration ? "this file's constructor" : "the constructor of the file that defines it";
  const call = kernel.registration?.function ?? kernel.stub;
  return {
    title: "Register",
    text: `Before main, ${where} tells the runtime that the ${registered} of '${kernel.name}' stands for the device code called ${kernel.device_name}.`,
    parts: [registered, "entry", "entry>kernel"],
    focus: focusOnText(kernel.place, `@${call}(`),
  };
}

function push({ launch, prefix }) {
  return {
    title: "Push",
    text: `The launch gives its grid and block to __${prefix}PushCallConfiguration, which keeps them for the stub.`,
    parts: ["launch"],
    focus: focusOnText(launch.place, `@__${prefix}PushCallConfiguration(`),
  };
}

/** A pointer that is not settled in its own function may well have come from a table. */
function tablesBehind(launch) {
  return !launch.kernel && launch.addresses.length !== 1 && "tables";
}

function loadStub({ launch, kernel, cir }) {
  return {
    title: "Load stub",
    text: `The pointer holds the address of the handle of '${kernel.name}'. A handle is data and cannot be called, so the launch loads the stub's address out of it.`,
    parts: ["launch", tablesBehind(launch), "handle", "handle>stub"],
    arrow: "handle",
    focus: focusOnUses([launch], cir, launch.cir_lines.slice(0, 1)),
  };
}

function callStub({ launch, kernel, cir }) {
  const how = {
    direct_launch: `The launch names '${kernel.name}', so it calls the stub by name`,
    indirect_launch:
      launch.becomes === "stub_from_handle"
        ? `The launch calls what it loaded, the stub of '${kernel.name}'`
        : `The pointer holds the stub of '${kernel.name}', so the launch just calls it`,
  }[launch.kind];
  return {
    title: "Call stub",
    text: `${how}, with the kernel's arguments. This is an ordinary call on the host.`,
    parts: ["launch", "stub", launch.becomes === "stub" && tablesBehind(launch)],
    arrow: "stub",
    focus: focusOnUses([launch], cir, launch.cir_lines.slice(-1)),
  };
}

function lookUpFromStub({ kernel, prefix, registered }) {
  const own = registered === "handle" ? "the address of its handle" : "its own address";
  return {
    title: "Look up",
    text: `The stub pops the configuration, packs its arguments and gives ${prefix}LaunchKernel ${own}. The runtime finds that address in its registry.`,
    parts: ["stub", registered, "stub>entry", "entry"],
    focus: focusOnText(kernel.place, `@${prefix}LaunchKernel`, kernel.stub),
  };
}

function passAddress({ launch, kernel, cir, address }) {
  return {
    title: "Pass address",
    text: `The program gives the runtime the address of '${kernel.name}', which here is the address of its ${address}. No stub is called.`,
    parts: ["launch", tablesBehind(launch), address],
    arrow: address,
    focus: focusOnUses([launch], cir),
  };
}

function lookUpAddress({ launch, kernel, cir, address, registered }) {
  const failed = address !== registered;
  return {
    title: failed ? "Look-up fails" : "Look up",
    text: failed
      ? `The address is the stub of '${kernel.name}', but HIP registers the handle. The runtime finds nothing, and returns hipErrorInvalidDeviceFunction.`
      : `The runtime finds the ${address} of '${kernel.name}' in its registry, and so knows which device code is meant.`,
    parts: ["launch", address, !failed && "entry"],
    arrow: "entry",
    failed,
    focus: focusOnUses([launch], cir),
  };
}

function run({ kernel }) {
  const test = (row) => row.symbol === kernel.device_name;
  return {
    title: "Run",
    text: `The device runs ${kernel.device_name} once for each thread of the grid. This is the only place where the kernel's body exists.`,
    parts: ["entry", "entry>kernel", "kernel"],
    side: "device",
    focus: { file: kernel.place.file, line: kernel.place.line, marks: { cir: test, llvm: test } },
  };
}

function withoutKernel(launch, cir) {
  const failed = launch.addresses.length > 0;
  const text = failed ? launch.why : `${launch.why} This file names no kernel that the pointer could hold.`;
  return {
    title: failed ? "No kernel" : "Unknown kernel",
    text,
    parts: ["launch"],
    failed,
    focus: focusOnUses([launch], cir),
  };
}

export function stepsOf(launch, kernel, explanation, cir) {
  if (!kernel) return [withoutKernel(launch, cir)];
  const [prefix, address] = [explanation.dialect, explanation.kernel_address];
  const registered = prefix === "hip" ? "handle" : "stub";
  const makers = launch.kind.startsWith("api_")
    ? [passAddress, lookUpAddress, launch.kind === "api_launch" && address === registered && run]
    : [push, launch.becomes === "stub_from_handle" && loadStub, callStub, lookUpFromStub, run];
  const context = { launch, kernel, cir, prefix, address, registered };
  return [registration, ...makers].filter((make) => make).map((make) => make(context));
}
