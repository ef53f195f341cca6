// The screenshot that a position was read from, beside that position. Only the latest is kept.
import { byId, make } from "../../render/static/dom.js";
import { stage } from "./stage.js";
import { keep, recall } from "./store.js";

const WIDE = 1.5; // columns to each row, from which the picture stands above the board
const LOUPE_CELL = 44; // pixels; the loupe is three cells wide

const [figure, loupe] = [byId("shot"), byId("loupe")];
const image = byId("shot-image", HTMLImageElement);

/** @type {{id: string, url: string, causes: string[]} | null} */
let kept = recall("screenshot");
/** @type {import("./types.js").Scene | undefined} */
let scene;
let isPutAway = false;

/**
 * Return the id by which work refers to it.
 * @param {string} url It shows just the board.
 * @param {string[]} causes Why cells are in doubt.
 */
export function keepScreenshot(url, causes) {
  kept = { id: crypto.randomUUID(), url, causes };
  isPutAway = false;
  keep("screenshot", kept);
  return kept.id;
}

export function causesOfDoubt() {
  return scene && kept ? kept.causes : [];
}

/** @param {import("./types.js").Scene} [drawn] With none, or one that has no picture, it goes. */
export function showScreenshot(drawn) {
  scene = kept && drawn?.work.picture === kept.id ? drawn : undefined;
  figure.hidden = !scene || isPutAway;
  byId("show-shot").hidden = !scene || !isPutAway;
  if (scene && kept) {
    if (image.src !== kept.url) {
      image.src = kept.url;
      loupe.style.backgroundImage = `url(${kept.url})`;
    }
    figure.classList.toggle("wide", scene.cols >= WIDE * scene.rows);
    figure.style.setProperty("--rows", String(scene.rows));
    figure.style.setProperty("--cols", String(scene.cols));
  }
  markTheCells();
}

function markTheCells() {
  const { cursor } = stage;
  loupe.hidden = !scene || !Array.isArray(cursor);
  if (!scene) return;
  /** @type {(cell: import("./types.js").Cell, className: string) => HTMLElement} */
  const box = ([row, col], className) => {
    const element = make("i", { className });
    element.style.gridArea = `${Number(row) + 1} / ${Number(col) + 1}`;
    return element;
  };
  const boxes = (scene.work.doubts ?? []).map((cell) => box(cell, ""));
  if (Array.isArray(cursor)) {
    const [row, col] = cursor;
    boxes.push(box(cursor, "chosen"));
    loupe.style.backgroundSize = `${scene.cols * LOUPE_CELL}px ${scene.rows * LOUPE_CELL}px`;
    loupe.style.backgroundPosition = `${(1 - col) * LOUPE_CELL}px ${(1 - row) * LOUPE_CELL}px`;
  }
  byId("shot-marks").replaceChildren(...boxes);
}

/** @param {MouseEvent} event */
function chooseTheCellUnder({ x, y }) {
  if (!scene) return;
  const { left, top, width, height } = image.getBoundingClientRect();
  const [down, across] = [(y - top) / height, (x - left) / width];
  stage.choose([Math.floor(down * scene.rows), Math.floor(across * scene.cols)]);
}

/** @param {boolean} away */
function putAway(away) {
  isPutAway = away;
  showScreenshot(scene);
}

stage.addEventListener("cursor", markTheCells);
byId("shot-frame").onclick = chooseTheCellUnder;
byId("hide-shot").onclick = () => putAway(true);
byId("show-shot").onclick = () => putAway(false);
