"""The truth about a board."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain
from typing import Any

from mines.bits import Bits
from mines.board.cells import Cell, as_cell, as_list, as_size
from mines.board.drawable import Drawable
from mines.board.grid import Grid, grid_of
from mines.board.rule import CLASSIC
from mines.errors import InvalidInput

_MOST_TABULATED = 1024  # cells
_WORTH_A_TABLE = 10  # mines


@dataclass(frozen=True, init=False, repr=False)
class Layout(Drawable):
    """A board's size, its mines and, if known, the cell where play starts."""

    rows: int
    cols: int
    mines: frozenset[Cell]
    start: Cell | None

    def __init__(
        self,
        rows: int,
        cols: int,
        mines: Iterable[Sequence[int]],
        *,
        start: Sequence[int] | None = None,
    ) -> None:
        rows, cols = as_size(rows, cols)
        items = as_list(mines, "mines")
        cells, bits = _looked_up(items, rows, cols) or (_as_mines(items, rows, cols), None)
        first = None if start is None else as_cell(start, rows, cols, "the start")
        if first in cells:
            raise InvalidInput(f"the start, {first}, is a mine")
        # A frozen class cannot assign its fields, and this is the quickest way round that.
        vars(self).update(rows=rows, cols=cols, mines=cells, start=first, _bits=bits)

    def __repr__(self) -> str:
        mines = sorted(self.mines) if len(self.mines) <= 20 else f"<{len(self.mines):,} mines>"
        start = "" if self.start is None else f", start={self.start}"
        return f"Layout({self.rows}, {self.cols}, {mines}{start})"

    # The rest is for the package's own use. A Level has the same members: see `boards.Board`.

    starts_with_a_click = tells_total = True
    rule_names = frozenset([CLASSIC])

    @property
    def total(self) -> int:
        return len(self.mines)

    @property
    def lacks_a_start(self) -> bool:
        return self.start is None


def with_start(layout: Layout, start: Sequence[int] | None) -> Layout:
    """The layout with another start, or as it is for None."""
    return layout if start is None else Layout(layout.rows, layout.cols, layout.mines, start=start)


def layout_with(grid: Grid, mines: Bits, start: Cell | None = None) -> Layout:
    """The layout of a bitboard, whose mines need no checking. The `start` must be safe."""
    layout, cells = Layout.__new__(Layout), frozenset(grid.cells(mines))
    vars(layout).update(rows=grid.rows, cols=grid.cols, mines=cells, start=start, _bits=mines)
    return layout


def mine_bits(layout: Layout) -> Bits:
    """The mines as a bitboard. An older pickle lacks the one that was made along with it."""
    bits: Bits | None = vars(layout).get("_bits")
    return grid_of(layout.rows, layout.cols).bits(layout.mines) if bits is None else bits


def _looked_up(items: list[Any], rows: int, cols: int) -> tuple[frozenset[Cell], Bits] | None:
    """On a small board, finding each mine's bit in a table checks it too. None if any is odd."""
    if rows * cols <= _MOST_TABULATED and len(items) >= _WORTH_A_TABLE:
        try:
            bits, cells = sum(map(grid_of(rows, cols).bit_of.__getitem__, items)), frozenset(items)
        except (KeyError, TypeError):
            return None
        # True and 1.0 are found under 1.
        if len(cells) == len(items) and set(map(type, chain.from_iterable(items))) == {int}:
            return cells, bits
    return None


def _as_mines(items: list[Any], rows: int, cols: int) -> frozenset[Cell]:
    """Take clean input in one quick pass. Anything else is converted, or blamed, mine by mine."""
    kinds = set(map(type, items))
    if kinds and kinds <= {tuple, list}:
        with suppress(ValueError):  # an item that is no pair
            down, across = zip(*items, strict=True)
            numbers = down + across
            if (
                set(map(type, numbers)) == {int}
                and min(numbers) >= 0
                and max(down) < rows
                and max(across) < cols
            ):
                clean = frozenset(items if kinds == {tuple} else map(tuple, items))
                if len(clean) == len(items):
                    return clean
    mines: set[Cell] = set()
    for number, item in enumerate(items):
        cell = as_cell(item, rows, cols, f"mine {number}")
        if cell in mines:
            raise InvalidInput(f"mine {number}, {cell}, is listed twice")
        mines.add(cell)
    return frozenset(mines)
