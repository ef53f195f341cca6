"""The mines are one path."""

from collections.abc import Iterator, Set

from mines.board.rule import BoardRule, Demand
from mines.board.shape import Shape
from mines.constraints.parts import Patterns
from mines.constraints.parts.connection import Connection, check_connectable
from mines.rules.connected import cut_off, pieces
from mines.rules.dominoes import mines_beside, needing_beside
from mines.rules.squares import OnSquares, sides


class Snake(OnSquares, BoardRule):
    name = "snake"
    letter = "S"
    words = "The mines form one path, side by side, with two ends and no branch or loop."

    def check_shape(self, shape: Shape) -> None:
        super().check_shape(shape)
        check_connectable(shape.full.bit_count())

    def holds(self, shape: Shape, mines: Set[int]) -> bool:
        beside = mines_beside(shape, mines)
        return len(pieces(mines, sides(shape))) == 1 and max(beside) <= 2 and beside.count(1) == 2

    def demands(self, shape: Shape) -> Iterator[Demand]:
        yield from needing_beside(self.name, shape, {1, 2}, "needs one or two mines beside it")
        each_end = (
            {at: True} | {other: other == neck for other in beside}
            for at, beside in sides(shape).items()
            for neck in beside
        )
        ends = Patterns.of(each_end, {2})
        yield Demand(self.name, "the snake", ends.cells, (ends,), "must have two ends")
        body = Connection.of(sides(shape))
        yield Demand(self.name, "the mines", body.cells, (body,), "must be one path")

    def breach(self, shape: Shape, mines: Set[int]) -> str:
        if len(apart := pieces(mines, sides(shape))) > 1:
            return cut_off(shape, "mine", apart)
        return super().breach(shape, mines)
