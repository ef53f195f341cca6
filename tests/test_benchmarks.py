"""The benchmarks of rules and of arguments still run, and their own checks still pass."""

import pytest

from benchmarks import arguments, rules


@pytest.mark.parametrize("name", rules.COMPARED)
def test_the_baseline_agrees_with_verify(name, capsys):
    rules.verifying(name, rules.generating(name, 1))
    assert "1 of 2 no-guess" in capsys.readouterr().out


@pytest.mark.parametrize("make", [rules.cave, rules.mosaic])
def test_the_pencil_puzzles_have_one_solution(make):
    rules.solving(make, 7, 2)


def test_arguments_are_measured(root, capsys):
    arguments.report(
        "All", list(arguments.measure(arguments.read([root / "puzzles/needs-total.mines"])))
    )
    assert "19, of which 100.0%" in capsys.readouterr().out
