// The page is in one mode at a time, which gets the board's clicks, strokes and keys.
import { button, byId } from "../../render/static/dom.js";
import { ARROWS } from "../../render/static/viewport.js";
import { clearErrors } from "./notices.js";
import { stage } from "./stage.js";

/** @typedef {import("./types.js").Cell} Cell */

/**
 * @typedef {object} Mode
 * @property {"analyse" | "design" | "proposal" | "trial"} name
 * @property {() => void} enter
 * @property {() => void} leave It drops the questions that it is waiting on.
 * @property {(step: -1 | 1) => void} travel Undo, or redo.
 * @property {(step: -1 | 1) => boolean} canTravel
 * @property {(cell: Cell) => void} [click]
 * @property {(cell: Cell) => void} [rightClick]
 * @property {(cell: Cell) => ((cell: Cell) => void) | undefined} [stroke] If it takes the stroke
 *   that begins here, it returns what is to be told of each further cell.
 * @property {(key: string) => boolean} [key] It returns whether it had a use for the key.
 */

const SAMPLES_APART = 6; // pixels; a quick pointer skips cells between two of its events

const board = byId("board");

/** @type {Mode | undefined} */
export let mode;

/** @type {((cell: Cell) => void) | undefined} */
let keyStroke;

/** @param {Mode} next */
export function enter(next) {
  mode?.leave();
  mode = next;
  keyStroke = undefined;
  clearErrors();
  for (const element of document.querySelectorAll("[data-for]")) {
    const isFor = element.getAttribute("data-for")?.split(" ").includes(next.name);
    element.toggleAttribute("hidden", !isFor);
  }
  button("to-analyse").ariaPressed = String(next.name === "analyse");
  button("to-design").ariaPressed = String(next.name !== "analyse");
  next.enter();
  byId("panel").scrollTo(0, 0);
  scrollTo(0, 0); // on a phone, the button that was pressed may be far below the board
  showTravel();
}

export function showTravel() {
  button("undo").disabled = !mode?.canTravel(-1);
  button("redo").disabled = !mode?.canTravel(1);
}

/**
 * Whether keys and pastes belong to a field or a dialog, and not to the board.
 * @param {Event} event
 */
export function isForAField({ target }) {
  const fields = "dialog, textarea, select, input:not([type=checkbox])";
  return target instanceof Element && target.closest(fields) !== null;
}

/** @param {unknown} element */
function cellOf(element) {
  return stage.cellAt(stage.board.placeOf(element) ?? -1);
}

/** @param {PointerEvent} down */
function onPointerDown(down) {
  keyStroke = undefined;
  const first = cellOf(down.target);
  if (first === undefined || down.button !== 0 || !down.isPrimary) return;
  const extend = mode?.stroke?.(first);
  if (!extend) return;
  stage.choose(first, { scrolls: false });
  const ended = new AbortController();
  let last = down;
  /** @param {PointerEvent} move */
  const follow = (move) => {
    if (move.pointerId !== down.pointerId) return;
    const [right, lower] = [move.x - last.x, move.y - last.y];
    const samples = Math.ceil(Math.hypot(right, lower) / SAMPLES_APART);
    for (let n = 1; n <= samples; n++) {
      const [x, y] = [last.x + (right * n) / samples, last.y + (lower * n) / samples];
      const cell = cellOf(document.elementFromPoint(x, y));
      if (cell === undefined) continue;
      extend(cell);
      if (n === samples) stage.choose(cell, { scrolls: false });
    }
    last = move;
  };
  addEventListener("pointermove", follow, { signal: ended.signal });
  // Or a quick stroke is taken for a fling, and the next tap does nothing but end that.
  const holdStill = (/** @type {TouchEvent} */ move) =>
    move.touches.length > 1 || move.preventDefault();
  board.addEventListener("touchmove", holdStill, { passive: false, signal: ended.signal });
  for (const end of ["pointerup", "pointercancel"]) {
    addEventListener(end, () => ended.abort(), { signal: ended.signal });
  }
}

/**
 * With Shift held, the arrows make one stroke.
 * @param {number[]} direction
 * @param {boolean} paints
 */
function onArrow([right, down], paints) {
  if (!paints) keyStroke = undefined;
  else if (stage.cursor !== undefined) keyStroke ??= mode?.stroke?.(stage.cursor);
  stage.step(right, down);
  if (stage.cursor !== undefined) keyStroke?.(stage.cursor);
  board.focus({ preventScroll: true });
}

/**
 * Return whether the key was used.
 * @param {KeyboardEvent} event
 */
function onKey({ key: typed, target, shiftKey, ctrlKey, metaKey, altKey }) {
  const key = typed.toLowerCase();
  const direction = ARROWS.get(key);
  if (!direction && key !== "shift") keyStroke = undefined;
  if ((ctrlKey || metaKey) && (key === "z" || key === "y")) {
    mode?.travel(key === "y" || shiftKey ? 1 : -1);
    return true;
  }
  const pressesAControl =
    [" ", "enter"].includes(key) && target !== board && target !== document.body;
  if (ctrlKey || metaKey || altKey || pressesAControl) return false;
  if (direction) onArrow(direction, shiftKey);
  return direction !== undefined || (mode?.key?.(key) ?? false);
}

addEventListener("pointerdown", onPointerDown);
stage.board.onCellClick((place) => {
  const cell = stage.cellAt(place);
  stage.choose(cell, { scrolls: false });
  if (cell !== undefined) mode?.click?.(cell);
});
board.addEventListener("contextmenu", (event) => {
  const cell = cellOf(event.target);
  if (cell === undefined) return;
  event.preventDefault();
  mode?.rightClick?.(cell);
});
// After a button is pressed with a pointer, Space and Enter are for the board, and not that button.
addEventListener("click", (event) => {
  const isLeftOn = document.activeElement?.matches("button, [type=checkbox]") ?? false;
  if (event.detail > 0 && isLeftOn && !isForAField(event)) board.focus({ preventScroll: true });
});
addEventListener("keydown", (event) => {
  if (!isForAField(event) && onKey(event)) event.preventDefault();
});
button("undo").onclick = () => mode?.travel(-1);
button("redo").onclick = () => mode?.travel(1);
