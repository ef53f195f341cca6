"""The forced cells of a position."""

from dataclasses import dataclass, field

from mines.backends.protocol import Backend
from mines.board.cells import Cell
from mines.board.drawable import Drawable
from mines.board.position import Position, as_position
from mines.logic.blame import blaming
from mines.logic.engine import Engine
from mines.logic.entail import forced_cells
from mines.logic.rounds import easy_moves
from mines.logic.system import Forced, system_of


@dataclass(frozen=True)
class Deduction(Drawable):
    """The hidden cells that are safe in every layout that fits, and those that are mines in all."""

    safe: frozenset[Cell]
    mines: frozenset[Cell]
    _position: Position = field(repr=False, compare=False)


def deduce(
    position: Position,
    *,
    backend: str | Backend = "pysat",
    rules: bool = True,
    timeout: float | None = None,
) -> Deduction:
    """Find every forced cell and no other. Flags are no evidence.

    `rules=False` skips the fast rules, so that the backend decides everything. Raises Contradiction
    if no layout fits, and Timeout after `timeout` seconds.
    """
    return deduce_with(as_position(position), Engine.of(backend, timeout, rules))


def deduce_with(position: Position, engine: Engine) -> Deduction:
    with blaming(position, engine):
        easy, system = easy_moves(position) if engine.rules else (Forced(0, 0), system_of(position))
        safe, mines = forced_cells(system, engine)
    cells = position._grid.cells
    return Deduction(
        frozenset(cells(easy.safe | safe)), frozenset(cells(easy.mines | mines)), position
    )
