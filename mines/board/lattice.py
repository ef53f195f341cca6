"""Shapes whose cells are (row, col). A new one is a subclass that lists its steps.

Cell (row, col) has the index `row * stride + col`. Each row ends in at least one guard index that
is no cell, so that shifting a bitboard by one never carries a cell into the next row.
"""

from collections.abc import Collection, Hashable, Iterable, Sequence
from itertools import compress
from math import sqrt
from typing import ClassVar

from mines.bits import Bits, bits_of, flags_of, from_flags, indices
from mines.board.cells import Cell, as_cell, as_size
from mines.board.shape import Point, Ring, Shape
from mines.deadline import look, paced
from mines.errors import InvalidInput

MAX_CELLS = 4_000_000
"""The largest board that the solver takes."""

# Two overlapping neighbourhoods span five columns. A narrower stride would fold them together.
_LEAST_STRIDE = 5
_MOST_REMEMBERED = 50_000  # indices; past this, neighbours are worked out afresh each time

_HEX_PITCH = sqrt(3) / 2  # from one line of hexagons to the next
_HEX_CORNER = 1 / sqrt(3)  # from a hexagon's centre to a corner

Steps = Sequence[tuple[int, int]]


class Lattice(Shape):
    """Rows and columns, less any holes.

    Working out a cell's neighbours is the slow part of any pass over a large lattice, so that is
    where the watched deadline is looked at.
    """

    steps: ClassVar[Steps]
    """From a cell to each neighbour, as (rows, columns). Going round, if the shape has rings."""

    corners: ClassVar[Sequence[Point]] = (-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)

    def __init__(self, rows: int, cols: int, holes: Iterable[Cell] = ()) -> None:
        check_solvable_size(rows, cols)
        self.rows, self.cols = rows, cols
        self.stride = max(cols + 1, _LEAST_STRIDE)
        self.size = rows * self.stride
        self.frame: Bits = int(("0" * (self.stride - cols) + "1" * cols) * rows, 2)
        """The cells and the holes together."""
        self.full = self.frame & ~self.bits(holes)
        self._is_cell = flags_of(self.full, self.size)
        self._near: dict[int, Sequence[int]] = {}

    @property
    def holes(self) -> Bits:
        return self.frame ^ self.full

    def places_round(self, row: int, col: int) -> list[Cell]:
        """Where the neighbours would be, if there were no edges and no holes."""
        return [(row + down, col + right) for down, right in self.steps]

    def index(self, cell: Cell) -> int:
        return cell[0] * self.stride + cell[1]

    def cell(self, at: int) -> Cell:
        return divmod(at, self.stride)

    def listed(self, cells: Collection[int]) -> list[list[int]]:
        stride = self.stride
        return [[at // stride, at % stride] for at in paced(cells)] if cells else []

    def find(self, value: object, what: str) -> int:
        cell = as_cell(value, self.rows, self.cols, what)
        if not self._is_cell[self.index(cell)]:
            raise InvalidInput(f"{what}, {cell}, is a hole")
        return self.index(cell)

    def index_at(self, place: Cell) -> int | None:
        row, col = place
        at = row * self.stride + col
        return at if 0 <= row < self.rows and 0 <= col < self.cols and self._is_cell[at] else None

    def bits(self, cells: Iterable[Cell]) -> Bits:
        flags, stride = bytearray(self.size), self.stride
        for row, col in cells:
            flags[row * stride + col] = 1
        return from_flags(flags)

    def in_row(self, row: int) -> tuple[int, ...]:
        return self._cells_at(slice(row * self.stride, (row + 1) * self.stride))

    def in_col(self, col: int) -> tuple[int, ...]:
        return self._cells_at(slice(col, None, self.stride))

    def touching(self, among: Bits, others: Bits) -> Bits:
        """On a lattice a cell is its neighbours' neighbour, so the smaller set can be gone over."""
        if among.bit_count() <= others.bit_count():
            return super().touching(among, others)
        return among & bits_of([near for at in paced(indices(others)) for near in self.near(at)])

    def near(self, at: int) -> Sequence[int]:
        near = self._near.get(at)
        if near is None:
            look()
            near = self._others(self.places_round(*self.cell(at)), at)
            if self.size <= _MOST_REMEMBERED:
                self._near[at] = near
        return near

    def within_two(self, at: int) -> Sequence[int]:
        look()
        one = self.places_round(*self.cell(at))
        return self._others([*one, *(far for near in one for far in self.places_round(*near))], at)

    def ring(self, at: int) -> Ring:
        return [self.index_at(place) for place in self.places_round(*self.cell(at))]

    def centre(self, at: int) -> Point:
        return self.point(*self.cell(at))

    def point(self, row: int, col: int) -> Point:
        """Where a place is drawn, whether or not a cell is there."""
        return col, row

    def outline(self, at: int) -> Sequence[Point]:
        return self.corners

    def _cells_at(self, places: slice) -> tuple[int, ...]:
        return tuple(compress(range(self.size)[places], self._is_cell[places]))

    def _others(self, places: Iterable[Cell], own: int) -> tuple[int, ...]:
        return tuple(sorted({at for at in map(self.index_at, places) if at is not None} - {own}))

    def _identity(self) -> Hashable:
        return self.name, self.rows, self.cols, self.full


class Square(Lattice):
    name = "square"
    has_rings = True
    steps = (-1, -1), (-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1)


class Torus(Lattice):
    """Squares that wrap both ways. On a narrow board a neighbour still counts once."""

    name = "torus"
    steps = Square.steps

    def places_round(self, row: int, col: int) -> list[Cell]:
        return [(r % self.rows, c % self.cols) for r, c in super().places_round(row, col)]


class Knight(Lattice):
    name = "knight"
    steps = (-2, -1), (-2, 1), (-1, 2), (1, 2), (2, 1), (2, -1), (1, -2), (-1, -2)


class Hex(Lattice):
    """Hexagons with a point at the top. Odd rows sit half a cell to the right."""

    name = "hex"
    has_rings = True
    steps = (-1, -1), (-1, 0), (0, 1), (1, 0), (1, -1), (0, -1)  # from an even row
    corners = (
        *((0, -_HEX_CORNER), (0.5, -_HEX_CORNER / 2), (0.5, _HEX_CORNER / 2)),
        *((0, _HEX_CORNER), (-0.5, _HEX_CORNER / 2), (-0.5, -_HEX_CORNER / 2)),
    )

    def places_round(self, row: int, col: int) -> list[Cell]:
        shift = row % 2
        return [(row + down, col + right + (shift if down else 0)) for down, right in self.steps]

    def point(self, row: int, col: int) -> Point:
        return col + row % 2 / 2, row * _HEX_PITCH


class FlatHex(Lattice):
    """Hexagons with a flat top, numbered as Hexcells does: the next cell down is two rows on.

    So the places between cells are holes. Cells whose row + col differ in parity never touch.
    """

    name = "hexcells"
    has_rings = True
    steps = (-2, 0), (-1, 1), (1, 1), (2, 0), (1, -1), (-1, -1)
    corners = tuple((y, x) for x, y in Hex.corners)

    def point(self, row: int, col: int) -> Point:
        return col * _HEX_PITCH, row / 2


LATTICES = {kind.name: kind for kind in (Square, Hex, Torus, Knight, FlatHex)}


def check_solvable_size(rows: int, cols: int) -> None:
    as_size(rows, cols)
    if rows * cols > MAX_CELLS:
        raise InvalidInput(
            f"a {rows:,} x {cols:,} board is past the solver's limit of {MAX_CELLS:,} cells"
        )
