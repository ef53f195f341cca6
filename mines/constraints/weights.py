"""Weights under which some counts, added up, may show that they cannot all hold.

These are only candidates, which the caller checks. Certificates and arguments both use them.
"""

from collections.abc import Collection, Iterator, Sequence
from fractions import Fraction
from math import lcm
from typing import Any, NamedTuple

from mines.errors import Timeout

FEW_COUNTS = 5
"""Up to here, trying weights of 1 and -1 spares loading a linear solver."""

TOLERANCE = 1e-6
"""The linear solver's answers are trusted to about this."""

_SMALL_DENOMINATOR = 100


class Bounded(NamedTuple):
    """From `low` to `high` of these undecided cells are mines."""

    cells: Collection[int]
    low: int
    high: int


Groups = dict[tuple[int, ...], list[int]]
"""The cells, by the list positions of the counts that hold them."""


class Relaxation(NamedTuple):
    """The mines in each group, which need not be whole, and a dual price for each count."""

    amounts: list[float]
    prices: list[float]

    def weights(self) -> Iterator[list[int]]:
        """Whole numbers in about the prices' proportions. Small ones, which read best, go first."""
        ratios = [Fraction(price).limit_denominator(_SMALL_DENOMINATOR) for price in self.prices]
        scale = lcm(*(ratio.denominator for ratio in ratios))
        yield [int(ratio * scale) for ratio in ratios]
        yield [round(price / TOLERANCE) for price in self.prices]


def groups_of(counts: Sequence[Bounded]) -> Groups:
    holders: dict[int, list[int]] = {}
    for number, count in enumerate(counts):
        for cell in count.cells:
            holders.setdefault(cell, []).append(number)
    groups: Groups = {}
    for cell, numbers in holders.items():
        groups.setdefault(tuple(numbers), []).append(cell)
    return groups


def odd_against_even(counts: Sequence[Bounded], groups: Groups) -> Iterator[Sequence[int]]:
    """Exact counts that add up to an odd number, and hold each cell an even number of times."""
    # Elimination modulo 2. A row's lowest bit is its parity, and the others are its groups.
    pivots: dict[int, tuple[int, int]] = {}
    for number, count in enumerate(counts):
        if count.low != count.high:
            continue
        row = sum(2 << place for place, holders in enumerate(groups) if number in holders)
        row, added = row | count.low % 2, 1 << number
        while row.bit_length() in pivots:
            other, others_added = pivots[row.bit_length()]
            row, added = row ^ other, added ^ others_added
        if row == 1:
            yield [added >> n & 1 for n in range(len(counts))]
        elif row:
            pivots[row.bit_length()] = row, added


def relaxed(counts: Sequence[Bounded], groups: Groups) -> Relaxation:
    """It breaks the counts as little as it can. If some must break, the prices show it.

    A positive price weights a count's least, and a negative one its most.
    """
    from ortools.linear_solver import pywraplp

    solver: Any = pywraplp.Solver.CreateSolver("GLOP")
    rows = []
    for count in counts:
        rows.append(row := solver.Constraint(count.low, count.high))
        for sign in 1, -1:
            breach = solver.NumVar(0, solver.infinity(), "")
            row.SetCoefficient(breach, sign)
            solver.Objective().SetCoefficient(breach, 1)
    amounts = [solver.NumVar(0, len(cells), "") for cells in groups.values()]
    for amount, holders in zip(amounts, groups, strict=True):
        for number in holders:
            rows[number].SetCoefficient(amount, 1)
    if solver.Solve() != pywraplp.Solver.OPTIMAL:
        raise Timeout("gave up: the linear solver failed on a step's proof")
    return Relaxation([one.solution_value() for one in amounts], [row.dual_value() for row in rows])
