"""Pencil puzzles: positions in which opening a cell reveals nothing more."""

from mines.backends.protocol import Backend
from mines.backends.registry import DEFAULT_BACKEND
from mines.bits import Bits, first
from mines.board.layout import Layout
from mines.board.level import Level
from mines.board.position import Position
from mines.constraints.engine import Engine
from mines.constraints.entail import find_mines, forced_cells
from mines.solve.seam import blaming, completed, easy_moves, engine_for, system_of, view_within


def solutions(
    position: Position | Level,
    *,
    backend: str | Backend = DEFAULT_BACKEND,
    timeout: float | None = None,
) -> tuple[Layout | Level, ...]:
    """The only layout that fits or, if there are more, two of them. Raises Contradiction."""
    engine = engine_for(position, backend, timeout)
    position = view_within(position, engine)
    with blaming(position, engine):
        forced_mines, undecided = _forced_mines_and_undecided(position, engine)
        if not undecided:
            return (completed(position, forced_mines),)
        system, at = system_of(position), first(undecided)
        one = find_mines(system, engine)
        other = find_mines(system.assuming(at, not one >> at & 1), engine, prefer=one)
        return completed(position, one), completed(position, other)


def two_layouts(stuck: Position, mines: Bits, engine: Engine) -> tuple[Layout | Level, ...]:
    """The real layout, and one near it with a mine on a safe cell at the edge of what is open."""
    with engine.deadline.watching():
        system = system_of(stuck)
        safe = system.hidden & ~mines
        # In a pencil puzzle every safe cell may be proved, and only mines be in doubt.
        at = first(safe & ~system.free() or safe or system.hidden)
        rival = find_mines(system.assuming(at, bool(safe)), engine, prefer=mines)
        return completed(stuck, mines), completed(stuck, rival)


def undecided_in(position: Position, engine: Engine) -> Bits:
    return _forced_mines_and_undecided(position, engine)[1]


def _forced_mines_and_undecided(position: Position, engine: Engine) -> tuple[Bits, Bits]:
    easy, system = easy_moves(position)
    safe, mines = forced_cells(system, engine)
    return easy.mines | mines, system.hidden ^ safe ^ mines
