from fractions import Fraction
from math import comb
from random import Random
from unittest.mock import patch

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mines import Contradiction, InvalidInput, Position, Timeout, probabilities
from mines.lab import families
from tests import reference
from tests.strategies import fields


@given(fields(12) | fields(spoil=True), st.sampled_from([1, 1000]))
@settings(max_examples=300)
def test_chances_match_brute_force_in_either_join_order(case, few):
    field, total = case
    position, fitting = Position.from_field(field, total=total), reference.layouts(field, total)
    with patch.multiple("mines.constraints.count", _FEW_GROUPS=few, _FEW_PAIRS=few):
        if not fitting:
            with pytest.raises(Contradiction):
                probabilities(position)
            return
        exact = probabilities(position, exact=True, density=0.3)
    assert exact == reference.chances(field, total, Fraction(3, 10))
    assert exact.layouts == len(fitting)
    assert probabilities(position, density=0.3) == {cell: float(p) for cell, p in exact.items()}


@pytest.mark.parametrize("seed", range(5))
def test_on_a_hard_board_the_chances_add_up_to_every_clue_and_the_total(seed):
    position = families.scattered(Random(seed), 30, 24).with_total(172)
    chances = probabilities(position, exact=True)
    assert sum(chances.values()) == 172
    for cell, number in position.clues.items():
        assert sum(chances.get(near, 0) for near in reference.around(cell)) == number


def test_a_large_board_neither_overflows_nor_rounds():
    field = [[-1] * 200 for _ in range(200)]
    field[0][0] = 1
    chances = probabilities(Position.from_field(field, total=8000), exact=True)
    assert chances[100, 100] == Fraction(7999, 39996)
    assert chances.layouts == 3 * comb(39996, 7999)


def test_a_float_is_certain_only_if_the_cell_is_forced():
    chances = probabilities(Position.from_field([[-1, 1, -1, 1, -1]]), density=Fraction(1, 10**400))
    assert 0 < chances[0, 0] < chances[0, 2] < 1


def test_past_its_budget_it_gives_up():
    position = families.scattered(Random(0), 35, 30)
    with pytest.raises(Timeout):
        probabilities(position, timeout=0)
    with patch("mines.constraints.count.MEMORY_BUDGET", 10_000), pytest.raises(Timeout, match="MB"):
        probabilities(position)


@pytest.mark.parametrize("density", [0, 1, 1.5, "0.2", float("nan")])
def test_a_bad_density_is_refused(density):
    with pytest.raises(InvalidInput, match="density"):
        probabilities(Position.from_field([[-1]]), density=density)
