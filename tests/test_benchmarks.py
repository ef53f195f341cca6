"""Some of the benchmarks still run, and their own checks still pass."""

import subprocess
import sys
from math import inf

import pytest

from benchmarks import arguments, backends, bot, compare, luck, rules
from tests.tools import needs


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


def test_luck_and_sampling_are_measured(capsys):
    luck.sampling(2)
    luck.playing("strict", 1)
    assert "the worst takes" in capsys.readouterr().out


def test_comparisons_are_measured(capsys, monkeypatch):
    monkeypatch.setattr(bot, "begin", lambda: None)  # it would keep the other tests to one core
    compare.bias((2, 4, 2), runs=2, games=5)
    compare.saving("safest", (compare.safest, compare.more_careful), (6, 6, 9), 40)
    bot.main(2)
    assert "times less CPU" in capsys.readouterr().out


def test_the_portfolio_is_held_against_its_best_rival(capsys, monkeypatch, tmp_path):
    monkeypatch.setattr(backends, "INSTANCES", 2)
    monkeypatch.setattr(backends, "RIVALS", {"auto": ("pysat",)})
    backends.compare_solvers(tmp_path / "r.jsonl", ["lines:5"])
    assert "| `lines:5` | `pysat` | " in capsys.readouterr().out

    monkeypatch.setattr(backends, "RIVALS", {"auto": ("a", "b")})
    seconds = {"auto": [6, 9], "a": [0.1, inf], "b": [2, 3]}
    assert backends.against_the_best(seconds, "auto") == ("`b`", "3.00 (3.00 to 3.00) MISSED")


@needs("fastapi")
@needs("playwright")
@needs("chromium")
def test_the_site_is_measured(root):
    """In a process of its own, since Playwright cannot be started twice in one."""
    program = "from benchmarks import serve; serve.VARIANTS = {'classic': {}}; serve.main(1)"
    assert subprocess.check_output([sys.executable, "-c", program], cwd=root).count(b"median") == 4
