"""Mending a board that needs a guess, or that is not of the difficulty that is wanted."""

from collections.abc import Iterable
from typing import Literal, get_args

from mines.backends.registry import DEFAULT_BACKEND
from mines.bits import Bits, bits_of, indices
from mines.board.boards import Board, as_board, as_level
from mines.board.cells import as_list, brief
from mines.board.layout import Layout
from mines.board.level import Level
from mines.board.placing import Seed, rng_for
from mines.board.shape import AnyCell, Shape, label
from mines.constraints.engine import Engine
from mines.errors import GenerationFailed, InvalidInput, Timeout
from mines.puzzle.grade import GradeName, grade_of
from mines.puzzle.stepwise import walk_of
from mines.puzzle.verify import ready_to_play, verify_with
from mines.solve.seam import engine_for
from mines.words import listing, plural
from mines.workshop.generate import DEFAULT_TIMEOUT
from mines.workshop.goal import Goal
from mines.workshop.relocate import Relocation
from mines.workshop.uncover import Uncovering
from mines.workshop.wanted import Range, Required, Wanted

By = Literal["reveal", "move"]


def fix(
    layout: Layout | Level,
    *,
    by: By = "reveal",
    locked: Iterable[AnyCell] = (),
    seed: Seed = None,
    start: AnyCell | None = None,
    use_total: bool = True,
    grade: GradeName | None = None,
    require: Required = (),
    forbid: Iterable[str] = (),
    first: str | None = None,
    score: Range | None = None,
    timeout: float | None = DEFAULT_TIMEOUT,
) -> Layout | Level:
    """The board with the smallest change that is found to make it no-guess, and as hard as asked.

    "reveal" shows more cells at the start, none of which can be spared. "move" moves mines, so
    that they still obey the board rules. Neither touches a `locked` cell. The difficulty is asked
    for as in `generate`. Raises GenerationFailed if it is proved that no mend exists, and Timeout
    if none is found in time. With no seed, every run gives the same mend.
    """
    if by not in get_args(By):
        raise InvalidInput(f"by must be 'reveal' or 'move', not {brief(by)}")
    board, wanted = as_board(layout, start), Wanted.of(grade, require, forbid, score, first)
    rng = rng_for(0 if seed is None else seed, board.rows * board.cols)
    engine = engine_for(board, DEFAULT_BACKEND, timeout)
    if wanted:  # a layout with no start then gets the one from which it is scored
        level = walk_of(board, engine, use_total=use_total, in_waves=True).level
    else:
        level = ready_to_play(board, use_total, engine)
    wanted.check_occasion(level.rule_names, bool(level.plan.counts), level.tells_total)
    free = level.plan.shape.full & ~level.shown_bits & ~as_locked(locked, level.plan.shape)
    goal = Goal(wanted, board.tells_total, engine)
    if not goal.distance(level):
        return board if isinstance(board, Level) and not wanted else goal.finished(level)
    search = Uncovering if by == "reveal" else Relocation
    best = None
    try:
        with engine.deadline.watching():
            for mend in search(level, free, goal, rng, engine).mends():
                best = _checked(goal.finished(mend), use_total, wanted, engine)
    except Timeout:
        if best is None:
            failure = f"gave up: time ran out, after {timeout:g} s, before a mend was found"
            raise Timeout(failure + _what_was_missed(goal)) from None
    if best is None:
        failure = f"no mend exists: {_why_none(by, goal)}"
        if board.lacks_a_start and level.shown:
            start = min(level.shown)
            failure += f", if play starts at {start}; another start (--start) may have a mend"
        raise GenerationFailed(failure + _what_was_missed(goal))
    return best


def _checked(mended: Board, use_total: bool, wanted: Wanted, engine: Engine) -> Board:
    """The board, once it has passed what `verify` would ask of it."""
    if not verify_with(mended, use_total, engine):
        raise AssertionError("a mend that was played through does not verify")
    if wanted and not wanted.is_met_by(grade_of(walk_of(mended, engine, use_total=use_total))):
        raise AssertionError("a mend that was graded is not of the difficulty that is wanted")
    return mended


def _why_none(by: By, goal: Goal) -> str:
    if goal.nearest_misses:
        way = "set of cells to show" if by == "reveal" else "layout of the mines that may move"
        return f"every {way} was tried"
    how = "showing every cell that may be shown" if by == "reveal" else "any move of the mines"
    return f"a guess is needed even after {how}"


def _what_was_missed(goal: Goal) -> str:
    if misses := goal.nearest_misses:
        return f"; the nearest board is out of range: {'; '.join(misses)}"
    return "; each board that was tried needs a guess" if goal.wanted else ""


def as_locked(cells: Iterable[AnyCell], shape: Shape) -> Bits:
    listed = as_list(cells, "the locked cells")
    return bits_of([shape.find(cell, "a locked cell") for cell in listed])


def changes(before: Layout | Level, after: Layout | Level) -> str:
    """What `fix` did, in words."""
    old, new = as_level(before), as_level(after)

    def named(cells: Bits) -> str:
        return listing(label(new.plan.shape.cell(at)) for at in indices(cells))

    shown, parts = new.shown_bits & ~old.shown_bits, []
    if taken := old.mine_bits & ~new.mine_bits:
        count, put = plural(taken.bit_count(), "mine"), new.mine_bits & ~old.mine_bits
        parts.append(f"moved {count}, from {named(taken)} to {named(put)}")
    if opened := shown & new.safe_bits:
        parts.append(f"opened {named(opened)} at the start")
    if marked := shown & new.mine_bits:
        noun = "mines" if marked.bit_count() > 1 else "mine"
        parts.append(f"showed the {noun} at {named(marked)}")
    return "; ".join(parts) or "changed nothing: it needs no guess as it is"
