"""Why a cell is forced, or why it is not."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from mines.backends.protocol import Backend
from mines.bits import Bits
from mines.board.cells import Cell, as_cell
from mines.board.drawable import Drawable
from mines.board.grid import Grid
from mines.board.layout import Layout
from mines.board.position import (
    FLAG,
    HIDDEN,
    MINE,
    Position,
    as_position,
    cells_with,
    codes_of,
    grid_under,
)
from mines.constraints.engine import Engine
from mines.constraints.entail import find_mines
from mines.constraints.steps import Reason, Stepper, reason_for
from mines.constraints.system import Impossible
from mines.errors import InvalidInput
from mines.solve.seam import blaming, system_of
from mines.solve.sentences import sentence


@dataclass(frozen=True)
class Step(Drawable):
    """`clues`, with the total if `uses_total`, force `safe` and `mines`; `reason` says how.

    For a cell that is not forced nothing is decided, and `layouts` holds two that fit: one in
    which the cell is safe, and one in which it is a mine.
    """

    safe: frozenset[Cell]
    mines: frozenset[Cell]
    clues: frozenset[Cell]
    uses_total: bool
    reason: str
    layouts: tuple[Layout, ...] = ()
    _position: Position | None = field(default=None, repr=False, compare=False)

    def __str__(self) -> str:
        return self.reason


def explain(
    position: Position,
    *,
    cell: Sequence[int] | None = None,
    backend: str | Backend = "pysat",
    timeout: float | None = None,
) -> Step | None:
    """The easiest next step, or None if nothing is forced. With `cell`, the step for that cell.

    Easiest means fewest clues, with the total counting as one.
    """
    engine, grid = Engine.of(backend, timeout), grid_under(as_position(position))
    at = None if cell is None else grid.index(as_cell(cell, grid.rows, grid.cols, "the cell"))
    if at is not None and codes_of(position)[at] not in (HIDDEN, FLAG):
        raise InvalidInput(f"{grid.cell(at)} is not a hidden cell")
    with blaming(position, engine):
        system = system_of(position)
        mines = find_mines(system, engine)
    if at is None:
        reason = Stepper(system, engine).easiest()
        return reason and step_of(reason, grid, codes_of(position), position)

    is_mine = bool(mines >> at & 1)
    try:
        rival = find_mines(system.assuming(at, not is_mine), engine, prefer=mines)
    except Impossible:
        return step_of(reason_for(system, [at], engine), grid, codes_of(position), position)
    layouts = completed(position, mines), completed(position, rival)
    text = (
        f"{grid.cell(at)} is not forced: it is safe in one layout that fits and a mine in another."
    )
    nothing: frozenset[Cell] = frozenset()
    return Step(nothing, nothing, nothing, False, text, layouts[:: -1 if is_mine else 1], position)


def step_of(reason: Reason, grid: Grid, numbers: bytes, position: Position | None = None) -> Step:
    safe, mines, clues = (
        frozenset(map(grid.cell, cells))
        for cells in (reason.safe, reason.mines, [clue.at for clue in reason.clues])
    )
    text = sentence(reason, grid, numbers)
    return Step(safe, mines, clues, reason.mines_left is not None, text, (), position)


def completed(position: Position, mines: Bits) -> Layout:
    """The layout with these hidden mines and the position's known ones."""
    return Layout(
        position.rows, position.cols, grid_under(position).cells(mines | cells_with(position, MINE))
    )
