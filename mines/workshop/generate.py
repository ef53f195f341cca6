"""No-guess layouts, and pencil puzzles."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from itertools import combinations, islice
from math import comb, inf
from random import Random
from typing import Literal, NamedTuple, get_args

from mines.bits import Bits, bits_of, indices
from mines.board.cells import Cell, as_cell, as_flag, as_size
from mines.board.grid import grid_of
from mines.board.layout import Layout
from mines.board.level import Level
from mines.board.placing import Seed, as_mine_count, rng_for
from mines.board.plan import Plan
from mines.board.position import Position
from mines.board.rule import CLASSIC
from mines.constraints.engine import Engine
from mines.errors import GenerationFailed, InvalidInput, Timeout
from mines.puzzle.grade import Grade, GradeName
from mines.puzzle.perfect_play import Play
from mines.puzzle.stepwise import Walk, walk_of
from mines.rectangle.twins import has_twins
from mines.workshop.dealer import Dealer
from mines.workshop.drift import drift
from mines.workshop.pare import Test, pare_down, pare_level
from mines.workshop.repair import Repair
from mines.workshop.variant import Names, Variant
from mines.workshop.wanted import Range, Required, Wanted

Method = Literal["auto", "rejection", "repair"]

DEFAULT_TIMEOUT = 60.0

_FEW_LAYOUTS = 5000  # up to here each is tried once, so a failure proves that none exists
_OF_TWO_CLUES = frozenset(["subset", "1-2", "overlap"])
_PATIENCE = 2000  # tries before "auto" turns from rejection to repair
_REPAIRS_A_DRIFT = 50  # repairs that miss the difficulty, before one is made to drift to it


def generate(
    rows: int,
    cols: int,
    count: int,
    *,
    start: Sequence[int] | None = None,
    seed: Seed = None,
    method: Method = "auto",
    grade: GradeName | None = None,
    require: Required = (),
    forbid: Iterable[str] = (),
    first: str | None = None,
    score: Range | None = None,
    use_total: bool = True,
    timeout: float | None = DEFAULT_TIMEOUT,
) -> Layout:
    """A layout with `count` mines that needs no guess from an opening at `start` (the centre).

    "rejection" is uniform over such layouts; "repair" is not, but reaches any density. Raises
    GenerationFailed if there is none, or none is found within `timeout` seconds. It can be made
    to `require` or `forbid` techniques, to need one `first`, and to have a `score` in a range.
    """
    wanted = Wanted.of(grade, require, forbid, score, first)
    recipe = Recipe((rows, cols), count, wanted, start=start, use_total=use_total, timeout=timeout)
    return recipe.make(seed, method).layout


def generate_pencil(
    rows: int,
    cols: int,
    count: int,
    *,
    rules: Names = (),
    numbers: Names = CLASSIC,
    seed: Seed = None,
    use_total: bool = False,
    grade: GradeName | None = None,
    require: Required = (),
    forbid: Iterable[str] = (),
    first: str | None = None,
    score: Range | None = None,
    timeout: float | None = DEFAULT_TIMEOUT,
) -> Position:
    """A pencil puzzle with one solution, of `count` mines, and no clue to spare.

    It obeys the board `rules`, and mixes the kinds of `numbers` at random. If its difficulty has a
    ceiling, a clue is spare only if the puzzle stays under that.
    """
    wanted = Wanted.of(grade, require, forbid, score, first)
    recipe = Recipe(
        (rows, cols),
        count,
        wanted,
        rules=rules,
        numbers=numbers,
        use_total=use_total,
        timeout=timeout,
    )
    return recipe.make_pencil(seed)


class Generated(NamedTuple):
    layout: Layout
    method: Method


class Recipe:
    """What to generate. It is checked when it is made, and can be sent to a worker.

    The `rules` and `numbers` are for pencil puzzles, since a layout has the classic ones.
    """

    def __init__(
        self,
        size: tuple[int, int],
        count: int,
        wanted: Wanted,
        *,
        start: Sequence[int] | None = None,
        rules: Names = (),
        numbers: Names = CLASSIC,
        use_total: bool,
        timeout: float | None,
    ) -> None:
        rows, cols = as_size(*size)
        self._count, self._grid = as_mine_count(count, rows, cols), grid_of(rows, cols)
        self._wanted, self._timeout = wanted, timeout
        self._use_total = as_flag(use_total, "use_total")
        self._start = self._centre() if start is None else as_cell(start, rows, cols, "the start")
        self._start_bit = 1 << self._grid.index(self._start)
        self._variant = Variant.of(rules, numbers, self._grid)
        self._plan = self._variant.applied_to(Plan(self._grid))
        wanted.check_occasion(self._variant.names, has_counts=False, has_total=self._use_total)

    def make(self, seed: Seed, method: Method = "auto") -> Generated:
        if method not in get_args(Method):
            raise InvalidInput(f"method must be one of {get_args(Method)}, not {method!r}")
        rows, cols = self._grid.rows, self._grid.cols
        advice = "; try repair" if method == "rejection" else ""
        with searching("no such board", self._timeout, advice=advice) as engine:
            for mines, how in self._candidates(method, rng_for(seed, rows * cols), engine):
                engine.deadline.check()
                if self._will_do(mines, engine):
                    layout = Layout(rows, cols, self._grid.cells(mines), start=self._start)
                    return Generated(layout, how)
        raise GenerationFailed(
            f"no such board exists: {rows} x {cols} with {self._count} mines, "
            f"starting at {self._start}"
        )

    def make_pencil(self, seed: Seed) -> Position:
        grid, wanted = self._grid, self._wanted
        rng = rng_for(seed, grid.rows * grid.cols)

        def graded(puzzle: Position) -> Grade | None:
            return wanted.grade_of(walk_of(puzzle, engine))

        def is_allowed(puzzle: Position) -> bool:
            return wanted.allows(graded(puzzle))

        tests = (is_allowed if has_a_ceiling else None for has_a_ceiling in wanted.ceilings())
        backend = "pysat" if self._variant == Variant() else "auto"
        with searching("no pencil puzzle", self._timeout, backend) as engine:
            for puzzle in self._pared(rng, engine, tests):
                engine.deadline.check()
                if puzzle and (not wanted or wanted.is_met_by(graded(puzzle))):
                    return puzzle
        raise GenerationFailed(f"no such pencil puzzle {'was found' if wanted else 'exists'}")

    def _pared(
        self, rng: Random, engine: Engine, tests: Iterator[Test | None]
    ) -> Iterator[Position | None]:
        """A puzzle for each layout that is dealt, or None if even all its clues leave a doubt."""
        grid, use_total = self._grid, self._use_total
        if self._variant == Variant():
            for mines in _random_layouts(grid.full, self._count, rng):
                yield pare_down(
                    grid, mines, use_total=use_total, rng=rng, engine=engine, will_do=next(tests)
                )
            return
        dealer = Dealer(self._plan, grid.full, 0, rng, engine)
        while True:
            bare = Level.of(self._plan, dealer.deal(self._count), kinds={}, tells_total=use_total)
            yield pare_level(
                self._variant.numbering(bare, bare.safe_bits, rng), rng, engine, next(tests)
            )

    def _will_do(self, mines: Bits, engine: Engine) -> bool:
        if self._wanted.grade == "easy":
            # The one-clue tactic must finish the board, or find every mine so that the total does.
            play = Play(self._grid, mines, engine)
            play.hidden ^= self._start_bit
            play.sweep(self._start_bit, pairs=False)
            if play.hidden and play.unproven:
                return False
        if not self._needs_no_guess(mines, engine):
            return False
        wanted = self._wanted
        return not wanted or wanted.is_met_by(wanted.grade_of(self._walk(mines, engine)))

    def _needs_no_guess(self, mines: Bits, engine: Engine) -> bool:
        """This is `verify` itself, short of building a Layout for each reject."""
        grid, start = self._grid, self._start_bit
        if has_twins(grid, mines, grid.full ^ mines ^ start):
            return False
        return Play(grid, mines, engine, self._use_total).open(start)

    def _gap(self, mines: Bits, engine: Engine) -> float:
        if not self._needs_no_guess(mines, engine):
            return inf
        return self._wanted.gap_in(self._walk(mines, engine).waves())

    def _walk(self, mines: Bits, engine: Engine) -> Walk:
        plan, start = Plan(self._grid), self._start_bit
        level = Level.of(plan, mines, shown=start, tells_total=self._use_total)
        return Walk(level, engine, floods=True)

    def _centre(self) -> Cell:
        """Or a corner, if the mines leave no room for an opening at the centre."""
        grid, centre = self._grid, (self._grid.rows // 2, self._grid.cols // 2)
        room = grid.full ^ grid.grow(1 << grid.index(centre))
        return centre if self._count <= room.bit_count() else (0, 0)

    def _candidates(
        self, method: Method, rng: Random, engine: Engine
    ) -> Iterator[tuple[Bits, Method]]:
        grid, start, count = self._grid, self._start_bit, self._count
        room = grid.full ^ grid.grow(start)
        if count > room.bit_count():
            # No room for an opening. A number will do if it touches every mine, or is alone.
            room = grid.full ^ start
            if count != room.bit_count():
                room &= grid.grow(start)
            if count > room.bit_count():
                return
        layouts = _random_layouts(room, count, rng)
        if method == "rejection" or (method == "auto" and has_few_layouts(room, count)):
            yield from ((mines, "rejection") for mines in layouts)
        elif method == "auto" and rejection_is_likely(grid.rows * grid.cols, count):
            yield from ((mines, "rejection") for mines in islice(layouts, _PATIENCE))
        repair = Repair(grid, start, self._advance, rng, engine)
        for tries, mines in enumerate(map(repair.of, layouts), 1):
            yield mines, "repair"
            if self._wanted.of_the_waves and not tries % _REPAIRS_A_DRIFT:
                drifted = drift(grid, mines, room, partial(self._gap, engine=engine), rng)
                yield from ((mines, "repair") for mines in drifted)

    def _advance(self, play: Play, changed: Bits) -> None:
        """Repair leaves a board about as hard as the play that guides it."""
        wanted = self._wanted
        play.sweep(changed, pairs=wanted.grade != "easy" and not wanted.forbid >= _OF_TWO_CLUES)
        if play.hidden and (wanted.grade in ("hard", "fiendish") or "chain" in wanted.needed):
            play.open(play.forced_safe())


@contextmanager
def searching(
    nothing: str, timeout: float | None, backend: str = "pysat", advice: str = ""
) -> Iterator[Engine]:
    """An engine for a generator. If its time runs out, `nothing` was found."""
    try:
        engine = Engine.of(backend, timeout)
        with engine.deadline.watching():
            yield engine
    except Timeout:
        raise GenerationFailed(f"{nothing} was found in {timeout:g} s{advice}") from None


def rejection_is_likely(area: int, count: int) -> bool:
    """Whether about one random board in fifty, or more, needs no guess."""
    density = count / area
    # A fit to measured shares: 50/50s grow with the area, and stalls with the density alone.
    return 1.5 * area * density**5 + (density / 0.2) ** 6 <= 4 or (area <= 100 and density <= 1 / 3)


def has_few_layouts(room: Bits, count: int, most: int = _FEW_LAYOUTS) -> bool:
    cells = room.bit_count()
    # There are at least 2 ** fewer layouts. On a large board `comb` itself would take a minute.
    fewer = min(count, cells - count)
    return fewer < most.bit_length() and comb(cells, count) <= most


def _random_layouts(room: Bits, count: int, rng: Random) -> Iterator[Bits]:
    """Uniform choices of `count` cells: endless, or each just once if there are few."""
    cells = indices(room)
    if has_few_layouts(room, count):
        flipped = 2 * count > len(cells)  # so that it is the safe cells that are chosen
        choices = list(combinations(cells, len(cells) - count if flipped else count))
        rng.shuffle(choices)
        yield from (room ^ bits_of(choice) if flipped else bits_of(choice) for choice in choices)
    else:
        while True:
            yield bits_of(rng.sample(cells, count))
