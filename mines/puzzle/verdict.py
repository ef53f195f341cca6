"""The answer to "does this need a guess?"."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import Any, NamedTuple

from mines.bits import Bits, first
from mines.board.cells import Cell, Window
from mines.board.grid import Grid, grid_of
from mines.board.position import Position, view
from mines.board.shape import AnyCell


class End(NamedTuple):
    """Where play sticks. On a huge board the position is that of a `window`."""

    position: Position
    cells: Sequence[AnyCell]
    window: Window | None = None


@dataclass(frozen=True)
class Verdict:
    """What `verify` found. It is true when the layout needs no guess.

    `start` is the cell that the rest speaks of. With no start given it is the best one: one that
    works, without the total if any does, or else the one that gets furthest. `starts` lists the
    starts that work, one for each opening. A level has no start: play begins with what it shows.
    """

    solvable: bool
    needs_total: bool
    start: Cell | None
    starts: tuple[Cell, ...]
    _find_the_end: Callable[[], End] | None = field(default=None, repr=False, compare=False)

    @property
    def stuck(self) -> Position | None:
        """The position in which no hidden cell is forced safe, or None if play never sticks."""
        return self._end and self._end.position

    @property
    def stuck_at(self) -> tuple[AnyCell, ...]:
        """The safe cells that stay hidden beside an open one or, if there are none, another."""
        return tuple(self._end.cells) if self._end else ()

    @property
    def window(self) -> tuple[int, int, int, int] | None:
        """On a board too large to show, the (top, left, rows, cols) that `stuck` is a view of."""
        return self._end and self._end.window

    def __setstate__(self, state: dict[str, Any]) -> None:
        if "_find_the_end" not in state:  # the first release held the bitboards themselves
            rows, cols, mines, opened, total = state.pop("_end")
            grid = grid_of(rows, cols)
            hidden = grid.full ^ mines ^ opened
            state["_find_the_end"] = partial(_end_on, grid, mines, hidden, total)
        vars(self).update(state)

    def __bool__(self) -> bool:
        return self.solvable

    @cached_property
    def _end(self) -> End | None:
        return None if self.solvable or self._find_the_end is None else self._find_the_end()


def _end_on(grid: Grid, mines: Bits, hidden: Bits, total: int | None) -> End:
    opened = grid.full ^ mines ^ hidden
    stuck_at = hidden & grid.grow(opened) or 1 << first(hidden)
    return End(view(grid, mines, opened, total), grid.cells(stuck_at))


def needing_a_guess(start: Cell, find_the_end: Callable[[], End]) -> Verdict:
    return Verdict(False, needs_total=False, start=start, starts=(), _find_the_end=find_the_end)
