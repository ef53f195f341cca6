"""Guesses that no other move could ever have settled."""

from collections.abc import Iterator, Sequence

from mines.bits import indices
from mines.board.lattice import Lattice
from mines.board.level_position import plan_of, readings_of
from mines.board.position import Position
from mines.constraints.system import Clue, System, cells_of, components
from mines.solve.deduce import Deduction
from mines.solve.seam import system_of

_MOST_CELLS = 24
_MOST_WAYS = 5000


def is_sealed(position: Position, forced: Deduction, at: int) -> bool:
    """Whether the cell is in a pocket, such as a 50/50, that looks the same from outside however
    its mines lie. Then only a guess inside the pocket can tell. A large one may go unnoticed.
    """
    shape, readings = plan_of(position).shape, readings_of(position).values()
    if not isinstance(shape, Lattice) or any(r.on_mine or r.together is not None for r in readings):
        return False
    safe, mines = (set(map(shape.index, cells)) for cells in (forced.safe, forced.mines))
    system = system_of(position).without(safe, mines)
    could_show = safe.union(indices(system.hidden))
    for pocket in _pockets(system, at):
        counts = [clue.cells for clue in system.clues]
        counts += [
            tuple(shape.near(cell))
            for cell in {near for own in pocket for near in shape.near(own)} & could_show - pocket
        ]
        ways = _ways(pocket, [clue for clue in system.clues if pocket.issuperset(clue.cells)])
        if system.mines is not None and len(pocket) == system.hidden.bit_count():
            ways = [way for way in ways if len(way) == system.mines]
        counts += [tuple(pocket)] * (system.mines is not None)
        seen = {tuple(len(way.intersection(cells)) for cells in counts) for way in ways}
        if len(ways) > 1 and len(seen) == 1:
            return True
    return False


def _pockets(system: System, at: int) -> Iterator[set[int]]:
    """The cell's chain of pairs, its component, and all that is undecided."""
    pairs = [clue for clue in system.clues if len(clue.cells) == 2]
    parts = list(map(cells_of, components(pairs) + components(system.clues)))
    # Where clues border on open country, a guess out there may tell, so all of it is no pocket.
    if not (system.clues and system.free()):
        parts.append(set(indices(system.hidden)))
    return (part for part in parts if at in part and len(part) <= _MOST_CELLS)


def _ways(pocket: set[int], clues: Sequence[Clue]) -> list[frozenset[int]]:
    """Every set of mines in the pocket that meets its clues, or none if there are too many."""
    ways, undone = [frozenset[int]()], set(pocket)
    for cell in sorted(pocket):
        undone.remove(cell)
        ways += [way | {cell} for way in ways]
        for _, cells, mines, _ in clues:
            least = mines - len(undone.intersection(cells))
            ways = [way for way in ways if least <= len(way.intersection(cells)) <= mines]
        if len(ways) > _MOST_WAYS:
            return []
    return ways
