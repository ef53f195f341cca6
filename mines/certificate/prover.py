"""Finding the proofs that `refutation.py` checks: branch and bound, with a sum at each leaf."""

from collections.abc import Callable, Iterator, Sequence
from itertools import chain, product
from math import floor
from typing import Any

from mines.certificate.refutation import Fact, Values, settle, split, sum_can_hold
from mines.constraints.weights import (
    FEW_COUNTS,
    TOLERANCE,
    Bounded,
    groups_of,
    odd_against_even,
    relaxed,
)
from mines.deadline import Deadline
from mines.errors import Timeout

_MOST_NODES = 200_000
_DEEPEST = 300  # splits; JSON that is nested much deeper cannot be read back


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
        counts = [_what_is_left(fact, values) for fact in facts]
        groups = groups_of(counts)
        for weights in chain(
            _some_against_the_others(len(facts)), odd_against_even(counts, groups)
        ):
            if not sum_can_hold(facts, weights, values):
                return {"weights": list(weights)}
        relaxation = relaxed(counts, groups)
        for weights in relaxation.weights():
            if not sum_can_hold(facts, weights, values):
                return {"weights": weights}
        cells, most = _where_to_split(facts, list(groups.values()), relaxation.amounts, values)
        cases = [self.refute([*facts, half], values, depth + 1) for half in split(cells, most)]
        return {"cells": self._write(cells), "at_most": most, "cases": cases}


def _what_is_left(fact: Fact, values: Values) -> Bounded:
    mines = sum([values.get(cell, False) for cell in fact.cells])
    undecided = [cell for cell in fact.cells if cell not in values]
    return Bounded(undecided, fact.low - mines, fact.high - mines)


def _some_against_the_others(facts: int) -> Iterator[Sequence[int]]:
    """A sum is checked from both ends, so the first weight can always be 1."""
    if facts <= FEW_COUNTS:
        yield from ((1, *signs) for signs in product((-1, 1), repeat=facts - 1))


def _where_to_split(
    facts: Sequence[Fact], groups: list[list[int]], amounts: list[float], values: Values
) -> tuple[list[int], int]:
    """The group that is furthest from whole or, if all are whole, a cell under a run rule."""
    gaps = [abs(amount - round(amount)) for amount in amounts]
    if gaps and max(gaps) > TOLERANCE:
        place = gaps.index(max(gaps))
        return groups[place], floor(amounts[place])
    undecided = ([cell for cell in fact.cells if cell not in values] for fact in facts if fact.run)
    fewest = min(filter(None, undecided), key=len, default=None) or next(iter(groups), None)
    if not fewest:
        raise AssertionError("the backend called a cell forced that is not")
    return [fewest[len(fewest) // 2]], 0
