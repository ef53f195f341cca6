"""The board as `static/board.js` takes it, in the walkthrough and on the site: markup and marks."""

from collections.abc import Callable, Collection, Sequence
from functools import cached_property
from typing import Any

from mines.bits import Bits
from mines.board.lattice import Lattice
from mines.board.position import Position
from mines.render.canvas import CELL, HALF, Canvas, box_round
from mines.render.frames import Marked, Marks, Proof
from mines.render.page_legend import id_of_count
from mines.render.svg import RULER, TEXT_STYLE, rulers
from mines.render.symbols import Symbols
from mines.render.told import has_named_tiles, keys_of, overlay, tints

# The board is cut into patches this many pixels a side, so that a change repaints only its own.
_PATCH = 16 * CELL
_ID_OF_THE_TOTAL = "left"


class Sheet:
    """The script knows a cell by its place in the document, which is its place `in_order`.

    Any `holes` are drawn as cells are. The script knows a symbol by what `refer` makes of its id.
    A key whose value would be empty is left out, since most marks need only a few of them.
    """

    def __init__(
        self, position: Position, holes: Bits = 0, refer: Callable[[str], int | str] = str
    ) -> None:
        self.position, self._refer = position, refer
        self.canvas = Canvas(position.plan, holes=holes)
        self.symbols = Symbols(under_names=has_named_tiles(position.plan))
        self._blocks, self._drawn = position.block_texts(), set(self.canvas.cells)
        self._groups = {key.name for key in keys_of(position)}

    @cached_property
    def in_order(self) -> list[int]:
        return [at for cells in self._patches for at in cells]

    @cached_property
    def _patches(self) -> list[list[int]]:
        patches: dict[tuple[float, ...], list[int]] = {}
        for at in self.canvas.cells:
            patch = tuple((n + HALF) // _PATCH for n in self.canvas.corner(at))
            patches.setdefault(patch, []).append(at)
        return list(patches.values())

    def markup(self, shown: Sequence[str], kinds: Collection[str]) -> str:
        """`shown` has the symbol at each index, and `kinds` are those of the numbers."""
        canvas, (across, down) = self.canvas, rulers(self.canvas)
        width, height = canvas.width, canvas.height
        ruler = RULER if isinstance(canvas.plan.shape, Lattice) else 0
        patches = "".join(self._patch(cells, shown) for cells in self._patches)
        layers = {
            "chances": "",
            "tints": "".join(tints(self.position, canvas)),
            "marks": "",
            "told": "".join(overlay(self.position, kinds, canvas, self.symbols)),
            "cursor": "",
        }
        over = "".join(
            f'<svg class="layer {name}" viewBox="0 0 {width} {height}" {TEXT_STYLE}>{body}</svg>'
            for name, body in layers.items()
        )
        return (
            '<div id="board" tabindex="0" aria-label="The board" '
            f'style="--width:{width};--height:{height};--ruler:{ruler}"><div class="corner"></div>'
            f'<div class="across"><svg viewBox="0 -{ruler} {width} {ruler}" {TEXT_STYLE}>'
            f"{across}</svg></div>"
            f'<div class="down"><svg viewBox="-{ruler} 0 {ruler} {height}" {TEXT_STYLE}>'
            f"{down}</svg></div>"
            f'<div id="sheet">{patches}{over}</div></div>'
        )

    def symbol(self, name: str, at: int | None = None) -> int | str:
        """The symbol as it is drawn at this index or, with none, on a plain square."""
        if at is None:
            return self._refer(self.symbols.name(name))
        outline, block = self.canvas.outline(at), self._blocks.get(at, "")
        return self._refer(self.symbols.name(name, outline, block))

    def marks(self, marks: Marks) -> dict[str, Any]:
        """`lit` has the ids of the clues that are written beside the board, and not on it."""
        lit = [id_of_count(name) for name, _ in marks.chief if name in self._groups]
        if marks.uses_total:
            lit.append(_ID_OF_THE_TOTAL)
        others = filled(background=self._placed(marks.background), lit=lit)
        return {"marks": self._placed(marks.chief)} | others

    def proof(self, proof: Proof) -> dict[str, Any]:
        lines = [
            {"text": line.text, "depth": line.depth} | self.marks(line.marks)
            for line in proof.passages
        ]
        return {"heading": proof.heading, "lines": lines}

    def _placed(self, marked: Marked) -> list[Any]:
        """A group's count and a board rule's demand have no place, and so no mark."""
        return [
            [*self.canvas.corner(at), self.symbol(mark, at)]
            for at, mark in marked
            if at in self._drawn or at in self.canvas.anchors
        ]

    def _patch(self, cells: Sequence[int], shown: Sequence[str]) -> str:
        placed = [(self.canvas.corner(at), self.canvas.outline(at)) for at in cells]
        left, top, right, bottom = box_round(placed)
        # A pixel more on each side keeps the strokes of the outermost cells whole.
        left, top, width, height = left - 1, top - 1, right - left + 2, bottom - top + 2
        uses = "".join(
            self.symbols.use(shown[at], *place, self._blocks.get(at, ""))
            for at, place in zip(cells, placed, strict=True)
        )
        return (
            f'<div class="patch" style="--x:{left:g};--y:{top:g};--w:{width:g};--h:{height:g}">'
            f'<svg class="cells" viewBox="{left:g} {top:g} {width:g} {height:g}" '
            f"{TEXT_STYLE}>{uses}</svg></div>"
        )


def filled(**values: object) -> dict[str, object]:
    return {key: value for key, value in values.items() if value}
