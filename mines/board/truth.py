"""A layout or a level as indices: all that is needed to play it."""

from collections.abc import Collection, Container, Iterable, Iterator, Set
from dataclasses import dataclass, replace
from functools import cached_property

from mines.bits import Bits, bits_of, first, indices
from mines.board.grid import Grid
from mines.board.level_position import plan_of, position_on, readings_of
from mines.board.plan import Plan, Reading
from mines.board.position import CLUES, MINE, UNNUMBERED, Position, cells_with, view
from mines.board.shape import Shape, flood, label
from mines.constraints.system import Clue, narrowed
from mines.deadline import paced
from mines.errors import InvalidInput


@dataclass(frozen=True)
class Truth:
    """Numbers are never stored, since they follow from the mines."""

    plan: Plan
    mines: Bits
    shown: Bits
    """The safe cells that are open from the start, and the mines that are shown."""
    numbered: Bits
    """The cells that show a number once they are decided, mines among them."""
    runs: Bits = 0
    """The numbered safe cells that also say whether their mines are in one run."""
    tells_total: bool = True
    floods: bool = False
    """Whether a zero opens its neighbours by itself, as on a layout. On a level that is a step."""
    marks_mines: bool = False
    """Whether the mines must be proved too before it is solved, as in a pencil puzzle."""

    def __post_init__(self) -> None:
        if self.runs and not self.shape.has_rings:
            raise InvalidInput(f"a run of mines round a cell has no meaning on a {self.shape.name}")
        if stray := self.runs & ~(self.numbered & self.safe):
            cell = label(self.shape.cell(first(stray)))
            raise InvalidInput(f"{cell} has a run rule, which only a numbered safe cell can have")

    @cached_property
    def shape(self) -> Shape:
        return self.plan.shape

    @property
    def safe(self) -> Bits:
        return self.shape.full ^ self.mines

    @property
    def total(self) -> int | None:
        """The number of mines, if the player is told it."""
        return self.mines.bit_count() if self.tells_total else None

    @cached_property
    def mine_set(self) -> frozenset[int]:
        return frozenset(paced(indices(self.mines)))

    @cached_property
    def shown_set(self) -> frozenset[int]:
        return frozenset(paced(indices(self.shown)))

    @cached_property
    def silent(self) -> frozenset[int]:
        """The cells that never show a number."""
        return frozenset(paced(indices(self.shape.full ^ self.numbered)))

    @cached_property
    def _with_runs(self) -> frozenset[int]:
        told = zip(self.plan.count_names, self.plan.counts, strict=True)
        return frozenset([*indices(self.runs), *(name for name, count in told if count.run)])

    @property
    def has_plain_rules(self) -> bool:
        """Whether it is a plain rectangle with one safe cell open. The total may be untold."""
        one_start = self.shown.bit_count() == 1 and not self.shown & self.mines
        return self.has_plain_numbers and one_start

    def with_mines(self, mines: Bits) -> "Truth":
        """A cell that a mine has left shows a number, and one that a mine has come to does not."""
        numbered = self.numbered & ~(mines & ~self.mines) | self.mines & ~mines
        return replace(self, mines=mines, numbered=numbered, runs=self.runs & ~mines)

    @property
    def has_plain_numbers(self) -> bool:
        """Whether it is a plain rectangle on which just the safe cells have numbers."""
        return self.plan.is_plain and self.numbered == self.safe and not self.runs

    def flooding(self) -> "Truth":
        return self if self.floods else replace(self, floods=True)

    def withholding_total(self, withhold: bool) -> "Truth":
        return replace(self, tells_total=False) if withhold and self.tells_total else self

    def reading(self, name: int) -> Reading:
        return self.plan.read(name, self.mine_set, name in self._with_runs)

    def told_clues(self, undecided: Set[int]) -> Iterator[Clue]:
        """What the counts say about the undecided cells."""
        self.plan.check_run_rules(self.reading)
        return self.clues(self.plan.count_names, undecided)

    def clues(self, names: Collection[int], undecided: Set[int]) -> Iterator[Clue]:
        """What these counts and decided cells say about the undecided cells, if anything."""
        mines, silent, counted = self.mine_set, self.silent, self.plan.counted
        for name in paced(names):
            if name in silent or undecided.isdisjoint(among := counted(name, name in mines)):
                continue
            if name in self._with_runs:
                yield narrowed(self.plan.clue(name, self.reading(name)), undecided, mines)
            else:
                cells = tuple([at for at in among if at in undecided])
                yield Clue(name, cells, len(mines.intersection(cells)))

    def opened_by(self, clicks: Iterable[int], hidden: Container[int]) -> list[int]:
        """The hidden cells that opening these safe ones opens."""
        if not self.floods:
            return list(clicks)
        return flood(self.shape, clicks, self.is_zero, hidden)

    def is_zero(self, at: int) -> bool:
        return self.mine_set.isdisjoint(self.shape.near(at)) and at not in self.silent

    def position(self, shown: Bits, flags: Bits = 0) -> Position:
        """What the player sees once these safe cells are open and these mines are known."""
        opened, known = shown & ~self.mines, shown & self.mines
        all_numbers = shown & self.numbered == opened and not shown & self.runs
        if isinstance(self.shape, Grid) and self.plan.is_plain and all_numbers and not flags:
            return view(self.shape, self.mines, opened, self.total, known)
        names = [*indices(shown & self.numbered), *self.plan.count_names]
        readings = {name: self.reading(name) for name in paced(names)}
        return position_on(self.plan, readings, opened, known, flags, self.total)

    def resumed(self, position: Position) -> "Truth":
        """The same board, begun from a view of it. The view's flags count for nothing."""
        seen = completing(position, self.mines)
        if seen.plan != self.plan:
            raise InvalidInput("the view has another shape, or other counts, than the level")
        known = cells_with(position, MINE)
        wrong = (known & ~self.mines) | (seen.shown & ~known & self.mines)
        wrong |= seen.shown & (seen.numbered & ~self.numbered | seen.runs & ~self.runs)
        for name, reading in paced(sorted(readings_of(position).items())):
            if reading != seen.reading(name):
                if count := self.plan.count_named(name):
                    raise InvalidInput(f"the count of {count.words} does not agree with the mines")
                wrong |= 1 << name
        if wrong:
            cell = label(self.shape.cell(first(wrong)))
            raise InvalidInput(f"cell {cell} does not agree with where the mines are")
        return replace(
            self,
            shown=seen.shown,
            numbered=self.numbered & ~seen.shown | seen.numbered & seen.shown,
            runs=self.runs & ~seen.shown | seen.runs,
            floods=False,
        )


def completing(position: Position, mines: Bits) -> Truth:
    """A level with these mines that starts as the position. Its hidden safe cells are numbered."""
    plan, readings = plan_of(position), readings_of(position)
    on_cells = [name for name in paced(readings) if name < plan.shape.size]
    shown = cells_with(position, *CLUES, UNNUMBERED, MINE)
    numbered = (bits_of(on_cells) | plan.shape.full & ~shown & ~mines) & plan.shape.full
    runs = bits_of([at for at in paced(on_cells) if readings[at].together is not None]) & ~mines
    return Truth(plan, mines, shown, numbered, runs, position.total is not None)
