"""What `auto` chooses, and that no result shows which solvers are installed."""

import subprocess
import sys
from collections import Counter
from contextlib import closing
from random import Random

import pytest

import mines
from mines import Level
from mines.backends import UNSATISFIABLE, Cardinality, auto, registry
from mines.backends.pysat import PySatSession
from mines.backends.spelled_out import SpelledOutSession
from mines.constraints import Problem, backbone
from mines.lab.families import instances
from tests.tools import needs


@pytest.fixture
def started(monkeypatch):
    """How often each solver above the first is started."""
    counts = Counter()

    def counting(name):
        start = getattr(auto, name)
        monkeypatch.setattr(auto, name, lambda *how: counts.update([name]) or start(*how))

    for name in "SpelledOutSession", "_start_cp_sat", "_start_exact":
        counting(name)
    return counts


@pytest.mark.parametrize(
    ("family", "backend", "solvers"),
    [
        ("lattice:21", "auto:no-exact", set()),
        ("rule:connected:20", "auto:no-exact", set()),
        ("rule:no-horizontal:20", "auto:no-exact", {"SpelledOutSession"}),
        ("lines:17", "auto:no-exact", {"SpelledOutSession", "_start_cp_sat"}),
        pytest.param("lines:17", "auto", {"_start_exact"}, marks=needs("exact")),
        pytest.param("lattice:7", "auto", set(), marks=needs("exact")),
    ],
)
def test_the_ladder_suits_the_system(started, family, backend, solvers):
    for instance in instances(family, 2 if family.startswith("rule") else 1, 100):
        mines.deduce(instance.position, backend=backend)
    assert set(started) == solvers


def test_spelled_out_sums_keep_off_the_callers_later_variables():
    with closing(SpelledOutSession(12, [Cardinality(list(range(1, 13)), 3, 3)])) as session:
        session.extend(14, [Cardinality([13, 14], 1, 1), Cardinality([1, 13], 1, 1)])
        assert session.solve([14, 2, 3], None) == [1, 2, 3, *range(-4, -13, -1)]
        assert session.solve([14, 2, 3, 4], None) is UNSATISFIABLE


@pytest.mark.parametrize("most_asked_singly", [0, 200])
def test_hard_candidates_are_settled_either_way(monkeypatch, most_asked_singly):
    position = next(instances("lines:9", 1, 0)).position
    right = mines.deduce(position, backend="pysat")
    monkeypatch.setattr(backbone, "_MOST_ASKED_SINGLY", most_asked_singly)
    monkeypatch.setattr(auto.AutoSession, "solve_briefly", lambda *_: auto.UNKNOWN)
    assert right.safe and mines.deduce(position, rules=False) == right


def everything_that_a_user_sees(options):
    level = mines.generate_level(Level(5, 5, [], told=["total", "rows"]), 7, seed=1, **options)
    stuck = Level(5, 5, level.mines, shown=sorted(level.shown)[:1], **options, low=level.low)
    verdict, cell = mines.verify(stuck), max(stuck.position.hidden)
    yield mines.certify(level), mines.certify(stuck), mines.certify_drat(level)
    yield verdict, str(verdict.stuck), mines.deduce(stuck), mines.grade(level)
    yield [(step.reason, step.argument) for step in mines.steps(level)]
    boards = level, mines.fix(stuck, seed=2), *mines.solutions(stuck), *mines.sample(stuck, seed=3)
    boards += mines.explain(stuck, cell=cell).layouts
    yield [(sorted(board.mines), sorted(getattr(board, "shown", ()))) for board in boards]
    yield str(mines.generate_pencil(4, 4, 5, seed=4, **options))
    yield Problem([(range(20), 9), (range(5, 25), 11)]).solve()


@pytest.mark.parametrize("options", [{}, {"rules": ["connected"]}, {"numbers": "liar"}], ids=str)
def test_no_result_depends_on_an_optional_solver(monkeypatch, options):
    """Here it takes half of the questions, and finds models at random."""
    rng, calls = Random(0), Counter()

    class Erratic(PySatSession):
        def solve(self, assumptions, seconds):
            calls.update(["erratic"])
            self.prefer([rng.choice((v, -v)) for v in range(1, self._variables + 1)])
            return super().solve(assumptions, seconds)

    class WithAnExtra(auto.AutoSession):
        def _lower_rungs(self):
            return super()._lower_rungs() if rng.random() < 0.5 else []

    def use_as_auto(backend):
        own = registry._Named(backend, None)
        monkeypatch.setattr(registry, "_named", lambda name: own if name == "auto" else named(name))

    named = registry._named
    use_as_auto(named("auto:no-exact").backend)
    without = list(everything_that_a_user_sees(options))
    monkeypatch.setattr(auto, "_start_exact", lambda *how: Erratic("gluecard4", "native", *how))
    use_as_auto(lambda *how: WithAnExtra(*how, exact=True))
    assert list(everything_that_a_user_sees(options)) == without and calls["erratic"] > 20


def test_exact_is_never_required():
    script = """
import sys; sys.modules["exact"] = None  # so that it cannot be found
from mines.cli import main
from mines import deduce
from mines.lab.families import instances
print(len(deduce(next(instances("lines:13", 1, 0)).position).safe))
main(["hint", "puzzles/midgame.mines", "--backend", "exact"])
"""
    ran = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    safe = mines.deduce(next(instances("lines:13", 1, 0)).position).safe
    assert (ran.stdout, ran.returncode) == (f"{len(safe)}\n", 2)
    assert "AGPL" in ran.stderr and "`exact` extra" in ran.stderr
