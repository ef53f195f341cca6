"""Mines placed at random."""

from collections.abc import Collection
from random import Random
from typing import Literal

from mines.board.cells import MAX_MINES, Cell, as_count, as_int, neighbours
from mines.deadline import look
from mines.errors import InvalidInput

Seed = int | str | None
FirstClick = Literal["any", "safe", "opening"]

_MOST_SHUFFLED_UNWATCHED = 500_000  # cells, which take about a fifth of a second

PRESETS = {"beginner": (9, 9, 10), "intermediate": (16, 16, 40), "expert": (16, 30, 99)}
"""Rows, columns and mines of the presets."""

CHECKIO = 10, 10, 18
"""The same for the fields that we deal as CheckiO's."""


def preset_of_size(rows: int, cols: int) -> tuple[str, int] | None:
    """The name and the mines of the preset that has these sides, either way round."""
    for name, (*sides, mines) in PRESETS.items():
        if set(sides) == {rows, cols}:
            return name, mines
    return None


class _WatchfulRandom(Random):
    """Makes the same draws as `Random`, and checks the watched deadline before each one."""

    def getrandbits(self, k: int, /) -> int:
        look()
        return super().getrandbits(k)


def rng_for(seed: Seed, cells: int = 0) -> Random:
    """A seeded generator. One that may shuffle very many `cells` also checks the deadline."""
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


def spared_cells(rows: int, cols: int, click: Cell, policy: FirstClick) -> list[Cell]:
    """The cells that `policy` keeps clear of mines for a first click."""
    if policy == "any":
        return []
    return [click, *neighbours(click, rows, cols)] if policy == "opening" else [click]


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
