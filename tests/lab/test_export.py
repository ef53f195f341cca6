import re
import runpy
import subprocess
from random import Random

import pytest
from hypothesis import given, settings

from mines import Position, deduce
from mines.backends import check_backend
from mines.backends.encodings import ENCODINGS
from mines.lab.export import export
from tests import reference
from tests.strategies import fields, random_field
from tests.tools import needs


def questions(count):
    """Positions and queries, each with the number of layouts that its model must have."""
    for seed in range(count):
        field, total = random_field(Random(seed))
        position, fitting = Position.from_field(field, total=total), reference.layouts(field, total)
        yield position, None, len(fitting)
        for cell in sorted(position.hidden)[:2]:
            yield position, cell, sum(cell in mines for mines in fitting)


def run(*command):
    return subprocess.run(command, capture_output=True, text=True, check=False).stdout


@needs("cadical")
def test_cadical_answers_the_queries(tmp_path):
    for position, cell, count in questions(15):
        text = export(position, "cnf", cell)
        (tmp_path / "q.cnf").write_text(text)
        output = run("cadical", "-q", tmp_path / "q.cnf")
        assert output.startswith("s SATISFIABLE" if count else "s UNSATISFIABLE")
        cells = {v: (int(r), int(c)) for v, r, c in re.findall(r"c cell (\d+) (\d+) (\d+)", text)}
        mines = {cells[word] for word in output.split() if word in cells} | position.known_mines
        assert not count or mines in reference.layouts(position.to_field(), position.total)


@needs("pyganak")
@pytest.mark.parametrize("encoding", ENCODINGS)
def test_ganak_counts_the_layouts(encoding):
    import pyganak

    for position, cell, count in questions(5):
        lines = [line.split() for line in export(position, "cnf", cell, encoding).splitlines()]
        counter = pyganak.Counter()
        counter.new_vars(next(int(words[2]) for words in lines if words[0] == "p"))
        counter.add_clauses([list(map(int, words[:-1])) for words in lines if words[0] not in "cp"])
        [shown] = [words[3:-1] for words in lines if words[:3] == ["c", "p", "show"]]
        counter.set_sampling_set(list(map(int, shown)))
        assert counter.count() == count


@needs("clasp")
def test_clasp_counts_the_layouts(tmp_path):
    for position, cell, count in questions(15):
        (tmp_path / "q.opb").write_text(export(position, "opb", cell))
        assert re.search(r"Models\s*: (\d+)\n", run("clasp", "-n0", "-q", tmp_path / "q.opb"))[
            1
        ] == str(count)


@needs("minizinc")
def test_minizinc_lists_the_layouts(tmp_path, root):
    unnumbered = Position.from_field([[-1, 1, -1, -1]], unnumbered=[(0, 2)]), None, 2
    for position, cell, count in [*questions(5), unnumbered]:
        (tmp_path / "q.dzn").write_text(export(position, "dzn", cell))
        output = run(
            "minizinc",
            "--solver",
            "gecode",
            "-a",
            root / "models/minesweeper.mzn",
            tmp_path / "q.dzn",
        )
        assert "=====" in output and output.count("----------") == count


def test_cp_sat_reloads_its_model_and_counts():
    from ortools.sat.python import cp_model

    class Counter(cp_model.CpSolverSolutionCallback):
        found = 0

        def on_solution_callback(self):
            self.found += 1

    for position, cell, count in questions(10):
        model, solver, counter = cp_model.CpModel(), cp_model.CpSolver(), Counter()
        assert model.proto.parse_text_format(export(position, "cpsat", cell))
        solver.parameters.enumerate_all_solutions = True
        solver.parameters.catch_sigint_signal = False
        solver.solve(model, counter)
        assert counter.found == count


@pytest.mark.parametrize("name", ["textbook_pysat.py", "textbook_cpsat.py"])
def test_the_textbook_models_match_brute_force(name, root):
    forced = runpy.run_path(root / "models" / name, run_name="__main__")["forced"]

    @given(fields())
    @settings(max_examples=30)
    def agrees(case):
        assert forced(*case) == reference.forced(*case)

    agrees()


def test_the_example_plug_in_keeps_the_contract(root):
    backend = runpy.run_path(root / "models/plugin_backend.py")["Backtracking"]
    assert check_backend(backend) == []
    assert deduce(
        Position.from_field([[-1] * 3, [1, 2, 1]]), backend=backend, rules=False
    ).safe == {(0, 1)}
