"""Bitboards: a set of cells as one Python int.

Cell (row, col) is bit `row * stride + col`, called its index. Each row ends in at least one guard
bit that is no cell, so a shift by one never carries a cell into the next row.
"""

from collections.abc import Iterable
from functools import lru_cache
from itertools import compress

from mines.bits import Bits, flags_of, from_flags, indices
from mines.board.cells import Cell, as_size
from mines.errors import InvalidInput

MAX_CELLS = 4_000_000
"""The largest board that the solver takes."""

# Two overlapping neighbourhoods span five columns. A narrower stride would fold them together.
_LEAST_STRIDE = 5
# Up to this many bits, keeping a table of cells is cheap.
_NARROW = 2048


class Grid:
    """The geometry of one board size."""

    __slots__ = ("_cells", "around", "cols", "full", "rows", "size", "stride")

    def __init__(self, rows: int, cols: int) -> None:
        self.rows, self.cols = rows, cols
        self.stride = s = max(cols + 1, _LEAST_STRIDE)
        self.size = rows * s
        self.full: Bits = int(("0" * (s - cols) + "1" * cols) * rows, 2)
        self.around = (-s - 1, -s, -s + 1, -1, 1, s - 1, s, s + 1)
        self._cells = [divmod(at, s) for at in range(self.size)] if self.size <= _NARROW else []

    def index(self, cell: Cell) -> int:
        return cell[0] * self.stride + cell[1]

    def cell(self, index: int) -> Cell:
        return divmod(index, self.stride)

    def bits(self, cells: Iterable[Cell]) -> Bits:
        flags, stride = bytearray(self.size), self.stride
        for row, col in cells:
            flags[row * stride + col] = 1
        return from_flags(flags)

    def cells(self, bits: Bits) -> list[Cell]:
        if self._cells:
            return list(compress(self._cells, flags_of(bits, self.size)))
        return [divmod(at, self.stride) for at in indices(bits)]

    def flags(self, bits: Bits) -> bytes:
        """One byte an index, padded so that any cell's neighbours can be read with no bounds check.

        A neighbour above the first row has a negative index, and lands in the padding too.
        """
        return flags_of(bits, self.size + self.stride + 1)

    def grow(self, bits: Bits) -> Bits:
        """The cells of `bits` and all of their neighbours."""
        wide = bits | bits << 1 | bits >> 1
        return (wide | wide << self.stride | wide >> self.stride) & self.full

    def lanes(self, bits: Bits) -> int:
        """Widen each bit to a byte, so that cells can be added up without carrying."""
        return int.from_bytes(flags_of(bits, self.size), "little")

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
    check_solvable_size(rows, cols)
    return Grid(rows, cols)


def check_solvable_size(rows: int, cols: int) -> None:
    as_size(rows, cols)
    if rows * cols > MAX_CELLS:
        raise InvalidInput(
            f"a {rows:,} x {cols:,} board is past the solver's limit of {MAX_CELLS:,} cells"
        )
