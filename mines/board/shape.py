"""Which cells exist, which are neighbours, and how each is drawn.

A shape numbers its cells with indices. All reasoning is done on those, and only the shape can turn
one back into the cell that a user knows.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Hashable, Iterable, Sequence
from typing import Any, ClassVar

from mines.bits import Bits, bits_of, flags_of, indices
from mines.board.cells import Cell, as_list
from mines.board.names import printable
from mines.deadline import paced
from mines.errors import InvalidInput

AnyCell = Any
"""A (row, col) pair on a grid, or a tile's name on a graph."""

Point = tuple[float, float]
"""(x, y), with y growing downwards. On a grid, neighbours are about 1 apart."""

FARTHEST = 10**9
"""No coordinate of a point may be this large."""

Ring = Sequence[int | None]
"""Indices in the order in which they lie. None is a hole, or a place off the board."""


class Shape(ABC):
    """`full` is the set of cells, whose indices are all below `size`."""

    name: ClassVar[str]
    has_rings: ClassVar[bool] = False
    """Whether a cell's neighbours lie in a circle."""

    rows: int
    cols: int
    size: int
    full: Bits

    @abstractmethod
    def index(self, cell: AnyCell) -> int:
        """The index of a cell that is known to exist."""

    @abstractmethod
    def find(self, value: object, what: str) -> int:
        """The index of a cell that a caller named. An InvalidInput speaks of it as `what`."""

    @abstractmethod
    def cell(self, at: int) -> AnyCell: ...

    def listed(self, cells: Collection[int]) -> list[Any]:
        """As JSON has them: a tile by its name, and any other cell as a list."""
        return list(map(self.cell, paced(cells)))

    @abstractmethod
    def index_at(self, place: Cell) -> int | None:
        """The index at a row and a column. None for a hole, or a place off the board."""

    @abstractmethod
    def near(self, at: int) -> Sequence[int]:
        """The neighbours, in rising order."""

    @abstractmethod
    def within_two(self, at: int) -> Sequence[int]:
        """The others up to two steps away, in rising order."""

    def ring(self, at: int) -> Ring:
        """The neighbours, going round. Only a shape that `has_rings` is asked."""
        raise NotImplementedError

    @abstractmethod
    def centre(self, at: int) -> Point: ...

    @abstractmethod
    def outline(self, at: int) -> Sequence[Point]:
        """The corners of the cell, measured from its centre."""

    @abstractmethod
    def _identity(self) -> Hashable:
        """What two equal shapes have in common."""

    @property
    def pitch(self) -> float:
        """About how far apart neighbours are drawn."""
        return 1

    @property
    def holes(self) -> Bits:
        return 0

    def place(self, at: int) -> Cell:
        """The row and the column of an index."""
        return divmod(at, self.size // self.rows)

    def find_all(self, cells: object, what: str) -> list[int]:
        """The indices of a caller's list of distinct cells."""
        found = [self.find(cell, f"a cell of {what}") for cell in as_list(cells, what)]
        if len(set(found)) < len(found):
            raise InvalidInput(f"a cell of {what} is listed twice")
        return found

    def indices(self) -> list[int]:
        """Every cell's index, in reading order."""
        return indices(self.full)

    def bits(self, cells: Iterable[AnyCell]) -> Bits:
        return bits_of([self.index(cell) for cell in cells])

    def cells(self, bits: Bits) -> list[AnyCell]:
        return [self.cell(at) for at in paced(indices(bits))]

    def lanes(self, bits: Bits) -> int:
        """Widen each bit to a byte, so that cells can be added up without carrying."""
        return int.from_bytes(flags_of(bits, self.size), "little")

    def touching(self, among: Bits, others: Bits) -> Bits:
        """The cells of `among` that have one of the `others` as a neighbour."""
        wanted = set(paced(indices(others)))
        return bits_of([at for at in paced(indices(among)) if not wanted.isdisjoint(self.near(at))])

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Shape) and self._identity() == other._identity()

    def __hash__(self) -> int:
        return hash(self._identity())


def flood(
    shape: Shape,
    clicks: Iterable[int],
    is_zero: Callable[[int], bool],
    is_hidden: Callable[[int], bool],
) -> list[int]:
    """The clicks, and then each hidden cell that a zero among them opens, nearest first."""
    opened = list(clicks)
    seen = set(opened)
    for at in paced(opened, shape.size):
        if is_zero(at):
            fresh = [other for other in shape.near(at) if other not in seen and is_hidden(other)]
            seen.update(fresh)
            opened += fresh
    return opened


def label(cell: AnyCell) -> str:
    """A cell as a sentence names it."""
    return f"tile {printable(cell)}" if isinstance(cell, str) else str(cell)


def as_arguments(cell: AnyCell) -> tuple[Any, ...]:
    """A cell as a move names it: by its row and its column, or by a tile's name alone."""
    return (cell,) if isinstance(cell, str) else tuple(cell)
