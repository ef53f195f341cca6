// The one board on the page, which every mode draws on: its marks, its cursor and its zoom.
import { Board } from "../../render/static/board.js";
import { byId, make, setWords, within } from "../../render/static/dom.js";
import { Viewport, ZOOM_STEP } from "../../render/static/viewport.js";

/** @typedef {import("./types.js").Cell} Cell */
/** @typedef {import("./types.js").Marked} Marked */

// Pixels on the screen. A board that fits with cells of this size is shown whole.
const LEAST_CELL = matchMedia("(pointer: coarse)").matches ? 24 : 17;
const AMONG_HOLES = 1.5; // how much larger a small level is shown, since its holes need no room
const SIDEWAYS = 3; // how much worse a cell is, for an arrow key, for lying off the arrow's line

// From the top down. The fixed marks come with the drawing.
const LAYERS = /** @type {const} */ (["guess", "fixed", "answer", "chances"]);

// It sends the event "cursor" when that moves.
class Stage extends EventTarget {
  board = new Board(byId("board"));
  /** @type {import("./types.js").Drawing | undefined} */
  #drawing;
  /** @type {Viewport | undefined} */
  #viewport;
  /** @type {Map<string, Marked>} */
  #marks = new Map();
  #place = -1;

  constructor() {
    super();
    byId("smaller").onclick = () => this.#viewport?.zoomBy(1 / ZOOM_STEP);
    byId("larger").onclick = () => this.#viewport?.zoomBy(ZOOM_STEP);
    new ResizeObserver(() => this.#viewport?.fitTheWindow()).observe(byId("room"));
  }

  /** @returns {Cell | undefined} */
  get cursor() {
    return this.cellAt(this.#place);
  }

  /** @param {number} place */
  cellAt(place) {
    return this.#drawing?.cells[place];
  }

  /**
   * Whether it is drawn as hidden, with or without a flag.
   * @param {Cell} cell
   */
  isCovered(cell) {
    return /^#mines-c1[01]\b/.test(this.board.lookAt(this.#placeOf(cell)));
  }

  /**
   * The marks of the old drawing go, unless they may stand until the new ones come.
   * @param {import("./types.js").Drawing} drawing
   */
  draw(drawing, { keepsMarks = false } = {}) {
    const { cursor } = this;
    this.#drawing = drawing;
    this.#define(drawing.definitions);
    byId("counts").innerHTML = drawing.counts;
    byId("rules").replaceChildren(...drawing.rules.map((words) => setWords(make("p"), words)));
    const hasMoved = this.board.redraw(drawing.markup);
    if (hasMoved) {
      const few = this.#cellsAmongHoles();
      const least = few.length ? Infinity : LEAST_CELL;
      this.#viewport = new Viewport(this.board.element, drawing.cell, drawing.named, least);
      this.#viewport.fitTheWindow();
      if (few.length) this.#viewport.zoomBy(AMONG_HOLES);
      this.#viewport.show(few);
    }
    if (hasMoved || !keepsMarks) {
      this.#marks.clear();
      this.#showChances();
    }
    this.mark("fixed", drawing);
    this.#place = this.#placeOf(cursor);
    this.#drawTheCursor();
  }

  /**
   * Replace the marks of one layer or, with none, clear it.
   * @param {typeof LAYERS[number]} layer
   * @param {Marked & {layer?: string}} [marked]
   */
  mark(layer, marked) {
    if (!this.#drawing) return;
    if (!marked && !this.#marks.has(layer)) return;
    if (marked) {
      this.#define(marked.definitions);
      this.#marks.set(layer, marked);
    } else {
      this.#marks.delete(layer);
    }
    if (layer === "chances") this.#showChances(marked?.layer);
    const layers = LAYERS.flatMap((name) => this.#marks.get(name) ?? []);
    this.board.show({
      marks: layers.flatMap(({ marks, background = [] }) => [...marks, ...background]),
      lit: this.#marks.get("answer")?.lit,
    });
    const legend = byId("legend");
    legend.innerHTML = layers.map((one) => one.legend).join("");
    const keys = new Map([...legend.children].map((key) => [key.textContent, key]));
    legend.replaceChildren(...keys.values()); // each once
  }

  /** @param {import("./types.js").Marks} marks */
  bringIntoSight({ marks }) {
    this.#viewport?.show(marks);
  }

  /**
   * With no cell, the cursor is put away.
   * @param {Cell} [cell]
   */
  choose(cell, { scrolls = true } = {}) {
    this.#place = this.#placeOf(cell);
    const [mark] = this.#drawTheCursor();
    if (mark && scrolls) this.#viewport?.follow(mark);
  }

  /**
   * Move the cursor to the nearest cell that way. If it was put away, it comes out.
   * @param {number} right
   * @param {number} down
   */
  step(right, down) {
    const { cursor } = this;
    if (cursor === undefined) return this.choose(this.cellAt(0));
    const [x, y] = this.board.markAt(this.#place, "");
    let [best, least] = [cursor, Infinity];
    for (const [place, cell] of this.#drawing?.cells.entries() ?? []) {
      const [toX, toY] = this.board.markAt(place, "");
      const along = (toX - x) * right + (toY - y) * down;
      const across = Math.abs((toX - x) * down - (toY - y) * right);
      // Lines of hexagons zigzag, so a cell in the same row or column counts as straight ahead.
      const isInLine = typeof cell !== "string" && cell[down ? 1 : 0] === cursor[down ? 1 : 0];
      const cost = along + (isInLine ? 0 : SIDEWAYS * across);
      if (along > 1 && cost < least) [best, least] = [cell, cost];
    }
    this.choose(best);
  }

  // Move the cursor to the next cell in reading order, if there is one.
  advance() {
    const { cursor } = this;
    if (cursor === undefined || typeof cursor === "string") return this.step(1, 0);
    const cells = this.#drawing?.cells.filter((cell) => typeof cell !== "string") ?? [];
    /** @type {(a: number[], b: number[]) => number} */
    const order = (a, b) => a[0] - b[0] || a[1] - b[1];
    this.choose(cells.sort(order).find((cell) => order(cell, cursor) > 0) ?? cursor);
  }

  /** @param {Cell | undefined} cell */
  #placeOf(cell) {
    return this.#drawing?.cells.findIndex((other) => isSame(other, cell)) ?? -1;
  }

  // A small level may lie in a wide field of holes, as Hexcells' do. For any other, it is empty.
  #cellsAmongHoles() {
    const marks = this.board.cells.map((_, place) =>
      this.board.markAt(place, this.board.lookAt(place)),
    );
    const cells = marks.filter(([, , look]) => !String(look).startsWith("#mines-hole"));
    return cells.length < marks.length / 2 ? cells : [];
  }

  /**
   * Most chances outlast a move. So old ones are only hidden, and just those that differ are drawn.
   * @param {string} [markup] With none, they are hidden.
   */
  #showChances(markup) {
    const layer = this.board.layer("chances");
    layer.style.opacity = markup === undefined ? "0" : "1";
    if (markup === undefined) return;
    const old = new Map([...layer.children].map((cell) => [cell.getAttribute("transform"), cell]));
    for (const cell of shapesIn(markup)) {
      const place = cell.getAttribute("transform");
      if (old.get(place)?.isEqualNode(cell)) old.delete(place);
      else layer.append(cell);
    }
    for (const cell of old.values()) cell.remove();
  }

  #drawTheCursor() {
    if (!this.#drawing) return [];
    const marks = this.#place < 0 ? [] : [this.board.markAt(this.#place, this.#drawing.cursor)];
    this.board.drawMarks(marks, "cursor");
    this.board.element.ariaLabel = `The board${marks.length ? `, at ${this.cursor}` : ""}`;
    this.dispatchEvent(new Event("cursor"));
    return marks;
  }

  /**
   * A symbol's id says how it is drawn, so one that is here already is left alone.
   * @param {string} definitions
   */
  #define(definitions) {
    const known = byId("definitions", SVGElement);
    for (const symbol of shapesIn(definitions).flatMap((list) => [...list.children])) {
      if (!known.querySelector(`#${symbol.id}`)) known.append(symbol);
    }
  }
}

/** @param {string} markup Some elements of SVG. */
function shapesIn(markup) {
  const { content } = make("template", { innerHTML: `<svg>${markup}</svg>` });
  return [...within(content, "svg", SVGElement).children];
}

/** @type {(a: Cell | undefined, b: Cell | undefined) => boolean} */
export const isSame = (a, b) => b !== undefined && String(a) === String(b);

export const stage = new Stage();
