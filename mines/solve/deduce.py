"""The forced cells of a position."""

from dataclasses import dataclass, field

from mines.backends.protocol import Backend
from mines.backends.registry import DEFAULT_BACKEND
from mines.board.drawable import Drawable
from mines.board.level import Level
from mines.board.position import Position
from mines.board.shape import AnyCell
from mines.constraints.engine import Engine
from mines.constraints.entail import forced_cells
from mines.deadline import paced
from mines.solve.seam import blaming, easy_moves, engine_for, view_within


@dataclass(frozen=True)
class Deduction(Drawable):
    """The hidden cells that are safe in every layout that fits, and those that are mines in all."""

    safe: frozenset[AnyCell]
    mines: frozenset[AnyCell]
    _position: Position = field(repr=False, compare=False)


def deduce(
    position: Position | Level,
    *,
    backend: str | Backend = DEFAULT_BACKEND,
    rules: bool = True,
    timeout: float | None = None,
) -> Deduction:
    """Find every forced cell and no other. Flags are no evidence.

    `rules=False` skips the tactics, so that the backend decides everything. Raises Contradiction
    if no layout fits, and Timeout after `timeout` seconds.
    """
    engine = engine_for(position, backend, timeout, rules)
    return deduce_with(view_within(position, engine), engine)


def deduce_with(position: Position, engine: Engine) -> Deduction:
    with blaming(position, engine):
        easy, rest = easy_moves(position, engine.tactics)
        safe, mines = map(position.plan.shape.cells, easy.joined(forced_cells(rest, engine)))
        return Deduction(frozenset(paced(safe)), frozenset(paced(mines)), position)
