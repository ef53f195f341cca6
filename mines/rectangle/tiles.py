"""The sweep on a large board, a tile at a time.

A bit operation costs the width of its int, so a front that creeps along a corridor would pay for
the whole board at every step. On a tile it pays for the tile.
"""

from collections import deque
from itertools import product

from mines.bits import Bits, flags_of, from_flags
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
    tiles = {corner: _Tile(grid, *corner) for corner in corners}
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


class _Tile:
    def __init__(self, board: Grid, top: int, left: int) -> None:
        rows = range(max(top - _MARGIN, 0), min(top + _TILE + _MARGIN, board.rows))
        cols = range(max(left - _MARGIN, 0), min(left + _TILE + _MARGIN, board.cols))
        self.grid = grid = grid_of(len(rows), len(cols))
        self._starts = [row * board.stride + cols.start for row in rows]
        self._guard = bytes(grid.stride - grid.cols)
        # A clue on a cut edge has neighbours out of sight, so it must not be read.
        row = [int(c not in (cols[0], cols[-1]) or c in (0, board.cols - 1)) for c in cols]
        whole, cut_off = bytes(row) + self._guard, bytes(grid.stride)
        self.inside = from_flags(
            b"".join(
                whole if r not in (rows[0], rows[-1]) or r in (0, board.rows - 1) else cut_off
                for r in rows
            )
        )

    def cut(self, flags: bytes | bytearray) -> Bits:
        cols = self.grid.cols
        return from_flags(self._guard.join([flags[at : at + cols] for at in self._starts]))

    def paste(self, flags: bytearray, bits: Bits) -> None:
        cols, stride = self.grid.cols, self.grid.stride
        own = flags_of(bits, self.grid.size)
        for row, at in enumerate(self._starts):
            flags[at : at + cols] = own[row * stride : row * stride + cols]
