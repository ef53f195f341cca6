"""A step's reasoning, in the board's own cells. Its sentence and technique are made from this."""

from collections.abc import Callable
from typing import NamedTuple

from mines.board.cells import Cell
from mines.board.plan import Count, Plan, Reading
from mines.board.shape import AnyCell
from mines.constraints.rules import one_clue
from mines.constraints.steps import Reason

Cells = tuple[AnyCell, ...]


class Premise(NamedTuple):
    """One clue as it stands: it `needs` so many more mines among `cells`.

    It is the number at a `place`, or else a count that is `told`.
    """

    place: AnyCell | None
    told: Count | None
    reading: Reading
    needs: int
    cells: Cells
    run_matters: bool  # whether its run rule still rules anything out

    @property
    def decides_alone(self) -> bool:
        return one_clue(len(self.cells), self.needs) is not None


class Argument(NamedTuple):
    """`mines_left` is None unless the total is a premise too."""

    premises: tuple[Premise, ...]
    mines_left: int | None
    safe: Cells
    mines: Cells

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
            premise._replace(
                place=premise.place and move(premise.place)[0], cells=move(*premise.cells)
            )
            for premise in self.premises
        )
        return Argument(premises, self.mines_left, move(*self.safe), move(*self.mines))


def argument_for(reason: Reason, plan: Plan, read: Callable[[int], Reading]) -> Argument:
    """`read` gives what each clue shows, from its name."""
    cell = plan.shape.cell
    premises = []
    for name, cells, needs, bans in reason.clues:
        count = plan.count_named(name)
        place = None if count else cell(name)
        among = tuple(map(cell, sorted(cells)))
        premises.append(Premise(place, count, read(name), needs, among, bool(bans)))
    safe, mines = (tuple(map(cell, sorted(cells))) for cells in (reason.safe, reason.mines))
    return Argument(tuple(premises), reason.mines_left, safe, mines)
