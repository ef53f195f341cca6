/** @typedef {import("./board.js").Mark} Mark */
/** @typedef {number[][]} Box [[left, right], [top, bottom]] */

export const ZOOM_STEP = 1.25;
// How far right and down each arrow key points.
export const ARROWS = new Map([
  ["arrowleft", [-1, 0]],
  ["arrowright", [1, 0]],
  ["arrowup", [0, -1]],
  ["arrowdown", [0, 1]],
]);

// Which part of the board is in sight, and how large. Only the board scrolls, never the page.
// Points and boxes are in the board's own pixels.
export class Viewport {
  static #FINGER = 44; // pixels on the screen
  static #NEARLY = 0.8; // of a finger, which will do if the whole board then fits
  static #LEAST_ZOOM = 0.25;
  static #MOST_ZOOM = 3;
  static #MOST_FIRST_ZOOM = 1.75;
  static #LEAST_FOR_NUMBERS = 0.6; // the board does not shrink past this by itself
  static #LEAST_FOR_NAMES = 0.95;
  static #FIRST_FOR_NAMES = 1.4;
  static #MARGIN = 3; // round a mark, for strokes and for the corners of a hexagon
  static #PADDING = 2; // pixels on the screen, as in the style sheet
  static #PAN = 3; // cells
  static #SCROLLS = /** @type {const} */ (["scrollLeft", "scrollTop"]);

  #element;
  #cell;
  #ruler;
  #size;
  #hasNames;
  #leastCell;
  #zoom = 1;
  #chosenZoom = 1;
  #readerHasZoomed = false;
  /** @type {Mark[]} */
  #marks = [];

  /**
   * @param {HTMLElement} element
   * @param {number} cell The side of one.
   * @param {boolean} hasNames
   * @param {number} leastCell If cells of this many pixels on the screen let the whole board fit,
   *   it starts whole, however small that is for a finger.
   */
  constructor(element, cell, hasNames, leastCell = Infinity) {
    /** @param {string} name */
    const length = (name) => Number(element.style.getPropertyValue(name));
    this.#element = element;
    this.#cell = cell;
    this.#ruler = length("--ruler");
    this.#size = [length("--width"), length("--height")];
    this.#hasNames = hasNames;
    this.#leastCell = leastCell;
  }

  // Call it at the start, and whenever the window changes size.
  fitTheWindow() {
    if (!this.#readerHasZoomed) {
      const middle = this.#middle();
      this.#setZoom(this.#firstZoom(), true);
      this.#centreOn(middle);
    }
    this.show(this.#marks);
  }

  /**
   * Bring the marks into sight, shrinking the board if they need it. If they still do not all
   * fit, the earlier ones are preferred. The board stays still if they are in sight already.
   * @param {Mark[]} marks
   */
  show(marks) {
    this.#marks = marks;
    if (!marks.length) return;
    const legible = this.#hasNames ? Viewport.#LEAST_FOR_NAMES : Viewport.#LEAST_FOR_NUMBERS;
    const box = this.#boxRoundMarks(Math.min(legible, this.#chosenZoom));
    const zoom = Math.min(this.#chosenZoom, this.#zoomToFit(box));
    if (zoom !== this.#zoom) {
      this.#setZoom(zoom, false);
      this.#centreOn(box);
    }
    this.#reveal(box);
  }

  /**
   * Scroll, if that is needed to see this mark, and leave the zoom as it is.
   * @param {Mark} mark
   */
  follow(mark) {
    this.#reveal(this.#boxOf(mark));
  }

  /**
   * Zoom about the marks, or about the middle of the view if the reader has panned away from them.
   * @param {number} factor
   */
  zoomBy(factor) {
    const follows = this.#marks.length && this.#sees(this.#boxOf(this.#marks[0]));
    const middle = this.#middle();
    this.#readerHasZoomed = true;
    this.#setZoom(
      Math.max(Viewport.#LEAST_ZOOM, Math.min(Viewport.#MOST_ZOOM, this.#zoom * factor)),
      true,
    );
    this.#centreOn(follows ? this.#boxRoundMarks(this.#zoom) : middle);
  }

  /**
   * Return whether the board is too large for its place in that direction.
   * @param {number} right
   * @param {number} down
   */
  pan(right, down) {
    const element = this.#element;
    const far = Viewport.#PAN * this.#cell * this.#zoom;
    element.scrollBy(far * right, far * down);
    return right
      ? element.scrollWidth > element.clientWidth
      : element.scrollHeight > element.clientHeight;
  }

  // On a touch screen a cell is as wide as a finger, unless the board nearly is that large anyway.
  #firstZoom() {
    // At a huge chosen zoom the board takes all the room that the page will give it.
    this.#element.style.setProperty("--chosen-zoom", "100");
    const spare = 2 * Viewport.#PADDING;
    const [across, down] = this.#room().map(
      (room, axis) => (room - spare) / (this.#size[axis] + this.#ruler),
    );
    const whole = Math.min(across, down);
    if (whole * this.#cell >= this.#leastCell) return Math.min(whole, Viewport.#MOST_FIRST_ZOOM);
    if (matchMedia("(max-width: 52rem), (pointer: coarse)").matches) {
      const finger = Viewport.#FINGER / this.#cell;
      return Math.min(
        finger,
        [whole, across].find((fit) => fit > Viewport.#NEARLY * finger) ?? finger,
      );
    }
    return Math.max(
      this.#hasNames ? Viewport.#FIRST_FOR_NAMES : 1,
      Math.min(whole, Viewport.#MOST_FIRST_ZOOM),
    );
  }

  /**
   * @param {number} zoom
   * @param {boolean} isChosen
   */
  #setZoom(zoom, isChosen) {
    this.#zoom = zoom;
    if (isChosen) this.#chosenZoom = zoom;
    this.#element.style.setProperty("--zoom", String(this.#zoom));
    this.#element.style.setProperty("--chosen-zoom", String(this.#chosenZoom));
  }

  // In pixels on the screen, with the rulers.
  #room() {
    return [this.#element.clientWidth, this.#element.clientHeight];
  }

  // The box that is in sight. The rulers cover the rest of the room.
  #view() {
    return this.#room().map((room, axis) => {
      const start = this.#element[Viewport.#SCROLLS[axis]] / this.#zoom;
      return [start, start + room / this.#zoom - this.#ruler];
    });
  }

  #middle() {
    return this.#view().map(([start, end], axis) => [start, Math.min(end, this.#size[axis])]);
  }

  /** @param {Mark} mark */
  #boxOf([x, y]) {
    const [margin, corner] = [Viewport.#MARGIN, [x, y]];
    return this.#size.map((size, axis) => [
      Math.max(0, corner[axis] - margin),
      Math.min(size, corner[axis] + this.#cell + margin),
    ]);
  }

  /**
   * The box round the first mark, and round each later one that leaves it fitting at this zoom.
   * @param {number} zoom
   */
  #boxRoundMarks(zoom) {
    const room = this.#room();
    return this.#marks
      .map((mark) => this.#boxOf(mark))
      .reduce((box, next) => {
        const both = box.map(([start, end], axis) => [
          Math.min(start, next[axis][0]),
          Math.max(end, next[axis][1]),
        ]);
        return this.#zoomToFit(both, room) >= zoom ? both : box;
      });
  }

  /** @param {Box} box */
  #zoomToFit(box, room = this.#room()) {
    return Math.min(...box.map(([start, end], axis) => room[axis] / (end - start + this.#ruler)));
  }

  /** @param {Box} box */
  #sees(box) {
    return this.#view().every(([start, end], axis) => box[axis][1] > start && box[axis][0] < end);
  }

  /** @param {Box} box */
  #reveal(box) {
    this.#view().forEach(([start, end], axis) => {
      if (box[axis][0] < start || box[axis][1] > end) this.#centreAlong(axis, box[axis]);
    });
  }

  /** @param {Box} box */
  #centreOn(box) {
    for (const [axis, span] of box.entries()) this.#centreAlong(axis, span);
  }

  /**
   * @param {number} axis
   * @param {number[]} span
   */
  #centreAlong(axis, [from, to]) {
    const [start, end] = this.#view()[axis];
    const wanted = Math.min((from + to - (end - start)) / 2, this.#size[axis] - (end - start));
    this.#element[Viewport.#SCROLLS[axis]] = Math.ceil(wanted * this.#zoom);
  }
}
