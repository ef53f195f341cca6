// Design's brushes, and the colours that one of them paints.
import { byId, make, within } from "../../render/static/dom.js";
import { choices, icon } from "./choices.js";
import { onChoice, press } from "./controls.js";

const BRUSHES = [
  { name: "mine", title: "Mine", key: "m", look: icon("*"), about: "A mine" },
  { name: "open", title: "Open", key: "o", look: icon("1"), about: "Shown from the start" },
  {
    name: "numberless",
    title: "No number",
    key: "n",
    look: icon("numberless"),
    about: "Safe, but never shows a number",
  },
  { name: "hole", title: "Hole", key: "h", look: icon("hole"), about: "No cell at all" },
  {
    name: "colour",
    title: "Colour",
    key: "c",
    look: swatch(""),
    about: "The player is told each colour's mines",
  },
  {
    name: "low",
    title: "Lower",
    key: "w",
    look: sign("↓"),
    about: "The lower of two numbers that it may show",
  },
  {
    name: "lock",
    title: "Lock",
    key: "l",
    look: icon("lock"),
    about: "Mend and Generate leave it",
  },
  {
    name: "erase",
    title: "Erase",
    key: "e",
    look: sign("✕"),
    about: "Back to a plain hidden cell",
  },
  {
    name: "pan",
    title: "Scroll",
    key: "p",
    look: sign("✥"),
    about: "Drag the board with a finger",
  },
];

const [brushes, colours] = [byId("brushes"), byId("colours")];

export const chosen = { brush: BRUSHES[0].name, colour: Object.keys(choices.colours)[0] };

/** @type {Record<string, string>} */
let paints = choices.colours;

/**
 * Return whether there is a brush with this key.
 * @param {string} key
 */
export function chooseByKey(key) {
  const brush = BRUSHES.find((one) => one.key === key && !buttonOf(one.name).hidden);
  if (brush) choose(brush.name);
  return brush !== undefined;
}

/** @param {import("./types.js").LevelScene} scene */
export function offerFor(scene) {
  buttonOf("low").hidden = !scene.has_a_choice;
  buttonOf("hole").hidden = !choices.shapes.includes(scene.shape);
  paints = { ...choices.colours, ...scene.colours };
  const swatches = Object.entries(paints).map(([name, paint]) =>
    make("button", { value: name, title: name, ariaLabel: name }, swatch(paint)),
  );
  // They are put in place only if they differ, so that one that has the focus keeps it.
  const titles = (/** @type {Element[]} */ buttons) => buttons.map((one) => one.ariaLabel).join();
  if (titles(swatches) !== titles([...colours.children])) colours.replaceChildren(...swatches);
  if (!Object.hasOwn(paints, chosen.colour)) [chosen.colour] = Object.keys(paints);
  choose(buttonOf(chosen.brush).hidden ? BRUSHES[0].name : chosen.brush);
}

/** @param {string} brush */
function choose(brush) {
  chosen.brush = brush;
  press(brushes, brush);
  press(colours, chosen.colour);
  colours.hidden = brush !== "colour";
  within(buttonOf("colour"), ".swatch").style.background = paints[chosen.colour];
  byId("board").classList.toggle("paints", brush !== "pan");
}

/** @param {string} brush */
function buttonOf(brush) {
  return within(brushes, `[value=${brush}]`);
}

/** @param {string} paint */
function swatch(paint) {
  const element = make("span", { className: "swatch" });
  element.style.background = paint;
  return element;
}

/** @param {string} character */
function sign(character) {
  return make("span", { className: "swatch sign", ariaHidden: "true" }, character);
}

for (const { name, title, key, look, about } of BRUSHES) {
  const properties = { value: name, title: `${about} (${key.toUpperCase()})` };
  brushes.append(make("button", properties, look, title));
}
buttonOf("pan").hidden = navigator.maxTouchPoints === 0;
onChoice(brushes, choose);
onChoice(colours, (colour) => {
  chosen.colour = colour;
  choose("colour");
});
