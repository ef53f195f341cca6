"""A position as constraints. Past this file a cell is only an index, with no geometry."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from mines.bits import Bits, bits_of

NAMELESS = -1
"""The place of a constraint that is no clue on the board."""


class Clue(NamedTuple):
    """The clue at index `at` says that exactly `mines` of these undecided `cells` are mines."""

    at: int
    cells: tuple[int, ...]
    mines: int


class System(NamedTuple):
    """The clues, every undecided cell, and the mines left among those cells if that is known."""

    clues: list[Clue]
    hidden: Bits
    mines: int | None

    def free(self) -> Bits:
        """The undecided cells that touch no clue."""
        return self.hidden ^ bits_of(cells_of(self.clues))

    def assuming(self, cell: int, is_mine: bool) -> "System":
        return self._replace(clues=[*self.clues, Clue(NAMELESS, (cell,), int(is_mine))])

    def without(self, safe: set[int], mines: set[int]) -> "System":
        """What is left to decide once these cells are."""
        known = safe | mines
        clues = []
        for clue in self.clues:
            if known.isdisjoint(clue.cells):
                clues.append(clue)
            elif cells := tuple(cell for cell in clue.cells if cell not in known):
                clues.append(Clue(clue.at, cells, clue.mines - len(mines.intersection(clue.cells))))
        left = None if self.mines is None else self.mines - len(mines)
        return System(clues, self.hidden ^ bits_of(known), left)


class Forced(NamedTuple):
    safe: Bits
    mines: Bits


class Impossible(Exception):
    """No layout fits. `near` is the place of a clue close to the trouble, if one is known."""

    def __init__(self, near: int = NAMELESS) -> None:
        self.near = near


def cells_of(clues: Iterable[Clue]) -> set[int]:
    return {cell for clue in clues for cell in clue.cells}


def distinct(clues: Iterable[Clue]) -> list[Clue]:
    """One of each set of clues that say the same thing."""
    return list({clue[1:]: clue for clue in clues}.values())


def watchers(clues: Sequence[Clue]) -> dict[int, list[int]]:
    """For each cell, the list positions of the clues that touch it."""
    touching: dict[int, list[int]] = {}
    for number, clue in enumerate(clues):
        for cell in clue.cells:
            if cell in touching:
                touching[cell].append(number)
            else:
                touching[cell] = [number]
    return touching


def components(clues: Sequence[Clue], first: Iterable[int] = ()) -> list[list[Clue]]:
    """Split clues into sets that share no cell, each in breadth-first order.

    The search sets out from the list positions in `first`, and then from the rest in order.
    """
    touching = watchers(clues)
    seen = bytearray(len(clues))
    found = []
    for seed in (*first, *range(len(clues))):
        if seen[seed]:
            continue
        seen[seed] = True
        component = [clues[seed]]
        for clue in component:
            for cell in clue.cells:
                for other in touching.pop(cell, ()):
                    if not seen[other]:
                        seen[other] = True
                        component.append(clues[other])
        found.append(component)
    return found
