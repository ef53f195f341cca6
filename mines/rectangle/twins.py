"""Boards that need a guess for certain, seen without playing them."""

from mines.bits import Bits
from mines.board.grid import Grid


def has_twins(grid: Grid, mines: Bits, hidden: Bits) -> bool:
    """Whether a mine and a `hidden` safe cell side by side can swap, and change no other number.

    Then nothing can ever tell the two layouts apart, the total included.
    """
    safe = grid.full ^ mines
    for along, across in (1, grid.stride), (grid.stride, 1):
        # The lines of three cells just beyond each end of the pair, worked out one step across.
        line = safe << across | safe << 2 * across | safe
        witnessed = (line << along | line >> 2 * along) >> across
        if (mines & hidden >> along | hidden & mines >> along) & ~witnessed:
            return True
    return False
