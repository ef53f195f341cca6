"""The one-clue and two-clue tactics. They are sound and quick, and leave the rest to a backend.

They reason from exact counts alone. A clue's other parts are carried along, and checked.
"""

from collections.abc import Collection, Iterator, Set
from itertools import count
from math import inf

from mines.bits import Bits, bits_of
from mines.constraints.system import Clue, Impossible, System, narrowed, watchers
from mines.deadline import Deadline, paced

Decided = tuple[Set[int], Set[int]]
"""Safe cells, and mines."""

_CLUES_BETWEEN_CHECKS = 1024  # of the clock
# What a clue with no count is said to need. No number of cells equals it, so no tactic applies.
_NO_COUNT = inf


def one_clue(size: int, mines: float | None) -> bool | None:
    """True if `mines` among `size` cells makes them all mines, False if all safe, or else None."""
    if size and mines in (0, size):
        return mines == size
    return None


def two_clues(a: Set[int], a_mines: float, b: Set[int], b_mines: float) -> Decided | None:
    """What two overlapping clues force, if anything.

    When one clue needs as many more mines than the other as it has cells of its own, its own cells
    are all mines and the other's own cells are all safe.
    """
    if a != b:
        if a_mines >= b_mines and a_mines - b_mines == len(a - b):
            return b - a, a - b
        if b_mines >= a_mines and b_mines - a_mines == len(b - a):
            return a - b, b - a
    return None


class Worksheet:
    """Clues that shrink as their cells are decided. Each keeps its slot: its place in the lists."""

    def __init__(self, system: System) -> None:
        self.given, self._system = list(system.clues), system
        self.cells = [set(clue.cells) for clue in paced(self.given)]
        self.need = [_NO_COUNT if clue.mines is None else clue.mines for clue in self.given]
        self.safe: set[int] = set()
        self.mines: set[int] = set()
        self.changed = list(range(len(self.given)))
        """The slots that no tactic has looked at since they last changed."""
        self._touching = watchers(self.given)
        self._unpaired: set[int] = set()
        self._news: list[int] = []
        self._narrowed: dict[int, Clue] = {}  # each clue with parts, as it last stood

    def add(self, clue: Clue) -> None:
        """Take in one more clue about undecided cells."""
        slot, touching = len(self.given), self._touching
        _, cells, mines, _ = clue
        self.given.append(clue)
        self.cells.append(set(cells))
        self.need.append(_NO_COUNT if mines is None else mines)
        self.changed.append(slot)
        for cell in cells:
            touching[cell].append(slot)

    def decide(self, decided: Collection[int], is_mine: bool) -> None:
        (self.mines if is_mine else self.safe).update(decided)
        cells, need, changed = self.cells, self.need, self.changed
        fresh = tuple(decided)
        self._news += fresh
        for cell in paced(fresh):
            slots = self._touching.pop(cell, ())
            changed += slots
            for slot in slots:
                cells[slot].remove(cell)
            for slot in slots if is_mine else ():
                need[slot] -= 1

    def take_news(self) -> list[int]:
        """The cells that have been decided since this was last asked."""
        news, self._news = self._news, []
        return news

    def clue(self, slot: int) -> Clue:
        """A clue as it now stands."""
        given, cells = self.given[slot], self.cells[slot]
        if len(cells) == len(given.cells):
            return given
        if given.mines is None or given.parts:
            last = self._narrowed.get(slot, given)
            if len(cells) < len(last.cells):
                last = self._narrowed[slot] = narrowed(last, cells, self.mines)
            return last
        return Clue(given.name, tuple(sorted(cells)), int(self.need[slot]))

    def finds_a_count(self, slot: int) -> bool:
        """Whether a clue that had no count has now come down to one. If so, it is put to use."""
        if self.need[slot] != _NO_COUNT or (need := self.clue(slot).mines) is None:
            return False
        self.need[slot] = need
        return True

    @property
    def hidden(self) -> Bits:
        return self._system.hidden ^ bits_of(self.safe | self.mines)

    @property
    def cells_left(self) -> int:
        return self._system.hidden.bit_count() - len(self.safe) - len(self.mines)

    @property
    def mines_left(self) -> int | None:
        return None if self._system.mines is None else self._system.mines - len(self.mines)

    def rest(self) -> System:
        """What is left to decide."""
        clues = (self.clue(slot) for slot, cells in enumerate(paced(self.cells)) if cells)
        return System([clue for clue in clues if clue.cells], self.hidden, self.mines_left)

    def fruitful_pairs(self, slot: int) -> Iterator[tuple[int, Decided]]:
        """Each clue that forces something together with this one, and what they force."""
        cells, need = self.cells, self.need
        own, own_need = cells[slot], need[slot]
        for other in paced({other for cell in own for other in self._touching[cell]}):
            if other != slot and (found := two_clues(own, own_need, cells[other], need[other])):
                yield other, found

    def run_singles(self, deadline: Deadline) -> None:
        """Apply the one-clue tactic until it stalls. Raises Impossible."""
        cells, need, changed = self.cells, self.need, self.changed
        for done in count():
            if not changed:
                return
            if not done % _CLUES_BETWEEN_CHECKS:
                deadline.check()
            slot = changed.pop()
            size = len(cells[slot])
            if 0 < need[slot] < size:
                self._unpaired.add(slot)
            elif (is_mine := one_clue(size, need[slot])) is not None:
                self.decide(cells[slot], is_mine)
            elif need[slot] or self.given[slot].parts:
                if self.clue(slot).is_broken:
                    raise Impossible(self.given[slot].name)
                if self.finds_a_count(slot):
                    changed.append(slot)

    def take_a_pair(self, deadline: Deadline) -> bool:
        """Apply the two-clue tactic once, after the singles. False if it has stalled."""
        while self._unpaired:
            deadline.check()
            slot = self._unpaired.pop()
            for _, (safe, mines) in self.fruitful_pairs(slot):
                self.decide(safe, False)
                self.decide(mines, True)
                self._unpaired.add(slot)
                return True
        return False


def apply_tactics(
    system: System, deadline: Deadline, pairs: bool = True
) -> tuple[set[int], set[int], System]:
    """Apply the tactics until they stall. Return the safe cells, the mines and what is left."""
    sheet = Worksheet(system)
    sheet.run_singles(deadline)
    while pairs and sheet.take_a_pair(deadline):
        sheet.run_singles(deadline)
    return sheet.safe, sheet.mines, sheet.rest()
