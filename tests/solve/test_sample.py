"""Sampled layouts, whose exact distribution is held to the brute force."""

import json
from collections import Counter
from fractions import Fraction
from itertools import combinations
from pathlib import Path
from random import Random
from unittest.mock import patch

import pytest
from hypothesis import given, settings

from mines import (
    Contradiction,
    InvalidInput,
    Layout,
    Level,
    Position,
    Timeout,
    load,
    load_all,
    loads,
    probabilities,
    sample,
)
from mines.constraints import count, urn
from mines.solve.sample import Samples
from tests import reference
from tests.every_draw import distribution
from tests.levels.brute import SHAPES, Model
from tests.rules.brute import VARIANTS, Variant
from tests.strategies import random_field, randoms

DENSITY = Fraction(2, 7)
FIFTY_FIFTY = Position.from_field([[-1, 1, -1, -1]], total=2)


def drawn(position, safe=(), mines=()):
    """The exact chance of each layout. One count serves every branch, as it serves every draw."""
    samples = Samples(position, safe, mines, 0, DENSITY, None)

    def draw(rng):
        samples._rng = rng
        return samples.draw().mines

    return distribution(draw)


def expected(fitting, has_a_total):
    odds = 1 if has_a_total else DENSITY / (1 - DENSITY)
    weights = {frozenset(mines): Fraction(odds) ** len(mines) for mines in fitting}
    return {mines: weight / sum(weights.values()) for mines, weight in weights.items()}


@settings(max_examples=300)
@given(randoms)
def test_every_layout_that_meets_the_demand_has_exactly_its_chance(rng):
    field, total = random_field(rng, most_hidden=9, spoil=rng.random() < 0.1)
    cells = reference.cells(len(field), len(field[0]))
    safe, mines = ({cell for cell in cells if rng.random() < share} for share in (0.06, 0.03))
    fitting = [one for one in reference.layouts(field, total) if mines <= one and not safe & one]
    position = Position.from_field(field, total=total)
    if fitting:
        assert drawn(position, safe, mines) == expected(fitting, total is not None)
    else:
        with pytest.raises(Contradiction):
            sample(position, safe=safe, mines=mines)


@pytest.mark.parametrize("total", [None, 3, 4, 5, 6, 7])
def test_components_that_can_vary_are_weighed_against_one_another(total):
    field = [[-1, 1, -1, 1, -1, -1, -1, 1, -1, 1, -1, -1, 1, -1, 1, -1, -1]]
    position, fitting = Position.from_field(field, total=total), reference.layouts(field, total)
    assert drawn(position) == expected(fitting, total is not None)


@pytest.mark.parametrize("total", [None, 5])
def test_a_count_that_chooses_its_order_is_drawn_from_as_exactly(total, monkeypatch):
    monkeypatch.setattr(count, "_FEW_GROUPS", 0)
    monkeypatch.setattr(count, "_FEW_PAIRS", 0)
    field = [[-1] * 5, [-1, 3, -1, 3, -1], [-1, -1, 2, -1, -1]]
    position, fitting = Position.from_field(field, total=total), reference.layouts(field, total)
    assert len(fitting) > 20
    assert drawn(position) == expected(fitting, total is not None)


@pytest.mark.parametrize("shape", SHAPES)
def test_levels_of_every_shape_are_drawn_exactly(shape):
    for seed in range(12):
        model = Model(Random(seed), shape, most=8)
        level = loads(model.json())
        fitting = model.fitting(model.shown)
        assert drawn(level.position) == expected(fitting, "total" in model.told)


@pytest.mark.parametrize("variant", VARIANTS)
def test_levels_under_every_rule_are_drawn_exactly_and_show_what_was_shown(variant):
    for seed in range(6):
        model = Variant(Random(seed), variant)
        level = Level(**model.arguments())
        assert drawn(level) == expected(model.fitting(model.shown), "total" in model.told)
        assert {one.position for one in sample(level, count=5, seed=1)} == {level.position}


def test_with_a_real_generator_the_shares_on_expert_come_near_the_chances(root):
    position, draws = load(root / "puzzles/midgame.mines", want="position"), 3000
    mined = Counter(cell for one in sample(position, count=draws, seed=1) for cell in one.mines)
    for cell, chance in probabilities(position).items():
        assert abs(mined[cell] / draws - chance) <= 4.5 * (chance * (1 - chance) / draws) ** 0.5


def test_one_count_serves_every_sample():
    position = Position.from_field([[-1] * 4, [-1, 2, 3, -1], [-1] * 4], total=4)
    with patch.object(urn, "joins_of", wraps=urn.joins_of) as counting:
        assert len(set(sample(position, count=50, seed=0))) > 10
    assert counting.call_count == 1


def test_a_seed_gives_the_same_samples_whatever_their_number_and_the_flags():
    position = Position.from_field([[-1] * 4, [-1, 2, 3, -1], [-1] * 4], total=4)
    flagged = Position.from_field(position.to_field(), total=4, flags=[(0, 0)])
    assert sample(position, count=9, seed="a")[:4] == sample(flagged, count=4, seed="a")
    assert sample(position, count=9, seed="a") != sample(position, count=9, seed="b")


def test_a_plain_position_gives_layouts_and_a_level_gives_levels():
    assert sample(FIFTY_FIFTY, safe=[(0, 0)]) == [Layout(1, 4, [(0, 2), (0, 3)])]
    level = Level(1, 4, [(0, 0), (0, 3)], shown=[(0, 1)])
    assert sample(level, mines=[(0, 0)]) == [level]
    assert sample(level, count=0) == []


def test_a_hidden_liar_lies_either_way():
    level = Level(1, 3, [(0, 0)], shown=[(0, 0)], numbers="liar")
    assert {one.low for one in sample(level, count=20, seed=0)} == {
        frozenset(),
        frozenset([(0, 1)]),
    }


@pytest.mark.parametrize(
    ("demand", "words"),
    [
        ({"safe": [(0, 0), (0, 2)]}, r"with \(0, 0\) and \(0, 2\) safe fits the clue at \(0, 1\)"),
        (
            {"safe": [(0, 3)]},
            r"with \(0, 3\) safe fits the clue at \(0, 1\) together with the total",
        ),
        ({"mines": [(0, 1)]}, r"with \(0, 1\) mined fits the position"),
        ({"safe": [(0, 0)], "mines": [(0, 0)]}, r"with \(0, 0\) safe and \(0, 0\) mined"),
    ],
)
def test_an_impossible_demand_is_a_contradiction_that_names_it(demand, words):
    with pytest.raises(Contradiction, match=words):
        sample(FIFTY_FIFTY, **demand)


@pytest.mark.parametrize(
    "bad", [{"count": -1}, {"safe": [(0, 9)]}, {"mines": (0, 0)}, {"density": 1.0}, {"seed": 0.5}]
)
def test_bad_arguments_are_refused(bad):
    with pytest.raises(InvalidInput):
        sample(FIFTY_FIFTY, **bad)


def test_it_gives_up_where_counting_does_and_on_too_many_draws():
    with pytest.raises(Timeout):
        sample(Level(20, 20, [], told=[], rules=["connected"]), timeout=0.2)
    with pytest.raises(Timeout):
        sample(FIFTY_FIFTY, count=10**12, timeout=0.05)


def test_the_command_writes_what_the_function_gives(cli):
    view = load("puzzles/midgame.mines", want="position")
    cell = min(cell for cell, chance in probabilities(view).items() if 0 < chance < 1)
    demand = "--mine", "{},{}".format(*cell)
    ran = cli("sample", "puzzles/midgame.mines", "-n", 3, "--seed", 4, *demand, "-o", "all.mines")
    assert (ran.status, ran.err) == (0, "seed 4: drew 3 layouts, uniformly\n")
    assert list(load_all("all.mines")) == sample(view, count=3, seed=4, mines=[cell])


def test_the_command_draws_levels_and_says_what_it_assumed(cli):
    ran = cli("sample", "puzzles/levels/hexagons.mines", "--json", "--no-total", "--density", 0.3)
    assert json.loads(ran.out)["shape"] == "hex" and "at a density of 0.3" in ran.err
    assert (
        "--density does not apply" in cli("sample", "puzzles/midgame.mines", "--density", 0.3).err
    )


def test_the_command_loses_nothing_when_it_fails(cli):
    Path("view.txt").write_text("# 1 # #\n")
    assert cli("sample", "view.txt", "-o", "view.txt").status == 2
    ran = cli("sample", "view.txt", "--safe", "0,0", "--safe", "0,2", "-o", "out.mines")
    assert ran.status == 2 and "impossible" in ran.err and not Path("out.mines").exists()
    assert cli("sample", "view.txt", "--timeout", 0).status == 3
    assert Path("view.txt").read_text() == "# 1 # #\n"


@pytest.mark.parametrize("count", [3, 4, 5])
def test_a_component_gets_its_mines_in_proportion_to_its_own_ways(count):
    """Each pair of groups has one way with one mine, and four or six with two."""
    spans = range(3), range(2, 5), range(5, 8), range(7, 11)
    groups = {str(span): {(0, col) for col in span} for span in spans}
    every = map(frozenset, combinations(reference.cells(1, 13), count))
    fitting = [one for one in every if all(len(one & cells) == 1 for cells in groups.values())]
    assert drawn(Level(1, 13, fitting[0], groups=groups)) == expected(fitting, has_a_total=True)
