// The part of the page's address that follows the #. Writing it adds nothing to the history.
export class Address {
  static #DELAY = 150; // milliseconds; browsers limit how often the address may change

  /** @type {string | null} */
  #wanted = null;
  #waiting = false;

  read() {
    this.#wanted = null; // a write that is still waiting must not undo the reader's own link
    return location.hash.slice(1);
  }

  /** @param {string} text */
  write(text) {
    this.#wanted = text;
    this.#flush();
  }

  // The first change is written at once, and any that crowd behind it after a pause.
  #flush() {
    if (this.#waiting || this.#wanted === null) return;
    history.replaceState(null, "", `#${this.#wanted}`);
    this.#wanted = null;
    this.#waiting = true;
    setTimeout(() => {
      this.#waiting = false;
      this.#flush();
    }, Address.#DELAY);
  }
}
