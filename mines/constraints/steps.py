"""Finding the easiest step, again and again as a position grows."""

from collections.abc import Collection, Sequence
from heapq import heappop, heappush
from typing import NamedTuple

from mines.bits import bits_of, indices
from mines.constraints.engine import Engine
from mines.constraints.entail import forced_cells
from mines.constraints.rules import two_clues
from mines.constraints.smallest_reason import smallest_core
from mines.constraints.system import Clue, System


class Reason(NamedTuple):
    """These clues force these cells. `mines_left` is None unless they need the total to do it."""

    clues: Sequence[Clue]
    mines_left: int | None
    safe: Collection[int]
    mines: Collection[int]

    @property
    def size(self) -> int:
        """How many clues, with the total counting as one."""
        return len(self.clues) + (self.mines_left is not None)


class Stepper:
    """The clues of a possible position, and queues of those that have changed.

    Among equally small reasons it takes the first in reading order.
    """

    def __init__(self, system: System, engine: Engine) -> None:
        self.hidden, self._mines_left, self._engine = (
            set(indices(system.hidden)),
            system.mines,
            engine,
        )
        self._cells: dict[int, set[int]] = {}
        self._need: dict[int, int] = {}
        self._touching: dict[int, list[int]] = {}
        self._ready: list[int] = []  # a heap of clues that decide their cells alone
        self._unpaired: set[int] = set()
        self._fruitful: set[tuple[int, int]] = set()
        for clue in system.clues:
            self.add(*clue)

    def add(self, at: int, cells: Collection[int], mines: int) -> None:
        self._cells[at], self._need[at] = set(cells), mines
        for cell in cells:
            self._touching.setdefault(cell, []).append(at)
        self._changed(at)

    def learn(self, cell: int, is_mine: bool) -> None:
        self.hidden.remove(cell)
        if is_mine and self._mines_left is not None:
            self._mines_left -= 1
        for at in self._touching.pop(cell, ()):
            self._cells[at].remove(cell)
            self._need[at] -= is_mine
            self._changed(at)

    def easiest(self, spare_the_total: bool = False) -> Reason | None:
        """A smallest reason. With `spare_the_total`, one that uses the total is the last resort."""
        if reason := self._one_clue():
            return reason
        if not spare_the_total:
            return self._total_alone() or self._two_clues() or self._search(self._mines_left, 2)
        reason = self._two_clues() or self._search(None, 3)
        if reason or self._mines_left is None:
            return reason
        return self._total_alone() or self._search(self._mines_left, 2)

    def _changed(self, at: int) -> None:
        size = len(self._cells[at])
        if not size:
            del self._cells[at], self._need[at]
        elif 0 < self._need[at] < size:
            self._unpaired.add(at)
        else:
            heappush(self._ready, at)

    def _clue(self, at: int) -> Clue:
        return Clue(at, tuple(sorted(self._cells[at])), self._need[at])

    def _one_clue(self) -> Reason | None:
        while self._ready and self._ready[0] not in self._cells:
            heappop(self._ready)
        if not self._ready:
            return None
        clue = self._clue(self._ready[0])
        return Reason((clue,), None, *(((), clue.cells) if clue.mines else (clue.cells, ())))

    def _total_alone(self) -> Reason | None:
        if not self.hidden or self._mines_left not in (0, len(self.hidden)):
            return None
        cells = sorted(self.hidden)
        return Reason((), self._mines_left, *(((), cells) if self._mines_left else (cells, ())))

    def _two_clues(self) -> Reason | None:
        cells, need = self._cells, self._need
        for a in self._unpaired & cells.keys():
            for b in {b for cell in cells[a] for b in self._touching[cell]}:
                if two_clues(cells[a], need[a], cells[b], need[b]):
                    self._fruitful.add((min(a, b), max(a, b)))
        self._unpaired.clear()
        while self._fruitful:
            a, b = pair = min(self._fruitful)
            if a in cells and b in cells and not cells[a].isdisjoint(cells[b]):
                found = two_clues(cells[a], need[a], cells[b], need[b])
                if found:
                    return Reason((self._clue(a), self._clue(b)), None, *map(sorted, found))
            self._fruitful.remove(pair)
        return None

    def _search(self, mines_left: int | None, least: int) -> Reason | None:
        system = System([*map(self._clue, sorted(self._cells))], bits_of(self.hidden), mines_left)
        safe, mines = forced_cells(system, self._engine)
        # Cells that touch no clue are all alike, so one of them speaks for the rest.
        free = system.free()
        targets = (
            indices(safe & ~free) + indices(mines & ~free) + indices((safe | mines) & free)[:1]
        )
        return reason_for(system, targets, self._engine, least) if targets else None


def reason_for(system: System, targets: Sequence[int], engine: Engine, least: int = 1) -> Reason:
    """The smallest reason for any of these forced cells, with everything that it decides."""
    clues, uses_total = smallest_core(system, targets, engine, least)
    core = System(clues, system.hidden, system.mines if uses_total else None)
    safe, mines = forced_cells(core, engine)
    return Reason(clues, core.mines, indices(safe), indices(mines))
