"""A board too large for an array: opening a region only marks it."""

from collections.abc import Iterator, Set
from itertools import product

import numpy as np
from numpy.typing import NDArray

from mines.board.cells import Cell, Window, neighbours
from mines.board.layout import Layout
from mines.board.position import HIDDEN
from mines.game.surface import LayoutSurface, Opened
from mines.sparse.index import Regions
from mines.sparse.strips import Ints


class SparseSurface(LayoutSurface):
    """A cell is open if it is in or beside an open region, or is a number that was clicked."""

    def __init__(self, layout: Layout) -> None:
        super().__init__(layout)
        self._index = Regions(layout)
        self._regions: frozenset[int] = frozenset()
        self._numbers: set[Cell] = set()  # only those beside no open region
        self._flooded = 0

    def is_hidden(self, cell: Cell) -> bool:
        return cell not in self._numbers and not self._beside(cell, self._regions)

    def open(self, cell: Cell) -> Opened:
        [region] = self._regions_at([cell])
        if region < 0:
            self._numbers.add(cell)
            return 1, lambda: [cell]
        regions, numbers, flooded = self._regions, self._numbers, self._flooded
        self._regions |= {region}
        self._numbers = {number for number in numbers if not self._beside(number, {region})}
        self._flooded = self._index.revealed(self._regions)
        count = self._flooded - flooded - (len(numbers) - len(self._numbers))
        return count, lambda: self._listing(region, regions, numbers)

    def codes(self, window: Window) -> list[bytearray]:
        # Look one cell past each edge. What is off the board is neither a mine nor open.
        rows, cols = np.indices((window.rows + 2, window.cols + 2), np.int64)
        rows, cols = rows + (window.top - 1), cols + (window.left - 1)
        inside = (rows >= 0) & (rows < self._layout.rows) & (cols >= 0) & (cols < self._layout.cols)
        mines, flooded = np.zeros((2, *inside.shape), np.uint8)
        mines[inside] = self._index.is_mine(rows[inside], cols[inside])
        regions = self._index.at(rows[inside], cols[inside])
        flooded[inside] = np.isin(regions, list(self._regions))

        is_open = _block_sums(flooded) > 0
        for cell in self._numbers:
            if window.holds(cell):
                is_open[cell[0] - window.top, cell[1] - window.left] = True
        return [bytearray(row.tobytes()) for row in np.where(is_open, _block_sums(mines), HIDDEN)]

    def _listing(self, region: int, open_before: Set[int], clicked: Set[Cell]) -> Iterator[Cell]:
        for block in self._index.rectangles(region):
            yield from block.cells()
        # Every number touches a mine.
        around = (neighbours(m, self._layout.rows, self._layout.cols) for m in self._layout.mines)
        for cell in sorted(set().union(*around) - clicked):
            if self._beside(cell, {region}) and not self._beside(cell, open_before):
                yield cell

    def _beside(self, cell: Cell, regions: Set[int]) -> bool:
        block = [cell, *neighbours(cell, self._layout.rows, self._layout.cols)]
        return not regions.isdisjoint(self._regions_at(block))

    def _regions_at(self, cells: list[Cell]) -> list[int]:
        array: Ints = np.array(cells, np.int64)
        regions: list[int] = self._index.at(array[:, 0], array[:, 1]).tolist()
        return regions


def _block_sums(padded: NDArray[np.uint8]) -> NDArray[np.uint8]:
    """The sum of each 3 x 3 block."""
    rows, cols = padded.shape[0] - 2, padded.shape[1] - 2
    sums = np.zeros((rows, cols), np.uint8)
    for r, c in product(range(3), repeat=2):
        sums += padded[r : r + rows, c : c + cols]
    return sums
