"""What each part of a proof establishes, against brute force.

The prover shares these functions with the checker. If one grew weaker, new certificates would
still check and saved ones would not, so the tests hold them from both sides.
"""

import tracemalloc
from itertools import combinations, product

import pytest

from mines.certificate.refutation import Fact, Run, is_refuted, settle, sum_can_hold


def keeps(fact, marks):
    """Whether the fact holds when `marks` says which of the cells 0, 1, 2 and so on are mines."""
    if not fact.low <= sum(marks[cell] for cell in fact.cells) <= fact.high:
        return False
    if fact.run is None:
        return True
    path = [cell is not None and marks[cell] for cell in fact.run.path]
    before = [fact.run.is_ring and path[-1], *path[:-1]]
    runs = sum(here and not last for here, last in zip(path, before, strict=True))
    return (runs <= 1) == fact.run.together


def partly_decided(size):
    for marks in product((None, False, True), repeat=size):
        yield {cell: mark for cell, mark in enumerate(marks) if mark is not None}


def forced_by(fact, values):
    """`values` with all that the fact forces, or None if it cannot hold."""
    choices = [[values[cell]] if cell in values else [False, True] for cell in fact.cells]
    ways = [marks for marks in product(*choices) if keeps(fact, marks)]
    if not ways:
        return None
    return {cell: ways[0][cell] for cell in fact.cells if len({way[cell] for way in ways}) == 1}


def settled(facts, values):
    values = dict(values)
    return values if settle(facts, values) else None


def test_a_count_decides_just_what_it_forces():
    for low, high, values in product(range(-1, 5), range(-1, 5), partly_decided(3)):
        fact = Fact(range(3), low, high)
        assert settled([fact], values) == forced_by(fact, values)


@pytest.mark.parametrize(
    "run",
    [
        Run([0, 1, 2, 3, 4], is_ring=True, together=True),
        Run([0, 1, 2, 3, 4], is_ring=True, together=False),
        Run([0, 1, None, 2, 3, 4], is_ring=True, together=True),
        Run([None, 0, 1, 2, 3, 4], is_ring=True, together=False),
        Run([3, 1, 0, 2, 4], is_ring=False, together=True),
    ],
)
def test_a_run_rule_decides_just_what_it_forces(run):
    for mines, values in product(range(6), partly_decided(5)):
        fact = Fact(range(5), mines, mines, run)
        assert settled([fact], values) == forced_by(fact, values)


def test_a_line_whose_mines_are_apart_is_only_judged_once_its_count_has_filled_it():
    for mines, values in product(range(6), partly_decided(5)):
        fact = Fact(range(5), mines, mines, Run(range(5), is_ring=False, together=False))
        by_count = forced_by(fact._replace(run=None), values)
        is_broken = by_count and len(by_count) == 5 and not keeps(fact, by_count)
        assert settled([fact], values) == (None if is_broken else by_count)


def test_one_run_cannot_reach_two_mines_that_are_too_far_apart():
    fact = Fact(range(8), 3, 3, Run(range(8), is_ring=False, together=True))
    assert settled([fact], {0: True, 7: True}) is None


def test_a_run_along_a_long_line_takes_memory_in_proportion_to_the_line():
    """Listing the 2,000 places of this run, each with its cells, would take over 100 MB."""
    line = range(4000)
    fact = Fact(line, 2001, 2001, Run(line, is_ring=False, together=True))
    tracemalloc.start()
    try:
        values = settled([fact], {})
        _, most_bytes = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert values == {1999: True, 2000: True}
    assert most_bytes < 1000 * len(line)


def test_facts_pass_on_what_they_decide_in_any_order():
    chain = [Fact([2, 3], 1, 1), Fact([1, 2], 1, 1), Fact([0, 1], 1, 1), Fact([0], 1, 1)]
    assert settled(chain, {}) == {0: True, 1: False, 2: True, 3: False}


def exactly(mines, cells):
    return Fact(cells, mines, mines)


PAIRS_OF_THREE = [exactly(1, pair) for pair in combinations(range(3), 2)]

# Each has a name, facts, their weights, the decided cells, and whether the sum can hold.
SUMS = [
    ("all that the cells can make", [exactly(2, [0, 1])], [3], {}, True),
    ("too much", [exactly(3, [0, 1])], [1], {}, False),
    ("too much, with the signs turned", [exactly(3, [0, 1])], [-1], {}, False),
    ("the least that the cells can make", [exactly(0, [0, 1])], [1], {}, True),
    ("too little", [exactly(2, [0, 1]), exactly(1, [0, 1, 2])], [-1, 1], {}, False),
    ("a difference of one cell", [exactly(1, [0, 1]), exactly(2, [0, 1, 2])], [-1, 1], {}, True),
    ("the same, turned", [exactly(1, [0, 1]), exactly(2, [0, 1, 2])], [1, -1], {}, True),
    ("odd against even", PAIRS_OF_THREE, [1, 1, 1], {}, False),
    ("odd against even, turned", PAIRS_OF_THREE, [-1, -1, -1], {}, False),
    ("even against even", [exactly(2, [0, 1]), *PAIRS_OF_THREE[1:]], [1, 1, 1], {}, True),
    ("a fact with no weight", [exactly(3, [0, 1]), exactly(1, [2])], [0, 1], {}, True),
    ("a known mine fills the count", [exactly(2, [0, 1])], [1], {0: True}, True),
    ("a known mine is one too many", [exactly(0, [0, 1])], [1], {0: True}, False),
    ("a known safe cell leaves no room", [exactly(2, [0, 1])], [1], {0: False}, False),
    ("no cell is left, and it holds", [exactly(1, [0])], [1], {0: True}, True),
    ("no cell is left, and it fails", [exactly(1, [0])], [1], {0: False}, False),
    ("the top of a range", [Fact([0, 1], 0, 2), exactly(2, [0, 1])], [1, -1], {}, True),
    ("the foot of a range", [Fact([0, 1], 0, 2), exactly(0, [0, 1])], [1, -1], {}, True),
    ("the top of a range, turned", [Fact([0, 1], 0, 2), exactly(2, [0, 1])], [-1, 1], {}, True),
    ("the foot of a range, turned", [Fact([0, 1], 0, 2), exactly(0, [0, 1])], [-1, 1], {}, True),
    ("past a range", [Fact([0, 1], 0, 1), exactly(2, [0, 1])], [1, -1], {}, False),
    ("short of a range", [Fact([0, 1], 1, 2), exactly(0, [0, 1])], [1, -1], {}, False),
]


@pytest.mark.parametrize("case", SUMS, ids=lambda case: case[0])
def test_a_sum_fails_when_it_is_too_much_too_little_or_no_multiple(case):
    _, facts, weights, values, can_hold = case
    assert sum_can_hold(facts, weights, values) == can_hold


def split(cells, at_most, fewer=None, more=None):
    return {"cells": cells, "at_most": at_most, "cases": [fewer, more]}


# The four cells of a square hold one mine on each side, and so two in all.
SIDES = [exactly(1, side) for side in ([0, 1], [2, 3], [0, 2], [1, 3])]
NO_SUM = {"weights": [0] * 5}


@pytest.mark.parametrize(
    ("facts", "proof", "holds"),
    [
        (PAIRS_OF_THREE, split([0], 0), True),
        # Each case has its own fact, which takes the last weight.
        (PAIRS_OF_THREE, split([0, 1, 2], 1, *[{"weights": [1, 1, 1, -2]}] * 2), True),
        # A case that is refuted does not excuse the other, whichever is read first.
        (SIDES, split([0, 1], 0), False),
        (SIDES, split([0, 1], 1), False),
        (SIDES, split([0, 1, 2, 3], 1, {"weights": [1, 1, 0, 0, -1]}, NO_SUM), False),
        (SIDES, split([0, 1, 2, 3], 2, NO_SUM, {"weights": [1, 1, 0, 0, -1]}), False),
        # What one case decides is not carried into the other.
        (SIDES, split([0], 0), False),
        # The second case goes up to every cell, and the first goes down to none.
        ([exactly(2, [0, 1])], split([0, 1], 0), False),
        ([exactly(0, [0, 1])], split([0, 1], 1), False),
    ],
)
def test_a_split_holds_just_when_both_of_its_cases_do(facts, proof, holds):
    assert is_refuted(facts, {}, proof, list) == holds
