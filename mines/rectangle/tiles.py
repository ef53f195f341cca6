"""The sweep on a large board, a tile at a time.

A bit operation costs the width of its int, so a front that creeps along a corridor would pay for
the whole board at every step. On a tile it pays for the tile.
"""

from collections import deque
from itertools import product

from mines.bits import Bits, flags_of, from_flags
from mines.board.cells import Window
from mines.board.grid import Grid, grid_of
from mines.deadline import Deadline
from mines.rectangle.sweep import sweep

_WHOLE_BOARD = 40_000  # bits; up to here one int is quicker
_TILE = 96
# A tile sees this far past its edge, so that any two overlapping clues are whole in some tile.
_MARGIN = 3


def sweep_board(
    grid: Grid,
    safe: Bits,
    hidden: Bits,
    unproven: Bits,
    changed: Bits,
    deadline: Deadline,
    pairs: bool = True,
) -> tuple[Bits, Bits]:
    """As `sweep`, for any size. The rules had stalled everywhere except round `changed`."""
    deadline.check()
    if grid.size <= _WHOLE_BOARD:
        return sweep(grid, safe, hidden, unproven, pairs)

    is_safe, is_changed = flags_of(safe, grid.size), flags_of(changed, grid.size)
    state = bytearray(flags_of(hidden, grid.size)), bytearray(flags_of(unproven, grid.size))
    corners = product(range(0, grid.rows, _TILE), range(0, grid.cols, _TILE))
    tiles = {
        corner: Cutting(grid, Window(*corner, _TILE, _TILE).grown(_MARGIN, grid.rows, grid.cols))
        for corner in corners
    }
    queue = deque(corner for corner, tile in tiles.items() if tile.cut(is_changed))
    waiting = set(queue)
    while queue:
        deadline.check()
        top, left = corner = queue.popleft()
        tile = tiles[corner]
        before = tile.cut(state[0]), tile.cut(state[1])
        after = sweep(tile.grid, tile.cut(is_safe) & tile.inside, *before, pairs)
        if after != before:
            tile.paste(state[0], after[0])
            tile.paste(state[1], after[1])
            for near in product(
                (top - _TILE, top, top + _TILE), (left - _TILE, left, left + _TILE)
            ):
                if near in tiles and near not in waiting:
                    waiting.add(near)
                    queue.append(near)
        waiting.remove(corner)
    return from_flags(state[0]), from_flags(state[1])


class Cutting:
    """A window of a board, as a grid of its own."""

    def __init__(self, board: Grid, window: Window) -> None:
        top, left, rows, cols = window
        self.grid = grid = grid_of(rows, cols)
        self._starts = range(top * board.stride + left, (top + rows) * board.stride, board.stride)
        self._guard = bytes(grid.stride - cols)
        first_row = (1 << cols) - 1
        first_col = grid.full // first_row
        cut_edges = (
            first_row * (top > 0)
            | (first_row << (rows - 1) * grid.stride) * (top + rows < board.rows)
            | first_col * (left > 0)
            | (first_col << cols - 1) * (left + cols < board.cols)
        )
        self.inside = grid.full ^ cut_edges
        """A clue on a cut edge has neighbours out of sight, so only these may be read."""

    def cut(self, flags: bytes | bytearray) -> Bits:
        cols = self.grid.cols
        return from_flags(self._guard.join([flags[at : at + cols] for at in self._starts]))

    def paste(self, flags: bytearray, bits: Bits) -> None:
        cols, stride = self.grid.cols, self.grid.stride
        own = flags_of(bits, self.grid.size)
        for row, at in enumerate(self._starts):
            flags[at : at + cols] = own[row * stride : row * stride + cols]
