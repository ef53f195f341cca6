"""A level shows all that it is made of, so that a game can draw it or build it again."""

import json
from math import dist

import pytest
from hypothesis import given, settings

from mines import InvalidInput, Level, loads
from tests.levels.brute import Model
from tests.rules.brute import VARIANTS, Variant
from tests.strategies import randoms

LATTICES = ("square", "hex", "torus", "knight", "hexcells")
MEMBERS = (
    *("rows", "cols", "mines", "shape", "holes", "shown", "unnumbered"),
    *("told", "groups", "rules", "numbers", "low"),
)


def rebuilt(level):
    return Level(**{name: getattr(level, name) for name in MEMBERS})


@pytest.mark.parametrize("variant", VARIANTS)
@given(randoms)
@settings(max_examples=30)
def test_the_members_are_what_was_given_and_build_an_equal_level(variant, rng):
    model = Variant(rng, variant)
    arguments = model.arguments()
    level = Level(**arguments)
    for name in "mines", "holes", "shown", "unnumbered", "groups", "low":
        assert getattr(level, name) == arguments[name]
    assert (list(level.told), list(level.rules)) == (model.told, arguments["rules"])
    assert level.numbers == {kind: set(cells) for kind, cells in arguments["numbers"].items()}
    assert rebuilt(level) == level and hash(rebuilt(level)) == hash(level)


@pytest.mark.parametrize("shape", LATTICES)
@given(randoms)
@settings(max_examples=20)
def test_a_level_from_a_file_is_built_again_from_its_members(shape, rng):
    model = Model(rng, shape)
    model.extra = [(cells, False) for cells, _ in model.extra]
    model.told = [*model.told, "cols"] if "cols" not in model.told else model.told
    level = loads(model.json())
    assert level.holes == set(model.places) - set(model.cells)
    assert level.numbers.get("run", set()) == model.runs
    assert level.numbers.get("numbered-mine", set()) == model.numbered & model.mines
    assert rebuilt(level) == level


def test_a_line_is_among_the_groups_and_the_position_prints_its_run_rule():
    line = {"label": "top", "kind": "line", "cells": [[0, 0], [0, 1], [0, 2]], "run": True}
    file = {"format": "mines", "version": 2, "shape": "square", "rows": 1, "cols": 3}
    level = loads(json.dumps(file | {"mines": [[0, 0], [0, 2]], "counts": [line]}))
    assert level.groups == {"top": level.cells}
    assert str(level.position).splitlines()[-1] == "the line top: -2-"


def test_changing_a_member_does_not_change_the_level():
    level = Level(1, 2, [], groups={"red": [(0, 0)]})
    level.groups.clear()
    level.numbers.clear()
    assert level.groups == {"red": {(0, 0)}} and level.numbers == {"count": level.cells}


def test_two_groups_with_one_name_are_both_listed():
    counts = [{"label": "red", "cells": [[0, col]]} for col in range(2)]
    file = {"format": "mines", "version": 2, "shape": "square", "rows": 1, "cols": 2}
    level = loads(json.dumps(file | {"mines": [], "counts": counts}))
    assert level.groups == {"red": {(0, 0)}, "red (2)": {(0, 1)}}


@pytest.mark.parametrize(("shape", "corners"), [("square", 4), ("hex", 6), ("hexcells", 6)])
@given(randoms)
@settings(max_examples=5)
def test_outlines_touch_just_where_cells_are_neighbours(shape, corners, rng):
    model = Model(rng, shape)
    level = Level(model.rows, model.cols, [], shape=shape, holes={*model.places} - {*model.cells})
    for cell in model.cells:
        own = level.outline(cell)
        assert len(own) == corners
        touching = {
            other
            for other in level.cells - {cell}
            if any(dist(a, b) < 1e-9 for a in own for b in level.outline(other))
        }
        assert touching == level.cells.intersection(model.ring(cell))


def test_an_outline_is_in_x_and_y():
    level = Level(2, 4, [], holes=[(0, 0)])
    assert level.outline((1, 3)) == [(2.5, 0.5), (3.5, 0.5), (3.5, 1.5), (2.5, 1.5)]
    for cell in (0, 0), (2, 0), "a":
        with pytest.raises(InvalidInput):
            level.outline(cell)


def test_a_graphs_members_speak_of_tiles():
    triangle = {"centre": [10, 20], "outline": [[0, 0], [2, 0], [0, 1]]}
    tiles = [{"name": "a", "neighbours": ["b"]} | triangle, {"name": "b", "neighbours": []}]
    file = {"format": "mines", "version": 2, "shape": "graph", "tiles": tiles, "mines": []}
    level = loads(json.dumps(file | {"unnumbered": ["b"], "told": ["total"]}))
    assert (level.holes, level.unnumbered, level.told) == (set(), {"b"}, ("total",))
    assert level.numbers == {"count": {"a"}}
    assert level.outline("a") == [(10, 20), (12, 20), (10, 21)]
