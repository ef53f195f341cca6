"""A board held as one byte a cell."""

from mines.bits import flags_of
from mines.board.cells import Cell, Window
from mines.board.grid import grid_of
from mines.board.layout import Layout
from mines.board.openings import runs_in, take_region
from mines.board.position import HIDDEN
from mines.game.surface import Opened


class DenseSurface:
    """Floods by whole runs of a row, so that a click costs by the runs that it opens."""

    def __init__(self, layout: Layout) -> None:
        self._grid = grid = grid_of(layout.rows, layout.cols)
        mines = grid.bits(layout.mines)
        self._numbers = grid.numbers(mines)
        self._hidden_zeros = bytearray(flags_of(grid.full ^ grid.grow(mines), grid.size))
        self._hidden = bytearray(b"\1" * grid.cols).ljust(grid.stride, b"\0") * grid.rows
        self._shown = bytearray([HIDDEN]) * grid.size

    def is_open(self, cell: Cell) -> bool:
        return not self._hidden[self._grid.index(cell)]

    def open(self, cell: Cell) -> Opened:
        runs = self.open_runs(cell)
        return (
            sum(end - start for start, end in runs),
            lambda: (self._grid.cell(at) for run in runs for at in range(*run)),
        )

    def open_runs(self, cell: Cell) -> list[tuple[int, int]]:
        """Open a safe cell, and return what is newly open as [start, end) runs of grid indices."""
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
            for start, end in runs_in(self._hidden, low, high):
                self._hidden[start:end] = bytes(end - start)
                self._shown[start:end] = self._numbers[start:end]
                opened.append((start, end))
        return opened

    def codes(self, window: Window) -> list[bytearray]:
        corner, stride = self._grid.index((window.top, window.left)), self._grid.stride
        starts = range(corner, corner + window.rows * stride, stride)
        return [self._shown[at : at + window.cols] for at in starts]
