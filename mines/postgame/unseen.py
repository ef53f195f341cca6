"""What the hidden cells of a board have yet to show."""

from collections.abc import Mapping
from functools import reduce
from operator import or_
from typing import NamedTuple

from mines.bits import Bits
from mines.board.level import Level
from mines.board.position import Position
from mines.board.rule import CLASSIC, number_kind, variants_among
from mines.board.shape import AnyCell
from mines.solve.deduce import Deduction


class Unseen(NamedTuple):
    """For each kind of number, the cells that may hold it. `level` is the board, if it is known."""

    kinds: Mapping[str, Bits]
    level: Level | None

    @classmethod
    def on(cls, level: Level) -> "Unseen":
        """Any mine might have been a safe cell with a number, for all that the player knew."""
        expected = {level.plan.numbers, *variants_among(level.kinds)}
        expected |= level.kinds.keys() & {CLASSIC}
        on_mines = {kind: level.kinds.get(kind, 0) | level.mine_bits for kind in expected}
        return cls(level.kinds | on_mines, level)

    @classmethod
    def behind(cls, position: Position) -> "Unseen":
        """With only a view to go by, any cell may hold any kind of number that some cell shows."""
        shape = position.plan.shape
        shown = {reading.kind for at, reading in position.readings.items() if at < shape.size}
        return cls(dict.fromkeys([position.plan.numbers, *shown], shape.full), None)

    def worth_marking(self, position: Position, forced: Deduction) -> Bits:
        """The forced mines that may show a number, which the player can have at no risk."""
        return position.plan.shape.bits(forced.mines) & self.on_mines

    @property
    def on_mines(self) -> Bits:
        """The cells that may show a number if they are mines."""
        cells = (own for kind, own in self.kinds.items() if number_kind(kind).is_on_mines)
        return reduce(or_, cells, 0)


def numbered_mines(board: object, position: Position) -> frozenset[AnyCell]:
    """The cells that may show a number when flagged. Without the level, the view must tell."""
    if isinstance(board, Level):
        cells = board.numbered_bits & board.mine_bits
    else:
        cells = Unseen.behind(position).on_mines
    return frozenset(position.plan.shape.cells(cells))
