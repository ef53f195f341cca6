"""A picture as SVG. Every mark has a shape of its own, so that none relies on colour."""

import re
import textwrap
from collections.abc import Iterator, Sequence
from html import escape

from mines.board.layout import Layout
from mines.board.position import FLAG, HIDDEN, MINE, UNNUMBERED, code_rows
from mines.errors import InvalidInput
from mines.render.picture import Picture, percent, picture_of, rivals
from mines.solve.explain import Step

MAX_DRAWN_CELLS = 250_000
CELL = 28  # pixels

_MOST_IN_A_NOTEBOOK = 10_000
_MARGIN = 28
_LINE = 18
_INKS = (
    "#c4c4bd",
    "#1558d6",
    "#17753a",
    "#c5221f",
    "#4b2a9e",
    "#8a3b00",
    "#00707a",
    "#000",
    "#555",
)

_OPEN = '<rect width="28" height="28" fill="#fafaf7" stroke="#d4d4cf"/>'
_COVER = '<rect width="28" height="28" fill="#b9c2cc" stroke="#fff"/>'
_BOMB = (
    '<circle cx="14" cy="14" r="6"/>'
    '<path d="M14 5v18M5 14h18M8 8l12 12M20 8L8 20" stroke="#000" stroke-width="1.6"/>'
)
_GLYPH = '<text x="14" y="20" font-size="17" font-weight="bold" fill="{}">{}</text>'
_TILE = '<rect x="1" y="1" width="26" height="26" fill="{}"/>'
_SHAPES = {
    **{f"c{n}": _OPEN + _GLYPH.format(ink, n) for n, ink in enumerate(_INKS)},
    f"c{MINE}": _COVER + _BOMB,
    f"c{HIDDEN}": _COVER,
    f"c{FLAG}": f'{_COVER}<path d="M10 22V6l11 5-11 5" fill="#c5221f" stroke="#000"/>',
    f"c{UNNUMBERED}": _OPEN + _GLYPH.format("#555", "?"),
    "safe": _TILE.format("#b5ebc0")
    + '<path d="M7 15l5 5 9-12" fill="none" stroke="#0b5a27" stroke-width="3"/>',
    "mine": _TILE.format("#ffb3ab")
    + _BOMB
    + '<path d="M14 1l13 13-13 13L1 14z" fill="none" stroke="#a50e0e" stroke-width="1.6"/>',
    "clue": '<rect x="2" y="2" width="24" height="24" fill="#ffd83d" fill-opacity=".25" '
    'stroke="#8a5a00" stroke-width="3"/>',
    "wrong": '<path d="M5 5l18 18M23 5L5 23" stroke="#000" stroke-width="3"/>',
    "pick": '<circle cx="14" cy="14" r="13" fill="none" stroke="#7b1fa2" stroke-width="2.5"/>',
}
_LEGEND = {"safe": "safe", "mine": "mine", "clue": "clue used", "wrong": "wrong flag"}

DEFINITIONS = "".join(f'<g id="mines-{name}">{shape}</g>' for name, shape in _SHAPES.items())


def as_svg(*pictures: Picture) -> str:
    """One SVG document, with the pictures one below another."""
    parts, width, height = [], 0, 0
    for picture in pictures:
        check_drawable(picture.position.rows, picture.position.cols)
        own_width = picture.position.cols * CELL + _MARGIN + 8
        below = list(_below(picture, max(own_width, 380)))
        own_width = max(own_width, 380) if below else own_width
        top = _MARGIN + picture.position.rows * CELL + 8
        parts.append(f'<g transform="translate(0 {height})">{"".join(_board(picture))}')
        for line, line_height in below:
            parts.append(f'<g transform="translate({_MARGIN} {top})">{line}</g>')
            top += line_height
        parts.append("</g>")
        width, height = max(width, own_width), height + top
    described = " ".join(picture.caption for picture in pictures).strip() or "A Minesweeper board"
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" role="img" aria-label="{as_markup(described)}" '
        f'font-family="sans-serif" text-anchor="middle"><defs>{DEFINITIONS}</defs>'
        f'<rect width="100%" height="100%" fill="#fff"/>{"".join(parts)}</svg>\n'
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


def as_markup(text: str) -> str:
    """Text that stays text in XML and HTML. XML allows no control character, even escaped."""
    return escape(re.sub("[\0-\x1f\ud800-\udfff\ufffe\uffff]", " ", text))


def _board(picture: Picture) -> Iterator[str]:
    position = picture.position
    yield f'<g transform="translate({_MARGIN} {_MARGIN})"><g font-size="10" fill="#666">'
    yield from (f'<text x="{c * CELL + 14}" y="-6">{c}</text>' for c in range(position.cols))
    yield from (f'<text x="-13" y="{r * CELL + 18}">{r}</text>' for r in range(position.rows))
    yield '</g><g class="cells">'
    for r, row in enumerate(code_rows(position)):
        yield from (_use(f"c{code}", c * CELL, r * CELL) for c, code in enumerate(row))
    yield '</g><g font-size="11">'
    for (r, c), chance in picture.chances.items():
        if 0 < chance < 1:
            # The cell fills from the bottom as its chance rises.
            level = round(26 * float(chance))
            yield f'<g transform="translate({c * CELL} {r * CELL})">{_TILE.format("#dde3e9")}'
            yield f'<rect x="1" y="{27 - level}" width="26" height="{level}" fill="#f0a35e"/>'
            yield f'<text x="14" y="18">{percent(chance)}<tspan font-size="7">%</tspan></text></g>'
    yield '</g><g class="marks">'
    yield from (_use(mark, c * CELL, r * CELL) for (r, c), mark in sorted(picture.marks.items()))
    yield "</g></g>"


def _below(picture: Picture, width: int) -> Iterator[tuple[str, int]]:
    """The legend and the caption, a line at a time, each with its height."""
    used: Sequence[str] = [mark for mark in _LEGEND if mark in set(picture.marks.values())]
    if used:
        keys = (
            f'<g transform="translate({n * 88} 0)"><g transform="scale(.64)">{_use(mark, 0, 0)}</g>'
            f"{_label(_LEGEND[mark], 22)}</g>"
            for n, mark in enumerate(used)
        )
        yield "".join(keys), _LINE + 6
    unbroken = re.sub(r"(?<=\d,) (?=\d+\))", "\xa0", picture.caption)  # keep each (row, col) whole
    for line in textwrap.wrap(unbroken, (width - _MARGIN) * 2 // 13):
        yield _label(line, 0), _LINE


def _label(text: str, x: int) -> str:
    return f'<text x="{x}" y="13" font-size="12" text-anchor="start">{as_markup(text)}</text>'


def _use(shape: str, x: int, y: int) -> str:
    return f'<use href="#mines-{shape}" x="{x}" y="{y}"/>'
