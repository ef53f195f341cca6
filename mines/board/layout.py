"""The truth about a board."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from mines.board.cells import Cell, as_cell, as_list, as_size, brief
from mines.board.drawable import Drawable
from mines.errors import InvalidInput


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
        cells = _as_mines(as_list(mines, "mines"), rows, cols)
        first = None if start is None else as_cell(start, rows, cols, "the start")
        if first in cells:
            raise InvalidInput(f"the start, {first}, is a mine")
        vars(self).update(rows=rows, cols=cols, mines=cells, start=first)

    def __repr__(self) -> str:
        mines = sorted(self.mines) if len(self.mines) <= 20 else f"<{len(self.mines):,} mines>"
        start = "" if self.start is None else f", start={self.start}"
        return f"Layout({self.rows}, {self.cols}, {mines}{start})"


def as_layout(value: object) -> Layout:
    if not isinstance(value, Layout):
        raise InvalidInput(f"expected a Layout, not {brief(value)}")
    return value


def with_start(layout: Layout, start: Sequence[int] | None) -> Layout:
    """The layout with another start, or as it is for None."""
    return layout if start is None else Layout(layout.rows, layout.cols, layout.mines, start=start)


def _as_mines(items: list[Any], rows: int, cols: int) -> frozenset[Cell]:
    """Take clean input in one quick pass. Anything else is converted, or blamed, mine by mine."""
    try:
        if set(map(type, items)) <= {tuple, list}:
            clean = frozenset(
                [
                    (r, c)
                    for r, c in items
                    if type(r) is int and type(c) is int and 0 <= r < rows and 0 <= c < cols
                ]
            )
            if len(clean) == len(items):
                return clean
    except ValueError:
        pass
    mines: set[Cell] = set()
    for number, item in enumerate(items):
        cell = as_cell(item, rows, cols, f"mine {number}")
        if cell in mines:
            raise InvalidInput(f"mine {number}, {cell}, is listed twice")
        mines.add(cell)
    return frozenset(mines)
