"""How hard a no-guess board is, by a stated method."""

from collections import Counter
from dataclasses import dataclass, field, replace
from typing import Any, Literal

from mines.backends.protocol import Backend
from mines.backends.registry import DEFAULT_BACKEND
from mines.bits import indices
from mines.board.boards import as_board
from mines.board.grid import grid_of
from mines.board.layout import Layout
from mines.board.level import Level
from mines.board.openings import openings
from mines.board.position import Position
from mines.board.shape import AnyCell, flood
from mines.deadline import paced
from mines.puzzle.perfect_play import reach
from mines.puzzle.score import rating_of
from mines.puzzle.stepwise import Walk, walk_of
from mines.solve.explain import Step
from mines.solve.seam import engine_for
from mines.solve.technique import Technique

GradeName = Literal["easy", "medium", "hard", "fiendish"]

TIERS: dict[GradeName, int] = {"easy": 0, "medium": 2, "hard": 3, "fiendish": 5}
"""The size of step that first earns each tier, which `Grade.level` names."""


@dataclass(frozen=True)
class Grade:
    """`score` and the techniques come from play in waves, so turning a board changes neither.

    `techniques` says how many waves need each. The `first_technique` is the first that is needed
    beyond one-clue.

    The rest come from the solve that takes one smallest step at a time. A step's size is its number
    of clues, with the total counting as one. `steps` says how many there are of each size, and
    `hardest` is the largest. `bbbv` is the board's 3BV: the fewest clicks that open it.
    """

    level: GradeName
    hardest: int
    steps: dict[int, int]
    needs_total: bool
    bbbv: int
    openings: int
    score: float = 0.0
    techniques: dict[Technique, int] = field(default_factory=dict)
    hardest_technique: Technique | None = None
    first_technique: Technique | None = None

    def __setstate__(self, state: dict[str, Any]) -> None:
        """A pickle from the first release has no techniques."""
        vars(self).update({"techniques": {}} | state)


def grade(
    layout: Layout | Level | Position,
    *,
    start: AnyCell | None = None,
    use_total: bool = True,
    backend: str | Backend = DEFAULT_BACKEND,
    timeout: float | None = None,
) -> Grade | None:
    """How hard a board is to solve. None if it needs a guess.

    A position is graded as a pencil puzzle, and gives None if it has more than one solution.
    """
    engine = engine_for(layout, backend, timeout)
    walk = walk_of(layout, engine, start, use_total)
    # Proving that a board is stuck is far quicker than finding the smallest reasons on the way.
    level = walk.level
    if not walk.marks_mines and level.safe_bits & ~reach(level, level.shown_bits, engine):
        return None
    has_no_start = isinstance(layout, Layout) and as_board(layout, start).lacks_a_start
    return grade_of(walk, walk_of(layout, engine, None, use_total, True) if has_no_start else None)


def steps(
    layout: Layout | Level | Position,
    *,
    start: AnyCell | None = None,
    use_total: bool = True,
    backend: str | Backend = DEFAULT_BACKEND,
    timeout: float | None = None,
) -> list[Step]:
    """A solve that takes one smallest step at a time. It ends early where a guess is needed."""
    engine = engine_for(layout, backend, timeout)
    return list(walk_of(layout, engine, start, use_total).steps())


def grade_of(walk: Walk, scored: Walk | None = None) -> Grade | None:
    """The waves are played on `scored`, which by default is the same solve."""
    if (graded := unscored_grade_of(walk)) is None:
        return None
    return replace(graded, **rating_of((scored or walk.afresh()).waves())._asdict())


def unscored_grade_of(walk: Walk) -> Grade | None:
    """The part of a grade that takes no waves. It has no score and no techniques."""
    sizes: Counter[int] = Counter()
    needs_total = False
    with walk.engine.deadline.watching():
        while reason := walk.next_reason():
            sizes[reason.size] += 1
            needs_total |= reason.mines_left is not None
            walk.take(reason)
        if not walk.won:
            return None
        bbbv, opening_count = _clicks(walk)
    hardest = max(sizes, default=0)
    return Grade(
        level=[name for name, least in TIERS.items() if hardest >= least][-1],
        hardest=hardest,
        steps=dict(sorted(sizes.items())),
        needs_total=needs_total,
        bbbv=bbbv,
        openings=opening_count,
    )


def _clicks(walk: Walk) -> tuple[int, int]:
    """The 3BV, and the openings: one click for each of those, and one for each cell left over."""
    level = walk.level
    if walk.floods and level.is_plain:
        grid, mines = grid_of(level.rows, level.cols), level.mine_bits
        count = len(openings(grid, mines))
        lone_numbers = level.safe_bits ^ grid.grow(grid.full ^ grid.grow(mines))
        return count + lone_numbers.bit_count(), count
    shape, hidden, count = level.plan.shape, set(indices(level.safe_bits & ~level.shown_bits)), 0
    for at in paced(sorted(hidden)):
        if at in hidden and level.is_zero(at):
            hidden.difference_update(flood(shape, [at], level.is_zero, hidden.__contains__))
            count += 1
    return count + len(hidden), count
