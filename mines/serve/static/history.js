import { keep, recall } from "./store.js";

/** @typedef {import("./types.js").Work} Work */

// Each state of one job's work, for undoing and redoing. It is stored after each change.
export class History {
  static #MOST_STATES = 200;
  static #MOST_CHARACTERS = 1_000_000; // a browser stores about five times as many

  #name;
  /** @type {Work[]} */
  #states;
  /** @type {number} */
  #at;
  /** @type {object | undefined} */
  #gesture;

  /** @param {string} name */
  constructor(name) {
    const kept = recall(name);
    this.#name = name;
    this.#states = kept?.states ?? [];
    this.#at = kept?.at ?? -1;
  }

  /**
   * The state so many steps on from the present one.
   * @returns {Work | undefined}
   */
  peek(steps = 0) {
    return this.#states[this.#at + steps];
  }

  /** @param {number} steps */
  move(steps) {
    this.#at += steps;
    this.#gesture = undefined;
    this.#store();
  }

  /**
   * The states of one `gesture`, such as a stroke, are undone together.
   * @param {Work} work
   * @param {object} [gesture]
   */
  record(work, gesture) {
    if (JSON.stringify(work) === JSON.stringify(this.peek())) return;
    const continues = gesture !== undefined && gesture === this.#gesture;
    this.#states.splice(continues ? this.#at : this.#at + 1, Infinity, work);
    while (this.#states.length > 1 && this.#isTooLong()) this.#states.shift();
    this.#at = this.#states.length - 1;
    this.#gesture = gesture;
    this.#store();
  }

  #isTooLong() {
    const characters = this.#states.reduce((sum, { board }) => sum + board.length, 0);
    return this.#states.length > History.#MOST_STATES || characters > History.#MOST_CHARACTERS;
  }

  #store() {
    keep(this.#name, { states: this.#states, at: this.#at });
  }
}
