"""Boards that need a guess for certain, seen without playing them."""

from mines.bits import Bits
from mines.board.grid import Grid


def has_twins(grid: Grid, mines: Bits, hidden: Bits) -> bool:
    """Whether some mines and `hidden` safe cells can swap, and change no other number.

    Then nothing can ever tell the two layouts apart, the total included. It looks for the two
    commonest ways: a pair side by side, and the diagonals of a 2 x 2 block.
    """
    safe, down = grid.full ^ mines, grid.stride
    for along, across in (1, down), (down, 1):
        # The lines of three cells just beyond each end of the pair, worked out one step across.
        line = safe << across | safe << 2 * across | safe
        witnessed = (line << along | line >> 2 * along) >> across
        if (mines & hidden >> along | hidden & mines >> along) & ~witnessed:
            return True
    # A number beside a block touches one cell of each diagonal. Only one at a corner can tell.
    mine_first, safe_first = mines & hidden >> 1, hidden & mines >> 1
    blocks = mine_first & safe_first >> down | safe_first & mine_first >> down
    above = safe << down + 1 | safe << down - 2
    below = safe >> 2 * down - 1 | safe >> 2 * down + 2
    return bool(blocks & ~(above | below))
