"""The parts that a clue is made of, beyond its count: weighted sums, and tables.

Each kind of part can say whether a layout meets it, what is left of it once some cells are decided,
how a backend is told of it, and how the counter is.
"""

from collections.abc import Collection, Container, Sequence
from itertools import combinations, compress, pairwise
from math import comb
from typing import NamedTuple

from mines.bits import Bits, bits_of, first, indices
from mines.constraints.encoder import Encoder

_MOST_BANS = 100  # for one table; past this, a variable for each allowed row is smaller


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
        """A weight of w is w copies of a variable. Gaps among the sums are bridged by a slack."""
        terms = encoder.variables_of(self.cells)
        low, high = first(self.allowed), self.allowed.bit_length() - 1
        between = (2 << high) - (1 << low)
        if self.weights:
            between &= _sums_of(self.weights)
            terms = [
                copy
                for term, weight in zip(terms, self.weights, strict=True)
                for copy in encoder.copies(term if weight > 0 else encoder.negation(term), weight)
            ]
        if between & ~self.allowed:
            # Each step is true if the sum is below the next allowed one, and makes up the gap.
            gaps = [above - below for below, above in pairwise(indices(self.allowed))]
            steps = [encoder.helper() for _ in gaps]
            for step, gap in zip(steps, gaps, strict=True):
                terms += encoder.copies(step, gap)
            for step, next_step in pairwise(steps):
                encoder.add([step, encoder.negation(next_step)], 0, 1)
            low = high
        encoder.add(terms, low, high)

    def _added_by(self, mines: Container[int], undecided: Container[int] = ()) -> int:
        """What the decided cells come to."""
        terms = zip(self.cells, self.weights or [1] * len(self.cells), strict=True)
        return sum([abs(w) for at, w in terms if at not in undecided and (at in mines) == (w > 0)])


class Table(NamedTuple):
    """The mines among `cells` are one of the `rows`. Bit n of a row is set if cell n is a mine."""

    cells: tuple[int, ...]
    rows: frozenset[Bits]

    @property
    def is_broken(self) -> bool:
        return not self.rows

    @property
    def counts(self) -> None:
        """A table asks for more than a number of mines."""

    def holds(self, mines: Container[int]) -> bool:
        return sum([1 << n for n, cell in enumerate(self.cells) if cell in mines]) in self.rows

    def narrowed(
        self, undecided: Container[int], mines: Container[int], count: int | None
    ) -> "Table | None":
        """None if it can no longer be broken. With a `count`, it has all of its clue's cells."""
        cells, rows = list(self.cells), self.rows
        for n in reversed(range(len(cells))):
            if cells[n] not in undecided:
                # Keep the rows that agree with the cell, and close up its column.
                value, below = cells.pop(n) in mines, (1 << n) - 1
                rows = frozenset([r >> 1 & ~below | r & below for r in rows if r >> n & 1 == value])
        possible = 1 << len(cells)
        if count is not None:
            rows = frozenset([row for row in rows if row.bit_count() == count])
            possible = comb(len(cells), count) if count >= 0 else 0
        return Table(tuple(cells), rows) if len(rows) < possible else None

    def as_equation(self) -> tuple[Sequence[int], Collection[int]]:
        """A row is the sum of a power of two for each of its mines."""
        return [1 << n for n in range(len(self.cells))], self.rows

    def encode(self, encoder: Encoder, count: int | None) -> None:
        variables, columns = encoder.variables_of(self.cells), range(len(self.cells))
        if count is not None and comb(len(variables), count) <= _MOST_BANS:
            # With the count fixed, a row is ruled out by saying that its cells are not all mines.
            for mined in combinations(columns, count):
                if bits_of(mined) not in self.rows:
                    encoder.add([variables[n] for n in mined], 0, count - 1)
            return
        # One row is chosen, and each cell is a mine unless that row has it safe.
        chosen = {row: encoder.helper() for row in sorted(self.rows)}
        encoder.add(list(chosen.values()), 1, 1)
        for n, variable in enumerate(variables):
            encoder.add([variable, *(chosen[row] for row in chosen if not row >> n & 1)], 1, 1)


Part = Sum | Table


def _sums_of(weights: Sequence[int]) -> Bits:
    """Bit n is set if the sizes of some of the weights come to n."""
    sums = 1
    for weight in weights:
        sums |= sums << abs(weight)
    return sums
