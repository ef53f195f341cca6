"""The plain rectangle, on which a set of cells is a bitboard and its neighbours are four shifts."""

from collections.abc import Sequence
from functools import cached_property, lru_cache
from itertools import compress

from mines.bits import Bits, flags_of, indices
from mines.board.cells import Cell, as_cell, as_list, brief
from mines.board.lattice import LATTICES, MAX_CELLS, Lattice, Square, check_solvable_size
from mines.deadline import paced
from mines.errors import InvalidInput

__all__ = ["MAX_CELLS", "Grid", "check_solvable_size", "grid_of", "lattice_of"]

_MOST_TABULATED = 2048  # indices; up to here a table of the cells is cheap


class Grid(Square):
    """Squares with no holes."""

    def __init__(self, rows: int, cols: int) -> None:
        super().__init__(rows, cols)
        self.around = tuple(sorted(down * self.stride + right for down, right in self.steps))
        """What to add to an index to reach each neighbour, or else a guard or the padding."""
        tabulated = self.size if self.size <= _MOST_TABULATED else 0
        self._cells = [self.cell(at) for at in range(tabulated)]

    def __reduce__(self) -> tuple[object, tuple[int, int]]:
        return grid_of, (self.rows, self.cols)

    def near(self, at: int) -> Sequence[int]:
        near = self._near.get(at)
        if near is None:
            is_cell = self._padded
            near = tuple([at + step for step in self.around if is_cell[at + step]])
            if self._cells:
                self._near[at] = near
        return near

    @cached_property
    def _padded(self) -> bytes:
        return self.flags(self.full)

    def cells(self, bits: Bits) -> list[Cell]:
        if self._cells:
            return list(compress(self._cells, flags_of(bits, self.size)))
        return [divmod(at, self.stride) for at in paced(indices(bits))]

    def flags(self, bits: Bits) -> bytes:
        """One byte an index, padded so that any cell's neighbours can be read with no bounds check.

        A neighbour above the first row has a negative index, and lands in the padding too.
        """
        return flags_of(bits, self.size + self.stride + 1)

    def grow(self, bits: Bits) -> Bits:
        """The cells of `bits` and all of their neighbours."""
        wide = bits | bits << 1 | bits >> 1
        return (wide | wide << self.stride | wide >> self.stride) & self.full

    def count_lanes(self, bits: Bits) -> int:
        """For each index, in its byte, how many of `bits` touch it."""
        own = self.lanes(bits)
        wide = own + (own << 8) + (own >> 8)
        block = wide + (wide << 8 * self.stride) + (wide >> 8 * self.stride)
        return (block - own) & ((1 << 8 * self.size) - 1)

    def numbers(self, mines: Bits) -> bytes:
        """The clue that each index would show."""
        return self.count_lanes(mines).to_bytes(self.size, "little")


@lru_cache(maxsize=64)
def grid_of(rows: int, cols: int) -> Grid:
    """The shared grid for a size. Refuses a board past the solver's limit."""
    return Grid(rows, cols)


def lattice_of(name: str, rows: int, cols: int, holes: object = ()) -> Lattice:
    """The shape of that name. Squares with no holes are a Grid, which has the shortcuts."""
    if not isinstance(name, str) or name not in LATTICES:
        raise InvalidInput(f"unknown shape {brief(name)}; choose from {', '.join(LATTICES)}")
    gaps = [as_cell(cell, rows, cols, "a hole") for cell in as_list(holes, "holes")]
    shape = LATTICES[name](rows, cols, gaps) if gaps or name != Square.name else grid_of(rows, cols)
    if not shape.full:
        raise InvalidInput("the level has no cells")
    return shape
