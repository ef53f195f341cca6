// What Design says of a level: first its verdict, and then its score, which may take longer.
import { button, byId, make } from "../../render/static/dom.js";
import { expect, say, sayThereIsNone } from "./answer.js";
import { Question } from "./api.js";
import { choices } from "./choices.js";

const NEED_THE_RULES_KEPT = ["try", "step", "save", "mend"];

const question = new Question();

/**
 * @param {string} board
 * @param {string[]} [first] Lines that go before the verdict's own.
 */
export function askForTheVerdict(board, first = []) {
  expect();
  /** @param {import("./types.js").Words & import("./types.js").Marked} answer */
  const show = (answer) => {
    say({ ...answer, lines: [...first, ...(answer.lines ?? [])] }, answer);
    for (const id of NEED_THE_RULES_KEPT) button(id).disabled = answer.tone === "bad";
    if (answer.tone === "good") askForTheScore(board);
  };
  question.ask("/site/verdict", { board }, show, sayThereIsNone);
}

export function dropTheVerdict() {
  question.drop();
  for (const id of NEED_THE_RULES_KEPT) button(id).disabled = false;
}

/** @param {string} board */
function askForTheScore(board) {
  /** @param {string} text */
  const remark = (text) => byId("grade").replaceChildren(make("p", { className: "small" }, text));
  remark("Working out the score…");
  question.ask("/site/score", { board }, showTheScore, (problem) =>
    remark(`There is no score. ${problem.message}`),
  );
}

/** @param {{score: number, techniques: Record<string, number>}} answer */
function showTheScore({ score, techniques }) {
  const waves = Object.entries(techniques).map(([name, count]) =>
    make("li", { title: "Waves that need it" }, `${choices.techniques[name]} × ${count}`),
  );
  byId("grade").replaceChildren(
    make("p", {}, "Score ", make("strong", { id: "score" }, String(score))),
    make("ul", { id: "techniques" }, ...waves),
  );
}
