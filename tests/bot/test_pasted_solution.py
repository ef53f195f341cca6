import runpy
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given, settings

from mines import Position, deduce, generate, referee
from tests import reference
from tests.strategies import dealt, randoms

PATH = Path(__file__).parents[2] / "models/checkio_solution.py"
checkio = runpy.run_path(str(PATH))["checkio"]


def test_it_runs_with_the_standard_library_alone():
    assert "examples pass" in subprocess.check_output([sys.executable, "-I", "-S", PATH], text=True)


@given(randoms)
@settings(max_examples=150)
def test_it_finds_a_forced_move_whenever_there_is_one(rng):
    mines, share = dealt(10, 10, rng.randint(15, 45), rng.random()).mines, rng.uniform(0.1, 0.5)
    opened = {
        cell for cell in reference.cells(10, 10) if cell not in mines and rng.random() < share
    }
    field = reference.field_of(10, 10, mines, opened)
    for _ in range(12):
        forced = deduce(Position.from_field(field))
        if not forced.safe | forced.mines:
            break
        is_mine, row, col = checkio(field)
        assert (row, col) in (forced.mines if is_mine else forced.safe)
        field[row][col] = 9 if is_mine else reference.number((row, col), mines)
        if not reference.where(field, -1):
            break


@pytest.mark.parametrize("seed", range(6))
def test_it_wins_before_our_referee(seed):
    layout = generate(
        10, 10, 22, start=(0, 0), seed=seed, use_total=False, grade="hard" if seed % 2 else None
    )
    assert referee(layout, player=checkio).won
