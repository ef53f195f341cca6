"""Whether a layout or a level can be solved without guessing."""

from functools import partial

from mines.backends.protocol import Backend
from mines.backends.registry import DEFAULT_BACKEND
from mines.bits import Bits, first
from mines.board.boards import as_board, as_level
from mines.board.cells import as_flag
from mines.board.grid import MAX_CELLS, check_solvable_size, grid_of
from mines.board.layout import Layout, mine_bits
from mines.board.level import Level
from mines.board.shape import AnyCell
from mines.constraints.engine import Engine
from mines.puzzle.perfect_play import Play, play_of
from mines.puzzle.starts import try_every_start
from mines.puzzle.verdict import End, Verdict, _end_on, needing_a_guess
from mines.rectangle.twins import has_twins
from mines.solve.seam import engine_for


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
    with engine.deadline.watching():
        if isinstance(board, Level):
            return _verify_level(board.using_total(use_total), engine)
        if board.rows * board.cols > MAX_CELLS:
            from mines.puzzle.huge import verify_huge

            return verify_huge(board, use_total, engine)
        return _verify_layout(board, use_total, engine)


def ready_to_play(board: Layout | Level, use_total: bool, engine: Engine) -> Level:
    """The board as its player is told it. A layout with no start gets `verify`'s best one."""
    if board.lacks_a_start:
        check_solvable_size(board.rows, board.cols)
        board = as_board(board, verify_with(board, use_total, engine).start)
    return as_level(board).using_total(as_flag(use_total, "use_total"))


def _verify_level(level: Level, engine: Engine) -> Verdict:
    play = play_of(level, engine, proves_mines=False)
    won = play.show(level.shown_bits)
    # A mine that was proved stays covered, unless it was shown or has a clue to show.
    seen = play.decided & (level.safe_bits | level.numbered_bits | level.shown_bits)
    end = partial(_end_of_a_level, level, seen)
    return Verdict(won, won and play.used_total, start=None, starts=(), _find_the_end=end)


def _verify_layout(layout: Layout, use_total: bool, engine: Engine) -> Verdict:
    grid = grid_of(layout.rows, layout.cols)
    mines = mine_bits(layout)
    if layout.start is None:
        at, play, working = try_every_start(grid, mines, use_total, engine)
    else:
        at, play = grid.index(layout.start), Play(grid, mines, engine, use_total)
        # Where it sticks can wait until somebody asks, unless that would outrun a time limit.
        if engine.deadline.seconds is None and has_twins(grid, mines, play.safe ^ 1 << at):
            return needing_a_guess(layout.start, partial(_end_of_play, play, 1 << at))
        working = [at] if play.open(1 << at) else []
    if working:
        return Verdict(True, play.used_total, grid.cell(at), tuple(map(grid.cell, working)))
    total = layout.total if use_total else None
    return needing_a_guess(grid.cell(at), partial(_end_on, grid, mines, play.hidden, total))


def _end_of_play(play: Play, start: Bits) -> End:
    """Pickled verdicts name this function, `_end_on` and `_end_of_a_level`, in this module."""
    play.open(start & play.hidden)
    return _end_on(play.grid, play.mines, play.hidden, play.position().total)


def _end_of_a_level(level: Level, seen: Bits) -> End:
    hidden = level.safe_bits & ~seen
    beside = level.plan.shape.touching(hidden, level.safe_bits & seen)
    return End(level.view(seen), level.plan.shape.cells(beside or 1 << first(hidden)))
