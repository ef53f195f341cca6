"""The cells of a certificate's level, and their neighbours, as the checker works them out."""

from collections.abc import Iterable
from typing import Any

from mines.certificate.strict import MOST_CELLS, Refused, field, require

Step = tuple[int, int]
"""Rows down, and columns to the right."""

# From a cell to its neighbours, going round. On "hex" these are from an even row.
_KING = (0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1)
STEPS = {
    "square": _KING,
    "torus": _KING,
    "knight": ((1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)),
    "hex": ((0, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0)),
    "hexcells": ((1, 1), (2, 0), (1, -1), (-1, -1), (-2, 0), (-1, 1)),
}


class Outline:
    """A cell is known by its number: its place among the tiles, or in reading order."""

    def __init__(self, certificate: dict[str, Any]) -> None:
        self.shape = field(certificate, "shape", str)
        self.places = self._tiles(certificate) if self.shape == "graph" else self._grid(certificate)
        self._numbers = {place: number for number, place in enumerate(self.places)}
        require(0 < len(self._numbers) == len(self.places), "it needs cells, each named once")
        self.every_cell = range(len(self.places))
        self._edges = (
            [set(self.cells(tile.get("neighbours"))) for tile in certificate["tiles"]]
            if self.shape == "graph"
            else []
        )

    def _tiles(self, certificate: dict[str, Any]) -> list[Any]:
        return [field(tile, "name", str) for tile in field(certificate, "tiles", list)]

    def _grid(self, certificate: dict[str, Any]) -> list[Any]:
        require(self.shape in STEPS, "its shape is unknown")
        self._rows, self._cols = rows, cols = [
            field(certificate, key, int) for key in ("rows", "cols")
        ]
        require(rows > 0 and cols > 0 and rows * cols <= MOST_CELLS, "its size is out of range")
        listed = field(certificate, "holes", list)
        holes = set(map(_place, listed))
        places = [(r, c) for r in range(rows) for c in range(cols) if (r, c) not in holes]
        require(
            len(places) + len(listed) == rows * cols, "a hole is off the board, or listed twice"
        )
        return places

    @property
    def has_holes(self) -> bool:
        return bool(len(self.places) < self._rows * self._cols)

    def cells(self, listed: Any) -> list[int]:
        places = list(map(_place, listed)) if type(listed) is list else [None]
        found = [self._numbers[place] for place in places if place in self._numbers]
        require(len(set(found)) == len(places), "expected a list of distinct cells of the level")
        return found

    def near(self, cell: int) -> list[int]:
        if self.shape == "graph":
            return sorted(self._edges[cell] - {cell})
        return self._others(self._around(self.places[cell]), cell)

    def within_two(self, cell: int) -> list[int]:
        """A step may pass over a hole."""
        if self.shape == "graph":
            near = self._edges[cell]
            return sorted(near.union(*(self._edges[other] for other in near)) - {cell})
        places = self._around(self.places[cell])
        return self._others(places + [far for place in places for far in self._around(place)], cell)

    def ring(self, cell: int) -> list[int | None]:
        """The neighbours in order, with None where there is no cell."""
        return [self._numbers.get(place) for place in self._around(self.places[cell])]

    def stepped(self, cell: int, step: Step) -> int | None:
        row, col = self.places[cell]
        return self._numbers.get((row + step[0], col + step[1]))

    def _others(self, places: Iterable[tuple[int, int]], cell: int) -> list[int]:
        return sorted({self._numbers[place] for place in places if place in self._numbers} - {cell})

    def _around(self, place: tuple[int, int]) -> list[tuple[int, int]]:
        row, col = place
        shifted = self.shape == "hex" and row % 2 == 1
        places = [
            (row + down, col + right + (shifted and down != 0)) for down, right in STEPS[self.shape]
        ]
        return (
            [(r % self._rows, c % self._cols) for r, c in places]
            if self.shape == "torus"
            else places
        )


def _place(value: Any) -> str | tuple[int, ...]:
    if type(value) is str:
        return value
    if type(value) is list and list(map(type, value)) == [int, int]:
        return tuple(value)
    raise Refused("a cell is [row, col], or a tile's name")
