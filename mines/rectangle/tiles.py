"""The sweep on a large board, a tile at a time.

A bit operation costs the width of its int, so a front that creeps along a corridor would pay for
the whole board at every step. On a tile it pays for the tile.
"""

from collections import deque
from functools import reduce
from itertools import compress, product
from operator import or_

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
    grid: Grid, safe: Bits, left: tuple[Bits, Bits], changed: Bits, clock: Deadline, *, pairs: bool
) -> tuple[Bits, Bits]:
    """As `sweep`, for any size. What is `left` is the hidden safe cells and the unproven mines."""
    clock.check()
    if grid.size <= _WHOLE_BOARD:
        return sweep(grid, safe, *left, pairs)

    is_safe, is_changed = flags_of(safe, grid.size), flags_of(changed, grid.size)
    is_hidden, is_unproven = (bytearray(flags_of(cells, grid.size)) for cells in left)
    corners = product(range(0, grid.rows, _TILE), range(0, grid.cols, _TILE))
    tiles = {
        corner: Cutting(grid, Window(*corner, _TILE, _TILE).grown(_MARGIN, grid.rows, grid.cols))
        for corner in corners
    }
    queue = deque(corner for corner, tile in tiles.items() if tile.cut(is_changed))
    waiting = set(queue)
    while queue:
        clock.check()
        top, side = corner = queue.popleft()
        tile = tiles[corner]
        before = tile.cut(is_hidden), tile.cut(is_unproven)
        after = sweep(tile.grid, tile.cut(is_safe) & tile.inside, *before, pairs)
        if after != before:
            tile.paste(is_hidden, after[0])
            tile.paste(is_unproven, after[1])
            for down, right in product((-_TILE, 0, _TILE), repeat=2):
                if (near := (top + down, side + right)) in tiles and near not in waiting:
                    waiting.add(near)
                    queue.append(near)
        waiting.remove(corner)
    return from_flags(is_hidden), from_flags(is_unproven)


class Cutting:
    """A window of a board, as a grid of its own."""

    def __init__(self, board: Grid, window: Window) -> None:
        top, left, rows, cols = window
        self.grid = grid = grid_of(rows, cols)
        self._starts = range(top * board.stride + left, (top + rows) * board.stride, board.stride)
        self._guard = bytes(grid.stride - cols)
        # A clue on a cut edge has neighbours out of sight, so only those `inside` may be read.
        first_row = (1 << cols) - 1
        first_col = grid.full // first_row
        edges = first_row, first_row << (rows - 1) * grid.stride, first_col, first_col << cols - 1
        is_cut = top > 0, top + rows < board.rows, left > 0, left + cols < board.cols
        self.inside: Bits = grid.full & ~reduce(or_, compress(edges, is_cut), 0)

    def cut(self, flags: bytes | bytearray) -> Bits:
        cols = self.grid.cols
        return from_flags(self._guard.join([flags[at : at + cols] for at in self._starts]))

    def paste(self, flags: bytearray, bits: Bits) -> None:
        cols, stride = self.grid.cols, self.grid.stride
        own = flags_of(bits, self.grid.size)
        for row, at in enumerate(self._starts):
            flags[at : at + cols] = own[row * stride : row * stride + cols]
