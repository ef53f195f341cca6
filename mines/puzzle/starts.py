"""Trying every start of a layout, for little more than the cost of one.

A start that opens another start's cell can do all that the other can. So a start that fails rules
out every start that it opened, and a start that reaches a winning one wins. Most starts do one or
the other close to home, which a play in a small window can show.
"""

from typing import NamedTuple

from mines.bits import Bits, flags_of, from_flags, indices
from mines.board.cells import Window
from mines.board.grid import Grid
from mines.board.openings import openings
from mines.constraints.engine import Engine
from mines.errors import InvalidInput
from mines.puzzle.perfect_play import Play
from mines.rectangle.sweep import sweep
from mines.rectangle.tiles import Cutting

_REACHES = 10, 30  # cells from a start to the edges of the windows that are tried
_WORTH_A_WINDOW = 4  # times a window's area; on a smaller board each start is played in full
_MOST_TOUCHED = 8  # mines, by one number


class Best(NamedTuple):
    """The start that works, without the total if any does, or else gets furthest."""

    start: int
    play: Play
    working: list[int]


def try_every_start(grid: Grid, mines: Bits, use_total: bool, engine: Engine) -> Best:
    return _Search(grid, mines, use_total, engine).run()


class _Search:
    def __init__(self, grid: Grid, mines: Bits, use_total: bool, engine: Engine) -> None:
        self._grid, self._mines, self._use_total, self._engine = grid, mines, use_total, engine
        self._is_mine, self._winners = flags_of(mines, grid.size), bytearray(grid.size)
        self._turns = {at: turn for turn, at in enumerate(_worth_trying(grid, mines))}
        self._doomed = bytearray(grid.size)
        self._need_the_total: Bits = 0  # starts that cannot win without it
        self._best: tuple[tuple[int, bool, int], Play] | None = None

    def run(self) -> Best:
        starts, safe_cells = list(self._turns), (self._grid.full ^ self._mines).bit_count()
        local = []  # how much stays hidden, and the turn, for each start that stuck in a window
        for at in starts:
            self._engine.deadline.check()
            if self._doomed[at]:
                continue
            opened = self._near_home(at)
            if opened is None or (self._winners[at] and self._might_be_better(at)):
                self._play(at)
            elif not self._winners[at]:
                local.append((safe_cells - opened, self._turns[at]))
        if local and (self._best is None or min(local) < self._best[0][::2]):
            self._play(starts[min(local)[1]])
        if self._best is None:
            raise InvalidInput("every cell is a mine, so there is nowhere to start")
        (_, _, turn), play = self._best
        return Best(starts[turn], play, [at for at in starts if self._winners[at]])

    def _might_be_better(self, at: int) -> bool:
        return self._best is not None and self._best[0][1] and not self._need_the_total >> at & 1

    def _play(self, at: int) -> None:
        play = Play(self._grid, self._mines, self._engine, self._use_total)
        if play.open(1 << at):
            self._winners[at] = True
            self._need_the_total |= play.opened_without_total
        else:
            opened = flags_of(play.safe ^ play.hidden | from_flags(self._doomed), self._grid.size)
            self._doomed[:] = opened
        rank = play.hidden.bit_count(), play.used_total, self._turns[at]
        if self._best is None or rank < self._best[0]:
            self._best = rank, play

    def _near_home(self, at: int) -> int | None:
        """Mark the start as a winner, or say how many cells it opens, or else give None."""
        grid, (row, col) = self._grid, self._grid.cell(at)
        for reach in _REACHES:
            window = Window(row, col, 1, 1).grown(reach, grid.rows, grid.cols)
            if _WORTH_A_WINDOW * window.rows * window.cols > grid.rows * grid.cols:
                break
            part = Cutting(grid, window)
            mines, winners = part.cut(self._is_mine), part.cut(self._winners)
            play = Play(part.grid, mines, self._engine, use_total=False)
            cells = 1 << part.grid.index((row - window.top, col - window.left))
            while cells:
                readable, hidden = play.safe & part.inside, play.hidden ^ cells
                play.hidden, play.unproven = sweep(part.grid, readable, hidden, play.unproven)
                opened = play.safe ^ play.hidden
                if opened & winners:
                    self._winners[at] = True
                    return 0
                if opened & ~part.inside:
                    break
                cells = play.forced_safe()
            else:
                return opened.bit_count() if self._total_is_idle(part.grid.grow(opened)) else None
        return None

    def _total_is_idle(self, touched: Bits) -> bool:
        """It is if the untouched cells have mines and room to spare, whatever the rest hold."""
        mines = self._mines.bit_count()
        return min(mines, self._grid.rows * self._grid.cols - mines) > touched.bit_count()


def _worth_trying(grid: Grid, mines: Bits) -> list[int]:
    """One cell of each opening, and the numbers that could work, or else any safe cell.

    A lone number forces a safe cell only if it touches every mine, so that the total is used up.
    """
    safe = grid.full ^ mines
    touch_all = safe if 0 < mines.bit_count() <= _MOST_TOUCHED else 0
    for at in indices(mines) if touch_all else ():
        touch_all &= grid.grow(1 << at)
    return openings(grid, mines) + indices(touch_all) or indices(safe)[:1]
