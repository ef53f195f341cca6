"""No-guess levels, with no open cell to spare."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from numbers import Real
from random import Random

from mines.bits import Bits, bits_of, indices
from mines.board.boards import as_board, as_level
from mines.board.cells import as_count, brief
from mines.board.lattice import FlatHex, check_solvable_size
from mines.board.layout import Layout
from mines.board.level import Level
from mines.board.placing import Seed, rng_for
from mines.board.plan import Plan, as_told, told_lines, told_words
from mines.board.rule import CLASSIC, refuse_rules, variants_among
from mines.board.shape import AnyCell
from mines.constraints.engine import Engine
from mines.errors import GenerationFailed, InvalidInput, Timeout
from mines.puzzle.grade import GradeName, grade_of
from mines.puzzle.stepwise import Walk
from mines.workshop.fix import as_locked
from mines.workshop.generate import DEFAULT_TIMEOUT
from mines.workshop.reveal import enough_to_show, none_to_spare, wins_with
from mines.workshop.wanted import Range, Wanted


def generate_level(
    template: Level | Layout,
    count: int | None = None,
    *,
    told: Iterable[str] | None = None,
    numberless: float = 0.0,
    locked: Iterable[AnyCell] = (),
    seed: Seed = None,
    grade: GradeName | None = None,
    require: Iterable[str] = (),
    forbid: Iterable[str] = (),
    score: Range | None = None,
    timeout: float | None = DEFAULT_TIMEOUT,
) -> Level:
    """A no-guess level with the template's shape, counts and `locked` cells, and new mines.

    It has `count` mines and tells what is `told`, or else as many and as much as the template.
    A share of the safe cells is `numberless`. Raises GenerationFailed if none is found in time.
    """
    wanted = Wanted.of(grade, require, forbid, score)
    return LevelRecipe.of(template, count, told, numberless, locked, wanted, timeout).make(seed)


def blank_level(rows: int, cols: int, shape: str) -> Level:
    """A template with no mines. The hexcells shape has a cell in every other place."""
    check_solvable_size(rows, cols)
    if shape != FlatHex.name:
        return Level(rows, cols, [], shape=shape)
    between = ((r, c) for r in range(rows) for c in range(1 - r % 2, cols, 2))
    lattice = FlatHex(rows, cols, between)
    return Level.of(Plan(lattice), mines=0)


@dataclass(frozen=True)
class LevelRecipe:
    """`fixed` is a level with the locked cells alone, and `count` more mines go on `free`."""

    fixed: Level
    free: Bits
    count: int
    numberless: float
    wanted: Wanted
    timeout: float | None

    @classmethod
    def of(
        cls,
        template: Level | Layout,
        count: int | None,
        told: Iterable[str] | None,
        numberless: float,
        locked: Iterable[AnyCell],
        wanted: Wanted,
        timeout: float | None,
    ) -> "LevelRecipe":
        level = as_level(as_board(template))
        refuse_rules(variants_among(level.rule_names), "generating a level")
        shape, plan, tells_total = level.plan.shape, level.plan, level.tells_total
        if told is not None:
            words = as_told(told)
            plan = plan._replace(counts=(*told_lines(shape, words), *told_words(plan)[1]))
            tells_total = "total" in words
        share: object = numberless
        if not (isinstance(share, Real) and 0 <= numberless <= 1):
            raise InvalidInput(f"the numberless share must be from 0 to 1, not {brief(numberless)}")
        kept = as_locked(locked, shape)
        mines, kinds = (
            level.mine_bits & kept,
            {kind: own & kept for kind, own in level.kinds.items()},
        )
        total = (
            level.mine_bits.bit_count() if count is None else as_count(count, "the number of mines")
        )
        free, more = shape.full ^ kept, total - mines.bit_count()
        if not 0 <= more <= free.bit_count():
            raise InvalidInput(
                f"{total:,} mines do not fit: {mines.bit_count():,} are locked in, and "
                f"{free.bit_count():,} cells are free"
            )
        shown = level.shown_bits & kept
        fixed = Level.of(plan, mines, shown=shown, kinds=kinds, tells_total=tells_total)
        return cls(fixed, free, count=more, numberless=numberless, wanted=wanted, timeout=timeout)

    def withholding_total(self) -> "LevelRecipe":
        return replace(self, fixed=self.fixed.using_total(False))

    def make(self, seed: Seed) -> Level:
        rng, counts = rng_for(seed, self.free.bit_count()), self.fixed.plan.counts
        self.wanted.check_occasion(self.fixed.rule_names, bool(counts), self.fixed.tells_total)
        try:
            engine = Engine.of("auto", self.timeout)
            with engine.deadline.watching():
                return self._first_that_will_do(rng, engine)
        except Timeout:
            raise GenerationFailed(f"no such level was found in {self.timeout:g} s") from None

    def _first_that_will_do(self, rng: Random, engine: Engine) -> Level:
        while True:
            engine.deadline.check()
            level = self._opened(self._dealt(rng), rng, engine)
            if level and (not self.wanted or self.wanted.is_met_by(grade_of(Walk(level, engine)))):
                return level

    def _dealt(self, rng: Random) -> Level:
        mines = bits_of(rng.sample(indices(self.free), self.count))
        safe = indices(self.free ^ mines)
        numbered = bits_of(rng.sample(safe, len(safe) - round(self.numberless * len(safe))))
        kinds = self.fixed.kinds | {CLASSIC: self.fixed.kinds.get(CLASSIC, 0) | numbered}
        return self.fixed.changed(mines=self.fixed.mine_bits | mines, kinds=kinds)

    def _opened(self, level: Level, rng: Random, engine: Engine) -> Level | None:
        """Under a ceiling of difficulty, a cell is spare only if the level stays under it."""
        wins, allowed = wins_with(level, engine), self.free & level.safe_bits

        def will_do(cells: Bits) -> bool:
            return wins(cells) and (
                not self.wanted.has_a_ceiling
                or self.wanted.allows(grade_of(Walk(level.showing(cells), engine)))
            )

        if self.wanted.has_a_ceiling:
            cells = rng.sample(indices(allowed), allowed.bit_count()) if will_do(allowed) else None
        else:
            cells = enough_to_show(level, allowed, 1, rng, engine)
        return None if cells is None else level.showing(none_to_spare(cells, will_do))
