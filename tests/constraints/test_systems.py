"""All of `constraints/` against brute force, on systems that come from no grid."""

from fractions import Fraction
from itertools import combinations
from math import comb
from unittest.mock import patch

import pytest
from hypothesis import given, settings

from mines import Contradiction, InvalidInput
from mines.bits import bits_of, indices
from mines.constraints import Problem, check_algorithm
from mines.constraints.algorithms import ALGORITHMS
from mines.constraints.engine import Engine
from mines.constraints.entail import forced_cells
from mines.constraints.parts import Sum
from mines.constraints.steps import Stepper
from mines.constraints.system import Clue, Impossible, System
from mines.constraints.tactics import Worksheet
from mines.constraints.weigh import odds_of
from mines.deadline import Deadline
from tests.strategies import randoms


def random_problem(rng):
    cells = list("abcdefghij"[: rng.randint(1, 10)])
    true = {cell for cell in cells if rng.random() < 0.45}
    sets = [rng.sample(cells, rng.randint(1, len(cells))) for _ in range(rng.randint(0, 6))]
    rules = {
        f"r{n}": (among, len(true.intersection(among)) + (rng.random() < 0.08))
        for n, among in enumerate(sets)
    }
    return cells, rules, rng.choice([None, len(true), len(true), len(true) + 1])


def solutions(cells, rules, total):
    every = (
        set(true)
        for size in range(len(cells) + 1)
        if total in (None, size)
        for true in combinations(cells, size)
    )
    return [true for true in every if all(len(true.intersection(among)) == k for among, k in rules)]


def backbone(cells, found):
    return {cell: cell in found[0] for cell in cells if len({cell in true for true in found}) == 1}


@given(randoms)
@settings(max_examples=250)
def test_solving_counting_and_explaining(rng):
    cells, rules, total = random_problem(rng)
    problem, found = (
        Problem(rules, cells=cells, total=total),
        solutions(cells, rules.values(), total),
    )
    assert problem.count() == len(found)
    if not found:
        with pytest.raises(Contradiction) as caught:
            problem.forced()
        blamed, with_total = (
            [rules[name] for name in caught.value.counts],
            total if caught.value.uses_total else None,
        )
        assert not solutions(cells, blamed, with_total)
        assert all(
            solutions(cells, fewer, with_total)
            for fewer in combinations(blamed, max(len(blamed) - 1, 0))
            if blamed
        )
        return
    assert {cell for cell, value in problem.solve().items() if value} in found
    assert problem.forced(algorithm=rng.choice(list(ALGORITHMS))) == backbone(cells, found)
    assert problem.chances() == {
        cell: Fraction(sum(cell in true for true in found), len(found)) for cell in cells
    }
    because = problem.explain(cell := rng.choice(cells))
    assert (because is not None) == (cell in backbone(cells, found))
    if because:
        own = solutions(
            cells,
            [rules[name] for name in because.constraints],
            total if because.uses_total else None,
        )
        assert cell in because.values and because.values == backbone(cells, own)


@pytest.mark.parametrize(
    "switches", [{}, {"tactics": False}, {"split": False}, {"total_apart": False}]
)
@given(randoms)
def test_bans_are_kept_by_every_path(switches, rng):
    cells = list(range(rng.randint(2, 9)))
    clues = []
    for name in range(rng.randint(1, 4)):
        among = rng.sample(cells, rng.randint(2, len(cells)))
        bans = tuple(
            tuple(rng.sample(among, rng.randint(1, len(among)))) for _ in range(rng.randint(0, 2))
        )
        clues.append(
            Clue(name, tuple(among), rng.randint(1, len(among) - 1), tuple(map(Sum.ban, bans)))
        )
    system = System(clues, bits_of(cells), rng.choice([None, len(cells) // 2]))
    found = [
        true
        for true in solutions(cells, [clue[1:3] for clue in clues], system.mines)
        if not any(true.issuperset(ban.cells) for clue in clues for ban in clue.parts)
    ]
    if not found:
        for call in (
            lambda: forced_cells(system, Engine(**switches)),
            lambda: odds_of(system, Deadline()),
        ):
            with pytest.raises(Impossible):
                call()
        return
    safe, mines = forced_cells(system, Engine(**switches))
    assert dict.fromkeys(indices(safe), False) | dict.fromkeys(indices(mines), True) == backbone(
        cells, found
    )
    assert odds_of(system, Deadline()).layouts() == len(found)
    step = Stepper(Worksheet(system), Engine()).easiest()
    assert (step is not None) == bool(safe | mines)
    assert not step or not (bits_of(step.safe) & ~safe or bits_of(step.mines) & ~mines)


@pytest.mark.parametrize("size", [17, 18, 40, 300])
def test_a_clue_may_be_of_any_size(size):
    half, k = size // 2, size // 3
    problem = Problem([(range(size), k), (range(half), 2)])
    assert problem.count() == comb(half, 2) * comb(size - half, k - 2)


def test_two_constraints_may_share_their_cells():
    with pytest.raises(Contradiction) as caught:
        Problem({"one": ("ab", 1), "two": ("ab", 2), "idle": ("cd", 1)}).solve()
    assert set(caught.value.counts) == {"one", "two"}


@pytest.mark.parametrize("total", [5, 21])
@given(randoms)
@settings(max_examples=15)
def test_a_total_that_many_components_overdraw_is_blamed_with_none_to_spare(total, rng):
    rules = [(range(3 * n, 3 * n + 3), rng.randint(1, 2)) for n in range(8)]
    with (
        patch("mines.constraints.conflict._MANY_COMPONENTS", 0),
        pytest.raises(Contradiction) as caught,
    ):
        Problem(rules, total=total).solve()
    blamed = [rules[name] for name in caught.value.counts]
    assert not Problem(blamed, cells=range(24), total=total).count()
    assert all(
        Problem(fewer, cells=range(24), total=total).count()
        for fewer in combinations(blamed, len(blamed) - 1)
    )


@pytest.mark.parametrize("name", ALGORITHMS)
def test_each_algorithm_keeps_the_contract(name):
    assert check_algorithm(name) == []


def test_the_contract_finds_a_wrong_algorithm():
    assert "and not" in check_algorithm(lambda oracle, candidates: candidates)[0]
    assert "only about the variables" in check_algorithm(lambda oracle, _: oracle.solve([99]))[0]


@pytest.mark.parametrize(
    "backend", ["cpsat", "auto", "pysat:cadical153", "pysat:cadical195", "pysat:glucose4:binomial"]
)
@pytest.mark.parametrize("algorithm", ["chunking", "core"])
@given(randoms)
@settings(max_examples=12)
def test_algorithms_work_on_backends_with_and_without_cores(backend, algorithm, rng):
    cells, rules, _ = random_problem(rng)
    if found := solutions(cells, rules.values(), None):
        assert Problem(rules, cells=cells, backend=backend).forced(algorithm=algorithm) == backbone(
            cells, found
        )


@pytest.mark.parametrize("constraints", [None, [("ab", 1.5)], [("aa", 1)], [("ab", 0, 1)], [5]])
def test_a_malformed_problem_is_refused(constraints):
    with pytest.raises(InvalidInput):
        Problem(constraints)
