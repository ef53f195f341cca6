"""A weighted sum of mines, with the values that it may take."""

from collections.abc import Collection, Container, Sequence
from itertools import chain, compress, pairwise
from typing import NamedTuple

from mines.bits import Bits, bits_of, first, indices
from mines.constraints.encoder import Encoder


class Sum(NamedTuple):
    """The weights of the mines among `cells` come to a number n for which bit n is `allowed`.

    With no `weights`, each is 1. A negative weight counts its size when its cell is safe, which
    keeps every sum at 0 or more. `Sum.of` takes the ordinary signed sum.
    """

    cells: tuple[int, ...]
    allowed: Bits
    weights: tuple[int, ...] = ()

    @classmethod
    def of(cls, cells: Sequence[int], values: Container[int], weights: Sequence[int] = ()) -> "Sum":
        """The weights of the mines, which may have either sign, come to one of `values`."""
        weights = weights or [1] * len(cells)
        least, most = sum(w for w in weights if w < 0), sum(w for w in weights if w > 0)
        allowed = bits_of([n - least for n in range(least, most + 1) if n in values])
        counted = tuple(compress(cells, weights))
        return cls(counted, allowed, () if {*weights} <= {0, 1} else tuple(filter(None, weights)))

    @classmethod
    def ban(cls, cells: tuple[int, ...]) -> "Sum":
        """These cells are not all mines."""
        return cls(cells, (1 << len(cells)) - 1)

    @property
    def is_broken(self) -> bool:
        return not self.allowed

    @property
    def counts(self) -> list[int] | None:
        """The numbers of mines that it allows, if it asks for nothing else."""
        return None if self.weights else indices(self.allowed)

    def holds(self, mines: Container[int]) -> bool:
        return bool(self.allowed >> self._added_by(mines) & 1)

    def narrowed(
        self, undecided: Container[int], mines: Container[int], count: int | None
    ) -> "Sum | None":
        """None if it can no longer be broken, given the `count` that its clue still needs."""
        cells = tuple([cell for cell in self.cells if cell in undecided])
        if self.weights:
            allowed = self.allowed >> self._added_by(mines, undecided)
            weights = tuple(compress(self.weights, map(undecided.__contains__, self.cells)))
            possible = _sums_of(weights)
        else:
            found = [cell for cell in self.cells if cell in mines and cell not in undecided]
            allowed, weights = self.allowed >> len(found), ()
            most = len(cells) if count is None or count > len(cells) else max(count, 0)
            possible = (2 << most) - 1
        return Sum(cells, allowed & possible, weights) if possible & ~allowed else None

    def as_equation(self) -> tuple[Sequence[int], Collection[int]]:
        """Each cell's weight, and the sums that are allowed."""
        return self.weights or [1] * len(self.cells), indices(self.allowed)

    def encode(self, encoder: Encoder, count: int | None) -> None:
        encode_sum(encoder, encoder.variables_of(self.cells), self.allowed, self.weights)

    def _added_by(self, mines: Container[int], undecided: Container[int] = ()) -> int:
        """What the decided cells come to."""
        terms = zip(self.cells, self.weights or [1] * len(self.cells), strict=True)
        return sum([abs(w) for at, w in terms if at not in undecided and (at in mines) == (w > 0)])


def encode_sum(
    encoder: Encoder, terms: list[int], allowed: Bits, weights: Sequence[int] = ()
) -> None:
    """A weight of w is w copies of a literal. Gaps among the sums are bridged by a slack."""
    low, high = first(allowed), allowed.bit_length() - 1
    between = (2 << high) - (1 << low)
    if weights:
        between &= _sums_of(weights)
        terms = [
            copy
            for term, weight in zip(terms, weights, strict=True)
            for copy in encoder.copies(term if weight > 0 else -term, abs(weight))
        ]
    if between & ~allowed:
        # Each step is true if the sum is below the next allowed one, and makes up the gap.
        gaps = [above - below for below, above in pairwise(indices(allowed))]
        slack = map(encoder.copies, encoder.staircase(len(gaps)), gaps)
        terms = [*terms, *chain.from_iterable(slack)]
        low = high
    encoder.require(terms, low, high)


def _sums_of(weights: Sequence[int]) -> Bits:
    """Bit n is set if the sizes of some of the weights come to n."""
    sums = 1
    for weight in weights:
        sums |= sums << abs(weight)
    return sums
