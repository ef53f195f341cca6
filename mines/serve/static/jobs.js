// The two jobs, and the address, which names the present one and carries its board.
import { Address } from "../../render/static/address.js";
import { analyse } from "./analyse.js";
import { design } from "./design.js";
import { enter, mode } from "./modes.js";
import { keep, recall } from "./store.js";

/** @typedef {"analyse" | "design"} JobName */
/** @typedef {{job: JobName, board: string | null, locked: Cell[], doubts: Cell[]}} Link */
/** @typedef {import("./types.js").Cell} Cell */

const LISTS = /** @type {const} */ (["locked", "doubts"]);

export const jobs = { analyse, design };
export const address = new Address();

/** @returns {JobName} */
export function presentJob() {
  const name = mode?.name ?? recall("job") ?? "analyse";
  return name === "analyse" ? name : "design";
}

/** @param {JobName} name */
export function switchTo(name) {
  enter(jobs[name]);
  keep("job", name);
  address.write(fragment());
}

// What follows the # in a link to the present work.
export function fragment() {
  const job = presentJob();
  const work = jobs[job].editor.history.peek();
  const fields = new URLSearchParams({ job });
  if (work) fields.set("board", work.board);
  for (const name of LISTS) if (work?.[name]?.length) fields.set(name, JSON.stringify(work[name]));
  return String(fields);
}

/**
 * Null if the text is no link of ours. It throws a SyntaxError if it is one that was cut short.
 * @param {string} text What follows the #.
 * @returns {Link | null}
 */
export function readLink(text) {
  const fields = new URLSearchParams(text);
  if (!fields.has("job") && !fields.has("board")) return null;
  const [locked, doubts] = LISTS.map((name) => JSON.parse(fields.get(name) ?? "[]"));
  if (![locked, doubts].every(Array.isArray)) throw new SyntaxError("expected lists of cells");
  const job = fields.get("job") === "design" ? "design" : "analyse";
  return { job, board: fields.get("board"), locked, doubts };
}

for (const { editor } of Object.values(jobs)) {
  editor.addEventListener("settled", () => address.write(fragment()));
}
