"""A picture as text. Every mark has a symbol, so that it still reads with the colour gone."""

from collections.abc import Iterator
from itertools import groupby

from mines.board.cells import Window
from mines.board.lattice import FlatHex, Hex, Lattice
from mines.board.names import printable
from mines.board.position import shape_of, text_at, told_counts
from mines.board.shape import AnyCell
from mines.render.picture import Mark, Picture, percent

Piece = tuple[str, str]
"""Some text, and its style as Rich names them."""

_MOST_ROWS, _MOST_COLS = 100, 60
_TILES_A_LINE = 12
_NUMBER_STYLES = ("dim", "bright_blue", "green", "red", "magenta", "yellow", "cyan", "bold", "bold")
_STYLES = dict(zip("012345678", _NUMBER_STYLES, strict=True)) | {"#": "dim", "F": "yellow"}
_MARKS: dict[Mark, tuple[str, str, str]] = {
    "safe": (" o ", "bold black on green", "o safe"),
    "mine": (" M ", "bold white on red", "M mine"),
    "clue": ("[{}]", "bold reverse", "[ ] the clues behind the step"),
    "wrong": (" ! ", "bold black on yellow", "! wrong flag"),
    "pick": ("<{}>", "bold underline", ""),
}


def as_text(picture: Picture) -> list[Piece]:
    """The board with rulers and a legend. A large one is cut to the part round its first mark."""
    position, shape = picture.position, shape_of(picture.position)
    legend = [_MARKS[mark][2] for mark in _MARKS if mark in set(picture.marks.values())]
    legend += ["% chance of a mine"] * bool(picture.chances)
    if isinstance(shape, Lattice):
        window = _window(picture, shape)
        lines = list(_grid(picture, shape, window))
        if position.rows > _MOST_ROWS or position.cols > _MOST_COLS:
            legend.append(f"part of a {position.rows} x {position.cols} board")
    else:
        lines = list(_tiles(picture))
    lines[:0] = [[(picture.caption, "")]] * bool(picture.caption)
    lines += ([(printable(line), "")] for line in _counts(picture))
    if any(legend):
        lines.append([("   ".join(filter(None, legend)), "dim")])
    return [piece for line in lines for piece in (("\n", ""), *_trimmed(line))][1:]


def _trimmed(line: list[Piece]) -> list[Piece]:
    while len(line) > 1 and not line[-1][0].strip():
        line.pop()
    return [*line[:-1], (line[-1][0].rstrip(), line[-1][1])]


def _grid(picture: Picture, shape: Lattice, window: Window) -> Iterator[list[Piece]]:
    """A row's count stands after it, and a column's below it."""
    drawn = (at for at in map(shape.index_at, window.cells()) if at is not None)
    texts = {at: text_at(picture.position, at) for at in drawn}
    told = {(count.kind, count.label): reading for count, reading in told_counts(picture.position)}
    cols = range(window.left, window.left + window.cols)
    top, left = picture.origin
    widest = max(map(len, texts.values()), default=1) + 2
    width = max(
        4 if picture.chances or isinstance(shape, Hex) else 3, widest, len(str(left + cols[-1])) + 1
    )
    margin = len(str(top + window.top + window.rows - 1))
    yield [(" " * margin + "".join(f"{left + c} ".rjust(width) for c in cols), "dim")]
    for r in range(window.top, window.top + window.rows):
        shift = width // 2 * isinstance(shape, Hex)
        line = [(f"{top + r:>{margin}}" + " " * shift * (r % 2), "dim")]
        for c in cols:
            at = shape.index_at((r, c))
            shown, style = ("", "") if at is None else _cell(picture, (r, c), texts[at])
            line += (" " * (width - len(shown)), ""), (shown, style)
        if ("row", str(r)) in told:
            line.append((" " * shift * (1 - r % 2) + f" | {told['row', str(r)]}", "bold"))
        yield line
    if any(kind == "col" for kind, _ in told):
        counts = "".join(f"{told.get(('col', str(c)), '')} ".rjust(width) for c in cols)
        yield [("=".rjust(margin) + counts, "bold")]


def _tiles(picture: Picture) -> Iterator[list[Piece]]:
    """A graph has no grid, so each tile is named, in the order in which they are drawn."""
    shape = shape_of(picture.position)
    ordered = sorted(range(shape.size), key=lambda at: shape.centre(at)[::-1])[
        : _MOST_ROWS * _TILES_A_LINE
    ]
    names = {at: printable(shape.cell(at)) for at in ordered}
    width = max(map(len, names.values()))
    for _, level in groupby(ordered, lambda at: shape.centre(at)[1]):
        line: list[Piece] = []
        for number, at in enumerate(level):
            if number and not number % _TILES_A_LINE:
                yield line
                line = []
            line += (
                (f" {names[at]:>{width}}:", "dim"),
                _cell(picture, shape.cell(at), text_at(picture.position, at)),
            )
        yield line
    if len(ordered) < shape.size:
        yield [(f"and {shape.size - len(ordered):,} more tiles", "dim")]


def _counts(picture: Picture) -> Iterator[str]:
    shape = shape_of(picture.position)
    for count, reading in told_counts(picture.position):
        if count.kind == "group":
            yield (
                f"{count.words} hold {reading}: "
                f"{' '.join(str(shape.cell(at)) for at in count.cells)}"
            )
        elif count.kind == "line" or not isinstance(shape, Lattice):
            yield f"{count.words} holds {reading}"


def _cell(picture: Picture, cell: AnyCell, symbol: str) -> Piece:
    mark = picture.marks.get(cell)
    mark = mark if mark in _MARKS else None
    if cell in picture.chances and mark in (None, "pick"):
        chance = percent(picture.chances[cell])
        return (f">{chance}%", _MARKS[mark][1]) if mark else (f"{chance}%", "dim")
    if mark:
        return _MARKS[mark][0].format(symbol), _MARKS[mark][1]
    return f" {symbol} ", _STYLES.get(symbol, "")


def _window(picture: Picture, shape: Lattice) -> Window:
    rows, cols = shape.rows, shape.cols
    if isinstance(shape, FlatHex) and rows <= _MOST_ROWS and cols <= _MOST_COLS:
        down, across = zip(*shape.cells(shape.full), strict=True)  # such a file is mostly margin
        return Window(
            min(down), min(across), max(down) - min(down) + 1, max(across) - min(across) + 1
        )
    pointed = [cell for cell, mark in picture.marks.items() if mark in ("clue", "pick")]
    row, col = min(pointed or picture.marks, default=(0, 0))
    top = max(min(row - _MOST_ROWS // 2, rows - _MOST_ROWS), 0)
    left = max(min(col - _MOST_COLS // 2, cols - _MOST_COLS), 0)
    return Window(top, left, min(rows, _MOST_ROWS), min(cols, _MOST_COLS))
