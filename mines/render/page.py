"""One self-contained page that steps through frames of a board. `page.js` is its script."""

import json
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from importlib.resources import files
from string import Template
from typing import Any, Literal

from mines.board.lattice import Lattice
from mines.board.position import Position
from mines.render.canvas import CELL, HALF, Canvas, box_round
from mines.render.picture import Picture
from mines.render.svg import LEGEND, RULER, TEXT_STYLE, as_svg, rulers
from mines.render.symbols import Symbols, as_markup, symbols_in
from mines.render.told import keys_of, overlay, rules_of

Stop = Literal["hard", "guess", "blunder"]
"""Why a frame is marked on the timeline."""

# The board is cut into patches this many pixels a side, so that a change repaints only its own.
_PATCH = 16 * CELL
_LEGEND = LEGEND | {"pick": "click"}


@dataclass(frozen=True)
class Frame:
    """The board before a move, with `marks` on it, and the symbols that the move `changes`.

    Both are by index. A count is marked by its name.
    """

    text: str
    marks: Mapping[int, str]
    changes: Mapping[int, str] = field(default_factory=dict)
    mines_left: int | None = None
    technique: str = ""
    stop: Stop | None = None


def as_html(
    start: Position,
    frames: Sequence[Frame],
    title: str,
    *,
    verdict: str,
    facts: str,
    jump: str,
    kinds: Collection[str],
    evidence: Sequence[Picture] = (),
) -> str:
    """`evidence` is shown with the last frame, and `jump` labels the button that finds a stop.

    `kinds` are those of all the numbers that the frames show.
    """
    canvas, symbols = Canvas(start.plan), Symbols()
    patches, shown, (across, down) = _patches(canvas), symbols_in(start), rulers(canvas)
    blocks = start.block_texts()
    board = "".join(_patch(cells, canvas, symbols, shown, blocks) for cells in patches)
    data = _data(frames, canvas, symbols, [at for cells in patches for at in cells], blocks)
    rules = "".join(f"<p>{as_markup(words)}</p>" for words in rules_of(start.plan, kinds))
    used = {mark for frame in frames for mark in frame.marks.values()}
    keys = [(symbols.use(mark, (0, 0)), _LEGEND[mark]) for mark in _LEGEND if mark in used]
    keys += [(f'<rect width="28" height="28" fill="{k.paint}"/>', k.text) for k in keys_of(start)]
    item = f'<li><svg viewBox="0 0 {CELL} {CELL}" {TEXT_STYLE}>{{}}</svg>{{}}</li>'
    return Template(_asset("page.html")).substitute(
        title=as_markup(title or "Minesweeper"),
        verdict=as_markup(verdict),
        facts=as_markup(facts),
        jump=jump,
        style=_asset("page.css"),
        script=_asset("page.js"),
        width=canvas.width,
        height=canvas.height,
        ruler=RULER if isinstance(canvas.plan.shape, Lattice) else 0,
        text_style=TEXT_STYLE,
        across=across,
        down=down,
        board=board,
        told="".join(overlay(start, kinds, canvas, symbols)),
        rules=rules and f'<section id="rules" class="small">{rules}</section>',
        definitions=symbols.definitions(),
        legend="".join(item.format(drawing, as_markup(words)) for drawing, words in keys),
        rivals="".join(map(as_svg, evidence)),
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


def _patch(
    cells: Sequence[int],
    canvas: Canvas,
    symbols: Symbols,
    shown: Sequence[str],
    blocks: Mapping[int, str],
) -> str:
    placed = [(canvas.corner(at), canvas.outline(at)) for at in cells]
    left, top, right, bottom = box_round(placed)
    # A pixel more on each side keeps the strokes of the outermost cells whole.
    left, top, width, height = left - 1, top - 1, right - left + 2, bottom - top + 2
    uses = "".join(
        symbols.use(shown[at], *place, blocks.get(at, ""))
        for at, place in zip(cells, placed, strict=True)
    )
    return (
        f'<div class="patch" style="--x:{left:g};--y:{top:g};--w:{width:g};--h:{height:g}">'
        f'<svg class="cells" viewBox="{left:g} {top:g} {width:g} {height:g}" '
        f"{TEXT_STYLE}>{uses}</svg></div>"
    )


def _data(
    frames: Sequence[Frame],
    canvas: Canvas,
    symbols: Symbols,
    in_order: list[int],
    blocks: Mapping[int, str],
) -> Any:
    """The script knows a cell by its place in the document, and a symbol by its place in a list."""
    number = {at: place for place, at in enumerate(in_order)}
    names: dict[str, int] = {}

    def symbol(name: str, at: int) -> int:
        defined = symbols.name(name, canvas.outline(at), blocks.get(at, ""))
        return names.setdefault(defined, len(names))

    listed = [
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
        for frame in frames
    ]
    return {"cell": CELL, "symbols": list(names), "frames": listed}
