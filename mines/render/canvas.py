"""Where things go in a drawing of a shape, in pixels."""

from collections.abc import Mapping, Sequence
from math import dist

from mines.bits import Bits, indices
from mines.board.plan import Plan
from mines.board.shape import Point

CELL = 28
"""From one cell to the next. A symbol is drawn for a box of this side, round the cell's centre."""
HALF = CELL // 2

_LEAST_GAP = 0.7  # of a cell, from the middle of a line's number to that of anything else

Outline = tuple[Point, ...]
SQUARE: Outline = (0, 0), (CELL, 0), (CELL, CELL), (0, CELL)


def box_round(spots: Sequence[tuple[Point, Sequence[Point]]]) -> tuple[float, float, float, float]:
    """The left, top, right and bottom of some outlines, each measured from its own point."""
    xs = [x + dx for (x, _), corners in spots for dx, _ in corners]
    ys = [y + dy for (_, y), corners in spots for _, dy in corners]
    return min(xs), min(ys), max(xs), max(ys)


class Canvas:
    """The smallest box round some cells, and round the numbers of the lines that cross them.

    By default it has every cell. The `holes` are given room as well, as an editor needs.
    """

    def __init__(self, plan: Plan, cells: Bits | None = None, holes: Bits = 0) -> None:
        self.plan, shape = plan, plan.shape
        self.cells = indices(shape.full | holes if cells is None else cells)
        self._scale = CELL / shape.pitch
        self._outlines: dict[Outline, Outline] = {}
        anchors = zip(plan.count_names, map(plan.anchor, plan.counts), strict=True)
        self.anchors = {name: anchor for name, anchor in anchors if anchor}
        if cells is not None:
            self.anchors = _brought_near(self.anchors, plan, set(self.cells))
        spots = [(shape.centre(at), shape.outline(at)) for at in self.cells]
        reach = shape.pitch / 2
        spots += [(anchor, ((-reach, -reach), (reach, reach))) for anchor in self.anchors.values()]
        self._left, self._top, right, bottom = box_round(spots)
        self.width = round((right - self._left) * self._scale)
        self.height = round((bottom - self._top) * self._scale)

    def corner(self, name: int) -> Point:
        """The top left of the box for a cell, or for a count's number."""
        return self.placed(self.anchors.get(name) or self.plan.shape.centre(name))

    def outline(self, at: int) -> Outline:
        """Measured from the cell's `corner`."""
        corners = tuple(self.plan.shape.outline(at)) if at < self.plan.shape.size else ()
        if corners not in self._outlines:
            scaled = (
                (_tidy(x * self._scale + HALF), _tidy(y * self._scale + HALF)) for x, y in corners
            )
            self._outlines[corners] = tuple(scaled) or SQUARE
        return self._outlines[corners]

    def placed(self, point: Point) -> Point:
        """The top left of the box whose centre is this point of the shape."""
        x, y = (point[0] - self._left) * self._scale, (point[1] - self._top) * self._scale
        return _tidy(x - HALF), _tidy(y - HALF)


def _brought_near(anchors: Mapping[int, Point], plan: Plan, drawn: set[int]) -> dict[int, Point]:
    """Where the numbers of the lines stand when only some cells are drawn.

    Each number slides along its line, to the nearest free place before the first drawn cell.
    """
    shape, near = plan.shape, {}
    taken = list(map(shape.centre, drawn))
    for name, anchor in anchors.items():
        count = plan.counts[name - shape.size]
        centres = [shape.centre(at) for at in count.cells if at in drawn]
        if not centres or plan.bearer(count) is not None:
            continue
        length, (x, y) = min((dist(centre, anchor), centre) for centre in centres)
        shares = (n * shape.pitch / length for n in range(1, int(length / shape.pitch)))
        places = ((x + (anchor[0] - x) * share, y + (anchor[1] - y) * share) for share in shares)
        gap = _LEAST_GAP * shape.pitch
        near[name] = next((p for p in places if all(dist(p, t) > gap for t in taken)), anchor)
        taken.append(near[name])
    return near


def _tidy(number: float) -> float:
    """Rounded to what can be seen, and an int if it is whole."""
    number = round(number, 1)
    return int(number) if number == int(number) else number


def polygon(outline: Outline, paint: str, inset: float = 0) -> str:
    """It is drawn `inset` pixels inside the outline, if the cell is of the usual size."""
    shrink = 1 - inset / HALF
    points = (",".join(str(_tidy(HALF + (n - HALF) * shrink)) for n in point) for point in outline)
    return f'<polygon points="{" ".join(points)}" {paint}/>'


def moved(corner: Point, markup: str) -> str:
    return f'<g transform="translate({corner[0]} {corner[1]})">{markup}</g>'
