// What the menus offer. The server is asked once, before any module that imports this one runs.
import { make } from "../../render/static/dom.js";
import { post } from "./api.js";

/** @type {import("./types.js").Choices} */
export const choices = (await post("/site/choices", {})).answer;

/**
 * One of the small drawings that the server provides.
 * @param {string} name
 */
export function icon(name) {
  return make("template", { innerHTML: choices.icons[name] }).content;
}
