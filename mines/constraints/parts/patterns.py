"""A count of patterns, such as "these three are mines" or "these four are safe"."""

from collections.abc import Container, Iterable, Mapping, Set
from typing import NamedTuple

from mines.bits import Bits, bits_of
from mines.constraints.encoder import Encoder
from mines.constraints.parts.sums import encode_sum
from mines.deadline import paced

Pattern = tuple[tuple[int, bool], ...]
"""Cells, each with whether it is a mine. It occurs in a layout that agrees with it on all."""

_Term = tuple[Pattern, bool]
"""A pattern, and whether it counts by occurring or by not occurring."""


class Patterns(NamedTuple):
    """Some number n of the `terms` count, for which bit n is `allowed`. See `Patterns.of`."""

    cells: tuple[int, ...]
    terms: tuple[_Term, ...]
    allowed: Bits

    @classmethod
    def of(
        cls,
        patterns: Iterable[Mapping[int, bool]],
        values: Container[int],
        minus: Iterable[Mapping[int, bool]] = (),
    ) -> "Patterns":
        """The `patterns` that occur, less those of `minus` that do, come to one of `values`."""
        added = [(tuple(pattern.items()), True) for pattern in patterns]
        taken = [(tuple(pattern.items()), False) for pattern in minus]
        sums = range(len(added) + len(taken) + 1)
        return _made(added + taken, bits_of([n for n in sums if n - len(taken) in values]))

    @property
    def is_broken(self) -> bool:
        return not self.allowed

    @property
    def counts(self) -> None:
        """It asks for more than a number of mines."""

    def holds(self, mines: Container[int]) -> bool:
        counted = 0
        for pattern, by_occurring in self.terms:
            counted += all((cell in mines) == mine for cell, mine in pattern) == by_occurring
        return bool(self.allowed >> counted & 1)

    def narrowed(
        self, undecided: Container[int], mines: Container[int], count: int | None
    ) -> "Patterns | None":
        """None if it can no longer be broken."""
        decided = {cell: cell in mines for cell in self.cells if cell not in undecided}
        terms, allowed = [], self.allowed
        for pattern, by_occurring in paced(self.terms):
            if all(decided.get(cell, mine) == mine for cell, mine in pattern):
                terms.append((tuple([at for at in pattern if at[0] not in decided]), by_occurring))
            elif not by_occurring:
                allowed >>= 1
        return _made(terms, allowed)._unless_met()

    def ignoring(self, cells: Set[int]) -> "Patterns | None":
        """A pattern with one of these cells may count or not, as suits."""
        terms = [term for term in self.terms if cells.isdisjoint(dict(term[0]))]
        allowed = self.allowed
        for _ in range(len(self.terms) - len(terms)):
            allowed |= allowed >> 1
        return _made(terms, allowed)._unless_met()

    def encode(self, encoder: Encoder, count: int | None) -> None:
        literals = []
        for pattern, by_occurring in paced(self.terms):
            occurs = encoder.all_of([encoder.literal(cell, mine) for cell, mine in pattern])
            literals.append(occurs if by_occurring else -occurs)
        if self.allowed == (2 << len(literals)) - 2:
            encoder.require_any(literals)
        else:
            encode_sum(encoder, encoder.distinct(literals), self.allowed)

    def _unless_met(self) -> "Patterns | None":
        return None if self.allowed.bit_count() > len(self.terms) else self


def _made(terms: list[_Term], allowed: Bits) -> Patterns:
    """A pattern with no cell always occurs, and so is taken out."""
    allowed >>= terms.count(((), True))
    terms = [term for term in terms if term[0]]
    cells = sorted({cell for pattern, _ in terms for cell, _ in pattern})
    return Patterns(tuple(cells), tuple(terms), allowed & (2 << len(terms)) - 1)
