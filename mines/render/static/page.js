// The page itself. It holds the reader's place, and joins the other parts to the buttons and keys.
import { Argument } from "./argument.js";
import { Board } from "./board.js";
import { button, byId, setWords } from "./dom.js";
import { Link } from "./link.js";
import { Origins } from "./origins.js";
import { Playback } from "./playback.js";
import { Timeline } from "./timeline.js";
import { ARROWS, Viewport, ZOOM_STEP } from "./viewport.js";

/** @typedef {import("./board.js").Marks} Marks */

/**
 * @typedef {object} Move
 * @property {string} text
 * @property {[place: number, symbol: number][]} changes
 * @property {number | null} left
 * @property {string} [technique]
 * @property {string} [stop]
 * @property {import("./argument.js").Proof[]} [proofs]
 * @typedef {Move & Marks} Frame
 */

/**
 * What page_data.py writes.
 * @typedef {object} Data
 * @property {number} cell
 * @property {boolean} named
 * @property {Frame[]} frames
 * @property {string[]} names
 * @property {(number | number[])[]} origins
 * @property {string[]} notes
 * @property {{chosen: number, zero: number}} pointers
 * @property {string[]} symbols
 * @property {number} opening
 * @property {number} first
 */

/** @typedef {{line?: number, cell?: number}} Within */

const SCROLL_STEP = 60; // pixels

/** @type {Data} */
const data = JSON.parse(byId("data").textContent);
const { frames } = data;
const last = frames.length - 1;
const hasEvidence = byId("rivals").childElementCount > 0;

const drawing = new Board(byId("board"), data.symbols);
const viewport = new Viewport(byId("board"), data.cell, data.named);
const playback = new Playback(drawing, frames);
const origins = new Origins(drawing, data);
const link = new Link(data.first);
const timeline = new Timeline(byId("timeline"), frames, go);
const argument = new Argument(byId("argument"), byId("line-controls"), goToLine);

// The step, and within it either a line of its argument or the place of a cell that has a note.
/** @type {{step: number, line: number, cell?: number}} */
let at = { step: 0, line: 0, cell: undefined };

/**
 * @param {number} step
 * @param {Within} [inside]
 */
function go(step, inside) {
  show(step, inside);
  link.write({ ...at, cell: at.cell === undefined ? undefined : origins.nameOf(at.cell) });
}

/** @param {number} line */
function goToLine(line) {
  go(at.step, { line });
}

function followTheLink() {
  const { step, line, cell } = link.read();
  const place = origins.placeOf(cell);
  if (place === undefined) show(step ?? data.opening, { line: line ?? 0 });
  else show(origins.stepOf(place), { cell: place });
}

/**
 * @param {number} wanted
 * @param {Within} inside
 */
function show(wanted, { line = 0, cell } = {}) {
  /** @type {(number: number, most: number) => number} */
  const clamp = (number, most) => Math.max(0, Math.min(most, number));
  const step = clamp(wanted, last);
  const frame = frames[step];
  const lines = Argument.linesOf(frame.proofs);
  const note = cell === undefined ? null : origins.noteOn(cell);
  at = { step, line: clamp(line, lines.length), cell: note ? cell : undefined };

  // A note on a cell that the step changes shows the board after the step, with the cell open.
  const isAfter = at.cell !== undefined && playback.changes(step, at.cell);
  const painted = isAfter ? step + 1 : step;
  playback.paintUpTo(painted);
  showControls(frames[painted].left);
  showWords(frame, note, isAfter);
  // The marks of the last frame say how the game ended, so they stay under a note.
  const ending = step === last ? [...frame.marks, ...(frame.background ?? [])] : [];
  showMarks(note ? { marks: note.marks, background: ending } : (lines[at.line - 1] ?? frame));
}

/** @param {number | null} minesLeft */
function showControls(minesLeft) {
  byId("count").textContent = `Step ${at.step + data.first} of ${last + data.first}`;
  byId("left").textContent = minesLeft === null ? "Total not told" : `Mines left: ${minesLeft}`;
  button("first").disabled = button("back").disabled = at.step === 0 && at.cell === undefined;
  button("next").disabled = button("last").disabled = at.step === last && at.cell === undefined;
  timeline.show(at.step);
}

/**
 * @param {Frame} frame
 * @param {{text: string} | null} note
 * @param {boolean} offersTheStep
 */
function showWords(frame, note, offersTheStep) {
  const proofs = note ? undefined : frame.proofs;
  byId("technique").textContent = note ? "" : (frame.technique ?? "");
  setWords(byId("reason"), (note ?? frame).text);
  byId("reason").hidden = proofs?.[0].heading === "";
  byId("to-step").hidden = !offersTheStep;
  byId("to-step").textContent = `See step ${at.step + data.first}`;
  byId("to-step", HTMLAnchorElement).href = link.to(at.step);
  byId("evidence").hidden = at.step < last || !hasEvidence;
  document.body.classList.toggle("at-the-evidence", !byId("evidence").hidden);
  if (at.line === 0) byId("words").scrollTop = 0;
  argument.show(proofs, at.line);
}

/** @param {Marks} marks */
function showMarks(marks) {
  drawing.show(marks);
  for (const id of marks.lit ?? []) byId(id).scrollIntoView({ block: "nearest" });
  viewport.show(marks.marks);
}

const moves = {
  first: () => go(0),
  back: () => go(at.step - 1),
  next: () => go(at.step + 1),
  jump: () => go(timeline.stopAfter(at.step)),
  last: () => go(last),
  smaller: () => viewport.zoomBy(1 / ZOOM_STEP),
  larger: () => viewport.zoomBy(ZOOM_STEP),
};
const keys = new Map([
  ["home", moves.first],
  ["arrowleft", moves.back],
  ["arrowright", moves.next],
  ["j", moves.jump],
  ["end", moves.last],
  ["n", () => goToLine(at.line + 1)],
  ["p", () => goToLine(at.line - 1)],
]);

/** @param {KeyboardEvent} event */
function onKey(event) {
  const key = event.key.toLowerCase();
  if (event.altKey || event.metaKey || event.ctrlKey) return;
  const [direction, move] = [ARROWS.get(key), keys.get(key)];
  if (direction && (event.shiftKey || !move)) {
    const [right, down] = direction;
    if (!viewport.pan(right, down)) byId("words").scrollBy(0, down * SCROLL_STEP);
  } else if (move) {
    move();
  } else {
    return;
  }
  event.preventDefault();
}

for (const [id, move] of Object.entries(moves)) byId(id).onclick = move;
button("jump").disabled = !timeline.stops.length;
byId("to-end").hidden = !hasEvidence;
byId("to-end", HTMLAnchorElement).href = link.to(last);
drawing.onCellClick((place) => go(origins.stepOf(place), { cell: place }));
addEventListener("keydown", onKey);
addEventListener("hashchange", followTheLink);
addEventListener("resize", () => viewport.fitTheWindow());
viewport.fitTheWindow();
followTheLink();
