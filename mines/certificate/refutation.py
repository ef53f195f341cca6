"""Checking a proof that some facts cannot all hold. It needs only counting, and no search.

A proof is one of three things. Before each, every fact decides what it can by itself.

    null                                            that has already broken a fact
    {"weights": [...]}                              the facts, so weighted and added up, cannot hold
    {"cells": ..., "at_most": k, "cases": [a, b]}   a: they hold k mines or fewer; b: they hold more
"""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from itertools import accumulate, combinations, pairwise
from math import gcd
from typing import Any, NamedTuple

from mines.certificate.strict import field, require

Values = dict[int, bool]
"""Whether each decided cell is a mine."""


class Run(NamedTuple):
    """Whether the mines along a path are `together`. None on the path is a gap."""

    path: Sequence[int | None]
    is_ring: bool
    together: bool


class Fact(NamedTuple):
    """From `low` to `high` of these cells are mines. With a `run`, the two are equal."""

    cells: Sequence[int]
    low: int
    high: int
    run: Run | None = None


def is_one_run(path: Sequence[int | None], is_ring: bool, mines: set[int]) -> bool:
    marks = "".join("*" if cell in mines else " " for cell in path)
    wraps = is_ring and marks[0] == marks[-1] == "*"
    return len(marks.split()) - wraps <= 1


def is_refuted(
    facts: Sequence[Fact], values: Values, proof: Any, read: Callable[[Any], list[int]]
) -> bool:
    """`read` turns a list of cells, as the certificate writes them, into ints."""
    cases = [(list(facts), dict(values), proof)]
    while cases:
        known, decided, proof = cases.pop()
        if not settle(known, decided):
            continue
        if proof is None:
            return False
        if type(proof) is dict and "weights" in proof:
            weights = field(proof, "weights", list)
            require(
                len(weights) == len(known) and {int} >= set(map(type, weights)),
                "each fact needs one whole weight",
            )
            if sum_can_hold(known, weights, decided):
                return False
            continue
        most, halves = field(proof, "at_most", int), field(proof, "cases", list)
        require(len(halves) == 2, "a split has two cases")
        for fact, half in zip(split(read(proof.get("cells")), most), halves, strict=True):
            cases.append(([*known, fact], dict(decided), half))
    return True


def split(cells: Sequence[int], most: int) -> tuple[Fact, Fact]:
    """One of these holds in every layout."""
    return Fact(cells, 0, most), Fact(cells, most + 1, len(cells))


def settle(facts: Sequence[Fact], values: Values) -> bool:
    """Add to `values` what each fact decides by itself, until none does. False if one is broken."""
    before = -1
    while before < len(values):
        before = len(values)
        for cells, low, high, run in facts:
            free = [cell for cell in cells if cell not in values]
            mines = {cell for cell in cells if values.get(cell)}
            if max(low, len(mines)) > min(high, len(mines) + len(free)):
                return False
            if len(mines) == high or len(mines) + len(free) == low:
                values.update(dict.fromkeys(free, len(mines) < high))
                if (
                    run
                    and is_one_run(run.path, run.is_ring, set(filter(values.get, cells)))
                    != run.together
                ):
                    return False
            elif run and (run.is_ring or run.together):
                place = _place_on_ring if run.is_ring else _place_on_line
                always, sometimes = place(run, mines, free, low)
                if not sometimes:
                    return False
                values.update({cell: True for cell in free if cell in always})
                values.update({cell: False for cell in free if cell not in sometimes})
    return True


_Placed = tuple[set[int], set[int]]
"""The cells that are mines in every way of keeping a run rule, and those that are in some way.

A rule is only placed while it needs a mine, so the second set is empty just if there is no way.
"""


def _place_on_ring(run: Run, mines: set[int], free: Sequence[int], count: int) -> _Placed:
    """A ring has at most eight cells, so every way of placing `count` mines is tried."""
    placings = (mines.union(more) for more in combinations(free, count - len(mines)))
    ways = [way for way in placings if is_one_run(run.path, True, way) == run.together]
    return (set.intersection(*ways), set.union(*ways)) if ways else (set(), set())


def _place_on_line(run: Run, mines: set[int], free: Sequence[int], count: int) -> _Placed:
    """One run of `count` mines. A line can be long, so this takes time linear in its length."""
    line, room = [cell for cell in run.path if cell is not None], mines.union(free)
    mines_before = [0, *accumulate(cell in mines for cell in line)]
    room_before = [0, *accumulate(cell in room for cell in line)]
    # The run can start wherever it takes in every known mine and no cell that is known to be safe.
    starts = [
        start
        for start in range(len(line) - count + 1)
        if mines_before[start + count] - mines_before[start] == len(mines)
        and room_before[start + count] - room_before[start] == count
    ]
    if not starts:
        return set(), set()
    always, sometimes = set(line[starts[-1] : starts[0] + count]), set[int]()
    for start, next_start in pairwise([*starts, len(line)]):
        # Stopping where the next run starts visits each cell once.
        sometimes.update(line[start : min(start + count, next_start)])
    return always, sometimes


def sum_can_hold(facts: Sequence[Fact], weights: Sequence[int], values: Mapping[int, bool]) -> bool:
    """Whether the undecided cells can make up what the weighted facts ask for."""
    factors: Counter[int] = Counter()
    low = high = 0
    for fact, weight in zip(facts, weights, strict=True):
        low += min(weight * fact.low, weight * fact.high)
        high += max(weight * fact.low, weight * fact.high)
        for cell in fact.cells if weight else ():
            factors[cell] += weight
    fixed = sum(factor for cell, factor in factors.items() if values.get(cell))
    free = [factor for cell, factor in factors.items() if cell not in values]
    low = max(low - fixed, sum(factor for factor in free if factor < 0))
    high = min(high - fixed, sum(factor for factor in free if factor > 0))
    # The free cells add up to a multiple of their factors' divisor, which is the parity argument.
    divisor = gcd(*free) or 1
    return low <= high // divisor * divisor
