// The drawn board: its cells' symbols, and the marks that lie over them.
// A cell is known by its place in the document, and a symbol by its place in `symbols`.
// A mark is [x, y, symbol], in the board's own pixels.
class Board {
  #layer;
  #symbols;
  #places;

  constructor(element, symbols) {
    this.element = element;
    this.cells = [...element.querySelectorAll(".cells > use")];
    this.#layer = element.querySelector(".marks");
    this.#symbols = symbols;
    this.#places = new Map(this.cells.map((use, place) => [use, place]));
  }

  // A look is what a cell's element refers to. Unlike a symbol, it need not be in the list.
  lookOf(symbol) {
    return "#" + this.#symbols[symbol];
  }

  lookAt(place) {
    return this.cells[place].getAttribute("href");
  }

  paint(place, look) {
    this.cells[place].setAttribute("href", look);
  }

  markAt(place, symbol) {
    const use = this.cells[place];
    return [Number(use.getAttribute("x")), Number(use.getAttribute("y")), symbol];
  }

  // An earlier mark is drawn over a later one.
  drawMarks(marks) {
    this.#layer.replaceChildren();
    for (const [x, y, symbol] of marks) {
      const use = document.createElementNS(this.#layer.namespaceURI, "use");
      use.setAttribute("href", this.lookOf(symbol));
      use.setAttribute("x", x);
      use.setAttribute("y", y);
      this.#layer.prepend(use);
    }
  }

  onCellClick(listener) {
    this.element.addEventListener("click", ({ target }) => {
      if (this.#places.has(target)) listener(this.#places.get(target));
    });
  }
}
