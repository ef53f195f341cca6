"""Seeded positions to measure backends on. None depends on the backend that is being measured."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from hashlib import sha256
from itertools import combinations, filterfalse, product
from random import Random
from typing import NamedTuple

from mines.bits import Bits, bits_of, indices
from mines.board.grid import Grid, grid_of
from mines.board.level import Level
from mines.board.placing import PRESETS, nth_seed, random_mines, spared_cells
from mines.board.plan import Plan, told_lines
from mines.board.position import Position, view
from mines.board.rule import (
    CLASSIC,
    BoardRule,
    Rule,
    rule_named,
    variants_among,
)
from mines.constraints.engine import Engine
from mines.constraints.parts import Table
from mines.constraints.system import Clue
from mines.errors import InvalidInput
from mines.rectangle.sweep import sweep
from mines.solve.seam import system_of
from mines.workshop.dealer import Dealer
from mines.workshop.pare import pare_down
from mines.workshop.variant import Variant


class Instance(NamedTuple):
    family: str
    name: str
    position: Position

    @property
    def hash(self) -> str:
        return sha256(_spelled(self.position).encode()).hexdigest()[:16]


def _spelled(position: Position) -> str:
    """A variant's rules are spelled by name, since their words and encodings may change."""
    text = f"{position.total}\n{position}"
    if position.is_plain:
        return text
    if not variants_among(position.rule_names):  # the same numbers may be on another shape
        return f"{text}[{', '.join(map(_as_hashed, system_of(position).clues))}]"
    plan, shape = position.plan, position.plan.shape
    links = [list(shape.near(at)) for at in indices(shape.full)]
    counts = [count.cells for count in plan.counts]
    numbers = [(name, *reading) for name, reading in sorted(position.readings.items())]
    return repr((position.total, position.symbol_rows(), links, counts, plan.rules, numbers))


def _as_hashed(clue: Clue) -> str:
    """Saved results fix this spelling, in which parts are bans: cells that are not all mines."""
    bans: list[tuple[int, ...]] = []
    for part in clue.parts:
        size = (clue.mines or 0) if isinstance(part, Table) else len(part.cells)
        bans += filterfalse(part.holds, combinations(part.cells, size))
    return f"Clue(name={clue.name}, cells={clue.cells}, mines={clue.mines}, bans={tuple(bans)})"


def play(rng: Random) -> Position:
    """An Expert game, played from an opening until the tactics stall with a tenth of it open."""
    rows, cols, count = PRESETS["expert"]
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
        mines = _mines(grid, side * side * 3 // 10, rng)
        if puzzle := pare_down(grid, mines, use_total=False, rng=rng, engine=Engine()):
            return puzzle


def total(rng: Random, groups: int = 12) -> Position:
    """Clues that share no cell and use up the total, so that every other cell is safe."""
    grid = grid_of(4, 3 * groups)
    clues = [grid.index((1, 3 * n + 1)) for n in range(groups)]
    mines = bits_of([at + d for at in clues for d in rng.sample(grid.around, rng.randint(1, 3))])
    return view(grid, mines, bits_of(clues), mines.bit_count())


def lattice(rng: Random, side: int = 61, told: Sequence[str] = ()) -> Position:
    """The cells at odd row and odd column are open. Each other is a mine with chance 1/2."""
    grid = grid_of(side, side)
    opened = grid.bits(product(range(1, side, 2), range(1, side, 2)))
    mines = bits_of([at for at in indices(grid.full ^ opened) if rng.random() < 0.5])
    plan = Plan(grid, tuple(told_lines(grid, told)))
    return Level.of(plan, mines, shown=opened, tells_total=False).position


def lines(rng: Random, side: int = 13) -> Position:
    """The same, with the count of every row and column told."""
    return lattice(rng, side, ("rows", "cols"))


def ruled(rule: Rule, rng: Random, side: int = 10) -> Position:
    """A third of the cells are mines, as near as the rule lets. A third of the rest are open."""
    grid = grid_of(side, side)
    counts = sorted(range(side * side), key=lambda count: abs(3 * count - side * side))
    if isinstance(rule, BoardRule):
        variant = Variant.of(rule.name, CLASSIC, grid)
        count = next((count for count in counts if not rule.obstacle(grid, count)), 0)
    else:
        variant, count = Variant.of((), rule.name, grid), counts[0]
    plan = variant.applied_to(Plan(grid))
    mines = Dealer(plan, grid.full, 0, rng, Engine.of("auto", None)).deal(count, roughly=True)
    safe = indices(grid.full ^ mines)
    bare = Level.of(plan, mines, shown=bits_of(rng.sample(safe, len(safe) // 3)), kinds={})
    return variant.numbering(bare, bare.safe_bits, rng).position


# Each family's maker, and the values that each of its parameters may take.
_FAMILIES: dict[str, tuple[Callable[..., Position], tuple[range, ...]]] = {
    "play": (play, ()),
    "scattered": (scattered, (range(100), range(2, 2001), range(101))),
    "pencil": (pencil, (range(3, 41),)),
    "total": (total, (range(1, 10_001),)),
    "lattice": (lattice, (range(3, 2001),)),
    "lines": (lines, (range(3, 501),)),
    "rule": (ruled, (range(3, 41),)),  # after the rule's name
}
USAGE = (
    "lattice[:SIDE], lines[:SIDE], play, scattered[:PERCENT[:SIDE[:OPEN]]], "
    "pencil[:SIDE], total[:GROUPS] or rule:NAME[:SIDE]"
)
DEFAULT_FAMILIES = ("lattice:61", "lattice:81", "lines:13", "lines:15")
_MOST_DIGITS = 8  # in a parameter, since `int` raises an error of its own on thousands


def instances(family: str, count: int, seed: int) -> Iterator[Instance]:
    """The family's name is checked at once, and each instance is made when it is asked for."""
    name, *texts = family.split(":")
    rule = texts.pop(0) if name == "rule" and texts else None
    if name not in _FAMILIES or family == "rule" or len(texts) > len(_FAMILIES[name][1]):
        raise InvalidInput(f"unknown family {family!r}; choose {USAGE}")
    make, ranges = _FAMILIES[name]
    if rule is not None:
        make = partial(make, rule_named(rule))
    for text, valid in zip(texts, ranges, strict=False):
        if not (text.isdecimal() and len(text) <= _MOST_DIGITS and int(text) in valid):
            raise InvalidInput(f"in {family!r}, {text!r} must be from {valid[0]} to {valid[-1]}")
    rngs = enumerate(Random(nth_seed(f"{seed}/{family}", n)) for n in range(count))
    return (Instance(family, f"{family}#{n}", make(rng, *map(int, texts))) for n, rng in rngs)


def _mines(grid: Grid, count: int, rng: Random) -> Bits:
    return grid.bits(random_mines(grid.rows, grid.cols, count, rng))
