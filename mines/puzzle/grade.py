"""How hard a no-guess board is, by a stated rule."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Literal

from mines.backends.protocol import Backend
from mines.backends.registry import DEFAULT_BACKEND
from mines.bits import indices
from mines.board.cells import as_flag, brief
from mines.board.grid import Grid
from mines.board.layout import Layout
from mines.board.level import Level, as_board
from mines.board.openings import openings
from mines.board.position import Position
from mines.board.shape import AnyCell, flood
from mines.board.truth import Truth
from mines.constraints.engine import Engine
from mines.deadline import paced
from mines.errors import InvalidInput
from mines.puzzle.pencil import as_pencil_truth
from mines.puzzle.score import points
from mines.puzzle.stepwise import Walk
from mines.puzzle.verify import ready_to_play, verify_with
from mines.solve.explain import Step
from mines.solve.seam import engine_for
from mines.solve.technique import TECHNIQUES, Technique, technique_of

GradeName = Literal["easy", "medium", "hard", "fiendish"]

LEVELS: dict[GradeName, int] = {"easy": 0, "medium": 2, "hard": 3, "fiendish": 5}
"""The size of step that first earns each level."""


@dataclass(frozen=True)
class Grade:
    """A step's size is its number of clues, with the total counting as one.

    `steps` says how many steps there are of each size, and `hardest` is the largest. `techniques`
    says how many there are of each technique, and `score` adds up their points. `bbbv` is the
    board's 3BV: the fewest clicks that open it.
    """

    level: GradeName
    hardest: int
    steps: dict[int, int]
    needs_total: bool
    bbbv: int
    openings: int
    score: float = 0.0
    techniques: dict[Technique, int] = field(default_factory=dict)


def grade(
    layout: Layout | Level | Position,
    *,
    start: AnyCell | None = None,
    use_total: bool = True,
    backend: str | Backend = DEFAULT_BACKEND,
    timeout: float | None = None,
) -> Grade | None:
    """Grade the easiest-first solution. None if the board needs a guess.

    A position is graded as a pencil puzzle, and gives None if it has more than one solution.
    """
    engine = engine_for(layout, backend, timeout)
    truth = _playable(layout, start, use_total, engine)
    # Proving that a level is stuck is far quicker than finding the smallest reasons on the way.
    if isinstance(layout, Level) and not verify_with(as_board(layout, start), use_total, engine):
        return None
    return grade_with(truth, engine)


def steps(
    layout: Layout | Level | Position,
    *,
    start: AnyCell | None = None,
    use_total: bool = True,
    backend: str | Backend = DEFAULT_BACKEND,
    timeout: float | None = None,
) -> list[Step]:
    """The solve that `grade` grades, easiest step first. It ends early where a guess is needed."""
    engine = engine_for(layout, backend, timeout)
    return list(Walk(_playable(layout, start, use_total, engine), engine).steps())


def _playable(board: object, start: AnyCell | None, use_total: bool, engine: Engine) -> Truth:
    if not isinstance(board, Position):
        return ready_to_play(as_board(board, start), use_total, engine)
    if start is not None:
        raise InvalidInput(f"a pencil puzzle has no start, and {brief(start)} was given")
    return as_pencil_truth(
        board if as_flag(use_total, "use_total") else board.with_total(None), engine
    )


def grade_with(truth: Truth, engine: Engine) -> Grade | None:
    with engine.deadline.watching():
        return _graded(Walk(truth, engine))


def _graded(walk: Walk) -> Grade | None:
    sizes: Counter[int] = Counter()
    used: Counter[Technique] = Counter()
    score = 0.0
    while reason := walk.next_reason():
        sizes[reason.size] += 1
        if reason.mines_left is None and reason.size == 1 and not reason.clues[0].bans:
            technique: Technique = "one-clue"  # most steps, so they skip building the argument
        else:
            technique = technique_of(walk.argument(reason))
        used[technique] += 1
        score += points(technique, reason, walk.easy_cells)
        walk.take(reason)
    if not walk.won:
        return None
    hardest = max(sizes, default=0)
    return Grade(
        [name for name, least in LEVELS.items() if hardest >= least][-1],
        hardest,
        dict(sorted(sizes.items())),
        "mine-count" in used,
        *_clicks(walk.truth),
        round(score, 1),
        {technique: used[technique] for technique in TECHNIQUES if technique in used},
    )


def _clicks(truth: Truth) -> tuple[int, int]:
    """The 3BV, and the openings: one click for each of those, and one for each cell left over."""
    shape, mines = truth.shape, truth.mines
    if truth.floods and isinstance(shape, Grid):
        count = len(openings(shape, mines))
        lone_numbers = shape.full ^ mines ^ shape.grow(shape.full ^ shape.grow(mines))
        return count + lone_numbers.bit_count(), count
    hidden, count = set(indices(truth.safe & ~truth.shown)), 0
    for at in paced(sorted(hidden)):
        if at in hidden and truth.is_zero(at):
            hidden.difference_update(flood(shape, [at], truth.is_zero, hidden))
            count += 1
    return count + len(hidden), count
