// Trying the level as its player. The server plays every move again each time, and keeps no game.
import { button, byId } from "../../render/static/dom.js";
import { say, sayThereIsNone } from "./answer.js";
import { Question } from "./api.js";
import { design } from "./design.js";
import { enter, showTravel } from "./modes.js";
import { stage } from "./stage.js";

/** @typedef {import("./types.js").Cell} Cell */

const HOW = "Click a cell to open it, or a number to open all round it once its flags are placed.";

const question = new Question();

/** @type {{action: string, cell: Cell}[]} */
let moves = [];
let made = 0; // the rest were undone
let isOver = false;

/** @type {import("./modes.js").Mode} */
const trial = {
  name: "trial",
  enter() {
    [moves, made, isOver] = [[], 0, false];
    button("flagging").ariaPressed = "false";
    show();
  },
  leave: () => question.drop(),
  travel(step) {
    if (!trial.canTravel(step)) return;
    made += step;
    show();
  },
  canTravel: (step) => (step < 0 ? made > 0 : made < moves.length),
  click: (cell) => move(button("flagging").ariaPressed === "true" ? "flag" : "open", cell),
  rightClick: (cell) => move("flag", cell),
  key(key) {
    const action = key === "f" ? "flag" : [" ", "enter"].includes(key) ? "open" : undefined;
    if (action && stage.cursor !== undefined) move(action, stage.cursor);
    if (key === "escape") enter(design);
    return action !== undefined || key === "escape";
  },
};

/**
 * @param {string} action
 * @param {Cell} cell
 */
function move(action, cell) {
  if (isOver) return;
  moves.splice(made++, Infinity, { action, cell });
  show();
}

function show() {
  /** @param {import("./types.js").Words & {drawing: import("./types.js").Drawing, left: number?}} game */
  const draw = (game) => {
    isOver = game.tone !== "plain";
    stage.draw(game.drawing);
    byId("mine-count").textContent =
      game.left === null ? "Total not told" : `Mines left: ${game.left}`;
    say({ ...game, lines: isOver ? [] : [HOW] });
  };
  const body = { board: design.editor.scene?.work.board, moves: moves.slice(0, made) };
  question.ask("/site/play", body, draw, sayThereIsNone);
  showTravel();
}

button("try").onclick = () => design.editor.finished().then(() => enter(trial));
button("restart").onclick = () => enter(trial);
button("stop-trial").onclick = () => enter(design);
button("flagging").onclick = () => {
  button("flagging").ariaPressed = String(button("flagging").ariaPressed !== "true");
};
