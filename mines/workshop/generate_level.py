"""No-guess levels, with no open cell to spare."""

from collections.abc import Iterable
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
from mines.puzzle.grade import GradeName, grade_of
from mines.puzzle.stepwise import Walk
from mines.workshop.dealer import Dealer
from mines.workshop.fix import as_locked
from mines.workshop.generate import DEFAULT_TIMEOUT, searching
from mines.workshop.goal import is_as_wanted
from mines.workshop.reveal import enough_to_show, none_to_spare, wins_with
from mines.workshop.variant import Names, Variant
from mines.workshop.wanted import Range, Required, Wanted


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
            dealer = Dealer(self.plan, self.free, fixed.mine_bits, rng, engine)
            while True:
                engine.deadline.check()
                level = self._opened(self._numbered(dealer.deal(self.total), rng), rng, engine)
                if level and is_as_wanted(level, wanted, engine):
                    return level

    def _numbered(self, mines: Bits, rng: Random) -> Level:
        safe = indices(self.free & ~mines)
        numbered = bits_of(rng.sample(safe, len(safe) - round(self.numberless * len(safe))))
        return self.variant.numbering(
            self.fixed.changed(plan=self.plan, mines=mines), numbered, rng
        )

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


def _besides_lines(plan: Plan) -> tuple[Count, ...]:
    """The counts that `told` does not replace. A row that was given a run rule is still a row."""
    bare = (c._replace(numbers=CLASSIC) if c.kind in ("row", "col") else c for c in plan.counts)
    return told_words(plan._replace(counts=tuple(bare)))[1]


def _kinds_of(template: Level) -> list[str]:
    """A variant's kinds of number are carried over. Run rules alone make no variant."""
    kinds = [kind for kind in template.kinds if not number_kind(kind).is_on_mines]
    return kinds if variants_among(kinds) else [template.plan.numbers]
