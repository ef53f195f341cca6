"""A level that is being drawn. Its mines may still break its board rules."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from random import Random
from typing import Literal

from mines.bits import Bits, bits_of, indices
from mines.board.boards import moved, with_a_choice, with_random_lows, with_true_lows
from mines.board.lattice import Lattice
from mines.board.level import Level
from mines.board.plan import Count
from mines.board.rule import board_rule_named, number_kind
from mines.board.shape import AnyCell, Shape
from mines.errors import InvalidInput
from mines.workshop.breach import Breach, breaches
from mines.workshop.generate_level import blank_level, told_as
from mines.workshop.reshape import numbered, places_of, reshaped, resized, with_cells
from mines.workshop.variant import Variant

Brush = Literal["mine", "open", "numberless", "hole", "colour", "low", "lock", "erase"]


@dataclass(frozen=True)
class Draft:
    """The `level` has no board rules, since they are kept apart. It never changes.

    Mending and generating leave the `locked` cells as they are.
    """

    level: Level
    rules: tuple[str, ...] = ()
    locked: frozenset[AnyCell] = frozenset()

    def __post_init__(self) -> None:
        for rule in *map(board_rule_named, self.rules), number_kind(self.level.plan.numbers):
            rule.check_shape(self.shape)

    @classmethod
    def of(cls, level: Level) -> "Draft":
        return cls(level.changed(plan=level.plan._replace(rules=())), level.rules)

    @property
    def shape(self) -> Shape:
        return self.level.plan.shape

    @property
    def kinds(self) -> list[str]:
        """The kinds of number that safe cells show."""
        level = self.level
        shown = [kind for kind, cells in level.kinds.items() if cells & level.safe_bits]
        return shown or [level.plan.numbers]

    def breaches(self) -> list[Breach]:
        return list(breaches(self.shape, self.level.mine_set, self.rules))

    def finished(self) -> Level:
        """Raises InvalidInput if the mines break a rule."""
        return self.level.changed(plan=self.level.plan._replace(rules=self.rules))

    def with_rules(self, rules: Iterable[str]) -> "Draft":
        return replace(self, rules=tuple(sorted({board_rule_named(name).name for name in rules})))

    def with_numbers(self, kind: str) -> "Draft":
        """Every safe cell that has a number gets this kind. Any choice of number is at random."""
        level, variant = self.level, Variant.of((), kind, self.shape)
        kinds = {name: cells & level.mine_bits for name, cells in level.kinds.items()}
        kinds[variant.kinds[0]] = level.numbered_bits & level.safe_bits
        level = level.changed(plan=variant.applied_to(level.plan), kinds=kinds, low=0)
        return replace(self, level=with_random_lows(level, level.safe_bits, Random(0)))

    def with_told(self, told: Sequence[str]) -> "Draft":
        plan = told_as(self.level.plan, told)
        return replace(self, level=self.level.changed(plan=plan, tells_total="total" in told))

    def with_shape(self, name: str, rows: int, cols: int) -> "Draft":
        """A graph's tiles have no rows or columns to be carried over by, so it starts afresh."""
        if not isinstance(self.shape, Lattice):
            return Draft(blank_level(rows, cols, name), self.rules)
        return self._on(resized(self.shape, name, rows, cols))

    def painted(self, brush: Brush, cells: Sequence[AnyCell], colour: str = "") -> "Draft":
        """After one stroke. If its first cell has what the brush paints, it takes that away."""
        stroke = self._places(cells)
        bits, level = bits_of(stroke), self.level
        if brush == "erase":
            return self._erased(bits)
        had = self._painted_with(brush, colour)
        now = had & ~bits if had >> stroke[0] & 1 else had | bits
        if brush == "hole":
            return self._on_cells(places_of(self.shape) & ~now)
        now &= self.shape.full
        match brush:
            case "lock":
                return replace(self, locked=frozenset(self.shape.cells(now)))
            case "mine":
                level = moved(level.changed(shown=level.shown_bits & ~(had ^ now)), now)
            case "open":
                level = level.changed(shown=now)
            case "numberless":
                now &= level.safe_bits
                kinds = {kind: own & ~now for kind, own in level.kinds.items()}
                level = numbered(level.changed(kinds=kinds), had & ~now)
            case "low":
                level = with_true_lows(level.changed(low=now & with_a_choice(level.kinds)))
            case "colour":
                level = _coloured(_uncoloured(level, bits & now), colour, now)
        return replace(self, level=level)

    def _painted_with(self, brush: Brush, colour: str) -> Bits:
        level = self.level
        groups = filter(is_a_colour, level.plan.counts)
        return {
            "mine": level.mine_bits,
            "open": level.shown_bits,
            "numberless": level.safe_bits & ~level.numbered_bits,
            "hole": places_of(self.shape) & ~self.shape.full,
            "colour": next((bits_of(group.cells) for group in groups if group.label == colour), 0),
            "low": level.low_bits,
            "lock": self.shape.bits(self.locked),
        }[brush]

    def _places(self, cells: Sequence[AnyCell]) -> list[int]:
        """The index of each cell, or of a hole that could become one."""
        shape = self.shape
        if isinstance(shape, Lattice) and shape.holes:
            shape = with_cells(shape, places_of(shape))
        return [shape.find(cell, "a painted cell") for cell in cells]

    def _erased(self, cells: Bits) -> "Draft":
        draft = self._on_cells(self.shape.full | cells) if cells & ~self.shape.full else self
        level = _uncoloured(draft.level, cells)
        level = moved(level.changed(shown=level.shown_bits & ~cells), level.mine_bits & ~cells)
        level = numbered(level, cells & ~level.numbered_bits)
        return Draft(level, self.rules, self.locked - set(level.plan.shape.cells(cells)))

    def _on_cells(self, cells: Bits) -> "Draft":
        if not isinstance(self.shape, Lattice):
            raise InvalidInput("a graph has no holes; only its file says which tiles it has")
        return self._on(with_cells(self.shape, cells))

    def _on(self, shape: Lattice) -> "Draft":
        locked = frozenset(cell for cell in self.locked if shape.index_at(cell) is not None)
        return Draft(reshaped(self.level, shape), self.rules, locked)


def is_a_colour(count: Count) -> bool:
    return count.kind == "group"


def _coloured(level: Level, colour: str, cells: Bits) -> Level:
    """The group of that name has just these cells."""
    if not colour:
        raise InvalidInput("the colour brush needs a colour")
    counts = list(level.plan.counts)
    named = (n for n, count in enumerate(counts) if is_a_colour(count) and count.label == colour)
    if (place := next(named, None)) is None:
        counts.append(Count("group", colour, tuple(indices(cells))))
    else:
        counts[place] = counts[place]._replace(cells=tuple(indices(cells)))
    return _with_counts(level, counts)


def _uncoloured(level: Level, cells: Bits) -> Level:
    counts = [
        count._replace(cells=tuple(at for at in count.cells if not cells >> at & 1))
        if is_a_colour(count)
        else count
        for count in level.plan.counts
    ]
    return _with_counts(level, counts)


def _with_counts(level: Level, counts: Iterable[Count]) -> Level:
    """A colour goes when its last cell does."""
    kept = tuple(count for count in counts if count.cells or not is_a_colour(count))
    return level.changed(plan=level.plan._replace(counts=kept))
