"""What the formula of a DRAT proof means, for true steps and for false ones."""

from random import Random

import pytest
from hypothesis import given, settings
from pysat.solvers import Solver

from mines import Level, load, loads
from mines.board.boards import as_level
from mines.certificate.drat.formula import StepFormula
from mines.certificate.drat.proof import refutation
from mines.certificate.drat.steps import Claim, steps_of
from mines.constraints.engine import Engine
from mines.deadline import Deadline
from tests.levels.brute import SHAPES, Model
from tests.rules.brute import VARIANTS, Variant
from tests.strategies import randoms
from tests.truth_table import subsets

# The 0 in the first cell opens the second, whose 0 opens the third. The last is a mine.
CORRIDOR = Level(1, 4, [(0, 3)], shown=[(0, 0)])


def is_satisfiable(clauses, assumptions=()):
    with Solver(name="minisat22", bootstrap_with=clauses) as solver:
        return solver.solve(assumptions=list(assumptions))


def random_solve(rng, model, can_use_total):
    """Cells in any order, whether or not they are forced, each group with its use of the total."""
    cells = [c for c in model.cells if c not in model.shown]
    cells = [c for c in cells if c not in model.mines or rng.random() < 0.6]
    rng.shuffle(cells)
    groups, uses_total = [], False
    while cells:
        size = rng.randint(1, 3)
        uses_total = uses_total or (can_use_total and rng.random() < 0.3)
        groups.append((set(cells[:size]), uses_total))
        del cells[:size]
    return groups


def assert_its_models_are_the_layouts_that_refute_a_step(rng, model, level):
    index, groups = level.plan.shape.index, random_solve(rng, model, level.tells_total)
    steps, decided, refuting = [], set(model.shown), set()
    for cells, uses_total in groups:
        real = cells & model.mines
        steps.append(Claim(set(map(index, cells - real)), set(map(index, real)), uses_total))
        fitting = model.fitting(decided, uses_total)
        refuting |= {frozenset(mines - model.shown) for mines in fitting if cells & mines != real}
        decided |= cells
    formula = StepFormula(level, steps)
    hidden = list(map(level.plan.shape.cell, formula.cells))
    assert is_satisfiable(formula.clauses[:-1], formula.real_layout())
    with Solver(name="minisat22", bootstrap_with=formula.clauses) as solver:
        for mines in map(frozenset, subsets(hidden)):
            layout = [n if cell in mines else -n for n, cell in enumerate(hidden, 1)]
            assert solver.solve(assumptions=layout) == (mines in refuting), mines


@pytest.mark.parametrize("shape", SHAPES)
@given(randoms)
@settings(max_examples=15)
def test_the_models_are_just_the_layouts_in_which_a_step_is_wrong(shape, rng):
    model = Model(rng, shape, most=7)
    assert_its_models_are_the_layouts_that_refute_a_step(rng, model, as_level(loads(model.json())))


@pytest.mark.parametrize("variant", VARIANTS)
def test_so_too_under_each_rule(variant):
    for seed in range(8):
        model = Variant(rng := Random(f"{variant} {seed}"), variant)
        assert_its_models_are_the_layouts_that_refute_a_step(rng, model, Level(**model.arguments()))


def test_true_steps_have_no_model():
    assert not is_satisfiable(StepFormula(CORRIDOR, [Claim([1], []), Claim([2], [])]).clauses)


@pytest.mark.parametrize(
    "steps",
    [
        pytest.param([Claim([1], []), Claim([2], []), Claim([3], [])], id="a mine is called safe"),
        pytest.param([Claim([1], []), Claim([], [2])], id="a safe cell is called a mine"),
        pytest.param([Claim([2], []), Claim([1], [])], id="a later step's number is used"),
        pytest.param([Claim([1, 2], [])], id="the step's own number is used"),
    ],
)
def test_a_false_step_has_a_model_and_no_proof(steps):
    formula = StepFormula(CORRIDOR, steps)
    assert is_satisfiable(formula.clauses)
    with pytest.raises(AssertionError, match="not forced"):
        refutation(formula, Deadline())


def test_a_lucky_guess_has_a_model():
    level = Level(2, 3, [(0, 2)], shown=[(0, 0), (1, 0), (0, 1), (1, 1)])
    guess = Claim([level.plan.shape.index((1, 2))], [], uses_total=True)
    assert is_satisfiable(StepFormula(level, [guess]).clauses, [-1, 2])


def test_the_total_counts_only_from_the_step_that_uses_it(root):
    level = as_level(load(root / "puzzles/needs-total.mines"))
    steps = steps_of(level, Engine())
    assert not is_satisfiable(StepFormula(level, steps).clauses)
    untold = [step._replace(uses_total=False) for step in steps]
    assert is_satisfiable(StepFormula(level, untold).clauses)
    with pytest.raises(AssertionError, match="not told"):
        StepFormula(level.using_total(False), steps)


def test_steps_that_stop_short_get_no_formula():
    with pytest.raises(AssertionError, match="do not finish"):
        StepFormula(CORRIDOR, [Claim([1], [])])
    with pytest.raises(AssertionError, match="do not finish"):
        StepFormula(CORRIDOR, [Claim([1], []), Claim([2], [])], is_pencil=True)


def test_premises_that_contradict_one_another_get_no_proof():
    formula = StepFormula(CORRIDOR, [Claim([1], []), Claim([2], [])])
    formula.clauses.insert(0, [1])
    with pytest.raises(AssertionError, match="own mines"):
        refutation(formula, Deadline())
