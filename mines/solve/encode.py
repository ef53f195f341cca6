"""A position as the constraints that a backend is handed."""

from typing import NamedTuple

from mines.backends.protocol import Cardinality
from mines.bits import indices
from mines.board.level import Level, as_view
from mines.board.level_position import plan_of
from mines.board.position import Position, shape_of
from mines.board.shape import AnyCell
from mines.constraints.backbone import cardinalities
from mines.constraints.entail import total_as_clue
from mines.constraints.system import TOTAL, Impossible
from mines.errors import Contradiction
from mines.solve.seam import named, system_of


class Encoded(NamedTuple):
    """Variable n is true if `cells[n - 1]` is a mine."""

    cells: list[AnyCell]
    constraints: list[Cardinality]


def encode(position: Position | Level) -> Encoded:
    """Every hidden cell, and a constraint for each clue and for the total, before any shortcut.

    Raises Contradiction only for a clue that cannot be met even by itself.
    """
    view = as_view(position)
    system = total_as_clue(system_of(view))
    variable = {at: number for number, at in enumerate(indices(system.hidden), 1)}
    try:
        return Encoded(shape_of(view).cells(system.hidden), cardinalities(system.clues, variable))
    except Impossible as failure:
        culprits = [clue for clue in system.clues if clue.name == failure.near != TOTAL]
        cells, counts = named(plan_of(view), culprits)
        raise Contradiction(cells, not culprits, counts) from None
