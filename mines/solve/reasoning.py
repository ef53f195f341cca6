"""A step's reasoning, in the board's own cells. Its sentence and technique are made from this."""

from collections.abc import Callable
from typing import NamedTuple

from mines.board.cells import Cell
from mines.board.plan import Count, Plan
from mines.board.rule import CLASSIC, Demand, Reading
from mines.board.shape import AnyCell, Shape
from mines.constraints.parts import Part
from mines.constraints.steps import Reason
from mines.constraints.system import NAMELESS
from mines.constraints.tactics import one_clue

Cells = tuple[AnyCell, ...]


class Premise(NamedTuple):
    """One clue as it stands: it `needs` so many more mines among `cells`, if it fixes a count.

    It is the number at a `place`, or else is `told`. A board rule's demand has no `reading`.
    """

    place: AnyCell | None
    told: Count | Demand | None
    reading: Reading | None
    needs: int | None
    cells: Cells
    parts: tuple[Part, ...]  # those that still rule something out
    rule: str = CLASSIC  # the kind of number, or the board rule
    name: int = NAMELESS

    @property
    def decides_alone(self) -> bool:
        return one_clue(len(self.cells), self.needs) is not None


class Argument(NamedTuple):
    """`mines_left` is None unless the total is a premise too.

    The `reason` says the same in indices of the `shape`, whose corner may lie at another cell of a
    larger board. A step that an earlier release pickled has neither.
    """

    premises: tuple[Premise, ...]
    mines_left: int | None
    safe: Cells
    mines: Cells
    reason: Reason | None = None
    shape: Shape | None = None
    corner: Cell = (0, 0)

    @property
    def is_simple(self) -> bool:
        """Whether one sentence argues it: it has one clue, or two that are plain counts."""
        are_counts = all(p.needs is not None and not p.parts for p in self.premises)
        return self.size == 1 or (self.size == len(self.premises) == 2 and are_counts)

    def cell(self, index: int) -> AnyCell:
        assert self.shape is not None
        cell = self.shape.cell(index)
        return (cell[0] + self.corner[0], cell[1] + self.corner[1]) if any(self.corner) else cell

    @property
    def size(self) -> int:
        """How many clues, with the total counting as one."""
        return len(self.premises) + (self.mines_left is not None)

    @property
    def among(self) -> frozenset[AnyCell]:
        """The undecided cells that the premises speak of."""
        return frozenset(cell for premise in self.premises for cell in premise.cells)

    def moved(self, corner: Cell) -> "Argument":
        """The same, for a position whose corner lies at this cell of a larger rectangle."""

        def move(*cells: Cell) -> Cells:
            return tuple((row + corner[0], col + corner[1]) for row, col in cells)

        premises = tuple(
            p._replace(place=p.place and move(p.place)[0], cells=move(*p.cells))
            for p in self.premises
        )
        safe, mines = move(*self.safe), move(*self.mines)
        return self._replace(premises=premises, safe=safe, mines=mines, corner=corner)


def argument_for(reason: Reason, plan: Plan, read: Callable[[int], Reading]) -> Argument:
    """`read` gives what each clue shows, from its name."""
    cell = plan.shape.cell
    premises = []
    for name, cells, needs, parts in reason.clues:
        told = plan.told(name)
        reading, rule = (None, told.rule) if isinstance(told, Demand) else (read(name), CLASSIC)
        premise = Premise(
            place=None if told else cell(name),
            told=told,
            reading=reading,
            needs=needs,
            cells=tuple(map(cell, sorted(cells))),
            parts=parts,
            rule=reading.kind if reading else rule,
            name=name,
        )
        premises.append(premise)
    safe, mines = (tuple(map(cell, sorted(cells))) for cells in (reason.safe, reason.mines))
    return Argument(tuple(premises), reason.mines_left, safe, mines, reason, plan.shape)
