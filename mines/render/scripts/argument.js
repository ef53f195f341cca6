// The lines of a step's proofs, as a list to go through. Line 0 stands for the whole step.
class Argument {
  #element;
  #controls;
  #template;
  #onLine;
  #proofs;
  #buttons = [];
  #line = 0;

  // `controls` gets the buttons of the `template` whenever there is more than one line.
  // `onLine` is told which line the reader wants.
  constructor(element, controls, template, onLine) {
    this.#element = element;
    this.#controls = controls;
    this.#template = template;
    this.#onLine = onLine;
  }

  static linesOf(proofs = []) {
    return proofs.flatMap((proof) => proof.lines);
  }

  // The list is built again only for other proofs, so that its buttons keep the focus.
  show(proofs, line) {
    if (proofs !== this.#proofs) this.#list(proofs);
    this.#line = line;
    this.#buttons.forEach((button, n) => (button.ariaCurrent = n + 1 === line ? "step" : null));
    this.#buttons[line - 1]?.scrollIntoView({ block: "nearest" });
    const count = this.#buttons.length;
    if (count > 1) {
      this.#part("previous-line").disabled = line === 0;
      this.#part("next-line").disabled = line === count;
      this.#part("line-count").textContent = line ? `Line ${line} of ${count}` : `${count} lines`;
    }
  }

  #list(proofs) {
    this.#proofs = proofs;
    this.#buttons = [];
    this.#element.replaceChildren();
    this.#controls.replaceChildren();
    if (Argument.linesOf(proofs).length > 1) {
      this.#controls.append(this.#template.content.cloneNode(true));
      this.#part("previous-line").onclick = () => this.#onLine(this.#line - 1);
      this.#part("next-line").onclick = () => this.#onLine(this.#line + 1);
    }
    for (const { heading, lines } of proofs ?? []) {
      if (heading) this.#element.appendChild(document.createElement("h2")).textContent = heading;
      this.#element.appendChild(document.createElement("ol")).append(...lines.map((line) => this.#item(line)));
    }
  }

  // Clicking the line that is shown goes back to the whole step.
  #item({ text, depth }) {
    const item = document.createElement("li");
    const button = item.appendChild(document.createElement("button"));
    const number = this.#buttons.push(button);
    item.style.setProperty("--depth", depth);
    button.value = number;
    setWords(button.appendChild(document.createElement("span")), text);
    button.onclick = () => this.#onLine(number === this.#line ? 0 : number);
    return item;
  }

  #part(id) {
    return this.#controls.querySelector("#" + id);
  }
}
