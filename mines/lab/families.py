"""Seeded positions to measure backends on. None depends on the backend that is being measured."""

from collections.abc import Callable, Iterator
from hashlib import sha256
from random import Random
from typing import NamedTuple

from mines.bits import Bits, bits_of, indices
from mines.board.grid import Grid, grid_of
from mines.board.placing import LEVELS, nth_seed, random_mines, spared_cells
from mines.board.position import Position, view
from mines.constraints.engine import Engine
from mines.errors import InvalidInput
from mines.puzzle.pare import pare_down
from mines.rectangle.sweep import sweep


class Instance(NamedTuple):
    family: str
    name: str
    position: Position

    @property
    def hash(self) -> str:
        return sha256(f"{self.position.total}\n{self.position}".encode()).hexdigest()[:16]


def instances(family: str, count: int, seed: int) -> Iterator[Instance]:
    make = _maker(family)
    return (
        Instance(family, f"{family}#{n}", make(Random(nth_seed(f"{seed}/{family}", n))))
        for n in range(count)
    )


def play(rng: Random) -> Position:
    """An Expert game, played from an opening until the fast rules stall past the first tenth."""
    rows, cols, count = LEVELS["expert"]
    grid, start = grid_of(rows, cols), (rows // 2, cols // 2)
    while True:
        spared = spared_cells(rows, cols, start, "opening")
        mines = grid.bits(random_mines(rows, cols, count, rng, spared))
        safe = grid.full ^ mines
        hidden, _ = sweep(grid, safe, safe ^ 1 << grid.index(start), mines)
        if hidden and (safe ^ hidden).bit_count() > rows * cols // 10:
            return view(grid, mines, safe ^ hidden, count)


def scattered(rng: Random, percent: int = 30, side: int = 30, shown: int = 50) -> Position:
    """A square board with `percent` of its cells mines, `shown`% of the rest open, no total."""
    grid = grid_of(side, side)
    mines = _mines(grid, side * side * percent // 100, rng)
    safe = indices(grid.full ^ mines)
    return view(grid, mines, bits_of(rng.sample(safe, len(safe) * shown // 100)), None)


def pencil(rng: Random, side: int = 16) -> Position:
    """A pencil puzzle with one solution and no spare clue. Three cells in ten are mines."""
    grid = grid_of(side, side)
    while True:
        if puzzle := pare_down(
            grid, _mines(grid, side * side * 3 // 10, rng), False, rng, Engine()
        ):
            return puzzle


def total(rng: Random, groups: int = 12) -> Position:
    """Clues that share no cell and use up the total, so that every other cell is safe."""
    grid = grid_of(4, 3 * groups)
    clues = [grid.index((1, 3 * n + 1)) for n in range(groups)]
    mines = bits_of([at + d for at in clues for d in rng.sample(grid.around, rng.randint(1, 3))])
    return view(grid, mines, bits_of(clues), mines.bit_count())


_FAMILIES: dict[str, tuple[Callable[..., Position], tuple[range, ...]]] = {
    "play": (play, ()),
    "scattered": (scattered, (range(100), range(2, 2001), range(101))),
    "pencil": (pencil, (range(3, 41),)),
    "total": (total, (range(1, 10_001),)),
}
USAGE = "play, scattered[:PERCENT[:SIDE[:OPEN]]], pencil[:SIDE] or total[:GROUPS]"
DEFAULT_FAMILIES = ("play", "scattered:30:30", "scattered:40:50", "pencil", "total")


def _maker(family: str) -> Callable[[Random], Position]:
    name, *texts = family.split(":")
    if name not in _FAMILIES or len(texts) > len(_FAMILIES[name][1]):
        raise InvalidInput(f"unknown family {family!r}; choose {USAGE}")
    make, ranges = _FAMILIES[name]
    for text, allowed in zip(texts, ranges, strict=False):
        if not (text.isdecimal() and len(text) < 9 and int(text) in allowed):
            raise InvalidInput(
                f"in {family!r}, {text!r} must be from {allowed[0]} to {allowed[-1]}"
            )
    return lambda rng: make(rng, *map(int, texts))


def _mines(grid: Grid, count: int, rng: Random) -> Bits:
    return grid.bits(random_mines(grid.rows, grid.cols, count, rng))
