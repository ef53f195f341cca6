"""The shape of any level at all: named tiles, each with a list of those that it counts."""

from collections.abc import Hashable, Iterable, Sequence
from functools import cached_property
from math import ceil, sqrt
from typing import NamedTuple

from mines.board.cells import Cell, brief
from mines.board.lattice import MAX_CELLS, Lattice
from mines.board.shape import Point, Shape
from mines.deadline import look
from mines.errors import InvalidInput


class Tile(NamedTuple):
    """A tile that does not say where it is drawn is given a square of its own."""

    name: str
    counts: tuple[str, ...]
    centre: Point | None = None
    outline: tuple[Point, ...] = ()


class Graph(Shape):
    """A tile's index is its place in the list. By rows and columns, it is one long row."""

    name = "graph"

    def __init__(self, tiles: Iterable[Tile]) -> None:
        self.tiles = tuple(tiles)
        if not 0 < len(self.tiles) <= MAX_CELLS:
            raise InvalidInput(f"a graph has from 1 to {MAX_CELLS:,} tiles")
        self.rows, self.cols = 1, len(self.tiles)
        self.size, self.full = self.cols, (1 << self.cols) - 1
        self._indices: dict[str, int] = {}
        for at, tile in enumerate(self.tiles):
            if self._indices.setdefault(tile.name, at) != at:
                raise InvalidInput(f"two tiles are named {brief(tile.name)}")
        self._near = [self._neighbours(at, tile) for at, tile in enumerate(self.tiles)]

    def index(self, cell: str) -> int:
        return self._indices[cell]

    def find(self, value: object, what: str) -> int:
        at = self._indices.get(str(value)) if isinstance(value, str | int) else None
        if at is None:
            raise InvalidInput(f"{what}, {brief(value)}, is not the name of a tile")
        return at

    def cell(self, at: int) -> str:
        return self.tiles[at].name

    def index_at(self, place: Cell) -> int | None:
        return place[1] if place[0] == 0 and 0 <= place[1] < self.size else None

    def near(self, at: int) -> Sequence[int]:
        return self._near[at]

    def within_two(self, at: int) -> Sequence[int]:
        look()
        one = self._near[at]
        return tuple(sorted({*one, *(far for near in one for far in self._near[near])} - {at}))

    def centre(self, at: int) -> Point:
        row, col = divmod(at, ceil(sqrt(self.size)))
        return self.tiles[at].centre or (col, row)

    def outline(self, at: int) -> Sequence[Point]:
        return self.tiles[at].outline or Lattice.corners

    @cached_property
    def pitch(self) -> float:
        """The side of a square as large as a middling tile, or less if that is long and thin."""
        sides = sorted(_side(self.outline(at)) for at in range(self.size))
        return sides[len(sides) // 2] or 1

    def _neighbours(self, at: int, tile: Tile) -> tuple[int, ...]:
        """A tile that lists itself adds nothing to its number, which shows only if it is safe."""
        what = f"a neighbour of tile {brief(tile.name)}"
        return tuple(sorted({self.find(name, what) for name in tile.counts} - {at}))

    def _identity(self) -> Hashable:
        drawn = ((self.centre(at), tuple(self.outline(at))) for at in range(self.size))
        return tuple(self._indices), tuple(drawn), tuple(self._near)


def _side(outline: Sequence[Point]) -> float:
    edges = zip(outline, [*outline[1:], outline[0]], strict=True)
    area = abs(sum(x1 * y2 - x2 * y1 for (x1, y1), (x2, y2) in edges)) / 2
    return min(sqrt(area), *(max(axis) - min(axis) for axis in zip(*outline, strict=True)))
