// The form with a level's title, shape, size, told counts and rules.
import { byId, make } from "../../render/static/dom.js";
import { choices } from "./choices.js";
import { fill, input, select, showIn } from "./controls.js";

const form = byId("settings", HTMLFormElement);

/** @param {import("./types.js").LevelScene} scene */
export function showSettings(scene) {
  const isALattice = choices.shapes.includes(scene.shape);
  for (const name of /** @type {const} */ (["title", "rows", "cols"])) {
    const field = input(form, name);
    showIn(field, scene[name]);
    field.disabled = name !== "title" && !isALattice;
  }
  showMenu("shape", choices.shapes, scene.shape);
  showMenu("numbers", choices.numbers, scene.numbers.join(" and "));
  for (const name of /** @type {const} */ (["told", "rules"])) {
    for (const box of boxesNamed(name)) box.checked = scene[name].includes(box.value);
  }
}

/** @param {(change: object) => void} listener It is told each setting that is changed. */
export function onSetting(listener) {
  form.onsubmit = (event) => event.preventDefault();
  form.onchange = ({ target }) => {
    if (!(target instanceof HTMLInputElement || target instanceof HTMLSelectElement)) return;
    if (!target.reportValidity()) return;
    const { name, type, value } = target;
    const ticked = boxesNamed(name).flatMap((box) => (box.checked ? [box.value] : []));
    listener({ [name]: type === "checkbox" ? ticked : type === "number" ? Number(value) : value });
  };
}

/**
 * What a file has may not be on offer, as a graph or a mix of numbers is not.
 * @param {string} name
 * @param {string[]} offered
 * @param {string} value
 */
function showMenu(name, offered, value) {
  const menu = select(form, name);
  if (menu.value === value) return;
  fill(menu, offered.includes(value) ? offered : [value, ...offered]);
  menu.value = value;
}

/** @param {string} name */
function boxesNamed(name) {
  return [...form.querySelectorAll("input")].filter((field) => field.name === name);
}

for (const [value, words] of Object.entries(choices.rules)) {
  const box = make("input", { type: "checkbox", name: "rules", value });
  const chip = make("label", { title: words }, box, value);
  byId("rule-chips").append(chip);
}
