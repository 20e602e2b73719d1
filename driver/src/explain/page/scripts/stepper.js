// The controls that choose a launch and walk through its steps.

import { byId, element } from "./elements.js";
import { fillSelect } from "./labels.js";
import { isSettled, kernelsOf, launchesOf, stepsOf } from "./steps.js";

export class Stepper {
  #explanation;
  #cir;
  #launches = [];
  #kernels = [];
  #steps = [];
  #position = 0;
  #isFollowing = false;

  /**
   * `onStep` is given the launch, its kernel and the step, whenever one of them changes. A fourth argument is true if
   * the stepper only follows the reader's choice in a listing.
   */
  constructor(onStep) {
    this.onStep = onStep;
    byId("launch").addEventListener("change", () => this.start(byId("launch").selectedIndex));
    byId("kernel").addEventListener("change", () => this.#plan(this.#position));
    byId("back").addEventListener("click", () => this.move(-1));
    byId("next").addEventListener("click", () => this.move(1));
  }

  /** Stays with the same launch and kernel, and as near to the same step as the new dialect allows. */
  show(explanation, cir) {
    const step = this.#steps[this.#position];
    [this.#explanation, this.#cir] = [explanation, cir];
    this.#launches = explanation ? launchesOf(explanation) : [];
    const labels = this.#launches.map(({ place, what, within }) => {
      const where = place.file === explanation.file ? "line " : `${place.file.split("/").at(-1)}:`;
      return `${where}${place.line}: ${what}${within && within !== "main" ? `, in ${within}` : ""}`;
    });
    fillSelect(byId("launch"), labels, byId("launch").selectedIndex);
    this.#chooseKernel(byId("kernel").selectedIndex);
    this.#plan(this.#position, step?.title);
  }

  /** Begins a launch at its own line, which is the step after registration. */
  start(launch, position = 1) {
    byId("launch").selectedIndex = Math.min(launch, this.#launches.length - 1);
    this.#chooseKernel(0);
    this.#plan(position);
  }

  /** Goes to the launch that `pick` chooses from all of them, if any. It is also given the current one. */
  follow(pick) {
    const launch = pick(this.#launches, this.#launch);
    if (!launch || launch === this.#launch) return;
    this.#isFollowing = true;
    this.start(this.#launches.indexOf(launch));
    this.#isFollowing = false;
  }

  move(distance) {
    if (this.#steps[this.#position + distance]) this.#go(this.#position + distance);
  }

  get #launch() {
    return this.#launches[byId("launch").selectedIndex];
  }

  get #kernel() {
    return this.#kernels[byId("kernel").selectedIndex];
  }

  #chooseKernel(position) {
    this.#kernels = this.#launch ? kernelsOf(this.#launch, this.#explanation) : [];
    const labels = this.#kernels.map((kernel) => `${isSettled(this.#launch) ? "holding" : "if it is"} ${kernel.name}`);
    fillSelect(byId("kernel"), labels, position);
    byId("kernel").hidden ||= Boolean(this.#launch.kernel);
  }

  #plan(position, title) {
    this.#steps = this.#launch ? stepsOf(this.#launch, this.#kernel, this.#explanation, this.#cir) : [];
    const items = this.#steps.map((step, index) => {
      const button = element("button", { type: "button", class: step.failed ? "failed" : undefined }, step.title);
      button.addEventListener("click", () => this.#go(index));
      return element("li", {}, button);
    });
    byId("steps").replaceChildren(...items);
    const same = this.#steps.findIndex((step) => step.title === title);
    this.#go(same >= 0 ? same : Math.min(position, this.#steps.length - 1));
  }

  #go(position) {
    this.#position = Math.max(position, 0);
    const step = this.#steps[position];
    for (const [index, button] of byId("steps").querySelectorAll("button").entries()) {
      button.ariaCurrent = index === position ? "step" : null;
    }
    // A button that is really disabled would drop the keyboard's focus.
    byId("back").ariaDisabled = String(position <= 0);
    byId("next").ariaDisabled = String(position >= this.#steps.length - 1);
    byId("step-text").textContent = step?.text ?? "There is no launch to step through.";
    if (step) this.onStep(this.#launch, this.#kernel, step, this.#isFollowing);
  }
}
