"""A page's frames, as the JSON that its script reads."""

from collections.abc import Mapping, Sequence
from typing import Any

from mines.board.names import printable
from mines.board.position import Position
from mines.render.canvas import CELL, Canvas
from mines.render.frames import Frame, Marked, Marks, Proof
from mines.render.origins import Origin
from mines.render.page_legend import id_of_count
from mines.render.symbols import Symbols
from mines.render.told import has_named_tiles, keys_of

_ID_OF_THE_TOTAL = "left"


class PageData:
    """The script knows a cell by its place in the document, and a symbol by its place in a list.

    A key whose value would be empty is left out, since most frames need only a few of them.
    """

    def __init__(
        self, start: Position, canvas: Canvas, symbols: Symbols, in_order: Sequence[int]
    ) -> None:
        self._canvas, self._symbols, self._blocks = canvas, symbols, start.block_texts()
        self._places = {at: place for place, at in enumerate(in_order)}
        self._groups = {key.name for key in keys_of(start)}
        self._listed: dict[str, int] = {}

    def of(self, frames: Sequence[Frame], origins: Mapping[int, Origin]) -> dict[str, Any]:
        notes = sorted({origin.note for origin in origins.values()} - {""})
        data = {
            "cell": CELL,
            "named": has_named_tiles(self._canvas.plan),
            "frames": list(map(self._frame, frames)),
            "names": list(map(self._name, self._places)),
            "origins": [self._origin(origins[at], notes) for at in self._places],
            "notes": notes,
            "pointers": {mark: self._list(self._symbols.name(mark)) for mark in ("chosen", "zero")},
        }
        return data | {"symbols": list(self._listed)}

    def _frame(self, frame: Frame) -> Any:
        changes = [[self._places[at], self._symbol(new, at)] for at, new in frame.changes.items()]
        always = {"text": frame.text, "changes": changes, "left": frame.mines_left}
        proofs = list(map(self._proof, frame.proofs))
        others = _filled(technique=frame.technique, stop=frame.stop, proofs=proofs)
        return always | self._marks(frame.marks) | others

    def _proof(self, proof: Proof) -> Any:
        lines = [
            {"text": line.text, "depth": line.depth} | self._marks(line.marks)
            for line in proof.passages
        ]
        return {"heading": proof.heading, "lines": lines}

    def _marks(self, marks: Marks) -> dict[str, Any]:
        """`lit` has the ids of the clues that are written beside the board, and not on it."""
        lit = [id_of_count(name) for name, _ in marks.chief if name in self._groups]
        if marks.uses_total:
            lit.append(_ID_OF_THE_TOTAL)
        others = _filled(background=self._placed(marks.background), lit=lit)
        return {"marks": self._placed(marks.chief)} | others

    def _placed(self, marked: Marked) -> list[Any]:
        """A group's count and a board rule's demand have no place, and so no mark."""
        return [
            [*self._canvas.corner(at), self._symbol(mark, at)]
            for at, mark in marked
            if at in self._places or at in self._canvas.anchors
        ]

    def _name(self, at: int) -> str:
        """The cell as a link names it."""
        cell = self._canvas.plan.shape.cell(at)
        return printable(cell) if isinstance(cell, str) else "{},{}".format(*cell)

    def _origin(self, origin: Origin, notes: list[str]) -> int | list[int]:
        """The frame alone, or a list of the frame, the note and any zero."""
        if not origin.note:
            return origin.frame
        zero = [] if origin.zero is None else [self._places[origin.zero]]
        return [origin.frame, notes.index(origin.note), *zero]

    def _symbol(self, name: str, at: int) -> int:
        outline, block = self._canvas.outline(at), self._blocks.get(at, "")
        return self._list(self._symbols.name(name, outline, block))

    def _list(self, defined: str) -> int:
        return self._listed.setdefault(defined, len(self._listed))


def _filled(**values: object) -> dict[str, object]:
    return {key: value for key, value in values.items() if value}
