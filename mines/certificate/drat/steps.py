"""The solve that a formula speaks of. Nothing here is trusted, since each step is then proved."""

from collections.abc import Collection
from typing import NamedTuple

from mines.bits import indices
from mines.board.level import Level
from mines.constraints.engine import Engine
from mines.constraints.entail import forced_cells
from mines.constraints.system import System
from mines.solve.knowledge import Knowledge


class Claim(NamedTuple):
    """What one step says: these hidden cells are safe, and those are mines."""

    safe: Collection[int]
    mines: Collection[int]
    uses_total: bool = False


def steps_of(level: Level, engine: Engine, marks_mines: bool = False) -> list[Claim] | None:
    """Steps that open every safe cell, or None if that takes a guess. The total is a last resort.

    With `marks_mines`, as in a pencil puzzle, they decide every mine too. Where the tactics stall,
    a step takes all that is forced, so the steps do not depend on the backend or on its luck.
    """
    known, steps = Knowledge(level), []
    known.see(indices(level.shown_bits))
    may_stay_hidden = frozenset[int]() if marks_mines else level.mine_set
    while not known.undecided <= may_stay_hidden:
        uses_total = False
        if not (cells := known.work_out(engine.deadline)):
            system = known.sheet.rest()
            cells = _forced(system._replace(mines=None), engine)
            if not cells and level.tells_total:
                cells, uses_total = _forced(system, engine), True
        if not cells:
            return None
        known.see(cells)
        mines = level.mine_set.intersection(cells)
        steps.append(Claim(set(cells) - mines, mines, uses_total))
    return steps


def _forced(system: System, engine: Engine) -> list[int]:
    safe, mines = forced_cells(system, engine)
    return indices(safe | mines)
