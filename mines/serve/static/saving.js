// The dialog that saves a level, in any format that holds it, and its certificate.
import { button, byId, make } from "../../render/static/dom.js";
import { Question } from "./api.js";
import { download } from "./controls.js";
import { complain } from "./notices.js";

/** @typedef {{format: string, suffix: string, data: string, warnings: string[]}} File */
/** @typedef {{format: string, refusal: string}} Refusal */

const dialog = byId("save-dialog", HTMLDialogElement);
const menu = byId("save-format", HTMLSelectElement);
const question = new Question();

/** @param {import("./types.js").Scene} scene */
export function offerToSave({ title, work: { board } }) {
  const stem =
    title
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu)
      ?.join("-") ?? "level";
  /** @param {{files: (File | Refusal)[]}} answer */
  const show = ({ files }) => {
    const held = files.filter((file) => "data" in file);
    const refused = files.filter((file) => "refusal" in file);
    const describe = () => describeFile(held[menu.selectedIndex], stem, board);
    menu.replaceChildren(
      ...held.map(({ format, suffix }) => new Option(`${format} (${suffix})`, format)),
    );
    menu.onchange = describe;
    byId("refusals").replaceChildren(
      ...refused.map((one) => make("li", {}, `${one.format}: ${one.refusal}`)),
    );
    describe();
    dialog.showModal();
  };
  question.ask("/site/files", { board }, show, complain);
}

/**
 * @param {File} file
 * @param {string} stem
 * @param {string} board
 */
function describeFile({ format, suffix, data, warnings }, stem, board) {
  const [name, proofName] = [stem + suffix, `${stem}.certificate.json`];
  question.drop();
  remark(warnings.map((warning) => `Note that ${warning}.`));
  byId("check-command").textContent = `mines check ${proofName} --board ${name}`;
  button("save-level").onclick = () =>
    download(
      name,
      Uint8Array.from(atob(data), (byte) => byte.charCodeAt(0)),
    );
  button("save-certificate").onclick = () => {
    /** @param {{certificate: string}} answer */
    const save = ({ certificate }) => {
      button("save-certificate").disabled = false;
      download(proofName, certificate);
    };
    button("save-certificate").disabled = true;
    question.ask("/site/certificate", { board, to: format }, save, ({ message }) =>
      remark([message], "bad"),
    );
  };
}

/** @param {string[]} texts */
function remark(texts, tone = "") {
  const notices = texts.map((text) => make("p", { className: `notice ${tone}` }, text));
  byId("save-notes").replaceChildren(...notices);
  button("save-certificate").disabled = false;
}

dialog.addEventListener("close", () => question.drop());
