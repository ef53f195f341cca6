import { Address } from "./address.js";

// Keeps the reader's place in the address: #step=12, #step=12&line=3 or #step=12&cell=4,7.
export class Link {
  #first;
  #address = new Address();

  /** @param {number} first The page counts its steps from 0, and its reader from this. */
  constructor(first) {
    this.#first = first;
  }

  /** @param {number} step */
  to(step) {
    return `#step=${step + this.#first}`;
  }

  // What is missing or malformed is null. A bare #12 is a step.
  read() {
    const fields = new URLSearchParams(this.#address.read().replace(/^(?=\d+$)/, "step="));
    const [step, line] = ["step", "line"].map((name) => {
      const text = fields.get(name) ?? "";
      return /^\d+$/.test(text) ? Number(text) : null;
    });
    return { step: step === null ? null : step - this.#first, line, cell: fields.get("cell") };
  }

  /** @param {{step: number, line: number, cell?: string}} place */
  write({ step, line, cell }) {
    const fields = new URLSearchParams({ step: String(step + this.#first) });
    if (line) fields.set("line", String(line));
    if (cell !== undefined) fields.set("cell", cell);
    this.#address.write(String(fields).replaceAll("%2C", ","));
  }
}
