import { make, setWords } from "./dom.js";

/** @typedef {import("./board.js").Marks & {text: string, depth: number}} Line */
/** @typedef {{heading: string, lines: Line[]}} Proof */

// The lines of a step's proofs, as a list to go through. Line 0 stands for the whole step.
export class Argument {
  #element;
  #controls;
  #onLine;
  /** @type {Proof[] | undefined} */
  #proofs;
  /** @type {HTMLButtonElement[]} */
  #buttons = [];
  #line = 0;
  #previous = make("button", { id: "previous-line" }, "↑ Previous");
  #next = make("button", { id: "next-line" }, "↓ Next line");
  #count = make("span", { id: "line-count", className: "small", ariaLive: "polite" });

  /**
   * @param {HTMLElement} element
   * @param {HTMLElement} controls It gets buttons whenever there is more than one line.
   * @param {(line: number) => void} onLine It is told which line the reader wants.
   */
  constructor(element, controls, onLine) {
    this.#element = element;
    this.#controls = controls;
    this.#onLine = onLine;
    this.#previous.onclick = () => onLine(this.#line - 1);
    this.#next.onclick = () => onLine(this.#line + 1);
  }

  /** @param {Proof[]} proofs */
  static linesOf(proofs = []) {
    return proofs.flatMap((proof) => proof.lines);
  }

  /**
   * The list is built again only for other proofs, so that its buttons keep the focus.
   * @param {Proof[] | undefined} proofs
   * @param {number} line
   */
  show(proofs, line) {
    if (proofs !== this.#proofs) this.#list(proofs);
    this.#line = line;
    this.#buttons.forEach((button, n) => {
      button.ariaCurrent = n + 1 === line ? "step" : null;
    });
    this.#buttons[line - 1]?.scrollIntoView({ block: "nearest" });
    const count = this.#buttons.length;
    this.#previous.disabled = line === 0;
    this.#next.disabled = line === count;
    this.#count.textContent = line ? `Line ${line} of ${count}` : `${count} lines`;
  }

  /** @param {Proof[] | undefined} proofs */
  #list(proofs) {
    this.#proofs = proofs;
    this.#buttons = [];
    this.#element.replaceChildren();
    this.#controls.replaceChildren();
    if (Argument.linesOf(proofs).length > 1) {
      this.#controls.append(this.#previous, this.#next, this.#count);
    }
    for (const { heading, lines } of proofs ?? []) {
      if (heading) this.#element.append(make("h2", {}, heading));
      this.#element.append(make("ol", {}, ...lines.map((line) => this.#item(line))));
    }
  }

  /**
   * Clicking the line that is shown goes back to the whole step.
   * @param {Line} line
   */
  #item({ text, depth }) {
    const button = make("button", {}, setWords(make("span"), text));
    const item = make("li", {}, button);
    const number = this.#buttons.push(button);
    item.style.setProperty("--depth", String(depth));
    button.value = String(number);
    button.onclick = () => this.#onLine(number === this.#line ? 0 : number);
    return item;
  }
}
