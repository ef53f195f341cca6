"""What a level shows at the start, or a pencil puzzle gives as a clue, and does not need."""

from collections.abc import Iterable, Iterator

from mines.backends.protocol import Backend
from mines.backends.registry import DEFAULT_BACKEND
from mines.bits import indices
from mines.board.boards import as_board
from mines.board.layout import Layout
from mines.board.level import Level
from mines.board.position import Position
from mines.board.shape import AnyCell
from mines.constraints.engine import Engine
from mines.puzzle.grade import GradeName
from mines.puzzle.pencil import undecided_in
from mines.puzzle.stepwise import walk_of
from mines.puzzle.verify import verify_with
from mines.solve.seam import engine_for
from mines.workshop.goal import is_as_wanted
from mines.workshop.pare import each_spare_clue, without_clue
from mines.workshop.reveal import wins_with
from mines.workshop.wanted import Range, Required, Wanted

_Lesser = Iterator[tuple[AnyCell, Level | Position]]
"""Each cell that the solution does not need, with the board that is left without it."""


def spare_cells(
    board: Layout | Level | Position,
    *,
    use_total: bool = True,
    grade: GradeName | None = None,
    require: Required = (),
    forbid: Iterable[str] = (),
    first: str | None = None,
    score: Range | None = None,
    backend: str | Backend = DEFAULT_BACKEND,
    timeout: float | None = None,
) -> tuple[AnyCell, ...] | None:
    """The cells shown at the start that a level does not need, or a pencil puzzle's spare clues.

    Each can go by itself, but they cannot always go together. If a difficulty is asked for, a cell
    is spare only if the board has that difficulty without it. A layout shows nothing but its first
    click, so it has none. The result is None if the board needs a guess, or has several solutions.
    """
    wanted = Wanted.of(grade, require, forbid, score, first)
    return spare_with(board, use_total, wanted, engine_for(board, backend, timeout))


def spare_with(
    board: Layout | Level | Position, use_total: bool, wanted: Wanted, engine: Engine
) -> tuple[AnyCell, ...] | None:
    with engine.deadline.watching():
        if isinstance(board, Position):
            solved = walk_of(board, engine, use_total=use_total).level
            if undecided_in(solved.position, engine):
                return None
            lesser = _without_each_clue(solved, engine)
        elif not verify_with(as_board(board), use_total, engine):
            return None
        elif isinstance(board, Level):
            lesser = _without_each_cell(board.using_total(use_total), engine)
        else:
            return ()
        return tuple(cell for cell, rest in lesser if is_as_wanted(rest, wanted, engine))


def _without_each_cell(level: Level, engine: Engine) -> _Lesser:
    wins = wins_with(level.changed(shown=0), engine)
    for at in indices(level.shown_bits):
        engine.deadline.check()
        if wins(rest := level.shown_bits ^ 1 << at):
            yield level.plan.shape.cell(at), level.changed(shown=rest)


def _without_each_clue(solved: Level, engine: Engine) -> _Lesser:
    for at in each_spare_clue(solved, engine):
        yield solved.plan.shape.cell(at), without_clue(solved, at).position
