"""What a level tells, as the terminal game shows it."""

from itertools import cycle, product

from mines.board.cells import Cell
from mines.board.lattice import Lattice
from mines.board.level import Level
from mines.board.names import printable
from mines.board.position import text_rows

_TINTS = ("#7a3b3b", "#35557f", "#35684a", "#75682a", "#5d4583", "#2f6870")
_NAMED_TINTS = dict(zip(("red", "blue", "green", "yellow", "purple", "cyan"), _TINTS, strict=True))


class Told:
    """The counts of a level on a grid: where their numbers stand, and their cells' tints."""

    def __init__(self, level: Level) -> None:
        plan = level.plan
        self._shape = shape = plan.shape
        assert isinstance(shape, Lattice)
        self._counts = [
            (count, level.reading(name))
            for name, count in zip(plan.count_names, plan.counts, strict=True)
        ]
        anchored = {count.anchor: str(reading) for count, reading in self._counts if count.anchor}
        places = product(range(shape.rows), range(shape.cols)) if anchored else ()
        self.in_holes = {
            place: anchored[shape.point(*place)]
            for place in places
            if shape.point(*place) in anchored
        }
        self.rows, self.cols = (
            {count.label: str(reading) for count, reading in self._counts if count.kind == kind}
            for kind in ("row", "col")
        )
        groups = [count for count, _ in self._counts if count.kind == "group"]
        self.tints = {
            shape.cell(at): _NAMED_TINTS.get(group.label.lower(), tint)
            for group, tint in reversed(list(zip(groups, cycle(_TINTS))))
            for at in group.cells
        }
        numbers = [text for row in text_rows(level.view(shape.full)) for text in row]
        self.widest = max(map(len, [*numbers, *self.in_holes.values(), *self.cols.values()]))

    def about(self, cell: Cell) -> str:
        """The counts that hold this cell, and then the other groups."""
        at = self._shape.index_at(cell)
        own = [f"{count.words}: {reading}" for count, reading in self._counts if at in count.cells]
        others = [
            f"{c.words}: {reading}"
            for c, reading in self._counts
            if c.kind == "group" and at not in c.cells
        ]
        parts = [f"Here: {', '.join(own)}."] * bool(own) + [
            f"Elsewhere: {', '.join(others)}."
        ] * bool(others)
        return printable(" ".join(parts))
