"""Finding the easiest step, again and again as a position grows."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from heapq import heappop, heappush
from typing import NamedTuple

from mines.bits import Bits, bits_of, indices
from mines.constraints.engine import Engine
from mines.constraints.entail import forced_cells
from mines.constraints.smallest_reason import Core, smallest_core
from mines.constraints.system import Clue, Forced, System, components_of
from mines.constraints.tactics import Worksheet, one_clue, two_clues
from mines.deadline import paced


class Reason(NamedTuple):
    """These clues force these cells. `mines_left` is None unless they need the total to do it."""

    clues: Sequence[Clue]
    mines_left: int | None
    safe: Collection[int]
    mines: Collection[int]
    hidden: Bits = 0  # the cells among which the mines that are left lie

    @property
    def size(self) -> int:
        """How many clues, with the total counting as one."""
        return len(self.clues) + (self.mines_left is not None)


_Entry = tuple[int, int]
"""A clue's name and then its slot, so that entries sort by name."""


class Stepper:
    """The clues of a possible position, and queues of those that have changed.

    Among equally small reasons it takes the one whose clues have the lowest names.
    """

    def __init__(self, sheet: Worksheet, engine: Engine) -> None:
        """Between steps, the caller decides cells on the `sheet` and adds clues to it."""
        self.sheet, self.engine = sheet, engine
        self._backend_alone = replace(engine, tactics=False)  # for clues that defeat the tactics
        self._live: set[int] = set()  # the slots of clues that may have undecided cells
        self._slots_seen = 0
        self._ready: list[_Entry] = []  # a heap of clues whose count decides their cells
        self._unpaired: set[int] = set()
        self._fruitful: list[tuple[_Entry, _Entry]] = []  # a heap of pairs that may decide some
        self._untried_parts: set[int] = set()  # changed clues whose parts may decide some
        self._forced: dict[tuple[Clue, ...], tuple[list[int], list[int]]] = {}

    def easiest(self, spare_the_total: bool = False) -> Reason | None:
        """A smallest reason. With `spare_the_total`, one that uses the total is the last resort."""
        self._sort_changes()
        if reason := self._one_clue() or next(self.by_parts(), None):
            return reason
        if not spare_the_total:
            return self.total_alone() or self._two_clues() or self._search_with_total()
        reason = self._two_clues() or self._search_clues()
        if reason or self.sheet.mines_left is None:
            return reason
        return self.total_alone() or self._search_with_total()

    def take_the_ready(self) -> list[int]:
        """The slots of all the clues whose count decides their cells, which the caller must do."""
        self._sort_changes()
        ready, self._ready = self._ready, []
        return [slot for _, slot in sorted(set(ready)) if self.sheet.cells[slot]]

    def by_count(self, slot: int) -> Reason:
        clue = self.sheet.clue(slot)
        return _all_alike((clue,), None, clue.cells, are_mines=bool(clue.mines))

    def by_parts(self) -> Iterator[Reason]:
        """Each clue that decides cells by more than its count."""
        for _, slot in sorted(map(self._entry, self._untried_parts)):
            clue = self.sheet.clue(slot)
            safe, mines = self._forced_by([clue]) if clue.parts else ((), ())
            if safe or mines:
                yield Reason((clue,), None, safe, mines)
            else:
                self._untried_parts.remove(slot)

    def pairs(self) -> list[Reason]:
        """Each two clues whose counts decide cells."""
        self._find_pairs()
        found = {pair: self._by_pair(pair) for pair in paced(sorted(set(self._fruitful)))}
        self._fruitful = [pair for pair, reason in found.items() if reason]
        return list(filter(None, found.values()))

    def total_alone(self) -> Reason | None:
        left = self.sheet.mines_left
        if one_clue(self.sheet.cells_left, left) is None:
            return None
        hidden = self.sheet.hidden
        return _all_alike((), left, indices(hidden), are_mines=bool(left))._replace(hidden=hidden)

    def forced_by_clues(self) -> tuple[System, list[int], list[int]]:
        """The components that force something without the total, and the safe cells and mines."""
        # Most components are as they were at the last search, and so is what they force.
        known, self._forced = self._forced, {}
        for component in map(tuple, components_of(self._clues())):
            self._forced[component] = known.get(component) or self._forced_by(component)
        fruitful = [clue for clues, found in self._forced.items() if any(found) for clue in clues]
        safe = sorted(cell for cells, _ in self._forced.values() for cell in cells)
        mines = sorted(cell for _, cells in self._forced.values() for cell in cells)
        return _system(sorted(fruitful)), safe, mines

    def whole(self) -> System:
        return System(self._clues(), self.sheet.hidden, self.sheet.mines_left)

    def _sort_changes(self) -> None:
        sheet = self.sheet
        given, cells, need = sheet.given, sheet.cells, sheet.need
        for slot in paced(set(sheet.changed)):
            if not cells[slot]:
                continue
            clue = given[slot]
            if clue.parts:
                sheet.finds_a_count(slot)
            if not need[slot] or need[slot] == len(cells[slot]):  # the one-clue tactic applies
                heappush(self._ready, (clue.name, slot))
            else:
                self._unpaired.add(slot)
                if clue.parts:
                    self._untried_parts.add(slot)
        sheet.changed.clear()

    def _one_clue(self) -> Reason | None:
        ready, cells = self._ready, self.sheet.cells
        while ready and not cells[ready[0][1]]:
            heappop(ready)
        return self.by_count(ready[0][1]) if ready else None

    def _two_clues(self) -> Reason | None:
        self._find_pairs()
        while self._fruitful:
            if reason := self._by_pair(self._fruitful[0]):
                return reason
            heappop(self._fruitful)
        return None

    def _find_pairs(self) -> None:
        for slot in filter(self.sheet.cells.__getitem__, paced(self._unpaired)):
            for other, _ in self.sheet.fruitful_pairs(slot):
                a, b = self._entry(slot), self._entry(other)
                heappush(self._fruitful, (a, b) if a < b else (b, a))
        self._unpaired.clear()

    def _by_pair(self, pair: tuple[_Entry, _Entry]) -> Reason | None:
        (_, a), (_, b) = pair
        cells, need = self.sheet.cells, self.sheet.need
        if cells[a].isdisjoint(cells[b]):
            return None
        if not (found := two_clues(cells[a], need[a], cells[b], need[b])):
            return None
        safe, mines = map(sorted, found)
        return Reason((self.sheet.clue(a), self.sheet.clue(b)), None, safe, mines)

    def _search_clues(self) -> Reason | None:
        """A smallest reason without the total, when no clue and no two counts give one."""
        system, safe, mines = self.forced_by_clues()
        if not system.clues:
            return None
        least = 2 if any(clue.parts for clue in system.clues) else 3
        return reason_for(system, safe + mines, self.engine, least)

    def _search_with_total(self) -> Reason | None:
        system = self.whole()
        targets = one_of_each(system, forced_cells(system, self.engine))
        return reason_for(system, targets, self.engine, 2) if targets else None

    def _forced_by(self, clues: Sequence[Clue]) -> tuple[list[int], list[int]]:
        safe, mines = forced_cells(_system(clues), self._backend_alone)
        return indices(safe), indices(mines)

    def _clues(self) -> list[Clue]:
        cells = self.sheet.cells
        self._live.update(range(self._slots_seen, len(cells)))
        self._live, self._slots_seen = {slot for slot in self._live if cells[slot]}, len(cells)
        return sorted(clue for clue in map(self.sheet.clue, paced(self._live)) if clue.cells)

    def _entry(self, slot: int) -> _Entry:
        return self.sheet.given[slot].name, slot


def _all_alike(
    clues: Sequence[Clue], mines_left: int | None, cells: Collection[int], are_mines: bool
) -> Reason:
    safe, mines = ((), cells) if are_mines else (cells, ())
    return Reason(clues, mines_left, safe, mines)


def _system(clues: Sequence[Clue]) -> System:
    return System(list(clues), bits_of([cell for clue in clues for cell in clue.cells]), None)


def one_of_each(system: System, forced: Forced) -> list[int]:
    """The cells to find reasons for. Those that touch no clue are alike, so one speaks for all."""
    safe, mines, free = *forced, system.free()
    return indices(safe & ~free) + indices(mines & ~free) + indices((safe | mines) & free)[:1]


def reason_for(system: System, targets: Sequence[int], engine: Engine, least: int = 1) -> Reason:
    """The smallest reason for any of these forced cells, with everything that it decides."""
    return reason_of(smallest_core(system, targets, engine, least), system, engine)


def reason_of(core: Core, system: System, engine: Engine) -> Reason:
    """Some of a system's clues, with everything that they decide."""
    clues, uses_total = core
    left, hidden = (system.mines, system.hidden) if uses_total else (None, 0)
    safe, mines = forced_cells(System(clues, system.hidden, left), engine)
    return Reason(clues, left, indices(safe), indices(mines), hidden)
