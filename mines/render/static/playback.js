// Takes the board forwards and backwards through the frames, touching only the cells that change.
export class Playback {
  #board;
  #changes;
  #painted = 0;

  /**
   * Each change learns what it replaces, so that it can be undone.
   * @param {import("./board.js").Board} board
   * @param {import("./page.js").Frame[]} frames
   */
  constructor(board, frames) {
    const now = board.cells.map((_, place) => board.lookAt(place));
    this.#board = board;
    this.#changes = frames.map((frame) =>
      frame.changes.map(([place, symbol]) => {
        const change = { place, before: now[place], after: board.lookOf(symbol) };
        now[place] = change.after;
        return change;
      }),
    );
  }

  /**
   * Show the board as it is before this frame's move.
   * @param {number} frame
   */
  paintUpTo(frame) {
    const wanted = new Map();
    while (this.#painted < frame) {
      for (const { place, after } of this.#changes[this.#painted++]) wanted.set(place, after);
    }
    while (this.#painted > frame) {
      for (const { place, before } of this.#changes[--this.#painted]) wanted.set(place, before);
    }
    for (const [place, look] of wanted) this.#board.paint(place, look);
  }

  /**
   * @param {number} frame
   * @param {number} place
   */
  changes(frame, place) {
    return this.#changes[frame].some((change) => change.place === place);
  }
}
