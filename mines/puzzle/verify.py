"""Whether a layout can be solved without guessing."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

from mines.backends.protocol import Backend
from mines.bits import Bits, indices
from mines.board.cells import Cell
from mines.board.grid import Grid, grid_of
from mines.board.layout import Layout, as_layout, with_start
from mines.board.openings import openings
from mines.board.position import Position, view
from mines.constraints.engine import Engine
from mines.errors import InvalidInput
from mines.puzzle.perfect_play import Play


@dataclass(frozen=True)
class Verdict:
    """What `verify` found. It is true when the layout needs no guess.

    `start` is the cell that the rest speaks of. With no start given it is the best one: one that
    works, without the total if any does, or else the one that gets furthest. `starts` lists the
    starts that work, one for each opening.
    """

    solvable: bool
    needs_total: bool
    start: Cell
    starts: tuple[Cell, ...]
    _end: tuple[int, int, Bits, Bits, int | None] = field(repr=False)

    @cached_property
    def stuck(self) -> Position | None:
        """The position in which no hidden cell is forced safe, or None if play never sticks."""
        rows, cols, mines, opened, total = self._end
        return None if self.solvable else view(grid_of(rows, cols), mines, opened, total)

    def __bool__(self) -> bool:
        return self.solvable


def verify(
    layout: Layout,
    *,
    start: Sequence[int] | None = None,
    use_total: bool = True,
    backend: str | Backend = "pysat",
    timeout: float | None = None,
) -> Verdict:
    """Play from the start, opening only forced-safe cells. It says no only when there is none.

    `start` overrides the layout's own. With neither, each opening is tried. Raises Timeout after
    `timeout` seconds.
    """
    return verify_with(with_start(as_layout(layout), start), use_total, Engine.of(backend, timeout))


def with_best_start(
    layout: Layout, start: Sequence[int] | None, use_total: bool, engine: Engine
) -> Layout:
    """The layout with the start given, or its own, or else the one that `verify` picks."""
    layout = with_start(as_layout(layout), start)
    if layout.start is None:
        return with_start(layout, verify_with(layout, use_total, engine).start)
    return layout


def verify_with(layout: Layout, use_total: bool, engine: Engine) -> Verdict:
    grid, given = grid_of(layout.rows, layout.cols), layout.start
    mines = grid.bits(layout.mines)

    best: tuple[tuple[int, bool], int, Play] | None = None
    working = []
    doomed = 0
    for at in _worth_trying(grid, mines) if given is None else [grid.index(given)]:
        # A start that a failed play has opened can get no further than that play did.
        if doomed >> at & 1:
            continue
        play = Play(grid, mines, engine, use_total)
        if play.open(1 << at):
            working.append(grid.cell(at))
        else:
            doomed |= play.safe ^ play.hidden
        rank = play.hidden.bit_count(), play.used_total
        if best is None or rank < best[0]:
            best = rank, at, play
    if best is None:
        raise InvalidInput("every cell is a mine, so there is nowhere to start")

    _, at, play = best
    total = len(layout.mines) if use_total else None
    end = grid.rows, grid.cols, mines, play.safe ^ play.hidden, total
    return Verdict(
        bool(working), bool(working) and play.used_total, grid.cell(at), (*working,), end
    )


def _worth_trying(grid: Grid, mines: Bits) -> list[int]:
    """One cell of each opening, and the numbers that could work, or else any safe cell.

    A lone number forces a safe cell only if it touches every mine, so that the total is used up.
    """
    safe = grid.full ^ mines
    touch_all = safe if 0 < mines.bit_count() <= 8 else 0
    for at in indices(mines) if touch_all else ():
        touch_all &= grid.grow(1 << at)
    return openings(grid, mines) + indices(touch_all) or indices(safe)[:1]
