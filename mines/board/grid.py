"""Bitboards: a set of cells as one Python int.

Cell (row, col) is bit `row * stride + col`, called its index. Each row ends in at least one guard
bit that is no cell, so a shift by one never carries a cell into the next row.
"""

from collections.abc import Collection, Iterable
from functools import lru_cache
from itertools import compress

from mines.board.cells import Cell, as_size
from mines.errors import InvalidInput

Bits = int

MAX_CELLS = 4_000_000
"""The largest board that the solver takes."""

# Two overlapping neighbourhoods span five columns. A narrower stride would fold them together.
_LEAST_STRIDE = 5
# Up to this many bits, shifting an int for each cell, or keeping a table of cells, is cheap.
_NARROW = 2048
_TO_FLAGS = bytes.maketrans(b"01", b"\0\1")
_TO_DIGITS = bytes.maketrans(b"\0\1", b"01")


def flags_of(bits: Bits, size: int) -> bytes:
    """Spell a bitboard as `size` bytes, each 0 or 1, for look-ups in constant time."""
    return format(bits, f"0{size}b").encode().translate(_TO_FLAGS)[::-1]


def from_flags(flags: bytes | bytearray) -> Bits:
    return int(flags.translate(_TO_DIGITS)[::-1], 2)


def indices(bits: Bits) -> list[int]:
    """The set bits, in reading order."""
    found = []
    find = bin(bits)[:1:-1].find
    at = find("1")
    while at >= 0:
        found.append(at)
        at = find("1", at + 1)
    return found


def bits_of(members: Collection[int]) -> Bits:
    """The bitboard with these indices set."""
    top = max(members, default=0)
    if top < _NARROW or len(members) < 16:
        bits = 0
        for at in members:
            bits |= 1 << at
        return bits
    flags = bytearray(top + 1)
    for at in members:
        flags[at] = 1
    return from_flags(flags)


def first(bits: Bits) -> int:
    """The lowest set bit: the first cell in reading order."""
    return (bits & -bits).bit_length() - 1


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
