// The slider, with a tick at each frame that is worth stopping at.
class Timeline {
  #slider;

  constructor(element, frames, onStep) {
    const last = frames.length - 1;
    this.stops = frames.flatMap((frame, step) => (frame.stop ? [step] : []));
    for (const step of this.stops) {
      const tick = element.appendChild(document.createElement("i"));
      tick.className = `tick ${frames[step].stop}`;
      tick.style.setProperty("--share", step / (last || 1));
    }
    this.#slider = element.querySelector("input");
    this.#slider.max = last;
    this.#slider.oninput = () => onStep(Number(this.#slider.value));
  }

  show(step) {
    this.#slider.value = step;
  }

  // After the last stop comes the first again.
  stopAfter(step) {
    return this.stops.find((stop) => stop > step) ?? this.stops[0] ?? step;
  }
}
