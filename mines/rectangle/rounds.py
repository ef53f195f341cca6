"""The one-clue rule on every clue at once, as arithmetic on one int with a byte for each cell."""

from mines.board.position import (
    CLUES,
    FLAG,
    HIDDEN,
    MINE,
    UNNUMBERED,
    Position,
    cells_with,
    codes_of,
    grid_under,
)
from mines.constraints.system import Forced, System
from mines.rectangle.clues import system_of

# A round costs the whole board, so a long chain of deductions is left to the rules on lists.
_ROUNDS = 8
_IS_CLUE = bytes(code in CLUES for code in range(256))
_IS_MINE = bytes(code == MINE for code in range(256))
_IS_HIDDEN = bytes(code in (HIDDEN, FLAG) for code in range(256))


def easy_moves(position: Position) -> tuple[Forced, System]:
    """The cells that a few rounds decide, and the system that is left."""
    easier, hidden = _after_rounds(position), cells_with(position, HIDDEN, FLAG)
    easy = Forced(hidden & cells_with(easier, UNNUMBERED), hidden & cells_with(easier, MINE))
    return easy, system_of(easier)


def _after_rounds(position: Position) -> Position:
    """The position with plainly safe cells unnumbered, and plain mines known.

    The same layouts fit both. If clues disagree about a cell, one of them is left unmet.
    """
    grid, down = grid_under(position), 8 * grid_under(position).stride
    codes = int.from_bytes(codes_of(position), "little")
    clues, mines, hidden = (
        int.from_bytes(codes_of(position).translate(table), "little")
        for table in (_IS_CLUE, _IS_MINE, _IS_HIDDEN)
    )
    undecided, nibbles = hidden, 15 * clues

    def decided_by(counted: int) -> int:
        """The hidden neighbours of each clue that equals its count of `counted`."""
        wide = counted + (counted << 8) + (counted >> 8)
        difference = (wide + (wide << down) + (wide >> down) ^ codes) & nibbles
        equal = clues ^ (difference + nibbles >> 4 & clues)
        wide = equal | equal << 8 | equal >> 8
        return (wide | wide << down | wide >> down) & hidden

    for _ in range(_ROUNDS):
        found = decided_by(mines | hidden)
        mines, hidden = mines | found, hidden ^ found
        safe = decided_by(mines)
        hidden ^= safe
        if not safe:
            break
    decided = undecided ^ hidden
    codes ^= codes & 15 * decided
    codes += MINE * (decided & mines) + UNNUMBERED * (decided ^ decided & mines)
    return Position(grid.rows, grid.cols, codes.to_bytes(grid.size, "little"), position.total)
