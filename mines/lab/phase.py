"""How much of a random board logic solves, and how hard that is, against mine density."""

from collections.abc import Iterator, Sequence
from itertools import islice, product
from statistics import mean
from typing import NamedTuple

from mines.board.boards import as_level
from mines.board.grid import grid_of
from mines.board.layout import Layout
from mines.board.placing import as_mine_count, nth_seed, random_mines, rng_for, spared_cells
from mines.constraints.engine import Engine
from mines.parallel import Workers
from mines.puzzle.stepwise import Walk


class Point(NamedTuple):
    """Means over the boards of one size and density."""

    side: int
    percent: int
    boards: int
    opened: float  # the share of the safe cells
    solved: float  # the share of the boards
    hardest_step: float  # in clues
    hard_steps: float  # those of three clues or more


def phase(
    sides: Sequence[int], percents: Sequence[int], boards: int, seed: int, workers: Workers
) -> Iterator[Point]:
    """Play each square board easiest-first from an opening at its centre, without the total."""
    for side in sides:  # Refuse a board that is too large or too full before any work is done.
        grid_of(side, side)
        as_mine_count(side * side * max(percents) // 100, side, side, min(side, 3) ** 2)
    games = product(sides, percents, [nth_seed(seed, n) for n in range(boards)])
    results = workers.map(_play, games, batch=10)
    for side, percent in product(sides, percents):
        columns = zip(*islice(results, boards), strict=True)
        yield Point(side, percent, boards, *(round(mean(column), 4) for column in columns))


def _play(game: tuple[int, int, str]) -> tuple[float, float, float, float]:
    """The four measures of a Point, for one board."""
    side, percent, seed = game
    start, count = (side // 2, side // 2), side * side * percent // 100
    spared = spared_cells(side, side, start, "opening")
    mines = random_mines(side, side, count, rng_for(f"{seed}/{side}/{percent}"), spared)
    level = as_level(Layout(side, side, mines, start=start))
    walk = Walk(level.using_total(False), Engine(), floods=True)
    sizes = [reason.size for reason in walk.reasons()]
    opened = len(walk.opened) / (side * side - count)
    return opened, int(walk.won), max(sizes, default=0), sum(size >= 3 for size in sizes)
