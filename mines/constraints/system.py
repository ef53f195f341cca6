"""Clues and systems of them. In this folder a cell is only an int, with no geometry."""

from collections import defaultdict
from collections.abc import Collection, Container, Iterable, Sequence, Set
from typing import NamedTuple

from mines.bits import Bits, bits_of
from mines.constraints.parts import Part
from mines.deadline import paced

NAMELESS = -1
"""The name of a constraint that is assumed for the moment, and is no clue of the board's."""

TOTAL = -2
"""The name of the total, where it is put to a backend like any clue."""

_SHORT = 8  # cells; on a clue this short, pacing would cost more than the work


class Clue(NamedTuple):
    """Exactly `mines` of these undecided `cells` are mines, and each of the `parts` holds.

    `mines` is None for a clue that fixes no count. A part speaks only of the clue's cells, and a
    table beside a count speaks of them all. The `name` tells one clue from another.
    """

    name: int
    cells: tuple[int, ...]
    mines: int | None
    parts: tuple[Part, ...] = ()

    @property
    def is_broken(self) -> bool:
        """Whether it plainly cannot be met."""
        count_fits = self.mines is None or 0 <= self.mines <= len(self.cells)
        return not count_fits or any(part.is_broken for part in self.parts)

    def holds(self, mines: Set[int]) -> bool:
        if self.mines is not None and self.mines != sum(map(mines.__contains__, self.cells)):
            return False
        return not self.parts or all(part.holds(mines) for part in self.parts)


class System(NamedTuple):
    """The clues, every undecided cell, and the mines left among those cells if that is known."""

    clues: list[Clue]
    hidden: Bits
    mines: int | None

    def free(self) -> Bits:
        """The undecided cells that touch no clue."""
        return self.hidden ^ bits_of(cells_of(self.clues))

    def is_tangled(self) -> bool:
        """Whether rules make one component of all its cells, so that nothing can be kept apart."""
        has_rules = any(clue.mines is None for clue in self.clues)
        return has_rules and not self.free() and len(components_of(self.clues)) == 1

    def assuming(self, cell: int, is_mine: bool) -> "System":
        return self._replace(clues=[*self.clues, Clue(NAMELESS, (cell,), int(is_mine))])

    def without(self, safe: set[int], mines: set[int]) -> "System":
        """What is left to decide once these forced cells are."""
        known = safe | mines
        clues = []
        for clue in paced(self.clues):
            if known.isdisjoint(clue.cells):
                clues.append(clue)
            elif (rest := narrowed(clue, set(clue.cells) - known, mines)).cells:
                clues.append(rest)
        left = None if self.mines is None else self.mines - len(mines)
        return System(clues, self.hidden ^ bits_of(known), left)


class Forced(NamedTuple):
    safe: Bits
    mines: Bits

    def joined(self, other: "Forced") -> "Forced":
        return Forced(self.safe | other.safe, self.mines | other.mines)


class Impossible(Exception):
    """No layout fits. `near` names a clue close to the trouble, if one is known."""

    def __init__(self, near: int = NAMELESS) -> None:
        self.near = near


def narrowed(clue: Clue, undecided: Container[int], mines: Container[int]) -> Clue:
    """What a clue says of its undecided cells. Of the others, those not in `mines` are safe."""
    cells = tuple([cell for cell in clue.cells if cell in undecided])
    need = clue.mines
    if need is not None:
        need -= sum([cell in mines for cell in clue.cells if cell not in undecided])
        if not clue.parts:
            return Clue(clue.name, cells, need)
    rest = (part.narrowed(undecided, mines, need) for part in paced(clue.parts))
    parts = tuple(dict.fromkeys(filter(None, rest)))
    if need is None and not parts:
        return Clue(clue.name, (), None)  # it has been met, and says nothing more of any cell
    if need is None and len(parts) == 1 and parts[0].cells == cells:
        counts = parts[0].counts or []
        if len(counts) == 1:  # it has come down to a count, which the tactics can use
            return Clue(clue.name, cells, counts[0])
    return Clue(clue.name, cells, need, parts)


def cells_of(clues: Collection[Clue]) -> set[int]:
    return {cell for clue in paced(clues) for cell in clue.cells}


def distinct(clues: Collection[Clue]) -> list[Clue]:
    """One of each set of clues that say the same thing."""
    return list({clue[1:]: clue for clue in paced(clues)}.values())


def watchers(clues: Sequence[Clue]) -> defaultdict[int, list[int]]:
    """For each cell, the list positions of the clues that touch it."""
    touching = defaultdict(list)
    for number, clue in enumerate(paced(clues)):
        for cell in clue.cells if len(clue.cells) <= _SHORT else paced(clue.cells):
            touching[cell].append(number)
    return touching


def components_of(clues: Sequence[Clue], first: Iterable[int] = ()) -> list[list[Clue]]:
    """Split clues into sets that share no cell, each in breadth-first order.

    The search sets out from the list positions in `first`, and then from the rest in order.
    """
    touching = watchers(clues)
    seen = bytearray(len(clues))
    found = []
    for seed in paced((*first, *range(len(clues)))):
        if seen[seed]:
            continue
        seen[seed] = True
        component = [clues[seed]]
        for clue in paced(component, len(clues)):
            for cell in clue.cells:
                for other in touching.pop(cell, ()):
                    if not seen[other]:
                        seen[other] = True
                        component.append(clues[other])
        found.append(component)
    return found
