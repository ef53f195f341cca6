// What Analyse asks about its position: the hint or a cell, the chances, and the best guess.
import { byId, setWords } from "../../render/static/dom.js";
import { expect, say, sayThereIsNone } from "./answer.js";
import { Question } from "./api.js";
import { checkbox, onChoice, press } from "./controls.js";
import { stage } from "./stage.js";
import { keep, recall } from "./store.js";

/** @typedef {import("./types.js").Marked} Marked */

const STAGES = ["where", "how", "move"];
const EXTRAS = /** @type {const} */ (["chances", "guess"]);

const questions = { hint: new Question(), chances: new Question(), guess: new Question() };

/** @type {{stage: string, chances?: boolean, guess?: boolean}} */
const wanted = recall("hints") ?? { stage: STAGES[0] };
/** @type {string | undefined} The position, while there is one to ask about. */
let board;

/** @param {string} position */
export function askAbout(position, { withAHint = true } = {}) {
  board = position;
  if (withAHint) askForTheHint();
  EXTRAS.forEach(askForExtra);
}

// The position is changing, or is no longer on the page.
export function stopAsking() {
  board = undefined;
  for (const question of Object.values(questions)) question.drop();
  for (const name of EXTRAS) setWords(byId(`about-${name}`), "").ariaBusy = null;
  byId("to-hint").hidden = true;
}

/** @param {import("./types.js").Cell} [cell] With a cell, the answer is about that. */
export function askForTheHint(cell) {
  if (board === undefined) return;
  press(byId("stages"), cell === undefined ? wanted.stage : null);
  byId("to-hint").hidden = cell === undefined;
  expect();
  /** @param {import("./types.js").Words & Marked} answer */
  const show = (answer) => {
    say(answer, answer);
    if (cell === undefined) stage.bringIntoSight(answer);
  };
  questions.hint.ask("/site/hint", { board, show: wanted.stage, cell }, show, sayThereIsNone);
}

export function showMore() {
  chooseStage(STAGES[(STAGES.indexOf(wanted.stage) + 1) % STAGES.length]);
}

/** @param {string} name */
function chooseStage(name) {
  wanted.stage = name;
  keep("hints", wanted);
  press(byId("stages"), name);
  askForTheHint();
}

/**
 * Each is asked for by itself, so that a slow count does not hold up the hint.
 * @param {typeof EXTRAS[number]} name
 */
function askForExtra(name) {
  const about = byId(`about-${name}`);
  const tell = (/** @type {string} */ text) => {
    setWords(about, text).ariaBusy = "false";
  };
  questions[name].drop();
  tell("");
  stage.mark(name);
  if (board === undefined || !wanted[name]) return;
  /** @param {Marked & {text: string}} answer */
  const show = (answer) => {
    tell(answer.text);
    stage.mark(name, answer);
  };
  about.ariaBusy = "true";
  questions[name].ask(`/site/${name}`, { board }, show, (problem) =>
    tell(problem.isBadInput ? "There is none for an impossible position." : problem.message),
  );
}

press(byId("stages"), wanted.stage);
onChoice(byId("stages"), chooseStage);
byId("to-hint").onclick = () => askForTheHint();
for (const name of EXTRAS) {
  checkbox(name).checked = wanted[name] === true;
  checkbox(name).onchange = () => {
    wanted[name] = checkbox(name).checked;
    keep("hints", wanted);
    askForExtra(name);
  };
}
