"""A rectangle's clues, found for all cells at once."""

from mines.bits import Bits, indices
from mines.board.grid import Grid
from mines.board.position import CLUES, FLAG, HIDDEN, MINE, Position, select
from mines.constraints.system import Clue, System
from mines.deadline import paced

# A cell's code times 16, plus the known mines round it, for each clue that those mines do not meet.
_UNMET = tuple(16 * number + known for number in CLUES for known in CLUES if known != number)


def system_of(position: Position) -> System:
    """Keep each clue that touches a hidden cell, and each that touches none but is wrong."""
    grid, codes = position.grid, position.codes
    hidden, known = position.cells_with(HIDDEN, FLAG), position.cells_with(MINE)
    lanes = int.from_bytes(codes, "little") * 16 + (grid.count_lanes(known) if known else 0)
    packed = lanes.to_bytes(grid.size, "little")
    active = (position.cells_with(*CLUES) & grid.grow(hidden)) | select(packed, _UNMET)
    is_hidden, around = grid.flags(hidden), grid.around
    clues = [
        Clue(at, tuple([at + d for d in around if is_hidden[at + d]]), codes[at] - packed[at] % 16)
        for at in paced(indices(active))
    ]
    left = None if position.total is None else position.total - known.bit_count()
    return System(clues, hidden, left)


def clues_in_play(grid: Grid, opened: Bits, hidden: Bits, mines: Bits) -> list[Clue]:
    """The clues that `opened` shows about `hidden`, read off a layout."""
    is_hidden, is_mine, around = grid.flags(hidden), grid.flags(mines).__getitem__, grid.around
    clues = []
    for at in paced(indices(opened & grid.grow(hidden))):
        cells = tuple([at + d for d in around if is_hidden[at + d]])
        clues.append(Clue(at, cells, sum(map(is_mine, cells))))
    return clues
