"""Counting off separate clues against the total.

If clues that share no cell need all the mines that are left, every other cell is safe. Such clues
cover each cell that can be a mine just once, so finding them is an exact cover problem. It is put
to the solver as a system whose cells are the clues. The same goes for the safe cells left.
"""

from collections.abc import Iterator

from mines.bits import Bits, indices
from mines.constraints.engine import Engine
from mines.constraints.entail import find_mines
from mines.constraints.parts import Sum
from mines.constraints.steps import Reason, reason_of
from mines.constraints.system import Clue, Forced, Impossible, System, watchers


def counted_off(system: System, forced: Forced, engine: Engine) -> Iterator[Reason]:
    """Reasons of this kind, for each of the `forced` cells that has one."""
    counts = [clue._replace(parts=()) for clue in system.clues if clue.mines is not None]
    touching = watchers(counts)
    for spare in filter(None, forced):
        if not touching.keys() >= set(indices(system.hidden ^ spare)):
            continue
        left = set(indices(spare))
        while left:
            cell = min(left)
            left.remove(cell)
            if (chosen := _cover(touching, spare, cell, len(counts), engine)) is not None:
                reason = reason_of(([counts[n] for n in indices(chosen)], True), system, engine)
                left.difference_update(reason.safe, reason.mines)
                yield reason
            elif cell not in touching:
                break  # to leave this cell out asks for nothing, so there is no cover at all


def _cover(
    touching: dict[int, list[int]], spare: Bits, left_out: int, clues: int, engine: Engine
) -> Bits | None:
    """Clues that hold each cell once, but a `spare` cell once at most, and `left_out` never."""
    demands = []
    for cell, holders in touching.items():
        if cell == left_out or not spare >> cell & 1:
            demands.append(Clue(cell, tuple(holders), int(cell != left_out)))
        elif len(holders) > 1:
            demands.append(Clue(cell, tuple(holders), None, (Sum.of(holders, (0, 1)),)))
    try:
        return find_mines(System(demands, (1 << clues) - 1, None), engine)
    except Impossible:
        return None
