// What the browser keeps for the site. Each tab has its own copy, and a new tab starts from the
// latest of any.
import { note } from "./notices.js";

const PREFIX = "mines.1."; // with the version of what is stored

let hasWarned = false;

/**
 * Null if nothing is kept under this name, or if the browser allows no storage.
 * @param {string} name
 */
export function recall(name) {
  try {
    const key = PREFIX + name;
    return JSON.parse(sessionStorage.getItem(key) ?? localStorage.getItem(key) ?? "null");
  } catch {
    return null;
  }
}

/**
 * @param {string} name
 * @param {unknown} value
 */
export function keep(name, value) {
  try {
    const text = JSON.stringify(value);
    for (const storage of [sessionStorage, localStorage]) storage.setItem(PREFIX + name, text);
  } catch {
    if (!hasWarned) note("this browser cannot store your work; copy its link to keep it");
    hasWarned = true;
  }
}
