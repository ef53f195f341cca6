"""Guesses that no other move could ever have settled.

A pocket is a set of undecided cells, and a way is one arrangement of the mines in it. If every way
looks the same to each clue outside the pocket, shown or still hidden, then any way can take the
place of any other in any layout. No cell of the pocket is then ever forced, until one is guessed.
"""

from collections.abc import Iterator, Sequence

from mines.bits import Bits, bits_of, indices
from mines.board.lattice import Lattice
from mines.board.position import Position
from mines.board.rule import CLASSIC, number_kind
from mines.board.shape import Shape
from mines.constraints.system import TOTAL, Clue, System, cells_of, components_of, narrowed
from mines.deadline import paced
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
    shape = position.plan.shape
    safe, mines = (set(map(shape.index, cells)) for cells in (forced.safe, forced.mines))
    system = system_of(position).without(safe, mines)
    for pocket in _pockets(system, at):
        clues = [clue for clue in system.clues if not pocket.isdisjoint(clue.cells)]
        outside = cells_of(clues) - pocket
        counts = list(_counts_to_come(pocket, shape, system.hidden, forced, unseen))
        if system.mines is not None:
            counts.append(tuple(pocket))
        # From outside, a way shows only what each clue still needs, and what each count gains.
        looks = {
            (
                *(narrowed(clue, outside, way) for clue in clues),
                *(len(way.intersection(cells)) for cells in counts),
            )
            for way in _ways(pocket, system)
        }
        if len(looks) == 1:
            return True
    return False


def _pockets(system: System, at: int) -> Iterator[set[int]]:
    """The cell alone, its chain of pairs, its component, and all that is undecided."""
    pairs = [clue for clue in system.clues if len(clue.cells) == 2]
    parts = [{at}, *map(cells_of, components_of(pairs) + components_of(system.clues))]
    # If there are both clues and cells that touch none, a guess among the latter may settle the
    # former, so the whole is not counted as a pocket.
    if not (system.clues and system.free()):
        parts.append(set(indices(system.hidden)))
    return (part for part in parts if at in part and len(part) <= _MOST_CELLS)


def _counts_to_come(
    pocket: set[int], shape: Shape, undecided: Bits, forced: Deduction, unseen: Unseen
) -> Iterator[Sequence[int]]:
    """Each set of cells whose mines a hidden cell outside the pocket may yet count."""
    for name, showing in unseen.kinds.items():
        kind = number_kind(name)
        # What is not forced may turn out either way, and so may show any kind of number.
        showing &= undecided | shape.bits(forced.mines if kind.is_on_mines else forced.safe)
        if name == CLASSIC and isinstance(shape, Lattice):  # where neighbours are mutual
            showing &= bits_of([near for own in pocket for near in shape.near(own)])
        for at in paced(set(indices(showing)) - pocket):
            if seen := pocket.intersection(kind.cells(shape, at)):
                # A number that says more than a count, such as a run, may tell any two ways apart.
                yield from [[cell] for cell in seen] if kind.has_details else [list(seen)]


def _ways(pocket: set[int], system: System) -> list[_Way]:
    """Every way that meets the clues which lie within the pocket, or none if there are too many."""
    clues = [clue for clue in system.clues if pocket.issuperset(clue.cells)]
    if system.mines is not None and len(pocket) == system.hidden.bit_count():
        clues.append(Clue(TOTAL, tuple(pocket), system.mines))
    ways, undone = [_Way()], set(pocket)
    for cell in sorted(pocket):
        undone.remove(cell)
        ways += [way | {cell} for way in ways]
        for clue in clues:
            if cell in clue.cells:
                ways = [way for way in ways if not narrowed(clue, undone, way).is_broken]
        if len(ways) > _MOST_WAYS:
            return []
    return ways
