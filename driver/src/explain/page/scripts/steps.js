// The steps of one launch or query, from registration to the running kernel.
//
// A step has a `title` and a `text`, the `parts` of the drawing that it lights, an `arrow` from the launch to one of
// them, and the `focus` and `side` that the listings show. It is `failed` if the launch ends there, and `isSupposed`
// if the file does not settle which kernel the launch means.

import { focusOnLines, focusOnRows, focusOnSymbol } from "./listing.js";

const KINDS_WITH_STEPS = ["direct_launch", "indirect_launch", "api_launch", "api_query"];

export function launchesOf(explanation) {
  return explanation.uses.filter((use) => KINDS_WITH_STEPS.includes(use.kind));
}

export function kernelsOf({ candidates }, { kernels }) {
  const names = new Set(candidates);
  return kernels.filter((kernel) => names.has(kernel.name));
}

export function isSettled(launch) {
  return Boolean(launch.kernel) || launch.addresses.length === 1;
}

function registration({ kernel, registered, cir }) {
  const home = kernel.defined_in ?? "the file that defines it";
  const where = kernel.registration ? "this file's constructor" : `the constructor of ${home}`;
  return {
    title: "Register",
    text: `Before main, ${where} tells the runtime that the ${registered} of '${kernel.name}' stands for the device code called ${kernel.device_name}.`,
    parts: [registered, "entry", "entry>kernel"],
    focus: kernel.registration
      ? focusOnLines(cir, [kernel.registration.cir_line], kernel.place, kernel[registered])
      : focusOnSymbol(kernel.place, kernel.stub),
  };
}

function push({ launch, prefix, cir }) {
  return {
    title: "Push",
    text: `The launch gives its grid and block to __${prefix}PushCallConfiguration, which keeps them for the stub.`,
    parts: ["launch"],
    focus: focusOnLines(cir, launch.push_cir_line ? [launch.push_cir_line] : [], launch.place),
  };
}

/** A pointer that is not settled in its own function may well have come from a table. */
function tablesBehind(launch) {
  return !launch.kernel && launch.addresses.length !== 1 && "tables";
}

function loadStub({ launch, kernel, cir, address }) {
  const failed = address !== "handle";
  return {
    title: failed ? "Load fails" : "Load stub",
    text: failed
      ? `The pointer holds the stub of '${kernel.name}', and the launch loads from it as from a handle. It gets machine code in place of an address.`
      : `The pointer holds the address of the handle of '${kernel.name}'. A handle is data and cannot be called, so the launch loads the stub's address out of it.`,
    parts: ["launch", tablesBehind(launch), address, !failed && "handle>stub"],
    arrow: address,
    failed,
    focus: focusOnLines(cir, launch.cir_lines.slice(0, 1), launch.place),
  };
}

function callHandle({ launch, kernel, cir }) {
  return {
    title: "Call fails",
    text: `The pointer holds the handle of '${kernel.name}', and the launch calls it without loading the stub: a jump into data.`,
    parts: ["launch", tablesBehind(launch), "handle"],
    arrow: "handle",
    failed: true,
    focus: focusOnLines(cir, launch.cir_lines, launch.place),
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
    parts: ["launch", launch.becomes === "stub" && tablesBehind(launch), "stub"],
    arrow: "stub",
    focus: focusOnLines(cir, launch.cir_lines.slice(-1), launch.place),
  };
}

function lookUpFromStub({ kernel, prefix, registered, cir }) {
  const own = registered === "handle" ? "the address of its handle" : "its own address";
  const calls = cir.filter((row) => row.symbol === kernel.stub && row.text.includes(`@${prefix}LaunchKernel`));
  return {
    title: "Look up",
    text: `The stub pops the configuration, packs its arguments and gives ${prefix}LaunchKernel ${own}. The runtime finds that address in its registry.`,
    parts: ["stub", registered, "stub>entry", "entry"],
    focus: calls.length > 0 ? focusOnRows(calls, kernel.place) : focusOnSymbol(kernel.place, kernel.stub),
  };
}

function passAddress({ launch, kernel, cir, address }) {
  return {
    title: "Pass address",
    text: `The program gives the runtime the address of '${kernel.name}', which here is the address of its ${address}. No stub is called.`,
    parts: ["launch", tablesBehind(launch), address],
    arrow: address,
    focus: focusOnLines(cir, launch.cir_lines, launch.place),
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
    focus: focusOnLines(cir, launch.cir_lines, launch.place),
  };
}

function run({ kernel }) {
  const where = kernel.is_defined
    ? "This is the only place where the kernel's body exists."
    : `Its body is in the device code of ${kernel.defined_in ?? "the file that defines it"}.`;
  return {
    title: "Run",
    text: `The device runs ${kernel.device_name} once for each thread of the grid. ${where}`,
    parts: ["entry", "entry>kernel", "kernel"],
    side: "device",
    focus: focusOnSymbol(kernel.place, kernel.device_name),
  };
}

/** The only step of a launch that reaches none of the kernels that this file knows. */
function withoutKernel(launch, cir) {
  const { addresses, why } = launch;
  const foreign = addresses.find(({ role }) => role === "handle" || role === "stub");
  const failed = !foreign && addresses.length > 0 && addresses.every((address) => address.defined_in);
  const step = { parts: ["launch"], failed, focus: focusOnLines(cir, launch.cir_lines, launch.place) };
  if (failed) return { ...step, title: "No kernel", text: why };
  if (foreign) {
    const text = `'${foreign.of}' is a kernel that ${foreign.defined_in} defines and registers. ${why}`;
    return { ...step, title: "Another file's kernel", text };
  }
  const text = addresses.length > 0 ? why : `${why} This file names no kernel that the pointer could hold.`;
  return { ...step, title: "Unknown kernel", text };
}

function makersOf(launch, address) {
  if (launch.kind === "api_query") return [passAddress, lookUpAddress];
  if (launch.kind === "api_launch") return [passAddress, lookUpAddress, run];
  if (launch.becomes === "stub_from_handle") return [push, loadStub, callStub, lookUpFromStub, run];
  if (launch.kind === "indirect_launch" && address === "handle") return [push, callHandle];
  return [push, callStub, lookUpFromStub, run];
}

export function stepsOf(launch, kernel, explanation, cir) {
  if (!kernel) return [withoutKernel(launch, cir)];
  const prefix = explanation.dialect;
  const address = launch.addresses.find((it) => it.of === kernel.name)?.role ?? explanation.kernel_address;
  const context = { launch, kernel, cir, prefix, address, registered: prefix === "hip" ? "handle" : "stub" };
  const isSupposed = !isSettled(launch);
  const supposition = isSupposed
    ? `The kernel is not known until the program runs. Suppose it is '${kernel.name}'. `
    : "";

  const steps = [];
  for (const make of [registration, ...makersOf(launch, address)]) {
    const step = make(context);
    steps.push({ ...step, isSupposed, text: supposition + step.text });
    if (step.failed) break;
  }
  return steps;
}
