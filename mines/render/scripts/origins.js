// How each cell came to be as it is. origins.py writes the notes, and page_data.py the lists.
class Origins {
  #board;
  #data;

  constructor(board, data) {
    this.#board = board;
    this.#data = data;
  }

  // A cell's name is as a link has it. An unknown name gives undefined.
  placeOf(name) {
    const place = this.#data.names.indexOf(name);
    return place < 0 ? undefined : place;
  }

  nameOf(place) {
    return this.#data.names[place];
  }

  stepOf(place) {
    return this.#originOf(place).step;
  }

  // The words and marks for a cell that its step does not speak of. Otherwise it is null.
  noteOn(place) {
    const { step, note, zero } = this.#originOf(place);
    if (note === undefined) return null;
    const { notes, pointers } = this.#data;
    const marks = [this.#board.markAt(place, pointers.chosen)];
    const fields = { cell: this.#label(place), step: step + this.#data.first };
    if (zero !== undefined) {
      marks.push(this.#board.markAt(zero, pointers.zero));
      Object.assign(fields, { zero: this.#label(zero), source: this.#label(this.#sourceOf(zero)) });
    }
    const text = notes[note].replace(/\{(\w+)\}/g, (_, name) => fields[name]);
    return { text: text[0].toUpperCase() + text.slice(1), marks };
  }

  #originOf(place) {
    const [step, note, zero] = [this.#data.origins[place]].flat();
    return { step, note, zero };
  }

  // Follow the zeros back to the cell that the step itself opened.
  #sourceOf(place) {
    while (this.#originOf(place).zero !== undefined) place = this.#originOf(place).zero;
    return place;
  }

  #label(place) {
    const name = this.nameOf(place);
    return this.#data.named ? `tile ${name}` : `(${name.replace(",", ", ")})`;
  }
}
