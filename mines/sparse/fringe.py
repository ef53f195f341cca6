"""A huge board as a small graph: its mines, the numbers round them, and its regions of zeros.

A region is one node, since opening any of its cells opens them all. So the graph's size follows the
number of mines, and not the area.
"""

from itertools import product

import numpy as np

from mines.board.cells import Cell
from mines.sparse.index import Regions
from mines.sparse.strips import Ints, distinct

STEPS = [step for step in product((-1, 0, 1), repeat=2) if any(step)]


class Fringe:
    """The nodes are the numbers, then the mines, then the regions, and one for off the board.

    A cell's key is row * cols + col, and `keys` has that of each number and mine. `sizes` is how
    many cells each node stands for. `around[n]` has the node beside number n for each of STEPS.
    """

    def __init__(self, regions: Regions) -> None:
        self._regions, self.rows, self.cols = regions, regions.layout.rows, regions.layout.cols
        mines = regions.mine_keys[:-1]
        beside = [mines]
        for step in STEPS:
            rows, cols, on_board = self._stepped(mines, step)
            beside.append(rows[on_board] * self.cols + cols[on_board])
        touching = distinct(np.concatenate(beside))
        numbers = touching[~regions.is_mine(*np.divmod(touching, self.cols))]
        self.keys = np.concatenate([numbers, mines])
        self.numbers, self.first_region = len(numbers), len(self.keys)
        self.sizes = np.concatenate([np.ones(len(self.keys), np.int64), regions.zeros(), [0]])
        self.is_mine = np.zeros(len(self.sizes), bool)
        self.is_mine[self.numbers : self.first_region] = True
        # A last key past every cell spares look-ups a bounds check.
        keys = np.append(self.keys, self.rows * self.cols)
        self._order = np.argsort(keys, kind="stable")
        self._sorted = keys[self._order]
        by_step = [self.nodes_at(*self._stepped(numbers, step)) for step in STEPS]
        self.around = np.column_stack(by_step)
        # The inverse of `around`: the numbers beside node n begin at `_watchers[_starts[n]]`.
        flat = self.around.ravel()
        self._watchers = (np.argsort(flat, kind="stable") // len(STEPS)).astype(np.int32)
        self._starts = np.append(0, np.cumsum(np.bincount(flat, minlength=len(self.sizes))))

    def cell(self, node: int) -> Cell:
        """The cell of a node that is a number or a mine."""
        return divmod(int(self.keys[node]), self.cols)

    def nodes_at(self, rows: Ints, cols: Ints, on_board: "np.ndarray | bool" = True) -> Ints:
        """The node of each cell. A cell that is not `on_board` gets the last node."""
        rows, cols = np.where(on_board, rows, 0), np.where(on_board, cols, 0)
        keys = rows * self.cols + cols
        places = np.searchsorted(self._sorted, keys)
        as_zeros = self.first_region + self._regions.at(rows, cols)
        nodes = np.where(self._sorted[places] == keys, self._order[places], as_zeros)
        return np.where(on_board, nodes, len(self.sizes) - 1).astype(np.int32)

    def numbers_beside(self, nodes: Ints) -> Ints:
        """The numbers beside these nodes. One that is beside several is listed for each."""
        starts = self._starts[nodes]
        counts = self._starts[nodes + 1] - starts
        # Join the nodes' slices without a loop, by how far each one moves from `_watchers`.
        shifts = starts - (np.cumsum(counts) - counts)
        beside: Ints = self._watchers[np.repeat(shifts, counts) + np.arange(counts.sum())]
        return beside

    def _stepped(self, keys: Ints, step: tuple[int, ...]) -> "tuple[Ints, Ints, np.ndarray]":
        """The row and column one step from each of these cells, and whether it is on the board."""
        rows, cols = np.divmod(keys, self.cols)
        rows, cols = rows + step[0], cols + step[1]
        return rows, cols, (rows >= 0) & (rows < self.rows) & (cols >= 0) & (cols < self.cols)
