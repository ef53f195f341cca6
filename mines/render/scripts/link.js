// Keeps the reader's place in the address: #step=12, #step=12&line=3 or #step=12&cell=4,7.
class Link {
  static #DELAY = 150; // milliseconds; browsers limit how often the address may change

  #first;
  #wanted = null;
  #waiting = false;

  // The page counts its steps from 0, and its reader counts them from `first`.
  constructor(first) {
    this.#first = first;
  }

  to(step) {
    return `#step=${step + this.#first}`;
  }

  // What is missing or malformed is null. A bare #12 is a step.
  read() {
    const fields = new URLSearchParams(location.hash.slice(1).replace(/^(?=\d+$)/, "step="));
    const number = (name) => (/^\d+$/.test(fields.get(name)) ? Number(fields.get(name)) : null);
    this.#wanted = null; // a write that is still waiting must not undo the reader's own link
    const step = number("step") === null ? null : number("step") - this.#first;
    return { step, line: number("line"), cell: fields.get("cell") };
  }

  write({ step, line, cell }) {
    const fields = new URLSearchParams({ step: step + this.#first });
    if (line) fields.set("line", line);
    if (cell !== undefined) fields.set("cell", cell);
    this.#wanted = "#" + String(fields).replaceAll("%2C", ",");
    this.#flush();
  }

  // The first change is written at once, and any that crowd behind it after a pause.
  #flush() {
    if (this.#waiting || this.#wanted === null) return;
    history.replaceState(null, "", this.#wanted);
    this.#wanted = null;
    this.#waiting = true;
    setTimeout(() => {
      this.#waiting = false;
      this.#flush();
    }, Link.#DELAY);
  }
}
