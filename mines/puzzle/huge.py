"""Verdicts on huge sparse boards. They are those of the dense path, wherever both can run."""

from functools import partial

from mines.board.cells import Cell, Window
from mines.board.layout import Layout
from mines.constraints.engine import Engine
from mines.errors import InvalidInput
from mines.puzzle.huge_play import HugeBoard, HugePlay
from mines.puzzle.verdict import End, Verdict, needing_a_guess

_REACH = 8  # cells from the first sticking place to the edge of its window


def verify_huge(layout: Layout, use_total: bool, engine: Engine) -> Verdict:
    board, working = HugeBoard(layout), []
    best: tuple[tuple[int, bool], Cell, HugePlay] | None = None
    doomed = board.fringe.sizes == 0
    for start in [layout.start] if layout.start else board.worth_trying():
        if doomed[board.node_at(start)]:
            continue
        play = HugePlay(board, engine, use_total)
        if play.open(start):
            working.append(start)
        else:
            doomed |= play.decided
        if best is None or (play.safe_left, play.used_total) < best[0]:
            best = (play.safe_left, play.used_total), start, play
    if best is None:
        raise InvalidInput("every cell is a mine, so there is nowhere to start")
    _, start, play = best
    if working:
        return Verdict(True, play.used_total, start, tuple(working))
    cells = play.stuck_at()
    window = Window(*cells[0], 1, 1).grown(_REACH, layout.rows, layout.cols)
    return needing_a_guess(start, partial(End, play.position_in(window), cells, window))
