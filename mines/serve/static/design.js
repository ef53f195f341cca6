// Design: a level, which is painted stroke by stroke, and judged after each.
import { byId } from "../../render/static/dom.js";
import { expect, say } from "./answer.js";
import { post } from "./api.js";
import { chooseByKey, chosen, offerFor } from "./brushes.js";
import { Editor } from "./editor.js";
import { mode, showTravel } from "./modes.js";
import { note } from "./notices.js";
import { onSetting, showSettings } from "./settings.js";
import { isSame, stage } from "./stage.js";
import { askForTheVerdict, dropTheVerdict } from "./verdict.js";

/** @typedef {import("./types.js").Cell} Cell */
/** @typedef {import("./types.js").LevelScene} LevelScene */

const FIRST_SIZE = { rows: 10, cols: 10 };

/** @type {Editor<LevelScene>} */
const editor = new Editor("design", "/site/edit_level");

/** @type {import("./modes.js").Mode & {editor: typeof editor}} */
export const design = {
  name: "design",
  editor,
  enter() {
    if (editor.scene) drawLevel(editor.scene);
    if (!editor.isSettled) expect();
    else if (editor.scene) answer();
    else editor.resume(async () => (await post("/site/new_level", FIRST_SIZE)).answer.work);
  },
  leave() {
    dropTheVerdict();
    byId("board").classList.remove("paints");
  },
  travel: (step) => editor.travel(step),
  canTravel: (step) => editor.history.peek(step) !== undefined,
  stroke,
  key(key) {
    if (key !== " " && key !== "enter" && !chooseByKey(key)) return false;
    if (stage.cursor !== undefined) stroke(stage.cursor);
    return true;
  },
};

/** @param {LevelScene} scene */
export function drawLevel(scene, { keepsMarks = false } = {}) {
  stage.draw(scene.drawing, { keepsMarks });
  byId("caption").textContent = scene.title || "Untitled level";
  byId("mine-count").textContent = `${scene.mines} ${scene.mines === 1 ? "mine" : "mines"}`;
}

/** @param {Cell} first */
function stroke(first) {
  if (chosen.brush === "pan") return undefined;
  const cells = [first];
  const send = editor.gesture({ ...chosen, cells });
  send();
  return (/** @type {Cell} */ cell) => {
    if (cells.some((other) => isSame(other, cell))) return;
    cells.push(cell);
    send();
  };
}

function answer() {
  const { scene } = editor;
  if (!scene) return;
  showSettings(scene);
  offerFor(scene);
  if (scene.mines > 0) return askForTheVerdict(scene.work.board);
  const lines = [
    "Paint mines, and open a cell or two for the player to start from. The verdict follows each stroke.",
    "Or press Generate, or drop a level of your own here.",
  ];
  say({ tone: "plain", headline: "There are no mines yet.", lines });
}

onSetting((change) => editor.edit(change));
editor.addEventListener("busy", () => {
  if (mode !== design) return;
  dropTheVerdict();
  expect();
});
editor.addEventListener("scene", () => {
  if (editor.scene?.loss) note(editor.scene.loss, "passing");
  if (mode === design && editor.scene) drawLevel(editor.scene, { keepsMarks: true });
});
editor.addEventListener("settled", () => {
  showTravel();
  if (mode === design) answer();
});
