import { byId, make, within } from "./dom.js";

/** @typedef {string | number} SymbolName Its id, or its place in the board's list of symbols. */
/** @typedef {[x: number, y: number, symbol: SymbolName]} Mark In the board's own pixels. */
/** @typedef {{marks: Mark[], background?: Mark[], lit?: string[]}} Marks */

// The drawn board: its cells' symbols, and the marks that lie over them. sheet.py writes both.
// A cell is known by its place in the document.
export class Board {
  /** @type {Element[]} */
  cells = [];
  /** @type {Map<unknown, number>} */
  #places = new Map();
  #symbols;

  /**
   * @param {HTMLElement} element
   * @param {string[]} [symbols]
   */
  constructor(element, symbols = []) {
    this.element = element;
    this.#symbols = symbols;
    this.#findTheCells();
  }

  /**
   * Take on a new drawing, and return whether its cells lie elsewhere. If they do not, only those
   * that differ are painted, and the marks stay.
   * @param {string} markup
   */
  redraw(markup) {
    const drawing = within(make("template", { innerHTML: markup }).content, "#board");
    const cells = Board.#cellsOf(drawing);
    const isInPlace =
      cells.length === this.cells.length &&
      cells.every((use, place) => Board.#spot(use) === Board.#spot(this.cells[place])) &&
      Board.#rulers(drawing) === Board.#rulers(this.element);
    if (!isInPlace) {
      this.element.style.cssText += drawing.style.cssText;
      this.element.replaceChildren(...drawing.childNodes);
      this.#findTheCells();
      return true;
    }
    cells.forEach((use, place) => {
      const look = use.getAttribute("href") ?? "";
      if (look !== this.lookAt(place)) this.paint(place, look);
    });
    for (const name of ["tints", "told"]) {
      const [old, fresh] = [this.layer(name), within(drawing, `.${name}`, SVGElement)];
      if (!old.isEqualNode(fresh)) old.replaceWith(fresh);
    }
    return false;
  }

  /** @param {string} name */
  layer(name) {
    return within(this.element, `.layer.${name}`, SVGElement);
  }

  /**
   * A look is what a cell's element refers to. Unlike a symbol, it need not be in the list.
   * @param {SymbolName} symbol
   */
  lookOf(symbol) {
    return `#${typeof symbol === "number" ? this.#symbols[symbol] : symbol}`;
  }

  /** @param {number} place */
  lookAt(place) {
    return this.cells[place].getAttribute("href") ?? "";
  }

  /**
   * @param {number} place
   * @param {string} look
   */
  paint(place, look) {
    this.cells[place].setAttribute("href", look);
  }

  /**
   * @param {number} place
   * @param {SymbolName} symbol
   * @returns {Mark}
   */
  markAt(place, symbol) {
    const use = this.cells[place];
    return [Number(use.getAttribute("x")), Number(use.getAttribute("y")), symbol];
  }

  /**
   * Draw the marks, and light up the clues that are written beside the board.
   * @param {Marks} marks
   */
  show({ marks, background = [], lit = [] }) {
    this.drawMarks([...marks, ...background]);
    for (const element of document.querySelectorAll(".lit")) element.classList.remove("lit");
    for (const id of lit) byId(id).classList.add("lit");
  }

  /**
   * An earlier mark is drawn over a later one.
   * @param {Mark[]} marks
   */
  drawMarks(marks, layerName = "marks") {
    const layer = this.layer(layerName);
    layer.replaceChildren();
    for (const [x, y, symbol] of marks) {
      const use = document.createElementNS(layer.namespaceURI, "use");
      use.setAttribute("href", this.lookOf(symbol));
      use.setAttribute("x", String(x));
      use.setAttribute("y", String(y));
      layer.prepend(use);
    }
  }

  /**
   * Undefined for anything but a cell's element.
   * @param {unknown} element
   */
  placeOf(element) {
    return this.#places.get(element);
  }

  /** @param {(place: number) => void} listener */
  onCellClick(listener) {
    this.element.addEventListener("click", ({ target }) => {
      const place = this.placeOf(target);
      if (place !== undefined) listener(place);
    });
  }

  #findTheCells() {
    this.cells = Board.#cellsOf(this.element);
    this.#places = new Map(this.cells.map((use, place) => [use, place]));
  }

  /** @param {Element} drawing */
  static #cellsOf(drawing) {
    return [...drawing.querySelectorAll(".cells > use")];
  }

  /** @param {Element} use */
  static #spot(use) {
    return `${use.getAttribute("x")} ${use.getAttribute("y")}`;
  }

  /**
   * Their markup, which has the size of the whole drawing in it.
   * @param {Element} drawing
   */
  static #rulers(drawing) {
    return [...drawing.querySelectorAll(".across, .down")].map((ruler) => ruler.innerHTML).join();
  }
}
