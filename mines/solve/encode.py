"""A position as the constraints that a backend is handed."""

from typing import NamedTuple

from mines.backends.protocol import Cardinality, without_negations
from mines.bits import indices
from mines.board.boards import as_view
from mines.board.level import Level
from mines.board.position import Position
from mines.board.shape import AnyCell
from mines.constraints.backbone import encoded
from mines.constraints.encoder import Encoder
from mines.constraints.entail import total_as_clue
from mines.constraints.system import TOTAL, Impossible
from mines.errors import InvalidInput
from mines.solve.seam import contradiction, system_of

MAX_LAYERS_SIZE = 500_000
"""The most that the hidden cells, times the longest path among them, may be under connectivity."""


class Encoded(NamedTuple):
    """Variable n is true if `cells[n - 1]` is a mine.

    Some rules need more `variables`. Each of those is fixed by the cells, so there is still one
    model for each layout.
    """

    cells: list[AnyCell]
    constraints: list[Cardinality]

    @property
    def variables(self) -> int:
        return max([len(self.cells), *(max(each.variables) for each in self.constraints)])


def written_out(view: Position) -> Encoder:
    """All that the position says, with no part deferred."""
    system = total_as_clue(system_of(view))
    try:
        encoder = encoded(system.clues, indices(system.hidden))
    except Impossible as failure:
        culprits = [clue for clue in system.clues if clue.name == failure.near != TOTAL]
        raise contradiction(view.plan, culprits, uses_total=not culprits) from None
    for part, switch in list(encoder.deferred):
        total = encoder.total_of(part)
        if (size := part.layers_size(total and total.mines)) > MAX_LAYERS_SIZE:
            raise InvalidInput(
                f"written out in full, this position's connectivity has a size of {size:,}, which "
                f"is past the limit of {MAX_LAYERS_SIZE:,}"
            )
        encoder.write_out(part, switch)
    return encoder


def encode(position: Position | Level) -> Encoded:
    """Every hidden cell, and a constraint for each clue and for the total, before any shortcut.

    Raises Contradiction only for a clue that cannot be met even by itself.
    """
    view = as_view(position)
    encoder = written_out(view)
    cells = list(map(view.plan.shape.cell, encoder.cells))
    return Encoded(cells, without_negations(encoder.top, encoder.constraints)[1])
