"""Guesses that no other move could ever have settled.

A pocket is a set of undecided cells, and a way is one arrangement of the mines in it. If every way
looks the same to each clue outside the pocket, shown or still hidden, then any way can take the
place of any other in any layout. No cell of the pocket is then ever forced, until one is guessed.
"""

from collections.abc import Iterator, Sequence

from mines.bits import indices
from mines.board.lattice import Lattice
from mines.board.position import Position, shape_of
from mines.board.shape import Shape
from mines.constraints.system import TOTAL, Clue, System, cells_of, components
from mines.postgame.unseen import Unseen
from mines.solve.deduce import Deduction
from mines.solve.seam import system_of

_MOST_CELLS = 24
_MOST_WAYS = 5000

_Way = frozenset[int]


def is_sealed(position: Position, forced: Deduction, at: int, unseen: Unseen) -> bool:
    """Whether an undecided cell is in a pocket, such as a 50/50, that looks the same from outside
    however its mines lie. A large pocket may go unnoticed.
    """
    shape = shape_of(position)
    safe, mines = (set(map(shape.index, cells)) for cells in (forced.safe, forced.mines))
    system = system_of(position).without(safe, mines)
    # What is not forced may turn out either way, and show either kind of number.
    numbers = unseen.numbers & (system.hidden | shape.bits(forced.safe))
    mine_numbers = unseen.mine_numbers & (system.hidden | shape.bits(forced.mines))
    to_come = unseen._replace(
        numbers=numbers, runs=unseen.runs & numbers, mine_numbers=mine_numbers
    )
    for pocket in _pockets(system, at):
        counts = [clue.cells for clue in system.clues if not pocket.isdisjoint(clue.cells)]
        counts += _counts_to_come(pocket, shape, to_come)
        if system.mines is not None:
            counts.append(tuple(pocket))
        bans = [ban for clue in system.clues for ban in clue.bans if not pocket.isdisjoint(ban)]
        looks = {_look(way, pocket, counts, bans) for way in _ways(pocket, system)}
        if len(looks) == 1:
            return True
    return False


def _pockets(system: System, at: int) -> Iterator[set[int]]:
    """The cell alone, its chain of pairs, its component, and all that is undecided."""
    pairs = [clue for clue in system.clues if len(clue.cells) == 2]
    parts = [{at}, *map(cells_of, components(pairs) + components(system.clues))]
    # Where clues border on open country, a guess out there may tell, so all of it is no pocket.
    if not (system.clues and system.free()):
        parts.append(set(indices(system.hidden)))
    return (part for part in parts if at in part and len(part) <= _MOST_CELLS)


def _counts_to_come(pocket: set[int], shape: Shape, to_come: Unseen) -> Iterator[tuple[int, ...]]:
    """Each set of cells whose mines a hidden cell outside the pocket may yet count."""
    if isinstance(shape, Lattice):
        onlookers = {near for own in pocket for near in shape.within_two(own)}
    else:  # on a graph, a tile may count one that does not count it
        onlookers = set(indices(shape.full))
    for at in onlookers - pocket:
        if to_come.numbers >> at & 1:
            yield tuple(shape.near(at))
        if to_come.runs >> at & 1:
            # A run rule may tell any two arrangements apart, as if it counted each cell alone.
            yield from ((near,) for near in shape.near(at))
        if to_come.mine_numbers >> at & 1:
            yield tuple(shape.within_two(at))


def _look(
    way: _Way, pocket: set[int], counts: Sequence[Sequence[int]], bans: Sequence[Sequence[int]]
) -> tuple[int, ...]:
    """What a way adds to each count, and whether it fills the pocket's share of each ban."""
    added = [len(way.intersection(cells)) for cells in counts]
    filled = [way >= pocket.intersection(ban) for ban in bans]
    return (*added, *filled)


def _ways(pocket: set[int], system: System) -> list[_Way]:
    """Every way that meets the clues which lie within the pocket, or none if there are too many."""
    clues = [clue for clue in system.clues if pocket.issuperset(clue.cells)]
    if system.mines is not None and len(pocket) == system.hidden.bit_count():
        clues.append(Clue(TOTAL, tuple(pocket), system.mines))
    ways, undone = [_Way()], set(pocket)
    for cell in sorted(pocket):
        undone.remove(cell)
        ways += [way | {cell} for way in ways]
        for _, cells, mines, bans in clues:
            least = mines - len(undone.intersection(cells))
            ways = [way for way in ways if least <= len(way.intersection(cells)) <= mines]
            ways = [way for way in ways if not any(map(way.issuperset, bans))]
        if len(ways) > _MOST_WAYS:
            return []
    return ways
