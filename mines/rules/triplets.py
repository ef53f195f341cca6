"""Every mine is one of three in a line."""

from collections.abc import Iterator, Set

from mines.board.rule import BoardRule, Demand
from mines.board.shape import Shape
from mines.constraints.parts import Patterns
from mines.deadline import paced
from mines.rules.squares import THREES, OnSquares, placed


class Triplets(OnSquares, BoardRule):
    name = "triplets"
    letter = "T'"
    words = "Every mine is one of three that are consecutive in a row, a column or a diagonal."

    def holds(self, shape: Shape, mines: Set[int]) -> bool:
        threes = filter(set(mines).issuperset, placed(shape, *THREES))
        return set[int]().union(*threes) == mines

    def demands(self, shape: Shape) -> Iterator[Demand]:
        ways = {at: [{at: False}] for at in paced(shape.indices())}
        for three in paced(placed(shape, *THREES)):
            for at in three:
                ways[at].append(dict.fromkeys(three, True))
        for at in paced(ways):
            part = Patterns.of(ways[at], range(1, len(ways[at]) + 1))
            words, asks = f"a mine at {shape.cell(at)}", "must be one of three in a line"
            yield Demand(self.name, words, part.cells, (part,), asks)
