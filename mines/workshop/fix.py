"""Mending a board that needs a guess."""

from collections.abc import Iterable, Iterator
from math import inf
from random import Random
from typing import Literal, get_args

from mines.backends.registry import DEFAULT_BACKEND
from mines.bits import Bits, bits_of, first, indices
from mines.board.boards import as_board, as_level, plainest
from mines.board.cells import as_list, brief
from mines.board.layout import Layout
from mines.board.level import Level
from mines.board.placing import Seed, rng_for
from mines.board.shape import AnyCell, Shape, label
from mines.constraints.engine import Engine
from mines.errors import GenerationFailed, InvalidInput, Timeout
from mines.puzzle.verify import ready_to_play, verify_with
from mines.solve.seam import engine_for
from mines.words import listing, plural
from mines.workshop.generate import DEFAULT_TIMEOUT
from mines.workshop.relocate import Relocation, moved
from mines.workshop.reveal import cost_of_a_game, enough_to_show, none_to_spare, wins_with

By = Literal["reveal", "move"]

_WORK = 40_000  # about how many cells may be played through, to choose one cell to show
_FEWEST_LOOKS = 8
_ATTEMPTS = 4


def fix(
    layout: Layout | Level,
    *,
    by: By = "reveal",
    locked: Iterable[AnyCell] = (),
    seed: Seed = None,
    start: AnyCell | None = None,
    use_total: bool = True,
    timeout: float | None = DEFAULT_TIMEOUT,
) -> Layout | Level:
    """The board with the smallest change that is found to make it no-guess.

    "reveal" shows more cells at the start, none of which can be spared. "move" moves mines, so
    that they still obey the board rules. Neither touches a `locked` cell. Raises GenerationFailed
    if no mend exists, and Timeout if none is found in time. With no seed, every run gives the same
    mend.
    """
    if by not in get_args(By):
        raise InvalidInput(f"by must be 'reveal' or 'move', not {brief(by)}")
    board = as_board(layout, start)
    rng = rng_for(0 if seed is None else seed, board.rows * board.cols)
    engine = engine_for(board, DEFAULT_BACKEND, timeout)
    level = ready_to_play(board, use_total, engine)
    free = level.plan.shape.full & ~level.shown_bits & ~as_locked(locked, level.plan.shape)
    if wins_with(level, engine)(0):
        return board if isinstance(board, Level) else plainest(level.changed(tells_total=True))
    search = _revealing if by == "reveal" else _moving
    best = None
    try:
        with engine.deadline.watching():
            for mend in search(level, free, rng, engine):
                mended = plainest(mend.changed(tells_total=board.tells_total))
                if not verify_with(mended, use_total, engine):
                    raise AssertionError("a mend that was played through does not verify")
                best = mended
    except Timeout:
        if best is None:
            raise Timeout(
                f"gave up: time ran out, after {timeout:g} s, before a mend was found"
            ) from None
    if best is None:
        how = "showing every cell that may be shown" if by == "reveal" else "any move of the mines"
        failure = f"no mend exists: a guess is needed even after {how}"
        if board.lacks_a_start:
            start = level.plan.shape.cell(first(level.shown_bits))
            failure += f", if play starts at {start}; another start (--start) may have a mend"
        raise GenerationFailed(failure)
    return best


def as_locked(cells: Iterable[AnyCell], shape: Shape) -> Bits:
    listed = as_list(cells, "the locked cells")
    return bits_of([shape.find(cell, "a locked cell") for cell in listed])


def _revealing(level: Level, free: Bits, rng: Random, engine: Engine) -> Iterator[Level]:
    """Mends that each show fewer cells than the last."""
    looks = max(_WORK // cost_of_a_game(level), _FEWEST_LOOKS)
    wins = wins_with(level, engine)
    if not wins(free):
        return  # showing a cell never hides anything, so no part of `free` would do either
    fewest = inf
    for _ in range(_ATTEMPTS):
        shown = none_to_spare(enough_to_show(level, free, looks, rng, engine) or (), wins)
        if shown.bit_count() < fewest:
            fewest = shown.bit_count()
            yield level.showing(shown)
        if fewest == 1:
            break


def _moving(level: Level, free: Bits, rng: Random, engine: Engine) -> Iterator[Level]:
    return (moved(level, mines) for mines in Relocation(level, free, rng, engine).mends())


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
