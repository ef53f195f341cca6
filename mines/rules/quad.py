"""No 2x2 block is without a mine."""

from collections.abc import Iterator, Set

from mines.board.rule import BoardRule, Demand
from mines.board.shape import Shape
from mines.constraints.parts import Sum
from mines.deadline import paced
from mines.rules.squares import BLOCK, OnSquares, disjoint, placed


class Quad(OnSquares, BoardRule):
    name = "quad"
    letter = "Q"
    words = "Every 2x2 block of cells has a mine."

    def holds(self, shape: Shape, mines: Set[int]) -> bool:
        return not any(map(mines.isdisjoint, placed(shape, BLOCK)))

    def demands(self, shape: Shape) -> Iterator[Demand]:
        for block in paced(placed(shape, BLOCK)):
            has_a_mine = Sum.of(block, range(1, len(block) + 1))
            words = f"the 2x2 block at {shape.cell(block[0])}"
            yield Demand(self.name, words, block, (has_a_mine,), "needs a mine")

    def obstacle(self, shape: Shape, total: int) -> str | None:
        least = disjoint(placed(shape, BLOCK))
        is_too_few = total < least and least > 1  # a solver can name a single block
        return f"{least:,} blocks share no cell, and each needs one" if is_too_few else None
