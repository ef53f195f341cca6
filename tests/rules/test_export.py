"""A model that is written out under rules has the layouts that fit, and no others."""

import json
import re
import subprocess
from collections import Counter
from random import Random

import pytest
from pysat.formula import CNF
from pysat.solvers import Solver

from mines import InvalidInput, Level, encode
from mines.lab.export import export
from tests.rules.brute import VARIANTS, Variant
from tests.tools import needs

every_variant = pytest.mark.parametrize("variant", VARIANTS)


def views(variant, count):
    """Each with the hidden mines of every layout that fits it."""
    for seed in range(count):
        model = Variant(Random(f"{variant} {seed}"), variant)
        fitting = [mines - model.shown for mines in model.fitting(model.shown)]
        yield Level(**model.arguments()).position, fitting


def mines_of(cells, model):
    return frozenset(cell for variable, cell in enumerate(cells, 1) if variable in model)


def legend_of(text):
    return [(int(row), int(col)) for row, col in re.findall(r"cell \d+ (\d+) (\d+)\n", text)]


def cnf_layouts(text):
    """Projected on the cells, as its `c p show` line asks."""
    cells, found = legend_of(text), []
    assert f"c p show {' '.join(map(str, [*range(1, len(cells) + 1), 0]))}\n" in text
    named = [[v, -v] for v in range(1, len(cells) + 1)]  # so that a free cell is in each model
    with Solver(bootstrap_with=CNF(from_string=text).clauses + named) as solver:
        while solver.solve():
            model = solver.get_model()[: len(cells)]
            found.append(mines_of(cells, model))
            solver.add_clause([-literal for literal in model])
    return found


def run(*command):
    return subprocess.run(command, capture_output=True, text=True, check=False).stdout


@every_variant
def test_an_encoding_has_one_model_for_each_layout(variant):
    for view, fitting in views(variant, 10):
        encoded = encode(view)
        with Solver("minicard") as solver:
            for variable in range(1, encoded.variables + 1):
                solver.add_clause([variable, -variable])
            for among, low, high in encoded.constraints:
                assert min(among) > 0 and len(set(among)) == len(among) >= high >= low >= 0
                solver.add_atmost(list(among), high)
                solver.add_atmost([-variable for variable in among], len(among) - low)
            found = [mines_of(encoded.cells, model) for model in solver.enum_models()]
        assert Counter(found) == Counter(fitting)


@every_variant
def test_clauses_have_the_layouts_that_fit_and_answer_a_query(variant):
    for view, fitting in views(variant, 4):
        assert Counter(cnf_layouts(export(view, "cnf"))) == Counter(fitting)
        cell = min(view.hidden)
        for as_mine in True, False:
            found = cnf_layouts(export(view, "cnf", cell, as_mine=as_mine))
            assert set(found) == {mines for mines in fitting if (cell in mines) == as_mine}


@every_variant
def test_cp_sat_reloads_the_layouts(variant):
    from ortools.sat.python import cp_model

    class Lister(cp_model.CpSolverSolutionCallback):
        def on_solution_callback(self):
            values = zip(model.proto.variables, self.response_proto.solution, strict=True)
            true = {int(variable.name[1:]) for variable, value in values if value}
            found.append(mines_of(legend_of(text), true))

    for view, fitting in views(variant, 2):
        model, solver, text, found = (
            cp_model.CpModel(),
            cp_model.CpSolver(),
            export(view, "cpsat"),
            [],
        )
        assert model.proto.parse_text_format(text)
        solver.parameters.enumerate_all_solutions = True
        solver.parameters.catch_sigint_signal = False
        solver.solve(model, Lister())
        assert Counter(found) == Counter(fitting)


@needs("clasp")
@every_variant
def test_clasp_counts_the_layouts(variant, tmp_path):
    for view, fitting in views(variant, 2):
        (tmp_path / "q.opb").write_text(export(view, "opb"))
        output = run("clasp", "-n0", "-q", tmp_path / "q.opb")
        assert re.search(r"Models\s*: (\d+)\n", output)[1] == str(len(fitting))


@needs("minizinc")
@pytest.mark.parametrize("variant", ["quad+liar", "snake+sight", "balance+walls"])
def test_minizinc_lists_the_layouts(variant, tmp_path, root):
    view, fitting = max(views(variant, 10), key=lambda pair: len(pair[1]))
    (tmp_path / "q.dzn").write_text(text := export(view, "dzn"))
    output = run(
        "minizinc", "--solver", "gecode", "-a", root / "models/level.mzn", tmp_path / "q.dzn"
    )
    rows = map(json.loads, re.findall(r"\[.*\]", output))
    models = ({variable for variable, value in enumerate(row, 1) if value} for row in rows)
    assert Counter(mines_of(legend_of(text), model) for model in models) == Counter(fitting)


def test_connectivity_that_is_too_large_to_write_out_is_refused():
    view = Level(30, 30, [], told=[], rules=["connected"]).position
    with pytest.raises(InvalidInput, match="size of 810,000, which is past the limit of 500,000"):
        export(view, "cnf")
