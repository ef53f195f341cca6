"""No-guess layouts, and pencil puzzles."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, islice
from math import comb
from random import Random
from typing import Literal, NamedTuple, get_args

from mines.bits import Bits, bits_of, indices
from mines.board.cells import Cell, as_cell, as_flag, as_size
from mines.board.grid import Grid, grid_of
from mines.board.layout import Layout
from mines.board.level import Level
from mines.board.placing import Seed, as_mine_count, rng_for
from mines.board.plan import Plan
from mines.board.position import Position
from mines.constraints.engine import Engine
from mines.errors import GenerationFailed, InvalidInput, Timeout
from mines.puzzle.grade import Grade, GradeName, grade_of
from mines.puzzle.perfect_play import Play
from mines.puzzle.stepwise import Walk, walk_of
from mines.rectangle.tiles import sweep_board
from mines.rectangle.twins import has_twins
from mines.workshop.pare import pare_down
from mines.workshop.repair import Advance, repaired
from mines.workshop.wanted import ANY, Range, Wanted

Method = Literal["auto", "rejection", "repair"]

DEFAULT_TIMEOUT = 60.0

_FEW_LAYOUTS = 5000  # up to here each is tried once, so a failure proves that none exists
_OF_TWO_CLUES = frozenset(["subset", "1-2", "overlap"])
_PATIENCE = 2000  # tries before "auto" turns from rejection to repair


def generate(
    rows: int,
    cols: int,
    count: int,
    *,
    start: Sequence[int] | None = None,
    seed: Seed = None,
    method: Method = "auto",
    grade: GradeName | None = None,
    require: Iterable[str] = (),
    forbid: Iterable[str] = (),
    score: Range | None = None,
    use_total: bool = True,
    timeout: float | None = DEFAULT_TIMEOUT,
) -> Layout:
    """A layout with `count` mines that needs no guess from an opening at `start` (the centre).

    "rejection" is uniform over such layouts; "repair" is not, but reaches any density. Raises
    GenerationFailed if there is none, or none is found within `timeout` seconds. Its
    easiest solution can be made to `require` or `forbid` techniques, and to have a `score` in a
    range.
    """
    wanted = Wanted.of(grade, require, forbid, score)
    return Recipe(rows, cols, count, start, method, wanted, use_total, timeout).make(seed).layout


def generate_pencil(
    rows: int,
    cols: int,
    count: int,
    *,
    seed: Seed = None,
    use_total: bool = False,
    grade: GradeName | None = None,
    require: Iterable[str] = (),
    forbid: Iterable[str] = (),
    score: Range | None = None,
    timeout: float | None = DEFAULT_TIMEOUT,
) -> Position:
    """A pencil puzzle with one solution, of `count` mines, and no clue to spare.

    If its difficulty has a ceiling, a clue is spare only if the puzzle stays under that.
    """
    wanted = Wanted.of(grade, require, forbid, score)
    return Recipe(rows, cols, count, None, "auto", wanted, use_total, timeout).make_pencil(seed)


class Generated(NamedTuple):
    layout: Layout
    method: Method


@dataclass(frozen=True)
class Recipe:
    """What to generate. It is checked when it is made."""

    rows: int
    cols: int
    count: int
    start: Sequence[int] | None = None
    method: Method = "auto"
    wanted: Wanted = ANY
    use_total: bool = True
    timeout: float | None = DEFAULT_TIMEOUT

    def __post_init__(self) -> None:
        rows, cols = as_size(self.rows, self.cols)
        vars(self).update(rows=rows, cols=cols, count=as_mine_count(self.count, rows, cols))
        vars(self).update(use_total=as_flag(self.use_total, "use_total"))
        self._start(grid_of(rows, cols))
        self.wanted.check_occasion(rules=(), has_counts=False, has_total=self.use_total)
        if self.method not in get_args(Method):
            raise InvalidInput(f"method must be one of {get_args(Method)}, not {self.method!r}")

    def make(self, seed: Seed) -> Generated:
        grid, rng = grid_of(self.rows, self.cols), rng_for(seed, self.rows * self.cols)
        start = self._start(grid)
        at = grid.index(start)
        try:
            engine = Engine.of("pysat", self.timeout)
            with engine.deadline.watching():
                for mines, method in self._candidates(grid, at, rng, engine):
                    engine.deadline.check()
                    if self._will_do(grid, mines, at, engine):
                        return Generated(
                            Layout(self.rows, self.cols, grid.cells(mines), start=start), method
                        )
        except Timeout:
            advice = "; try repair" if self.method == "rejection" else ""
            raise GenerationFailed(
                f"no such board was found in {self.timeout:g} s{advice}"
            ) from None
        raise GenerationFailed(
            f"no such board exists: {self.rows} x {self.cols} with {self.count} mines, "
            f"starting at {start}"
        )

    def make_pencil(self, seed: Seed) -> Position:
        grid, rng, wanted = (
            grid_of(self.rows, self.cols),
            rng_for(seed, self.rows * self.cols),
            self.wanted,
        )

        def graded(puzzle: Position) -> Grade | None:
            return grade_of(walk_of(puzzle, engine))

        will_do = (lambda puzzle: wanted.allows(graded(puzzle))) if wanted.has_a_ceiling else None
        try:
            engine = Engine.of("pysat", self.timeout)
            with engine.deadline.watching():
                for mines in _random_layouts(grid.full, self.count, rng):
                    engine.deadline.check()
                    puzzle = pare_down(grid, mines, self.use_total, rng, engine, will_do)
                    if puzzle and (not wanted or wanted.is_met_by(graded(puzzle))):
                        return puzzle
        except Timeout:
            raise GenerationFailed(f"no pencil puzzle was found in {self.timeout:g} s") from None
        raise GenerationFailed(f"no such pencil puzzle {'was found' if wanted else 'exists'}")

    def _will_do(self, grid: Grid, mines: Bits, start: int, engine: Engine) -> bool:
        """This is `verify` itself, short of building a Layout for each reject."""
        safe = grid.full ^ mines
        if has_twins(grid, mines, safe ^ 1 << start):
            return False
        if self.wanted.grade == "easy":
            # The one-clue rule must finish the board, or find every mine so that the total does.
            opened = 1 << start
            hidden, unproven = sweep_board(
                grid, safe, safe ^ opened, mines, opened, engine.deadline, pairs=False
            )
            if hidden and unproven:
                return False
        if not Play(grid, mines, engine, self.use_total).open(1 << start):
            return False
        if not self.wanted:
            return True
        level = Level.of(Plan(grid), mines, shown=1 << start, tells_total=self.use_total)
        return self.wanted.is_met_by(grade_of(Walk(level, engine, floods=True)))

    def _start(self, grid: Grid) -> Cell:
        if self.start is not None:
            return as_cell(self.start, self.rows, self.cols, "the start")
        centre = self.rows // 2, self.cols // 2
        room = grid.full ^ grid.grow(1 << grid.index(centre))
        return centre if self.count <= room.bit_count() else (0, 0)

    def _candidates(
        self, grid: Grid, start: int, rng: Random, engine: Engine
    ) -> Iterator[tuple[Bits, Method]]:
        room, count = grid.full ^ grid.grow(1 << start), self.count
        if count > room.bit_count():
            # No room for an opening. A number will do if it touches every mine, or is alone.
            room = grid.full ^ 1 << start
            if count != room.bit_count():
                room &= grid.grow(1 << start)
            if count > room.bit_count():
                return
        layouts = _random_layouts(room, count, rng)
        few = _is_few(room, count)
        if self.method == "rejection" or (self.method == "auto" and few):
            yield from ((mines, "rejection") for mines in layouts)
        elif self.method == "auto" and rejection_is_likely(self.rows * self.cols, count):
            yield from ((mines, "rejection") for mines in islice(layouts, _PATIENCE))
        advance = self._advance(grid, engine)
        failures = 0
        for mines in layouts:
            mended = repaired(grid, mines, start, advance, failures, rng, engine.deadline)
            failures += mended is None
            yield mines if mended is None else mended, "repair"

    def _advance(self, grid: Grid, engine: Engine) -> Advance:
        """Repair leaves a board about as hard as the play that guides it."""

        def by_rules(mines: Bits, hidden: Bits, unproven: Bits, changed: Bits) -> tuple[Bits, Bits]:
            pairs = self.wanted.grade != "easy" and not self.wanted.forbid >= _OF_TWO_CLUES
            return sweep_board(
                grid, grid.full ^ mines, hidden, unproven, changed, engine.deadline, pairs
            )

        def in_full(mines: Bits, hidden: Bits, unproven: Bits, changed: Bits) -> tuple[Bits, Bits]:
            play = Play(grid, mines, engine, use_total=False)
            play.hidden, play.unproven = by_rules(mines, hidden, unproven, changed)
            play.open(play.hidden and play.forced_safe())
            return play.hidden, play.unproven

        is_hard = self.wanted.grade in ("hard", "fiendish") or "chain" in self.wanted.require
        return in_full if is_hard else by_rules


def rejection_is_likely(area: int, count: int) -> bool:
    """Whether about one random board in fifty, or more, needs no guess."""
    density = count / area
    # A fit to measured shares: 50/50s grow with the area, and stalls with the density alone.
    return 1.5 * area * density**5 + (density / 0.2) ** 6 <= 4 or (area <= 100 and density <= 1 / 3)


def _is_few(room: Bits, count: int) -> bool:
    cells = room.bit_count()
    return min(count, cells - count) < 16 and comb(cells, count) <= _FEW_LAYOUTS


def _random_layouts(room: Bits, count: int, rng: Random) -> Iterator[Bits]:
    """Uniform choices of `count` cells: endless, or each just once if there are few."""
    if _is_few(room, count):
        cells = indices(room)
        flipped = 2 * count > len(cells)
        choices = list(combinations(cells, len(cells) - count if flipped else count))
        rng.shuffle(choices)
        yield from (bits_of(choice) ^ room * flipped for choice in choices)
    else:
        cells = indices(room)
        while True:
            yield bits_of(rng.sample(cells, count))
