"""A page's frames, as the JSON that its script reads."""

from collections.abc import Mapping, Sequence
from typing import Any

from mines.board.names import printable
from mines.board.position import Position
from mines.render.canvas import CELL
from mines.render.frames import Frame
from mines.render.origins import Origin
from mines.render.sheet import Sheet, filled
from mines.render.told import has_named_tiles


class PageData:
    """A long solve names the same few symbols often, so each goes by its place in a list."""

    def __init__(self, start: Position) -> None:
        self._listed: dict[str, int] = {}
        self.sheet = Sheet(start, refer=self._list)
        self._places = {at: place for place, at in enumerate(self.sheet.in_order)}

    def of(self, frames: Sequence[Frame], origins: Mapping[int, Origin]) -> dict[str, Any]:
        notes = sorted({origin.note for origin in origins.values()} - {""})
        data = {
            "cell": CELL,
            "named": has_named_tiles(self.sheet.position.plan),
            "frames": list(map(self._frame, frames)),
            "names": list(map(self._name, self._places)),
            "origins": [self._origin(origins[at], notes) for at in self._places],
            "notes": notes,
            "pointers": {mark: self.sheet.symbol(mark) for mark in ("chosen", "zero")},
        }
        return data | {"symbols": list(self._listed)}

    def _frame(self, frame: Frame) -> Any:
        sheet = self.sheet
        changes = [[self._places[at], sheet.symbol(new, at)] for at, new in frame.changes.items()]
        always = {"text": frame.text, "changes": changes, "left": frame.mines_left}
        proofs = list(map(sheet.proof, frame.proofs))
        others = filled(technique=frame.technique, stop=frame.stop, proofs=proofs)
        return always | sheet.marks(frame.marks) | others

    def _name(self, at: int) -> str:
        """The cell as a link names it."""
        cell = self.sheet.position.plan.shape.cell(at)
        return printable(cell) if isinstance(cell, str) else "{},{}".format(*cell)

    def _origin(self, origin: Origin, notes: list[str]) -> int | list[int]:
        """The frame alone, or a list of the frame, the note and any zero."""
        if not origin.note:
            return origin.frame
        zero = [] if origin.zero is None else [self._places[origin.zero]]
        return [origin.frame, notes.index(origin.note), *zero]

    def _list(self, defined: str) -> int:
        return self._listed.setdefault(defined, len(self._listed))
