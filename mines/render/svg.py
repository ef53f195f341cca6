"""A picture as SVG, in the board's own shape."""

import re
from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache

from mines.board.lattice import Lattice
from mines.board.layout import Layout
from mines.errors import InvalidInput
from mines.render.canvas import HALF, Canvas, Outline, moved, polygon
from mines.render.lettering import wrapped
from mines.render.picture import Picture, percent, picture_of, rivals
from mines.render.symbols import Symbols, as_markup, badge, label_text, symbols_in
from mines.render.told import has_named_tiles, keys_of, overlay, rules_of, tints
from mines.solve.explain import Step

MAX_DRAWN_CELLS = 250_000
RULER = 28  # pixels
LEGEND = {
    "safe": "safe",
    "mine": "mine",
    "clue": "clue used",
    "among": "in question",
    "undecided": "undecided",
    "wrong": "wrong flag",
}
TEXT_STYLE = 'font-family="sans-serif" text-anchor="middle"'

_MOST_IN_A_NOTEBOOK = 10_000  # cells
_KEYS_A_LINE = 4

# In pixels.
_LINE = 18
_MARGIN = 8
_TYPE_SIZE = 12
_ROOM_FOR_WORDS = 380
_KEY_WIDTH = 88


def as_svg(*pictures: Picture, room: int = _ROOM_FOR_WORDS) -> str:
    """One SVG document, with the pictures one below another. Words make it at least `room` wide."""
    symbols = Symbols(under_names=any(has_named_tiles(p.position.plan) for p in pictures))
    parts, width, height = [], 0, 0
    for picture in pictures:
        check_drawable(picture.position.rows, picture.position.cols)
        canvas = Canvas(picture.position.plan, picture.part)
        own_width, top = RULER + canvas.width + _MARGIN, RULER + canvas.height + _MARGIN
        below = []
        for line, line_height in _below(picture, canvas, symbols, max(own_width, room)):
            below.append(moved((RULER, top), line))
            top += line_height
        if below and picture.part is None:
            own_width = max(own_width, room)
        board = moved((RULER, RULER), "".join(_board(picture, canvas, symbols)))
        parts.append(moved((0, height), board + "".join(below)))
        width, height = max(width, own_width), height + top
    described = " ".join(picture.caption for picture in pictures).strip() or "A Minesweeper board"
    return document("".join(parts), (width, height), symbols, described)


def document(body: str, size: tuple[int, int], symbols: Symbols, described: str) -> str:
    width, height = size
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" role="img" aria-label="{as_markup(described)}" '
        f"{TEXT_STYLE}>{symbols.definitions()}"
        f'<rect class="paper" width="100%" height="100%" fill="#fff"/>{body}</svg>\n'
    )


def notebook_svg(thing: object) -> str | None:
    if isinstance(thing, Layout) and thing.rows * thing.cols > _MOST_IN_A_NOTEBOOK:
        return None
    picture = picture_of(thing)
    if picture.position.rows * picture.position.cols > _MOST_IN_A_NOTEBOOK:
        return None
    if isinstance(thing, Step) and thing.layouts:
        return as_svg(*rivals(picture.position, thing.layouts))
    return as_svg(picture)


def check_drawable(rows: int, cols: int) -> None:
    if rows * cols > MAX_DRAWN_CELLS:
        raise InvalidInput(f"a picture holds up to {MAX_DRAWN_CELLS:,} cells, not {rows * cols:,}")


def rulers(canvas: Canvas) -> tuple[str, str]:
    """The columns' numbers, above y = 0, and the rows', left of x = 0. A graph has none."""
    shape, across, down = canvas.plan.shape, "", ""
    if isinstance(shape, Lattice):
        rows, cols = zip(*map(shape.cell, canvas.cells), strict=True)
        for col in range(min(cols), max(cols) + 1):
            x = canvas.placed(shape.point(0, col))[0] + HALF
            across += f'<text x="{x:g}" y="-6">{col}</text>'
        for row in range(min(rows), max(rows) + 1):
            y = canvas.placed(shape.point(row, 0))[1] + HALF
            down += f'<text x="-13" y="{y + 4:g}">{row}</text>'
    ruler = '<g class="ruler" font-size="10" fill="#666">{}</g>'
    return ruler.format(across), ruler.format(down)


def _board(picture: Picture, canvas: Canvas, symbols: Symbols) -> Iterator[str]:
    plan, shown, drawn = canvas.plan, symbols_in(picture.position), set(canvas.cells)
    index, blocks = plan.shape.index, picture.position.block_texts()
    yield from rulers(canvas)
    yield '<g class="cells">'
    for at in canvas.cells:
        yield symbols.use(shown[at], canvas.corner(at), canvas.outline(at), blocks.get(at, ""))
    yield '</g><g font-size="11">'
    yield from chances_on(picture, canvas)
    yield from tints(picture.position, canvas)
    yield '</g><g class="marks">'
    marked = [(index(cell), mark) for cell, mark in picture.marks.items() if index(cell) in drawn]
    for name in plan.counts_called(picture.counts):
        if name in canvas.anchors:
            marked.append((name, "clue"))
    for at, mark in sorted(marked):
        yield symbols.use(mark, canvas.corner(at), canvas.outline(at), blocks.get(at, ""))
    told = overlay(picture.position, picture.position.kinds_in_sight, canvas, symbols)
    yield f'</g><g class="told">{"".join(told)}</g>'


def chances_on(picture: Picture, canvas: Canvas) -> Iterator[str]:
    """A drawing of its chance for each cell that is not certain. The caller sets the type size."""
    blocks = picture.position.block_texts()
    for cell, chance in picture.chances.items():
        if 0 < chance < 1:
            at = canvas.plan.shape.index(cell)
            block = badge(blocks[at]) if at in blocks else ""
            yield moved(canvas.corner(at), _chance(chance, canvas.outline(at)) + block)


@lru_cache(maxsize=256)  # all of the cells that touch no clue have the same one
def _chance(chance: float | Fraction, outline: Outline) -> str:
    """The share of the cell's area that is filled is the chance of a mine."""
    filled = polygon(outline, 'fill="#f0a35e"', inset=HALF - (HALF - 1) * float(chance) ** 0.5)
    number = f'<text x="14" y="18">{percent(chance)}<tspan font-size="7">%</tspan></text>'
    return polygon(outline, 'fill="#dde3e9"', inset=1) + filled + number


def _below(
    picture: Picture, canvas: Canvas, symbols: Symbols, width: int
) -> Iterator[tuple[str, int]]:
    """The groups, the rules, the legend and the caption, a line at a time, each with its height."""
    position, room = picture.position, (width - RULER) / _TYPE_SIZE
    if picture.part is None:
        for key in keys_of(position):
            swatch = f'<rect y="3" width="12" height="12" fill="{key.paint}"/>'
            if key.told.words in picture.counts:
                swatch += _sample("clue", symbols, x=-3)
            yield swatch + _words(key.text, x=18), _LINE
        rules = rules_of(canvas.plan, position.kinds_in_sight)
        if rules or not canvas.plan.is_plain:
            told = f"Mines: {position.total}."
            total = "The total is not told." if position.total is None else told
            yield _words(total), _LINE
        for words in rules:
            yield from ((_words(line), _LINE) for line in wrapped(words, room, keep_spaces=True))
    drawn: set[str] = set(picture.marks.values())
    if any(count.words in picture.counts for count in canvas.plan.counts):
        drawn.add("clue")
    used = [mark for mark in LEGEND if mark in drawn]
    for first in range(0, len(used), _KEYS_A_LINE):
        legend = ""
        for place, mark in enumerate(used[first : first + _KEYS_A_LINE]):
            sample = _sample(mark, symbols)
            legend += moved((place * _KEY_WIDTH, 0), sample + _words(LEGEND[mark], x=22))
        yield legend, _LINE + 6
    unbroken = re.sub(r"(?<=\d,) (?=\d+\))", "\xa0", picture.caption)  # keep each (row, col) whole
    for line in wrapped(unbroken, room):
        yield _words(line), _LINE


def _sample(mark: str, symbols: Symbols, x: int = 0) -> str:
    """A mark, shrunk to the height of a line of words."""
    shift = f"translate({x}) " if x else ""
    return f'<g transform="{shift}scale(.64)">{symbols.use(mark, (0, 0))}</g>'


def _words(text: str, x: int = 0) -> str:
    return label_text(text, x=x, y=13, size=_TYPE_SIZE, more=' text-anchor="start"')
