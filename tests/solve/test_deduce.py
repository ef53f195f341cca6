from itertools import product
from random import Random
from unittest.mock import patch

import pytest
from hypothesis import given, settings

from mines import Contradiction, InvalidInput, Position, Timeout, deduce, probabilities
from mines.constraints.engine import Engine
from mines.lab import families
from mines.solve.deduce import deduce_with
from tests import reference
from tests.strategies import fields, randoms


def agrees_with_brute_force(field, total, solve):
    expected, position = reference.forced(field, total), Position.from_field(field, total=total)
    if expected is not None:
        found = solve(position)
        assert (found.safe, found.mines) == expected
        return
    with pytest.raises(Contradiction) as caught:
        solve(position)
    clues, blamed_total = caught.value.clues, total if caught.value.uses_total else None
    assert not reference.layouts(field, blamed_total, clues)
    assert all(reference.layouts(field, blamed_total, clues - {clue}) for clue in clues)
    assert blamed_total is None or reference.layouts(field)


@pytest.mark.parametrize(("backend", "rules"), list(product(["pysat", "cpsat"], [True, False])))
@given(fields() | fields(spoil=True))
@settings(max_examples=200)
def test_forced_cells_and_culprits_match_brute_force(backend, rules, case):
    agrees_with_brute_force(*case, lambda position: deduce(position, backend=backend, rules=rules))


@pytest.mark.parametrize(("split", "total_apart"), list(product([True, False], repeat=2)))
@given(fields() | fields(spoil=True))
def test_the_shortcuts_change_no_answer(split, total_apart, case):
    engine = Engine(tactics=False, split=split, total_apart=total_apart)
    agrees_with_brute_force(*case, lambda position: deduce_with(position, engine))


@given(randoms)
@settings(max_examples=200)
def test_a_total_shared_between_many_components(rng):
    pieces = [[-1, 1, -1, 1, -1], [-1, 1, -1], [-1], [-1, 1, -1, 1, -1, 1, -1]]
    row = [value for piece in rng.choices(pieces, k=4) for value in piece]
    agrees_with_brute_force([row], rng.randint(2, 10), deduce)


@pytest.mark.parametrize("seed", range(12))
def test_entailment_and_counting_agree_on_boards_too_large_for_brute_force(seed):
    position = families.scattered(Random(seed), 25, 16).with_total(64)
    found, chances = deduce(position, rules=seed % 2 == 0), probabilities(position, exact=True)
    assert found.safe == {cell for cell in chances if chances[cell] == 0}
    assert found.mines == {cell for cell in chances if chances[cell] == 1}


def test_the_total_is_not_exponential_in_separate_groups():
    position = families.total(Random(0), 60)
    assert len(deduce(position, timeout=60).safe) == 180
    with pytest.raises(Contradiction):
        deduce(position.with_total(position.total + 181), timeout=60)


@given(fields() | fields(spoil=True))
@settings(max_examples=300)
def test_counting_in_place_of_the_ledger_changes_no_answer(case):
    with patch("mines.constraints.total._LONG_COMPONENT", 0):
        agrees_with_brute_force(*case, deduce)


def test_the_total_is_not_exponential_in_one_long_component():
    hidden = [-1] * 121
    field = [hidden, [-1, 2] * 60 + [-1], hidden, hidden]
    assert len(deduce(Position.from_field(field, total=60), timeout=60).safe) == 334


def test_flags_are_no_evidence_unless_trusted():
    position = Position.from_field([[-1, 1, -1]], flags=[(0, 0)])
    assert not deduce(position).safe
    assert deduce(position.trust_flags()).safe == {(0, 2)}


def test_an_unnumbered_cell_is_safe_and_says_nothing():
    found = deduce(Position.from_field([[-1, 1, -1, -1]], unnumbered=[(0, 2)]))
    assert (found.safe, found.mines) == (set(), {(0, 0)})


@pytest.mark.parametrize("backend", ["pysat", "cpsat"])
def test_running_out_of_time_is_no_answer(backend):
    with pytest.raises(Timeout):
        deduce(families.scattered(Random(0), 40, 150), backend=backend, rules=False, timeout=0.05)


@pytest.mark.parametrize("timeout", [-1, float("nan"), "5"])
def test_a_bad_timeout_is_refused(timeout):
    with pytest.raises(InvalidInput, match="timeout"):
        deduce(Position.from_field([[-1]]), timeout=timeout)


def test_a_total_over_a_few_scattered_clues_is_settled_by_counting():
    """Seven 3s need 12 mines at least, and a solver's proof of that is a pigeonhole argument."""
    field = [[-1] * 15, [-1, 3] * 7 + [-1], [-1] * 15]
    with patch("mines.constraints.total.Ledger", side_effect=AssertionError):
        forced = deduce(Position.from_field(field, total=12))
    # Every other 3 shares no cell, so those four hold all 12, and none is left between them.
    assert forced.safe == {(row, col) for row in (0, 2) for col in (3, 7, 11)}
    assert not forced.mines
