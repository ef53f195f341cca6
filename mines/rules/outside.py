"""The safe cells are one cave, and every mine is outside it."""

from collections.abc import Iterator, Set

from mines.board.rule import BoardRule, Demand
from mines.board.shape import Shape
from mines.constraints.parts.connection import Connection, check_connectable
from mines.constraints.parts.table import Table
from mines.rules.connected import cut_off, pieces
from mines.rules.squares import BLOCK, SIDES, OnSquares, placed, sides

_NOT_CHEQUERED = frozenset(range(1 << len(BLOCK))) - {0b0110, 0b1001}


class Outside(OnSquares, BoardRule):
    name = "outside"
    letter = "O"
    words = "The safe cells form one piece, and each piece of mines reaches the edge, by sides."

    def check_shape(self, shape: Shape) -> None:
        super().check_shape(shape)
        check_connectable(shape.full.bit_count())

    def holds(self, shape: Shape, mines: Set[int]) -> bool:
        return not self.breach(shape, mines)

    def demands(self, shape: Shape) -> Iterator[Demand]:
        safe = Connection.of(sides(shape), of_mines=False)
        yield Demand(self.name, "the safe cells", safe.cells, (safe,), "must be connected")
        mines = Connection.of(sides(shape), roots=_edge(shape))
        yield Demand(self.name, "the mines", mines.cells, (mines,), "must reach the edge")
        # This follows, and helps both people and solvers: a path between the two safe cells of a
        # chequered block would shut one of its mines in. Only a hole could let that one out.
        for block in () if shape.holes else placed(shape, BLOCK):
            words = f"the 2x2 block at {shape.cell(block[0])}"
            table = Table(block, _NOT_CHEQUERED)
            yield Demand(self.name, words, block, (table,), "cannot be chequered")

    def breach(self, shape: Shape, mines: Set[int]) -> str:
        beside = sides(shape)
        if len(caves := pieces(beside.keys() - mines, beside)) > 1:
            return cut_off(shape, "safe cell", caves)
        for piece in filter(_edge(shape).isdisjoint, pieces(mines, beside)):
            return f"the mine at {shape.cell(piece[0])} is cut off from the edge"
        return ""


def _edge(shape: Shape) -> set[int]:
    return {at for at, beside in sides(shape).items() if len(beside) < len(SIDES)}
