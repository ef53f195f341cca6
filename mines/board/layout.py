"""The truth about a board."""

from collections.abc import Iterable, Sequence, Set
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import compress
from typing import Any, ClassVar

from mines.bits import Bits, from_flags
from mines.board.cells import Cell, as_cell, as_flag, as_list, as_rows, as_size
from mines.board.drawable import Drawable
from mines.board.grid import MAX_CELLS, Grid, grid_of
from mines.board.rule import CLASSIC
from mines.errors import InvalidInput

# A bitboard costs by the area. With no more cells than this to a mine, it is the cheaper form.
_MOST_CELLS_A_MINE = 32


def _listed(layout: "Layout") -> frozenset[Cell]:
    return frozenset(grid_of(layout.rows, layout.cols).cells(mine_bits(layout)))


@dataclass(frozen=True, init=False, repr=False)
class Layout(Drawable):
    """A board's size, its mines and, if known, the cell where play starts.

    The solver needs only a bitboard, so a layout that has one lists its `mines` only when asked.
    """

    rows: int
    cols: int
    mines: frozenset[Cell] = cached_property(_listed)  # type: ignore[assignment]
    start: Cell | None = None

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
        bits = _packed(items, rows, cols)
        _fill(self, rows, cols, _as_mines(items, rows, cols) if bits is None else bits, start)

    @classmethod
    def from_mask(
        cls, mask: Iterable[Iterable[int]], *, start: Sequence[int] | None = None
    ) -> "Layout":
        """From a NumPy array or a list of rows, with 1 or True for a mine, and 0 or False else."""
        if isinstance(mask, Set):
            raise InvalidInput("a mask is a list of rows; give a set of cells to Layout() itself")
        lines = [_mask_row(row, r) for r, row in enumerate(as_rows(mask, "the mask"))]
        rows, cols = len(lines), len(lines[0])
        if rows * cols > MAX_CELLS:  # too large for a bitboard
            cells = [(r, c) for r, line in enumerate(lines) for c in compress(range(cols), line)]
            return cls(rows, cols, cells, start=start)
        guard = bytes(grid_of(rows, cols).stride - cols)
        return _fill(cls.__new__(cls), rows, cols, from_flags(guard.join(lines)), start)

    def __repr__(self) -> str:
        mines = sorted(self.mines) if self.total <= 20 else f"<{self.total:,} mines>"
        start = "" if self.start is None else f", start={self.start}"
        return f"Layout({self.rows}, {self.cols}, {mines}{start})"

    # The rest is for the package's own use. A Level has the same members: see `boards.Board`.

    _bits: ClassVar[Bits | None] = None  # a layout that was made with a bitboard has its own
    starts_with_a_click = tells_total = True
    rule_names = frozenset([CLASSIC])

    @property
    def total(self) -> int:
        return len(self.mines) if self._bits is None else self._bits.bit_count()

    @property
    def lacks_a_start(self) -> bool:
        return self.start is None


def _fill(
    layout: Layout, rows: int, cols: int, mines: frozenset[Cell] | Bits, start: object
) -> Layout:
    """Set the fields of a new layout, whose mines need no more checking."""
    first = None if start is None else as_cell(start, rows, cols, "the start")
    # A frozen class cannot assign its fields, and this is the quickest way round that.
    if isinstance(mines, frozenset):
        starts_on_a_mine = first in mines
        vars(layout).update(rows=rows, cols=cols, mines=mines, start=first)
    else:
        starts_on_a_mine = bool(first and mines >> grid_of(rows, cols).index(first) & 1)
        vars(layout).update(rows=rows, cols=cols, _bits=mines, start=first)
    if starts_on_a_mine:
        raise InvalidInput(f"the start, {first}, is a mine")
    return layout


def with_start(layout: Layout, start: Sequence[int] | None) -> Layout:
    """The layout with another start, or as it is for None."""
    if start is None:
        return layout
    mines = layout.mines if layout._bits is None else layout._bits
    return _fill(Layout.__new__(Layout), layout.rows, layout.cols, mines, start)


def layout_with(grid: Grid, mines: Bits, start: Cell | None = None) -> Layout:
    return _fill(Layout.__new__(Layout), grid.rows, grid.cols, mines, start)


def mine_bits(layout: Layout) -> Bits:
    bits = layout._bits
    return grid_of(layout.rows, layout.cols).bits(layout.mines) if bits is None else bits


def _packed(items: list[Any], rows: int, cols: int) -> Bits | None:
    """The bitboard of clean input, in one quick pass. None if any mine is odd, or they are few."""
    if rows * cols > min(_MOST_CELLS_A_MINE * len(items), MAX_CELLS):
        return None
    if not set(map(type, items)) <= {tuple, list}:
        return None
    grid = grid_of(rows, cols)
    flags, stride = bytearray(grid.size), grid.stride
    try:
        for row, col in items:
            if type(row) is not int or type(col) is not int or row < 0 or col < 0 or col >= cols:
                return None
            flags[row * stride + col] = 1
    except (ValueError, IndexError):  # an item that is no pair, or a row past the last
        return None
    bits = from_flags(flags)
    return bits if bits.bit_count() == len(items) else None


def _mask_row(row: list[Any], number: int) -> bytes:
    """A byte for each cell, which is 0 or 1."""
    with suppress(TypeError, ValueError):  # floats, for one, are converted cell by cell
        if not (flags := bytes(row)).translate(None, b"\0\1"):
            return flags
    return bytes([as_flag(cell, f"cell {number, col} of the mask") for col, cell in enumerate(row)])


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
