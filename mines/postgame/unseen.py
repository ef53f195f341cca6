"""What the hidden cells of a board have yet to show."""

from typing import NamedTuple

from mines.bits import Bits
from mines.board.level_position import is_plain, readings_of
from mines.board.position import CLUES, MINE, UNNUMBERED, Position, cells_with, shape_of
from mines.board.shape import AnyCell
from mines.board.truth import Truth
from mines.constraints.engine import Engine
from mines.solve.deduce import Deduction, deduce_with


class Unseen(NamedTuple):
    """The kind of clue that each hidden cell may hold. `truth` is the board, if it is known."""

    numbers: Bits
    """The cells that show a number if they are safe."""
    runs: Bits
    """Those of them that also say whether their mines are in one run."""
    mine_numbers: Bits
    """The cells that show a number if they are mines, once they are marked."""
    truth: Truth | None

    @classmethod
    def on(cls, truth: Truth) -> "Unseen":
        """Every mine is among `numbers`, since the player could not know that it hid none."""
        return cls(truth.numbered | truth.mines, truth.runs, truth.numbered & truth.mines, truth)

    @classmethod
    def behind(cls, position: Position) -> "Unseen":
        """With only a view to go by, any cell may hold any kind of clue that some cell shows."""
        shape = shape_of(position)
        readings = {} if is_plain(position) else readings_of(position)
        on_cells = [reading for name, reading in readings.items() if name < shape.size]
        has_runs = any(reading.together is not None for reading in on_cells)
        has_mine_numbers = any(reading.on_mine for reading in on_cells)
        return cls(
            shape.full, shape.full if has_runs else 0, shape.full if has_mine_numbers else 0, None
        )

    def worth_marking(self, position: Position, forced: Deduction) -> Bits:
        """The forced mines that may show a number, which the player can have at no risk."""
        return shape_of(position).bits(forced.mines) & self.mine_numbers


class Marking(NamedTuple):
    """The numbered mines that could be marked one after another, and all that is forced then."""

    marked: list[AnyCell]
    forced: Deduction


def mark_until_safe(position: Position, forced: Deduction, truth: Truth, engine: Engine) -> Marking:
    """Mark each forced mine that has a number, until a cell is safe or no such mine is left."""
    shape, unseen = truth.shape, Unseen.on(truth)
    shown = cells_with(position, *CLUES, UNNUMBERED, MINE)
    marked: list[AnyCell] = []
    while not forced.safe and (fresh := unseen.worth_marking(position, forced)):
        marked += shape.cells(fresh)
        shown |= fresh
        position = truth.position(shown)
        forced = deduce_with(position, engine)
    return Marking(marked, forced)
