"""A rectangle of a ruling's cells, and its four sides."""

from typing import NamedTuple


class Side(NamedTuple):
    """`outward` is the step, in rows or columns, that leaves the block on this side."""

    name: str
    is_horizontal: bool
    outward: int

    @property
    def opposite(self) -> "Side":
        return next(s for s in SIDES if s.is_horizontal == self.is_horizontal and s != self)


SIDES = (
    Side("top", True, -1),
    Side("bottom", True, 1),
    Side("left", False, -1),
    Side("right", False, 1),
)


class Block(NamedTuple):
    """A "line" is a row for the top and the bottom, and a column for the left and the right."""

    rows: range
    cols: range

    @property
    def size(self) -> tuple[int, int]:
        return len(self.rows), len(self.cols)

    def lines(self, side: Side) -> range:
        """The lines that are parallel to this side."""
        return self.rows if side.is_horizontal else self.cols

    def span(self, side: Side) -> range:
        """The cells along this side."""
        return self.cols if side.is_horizontal else self.rows

    def end(self, side: Side) -> int:
        """The number of the ruling's boundary on which this side lies."""
        return self.lines(side).start if side.outward < 0 else self.lines(side).stop

    def moved(self, side: Side, steps: int) -> "Block":
        """The block with `steps` more lines on this side, or fewer if `steps` is negative."""
        own = self.lines(side)
        if side.outward < 0:
            return self._with_lines(side, range(own.start - steps, own.stop))
        return self._with_lines(side, range(own.start, own.stop + steps))

    def last_lines(self, side: Side, count: int = 1) -> "Block":
        """The block's outermost `count` lines on this side."""
        own = self.lines(side)
        return self._with_lines(side, own[:count] if side.outward < 0 else own[-count:])

    def beyond(self, side: Side) -> "Block":
        """The next line outside this side."""
        return self.moved(side, 1).last_lines(side)

    def _with_lines(self, side: Side, lines: range) -> "Block":
        return Block(lines, self.cols) if side.is_horizontal else Block(self.rows, lines)
