"""Finding the easiest step, again and again as a position grows."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from heapq import heappop, heappush
from typing import NamedTuple

from mines.bits import Bits, bits_of, indices
from mines.constraints.engine import Engine
from mines.constraints.entail import forced_cells
from mines.constraints.smallest_reason import smallest_core
from mines.constraints.system import Clue, System, components_of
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
        self._sheet, self._engine = sheet, engine
        self._backend_alone = replace(engine, tactics=False)  # for clues that defeat the tactics
        self._live: set[int] = set()  # the slots of clues that have undecided cells
        self._ready: list[_Entry] = []  # a heap of clues whose count decides their cells
        self._unpaired: set[int] = set()
        self._fruitful: list[tuple[_Entry, _Entry]] = []  # a heap of pairs that may decide some
        self._untried_parts: set[int] = set()  # changed clues whose parts may decide some
        self._forced: dict[tuple[Clue, ...], tuple[list[int], list[int]]] = {}

    def easiest(self, spare_the_total: bool = False) -> Reason | None:
        """A smallest reason. With `spare_the_total`, one that uses the total is the last resort."""
        self._sort_changes()
        if reason := self._one_clue() or self._one_clue_by_its_parts():
            return reason
        if not spare_the_total:
            return self._total_alone() or self._two_clues() or self._search_with_total()
        reason = self._two_clues() or self._search_clues()
        if reason or self._sheet.mines_left is None:
            return reason
        return self._total_alone() or self._search_with_total()

    def easy_cells(self) -> set[int]:
        """Every cell that one clue or two decide now by their counts: the moves in plain sight."""
        self._sort_changes()
        cells = {cell for _, slot in paced(self._ready) for cell in self._sheet.cells[slot]}
        self._find_pairs()
        for (_, a), (_, b) in paced(self._fruitful):
            cells.update(*self._decided_by(a, b) or ())
        return cells

    def _sort_changes(self) -> None:
        sheet, live = self._sheet, self._live
        given, cells, need = sheet.given, sheet.cells, sheet.need
        for slot in paced(set(sheet.changed)):
            if not (size := len(cells[slot])):
                live.discard(slot)
                continue
            live.add(slot)
            name, _, _, parts = given[slot]
            if parts:
                sheet.finds_a_count(slot)
            if need[slot] in (0, size):  # the one-clue tactic applies
                heappush(self._ready, (name, slot))
            else:
                self._unpaired.add(slot)
                if parts:
                    self._untried_parts.add(slot)
        sheet.changed.clear()

    def _one_clue(self) -> Reason | None:
        while self._ready and self._ready[0][1] not in self._live:
            heappop(self._ready)
        if not self._ready:
            return None
        clue = self._sheet.clue(self._ready[0][1])
        return _all_alike((clue,), None, clue.cells, are_mines=bool(clue.mines))

    def _one_clue_by_its_parts(self) -> Reason | None:
        for _, slot in sorted(map(self._entry, self._untried_parts)):
            clue = self._sheet.clue(slot)
            safe, mines = self._forced_by([clue]) if clue.parts else ((), ())
            if safe or mines:
                return Reason((clue,), None, safe, mines)
            self._untried_parts.remove(slot)
        return None

    def _total_alone(self) -> Reason | None:
        left = self._sheet.mines_left
        if one_clue(self._sheet.cells_left, left) is None:
            return None
        hidden = self._sheet.hidden
        return _all_alike((), left, indices(hidden), are_mines=bool(left))._replace(hidden=hidden)

    def _two_clues(self) -> Reason | None:
        self._find_pairs()
        while self._fruitful:
            (_, a), (_, b) = self._fruitful[0]
            if found := self._decided_by(a, b):
                safe, mines = map(sorted, found)
                return Reason((self._sheet.clue(a), self._sheet.clue(b)), None, safe, mines)
            heappop(self._fruitful)
        return None

    def _find_pairs(self) -> None:
        for slot in paced(self._unpaired):
            for other, _ in self._sheet.fruitful_pairs(slot):
                a, b = self._entry(slot), self._entry(other)
                heappush(self._fruitful, (a, b) if a < b else (b, a))
        self._unpaired.clear()

    def _decided_by(self, a: int, b: int) -> tuple[Collection[int], Collection[int]] | None:
        cells, need = self._sheet.cells, self._sheet.need
        if cells[a].isdisjoint(cells[b]):
            return None
        return two_clues(cells[a], need[a], cells[b], need[b])

    def _search_clues(self) -> Reason | None:
        """A smallest reason without the total, when no clue and no two counts give one."""
        clues = self._clues()
        # Most components are as they were at the last search, and so is what they force.
        known, self._forced = self._forced, {}
        for component in map(tuple, components_of(clues)):
            self._forced[component] = known.get(component) or self._forced_by(component)
        fruitful = [clue for clues, found in self._forced.items() if any(found) for clue in clues]
        if not fruitful:
            return None
        safe = sorted(cell for cells, _ in self._forced.values() for cell in cells)
        mines = sorted(cell for _, cells in self._forced.values() for cell in cells)
        least = 2 if any(clue.parts for clue in fruitful) else 3
        return reason_for(_system(sorted(fruitful)), safe + mines, self._engine, least)

    def _search_with_total(self) -> Reason | None:
        system = System(self._clues(), self._sheet.hidden, self._sheet.mines_left)
        safe, mines = forced_cells(system, self._engine)
        # Cells that touch no clue are all alike, so one of them speaks for the rest.
        free = system.free()
        one_free = indices((safe | mines) & free)[:1]
        targets = indices(safe & ~free) + indices(mines & ~free) + one_free
        return reason_for(system, targets, self._engine, 2) if targets else None

    def _forced_by(self, clues: Sequence[Clue]) -> tuple[list[int], list[int]]:
        safe, mines = forced_cells(_system(clues), self._backend_alone)
        return indices(safe), indices(mines)

    def _clues(self) -> list[Clue]:
        return sorted(clue for clue in map(self._sheet.clue, paced(self._live)) if clue.cells)

    def _entry(self, slot: int) -> _Entry:
        return self._sheet.given[slot].name, slot


def _all_alike(
    clues: Sequence[Clue], mines_left: int | None, cells: Collection[int], are_mines: bool
) -> Reason:
    safe, mines = ((), cells) if are_mines else (cells, ())
    return Reason(clues, mines_left, safe, mines)


def _system(clues: Sequence[Clue]) -> System:
    return System(list(clues), bits_of([cell for clue in clues for cell in clue.cells]), None)


def reason_for(system: System, targets: Sequence[int], engine: Engine, least: int = 1) -> Reason:
    """The smallest reason for any of these forced cells, with everything that it decides."""
    clues, uses_total = smallest_core(system, targets, engine, least)
    core = System(clues, system.hidden, system.mines if uses_total else None)
    safe, mines = forced_cells(core, engine)
    return Reason(clues, core.mines, indices(safe), indices(mines), core.hidden * uses_total)
