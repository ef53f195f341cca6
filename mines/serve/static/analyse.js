// Analyse: a player's view, which is typed or corrected cell by cell. hints.js asks about it.
import { button, byId, make } from "../../render/static/dom.js";
import { expect, say } from "./answer.js";
import { post } from "./api.js";
import { choices, icon } from "./choices.js";
import { checkbox, input, numberIn, onChoice, showIn } from "./controls.js";
import { Editor } from "./editor.js";
import { askAbout, askForTheHint, showMore, stopAsking } from "./hints.js";
import { mode, showTravel } from "./modes.js";
import { causesOfDoubt, showScreenshot } from "./screenshot.js";
import { isSame, stage } from "./stage.js";
import { view } from "./viewer.js";

/** @typedef {import("./types.js").Cell} Cell */

const SYMBOLS = { "#": "Hidden", F: "Flag", "*": "Known mine", "+": "Safe, with no number" };
const TEXT_OF_KEY = new Map([
  ...[..."0123456789#*+"].map((key) => /** @type {const} */ ([key, key])),
  ...[" ", "backspace", "delete"].map((key) => /** @type {const} */ ([key, "#"])),
  ["f", "F"],
  ["m", "*"],
]);

const total = byId("total", HTMLInputElement);
const otherNumber = byId("other-number", HTMLFormElement);

/** @type {Editor<import("./types.js").PositionScene>} */
const editor = new Editor("analyse", "/site/edit_position");

/** @type {Cell[]} The doubts, less those that are typed and not yet drawn. */
let doubts = [];
let reviewed = { board: "", page: "" };

/** @type {import("./modes.js").Mode & {editor: typeof editor}} */
export const analyse = {
  name: "analyse",
  editor,
  enter() {
    if (editor.scene) draw();
    if (!editor.isSettled) expect();
    else if (editor.scene) answer();
    else editor.resume(blank);
  },
  leave() {
    stopAsking();
    showScreenshot();
    document.body.classList.remove("in-doubt");
  },
  travel: (step) => editor.travel(step),
  canTravel: (step) => editor.history.peek(step) !== undefined,
  click: askForTheHint,
  rightClick: (cell) => stage.isCovered(cell) && editor.edit({ cells: [cell], text: "F" }),
  key(key) {
    const text = TEXT_OF_KEY.get(key);
    if (text) type(text);
    else if (key === "enter") askForTheHint(stage.cursor);
    else if (key === "escape") askForTheHint();
    else if (key === "h") showMore();
    else return false;
    return true;
  },
};

/**
 * Offer this page for as long as the position is the one that the game ended in.
 * @param {string} board
 * @param {string} page
 */
export function keepReview(board, page) {
  reviewed = { board, page };
}

async function blank() {
  const [rows, cols] = Object.values(choices.presets)[0];
  checkbox("advance").checked = true;
  return (await post("/site/new_position", { rows, cols })).answer.work;
}

/** @param {string} text What the chosen cell is to show. */
function type(text) {
  if (stage.cursor === undefined) stage.step(1, 0);
  const cell = stage.cursor;
  if (cell === undefined) return;
  editor.edit({ cells: [cell], text });
  const place = doubts.findIndex((other) => isSame(other, cell));
  if (place >= 0) {
    doubts.splice(place, 1);
    stage.choose(doubts[place] ?? doubts[0] ?? cell);
  } else if (checkbox("advance").checked) {
    stage.advance();
  }
}

function draw() {
  const { scene } = editor;
  if (!scene) return;
  showScreenshot(scene);
  stage.draw(scene.drawing);
  byId("caption").textContent = scene.title || `${scene.rows} × ${scene.cols}`;
  otherNumber.hidden = scene.is_plain;
  button("usual-total").hidden = scene.total !== null || scene.usual_total === null;
  button("usual-total").textContent = `Use ${scene.usual_total}`;
}

function answer() {
  const { scene } = editor;
  if (!scene) return;
  showIn(total, scene.total);
  doubts = [...(scene.work.doubts ?? [])];
  document.body.classList.toggle("in-doubt", doubts.length > 0);
  byId("show-review").hidden = scene.work.board !== reviewed.board;
  byId("example").hidden = !scene.is_blank || doubts.length > 0;
  if (doubts.length) askForCorrections();
  else if (scene.is_blank) welcome(scene.work.board);
  else askAbout(scene.work.board);
}

/** @param {string} board */
function welcome(board) {
  askAbout(board, { withAHint: false });
  const lines = [
    "Paste or drop a screenshot, a grid, a link, a saved game or a replay.",
    "Or click a cell, and type its number.",
  ];
  say({ tone: "plain", headline: "Stuck in a game?", lines });
}

// A wrong digit would give a wrong "safe", so there is no hint while any cell is in doubt.
function askForCorrections() {
  const headline = `${doubts.length} ${doubts.length > 1 ? "cells are" : "cell is"} in doubt.`;
  const lines = ["Say what the chosen cell shows, with the keys under the board."];
  say({ tone: "stuck", headline, lines });
  const causes = causesOfDoubt().map((cause) =>
    make("li", {}, `Cells are in doubt where ${cause}.`),
  );
  byId("causes").replaceChildren(...causes);
  if (!doubts.some((cell) => isSame(cell, stage.cursor))) stage.choose(doubts[0]);
}

/** @param {number | null} mines */
function setTotal(mines) {
  editor.edit(mines === null ? { no_total: true } : { total: mines });
}

for (const text of [..."012345678", ...Object.keys(SYMBOLS)]) {
  const name = /** @type {Record<string, string>} */ (SYMBOLS)[text] ?? text;
  byId("keypad").append(make("button", { value: text, title: name, ariaLabel: name }, icon(text)));
}
onChoice(byId("keypad"), type);
onChoice(byId("doubts"), (text) => editor.edit({ cells: doubts, text }));
byId("show-review").onclick = () => view("Review", reviewed.page);
total.onchange = () => total.reportValidity() && setTotal(numberIn(total));
button("usual-total").onclick = () => setTotal(editor.scene?.usual_total ?? null);
otherNumber.onsubmit = (event) => {
  event.preventDefault();
  type(input(otherNumber, "text").value);
};
editor.addEventListener("busy", () => {
  if (mode !== analyse) return;
  stopAsking();
  expect();
});
editor.addEventListener("scene", () => mode === analyse && draw());
editor.addEventListener("settled", () => {
  showTravel();
  if (mode === analyse) answer();
});
