"""Encodings, algorithms and counters plug in, and measurement is sound."""

import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from mines import Position, encode, load, probabilities
from mines.backends import Cardinality, check_backend, check_encoding
from mines.backends.cnf import encode as as_clauses
from mines.backends.encodings import ENCODINGS
from mines.lab import families, report, rows, versions
from mines.lab.export import export
from mines.plugins import Software
from tests.tools import needs

SMALL = ["--family", "lattice:11", "-n", 2]


def found(name="r.jsonl"):
    return rows.read(Path(name)).rows


def test_encode_gives_the_cells_and_every_constraint():
    cells, constraints = encode(Position.from_field([[-1, 1, -1, -1]], total=2))
    assert cells == [(0, 0), (0, 2), (0, 3)]
    assert constraints == [Cardinality([1, 2], 1, 1), Cardinality([1, 2, 3], 2, 2)]


def test_the_clues_and_the_total_have_their_own_encodings():
    cells, constraints = encode(
        Position.from_field([[-1, -1, -1, -1], [-1, 3, -1, -1], [-1] * 4], total=5)
    )
    tops = {
        name: as_clauses(len(cells), constraints, name)[0] - len(cells)
        for name in ("binomial", "binomial+totalizer", "totalizer+binomial", "totalizer")
    }
    assert (
        tops["binomial"]
        == 0
        < tops["totalizer+binomial"]
        < tops["binomial+totalizer"]
        < tops["totalizer"]
    )


@pytest.mark.parametrize("name", [*ENCODINGS, "models/ladder_encoding.py:at_most"])
def test_each_encoding_keeps_the_contract(name):
    assert check_encoding(name) == []


def test_the_contract_finds_a_wrong_encoding():
    assert "allows" in check_encoding(lambda literals, bound, helpers: [])[0]
    assert "forbids" in check_encoding(lambda literals, bound, helpers: [[-literals[0]]])[0]
    assert "neither given" in check_encoding(lambda literals, bound, helpers: [[1]])[0]


def test_a_plug_in_imports_the_files_beside_it_and_is_retried_once_mended(cli):
    Path("own").mkdir()
    Path("own/beside_it.py").write_text(
        "from mines.constraints.algorithms import iterative as search"
    )
    source = "from beside_it import search\ndef find(oracle, candidates): return search(oracle, {})"
    Path("own/plug.py").write_text(source.format("open('mended') and candidates"))
    arguments = (
        "bench",
        "r.jsonl",
        *SMALL,
        "--backend",
        "pysat",
        "--algorithm",
        "own/plug.py:find",
        "--algorithm",
        "core",
    )
    assert "--retry" in cli(*arguments).err
    Path("mended").touch()  # the fault lay outside the plug-in, whose hash stays the same
    assert "crashed" in cli(*arguments).err and "crashed" not in cli(*arguments, "--retry").err
    assert [row["status"] for row in found()] == ["solved"] * 4 and not report.disagreements(
        found()
    )


@pytest.mark.parametrize(
    "name",
    [
        pytest.param("opb:clasp", marks=needs("clasp")),
        pytest.param("dimacs:binomial+totalizer:cadical -q", marks=needs("cadical")),
    ],
)
def test_programs_keep_the_contract(name):
    assert check_backend(name) == []


@pytest.mark.parametrize("side", [3, 4, 9])
def test_the_hard_families_are_as_defined(side):
    lattice, lines = (
        next(families.instances(f"{name}:{side}", 1, 0)).position for name in ("lattice", "lines")
    )
    assert (
        set(lattice.clues)
        == set(lines.clues)
        == {(r, c) for r in range(1, side, 2) for c in range(1, side, 2)}
    )
    assert len(encode(lines).constraints) == len(encode(lattice).constraints) + 2 * side


@needs("pyganak")
def test_counters_agree_and_are_kept_apart_from_forced_cells(cli):
    ran = cli(
        "bench",
        "r.jsonl",
        "--counter",
        "mines",
        "--counter",
        "ganak",
        "--family",
        "lines:5",
        "-n",
        1,
        "--board",
        "puzzles/levels/needs-guess.mines",
    )
    layouts = probabilities(load("puzzles/levels/needs-guess.mines")).layouts
    assert (
        ran.status == 0 and [row["answer"].split()[0] for row in found()[:2]] == [str(layouts)] * 2
    )
    assert "Ganak's counts are probabilistic" in ran.err
    assert "another task" in cli("bench", "r.jsonl", *SMALL).err


def test_repeats_have_a_seed_cpu_time_and_a_spread(cli):
    ran = cli(
        "bench", "r.jsonl", *SMALL, "--backend", "pysat", "--repeats", 2, "--seed", 7, "--json"
    )
    assert [(row["seed"], row["repeat"]) for row in found()] == [(7, 0), (7, 0), (7, 1), (7, 1)]
    own = ran.json["scores"][1]
    assert (
        all(row["cpu_seconds"] > 0 for row in found())
        and own["runs"] == 2
        and 0 < own["par2_least"] <= own["par2"] <= own["par2_most"]
    )


def test_a_version_1_file_resumes(cli, root):
    shutil.copy(root / "tests/fixtures/bench-v1.jsonl", "r.jsonl")
    header, before = rows.read(Path("r.jsonl"))
    here = json.dumps(versions.versions_of([Software(("python-sat", "ortools"))]))
    Path("r.jsonl").write_text(
        Path("r.jsonl").read_text().replace(json.dumps(header["versions"]), here)
    )
    limits = "--timeout", header["timeout"], "--memory", header["memory_mb"]
    assert (
        cli(
            "bench",
            "r.jsonl",
            "--family",
            before[0]["family"],
            "-n",
            3,
            "--backend",
            before[0]["backend"],
            *limits,
        ).status
        == 0
    )
    assert found()[:-1] == before


def test_only_shared_instances_are_scored():
    runs = [("easy", "a", 1), ("hard", "a", 9), ("easy", "b", 2)]
    results = rows.Results(
        {"timeout": 10},
        [
            {"instance": i, "family": "f", "configuration": c, "status": "solved", "seconds": s}
            for i, c, s in runs
        ],
    )
    assert [score[1:] for score in report.scores(results)[:3]] == [
        ("virtual best", 1, 1, 1),
        ("a", 1, 1, 1),
        ("b", 1, 1, 2),
    ]
    assert "1 of 2 instances are left out, as they were not run by b" in report.left_out(results)[0]


@pytest.mark.parametrize(
    ("to", "solver"),
    [
        pytest.param("cnf", "cadical", marks=needs("cadical")),
        pytest.param("opb", "clasp", marks=needs("clasp")),
    ],
)
def test_a_suites_answers_are_an_outside_solvers(cli, to, solver):
    assert (
        cli(
            "suite", "out", "--family", "lattice:11", "--family", "lines:7", "-n", 2, "--to", to
        ).status
        == 0
    )
    queries = json.loads(Path("out/manifest.json").read_text())["queries"]
    assert {query["answer"] for query in queries} == {"SATISFIABLE", "UNSATISFIABLE"}
    for query in queries:
        output = subprocess.run(
            [solver, f"out/{query['file']}"], capture_output=True, text=True, check=False
        ).stdout
        assert re.search(r"^s (\w+)", output, re.M)[1] == query["answer"]
    assert "empty folder" in cli("suite", "out", "--family", "lattice:3").err


@needs("clasp")
@needs("minizinc")
def test_a_levels_models_have_its_layouts(root, tmp_path):
    level = load(root / "puzzles/levels/needs-guess.mines")
    for to in "opb", "dzn":
        (tmp_path / f"q.{to}").write_text(export(level.position, to))
    clasp, minizinc = (
        subprocess.run(command, capture_output=True, text=True, check=False, cwd=tmp_path).stdout
        for command in (
            ["clasp", "-n0", "-q", "q.opb"],
            ["minizinc", "--solver", "gecode", "-a", root / "models/level.mzn", "q.dzn"],
        )
    )
    assert (
        int(re.search(r"Models\s*: (\d+)", clasp)[1])
        == minizinc.count("----------")
        == probabilities(level).layouts
    )


@needs("matplotlib")
def test_the_worked_example_ends_in_a_plot(root, tmp_path):
    subprocess.run(
        [sys.executable, root / "models/ladder_encoding.py"],
        cwd=tmp_path,
        check=True,
        capture_output=True,
    )
    assert (tmp_path / "ladder.png").read_bytes().startswith(b"\x89PNG")
