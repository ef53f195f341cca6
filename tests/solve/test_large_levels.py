"""The limit on run rules, and the shortcuts that keep a huge level cheap."""

import json
from itertools import product
from math import comb
from pathlib import Path
from random import Random
from unittest.mock import patch

import pytest

import mines
from mines import InvalidInput, Level
from mines.bits import bits_of, indices
from mines.board.lattice import LATTICES
from mines.constraints.binomial import binomial
from mines.constraints.engine import Engine
from mines.deadline import Deadline
from mines.rules.runs import line_bans, line_bans_size
from mines.workshop.generate_level import blank_level


def with_run_rules(rows, cols, mined):
    """Each row has its mines in these columns, and a run rule."""
    lines = [[[r, c] for c in range(cols)] for r in range(rows)]
    counts = [{"kind": "line", "label": "along", "cells": line, "run": True} for line in lines]
    level = {"rows": rows, "cols": cols, "counts": counts, "shown": [[0, 0]]}
    cells = [line[c] for line in lines for c in mined]
    return json.dumps({"format": "mines", "version": 2, **level, "mines": cells})


def test_the_size_of_a_run_rule_is_known_without_building_it():
    for length, count, together in product(range(9), range(11), (False, True)):
        bans = line_bans(tuple(range(length)), count, together)
        assert line_bans_size(length, count, together) == sum(map(len, bans)) <= length**2


@pytest.mark.parametrize(
    "shape", [(1, 6000, [7, 8, 9]), (1, 6000, range(1, 6000, 2)), (5, 1000, [7, 8])]
)
def test_run_rules_past_the_limit_are_refused_unbuilt_and_their_file_still_opens(cli, shape):
    Path("long.json").write_text(with_run_rules(*shape))
    level = mines.load("long.json")
    with patch("mines.rules.runs.line_bans", side_effect=AssertionError):
        for call in mines.deduce, mines.verify, mines.steps, mines.encode:
            with pytest.raises(InvalidInput, match="limit of 4,000,000"):
                call(level)
        assert cli("hint", "long.json").status == 2
        assert mines.loads(cli("convert", "long.json", "--to", "json").out) == level


def test_a_long_line_is_solved_if_its_rule_is_small():
    assert mines.deduce(mines.loads(with_run_rules(1, 2500, [1]))).mines == {(0, 1)}


def test_the_verdict_stands_if_time_runs_out_in_finding_where_play_sticks(cli):
    mines.save(Level(5, 5, [(1, 1), (4, 4)], shape="hex", shown=[(2, 2)]), "stuck.json")
    assert cli("verify", "stuck.json", "--json").json["stuck"]
    late = Engine(deadline=Deadline(0))
    with (
        patch("mines.audit.stages.engine_for", return_value=late),
        patch("mines.deadline._STRIDE", 1),
    ):
        ran = cli("verify", "stuck.json", "--json", "--timeout", 60)
    assert (ran.status, ran.json["solvable"], ran.json["stuck"]) == (3, False, None)


@pytest.mark.parametrize("kind", LATTICES.values())
def test_lines_and_touching_cells_are_those_that_a_plain_search_finds(kind):
    rng = Random(1)
    for rows, cols in product((1, 2, 3, 6), repeat=2):
        places = list(product(range(rows), range(cols)))
        shape = kind(rows, cols, rng.sample(places, len(places) // 4))
        cells = indices(shape.full)
        for axis, along, size in (0, shape.in_row, rows), (1, shape.in_col, cols):
            for n in range(size):
                assert along(n) == tuple(at for at in cells if shape.cell(at)[axis] == n)
        few, many = (rng.sample(cells, len(cells) // share) for share in (4, 2))
        for among, others in (few, many), (many, few):
            wanted = [at for at in among if set(shape.near(at)) & set(others)]
            assert shape.touching(bits_of(among), bits_of(others)) == bits_of(wanted)


def test_a_blank_hexcells_level_has_a_cell_in_every_other_place():
    holes = [(r, c) for r, c in product(range(4), range(5)) if (r + c) % 2]
    assert blank_level(4, 5, "hexcells") == Level(4, 5, [], shape="hexcells", holes=holes)


def test_a_binomial_from_primes_is_the_binomial():
    with patch("mines.constraints.binomial._MOST_AT_ONCE", 0):
        for cells in (*range(1, 30), 121, 1009):
            assert all(binomial(cells, k) == comb(cells, k) for k in range(min(cells + 1, 130)))


def test_a_very_wide_count_is_kept_from_the_solver_that_cannot_be_stopped():
    level = Level(3, 6, [(0, 0), (2, 3)], shape="hex", shown=[(1, 1)], told=["total", "rows"])
    usual = mines.deduce(level)
    with (
        patch("mines.backends.auto._WIDEST", 4),
        patch("mines.backends.spelled_out._LONG_SUM", 4),
        patch("mines.backends.pysat.PySatSession.solve_within", side_effect=AssertionError),
    ):
        assert usual.safe and mines.deduce(level, rules=False) == usual
