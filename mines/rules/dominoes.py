"""The mines lie in pairs."""

from collections.abc import Collection, Iterator, Set

from mines.board.rule import BoardRule, Demand
from mines.board.shape import Shape
from mines.constraints.parts import Table
from mines.deadline import paced
from mines.rules.squares import OnSquares, sides


class Dominoes(OnSquares, BoardRule):
    name = "dominoes"
    letter = "D"
    words = "Each mine shares a side with exactly one other."

    def holds(self, shape: Shape, mines: Set[int]) -> bool:
        return set(mines_beside(shape, mines)) <= {1}

    def demands(self, shape: Shape) -> Iterator[Demand]:
        return needing_beside(self.name, shape, {1}, "needs exactly one mine beside it")

    def obstacle(self, shape: Shape, total: int) -> str | None:
        return "dominoes have an even number of mines" if total % 2 else None


def mines_beside(shape: Shape, mines: Set[int]) -> list[int]:
    """For each mine, how many share a side with it."""
    beside, mined = sides(shape), set(mines)
    return [len(mined.intersection(beside[mine])) for mine in mines]


def needing_beside(rule: str, shape: Shape, counts: Collection[int], asks: str) -> Iterator[Demand]:
    """Each cell is safe, or else has one of `counts` of mines beside it."""
    for at, beside in paced(sides(shape).items()):
        # The cell itself is the first column, and so a row's lowest bit.
        rows = (r for r in range(2 << len(beside)) if not r & 1 or r.bit_count() - 1 in counts)
        table = Table((at, *beside), frozenset(rows))
        yield Demand(rule, f"a mine at {shape.cell(at)}", table.cells, (table,), asks)
