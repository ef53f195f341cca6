"""No 2x2 block is without a mine."""

from collections.abc import Iterator, Set
from itertools import product

from mines.board.lattice import Square
from mines.board.rule import BoardRule, Demand
from mines.board.shape import Shape
from mines.constraints.parts import Sum
from mines.deadline import look
from mines.errors import InvalidInput


class Quad(BoardRule):
    name = "quad"
    words = "Every 2x2 block of cells has a mine."

    def check_shape(self, shape: Shape) -> None:
        if shape.name != Square.name:
            raise InvalidInput(f"the {self.name} rule has no meaning on the shape {shape.name}")

    def holds(self, shape: Shape, mines: Set[int]) -> bool:
        return not any(map(mines.isdisjoint, _blocks(shape)))

    def demands(self, shape: Shape) -> Iterator[Demand]:
        for block in _blocks(shape):
            has_a_mine = Sum.of(block, range(1, len(block) + 1))
            words = f"the 2x2 block at {shape.cell(block[0])}"
            yield Demand(self.name, words, block, (has_a_mine,))


def _blocks(shape: Shape) -> Iterator[tuple[int, ...]]:
    """Each block that has no hole in it, from its top left cell."""
    for row, col in product(range(shape.rows - 1), range(shape.cols - 1)):
        look()
        places = map(shape.index_at, product((row, row + 1), (col, col + 1)))
        block = tuple(at for at in places if at is not None)
        if len(block) == 4:
            yield block
