"""The benchmark of rules still runs, and its own checks of the answers still pass."""

import pytest

from benchmarks import rules


@pytest.mark.parametrize("name", rules.COMPARED)
def test_the_baseline_agrees_with_verify(name, capsys):
    rules.verifying(name, rules.generating(name, 1))
    assert "1 of 2 no-guess" in capsys.readouterr().out


@pytest.mark.parametrize("make", [rules.cave, rules.mosaic])
def test_the_pencil_puzzles_have_one_solution(make):
    rules.solving(make, 7, 2)
