"""Where geometry ends: a position becomes a system of clues."""

from collections.abc import Iterator
from contextlib import contextmanager

from mines.board.position import Position, grid_under
from mines.constraints.conflict import culprits
from mines.constraints.engine import Engine
from mines.constraints.system import Impossible
from mines.errors import Contradiction
from mines.rectangle.clues import system_of
from mines.rectangle.rounds import easy_moves

__all__ = ["blaming", "easy_moves", "system_of"]


@contextmanager
def blaming(position: Position, engine: Engine) -> Iterator[None]:
    """Turn an Impossible from the block into a Contradiction that names the culprits."""
    try:
        yield
    except Impossible as failure:
        clues, uses_total = culprits(system_of(position), engine, failure.near)
        raise Contradiction(
            [grid_under(position).cell(clue.at) for clue in clues], uses_total
        ) from None
