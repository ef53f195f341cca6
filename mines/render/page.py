"""One self-contained page that steps through frames of a board. `page.js` is its script."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from importlib.resources import files
from string import Template
from typing import Any, Literal

from mines.board.position import Position, plan_of
from mines.render.canvas import CELL, HALF, Canvas
from mines.render.picture import Picture
from mines.render.svg import LEGEND, RULER, TEXT_STYLE, as_svg, column_ruler, row_ruler
from mines.render.symbols import Symbols, as_markup, symbols_in
from mines.render.told import keys_of, overlay

Stop = Literal["hard", "guess", "blunder"]
"""Why a frame is marked on the timeline."""

# The board is cut into patches this many pixels a side, so that a change repaints only its own.
_PATCH = 16 * CELL


@dataclass(frozen=True)
class Frame:
    """The board before a move, with `marks` on it, and the symbols that the move `changes`.

    Both are by index. A count is marked by its name.
    """

    text: str
    marks: Mapping[int, str] = field(default_factory=dict)
    changes: Mapping[int, str] = field(default_factory=dict)
    mines_left: int | None = None
    technique: str = ""
    stop: Stop | None = None


@dataclass(frozen=True)
class Page:
    """`evidence` is shown with the last frame, and `jump` labels the button that finds a stop."""

    title: str
    verdict: str
    facts: str
    start: Position
    frames: Sequence[Frame]
    jump: str
    evidence: Sequence[Picture] = ()


def as_html(page: Page) -> str:
    canvas, symbols = Canvas(plan_of(page.start)), Symbols()
    patches = _patches(canvas)
    shown, (down, across) = symbols_in(page.start), canvas.rulers()
    board = "".join(_patch(cells, canvas, symbols, shown) for cells in patches)
    data = _data(page, canvas, symbols, [at for cells in patches for at in cells])
    used = {mark for frame in page.frames for mark in frame.marks.values()}
    legend = [
        _key(symbols.use(mark, (0, 0)), words)
        for mark, words in (LEGEND | {"pick": "click"}).items()
        if mark in used
    ]
    legend += (
        _key(f'<rect width="28" height="28" fill="{key.paint}"/>', key.text)
        for key in keys_of(page.start, canvas)
    )
    return Template(_asset("page.html")).substitute(
        title=as_markup(page.title or "Minesweeper"),
        verdict=as_markup(page.verdict),
        facts=as_markup(page.facts),
        jump=page.jump,
        style=_asset("page.css"),
        script=_asset("page.js"),
        width=canvas.width,
        height=canvas.height,
        ruler=RULER if down else 0,
        text_style=TEXT_STYLE,
        across=column_ruler(across),
        down=row_ruler(down),
        board=board,
        told="".join(overlay(page.start, canvas)),
        definitions=symbols.definitions(),
        legend="".join(legend),
        rivals="".join(map(as_svg, page.evidence)),
        # With no "<" in it, nothing in the data can close the script element.
        data=json.dumps(data, separators=(",", ":")).replace("<", "\\u003c"),
    )


def _asset(name: str) -> str:
    return files(__package__).joinpath(name).read_text("utf-8")


def _patches(canvas: Canvas) -> list[list[int]]:
    patches: dict[tuple[float, ...], list[int]] = {}
    for at in canvas.cells:
        patches.setdefault(tuple((n + HALF) // _PATCH for n in canvas.corner(at)), []).append(at)
    return list(patches.values())


def _patch(cells: Sequence[int], canvas: Canvas, symbols: Symbols, shown: Sequence[str]) -> str:
    placed = [(canvas.corner(at), canvas.outline(at)) for at in cells]
    xs, ys = (
        [corner[axis] + point[axis] for corner, outline in placed for point in outline]
        for axis in (0, 1)
    )
    left, top, width, height = (
        min(xs) - 1,
        min(ys) - 1,
        max(xs) - min(xs) + 2,
        max(ys) - min(ys) + 2,
    )
    uses = "".join(symbols.use(shown[at], *place) for at, place in zip(cells, placed, strict=True))
    return (
        f'<div class="patch" style="--x:{left:g};--y:{top:g};--w:{width:g};--h:{height:g}">'
        f'<svg class="cells" viewBox="{left:g} {top:g} {width:g} {height:g}" '
        f"{TEXT_STYLE}>{uses}</svg></div>"
    )


def _data(page: Page, canvas: Canvas, symbols: Symbols, in_order: Sequence[int]) -> dict[str, Any]:
    """The script knows a cell by its place in the document, and a symbol by its place in a list."""
    number = {at: place for place, at in enumerate(in_order)}
    names: dict[str, int] = {}

    def symbol(name: str, at: int) -> int:
        return names.setdefault(symbols.name(name, canvas.outline(at)), len(names))

    frames = [
        {
            "text": frame.text,
            "marks": [
                [*canvas.corner(at), symbol(mark, at)]
                for at, mark in frame.marks.items()
                if at in number or at in canvas.anchors
            ],
            "changes": [[number[at], symbol(name, at)] for at, name in frame.changes.items()],
            "left": frame.mines_left,
            "technique": frame.technique,
            "stop": frame.stop,
        }
        for frame in page.frames
    ]
    return {"cell": CELL, "symbols": list(names), "frames": frames}


def _key(drawing: str, words: str) -> str:
    return (
        f'<li><svg viewBox="0 0 {CELL} {CELL}" {TEXT_STYLE}>{drawing}</svg>{as_markup(words)}</li>'
    )
