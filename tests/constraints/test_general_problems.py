"""`Problem` with ranges, sets, weights and tables, against brute force."""

from fractions import Fraction
from itertools import combinations, product
from math import comb

import numpy as np
import pytest
from hypothesis import given, settings

from mines import Contradiction, InvalidInput
from mines.backends import Cardinality
from mines.constraints import Problem, Weights
from mines.constraints.algorithms import ALGORITHMS
from tests.strategies import randoms
from tests.tools import needs
from tests.truth_table import TruthTable

FORMS = ("exact", "range", "set", "weights", "signed", "table")


def random_constraint(rng, form, among, true):
    """The cells and what is allowed, which the cells in `true` meet."""
    if form == "table":
        among, share = among[:5], rng.choice([0.1, 0.4, 0.8])
        rows = [row for row in product((False, True), repeat=len(among)) if rng.random() < share]
        return among, [*rows, tuple(cell in true for cell in among)]
    if form in ("weights", "signed"):
        among = Weights({cell: rng.randint(-3 if form == "signed" else 0, 4) for cell in among})
        form = rng.choice(["exact", "range", "set"])
    value = sum_of(among, true)
    if form == "range":
        return among, range(value - rng.randint(0, 2), value + rng.randint(1, 3))
    if form == "set":
        return among, {value, *(value + rng.randint(-4, 4) for _ in range(rng.randint(1, 3)))}
    return among, value


def sum_of(among, true):
    return sum(among[cell] if isinstance(among, dict) else 1 for cell in among if cell in true)


def meaning(among, allowed):
    if isinstance(allowed, list):
        return lambda true: tuple(cell in true for cell in among) in allowed
    values = [allowed] if isinstance(allowed, int) else allowed
    return lambda true: sum_of(among, true) in values


class Case:
    """A random problem. With a share of `strays`, its constraints may disagree."""

    def __init__(self, rng, forms=FORMS, strays=0.0, most=8):
        self.cells = list("abcdefghij"[: rng.randint(2, most)])

        def some():
            return {cell for cell in self.cells if rng.random() < 0.5}

        true, self.constraints = some(), {}
        for n in range(rng.randint(1, 6)):
            among = rng.sample(self.cells, rng.randint(1, min(len(self.cells), rng.choice([3, 8]))))
            met_by = some() if rng.random() < strays else true
            self.constraints[f"c{n}"] = random_constraint(rng, rng.choice(forms), among, met_by)
        self.total = rng.choice([None, len(some() if rng.random() < strays else true)])
        facts = {name: meaning(*constraint) for name, constraint in self.constraints.items()}
        if self.total is not None:
            facts["total"] = lambda true: len(true) == self.total
        self.names, self.table = list(facts), TruthTable(self.cells, facts)
        self.solutions = self.table.fitting(self.names)

    def problem(self, **options):
        return Problem(self.constraints, cells=self.cells, total=self.total, timeout=10, **options)


def with_the_total(names, uses_total):
    return [*names, "total"] if uses_total else list(names)


def check_solving(case, problem, algorithm="default"):
    solution = problem.solve()
    assert solution.keys() == set(case.cells)
    assert {cell for cell in solution if solution[cell]} in case.solutions
    assert problem.forced(algorithm=algorithm) == case.table.forced(case.names)


def check_reason(case, problem, cell):
    because = problem.explain(cell)
    assert (because is not None) == (cell in case.table.forced(case.names))
    if because:
        reason = with_the_total(because.constraints, because.uses_total)
        assert cell in because.values and because.values == case.table.forced(reason)
        assert case.table.is_smallest(reason, case.names, {cell})


def check_blame(case, call):
    with pytest.raises(Contradiction) as caught:
        call()
    blamed, uses_total = caught.value.counts, caught.value.uses_total
    assert not case.table.fitting(with_the_total(blamed, uses_total))
    for fewer in combinations(blamed, len(blamed) - 1) if blamed else ():
        assert case.table.fitting(with_the_total(fewer, uses_total))
    assert not uses_total or case.table.fitting(blamed)


each_form = pytest.mark.parametrize("forms", [*([form] for form in FORMS[1:]), FORMS], ids="+".join)


@each_form
@given(randoms)
@settings(max_examples=40)
def test_solutions_forced_cells_and_reasons(forms, rng):
    case = Case(rng, forms)
    check_solving(case, case.problem())
    for cell in case.cells:
        check_reason(case, case.problem(), cell)


@each_form
@given(randoms)
@settings(max_examples=60)
def test_counts_and_chances(forms, rng):
    case = Case(rng, forms, strays=0.1, most=9)
    assert case.problem().count() == len(case.solutions)
    if case.solutions:
        assert case.problem().chances() == {
            cell: Fraction(sum(cell in true for true in case.solutions), len(case.solutions))
            for cell in case.cells
        }


def impossible_case(rng, forms=FORMS):
    while (case := Case(rng, forms, strays=0.7, most=6)).solutions:
        pass
    return case


@each_form
@given(randoms)
@settings(max_examples=20)
def test_a_contradiction_names_constraints_with_none_to_spare(forms, rng):
    case = impossible_case(rng, forms)
    problem = case.problem()
    assert problem.count() == 0
    for call in problem.solve, problem.forced, problem.chances, lambda: problem.explain("a"):
        check_blame(case, call)


@pytest.mark.parametrize(
    "backend",
    [
        "pysat",
        "pysat:cadical195",
        "pysat:glucose4:seqcounter",
        "pysat:glucose4:totalizer",
        "pysat:minisat22:cardnetwrk",
        "pysat:cadical153:kmtotalizer",
        "cpsat",
        pytest.param("highs", marks=needs("highspy")),
    ],
)
@given(randoms)
@settings(max_examples=8)
def test_every_backend_with_every_algorithm(backend, rng):
    case = Case(rng, FORMS[1:], most=6)
    for algorithm in ALGORITHMS:
        check_solving(case, case.problem(backend=backend), algorithm)
    check_reason(case, case.problem(backend=backend), rng.choice(case.cells))
    case = impossible_case(rng)
    check_blame(case, case.problem(backend=backend).forced)


@pytest.mark.parametrize("algorithm", ALGORITHMS)
@given(randoms)
@settings(max_examples=40)
def test_no_algorithm_takes_a_helper_variable_for_a_cell(algorithm, rng):
    case = Case(rng, ["set", "signed", "table"])
    check_solving(case, case.problem(), algorithm)


def test_a_long_chain_is_counted_exactly():
    """Rows of n cells with no two false ones side by side are counted by the Fibonacci numbers."""
    size, (fewer, ways) = 90, (1, 2)
    for _ in range(size - 1):
        fewer, ways = ways, fewer + ways
    pairs = [(n, n + 1) for n in range(size - 1)]
    for chain in (
        [(pair, range(1, 3)) for pair in pairs],
        [(pair, [(0, 1), (1, 0), (1, 1)]) for pair in pairs],
        [(Weights({a: 2, b: -3}), {2, -3, -1}) for a, b in pairs],
    ):
        assert Problem(chain).count() == ways
        assert Problem(chain, total=60).count() == comb(61, 30)


def test_a_wide_sum_is_counted_exactly():
    assert Problem([(range(60), range(1, 61, 2))]).count() == 2**59
    balance = Problem([(Weights({n: 1 if n < 30 else -1 for n in range(60)}), 0)])
    assert balance.count() == comb(60, 30)
    assert set(balance.chances().values()) == {Fraction(1, 2)}


@pytest.mark.parametrize(
    ("constraint", "count", "forced"),
    [
        (("abc", range(1, 4)), 7, {}),
        (("abc", {1, 3}), 4, {}),
        (("abc", [0, 3]), 2, {}),
        (("abc", range(3, -1, -2)), 4, {}),
        (("abc", range(-(10**30), 10**30)), 8, {}),
        (("ab", {2, 7}), 1, {"a": True, "b": True}),
        ((Weights({"a": 5, "b": 1, "c": 1}), range(3, 9)), 4, {"a": True}),
        ((Weights({"a": 1, "b": -1}), -1), 1, {"a": False, "b": True}),
        ((Weights({"a": 0, "b": 2}), 2), 2, {"b": True}),
        ((Weights({"a": 0}), 0), 2, {}),
        (("ab", [(True, False), (True, True)]), 2, {"a": True}),
        (("ab", np.array([[1, 0], [1, 1]])), 2, {"a": True}),
        (("abc", np.array([1, 3])), 4, {}),
        ((Weights({"a": np.int64(2), "b": np.int64(-1)}), np.int64(1)), 1, {"a": True, "b": True}),
        (Cardinality([1, 2, 3], 1, 2), 6, {}),
        (("", {0, 1}), 1, {}),
        (("", [()]), 1, {}),
    ],
    ids=str,
)
def test_each_way_to_write_a_constraint(constraint, count, forced):
    problem = Problem([constraint])
    assert (problem.count(), problem.forced()) == (count, forced)


@pytest.mark.parametrize(
    "constraint",
    [
        ("ab", set()),
        ("ab", range(2, 1)),
        ("ab", {-1, 3}),
        ("", {1, 2}),
        (Weights({"a": 0}), 1),
        (Weights({"a": 2, "b": 4}), {1, 3, 5}),
        (Weights({"a": -1}), range(1, 5)),
    ],
    ids=str,
)
def test_a_constraint_that_nothing_meets_is_blamed_alone(constraint):
    problem = Problem({"fine": ("abc", range(1, 3)), "wrong": constraint})
    assert problem.count() == 0
    for call in problem.solve, problem.forced, problem.chances:
        with pytest.raises(Contradiction) as caught:
            call()
        assert list(caught.value.counts) == ["wrong"]


@pytest.mark.parametrize(
    ("constraint", "message"),
    [
        ((), r"\(cells, allowed\)"),
        (("ab",), r"'odd' must be \(cells, allowed\)"),
        (("ab", 0, 1), r"range\(low, high \+ 1\)"),
        (("abc", (1, 3)), "a set in braces"),
        (({"a": 2}, {0, 2}), "as Weights"),
        (("ab", None), r"\(cells, allowed\)"),
        (("ab", {0.5, 1}), "'odd'.*whole numbers"),
        (("ab", "12"), "'odd'"),
        (("aba", {1, 2}), "'odd' must be of distinct cells"),
        (([["a"]], {0, 1}), "unhashable"),
        ((Weights({"a": 1.5}), 1), "whole numbers"),
        ((Weights({"a": 1, "b": "2"}), 1), "whole numbers"),
        ((Weights({"a": 10**9}), 1), "'odd' come to more than the limit"),
        ((Weights({"a": 60_000, "b": -60_000}), 0), "'odd' come to more than the limit"),
        (("ab", [(True,)]), "a row of constraint 'odd'"),
        (("ab", [(0, 2)]), "a row of constraint 'odd'"),
        (((0, 1), [{0: True, 1: False}]), "a row of constraint 'odd'"),
        (("ab", [(0, 1), 1]), r"\(cells, allowed\)|a row of"),
        ((Weights({"a": 2, "b": 1}), [(0, 1)]), "takes no weights"),
    ],
    ids=str,
)
def test_a_malformed_constraint_is_refused_in_clear_words(constraint, message):
    with pytest.raises(InvalidInput, match=message):
        Problem({"odd": constraint})


def test_only_the_keys_of_a_plain_dict_are_read():
    assert Problem([({(0, 0): -1, (0, 1): -1}, 1)]).count() == 2
