"""Whether a layout or a level can be solved without guessing."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property, partial

from mines.backends.protocol import Backend
from mines.backends.registry import DEFAULT_BACKEND
from mines.bits import Bits, indices
from mines.board.cells import Cell, as_flag
from mines.board.grid import Grid, grid_of
from mines.board.layout import Layout, with_start
from mines.board.level import Level, as_board, truth_of
from mines.board.openings import openings
from mines.board.position import Position, view
from mines.board.shape import AnyCell
from mines.board.truth import Truth
from mines.constraints.engine import Engine
from mines.errors import InvalidInput
from mines.puzzle.perfect_play import LevelPlay, Play
from mines.solve.seam import engine_for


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
    _end: Callable[[], Position] = field(repr=False, compare=False)

    @cached_property
    def stuck(self) -> Position | None:
        """The position in which no hidden cell is forced safe, or None if play never sticks."""
        return None if self.solvable else self._end()

    def __bool__(self) -> bool:
        return self.solvable


def verify(
    layout: Layout | Level,
    *,
    start: AnyCell | None = None,
    use_total: bool = True,
    backend: str | Backend = DEFAULT_BACKEND,
    timeout: float | None = None,
) -> Verdict:
    """Play from the start, opening only forced-safe cells. It says no only when there is none.

    `start` overrides the layout's own. With neither, each opening is tried. On a level it is one
    more open cell, and a total that is not told is never used. Raises Timeout after `timeout` s.
    """
    board, use_total = as_board(layout, start), as_flag(use_total, "use_total")
    return verify_with(board, use_total, engine_for(board, backend, timeout))


def verify_with(board: Layout | Level, use_total: bool, engine: Engine) -> Verdict:
    if isinstance(board, Layout):
        return _verify_layout(board, use_total, engine)
    truth = truth_of(board).withholding_total(not use_total)
    play = LevelPlay(truth, engine)
    won = play.show(truth.shown)
    return Verdict(won, won and play.used_total, None, (), partial(truth.position, play.seen))


def ready_to_play(board: Layout | Level, use_total: bool, engine: Engine) -> Truth:
    """The board as its player is told it. A layout with no start gets `verify`'s best one."""
    if isinstance(board, Layout) and board.start is None:
        board = with_start(board, verify_with(board, use_total, engine).start)
    return truth_of(board).withholding_total(not as_flag(use_total, "use_total"))


def _verify_layout(layout: Layout, use_total: bool, engine: Engine) -> Verdict:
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
    end = partial(view, grid, mines, play.safe ^ play.hidden, total)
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
