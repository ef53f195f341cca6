"""A picture as SVG, in the board's own shape."""

import re
import textwrap
from collections.abc import Iterator, Sequence

from mines.board.layout import Layout
from mines.board.position import plan_of, shape_of, variant_words
from mines.errors import InvalidInput
from mines.render.canvas import CELL, Canvas, Tick
from mines.render.picture import Picture, percent, picture_of, rivals
from mines.render.symbols import Symbols, as_markup, polygon, symbols_in
from mines.render.told import keys_of, overlay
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

_MOST_IN_A_NOTEBOOK = 10_000
_LINE = 18
_ROOM_FOR_WORDS = 380
_KEY_WIDTH = 88


def as_svg(*pictures: Picture) -> str:
    """One SVG document, with the pictures one below another."""
    symbols, parts, width, height = Symbols(), [], 0, 0
    for picture in pictures:
        check_drawable(picture.position.rows, picture.position.cols)
        canvas = Canvas(plan_of(picture.position), picture.part)
        own_width = canvas.width + RULER + 8
        below = list(_below(picture, canvas, symbols, max(own_width, _ROOM_FOR_WORDS)))
        own_width = max(own_width, _ROOM_FOR_WORDS) if below and picture.part is None else own_width
        top = RULER + canvas.height + 8
        parts.append(
            f'<g transform="translate(0 {height})">{"".join(_board(picture, canvas, symbols))}'
        )
        for line, line_height in below:
            parts.append(f'<g transform="translate({RULER} {top})">{line}</g>')
            top += line_height
        parts.append("</g>")
        width, height = max(width, own_width), height + top
    described = " ".join(picture.caption for picture in pictures).strip() or "A Minesweeper board"
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" role="img" aria-label="{as_markup(described)}" '
        f"{TEXT_STYLE}>{symbols.definitions()}"
        f'<rect class="paper" width="100%" height="100%" fill="#fff"/>{"".join(parts)}</svg>\n'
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


def row_ruler(ticks: Sequence[Tick]) -> str:
    """It lies to the left of x = 0, and the column ruler above y = 0."""
    return _ruler("".join(f'<text x="-13" y="{at + 4:g}">{row}</text>' for row, at in ticks))


def column_ruler(ticks: Sequence[Tick]) -> str:
    return _ruler("".join(f'<text x="{at:g}" y="-6">{col}</text>' for col, at in ticks))


def _ruler(labels: str) -> str:
    return f'<g class="ruler" font-size="10" fill="#666">{labels}</g>'


def _board(picture: Picture, canvas: Canvas, symbols: Symbols) -> Iterator[str]:
    position, (down, across) = picture.position, canvas.rulers()
    index, shown, drawn = shape_of(position).index, symbols_in(position), set(canvas.cells)
    yield (
        f'<g transform="translate({RULER} '
        f'{RULER})">{column_ruler(across)}{row_ruler(down)}<g class="cells">'
    )
    yield from (
        symbols.use(shown[at], canvas.corner(at), canvas.outline(at)) for at in canvas.cells
    )
    yield '</g><g font-size="11">'
    for cell, chance in picture.chances.items():
        if 0 < chance < 1:
            # The more likely a mine, the more of the cell is filled.
            outline, (x, y) = canvas.outline(index(cell)), canvas.corner(index(cell))
            yield f'<g transform="translate({x} {y})">' + polygon(outline, 'fill="#dde3e9"', 1)
            yield polygon(
                outline, 'fill="#f0a35e"', CELL / 2 - (CELL / 2 - 1) * float(chance) ** 0.5
            )
            yield f'<text x="14" y="18">{percent(chance)}<tspan font-size="7">%</tspan></text></g>'
    yield '</g><g class="marks">'
    plan = canvas.plan
    marked = [(index(cell), mark) for cell, mark in picture.marks.items() if index(cell) in drawn]
    marked += [
        (n, "clue")
        for n in canvas.anchors
        if plan.counts[n - plan.shape.size].words in picture.counts
    ]
    yield from (
        symbols.use(mark, canvas.corner(at), canvas.outline(at)) for at, mark in sorted(marked)
    )
    yield f'</g><g class="told">{"".join(overlay(position, canvas))}</g></g>'


def _below(
    picture: Picture, canvas: Canvas, symbols: Symbols, width: int
) -> Iterator[tuple[str, int]]:
    """The groups, the legend and the caption, a line at a time, each with its height."""
    position = picture.position
    if picture.part is None:
        for key in keys_of(position, canvas):
            yield (
                f'<rect y="3" width="12" height="12" fill="{key.paint}"/>{_label(key.text, 18)}',
                _LINE,
            )
        if not canvas.plan.is_plain:
            wraps = {"torus": "The edges wrap round. ", "knight": "Numbers count knight's moves. "}
            total = (
                "The total is not told." if position.total is None else f"Mines: {position.total}."
            )
            yield _label(wraps.get(canvas.plan.shape.name, "") + total, 0), _LINE
        for words in variant_words(position):
            yield _label(words, 0), _LINE
    if used := [mark for mark in LEGEND if mark in set(picture.marks.values())]:
        keys = (
            f'<g transform="translate({n * _KEY_WIDTH} 0)"><g '
            f'transform="scale(.64)">{symbols.use(mark, (0, 0))}</g>'
            f"{_label(LEGEND[mark], 22)}</g>"
            for n, mark in enumerate(used)
        )
        yield "".join(keys), _LINE + 6
    unbroken = re.sub(r"(?<=\d,) (?=\d+\))", "\xa0", picture.caption)  # keep each (row, col) whole
    for line in textwrap.wrap(unbroken, (width - RULER) * 2 // 13):
        yield _label(line, 0), _LINE


def _label(text: str, x: int) -> str:
    return (
        f'<text class="label" x="{x}" y="13" font-size="12" '
        f'text-anchor="start">{as_markup(text)}</text>'
    )
