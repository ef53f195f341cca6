"""The one-clue tactic on every clue at once, as arithmetic on one int with a byte for each cell."""

from mines.board.position import CLUES, FLAG, HIDDEN, MINE, UNNUMBERED, Position
from mines.constraints.system import Forced, System
from mines.rectangle.clues import system_of

# A round costs the whole board, so a long chain of deductions is left to the tactics on lists.
_ROUNDS = 8
_LANE = 8  # bits a cell
_LOW_BITS = 0b1111  # of a lane; every code and every sum fits in them
_IS_CLUE = bytes(code in CLUES for code in range(256))
_IS_MINE = bytes(code == MINE for code in range(256))
_IS_HIDDEN = bytes(code in (HIDDEN, FLAG) for code in range(256))


def easy_moves(position: Position) -> tuple[Forced, System]:
    """The cells that a few rounds decide, and the system that is left."""
    easier, hidden = _after_rounds(position), position.cells_with(HIDDEN, FLAG)
    easy = Forced(hidden & easier.cells_with(UNNUMBERED), hidden & easier.cells_with(MINE))
    return easy, system_of(easier)


class _Lanes:
    """Arithmetic on a whole board at once. A set of cells has a 1 in each member's byte."""

    def __init__(self, position: Position) -> None:
        self._codes, self._row = position.codes, _LANE * position.grid.stride
        self.numbers, self.clues = int.from_bytes(self._codes, "little"), self.where(_IS_CLUE)

    def where(self, table: bytes) -> int:
        return int.from_bytes(self._codes.translate(table), "little")

    def block_sums(self, cells: int) -> int:
        """In each byte, how many of `cells` are in the 3 x 3 block round it. No sum carries."""
        wide = cells + (cells << _LANE) + (cells >> _LANE)
        return wide + (wide << self._row) + (wide >> self._row)

    def clues_equal_to(self, sums: int) -> int:
        """Adding 15 to a difference of up to 15 carries into the fifth bit unless it is 0."""
        low_bits = _LOW_BITS * self.clues
        difference = (sums ^ self.numbers) & low_bits
        unequal = ((difference + low_bits) >> 4) & self.clues
        return self.clues ^ unequal

    def beside(self, cells: int) -> int:
        wide = cells | cells << _LANE | cells >> _LANE
        return wide | wide << self._row | wide >> self._row


def _after_rounds(position: Position) -> Position:
    """The position with plainly safe cells unnumbered, and plain mines known.

    The same layouts fit both. If clues disagree about a cell, one of them is left unmet.
    """
    lanes = _Lanes(position)
    mines, hidden = lanes.where(_IS_MINE), lanes.where(_IS_HIDDEN)
    undecided = hidden
    for _ in range(_ROUNDS):
        full = lanes.clues_equal_to(lanes.block_sums(mines | hidden))  # they need every cell
        found = lanes.beside(full) & hidden
        mines, hidden = mines | found, hidden ^ found
        met = lanes.clues_equal_to(lanes.block_sums(mines))  # they need no more
        safe = lanes.beside(met) & hidden
        hidden ^= safe
        if not safe:
            break
    decided = undecided ^ hidden
    new_mines = decided & mines
    kept = lanes.numbers ^ (lanes.numbers & _LOW_BITS * decided)
    codes = kept + MINE * new_mines + UNNUMBERED * (decided ^ new_mines)
    return position.recoded(codes.to_bytes(position.grid.size, "little"))
