"""The fewest clues that force a cell.

Start from no clues, and look for a rival: a change to one fitting layout that flips the cell and
still meets the clues chosen so far. Any set that forces the cell must hold a clue that the rival
breaks, so branch on those. Deepening one clue at a time finds a smallest set first.
"""

from bisect import insort
from collections import defaultdict
from collections.abc import Sequence
from math import inf

from mines.bits import indices
from mines.constraints.conflict import culprits
from mines.constraints.engine import Engine
from mines.constraints.entail import find_mines
from mines.constraints.rival import balanced_flips
from mines.constraints.system import NAMELESS, Clue, Impossible, System, watchers

MOST_SEARCHED = 6
"""Up to this size a reason is a smallest one. Past it, it is one with no clue to spare."""

_MOST_NODES = 20_000
_MOST_REUSES = 200_000
_MOST_SHRUNK = 3
_TOTAL = -1  # stands for the total among the list positions of clues


Core = tuple[list[Clue], bool]
"""Some clues, and whether the total goes with them."""


def smallest_core(system: System, targets: Sequence[int], engine: Engine, least: int = 1) -> Core:
    """Clues that force one of the forced cells `targets`.

    The total counts as one clue. Ties go to the earlier target. No set is smaller than `least`.
    """
    search = CoreSearch(system, engine)
    for size in range(least, MOST_SEARCHED + 1):
        for cell in targets:
            if core := search.core(cell, size):
                return core

    # An unsatisfiable core of "the cell is otherwise", shrunk.
    cores = []
    for cell in targets[:_MOST_SHRUNK]:
        otherwise = system.assuming(cell, cell not in search.mines)
        clues, uses_total = culprits(otherwise, engine, NAMELESS)
        cores.append((sorted(clue for clue in clues if clue.name != NAMELESS), uses_total))
    return min(cores, key=lambda core: len(core[0]) + core[1])


class CoreSearch:
    def __init__(self, system: System, engine: Engine, exhaustive: bool = False) -> None:
        """Unless it is `exhaustive`, it finds nothing more once it has tried many sets."""
        self._system, self._engine, self._is_exhaustive = system, engine, exhaustive
        self._most_nodes = inf if exhaustive else _MOST_NODES
        self._most_reuses = inf if exhaustive else _MOST_REUSES
        self._touching = watchers(system.clues)
        base, free = find_mines(system, engine), system.free()
        self._base, self.mines = base, set(indices(base))
        self._every_cell = () if system.mines is None else tuple(indices(system.hidden))
        # How many mines the cells that touch no clue can give up, and take in, unnoticed.
        self._slack = (free & base).bit_count(), (free & ~base).bit_count()
        self._broken: dict[tuple[frozenset[int], int], list[int] | None] = {}
        # Where some clues fix no count, a rival may cost a call to the backend. So each is kept, as
        # the clues that it breaks, for any other set of clues that it meets. An exhaustive search
        # asks about every cell, so there a rival is kept for each cell that it flips.
        self._keeps_rivals = exhaustive or any(clue.mines is None for clue in system.clues)
        self._kept: defaultdict[int, list[list[int]]] = defaultdict(list)
        self._reuses = 0

    def core(self, cell: int, size: int) -> Core | None:
        """At most `size` clues that force the cell, with the total counting as one."""
        if (chosen := self._extend(frozenset(), cell, size)) is None:
            return None
        return [self._system.clues[n] for n in sorted(chosen - {_TOTAL})], _TOTAL in chosen

    def _extend(self, chosen: frozenset[int], cell: int, size: int) -> frozenset[int] | None:
        """A set of at most `size` that holds `chosen` and forces `cell`."""
        if self._keeps_rivals and (standing := list(filter(chosen.isdisjoint, self._kept[cell]))):
            self._engine.deadline.check()
            self._reuses += 1
            if len(chosen) + _fewest_to_break(standing) > size or self._reuses > self._most_reuses:
                return None
            self._broken[chosen, cell] = standing[0]
        elif (chosen, cell) not in self._broken:
            if len(self._broken) > self._most_nodes:
                return None
            self._engine.deadline.check()
            flips = self._rival(chosen, cell)
            found = self._broken[chosen, cell] = None if flips is None else self._broken_by(flips)
            if self._keeps_rivals and flips and found:
                for flipped in flips if self._is_exhaustive else [cell]:
                    insort(self._kept[flipped], found, key=len)
        broken = self._broken[chosen, cell]
        if broken is None:
            return chosen
        for clue in broken if len(chosen) < size else ():
            if (longer := self._extend(chosen | {clue}, cell, size)) is not None:
                return longer
        return None

    def _rival(self, chosen: frozenset[int], target: int) -> list[int] | None:
        """Cells to flip, the target among them, after which the chosen clues still hold."""
        system = self._system
        clues = [system.clues[n] for n in sorted(chosen - {_TOTAL}, reverse=True)]
        counts = [clue.cells for clue in clues if clue.mines is not None]
        if _TOTAL in chosen:
            counts.append(self._every_cell)
        flips = balanced_flips(counts, self.mines, target, self._watched)
        if flips is None or not any(self._breaks_a_part(clue, flips) for clue in clues):
            return flips
        # Balancing knows only counts, so this one is for the backend.
        core = System(clues, system.hidden, system.mines if _TOTAL in chosen else None)
        try:
            flipped = core.assuming(target, target not in self.mines)
            return indices(find_mines(flipped, self._engine, prefer=self._base) ^ self._base)
        except Impossible:
            return None

    def _broken_by(self, flips: list[int]) -> list[int]:
        """The clues that these flips break, and the total if free cells cannot make up for it."""
        gains: dict[int, int] = {}
        gain, (can_give, can_take) = 0, self._slack
        for cell in flips:
            step = -1 if cell in self.mines else 1
            gain += step
            for clue in self._touching.get(cell, ()):
                gains[clue] = gains.get(clue, 0) + step
            if cell not in self._touching:
                can_give, can_take = can_give - (step < 0), can_take - (step > 0)
        clues = self._system.clues
        miscounted = {n for n in gains if gains[n] and clues[n].mines is not None}
        broken = sorted(n for n in gains if n in miscounted or self._breaks_a_part(clues[n], flips))
        if self._system.mines is not None and not -can_take <= gain <= can_give:
            broken.append(_TOTAL)
        return broken

    def _breaks_a_part(self, clue: Clue, flips: list[int]) -> bool:
        if not clue.parts:
            return False
        mines = {cell for cell in clue.cells if (cell in self.mines) != (cell in flips)}
        return not all(part.holds(mines) for part in clue.parts)

    def _watched(self, cell: int) -> int:
        """Flipping a cell that few clues touch breaks few, which keeps the search narrow."""
        return len(self._touching.get(cell, ()))


def _fewest_to_break(rivals: list[list[int]]) -> int:
    """A lower bound: rivals that break no clue in common need a clue each."""
    taken, count = set[int](), 0
    for broken in rivals:
        if taken.isdisjoint(broken):
            taken.update(broken)
            count += 1
    return count
