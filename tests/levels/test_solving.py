"""Every shape and kind of clue, against brute force."""

import copy
import json
from fractions import Fraction
from itertools import product
from random import Random
from unittest.mock import patch

import pytest
from hypothesis import given, settings

from mines import (
    InvalidInput,
    Layout,
    Level,
    certify,
    check,
    deduce,
    encode,
    explain,
    grade,
    load,
    loads,
    probabilities,
    steps,
    verify,
)
from mines.board.boards import as_level
from mines.certificate.refutation import Fact, Run, is_refuted
from tests.certificate.damage import damages, replaced
from tests.levels.brute import SHAPES, Model
from tests.strategies import randoms

every_shape = pytest.mark.parametrize("shape", SHAPES)


def made(rng, shape, **how):
    model = Model(rng, shape, **how)
    return model, as_level(loads(model.json()))


@every_shape
@given(randoms)
@settings(max_examples=50)
def test_the_verdict_the_steps_and_the_certificate(shape, rng):
    (model, level), use_total = made(rng, shape, most=9), rng.random() < 0.8
    unopened, verdict = model.unopened(use_total), verify(level, use_total=use_total)
    assert verdict.solvable == (not unopened) == (grade(level, use_total=use_total) is not None)
    assert verdict.needs_total == (not unopened and bool(model.unopened(False)))
    assert verdict or verdict.stuck.hidden - level.mines == unopened
    opened = set().union(*(step.safe for step in steps(level, use_total=use_total)))
    assert opened == level.cells - level.mines - level.shown - unopened
    checked = check(json.loads(json.dumps(certify(level, use_total=use_total))))
    assert (checked.fault, checked.solvable) == (None, verdict.solvable)


@every_shape
@given(randoms)
@settings(max_examples=40)
def test_forced_cells_reasons_chances_and_constraints(shape, rng):
    model, level = made(rng, shape, most=9)
    fitting, forced = model.fitting(model.shown), deduce(level)
    assert (forced.safe, forced.mines) == model.forced(model.shown)
    weights = [Fraction(1, 4) ** len(mines) for mines in fitting]
    chances = probabilities(level, exact=True)
    assert chances.layouts == len(fitting)
    assert chances == {
        cell: sum(w for w, mines in zip(weights, fitting, strict=True) if cell in mines)
        / sum(weights)
        for cell in level.cells - level.shown
    }
    for cell in sorted(level.position.hidden)[:2]:
        step = explain(level, cell=cell)
        assert step.safe <= forced.safe and step.mines <= forced.mines
        assert (cell in step.safe | step.mines) != (
            [cell in one.mines for one in step.layouts] == [False, True]
        )
        assert all(one.mines in fitting for one in step.layouts)
    cells, constraints = encode(level)
    models = [
        values
        for values in product((0, 1), repeat=len(cells))
        if all(low <= sum(values[v - 1] for v in among) <= high for among, low, high in constraints)
    ]
    assert len(models) == len(fitting)


@pytest.mark.parametrize(
    "backend", ["cpsat", "pysat:glucose4", "python:models/plugin_backend.py:Backtracking"]
)
@given(randoms)
@settings(max_examples=20)
def test_other_backends_work_on_levels(backend, rng):
    model, level = made(rng, rng.choice(SHAPES), most=8)
    assert verify(level, backend=backend).solvable == (not model.unopened())


@given(randoms)
@settings(max_examples=30)
def test_the_portfolio_is_right_when_its_quick_solver_gives_up(rng):
    from mines.backends import UNKNOWN

    model, level = made(rng, rng.choice(SHAPES), most=8)
    with patch("mines.backends.auto.AutoSession.solve_briefly", lambda *_: UNKNOWN):
        assert verify(level).solvable == (not model.unopened())
        assert deduce(level, rules=False).safe == model.forced(model.shown)[0]


@every_shape
@given(randoms)
@settings(max_examples=40)
def test_no_change_to_a_certificate_proves_anything_false(shape, rng):
    """Whatever board a forgery comes to describe, a verdict that checks is that board's."""
    model, level = made(rng, shape, most=7)
    proof = certify(level)
    if proof["version"] == 1:
        return
    assert not check(proof | {"solvable": not proof["solvable"]})
    for key in "mines", "shown", "unnumbered":
        forged, other, cell = copy.deepcopy(proof), copy.deepcopy(model), rng.choice(model.cells)
        name = cell if isinstance(cell, str) else list(cell)
        forged[key].remove(name) if name in forged[key] else forged[key].append(name)
        getattr(other, "numbered" if key == "unnumbered" else key).symmetric_difference_update(
            [cell]
        )
        if key == "mines":
            other.numbered ^= {cell}
        if checked := check(forged):
            assert checked.solvable == (not other.unopened())


def test_a_damaged_certificate_is_refused_and_never_crashes(root):
    proof = certify(load(root / "puzzles/levels/combination.mines"))
    assert check(proof)
    assert any(
        step_proof and "weights" in step_proof
        for step in proof["steps"]
        for step_proof in step["proofs"]
    )
    for path, junk in Random(0).sample(damages(proof), 400):
        assert not check(replaced(proof, path, junk)), (path, junk)
    for step in proof["steps"]:
        step["proofs"] = [None] * len(step["proofs"])
    assert "do not force" in check(proof).fault


@given(randoms)
@settings(max_examples=300)
def test_a_refutation_is_found_and_accepted_just_when_the_facts_cannot_hold(rng):
    from mines.certificate.prover import Prover
    from mines.deadline import Deadline

    sets = [rng.sample(range(8), rng.randint(2, 6)) for _ in range(rng.randint(2, 7))]
    facts = [
        Fact(
            among,
            k,
            k,
            rng.choice([None, None, Run(among, rng.random() < 0.5, rng.random() < 0.5)]),
        )
        for among in sets
        for k in [len(among) // 2]
    ]

    def holds(fact, values):
        marks = [values[cell] for cell in fact.cells]
        before = [marks[-1] * (fact.run.is_ring if fact.run else 0), *marks[:-1]]
        together = sum(a > b for a, b in zip(marks, before, strict=True)) <= 1
        return sum(marks) == fact.low and (not fact.run or together == fact.run.together)

    if any(all(holds(fact, values) for fact in facts) for values in product((0, 1), repeat=8)):
        weights = {"weights": [rng.randint(-2, 2) for _ in facts]}
        split = {"cells": sets[0], "at_most": rng.randint(-1, 3), "cases": [None, None]}
        assert not any(is_refuted(facts, {}, proof, list) for proof in (None, weights, split))
    else:
        assert is_refuted(facts, {}, Prover(list, Deadline()).refute(facts, {}), list)


def test_reasons_use_the_levels_own_words():
    level = Level(
        2,
        3,
        [(0, 0), (1, 1), (1, 2)],
        told=["rows"],
        shown=[(1, 0)],
        unnumbered=[(1, 0)],
        groups={"red": [(0, 1), (0, 2)]},
    )
    assert [step.reason for step in steps(level)] == [
        "Row 1 has 2 mines left and only 2 hidden cells, so (1, 1) and (1, 2) are mines.",
        "The red tiles have no mine left, so (0, 1) and (0, 2) are safe.",
    ]


def test_a_total_that_is_not_told_is_never_used():
    told, untold = (Level(1, 3, [], told=[word]) for word in ("total", "nothing"))
    assert verify(told).needs_total and not verify(untold) and not verify(told, use_total=False)
    assert certify(Level(1, 2, [], shown=[(0, 0)], told=[]))["version"] == 1
    assert isinstance(loads("mines format 2\nlevel:\no.*"), Layout)


@pytest.mark.parametrize(
    ("how", "message"),
    [
        ({"shape": "cube"}, "unknown shape"),
        ({"holes": [(0, 0)]}, "is a hole"),
        ({"told": ["diagonals"]}, "what is told"),
        ({"groups": {"red": [(5, 5)]}}, "off the 2 x 2 board"),
    ],
)
def test_a_malformed_level_is_refused(how, message):
    with pytest.raises(InvalidInput, match=message):
        Level(2, 2, [(0, 0)], **how)
