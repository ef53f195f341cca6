// The site's entry point. It joins the header's buttons to the other modules, and starts a job.
import { byId } from "../../render/static/dom.js";
import "./creating.js";
import { address, fragment, jobs, presentJob, switchTo } from "./jobs.js";
import { note } from "./notices.js";
import { followLink } from "./opening.js";
import "./proposal.js";
import { offerToSave } from "./saving.js";
import "./trial.js";
import { viewTheSolution } from "./viewer.js";

const BRIEFLY = 4000; // milliseconds

async function share() {
  const link = `${location.origin}/#${fragment()}`;
  const text = await navigator.clipboard.writeText(link).then(
    () => "The link is copied. It carries the board.",
    () => "Copy this page's address. It carries the board.",
  );
  const notice = note(text, "good");
  notice.scrollIntoView({ block: "nearest" });
  setTimeout(() => notice.remove(), BRIEFLY);
}

/**
 * Do something with the level, once any change that is on its way has been made.
 * @param {(scene: import("./types.js").Scene) => void} action
 */
async function withTheLevel(action) {
  const { editor } = jobs.design;
  await editor.finished();
  if (editor.scene) action(editor.scene);
}

byId("logo", HTMLImageElement).src = byId("icon", HTMLLinkElement).href;
byId("to-analyse").onclick = () => switchTo("analyse");
byId("to-design").onclick = () => switchTo("design");
byId("share").onclick = share;
byId("save").onclick = () => withTheLevel(offerToSave);
byId("step").onclick = () => withTheLevel(({ work }) => viewTheSolution(work.board));
for (const closer of document.querySelectorAll("[data-closes]")) {
  closer.addEventListener("click", () => closer.closest("dialog")?.close());
}
addEventListener("hashchange", () => followLink(address.read()));

// After a reload the stored work is the newer, since the address is written a little later.
const [link, job] = [address.read(), presentJob()];
const [visit] = performance.getEntriesByType("navigation");
const isAReturn = visit instanceof PerformanceNavigationTiming && visit.type !== "navigate";
const hasWork = jobs[job].editor.history.peek() !== undefined;
switchTo(job);
if (!(isAReturn && hasWork)) followLink(link);
