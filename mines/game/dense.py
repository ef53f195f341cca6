"""A board held as one byte a cell."""

from mines.bits import flags_of
from mines.board.cells import Cell, Window
from mines.board.grid import grid_of
from mines.board.layout import Layout
from mines.board.openings import strips_in, take_region
from mines.board.position import HIDDEN
from mines.game.surface import LayoutSurface, Opened


class DenseSurface(LayoutSurface):
    """Floods by whole strips of a row, so that a click costs by the strips that it opens."""

    def __init__(self, layout: Layout) -> None:
        super().__init__(layout)
        self._grid = grid = grid_of(layout.rows, layout.cols)
        mines = grid.bits(layout.mines)
        self._numbers = grid.numbers(mines)
        self._hidden_zeros = bytearray(flags_of(grid.full ^ grid.grow(mines), grid.size))
        self._hidden = bytearray(b"\1" * grid.cols).ljust(grid.stride, b"\0") * grid.rows
        self._shown = bytearray([HIDDEN]) * grid.size

    def is_hidden(self, cell: Cell) -> bool:
        return bool(self._hidden[self._grid.index(cell)])

    def open(self, cell: Cell) -> Opened:
        strips = self.open_strips(cell)
        count = sum(end - start for start, end in strips)
        return count, lambda: (self._grid.cell(at) for strip in strips for at in range(*strip))

    def open_strips(self, cell: Cell) -> list[tuple[int, int]]:
        """Open a safe cell, and return what is newly open as [start, end) strips of indices."""
        at, stride = self._grid.index(cell), self._grid.stride
        reach = [(at, at + 1)]
        if self._hidden_zeros[at]:
            reach = [
                (start + step - 1, end + step + 1)
                for start, end in take_region(self._hidden_zeros, at, stride)
                for step in (-stride, 0, stride)
            ]
        opened = []
        for low, high in reach:
            for start, end in strips_in(self._hidden, low, high):
                self._hidden[start:end] = bytes(end - start)
                self._shown[start:end] = self._numbers[start:end]
                opened.append((start, end))
        return opened

    def codes(self, window: Window) -> list[bytearray]:
        corner, stride = self._grid.index((window.top, window.left)), self._grid.stride
        starts = range(corner, corner + window.rows * stride, stride)
        return [self._shown[at : at + window.cols] for at in starts]
