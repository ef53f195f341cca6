"""The rules that are asked for, and giving a layout's cells their kinds of number."""

from collections.abc import Iterable
from random import Random
from typing import NamedTuple

from mines.bits import Bits, bits_of, indices
from mines.board.boards import with_true_lows
from mines.board.cells import as_list
from mines.board.level import Level
from mines.board.plan import Plan
from mines.board.rule import CLASSIC, board_rule_named, number_kind
from mines.board.shape import Shape
from mines.constraints.system import narrowed
from mines.deadline import paced
from mines.errors import InvalidInput

Names = str | Iterable[str]
"""One rule or several, each by its name or its letter."""

_LINES = "row", "col", "line"  # the told counts whose cells lie in order


class Variant(NamedTuple):
    """Board rules, and the kinds from which each number is drawn. Both are sorted names."""

    rules: tuple[str, ...] = ()
    kinds: tuple[str, ...] = (CLASSIC,)

    @classmethod
    def of(cls, rules: Names, numbers: Names, shape: Shape) -> "Variant":
        """Raises InvalidInput for a name that is unknown, or has no meaning on the shape."""
        rule_names, kind_names = _listed(rules, "rules"), _listed(numbers, "numbers")
        if not rule_names and kind_names == [CLASSIC]:
            return cls()  # without importing any rule
        if not kind_names:
            raise InvalidInput("numbers must name at least one kind of number")
        board_rules = list(map(board_rule_named, rule_names))
        kinds = list(map(number_kind, kind_names))
        for rule in (*board_rules, *kinds):
            rule.check_shape(shape)
        for kind in kinds:
            if kind.is_on_mines:
                raise InvalidInput(f"only safe cells are given numbers, so {kind.name} cannot be")
        return cls(*(tuple(sorted({rule.name for rule in own})) for own in (board_rules, kinds)))

    @property
    def names(self) -> tuple[str, ...]:
        return *self.rules, *self.kinds

    def applied_to(self, plan: Plan) -> Plan:
        """If every number is of one variant kind, the player is told so."""
        kind, *others = self.kinds
        is_usual = kind != CLASSIC and not others and not number_kind(kind).extends_classic
        return plan._replace(rules=self.rules, numbers=kind if is_usual else CLASSIC)

    def numbering(self, level: Level, cells: Bits, rng: Random) -> Level:
        """The level with a number on each of these safe cells, which had none."""
        kinds = dict(level.kinds)
        if self.kinds == (CLASSIC,):  # this draws nothing from `rng`, which stored seeds rely on
            return level.changed(kinds=kinds | {CLASSIC: kinds.get(CLASSIC, 0) | cells})
        drawn = {at: _if_telling(level, at, rng.choice(self.kinds)) for at in paced(indices(cells))}
        for kind in set(drawn.values()):
            kinds[kind] = kinds.get(kind, 0) | bits_of([at for at in drawn if drawn[at] == kind])
        low = bits_of([at for at in drawn if rng.random() < 0.5])
        plan = self._with_lines_numbered(level, rng)
        return with_true_lows(level.changed(plan=plan, kinds=kinds, low=level.low_bits | low))

    def _with_lines_numbered(self, level: Level, rng: Random) -> Plan:
        """A told line is drawn a kind too, and takes it if it is Hexcells' run rule."""
        from mines.rules.runs import RUN

        counts = [
            count._replace(numbers=_if_telling(level, name, RUN))
            if count.kind in _LINES and rng.choice(self.kinds) == RUN
            else count
            for name, count in zip(level.plan.count_names, level.plan.counts, strict=True)
        ]
        return level.plan._replace(counts=tuple(counts))


def _if_telling(level: Level, name: int, kind_name: str) -> str:
    """The kind, or a plain count where that would say as much: one mine is always in one run."""
    kind = number_kind(kind_name)
    if not kind.extends_classic:
        return kind_name
    site = level.plan.site(name, kind_name)
    clue = kind.clue(site, kind.shows(site, level.mine_set.intersection(site.cells))[-1])
    return kind_name if narrowed(clue, set(clue.cells), ()).parts else CLASSIC


def _listed(names: Names, what: str) -> list[str]:
    return [names] if isinstance(names, str) else as_list(names, what)
