"""No-guess levels, with no open cell to spare."""

from collections.abc import Callable, Iterable, Iterator
from math import inf
from numbers import Real
from random import Random

from mines.bits import Bits, bits_of, indices
from mines.board.boards import as_board, as_level
from mines.board.cells import as_count, brief
from mines.board.lattice import FlatHex, check_solvable_size
from mines.board.layout import Layout
from mines.board.level import Level
from mines.board.placing import Seed, rng_for
from mines.board.plan import Count, Plan, as_told, told_lines, told_words
from mines.board.rule import CLASSIC, number_kind, variants_among
from mines.board.shape import AnyCell
from mines.constraints.engine import Engine
from mines.errors import InvalidInput
from mines.puzzle.grade import GradeName
from mines.puzzle.stepwise import Walk
from mines.workshop.dealer import Dealer
from mines.workshop.drift import drift
from mines.workshop.fix import as_locked
from mines.workshop.generate import DEFAULT_TIMEOUT, searching
from mines.workshop.goal import is_as_wanted
from mines.workshop.reveal import enough_to_show, none_to_spare, wins_with
from mines.workshop.variant import Names, Variant
from mines.workshop.wanted import Range, Required, Wanted

_MISSES_A_DRIFT = 100  # levels that miss the difficulty, before one is made to drift to it


def generate_level(
    template: Level | Layout,
    count: int | None = None,
    *,
    rules: Names | None = None,
    numbers: Names | None = None,
    told: Iterable[str] | None = None,
    numberless: float = 0.0,
    locked: Iterable[AnyCell] = (),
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
    ) -> None:
        level = as_level(as_board(template))
        shape, tells_total = level.plan.shape, level.tells_total
        rules = level.rules if rules is None else rules
        self.variant = Variant.of(rules, _kinds_of(level) if numbers is None else numbers, shape)
        plan = self.variant.applied_to(level.plan)
        if told is not None:
            words = as_told(told)
            plan = plan._replace(counts=(*told_lines(shape, words), *_besides_lines(plan)))
            tells_total = "total" in words
        share: object = numberless
        if not (isinstance(share, Real) and 0 <= numberless <= 1):
            raise InvalidInput(f"the numberless share must be from 0 to 1, not {brief(numberless)}")
        kept = as_locked(locked, shape)
        mines = level.mine_bits & kept
        total = len(level.mines) if count is None else as_count(count, "the number of mines")
        self.plan, self.free, self.total = plan, shape.full ^ kept, total
        if not 0 <= total - mines.bit_count() <= self.free.bit_count():
            raise InvalidInput(
                f"{total:,} mines do not fit: {mines.bit_count():,} are locked in, and "
                f"{self.free.bit_count():,} cells are free"
            )
        shown, kinds = level.shown_bits & kept, {k: own & kept for k, own in level.kinds.items()}
        self.fixed = level.changed(
            plan=plan._replace(rules=()),
            mines=mines,
            shown=shown,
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
        dealer = Dealer(self.plan, self.free, self.fixed.mine_bits, rng, engine)
        # Mines that move at random would break board rules, and wipe out the mix of numbers.
        may_drift, misses = self.wanted.of_the_waves and self.variant == Variant(), 0
        for has_a_ceiling in self.wanted.ceilings():
            engine.deadline.check()
            dealt = self._numbered(dealer.deal(self.total), rng)
            if level := self._opened(dealt, has_a_ceiling, rng, engine):
                yield level
                misses += 1
                if may_drift and not misses % _MISSES_A_DRIFT:
                    yield from self._drifted(level, rng, engine)

    def _drifted(self, level: Level, rng: Random, engine: Engine) -> Iterator[Level]:
        """Mines move among the hidden cells with numbers. Open cells may then become spare."""

        def gap(mines: Bits) -> float:
            moved = level.with_mines(mines)
            if not wins_with(moved, engine)(0):
                return inf
            return self.wanted.gap_in(Walk(moved, engine).waves())

        opened = level.shown_bits & self.free
        room = self.free & ~opened & (level.mine_bits | level.numbered_bits)
        for mines in drift(level.plan.shape, level.mine_bits, room, gap, rng):
            closed = level.with_mines(mines).changed(shown=level.shown_bits ^ opened)
            will_do = self._test(closed, self.wanted.has_a_ceiling, engine)
            yield closed.showing(none_to_spare(indices(opened), will_do))

    def _numbered(self, mines: Bits, rng: Random) -> Level:
        safe = indices(self.free & ~mines)
        numbered = bits_of(rng.sample(safe, len(safe) - round(self.numberless * len(safe))))
        return self.variant.numbering(
            self.fixed.changed(plan=self.plan, mines=mines), numbered, rng
        )

    def _opened(
        self, level: Level, has_a_ceiling: bool, rng: Random, engine: Engine
    ) -> Level | None:
        will_do, allowed = self._test(level, has_a_ceiling, engine), self.free & level.safe_bits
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


def _besides_lines(plan: Plan) -> tuple[Count, ...]:
    """The counts that `told` does not replace. A row that was given a run rule is still a row."""
    bare = (c._replace(numbers=CLASSIC) if c.kind in ("row", "col") else c for c in plan.counts)
    return told_words(plan._replace(counts=tuple(bare)))[1]


def _kinds_of(template: Level) -> list[str]:
    """A variant's kinds of number are carried over. Run rules alone make no variant."""
    kinds = [kind for kind in template.kinds if not number_kind(kind).is_on_mines]
    return kinds if variants_among(kinds) else [template.plan.numbers]
