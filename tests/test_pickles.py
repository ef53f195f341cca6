"""What a release pickled still loads, and behaves as a new one does."""

import pickle
import subprocess
import sys
from pathlib import Path

import pytest

import mines
from mines.constraints import Problem
from tests.pickled import of_the_second_release

FIXTURES = Path(__file__).parent / "fixtures"
SAVED = {
    (release, name): data
    for release in (1, 2)
    for name, data in pickle.loads((FIXTURES / f"types-v{release}.pickle").read_bytes()).items()
}


def behaviour(thing, release):
    """Steps and grades had no techniques in the first release."""
    match thing:
        case list():
            return [behaviour(item, release) for item in thing]
        case mines.Game():
            before = thing.print_board(window=(0, 0, 9, 9)), thing.status, thing.flags
            return before, thing.click(3, 4), thing.print_board(window=(0, 0, 9, 9)), thing.layout
        case mines.Level():
            return type(thing), thing, thing.position, mines.steps(thing)
        case mines.Position():
            return type(thing), thing, str(thing), mines.deduce(thing)
        case mines.Step() if release > 1:
            return thing, thing.technique, thing.counts, type(thing.argument[0])
        case mines.Grade() if release == 1:
            return thing.level, thing.steps, thing.bbbv, type(thing.techniques)
        case mines.Grade():  # scores and techniques have been corrected since
            return thing.level, thing.hardest, thing.steps, thing.bbbv, [*thing.techniques]
        case mines.Chances():
            return thing, thing.layouts, thing._repr_svg_()
        case mines.Verdict():
            return thing, thing.stuck, thing.stuck_at
        case mines.Review():
            return thing.verdict, thing.survival, thing.moves
        case mines.SparseIndex():
            return thing.reveal_counts([(9, 9), (0, 0), (5, 5)])
        case Problem():
            return thing.forced(), thing.count(), thing.explain("a")
    return thing


@pytest.mark.parametrize(("release", "name"), SAVED)
def test_a_released_pickle_behaves_as_a_new_one_and_can_be_pickled_again(release, name):
    expected = behaviour(of_the_second_release()[name], release)
    assert behaviour(pickle.loads(SAVED[release, name]), release) == expected
    again = pickle.dumps(pickle.loads(SAVED[release, name]))
    assert behaviour(pickle.loads(again), release) == expected


def test_the_steps_that_were_pickled_use_a_run_rule():
    assert "run" in {step.technique for step in pickle.loads(SAVED[2, "steps on a level"])}


@pytest.mark.parametrize("key", [(1, "deduction"), (2, "view of a level")])
def test_it_loads_before_the_package_has_been_imported(key):
    script = "import pickle, sys; print(type(pickle.load(sys.stdin.buffer)).__name__)"
    loaded = subprocess.run([sys.executable, "-c", script], input=SAVED[key], capture_output=True)
    assert loaded.stdout.decode().strip() == type(pickle.loads(SAVED[key])).__name__
