// Small helpers for the document. Text only ever goes into it as text.

/**
 * The element with this id, which must be there and of this class.
 * @template {Element} [T=HTMLElement]
 * @param {string} id
 * @param {{new (): T}} [kind]
 * @returns {T}
 */
export function byId(id, kind) {
  return within(document, `#${id}`, kind);
}

/** @param {string} id */
export const button = (id) => byId(id, HTMLButtonElement);

/**
 * @template {Element} [T=HTMLElement]
 * @param {ParentNode} parent
 * @param {string} selector
 * @param {{new (): T}} [kind]
 * @returns {T}
 */
export function within(parent, selector, kind) {
  const element = parent.querySelector(selector);
  if (!(element instanceof (kind ?? HTMLElement))) throw new Error(`the page lacks ${selector}`);
  return /** @type {T} */ (element);
}

/**
 * A new element with these properties and children.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {NoInfer<Partial<HTMLElementTagNameMap[Tag]>>} [properties]
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/** @param {string} text */
export const capitalised = (text) => text[0].toUpperCase() + text.slice(1);

/**
 * Put a sentence into an element, so that no line breaks in the middle of a (row, column).
 * @template {Element} T
 * @param {T} element
 * @param {string} text
 */
export function setWords(element, text) {
  const pieces = text
    .split(/(\(\d+, \d+\))/)
    .map((piece, n) => (n % 2 ? make("span", { className: "unbroken" }, piece) : piece));
  element.replaceChildren(...pieces);
  return element;
}
