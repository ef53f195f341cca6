"""Finding the proofs that `refutation.py` checks: branch and bound, with a sum at each leaf."""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from itertools import product
from math import floor, lcm
from typing import Any

from mines.certificate.refutation import Fact, Values, settle, split, sum_can_hold
from mines.deadline import Deadline
from mines.errors import Timeout

_FEW_FACTS = 5  # up to here, trying weights of 1 and -1 spares loading a linear solver
_MOST_NODES = 200_000
_DEEPEST = 300  # splits; JSON that is nested much deeper cannot be read back
_TOLERANCE = 1e-6  # the linear solver's answers are trusted to about this
_SMALL_DENOMINATOR = 100


class Prover:
    def __init__(self, write: Callable[[Sequence[int]], Any], deadline: Deadline) -> None:
        """`write` gives a list of cells as the certificate has them."""
        self._write, self._deadline, self._nodes = write, deadline, 0

    def refute(self, facts: Sequence[Fact], given: Values, depth: int = 0) -> Any:
        """A proof that the facts cannot hold with these values, which must be so."""
        self._deadline.check()
        self._nodes = self._nodes + 1 if depth else 0
        if self._nodes > _MOST_NODES or depth > _DEEPEST:
            raise Timeout("gave up: a step's proof is too large to write")
        values = dict(given)
        if not settle(facts, values):
            return None
        groups = _groups(facts, values)
        for weights in _plain_weights(facts, groups, values):
            if not sum_can_hold(facts, weights, values):
                return {"weights": list(weights)}
        amounts, prices = _relaxed(facts, groups, values)
        for weights in _whole(prices):
            if not sum_can_hold(facts, weights, values):
                return {"weights": weights}
        cells, most = _where_to_split(facts, list(groups.values()), amounts, values)
        cases = [self.refute([*facts, half], values, depth + 1) for half in split(cells, most)]
        return {"cells": self._write(cells), "at_most": most, "cases": cases}


_Groups = dict[tuple[int, ...], list[int]]
"""The undecided cells, by the list positions of the facts that hold them."""


def _groups(facts: Sequence[Fact], values: Values) -> _Groups:
    holders: dict[int, list[int]] = {}
    for number, fact in enumerate(facts):
        for cell in fact.cells:
            if cell not in values:
                holders.setdefault(cell, []).append(number)
    groups: _Groups = {}
    for cell, numbers in holders.items():
        groups.setdefault(tuple(numbers), []).append(cell)
    return groups


def _mines_in(fact: Fact, values: Values) -> int:
    return sum([values.get(cell, False) for cell in fact.cells])


def _plain_weights(
    facts: Sequence[Fact], groups: _Groups, values: Values
) -> Iterator[Sequence[int]]:
    """The sums that a person would try: some facts against the others, and odd against even."""
    if len(facts) <= _FEW_FACTS:
        yield from ((1, *signs) for signs in product((-1, 1), repeat=len(facts) - 1))
    # Elimination modulo 2. A row's lowest bit is its parity, and the others are its groups.
    pivots: dict[int, tuple[int, int]] = {}
    for number, fact in enumerate(facts):
        if fact.low != fact.high:
            continue
        row = sum(2 << place for place, holders in enumerate(groups) if number in holders)
        row, added = row | (fact.low - _mines_in(fact, values)) % 2, 1 << number
        while row.bit_length() in pivots:
            other, others_added = pivots[row.bit_length()]
            row, added = row ^ other, added ^ others_added
        if row == 1:
            yield [added >> n & 1 for n in range(len(facts))]
        elif row:
            pivots[row.bit_length()] = row, added


def _relaxed(facts: Sequence[Fact], groups: _Groups, values: Values) -> tuple[list[float], ...]:
    """The linear relaxation's mines in each group, and its dual price for each fact.

    It breaks the facts as little as it can. If some must break, the prices weight a refutation.
    """
    from ortools.linear_solver import pywraplp

    solver: Any = pywraplp.Solver.CreateSolver("GLOP")
    rows = []
    for fact in facts:
        mines = _mines_in(fact, values)
        rows.append(row := solver.Constraint(fact.low - mines, fact.high - mines))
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
    return [amount.solution_value() for amount in amounts], [row.dual_value() for row in rows]


def _whole(prices: Sequence[float]) -> Iterator[list[int]]:
    """Whole numbers in about these proportions: small ones first, since they are easier to read."""
    ratios = [Fraction(price).limit_denominator(_SMALL_DENOMINATOR) for price in prices]
    scale = lcm(*(ratio.denominator for ratio in ratios))
    yield [int(ratio * scale) for ratio in ratios]
    yield [round(price / _TOLERANCE) for price in prices]


def _where_to_split(
    facts: Sequence[Fact], groups: list[list[int]], amounts: list[float], values: Values
) -> tuple[list[int], int]:
    """The group that is furthest from whole or, if all are whole, a cell under a run rule."""
    gaps = [abs(amount - round(amount)) for amount in amounts]
    if gaps and max(gaps) > _TOLERANCE:
        place = gaps.index(max(gaps))
        return groups[place], floor(amounts[place])
    undecided = ([cell for cell in fact.cells if cell not in values] for fact in facts if fact.run)
    fewest = min(filter(None, undecided), key=len, default=None) or next(iter(groups), None)
    if not fewest:
        raise AssertionError("the backend called a cell forced that is not")
    return [fewest[len(fewest) // 2]], 0
