// What the server sends. The files of serve/site write each of these.

/** @typedef {[row: number, col: number] | string} Cell On a graph, it is a tile's name. */
/** @typedef {import("../../render/static/board.js").Marks} Marks */
/** @typedef {Marks & {legend: string, definitions: string}} Marked */

/**
 * @typedef {object} Sheet
 * @property {string} markup
 * @property {Cell[]} cells In the order of the markup.
 * @property {number} cell The side of one, in the board's own pixels.
 * @property {boolean} named
 * @property {string} counts
 * @property {string[]} rules
 * @property {string} cursor
 * @typedef {Sheet & Marked} Drawing
 */

/**
 * All that undoing restores. The server keeps nothing, so this goes with each request.
 * @typedef {object} Work
 * @property {string} board In our JSON format.
 * @property {Cell[]} [locked]
 * @property {Cell[]} [doubts]
 * @property {string} [picture] The id of the screenshot that it was read from.
 */

/** @typedef {{work: Work, drawing: Drawing, title: string, rows: number, cols: number}} Scene */
/** @typedef {Scene & {total: number?, usual_total: number?, is_plain: boolean, is_blank: boolean}} PositionScene */

/**
 * @typedef {object} Settings
 * @property {string} shape
 * @property {string[]} told
 * @property {string[]} rules
 * @property {string[]} numbers
 * @property {boolean} has_a_choice
 * @property {Record<string, string>} colours
 * @property {number} mines
 * @property {number} cell_count
 * @property {string} [loss] What a new shape or size had no place for.
 * @typedef {Scene & Settings} LevelScene
 */

/**
 * @typedef {object} Words
 * @property {"good" | "stuck" | "bad" | "plain"} tone
 * @property {string} headline
 * @property {string[]} [lines]
 * @property {import("../../render/static/argument.js").Proof[]} [proofs]
 * @property {string} [rivals]
 */

/**
 * @typedef {object} Opened
 * @property {"analyse" | "design"} job
 * @property {string} board
 * @property {string[]} notes
 * @property {Cell[]} [doubts]
 * @property {string[]} [causes] Of the doubts.
 * @property {string?} [picture]
 * @property {string?} [review]
 */

/**
 * @typedef {object} Choices
 * @property {string[]} shapes
 * @property {Record<string, [rows: number, cols: number, mines: number]>} presets
 * @property {Record<string, string>} rules
 * @property {string[]} numbers
 * @property {Record<string, string>} colours
 * @property {Record<string, string>} techniques
 * @property {string[]} general_techniques
 * @property {string[]} formats
 * @property {Record<string, string>} icons
 * @property {number} largest_file
 */

export {};
