// Notes and errors, which stay above the answer until they are dismissed or outdated.
import { byId, capitalised, make, setWords } from "../../render/static/dom.js";

const list = byId("notices");

/** @param {string} text */
export function note(text, className = "") {
  const words = setWords(make("span"), capitalised(text));
  const close = make("button", { className: "quiet", ariaLabel: "Dismiss" }, "✕");
  const notice = make("p", { className: `notice ${className}` }, words, close);
  close.onclick = () => notice.remove();
  list.append(notice);
  return notice;
}

/** @param {Error} problem */
export function complain(problem) {
  clearErrors();
  note(problem.message, "bad").scrollIntoView({ block: "nearest" });
}

// These go by themselves, with the next thing that the user does. Notes on a file stay.
export function clearErrors() {
  for (const error of list.querySelectorAll(".bad, .good, .passing")) error.remove();
}

export function clearNotices() {
  list.replaceChildren();
}
