"""Verdicts on huge sparse boards. They are those of the dense path, wherever both can run."""

from functools import partial

from mines.board.cells import Cell, Window
from mines.board.layout import Layout
from mines.constraints.engine import Engine
from mines.errors import InvalidInput
from mines.puzzle.huge_play import HugeBoard, HugePlay
from mines.puzzle.verdict import End, Verdict, needing_a_guess

_REACH = 8  # cells that a verdict shows on each side of the first cell at which play is stuck


def verify_huge(layout: Layout, use_total: bool, engine: Engine) -> Verdict:
    """Try each start. The best leaves the fewest safe cells, without the total if possible."""
    board, working = HugeBoard(layout), []
    best: tuple[tuple[int, bool], Cell, HugePlay] | None = None
    # A start that a failed play has opened can get no further than that play did.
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
        return Verdict(True, needs_total=play.used_total, start=start, starts=tuple(working))
    cells = play.stuck_at()
    window = Window(*cells[0], 1, 1).grown(_REACH, layout.rows, layout.cols)
    return needing_a_guess(start, partial(End, play.position_in(window), cells, window))
