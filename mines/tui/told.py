"""What a level tells, as the terminal game shows it."""

from itertools import cycle, product

from mines.board.cells import Cell
from mines.board.lattice import Lattice
from mines.board.level import Level
from mines.board.names import printable

_TINTS = ("#7a3b3b", "#35557f", "#35684a", "#75682a", "#5d4583", "#2f6870")
_NAMED_TINTS = dict(zip(("red", "blue", "green", "yellow", "purple", "cyan"), _TINTS, strict=True))


class Told:
    """The counts of a level on a grid: where their numbers stand, and their cells' tints."""

    def __init__(self, level: Level) -> None:
        self._shape = shape = level.plan.shape
        assert isinstance(shape, Lattice)
        solved = level.view(shape.full)
        self._counts = [(count, str(reading)) for count, reading in solved.told_counts()]
        anchored = {count.anchor: shown for count, shown in self._counts if count.anchor}
        places = product(range(shape.rows), range(shape.cols)) if anchored else ()
        points = {place: shape.point(*place) for place in places}
        self.in_holes = {place: anchored[at] for place, at in points.items() if at in anchored}
        self.rows = {count.label: shown for count, shown in self._counts if count.kind == "row"}
        self.cols = {count.label: shown for count, shown in self._counts if count.kind == "col"}
        groups = [count for count, _ in self._counts if count.kind == "group"]
        self.tints = {  # in reverse, so that a cell in several groups has the first one's tint
            shape.cell(at): _NAMED_TINTS.get(group.label.lower(), tint)
            for group, tint in reversed(list(zip(groups, cycle(_TINTS))))
            for at in group.cells
        }
        numbers = [text for row in solved.text_rows() for text in row]
        self.widest = max(map(len, [*numbers, *self.in_holes.values(), *self.cols.values()]))

    def about(self, cell: Cell) -> str:
        """The counts that hold this cell, and then the other groups."""
        at = self._shape.index_at(cell)
        lists: dict[str, list[str]] = {"Here": [], "Elsewhere": []}
        for count, shown in self._counts:
            if at in count.cells or count.kind == "group":
                where = "Here" if at in count.cells else "Elsewhere"
                lists[where].append(f"{count.words}: {shown}")
        return printable(" ".join(f"{k}: {', '.join(own)}." for k, own in lists.items() if own))
