// The dialog that makes an empty board, for either job.
import { byId, capitalised, make } from "../../render/static/dom.js";
import { Question } from "./api.js";
import { choices } from "./choices.js";
import { checkbox, fill, input, numberIn, onChoice, select } from "./controls.js";
import { jobs, presentJob, switchTo } from "./jobs.js";
import { clearNotices } from "./notices.js";
import { stage } from "./stage.js";

const dialog = byId("new-dialog", HTMLDialogElement);
const form = byId("new-form", HTMLFormElement);
const question = new Question();

/** @param {import("./types.js").Scene} scene */
async function begin({ work }) {
  const job = presentJob();
  dialog.close();
  clearNotices();
  if (job === "analyse") checkbox("advance").checked = true;
  const loaded = jobs[job].editor.load(work);
  switchTo(job);
  await loaded;
  stage.choose(stage.cellAt(0));
  byId("board").focus();
}

form.onsubmit = (event) => {
  event.preventDefault();
  const [rows, cols, total] = ["rows", "cols", "total"].map((name) => numberIn(input(form, name)));
  const size = { rows, cols, shape: select(form, "shape").value };
  const [path, body] =
    presentJob() === "design"
      ? ["/site/new_level", size]
      : ["/site/new_position", { ...size, total }];
  question.ask(path, body, begin, ({ message }) =>
    Object.assign(byId("new-error"), { textContent: message, hidden: false }),
  );
};

for (const value of Object.keys(choices.presets)) {
  byId("presets").append(make("button", { type: "button", value }, capitalised(value)));
}
onChoice(byId("presets"), (preset) => {
  for (const [n, name] of ["rows", "cols", "total"].entries()) {
    input(form, name).valueAsNumber = choices.presets[preset][n];
  }
});
fill(select(form, "shape"), choices.shapes);
byId("new").onclick = () => {
  byId("new-error").hidden = true;
  dialog.showModal();
};
