"""Mines placed at random."""

from collections.abc import Collection, Iterator
from functools import lru_cache
from math import ceil, log
from random import Random
from typing import Literal

from mines.bits import Bits, bits_of, indices
from mines.board.cells import MAX_MINES, Cell, as_count, as_int, neighbours
from mines.deadline import look
from mines.errors import InvalidInput

Seed = int | str | None
FirstClick = Literal["any", "safe", "opening"]

_MOST_WRITTEN_OUT = 2000  # cells
_MOST_SHUFFLED_UNWATCHED = 500_000  # cells, which take about a fifth of a second

LEVELS = {"beginner": (9, 9, 10), "intermediate": (16, 16, 40), "expert": (16, 30, 99)}
"""Rows, columns and mines of the standard games."""


class _WatchfulRandom(Random):
    """It makes the same draws, and looks at the watched deadline before each."""

    def getrandbits(self, k: int, /) -> int:
        look()
        return super().getrandbits(k)


def rng_for(seed: Seed, cells: int = 0) -> Random:
    """Given how many `cells` it may have to shuffle, it keeps to the watched deadline."""
    kind = _WatchfulRandom if cells > _MOST_SHUFFLED_UNWATCHED else Random
    return kind(seed if seed is None or isinstance(seed, str) else as_int(seed, "the seed"))


def nth_seed(seed: int | str, number: int) -> str:
    """The seed of one item of a batch, which does not depend on who makes the others."""
    return f"{seed}/{number}"


def as_mine_count(count: int, rows: int, cols: int, spared: int = 0) -> int:
    count = as_count(count, "the number of mines")
    if count > rows * cols - spared:
        room = f" with {spared} kept clear for the first click" if spared else ""
        raise InvalidInput(f"{count:,} mines do not fit on a {rows} x {cols} board{room}")
    if count > MAX_MINES:
        raise InvalidInput(f"{count:,} mines is past the limit of {MAX_MINES:,}")
    return count


def spared_cells(rows: int, cols: int, click: Cell, rule: FirstClick) -> list[Cell]:
    """The cells that `rule` keeps clear of mines for a first click."""
    if rule == "any":
        return []
    return [click, *neighbours(click, rows, cols)] if rule == "opening" else [click]


def endless_samples(room: Bits, count: int, rng: Random) -> Iterator[Bits]:
    """As `bits_of(rng.sample(indices(room), count))` again and again, with the very same draws.

    On a small board most of that time goes in calls, so Python's method for it is written out here.
    """
    # `sample` draws from a shrinking pool, unless the population is larger than this.
    pooled = 21 + (4 ** ceil(log(3 * count, 4)) if count > 5 else 0)
    if room.bit_count() > min(pooled, _MOST_WRITTEN_OUT):
        cells = indices(room)
        while True:
            yield bits_of(rng.sample(cells, count))
    (members, steps), draw = _pool_and_steps(room, count), rng.getrandbits
    while True:
        pool, chosen = members.copy(), 0
        for last, width in steps:
            while (place := draw(width)) > last:
                pass
            chosen |= pool[place]
            pool[place] = pool[last]
        yield chosen


@lru_cache(maxsize=4)
def _pool_and_steps(room: Bits, count: int) -> tuple[list[Bits], list[tuple[int, int]]]:
    """Each cell's bit and, for each draw, the pool's last place and the bits that it takes."""
    members = [1 << at for at in indices(room)]
    sizes = range(len(members), len(members) - count, -1)
    return members, [(size - 1, size.bit_length()) for size in sizes]


def random_mines(
    rows: int, cols: int, count: int, rng: Random, spared: Collection[Cell] = ()
) -> list[Cell]:
    """A uniform choice of cells outside `spared`. It costs by `count`, not by the area."""
    count = as_mine_count(count, rows, cols, len(spared))
    room = rows * cols - len(spared)
    # Draw from the first `room` cells, and let the last few stand in for the spared ones.
    clear = {row * cols + col for row, col in spared}
    last = [at for at in range(room, rows * cols) if at not in clear]
    stand_in = dict(zip(sorted(clear), last, strict=False))
    return [divmod(stand_in.get(at, at), cols) for at in rng.sample(range(room), count)]
