"""The one-clue and two-clue rules. They are sound and quick, and leave the rest to a backend.

They reason from the counts alone. A clue's bans are carried along, and checked.
"""

from collections.abc import Collection, Iterable, Iterator, Set
from itertools import count

from mines.bits import bits_of
from mines.constraints.system import Clue, Impossible, System, narrowed, watchers
from mines.deadline import Deadline, paced

Decided = tuple[Set[int], Set[int]]
"""Safe cells, and mines."""

_CLUES_BETWEEN_CHECKS = 1024  # of the clock


def one_clue(size: int, mines: int) -> bool | None:
    """True if `mines` among `size` cells makes them all mines, False if all safe, or else None."""
    if size and mines in (0, size):
        return mines > 0
    return None


def two_clues(a: Set[int], a_mines: int, b: Set[int], b_mines: int) -> Decided | None:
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

    def __init__(self, clues: Iterable[Clue] = ()) -> None:
        self.given = list(clues)
        self.cells = [set(clue.cells) for clue in paced(self.given)]
        self.need = [clue.mines for clue in self.given]
        self.safe: set[int] = set()
        self.mines: set[int] = set()
        self.changed = list(range(len(self.given)))
        """The slots that no rule has looked at since they last changed."""
        self._touching = watchers(self.given)
        self._unpaired: set[int] = set()
        self._news: list[int] = []
        self._narrowed: dict[int, Clue] = {}  # each clue with bans, as it last stood

    def add(self, clue: Clue) -> None:
        """Take in one more clue about undecided cells."""
        slot = len(self.given)
        self.given.append(clue)
        self.cells.append(set(clue.cells))
        self.need.append(clue.mines)
        self.changed.append(slot)
        for cell in clue.cells:
            self._touching.setdefault(cell, []).append(slot)

    def decide(self, decided: Collection[int], is_mine: bool) -> None:
        (self.mines if is_mine else self.safe).update(decided)
        cells, need, changed = self.cells, self.need, self.changed
        fresh = tuple(decided)
        self._news += fresh
        for cell in paced(fresh):
            for slot in self._touching.pop(cell, ()):
                cells[slot].remove(cell)
                need[slot] -= is_mine
                changed.append(slot)

    def take_news(self) -> list[int]:
        """The cells that have been decided since this was last asked."""
        news, self._news = self._news, []
        return news

    def clue(self, slot: int) -> Clue:
        """A clue as it now stands."""
        given, cells = self.given[slot], self.cells[slot]
        if len(cells) == len(given.cells):
            return given
        if given.bans:
            last = self._narrowed.get(slot, given)
            if len(cells) < len(last.cells):
                last = self._narrowed[slot] = narrowed(last, cells, self.mines)
            return last
        return Clue(given.name, tuple(sorted(cells)), self.need[slot])

    def open_clues(self) -> list[Clue]:
        """The clues that still have undecided cells."""
        return [self.clue(slot) for slot, cells in enumerate(paced(self.cells)) if cells]

    def fruitful_pairs(self, slot: int) -> Iterator[tuple[int, Decided]]:
        """Each clue that forces something together with this one, and what they force."""
        cells, need = self.cells, self.need
        own, own_need = cells[slot], need[slot]
        for other in paced({other for cell in own for other in self._touching[cell]}):
            if found := two_clues(own, own_need, cells[other], need[other]):
                yield other, found

    def run_singles(self, deadline: Deadline) -> None:
        """Apply the one-clue rule until it stalls. Raises Impossible."""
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
            elif need[slot] or (self.given[slot].bans and self.clue(slot).is_broken):
                raise Impossible(self.given[slot].name)

    def take_a_pair(self, deadline: Deadline) -> bool:
        """Apply the two-clue rule once, after the singles. False if it has stalled."""
        while self._unpaired:
            deadline.check()
            slot = self._unpaired.pop()
            for _, (safe, mines) in self.fruitful_pairs(slot):
                self.decide(safe, False)
                self.decide(mines, True)
                self._unpaired.add(slot)
                return True
        return False


def apply_rules(
    system: System, deadline: Deadline, pairs: bool = True
) -> tuple[set[int], set[int], System]:
    """Run the rules until they stall. Return the safe cells, the mines and what is left."""
    sheet = Worksheet(system.clues)
    sheet.run_singles(deadline)
    while pairs and sheet.take_a_pair(deadline):
        sheet.run_singles(deadline)
    safe, mines = sheet.safe, sheet.mines
    total = None if system.mines is None else system.mines - len(mines)
    return safe, mines, System(sheet.open_clues(), system.hidden ^ bits_of(safe | mines), total)
