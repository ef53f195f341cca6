"""What the rules of a board of squares share. A hole is like a place off the board."""

from collections.abc import Iterable, Iterator, Sequence, Set
from functools import lru_cache
from itertools import product
from typing import ClassVar

from mines.board.cells import Cell
from mines.board.lattice import Square
from mines.board.rule import BoardRule, Demand, Rule
from mines.board.shape import Shape
from mines.constraints.parts import Sum
from mines.deadline import look, paced
from mines.errors import InvalidInput
from mines.words import listing

Offsets = tuple[Cell, ...]
"""Steps from a cell, as (rows, columns)."""

SIDES: Offsets = (-1, 0), (0, 1), (1, 0), (0, -1)
BLOCK: Offsets = (0, 0), (0, 1), (1, 0), (1, 1)
ACROSS, DOWN = (0, 1), (1, 0)
DIAGONALS: Offsets = (1, 1), (1, -1)


class OnSquares(Rule):
    def check_shape(self, shape: Shape) -> None:
        if shape.name != Square.name:
            raise InvalidInput(f"the {self.name} rule has no meaning on the shape {shape.name}")


class Bans(OnSquares, BoardRule):
    """Wherever one of the `banned` windows is wholly on the board, it is not all mines."""

    banned: ClassVar[tuple[Offsets, ...]]

    def holds(self, shape: Shape, mines: Set[int]) -> bool:
        return not any(map(set(mines).issuperset, placed(shape, *self.banned)))

    def demands(self, shape: Shape) -> Iterator[Demand]:
        for cells in placed(shape, *self.banned):
            look()
            asks = f"cannot {'both' if len(cells) == 2 else 'all'} be mines"
            yield Demand(self.name, listing(map(shape.cell, cells)), cells, (Sum.ban(cells),), asks)

    def obstacle(self, shape: Shape, total: int) -> str | None:
        most = shape.full.bit_count() - disjoint(placed(shape, *self.banned))
        return f"there is no room for more than {most:,}" if total > most else None


def disjoint(windows: Iterable[Sequence[int]]) -> int:
    """How many of the windows share no cell, if each is taken that can be."""
    taken, count = set[int](), 0
    for cells in windows:
        if taken.isdisjoint(cells):
            taken.update(cells)
            count += 1
    return count


def line(step: Cell, length: int) -> Offsets:
    return tuple((step[0] * n, step[1] * n) for n in range(length))


THREES = tuple(line(step, 3) for step in (ACROSS, DOWN, *DIAGONALS))


def at_offsets(shape: Shape, at: int, offsets: Iterable[Cell]) -> list[int | None]:
    """The cell at each offset from this one, or None where there is none."""
    row, col = shape.cell(at)
    return [shape.index_at((row + down, col + right)) for down, right in offsets]


def around(shape: Shape, at: int, offsets: Iterable[Cell]) -> tuple[int, ...]:
    return tuple([cell for cell in at_offsets(shape, at, offsets) if cell is not None])


@lru_cache(maxsize=16)
def placed(shape: Shape, *windows: Offsets) -> Sequence[tuple[int, ...]]:
    """The cells of these windows, at each place where one is wholly on the board."""
    found = []
    for row, col, window in product(range(shape.rows), range(shape.cols), windows):
        look()
        # Each place is found from the window's first cell, since (0, 0) may not be one of them.
        top, left = row - window[0][0], col - window[0][1]
        cells = [shape.index_at((top + down, left + right)) for down, right in window]
        if None not in cells:
            found.append(tuple([cell for cell in cells if cell is not None]))
    return found


@lru_cache(maxsize=4)
def sides(shape: Shape) -> dict[int, tuple[int, ...]]:
    """Each cell, with those that share a side with it."""
    return {at: around(shape, at, SIDES) for at in paced(shape.indices())}
