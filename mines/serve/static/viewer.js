// A walkthrough or a review, over the whole site. It is the page that --html writes.
import { button, byId, make } from "../../render/static/dom.js";
import { Question } from "./api.js";
import { download } from "./controls.js";

const dialog = byId("viewer", HTMLDialogElement);
const room = byId("viewer-room");
const question = new Question();

let address = "";

/**
 * @param {string} title
 * @param {string} page
 */
export function view(title, page) {
  begin(title);
  address = URL.createObjectURL(new Blob([page], { type: "text/html" }));
  const frame = make("iframe", { src: address, title });
  frame.onload = () => {
    frame.focus();
    frame.contentWindow?.addEventListener(
      "keydown",
      ({ key }) => key === "Escape" && dialog.close(),
    );
  };
  room.replaceChildren(frame);
  button("save-page").disabled = false;
  button("save-page").onclick = () => download(`${title.toLowerCase()}.html`, page);
}

/** @param {string} board */
export function viewTheSolution(board) {
  const say = (/** @type {string} */ text) => room.replaceChildren(make("p", {}, text));
  begin("Solution");
  say("Working it out…");
  /** @param {{page: string}} answer */
  const show = ({ page }) => view("Solution", page);
  question.ask("/site/steps", { board }, show, ({ message }) => say(message));
}

/** @param {string} title */
function begin(title) {
  URL.revokeObjectURL(address);
  byId("viewer-title").textContent = title;
  button("save-page").disabled = true;
  if (!dialog.open) dialog.showModal();
}

dialog.addEventListener("close", () => {
  if (dialog.open) return; // it was opened again before this event came
  question.drop();
  room.replaceChildren();
});
