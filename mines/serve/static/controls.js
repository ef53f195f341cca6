// Helpers for buttons, forms and downloads.
import { byId, make, within } from "../../render/static/dom.js";

const KEEP_A_DOWNLOAD = 60_000; // milliseconds

/** @type {EventTarget | null} */
let beingTyped = null;
for (const kind of ["input", "change", "focusout"]) {
  addEventListener(kind, ({ target }) => {
    beingTyped = kind === "input" ? target : null;
  });
}

/** @param {string} id */
export const checkbox = (id) => byId(id, HTMLInputElement);

/** @type {(form: HTMLFormElement, name: string) => HTMLInputElement} */
export const input = (form, name) => within(form, `[name=${name}]`, HTMLInputElement);

/** @type {(form: HTMLFormElement, name: string) => HTMLSelectElement} */
export const select = (form, name) => within(form, `[name=${name}]`, HTMLSelectElement);

/**
 * Null if the field is empty.
 * @param {HTMLInputElement} field
 */
export function numberIn(field) {
  return field.value === "" ? null : field.valueAsNumber;
}

/**
 * Show a value in a field, unless the user has typed something there and has not yet sent it.
 * @param {HTMLInputElement} field
 * @param {string | number | null} value
 */
export function showIn(field, value) {
  if (field !== beingTyped) field.value = String(value ?? "");
}

/**
 * @param {HTMLSelectElement} menu
 * @param {string[]} values
 * @param {(value: string) => string} [nameOf]
 */
export function fill(menu, values, nameOf = (value) => value) {
  menu.replaceChildren(...values.map((value) => make("option", { value }, nameOf(value))));
}

/**
 * Show the button with this value as the pressed one of its group.
 * @param {HTMLElement} group
 * @param {string | null} value
 */
export function press(group, value) {
  for (const one of group.querySelectorAll("button")) one.ariaPressed = String(one.value === value);
}

/**
 * @param {HTMLElement} group
 * @param {(value: string) => void} listener It is told the value of the button that was clicked.
 */
export function onChoice(group, listener) {
  group.addEventListener("click", ({ target }) => {
    const chosen = target instanceof Element ? target.closest("button") : null;
    if (chosen) listener(chosen.value);
  });
}

/**
 * @param {string} name
 * @param {BlobPart} content
 */
export function download(name, content) {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEEP_A_DOWNLOAD);
}
