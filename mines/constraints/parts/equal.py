"""Groups of cells that must hold equally many mines."""

from collections.abc import Container, Iterable, Sequence, Set
from typing import NamedTuple

from mines.constraints.encoder import Encoder
from mines.deadline import paced

_Group = tuple[tuple[int, ...], int]
"""A group's undecided cells, and the mines that have been found in it."""


class Equal(NamedTuple):
    """The `groups` share no cell, and each holds one same number of mines, from `low` to `high`."""

    cells: tuple[int, ...]
    groups: tuple[_Group, ...]
    low: int
    high: int

    @classmethod
    def of(cls, groups: Iterable[Sequence[int]]) -> "Equal":
        whole = [(tuple(group), 0) for group in groups]
        return _made(whole, 0, max(len(group) for group, _ in whole))

    @property
    def is_broken(self) -> bool:
        return self.low > self.high

    @property
    def counts(self) -> None:
        """It asks for more than a number of mines."""

    def holds(self, mines: Container[int]) -> bool:
        return self.narrowed((), mines, None) is None

    def narrowed(
        self, undecided: Container[int], mines: Container[int], count: int | None
    ) -> "Equal | None":
        """None if it can no longer be broken."""
        groups = []
        for cells, found in paced(self.groups):
            found += sum([cell in mines for cell in cells if cell not in undecided])
            groups.append((tuple([cell for cell in cells if cell in undecided]), found))
        rest = _made(groups, self.low, self.high)
        return rest if rest.cells or rest.is_broken else None

    def ignoring(self, cells: Set[int]) -> "Equal | None":
        """Without the groups that have any of these cells."""
        groups = [group for group in self.groups if cells.isdisjoint(group[0])]
        return _made(groups, self.low, self.high) if groups else None

    def encode(self, encoder: Encoder, count: int | None) -> None:
        """One slack, which all the groups share, brings each of them up to `high`."""
        slack = encoder.staircase(self.high - self.low)
        for cells, found in paced(self.groups):
            need = self.high - found
            encoder.require(encoder.variables_of(cells) + slack, need, need)
        encoder.await_total(self)

    def encode_with_total(self, encoder: Encoder, mines: int) -> None:
        """Sharing the total out is one division here, and a pigeonhole proof for a solver."""
        share, spare = divmod(mines + sum(found for _, found in self.groups), len(self.groups))
        if spare:
            encoder.require_any([])
        for cells, found in paced(self.groups):
            encoder.require(encoder.variables_of(cells), share - found, share - found)


def _made(groups: list[_Group], low: int, high: int) -> Equal:
    """Each group narrows the range. One with no undecided cell then has no more to say."""
    for cells, found in groups:
        low, high = max(low, found), min(high, found + len(cells))
    cells = tuple(sorted(cell for group, _ in groups for cell in group))
    return Equal(cells, tuple(group for group in groups if group[0]), low, high)
