"""A position as the constraints that a backend is handed."""

from typing import NamedTuple

from mines.backends.protocol import Cardinality
from mines.bits import indices
from mines.board.boards import as_view
from mines.board.level import Level
from mines.board.position import Position
from mines.board.rule import variants_among
from mines.board.shape import AnyCell
from mines.constraints.backbone import encoded
from mines.constraints.entail import total_as_clue
from mines.constraints.system import TOTAL, Impossible
from mines.errors import Contradiction, InvalidInput
from mines.solve.seam import named, system_of
from mines.words import listing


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
    try:
        encoder = encoded(system.clues, indices(system.hidden))
    except Impossible as failure:
        culprits = [clue for clue in system.clues if clue.name == failure.near != TOTAL]
        cells, counts = named(view.plan, culprits)
        raise Contradiction(cells, not culprits, counts) from None
    cells = view.plan.shape.cells(system.hidden)
    if encoder.top > len(cells):
        rules = listing(variants_among(view.rule_names))
        raise InvalidInput(f"encode has no helper variables, which these rules need: {rules}")
    return Encoded(cells, encoder.constraints)
