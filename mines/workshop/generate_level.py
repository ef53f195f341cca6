"""No-guess levels, with no open cell to spare."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import chain, islice, repeat
from math import inf
from numbers import Real
from operator import itemgetter
from random import Random

from mines.bits import Bits, bits_of, indices
from mines.bits import first as first_of
from mines.board.boards import as_board, as_level
from mines.board.cells import as_count, brief
from mines.board.lattice import FlatHex, check_solvable_size
from mines.board.layout import Layout
from mines.board.level import Level
from mines.board.placing import Seed, rng_for
from mines.board.plan import Plan, as_told, told_lines, told_words
from mines.board.rule import CLASSIC, MAX_WINDOW, number_kind, variants_among
from mines.board.shape import AnyCell, label
from mines.constraints.engine import Engine
from mines.errors import InvalidInput
from mines.puzzle.grade import GradeName
from mines.puzzle.perfect_play import reach
from mines.puzzle.stepwise import Walk
from mines.workshop.dealer import Dealer
from mines.workshop.drift import drift
from mines.workshop.fix import as_locked
from mines.workshop.generate import DEFAULT_TIMEOUT, searching
from mines.workshop.goal import Goal, is_as_wanted
from mines.workshop.relocate import Relocation
from mines.workshop.reveal import enough_to_show, none_to_spare, wins_with
from mines.workshop.variant import Names, Variant
from mines.workshop.wanted import Range, Required, Wanted

_MISSES_A_DRIFT = 100  # levels that miss the difficulty, before one is made to drift to it
_CLIMBS = 8  # deals whose mines are moved to suit a start, before more cells are opened instead


def generate_level(
    template: Level | Layout,
    count: int | None = None,
    *,
    rules: Names | None = None,
    numbers: Names | None = None,
    told: Iterable[str] | None = None,
    numberless: float = 0.0,
    locked: Iterable[AnyCell] = (),
    start: AnyCell | None = None,
    seed: Seed = None,
    grade: GradeName | None = None,
    require: Required = (),
    forbid: Iterable[str] = (),
    first: str | None = None,
    score: Range | None = None,
    timeout: float | None = DEFAULT_TIMEOUT,
) -> Level:
    """A no-guess level with the template's shape, counts and `locked` cells, and new mines.

    It has `count` mines, obeys the board `rules`, mixes the kinds of `numbers` at random and tells
    what is `told`. Each of those is the template's by default. A share of the safe cells is
    `numberless`. Raises InvalidInput if the rules allow no layout, and GenerationFailed if no level
    is found in time.

    A `start` is open, and shows a number. Other cells are open only if no level was found that can
    be won from it alone, as when one number tells too little to begin.
    """
    wanted = Wanted.of(grade, require, forbid, score, first)
    recipe = LevelRecipe(
        template,
        count,
        wanted,
        rules=rules,
        numbers=numbers,
        told=told,
        numberless=numberless,
        locked=locked,
        start=start,
    )
    return recipe.make(seed, timeout)


def blank_level(rows: int, cols: int, shape: str) -> Level:
    """A template with no mines. The hexcells shape has a cell in every other place."""
    check_solvable_size(rows, cols)
    if shape != FlatHex.name:
        return Level(rows, cols, [], shape=shape)
    between = ((r, c) for r in range(rows) for c in range(1 - r % 2, cols, 2))
    return Level.of(Plan(FlatHex(rows, cols, between)), mines=0)


class LevelRecipe:
    """`fixed` is a level with the locked cells alone, and so with no board rule yet.

    The other mines, up to `total`, go on `free`.
    """

    def __init__(
        self,
        template: Level | Layout,
        count: int | None,
        wanted: Wanted,
        *,
        rules: Names | None,
        numbers: Names | None,
        told: Iterable[str] | None,
        numberless: float,
        locked: Iterable[AnyCell],
        start: AnyCell | None = None,
    ) -> None:
        level = as_level(as_board(template))
        shape, tells_total = level.plan.shape, level.tells_total
        rules = level.rules if rules is None else rules
        self.variant = Variant.of(rules, _kinds_of(level) if numbers is None else numbers, shape)
        plan = self.variant.applied_to(level.plan)
        if told is not None:
            words = as_told(told)
            plan, tells_total = told_as(plan, words), "total" in words
        share: object = numberless
        if not (isinstance(share, Real) and 0 <= numberless <= 1):
            raise InvalidInput(f"the numberless share must be from 0 to 1, not {brief(numberless)}")
        kept = as_locked(locked, shape)
        mines = level.mine_bits & kept
        self.start = 0 if start is None else 1 << shape.find(start, "the start")
        if self.start & mines:
            raise InvalidInput(f"the start, {label(shape.cells(self.start)[0])}, is a locked mine")
        total = len(level.mines) if count is None else as_count(count, "the number of mines")
        self.plan, self.free, self.total = plan, shape.full ^ kept, total
        room = (self.free & ~self.start).bit_count()
        if not 0 <= total - mines.bit_count() <= room:
            raise InvalidInput(
                f"{total:,} mines do not fit: {mines.bit_count():,} are locked in, and "
                f"{room:,} cells are free"
            )
        shown, kinds = level.shown_bits & kept, {k: own & kept for k, own in level.kinds.items()}
        self.fixed = level.changed(
            plan=plan._replace(rules=()),
            mines=mines,
            shown=shown | self.start,
            kinds=kinds,
            tells_total=tells_total,
        )
        self.numberless, self.wanted = numberless, wanted
        lost = level.kinds.keys() - {CLASSIC, *self.variant.kinds}
        self.dropped = [kind for kind in sorted(lost) if level.kinds[kind] & self.free]
        """The template's kinds of number that lose a cell, and are given to no new one."""

    def make(self, seed: Seed, timeout: float | None) -> Level:
        rng, wanted, fixed = rng_for(seed, self.free.bit_count()), self.wanted, self.fixed
        names = {*fixed.rule_names, *self.variant.names}
        wanted.check_occasion(names, bool(fixed.plan.counts), fixed.tells_total)
        with searching("no such level", timeout, backend="auto") as engine:
            levels = self._candidates(rng, engine)
            return next(level for level in levels if is_as_wanted(level, wanted, engine))

    def _candidates(self, rng: Random, engine: Engine) -> Iterator[Level]:
        """Endless levels that need no guess, and have no open cell to spare."""
        deals = self._from_the_start(rng, engine) if self.start else self._deals(0, rng, engine)
        # Mines that move at random would break board rules, and wipe out the mix of numbers.
        may_drift, misses = self.wanted.of_the_waves and self.variant == Variant(), 0
        for has_a_ceiling in self.wanted.ceilings():
            engine.deadline.check()
            if level := self._opened(next(deals), has_a_ceiling, rng, engine):
                yield level
                misses += 1
                if may_drift and not misses % _MISSES_A_DRIFT:
                    yield from self._drifted(level, rng, engine)

    def _deals(self, spared: Bits, rng: Random, engine: Engine) -> Iterator[Level]:
        """Endless levels with no mine on the `spared` cells, and only the fixed cells open."""
        dealer = Dealer(self.plan, self.free & ~spared, self.fixed.mine_bits, rng, engine)
        while True:
            yield self._numbered(dealer.deal(self.total), rng)

    def _from_the_start(self, rng: Random, engine: Engine) -> Iterator[Level]:
        """Endless levels, in each of which play from the start gets as far as it was found to."""
        if (deals := self._deals_with_an_opening(rng, engine)) is None:
            # A start that is no zero seldom leads anywhere, so no time is spent on moving mines.
            return self._deals(self.start, rng, engine)
        goal = Goal(self.wanted, self.fixed.tells_total, engine)
        return (self._furthest(islice(deals, _CLIMBS), goal, rng, engine) for _ in repeat(None))

    def _furthest(self, deals: Iterable[Level], goal: Goal, rng: Random, engine: Engine) -> Level:
        climbs = []
        for dealt in deals:
            left, level = Relocation(dealt, self.free & ~self.start, goal, rng, engine).climbed()
            climbs.append((left, level))
            if not left or reach(level, level.shown_bits, engine) == level.shown_bits:
                break  # it is won, or a start alone seems to tell nothing under these rules
        return min(climbs, key=itemgetter(0))[1]

    def _deals_with_an_opening(self, rng: Random, engine: Engine) -> Iterator[Level] | None:
        """The cells that the start counts are clear too. None if that cannot be."""
        shape, at = self.plan.shape, first_of(self.start)
        counted = (number_kind(kind).cells(shape, at) for kind in self.variant.kinds)
        around = [cell for cells in counted if len(cells) <= MAX_WINDOW for cell in cells]
        opening = self.start | bits_of(around)
        if self.total - self.fixed.mine_bits.bit_count() <= (self.free & ~opening).bit_count():
            deals = self._deals(opening, rng, engine)
            with suppress(InvalidInput):
                return chain([next(deals)], deals)
        return None

    def _drifted(self, level: Level, rng: Random, engine: Engine) -> Iterator[Level]:
        """Mines move among the hidden cells with numbers. Open cells may then become spare."""

        def gap(mines: Bits) -> float:
            moved = level.with_mines(mines)
            if not wins_with(moved, engine)(0):
                return inf
            return self.wanted.gap_in(Walk(moved, engine).waves())

        opened = level.shown_bits & self.free & ~self.start
        room = self.free & ~level.shown_bits & (level.mine_bits | level.numbered_bits)
        for mines in drift(level.plan.shape, level.mine_bits, room, gap, rng):
            closed = level.with_mines(mines).changed(shown=level.shown_bits ^ opened)
            will_do = self._test(closed, self.wanted.has_a_ceiling, engine)
            yield closed.showing(none_to_spare(indices(opened), will_do))

    def _numbered(self, mines: Bits, rng: Random) -> Level:
        safe = indices(self.free & ~mines & ~self.start)
        numbered = bits_of(rng.sample(safe, len(safe) - round(self.numberless * len(safe))))
        level = self.fixed.changed(plan=self.plan, mines=mines)
        if start := self.start & self.free:
            # Of several kinds, a plain count is the likeliest to lead somewhere.
            of_the_start = Variant() if CLASSIC in self.variant.kinds else self.variant
            level = of_the_start.numbering(level, start, rng)
        return self.variant.numbering(level, numbered, rng)

    def _opened(
        self, level: Level, has_a_ceiling: bool, rng: Random, engine: Engine
    ) -> Level | None:
        will_do = self._test(level, has_a_ceiling, engine)
        allowed = self.free & level.safe_bits & ~self.start
        if self.start and will_do(0):
            return level
        if has_a_ceiling:
            cells = rng.sample(indices(allowed), allowed.bit_count()) if will_do(allowed) else None
        else:
            cells = enough_to_show(level, allowed, 1, rng, engine)
        return None if cells is None else level.showing(none_to_spare(cells, will_do))

    def _test(self, level: Level, has_a_ceiling: bool, engine: Engine) -> Callable[[Bits], bool]:
        """Whether showing some cells lets the level be won, and keeps it under any ceiling."""
        wins, wanted = wins_with(level, engine), self.wanted
        if not has_a_ceiling:
            return wins
        return lambda cells: (
            wins(cells) and wanted.allows(wanted.grade_of(Walk(level.showing(cells), engine)))
        )


def told_as(plan: Plan, told: Sequence[str]) -> Plan:
    """With the rows and columns that are `told`. A row that was given a run rule is still a row."""
    bare = (c._replace(numbers=CLASSIC) if c.kind in ("row", "col") else c for c in plan.counts)
    _, others = told_words(plan._replace(counts=tuple(bare)))
    return plan._replace(counts=(*told_lines(plan.shape, told), *others))


def _kinds_of(template: Level) -> list[str]:
    """A variant's kinds of number are carried over. Run rules alone make no variant."""
    kinds = [kind for kind in template.kinds if not number_kind(kind).is_on_mines]
    return kinds if variants_among(kinds) else [template.plan.numbers]
