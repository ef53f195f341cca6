// Mend and Generate. What they propose is shown on the board, and changes nothing until accepted.
import { button, byId, capitalised } from "../../render/static/dom.js";
import { expect, say } from "./answer.js";
import { Question } from "./api.js";
import { choices } from "./choices.js";
import { fill, input, numberIn, select } from "./controls.js";
import { design, drawLevel } from "./design.js";
import { enter } from "./modes.js";
import { complain, note } from "./notices.js";
import { askForTheVerdict, dropTheVerdict } from "./verdict.js";

/** @typedef {import("./types.js").LevelScene} LevelScene */

const USUAL_DENSITY = 0.2; // of mines, for a level that has too few to go by
const LEAST_DENSITY = 0.08;
const FAILURES = { fix: "It was not mended.", generate: "No level was generated." };

const form = byId("workshop", HTMLFormElement);
const question = new Question();

/** @type {"fix" | "generate"} */
let command = "fix";
/** @type {import("./types.js").Work | undefined} */
let proposed;

/** @type {import("./modes.js").Mode} */
const proposal = {
  name: "proposal",
  enter: search,
  leave() {
    question.drop();
    dropTheVerdict();
  },
  travel: (step) => step < 0 && enter(design),
  canTravel: (step) => step < 0,
  key(key) {
    if (key === "escape") enter(design);
    return key === "escape";
  },
};

function search() {
  const { scene } = design.editor;
  if (!scene) return;
  offer(undefined);
  drawLevel(scene);
  expect("Searching…");
  /** @type {(level: object, notes: string[]) => void} */
  const found = (level, notes) => {
    const { board: before, locked } = scene.work;
    const body = { board: JSON.stringify(level), locked, before };
    question.ask("/site/edit_level", body, (drawn) => preview(drawn, notes), fail);
  };
  question.ask(`/api/${command}`, optionsFor(scene), found, fail);
}

/** @param {LevelScene} scene */
function optionsFor(scene) {
  const { board, locked } = scene.work;
  const number = (/** @type {string} */ name) => numberIn(input(form, name));
  const shared = {
    lock: locked,
    seed: number("seed"),
    min_score: number("min_score"),
    max_score: number("max_score"),
    require: select(form, "require").value || null,
  };
  if (command === "fix") return { ...shared, board, by: select(form, "by").value };
  // The old mines may break the rules, so the template goes without them.
  const template = JSON.stringify({ ...JSON.parse(board), rules: undefined });
  const [mines, numberless] = [number("mines") ?? usualMines(scene), number("numberless") ?? 0];
  return { ...shared, board: template, rule: scene.rules, mines, numberless: numberless / 100 };
}

/** @param {LevelScene} scene */
function usualMines({ mines, cell_count }) {
  return mines >= LEAST_DENSITY * cell_count ? mines : Math.round(USUAL_DENSITY * cell_count);
}

/**
 * @param {LevelScene} scene
 * @param {string[]} notes What the command says that it did.
 */
function preview(scene, notes) {
  drawLevel(scene);
  if (scene.work.board === design.editor.scene?.work.board) {
    enter(design);
    note("there is nothing to change", "good");
    return;
  }
  offer(scene.work);
  byId("caption").textContent = "Proposed change";
  // Generate's last note is a tally of the boards that it made, which says little about one.
  const seed = `generated from seed ${input(form, "seed").value}`;
  const told = command === "fix" ? notes : [seed, ...notes.slice(0, -1)];
  const lines = told.map((note) => `${capitalised(note)}.`);
  askForTheVerdict(scene.work.board, lines);
}

/** @param {import("./api.js").Problem} problem */
function fail(problem) {
  if (problem.isBadInput) {
    enter(design); // where the options can be corrected
    complain(problem);
    return;
  }
  const headline = problem.timedOut ? "Time ran out." : FAILURES[command];
  say({ tone: "bad", headline, lines: [problem.message] });
}

/** @param {import("./types.js").Work | undefined} work */
function offer(work) {
  proposed = work;
  button("accept").disabled = work === undefined;
  button("discard").textContent = work ? "Discard" : "Cancel";
}

function nextSeed() {
  input(form, "seed").valueAsNumber = (numberIn(input(form, "seed")) ?? 0) + 1;
}

form.onsubmit = async (event) => {
  event.preventDefault();
  command = event.submitter === button("generate") ? "generate" : "fix";
  await design.editor.finished();
  enter(proposal);
};
// A browser cannot point to a wrong value that is folded away.
form.addEventListener(
  "invalid",
  ({ target }) => {
    if (target instanceof Element) target.closest("details")?.toggleAttribute("open", true);
  },
  true,
);
input(form, "mines").onkeydown = (event) => {
  if (event.key !== "Enter") return;
  event.preventDefault(); // or the form's first button, Mend, would be pressed
  form.requestSubmit(button("generate"));
};
button("accept").onclick = () => {
  if (proposed) design.editor.load(proposed);
  if (command === "generate") nextSeed();
  enter(design);
};
button("another").onclick = () => {
  nextSeed();
  enter(proposal);
};
button("discard").onclick = () => enter(design);
design.editor.addEventListener("scene", () => {
  const { scene } = design.editor;
  if (!scene) return;
  const menu = select(form, "require");
  const [, ...general] = choices.general_techniques; // every level needs the first
  const ofRules = [...scene.rules, ...scene.numbers].filter((name) => name in choices.techniques);
  const [names, { value }] = [["", ...ofRules, ...general], menu];
  fill(menu, names, (name) => choices.techniques[name] ?? "anything");
  menu.value = names.includes(value) ? value : "";
  input(form, "mines").placeholder = String(usualMines(scene));
});
