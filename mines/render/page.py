"""One self-contained page that steps through frames of a board."""

import json
import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from importlib.resources import files
from string import Template

from mines.board.lattice import Lattice
from mines.board.legend import shape_in_words
from mines.board.position import MINE, Position
from mines.render.canvas import CELL, HALF, Canvas, box_round
from mines.render.close_ups import Evidence
from mines.render.frames import Frame
from mines.render.origins import FLOODED, Origin
from mines.render.page_data import PageData
from mines.render.page_legend import group_counts, legend
from mines.render.svg import RULER, TEXT_STYLE, as_svg, rulers
from mines.render.symbols import Symbols, as_markup, symbols_in
from mines.render.told import has_named_tiles, overlay, rules_of, tints

# Each file may use those before it. The first two of each list know nothing of steps.
_STYLES = "page.css", "board.css", "walkthrough.css"
_SCRIPTS = (
    *("board", "viewport", "words", "playback", "link"),
    *("origins", "argument", "timeline", "page"),
)
_FOR_READERS = re.compile(r"^ *(//[^\n]*\n|/\*.*?\*/\n?)?", re.MULTILINE | re.DOTALL)

# The board is cut into patches this many pixels a side, so that a change repaints only its own.
_PATCH = 16 * CELL


def as_html(
    start: Position,
    frames: Sequence[Frame],
    origins: Mapping[int, Origin],
    title: str,
    *,
    verdict: str,
    facts: str,
    jump: str,
    kinds: Collection[str],
    evidence: Evidence | None = None,
    opening: int = 0,
    first: int = 1,
) -> str:
    """`evidence` is shown with the last frame, and `jump` labels the button that finds a stop.

    `kinds` are those of all the numbers that the frames show. The page opens at the frame
    `opening`, unless its link names another. The frames are numbered from `first`.
    """
    canvas, symbols = Canvas(start.plan), Symbols(under_names=has_named_tiles(start.plan))
    patches, shown, (across, down) = _patches(canvas), symbols_in(start), rulers(canvas)
    blocks, in_order = start.block_texts(), [at for cells in patches for at in cells]
    board = "".join(_patch(cells, canvas, symbols, shown, blocks) for cells in patches)
    data = PageData(start, canvas, symbols, in_order).of(frames, origins)
    data |= {"opening": opening, "first": first}
    # A board that passes for a classic one says otherwise in the heading, which is always in sight.
    shape = shape_in_words(start.plan)
    others = (words for words in rules_of(start.plan, kinds) if words not in shape)
    rules = "".join(f"<p>{as_markup(words)}</p>" for words in others)
    drawn = {shown[at] for at in in_order} | _drawn_later(frames, origins, evidence)
    return Template(_asset("page.html")).substitute(
        title=as_markup(title or "Minesweeper"),
        verdict=as_markup(verdict),
        shape=as_markup(" ".join(shape)),
        facts=as_markup(facts),
        jump=jump,
        style=_joined(_STYLES),
        script=_joined(f"scripts/{name}.js" for name in _SCRIPTS),
        width=canvas.width,
        height=canvas.height,
        ruler=RULER if isinstance(canvas.plan.shape, Lattice) else 0,
        text_style=TEXT_STYLE,
        across=across,
        down=down,
        board=board,
        tints="".join(tints(start, canvas)),
        told="".join(overlay(start, kinds, canvas, symbols)),
        counts=group_counts(start),
        rules=rules and f'<section id="rules" class="small">{rules}</section>',
        legend=legend(drawn, frames, start.plan),
        rivals="".join(map(as_svg, evidence.pictures)) if evidence else "",
        about_rivals=as_markup(evidence.words) if evidence else "",
        definitions=symbols.definitions(),  # after all that may define a symbol
        # With no "<" in it, nothing in the data can close the script element.
        data=json.dumps(data, separators=(",", ":")).replace("<", "\\u003c"),
    )


def _asset(name: str) -> str:
    return files(__package__).joinpath(name).read_text("utf-8")


def _joined(names: Iterable[str]) -> str:
    """Style sheets or scripts as one text, less the indents and the lines that only comment."""
    return _FOR_READERS.sub("", "".join(map(_asset, names)))


def _drawn_later(
    frames: Sequence[Frame], origins: Mapping[int, Origin], evidence: Evidence | None
) -> set[str]:
    """The symbols that stepping and clicking can bring up."""
    drawn = {symbol for frame in frames for symbol in frame.symbols()}
    notes = {origin.note for origin in origins.values()}
    if any(notes):
        drawn.add("chosen")
    if FLOODED in notes:
        drawn.add("zero")
    if evidence:
        drawn.add(f"c{MINE}")
    return drawn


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
