// Every way in for a board: a paste, a drop, a link, and the Open dialog.
import { byId, within } from "../../render/static/dom.js";
import { keepReview } from "./analyse.js";
import { Problem, Question } from "./api.js";
import { choices } from "./choices.js";
import { checkbox, fill, input, select } from "./controls.js";
import { jobs, presentJob, readLink, switchTo } from "./jobs.js";
import { isForAField } from "./modes.js";
import { clearNotices, complain, note } from "./notices.js";
import { keepScreenshot } from "./screenshot.js";
import { stage } from "./stage.js";
import { view } from "./viewer.js";

/** @typedef {import("./jobs.js").Link} Link */

const EXAMPLE = `mines format 1
title: An example
total: 12
position:
#########
#########
##32111##
##20001##
##20001##
##11111##
#########
#########
#########`;
const OUR_ADDRESS = /^https?:\/\/(?:127\.0\.0\.1|localhost)(?::\d+)?\/#(\S+)$/;

const dialog = byId("open-dialog", HTMLDialogElement);
const form = byId("open-form", HTMLFormElement);
const picker = byId("file", HTMLInputElement);
const textField = within(form, "textarea", HTMLTextAreaElement);
const question = new Question();

/** @type {HTMLElement | undefined} */
let waiting;

/**
 * Return whether the text was a link of ours.
 * @param {string} text What follows the #.
 */
export function followLink(text) {
  try {
    const link = readLink(text);
    if (link?.board) open(link.board, {}, link);
    else if (link) switchTo(link.job);
    return link !== null;
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
    complain(new Problem({ error: "this link is damaged, or was cut short" }));
    return true;
  }
}

/**
 * @param {string | File} content
 * @param {object} [options] How to read it.
 * @param {Link} [link] The link that it came in.
 */
async function open(content, options = {}, link = undefined) {
  const ours = typeof content === "string" && !link && content.trim().match(OUR_ADDRESS);
  if (ours && followLink(ours[1])) return;
  /** @param {Error} problem */
  const fail = (problem) => askForHelp(content, problem.message);
  if (content instanceof File && content.size > choices.largest_file) {
    const limit = choices.largest_file.toLocaleString("en");
    return fail(new Problem({ error: `this file is past the limit of ${limit} bytes` }));
  }
  question.drop();
  waiting?.remove();
  waiting = note("Reading it…");
  const board = await fieldsFor(content).catch(fail);
  if (!board) return;
  const body = { job: link?.job ?? presentJob(), ...board, ...options };
  question.ask("/site/open_board", body, (opened) => begin(opened, link), fail);
}

/** @param {string | File} content */
async function fieldsFor(content) {
  if (typeof content === "string") return { board: content };
  const reader = new FileReader();
  await new Promise((resolve, reject) => {
    reader.onload = resolve;
    reader.onerror = () => reject(new Problem({ error: "this is no file that can be read" }));
    reader.readAsDataURL(content);
  });
  const board = String(reader.result).split("base64,")[1] ?? "";
  return { board, encoding: "base64", suffix: content.name.match(/\.(\w+)$/)?.[1] ?? "" };
}

/**
 * @param {import("./types.js").Opened} opened
 * @param {Link} [link]
 */
function begin({ job, board, notes, doubts = [], causes = [], picture, review }, link) {
  dialog.close();
  clearNotices();
  for (const text of notes) note(text);
  if (job === "design") {
    jobs.design.editor.load({ board, locked: link?.locked });
  } else {
    const id = picture ? keepScreenshot(picture, causes) : undefined;
    jobs.analyse.editor.load({ board, doubts: link?.doubts ?? doubts, picture: id });
    checkbox("advance").checked = false;
    if (review) keepReview(board, review);
  }
  switchTo(job);
  stage.choose();
  if (review) view("Review", review);
}

/**
 * What could not be read goes into the dialog, where it can be corrected or explained.
 * @param {string | File} content
 * @param {string} message
 */
function askForHelp(content, message) {
  if (!dialog.open) showDialog();
  waiting?.remove();
  const chosen = new DataTransfer();
  if (content instanceof File) chosen.items.add(content);
  picker.files = chosen.files;
  textField.value = content instanceof File ? "" : content;
  Object.assign(byId("open-error"), { textContent: message, hidden: false });
  if (message.includes("--")) byId("reading-options", HTMLDetailsElement).open = true;
}

function showDialog() {
  form.reset();
  byId("open-error").hidden = true;
  dialog.showModal();
}

/** @param {DataTransfer | null} data */
function openTransferred(data) {
  const files = [...(data?.files ?? [])];
  // A spreadsheet's cells are copied both as text and as a picture of themselves.
  const isATable = data?.getData("text/html").includes("<table") ?? false;
  const text = data?.getData("text/plain") ?? "";
  if (files.length > 1) complain(new Problem({ error: "open one file at a time" }));
  else if (files.length && !isATable) open(files[0]);
  else if (text.trim()) open(text);
}

form.onsubmit = (event) => {
  event.preventDefault();
  const size = input(form, "size").value.match(/\d+/g)?.map(Number);
  const [symbols, place] = ["symbols", "select"].map((name) => input(form, name).value || null);
  const options = { size, symbols, select: place, format: select(form, "format").value || null };
  open(picker.files?.[0] ?? textField.value, options);
};
picker.onchange = () => form.requestSubmit();
textField.oninput = () => {
  picker.value = "";
};
dialog.addEventListener("close", () => {
  question.drop();
  waiting?.remove();
});
fill(select(form, "format"), ["", ...choices.formats], (name) => name || "by its content");
byId("open").onclick = showDialog;
byId("example").onclick = () => open(EXAMPLE);

addEventListener("paste", (event) => {
  // No field outside a dialog takes several lines, so those are a board wherever the focus is.
  const hasLines = event.clipboardData?.getData("text/plain").trim().includes("\n");
  const isABoard = event.clipboardData?.files.length || (hasLines && !dialog.open);
  if (isForAField(event) && !isABoard) return;
  event.preventDefault();
  openTransferred(event.clipboardData);
});
addEventListener("dragover", (event) => {
  event.preventDefault();
  byId("drop-target").hidden = false;
});
addEventListener("dragleave", () => {
  byId("drop-target").hidden = true;
});
addEventListener("drop", (event) => {
  event.preventDefault();
  byId("drop-target").hidden = true;
  openTransferred(event.dataTransfer);
});
