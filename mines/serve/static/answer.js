// The card that gives the answer in words, and keeps the board's marks in step with them.
import { Argument } from "../../render/static/argument.js";
import { byId, make, setWords } from "../../render/static/dom.js";
import { stage } from "./stage.js";

/** @typedef {import("./types.js").Words} Words */
/** @typedef {import("./types.js").Marked} Marked */

// An outdated answer stands this many milliseconds, so that a quick one replaces it with no flicker.
const PATIENCE = 150;

const card = byId("answer");
const argument = new Argument(byId("argument"), byId("line-controls"), showLine);

/** @type {{words: Words, marked?: Marked} | undefined} */
let shown;
/** @type {number | undefined} */
let timer;

/**
 * @param {Words} words
 * @param {Marked} [marked]
 */
export function say(words, marked) {
  clearTimeout(timer);
  card.ariaBusy = "false";
  shown = { words, marked };
  setWords(byId("headline"), words.headline).className = words.tone;
  // It is repeated over the board, since the panel may be scrolled away from it.
  setWords(byId("badge"), words.headline).className = words.tone;
  const lines = (words.lines ?? []).map((line) =>
    setWords(make("p", { className: line.startsWith(" ") ? "indented" : "" }), line),
  );
  byId("lines").replaceChildren(...lines);
  byId("rivals").innerHTML = words.rivals ?? "";
  byId("grade").replaceChildren();
  argument.show(words.proofs, 0);
  stage.mark("answer", marked);
}

/** @param {import("./api.js").Problem} problem */
export function sayThereIsNone(problem) {
  const headline = problem.timedOut ? "Time ran out." : "There is no answer.";
  say({ tone: "bad", headline, lines: [problem.message] });
}

// What is shown no longer holds, and another answer is on its way.
export function expect(headline = "Working it out…") {
  if (card.ariaBusy === "true") return;
  card.ariaBusy = "true";
  shown = undefined;
  timer = setTimeout(() => {
    say({ tone: "plain", headline });
    card.ariaBusy = "true";
  }, PATIENCE);
}

/** @param {number} line From 1, or 0 for the whole answer. */
function showLine(line) {
  if (!shown?.marked) return;
  const { words, marked } = shown;
  const { marks, background, lit } = Argument.linesOf(words.proofs)[line - 1] ?? marked;
  argument.show(words.proofs, line);
  stage.mark("answer", { ...marked, marks, background, lit });
  stage.bringIntoSight({ marks });
}
