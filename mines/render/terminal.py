"""A picture as text. Every mark has a symbol, so that it still reads with the colour gone."""

import textwrap
from collections.abc import Iterator, Mapping
from itertools import groupby, islice

from mines.board.cells import Window
from mines.board.lattice import FlatHex, Hex, Lattice
from mines.board.legend import has_dark_cells, rules_in_words, shape_in_words
from mines.board.names import printable
from mines.board.position import with_block
from mines.board.shape import AnyCell
from mines.render.picture import Mark, Picture, percent
from mines.rules.dark import is_dark

Piece = tuple[str, str]
"""Some text, and its style as Rich names them."""

_MOST_ROWS, _MOST_COLS = 100, 60
_TILES_A_LINE = 12
_LONGEST_LINE = 100  # of a rule's words
_WHERE_DARK = "A cell is dark if its row plus its column is odd, and is drawn as :#:."
_MOST_TILES = _MOST_ROWS * _TILES_A_LINE
_NUMBER_STYLES = ("dim", "bright_blue", "green", "red", "magenta", "yellow", "cyan", "bold", "bold")
_STYLES = dict(zip("012345678", _NUMBER_STYLES, strict=True)) | {"#": "dim", "F": "yellow"}
_MARKS: dict[Mark, tuple[str, str, str]] = {  # each one's text, style and legend
    "safe": (" o ", "bold black on green", "o safe"),
    "mine": (" M ", "bold white on red", "M mine"),
    "clue": ("[{}]", "bold reverse", "[ ] the clues behind the step"),
    "among": ("({})", "bold", "( ) the cells that the rule speaks of"),
    "wrong": (" ! ", "bold black on yellow", "! wrong flag"),
    "pick": ("<{}>", "bold underline", ""),
}


def as_text(picture: Picture, most: tuple[int, int] = (_MOST_ROWS, _MOST_COLS)) -> list[Piece]:
    """The board with rulers and a legend. One with more than the `most` rows or columns is cut to
    the part round its first mark.
    """
    position, shape = picture.position, picture.position.plan.shape
    drawn: set[str] = set(picture.marks.values())
    if picture.blocks_used:
        drawn.add("clue")
    legend = [_MARKS[mark][2] for mark in _MARKS if mark in drawn]
    if picture.chances:
        legend.append("% chance of a mine")
    lines = [[(picture.caption, "")]] if picture.caption else []
    if isinstance(shape, Lattice):
        lines += _grid(picture, shape, _window(picture, shape, *most))
        if position.rows > most[0] or position.cols > most[1]:
            legend.append(f"part of a {position.rows} x {position.cols} board")
    else:
        lines += _tiles(picture)
    lines += ([(printable(line), "")] for line in _counts(picture))
    rules = rules_in_words(position.plan, position.kinds_in_sight, _WHERE_DARK, with_hexcells=True)
    for words in *shape_in_words(position.plan), *rules:
        lines += ([(line, "")] for line in textwrap.wrap(words, _LONGEST_LINE))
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
    texts = {at: printable(picture.position.text_at(at)) for at in drawn}
    pieces = _cells(picture, texts)
    told = {(count.kind, count.label): reading for count, reading in picture.position.told_counts()}
    cols = range(window.left, window.left + window.cols)
    top, left = picture.origin
    # A chance needs four characters, and so do hexagons, whose rows are shifted by half a cell.
    least = 4 if picture.chances or isinstance(shape, Hex) else 3
    widths = (max(len(texts[at]) + 2, len(pieces[at][0])) for at in texts)
    width = max(least, len(str(left + cols[-1])) + 1, *widths)
    shift = " " * (width // 2) if isinstance(shape, Hex) else ""
    margin = len(str(top + window.top + window.rows - 1))
    yield [(" " * margin + "".join(f"{left + c} ".rjust(width) for c in cols), "dim")]
    for r in range(window.top, window.top + window.rows):
        before, after = (shift, "") if r % 2 else ("", shift)
        line = [(f"{top + r:>{margin}}{before}", "dim")]
        for c in cols:
            at = shape.index_at((r, c))
            shown, style = ("", "") if at is None else pieces[at]
            line += (" " * (width - len(shown)), ""), (shown, style)
        if ("row", str(r)) in told:
            line.append((f"{after} | {told['row', str(r)]}", "bold"))
        yield line
    if any(kind == "col" for kind, _ in told):
        counts = "".join(f"{told.get(('col', str(c)), '')} ".rjust(width) for c in cols)
        yield [("=".rjust(margin) + counts, "bold")]


def _tiles(picture: Picture) -> Iterator[list[Piece]]:
    """A graph has no grid, so each tile is named, in the order in which they are drawn."""
    shape = picture.position.plan.shape
    centres = {at: shape.centre(at) for at in range(shape.size)}
    ordered = sorted(centres, key=lambda at: (centres[at][1], centres[at][0]))[:_MOST_TILES]
    names = {at: printable(shape.cell(at)) for at in ordered}
    width = max(map(len, names.values()))
    for _, row in groupby(ordered, lambda at: centres[at][1]):
        while tiles := list(islice(row, _TILES_A_LINE)):
            line: list[Piece] = []
            for at in tiles:
                shown = _cell(picture, shape.cell(at), picture.position.text_at(at))
                line += (f" {names[at]:>{width}}:", "dim"), shown
            yield line
    if len(ordered) < shape.size:
        yield [(f"and {shape.size - len(ordered):,} more tiles", "dim")]


def _counts(picture: Picture) -> Iterator[str]:
    plan, shape = picture.position.plan, picture.position.plan.shape
    for count, reading in picture.position.told_counts():
        if count.kind == "group":
            cells = " ".join(str(shape.cell(at)) for at in count.cells)
            yield f"{count.words} hold {reading}: {cells}"
        elif not isinstance(shape, Lattice) or (
            count.kind not in ("row", "col") and plan.bearer(count) is None
        ):
            yield f"{count.words} holds {reading}"


def _cells(picture: Picture, texts: Mapping[int, str]) -> dict[int, Piece]:
    """Each cell of a grid. A dark one, and one whose block a step uses, has edges that say so."""
    position, plan = picture.position, picture.position.plan
    blocks, is_shaded = position.block_texts(), has_dark_cells(position.rule_names)
    used = picture.blocks_used
    pieces = {}
    for at, symbol in texts.items():
        text, style = _cell(picture, plan.shape.cell(at), symbol, blocks.get(at, ""))
        if at in used:
            text = f"[{text.strip()}]"
        elif is_shaded and is_dark(plan.shape, at) and text.startswith(" "):
            text = f":{text[1:-1]}:"
        pieces[at] = text, style
    return pieces


def _cell(picture: Picture, cell: AnyCell, symbol: str, block: str = "") -> Piece:
    mark = picture.marks.get(cell)
    if cell in picture.chances and mark in (None, "pick", "among"):
        chance = with_block(f"{percent(picture.chances[cell])}%", block)
        if mark:
            return f">{chance}" if mark == "pick" else f"({chance})", _MARKS[mark][1]
        return chance, "dim"
    form, style = _MARKS[mark][:2] if mark else (" {} ", "" if block else _STYLES.get(symbol, ""))
    return form[0] + with_block(form[1:-1].format(symbol), block) + form[-1], style


def _window(picture: Picture, shape: Lattice, most_rows: int, most_cols: int) -> Window:
    rows, cols = shape.rows, shape.cols
    if isinstance(shape, FlatHex) and rows <= most_rows and cols <= most_cols:
        # A Hexcells file is mostly margin, which is left out.
        down, across = zip(*shape.cells(shape.full), strict=True)
        top, left = min(down), min(across)
        return Window(top, left, max(down) - top + 1, max(across) - left + 1)
    pointed = [cell for cell, mark in picture.marks.items() if mark in ("clue", "pick")]
    row, col = min(pointed or picture.marks, default=(0, 0))
    top = max(min(row - most_rows // 2, rows - most_rows), 0)
    left = max(min(col - most_cols // 2, cols - most_cols), 0)
    return Window(top, left, min(rows, most_rows), min(cols, most_cols))
