// How each cell came to be as it is. origins.py writes the notes, and page_data.py the lists.
import { capitalised } from "./dom.js";

export class Origins {
  #board;
  #data;

  /**
   * @param {import("./board.js").Board} board
   * @param {import("./page.js").Data} data
   */
  constructor(board, data) {
    this.#board = board;
    this.#data = data;
  }

  /**
   * A cell's name is as a link has it. An unknown name gives undefined.
   * @param {string | null} name
   */
  placeOf(name) {
    const place = name === null ? -1 : this.#data.names.indexOf(name);
    return place < 0 ? undefined : place;
  }

  /** @param {number} place */
  nameOf(place) {
    return this.#data.names[place];
  }

  /** @param {number} place */
  stepOf(place) {
    return this.#originOf(place).step;
  }

  /**
   * The words and marks for a cell that its step does not speak of. Otherwise it is null.
   * @param {number} place
   */
  noteOn(place) {
    const { step, note, zero } = this.#originOf(place);
    if (note === undefined) return null;
    const { notes, pointers } = this.#data;
    const marks = [this.#board.markAt(place, pointers.chosen)];
    /** @type {Record<string, string>} */
    const fields = { cell: this.#label(place), step: String(step + this.#data.first) };
    if (zero !== undefined) {
      marks.push(this.#board.markAt(zero, pointers.zero));
      Object.assign(fields, { zero: this.#label(zero), source: this.#label(this.#sourceOf(zero)) });
    }
    const text = notes[note].replace(/\{(\w+)\}/g, (_, name) => fields[name]);
    return { text: capitalised(text), marks };
  }

  /**
   * @param {number} place
   * @returns {{step: number, note?: number, zero?: number}}
   */
  #originOf(place) {
    const [step, note, zero] = [this.#data.origins[place]].flat();
    return { step, note, zero };
  }

  /**
   * Follow the zeros back to the cell that the step itself opened.
   * @param {number} place
   */
  #sourceOf(place) {
    let source = place;
    while (this.#originOf(source).zero !== undefined)
      source = this.#originOf(source).zero ?? source;
    return source;
  }

  /** @param {number} place */
  #label(place) {
    const name = this.nameOf(place);
    return this.#data.named ? `tile ${name}` : `(${name.replace(",", ", ")})`;
  }
}
