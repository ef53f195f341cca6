"""Changing a layout so that one cell flips, while a few counts stay as they are.

Cells that lie in just the same counts are alike, so they form a group, and all that matters of a
group is how many mines it gains or loses. With six counts there are at most 63 groups, however
many cells there are, and a search over their gains is far cheaper than starting a solver.
"""

from collections.abc import Callable, Container, Iterable, Sequence
from typing import NamedTuple


class _Group(NamedTuple):
    counts: tuple[int, ...]  # the list positions of the counts that hold these cells
    safe: list[int]
    mines: list[int]


def balanced_flips(
    counts: Sequence[Iterable[int]], mines: Container[int], target: int, cost: Callable[[int], int]
) -> list[int] | None:
    """Cells to flip, the target among them, after which each of `counts` holds as many mines.

    Among cells that are alike, those of least `cost` are taken. None if it cannot be done.
    """
    memberships: dict[int, tuple[int, ...]] = {}
    for number, cells in enumerate(counts):
        for cell in cells:
            memberships[cell] = (*memberships.get(cell, ()), number)
    excess = [0] * len(counts)
    for number in memberships.pop(target, ()):
        excess[number] = -1 if target in mines else 1
    groups: dict[tuple[int, ...], _Group] = {}
    for cell, numbers in memberships.items():
        group = groups.get(numbers) or groups.setdefault(numbers, _Group(numbers, [], []))
        (group.mines if cell in mines else group.safe).append(cell)

    gains = _Balance(list(groups.values()), excess).gains()
    if gains is None:
        return None
    flips = [target]
    for group, gain in gains:
        flips += sorted(group.safe if gain > 0 else group.mines, key=cost)[: abs(gain)]
    return flips


class _Balance:
    """A depth-first search for each group's gain, until no count has an excess."""

    def __init__(self, groups: list[_Group], excess: list[int]) -> None:
        self._groups, self._excess = groups, excess
        # How far the groups that have no gain yet could still move each count, down and up.
        self._can_lose, self._can_gain = [0] * len(excess), [0] * len(excess)
        for group in groups:
            self._count_on(group, 1)

    def gains(self) -> list[tuple[_Group, int]] | None:
        limits = zip(self._can_gain, self._excess, self._can_lose, strict=True)
        in_reach = all(-can_gain <= excess <= can_lose for can_gain, excess, can_lose in limits)
        return self._from(0) if in_reach else None

    def _from(self, place: int) -> list[tuple[_Group, int]] | None:
        """Gains for the groups from `place` on, each as small as will do."""
        excess = self._excess
        if not any(excess):
            return []
        group = self._groups[place]
        self._count_on(group, -1)
        # Leave each count an excess that the later groups can still undo.
        low, high = -len(group.mines), len(group.safe)
        for number in group.counts:
            low = max(low, -self._can_gain[number] - excess[number])
            high = min(high, self._can_lose[number] - excess[number])
        for gain in sorted(range(low, high + 1), key=abs):
            for number in group.counts:
                excess[number] += gain
            if (later := self._from(place + 1)) is not None:
                return [*later, (group, gain)] if gain else later
            for number in group.counts:
                excess[number] -= gain
        self._count_on(group, 1)
        return None

    def _count_on(self, group: _Group, sign: int) -> None:
        for number in group.counts:
            self._can_lose[number] += sign * len(group.mines)
            self._can_gain[number] += sign * len(group.safe)
