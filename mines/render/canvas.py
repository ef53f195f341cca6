"""Where things go in a drawing of a shape, in pixels."""

from collections.abc import Iterable
from typing import NamedTuple

from mines.bits import Bits, indices
from mines.board.lattice import Lattice
from mines.board.plan import Plan
from mines.board.shape import Point

CELL = 28
"""From one cell to the next. A symbol is drawn for a box of this side, round the cell's centre."""
HALF = CELL // 2

Outline = tuple[Point, ...]
SQUARE: Outline = (0, 0), (CELL, 0), (CELL, CELL), (0, CELL)


class Tick(NamedTuple):
    """A ruler's label, and how far along the ruler it stands."""

    label: int
    at: float


class Canvas:
    """The smallest box round some cells, and round the numbers of the counts if all are drawn."""

    def __init__(self, plan: Plan, cells: Bits | None = None) -> None:
        self.plan, shape = plan, plan.shape
        self.cells = indices(shape.full if cells is None else cells)
        self._scale = CELL / shape.pitch
        self._outlines: dict[Outline, Outline] = {}
        anchors = zip(plan.count_names, map(plan.anchor, plan.counts), strict=True)
        self.anchors = {name: anchor for name, anchor in anchors if anchor and cells is None}
        spots = [(shape.centre(at), shape.outline(at)) for at in self.cells]
        reach = shape.pitch / 2
        spots += [(anchor, ((-reach, -reach), (reach, reach))) for anchor in self.anchors.values()]
        xs, ys = (
            [centre[axis] + corner[axis] for centre, corners in spots for corner in corners]
            for axis in (0, 1)
        )
        self._left, self._top = min(xs), min(ys)
        self.width, self.height = (
            round((max(axis) - min(axis)) * self._scale) for axis in (xs, ys)
        )

    def corner(self, name: int) -> Point:
        """The top left of the box for a cell, or for a count's number."""
        return self._placed(self.anchors.get(name) or self.plan.shape.centre(name))

    def outline(self, at: int) -> Outline:
        """Measured from the cell's `corner`."""
        corners = tuple(self.plan.shape.outline(at)) if at < self.plan.shape.size else ()
        if corners not in self._outlines:
            scaled = (
                (_tidy(x * self._scale + HALF), _tidy(y * self._scale + HALF)) for x, y in corners
            )
            self._outlines[corners] = tuple(scaled) or SQUARE
        return self._outlines[corners]

    def rulers(self) -> tuple[list[Tick], list[Tick]]:
        """For the rows, and for the columns. A graph has neither."""
        shape = self.plan.shape
        if not isinstance(shape, Lattice):
            return [], []
        rows, cols = (_spanning(axis) for axis in zip(*map(shape.cell, self.cells), strict=True))
        down = [Tick(row, self._placed(shape.point(row, 0))[1] + HALF) for row in rows]
        return down, [Tick(col, self._placed(shape.point(0, col))[0] + HALF) for col in cols]

    def _placed(self, point: Point) -> Point:
        x, y = (point[0] - self._left) * self._scale, (point[1] - self._top) * self._scale
        return _tidy(x - HALF), _tidy(y - HALF)


def _spanning(numbers: Iterable[int]) -> range:
    distinct = set(numbers)
    return range(min(distinct), max(distinct) + 1)


def _tidy(number: float) -> float:
    """Rounded to what can be seen, and an int if it is whole."""
    number = round(number, 1)
    return int(number) if number == int(number) else number


def points(outline: Outline, inset: float = 0) -> str:
    """For a polygon, drawn `inset` pixels inside a cell of the usual size."""
    shrink = 1 - inset / HALF
    return " ".join(
        ",".join(str(_tidy(HALF + (n - HALF) * shrink)) for n in point) for point in outline
    )
