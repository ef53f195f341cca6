"""How hard a no-guess layout is, by a stated rule."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from mines.backends.protocol import Backend
from mines.board.layout import Layout
from mines.board.openings import openings
from mines.constraints.engine import Engine
from mines.puzzle.stepwise import started
from mines.puzzle.verify import with_best_start

Level = Literal["easy", "medium", "hard", "fiendish"]

LEVELS: dict[Level, int] = {"easy": 0, "medium": 2, "hard": 3, "fiendish": 5}
"""The size of step that first earns each level."""


@dataclass(frozen=True)
class Grade:
    """A step's size is its number of clues, with the total counting as one.

    `steps` says how many steps there are of each size, and `hardest` is the largest. `bbbv` is the
    board's 3BV: the fewest clicks that open it.
    """

    level: Level
    hardest: int
    steps: dict[int, int]
    needs_total: bool
    bbbv: int
    openings: int


def grade(
    layout: Layout,
    *,
    start: Sequence[int] | None = None,
    use_total: bool = True,
    backend: str | Backend = "pysat",
    timeout: float | None = None,
) -> Grade | None:
    """Grade the easiest-first solution. None if the layout needs a guess."""
    engine = Engine.of(backend, timeout)
    return grade_with(with_best_start(layout, start, use_total, engine), use_total, engine)


def grade_with(layout: Layout, use_total: bool, engine: Engine) -> Grade | None:
    walk = started(layout, engine, use_total)
    reasons = list(walk.reasons())
    if not walk.won:
        return None
    sizes = Counter(reason.size for reason in reasons)
    hardest = max(sizes, default=0)
    level = [name for name, least in LEVELS.items() if hardest >= least][-1]
    needs_total = any(reason.mines_left is not None for reason in reasons)

    grid, mines = walk.grid, walk.mines
    count = len(openings(grid, mines))
    lone_numbers = grid.full ^ mines ^ grid.grow(grid.full ^ grid.grow(mines))
    steps = dict(sorted(sizes.items()))
    return Grade(level, hardest, steps, needs_total, count + lone_numbers.bit_count(), count)
