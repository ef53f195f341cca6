"""How hard a no-guess board is, by a stated method."""

from collections import Counter
from dataclasses import dataclass, field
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
from mines.puzzle.score import points
from mines.puzzle.stepwise import Walk, walk_of
from mines.puzzle.verify import verify_with
from mines.solve.explain import Step
from mines.solve.seam import engine_for
from mines.solve.technique import Technique, technique_of, techniques

GradeName = Literal["easy", "medium", "hard", "fiendish"]

TIERS: dict[GradeName, int] = {"easy": 0, "medium": 2, "hard": 3, "fiendish": 5}
"""The size of step that first earns each tier, which `Grade.level` names."""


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
    """Grade the easiest-first solution. None if the board needs a guess.

    A position is graded as a pencil puzzle, and gives None if it has more than one solution.
    """
    engine = engine_for(layout, backend, timeout)
    # Proving that a level is stuck is far quicker than finding the smallest reasons on the way.
    if isinstance(layout, Level) and not verify_with(as_board(layout, start), use_total, engine):
        return None
    return grade_of(walk_of(layout, engine, start, use_total))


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
    return list(walk_of(layout, engine, start, use_total).steps())


def grade_of(walk: Walk) -> Grade | None:
    with walk.engine.deadline.watching():
        return _graded(walk)


def _graded(walk: Walk) -> Grade | None:
    sizes: Counter[int] = Counter()
    used: Counter[Technique] = Counter()
    score = 0.0
    while reason := walk.next_reason():
        size = reason.size
        sizes[size] += 1
        if size == 1 and reason.mines_left is None and not reason.clues[0].parts:
            technique: Technique = "one-clue"  # most steps, so they skip building the argument
        else:
            technique = technique_of(walk.argument(reason))
        used[technique] += 1
        score += points(technique, reason, walk.easy_cells)
        walk.take(reason)
    if not walk.won:
        return None
    hardest = max(sizes, default=0)
    bbbv, opening_count = _clicks(walk)
    return Grade(
        level=[name for name, least in TIERS.items() if hardest >= least][-1],
        hardest=hardest,
        steps=dict(sorted(sizes.items())),
        needs_total="mine-count" in used,
        bbbv=bbbv,
        openings=opening_count,
        score=round(score, 1),
        techniques={technique: used[technique] for technique in techniques() if technique in used},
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
