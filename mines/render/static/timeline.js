import { make, within } from "./dom.js";

// The slider, with a tick at each frame that is worth stopping at.
export class Timeline {
  #slider;

  /**
   * @param {HTMLElement} element
   * @param {import("./page.js").Frame[]} frames
   * @param {(step: number) => void} onStep
   */
  constructor(element, frames, onStep) {
    const last = frames.length - 1;
    this.stops = frames.flatMap((frame, step) => (frame.stop ? [step] : []));
    for (const step of this.stops) {
      const tick = element.appendChild(make("i", { className: `tick ${frames[step].stop}` }));
      tick.style.setProperty("--share", String(step / (last || 1)));
    }
    this.#slider = within(element, "input", HTMLInputElement);
    this.#slider.max = String(last);
    this.#slider.oninput = () => onStep(Number(this.#slider.value));
  }

  /** @param {number} step */
  show(step) {
    this.#slider.value = String(step);
  }

  /**
   * After the last stop comes the first again.
   * @param {number} step
   */
  stopAfter(step) {
    return this.stops.find((stop) => stop > step) ?? this.stops[0] ?? step;
  }
}
