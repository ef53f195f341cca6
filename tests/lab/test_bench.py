import json
import subprocess
import sys
import time
from pathlib import Path

import pytest

from mines import InvalidInput, loads
from mines.lab import families, report, rows
from mines.tables import as_csv
from tests.tools import needs

FAULTY = """
import os, time
from mines.backends import UNSATISFIABLE
from mines.backends.pysat import PySatSession

class Base(PySatSession):
    def __init__(self, *problem):
        super().__init__("minicard", "native", *problem)

class Crash(Base):
    def solve(self, *_): os.abort()

class Hang(Base):
    def solve(self, *_): time.sleep(600)

class Hog(Base):
    def solve(self, *_):
        self.kept = b"x" * 400_000_000
        time.sleep(600)

class Liar(Base):
    def solve(self, assumptions, seconds):
        print("chatter")
        return UNSATISFIABLE if assumptions else super().solve([], seconds)
"""
SMALL = ["--family", "total:9", "--backend", "pysat"]


def faulty(*names):
    Path("faulty.py").write_text(FAULTY)
    return [word for name in names for word in ("--backend", f"python:faulty.py:{name}")]


def test_an_instance_with_run_rules_keeps_the_hash_that_saved_results_hold():
    line = {"kind": "line", "label": "top", "cells": [[0, c] for c in range(4)], "run": True}
    level = {"rows": 3, "cols": 4, "mines": [[0, 0], [0, 1]], "shown": [[1, 1]], "runs": [[1, 1]]}
    view = loads(json.dumps({"format": "mines", "version": 2, "counts": [line], **level})).position
    assert families.Instance("files", "runs", view).hash == "b702ba73826b7994"


def test_the_families_are_frozen():
    names = "play", "scattered:30:30", "scattered:40:50", "pencil", "total"
    found = [next(families.instances(name, 1, 0)).hash for name in names]
    assert found == [
        "14225d332e38f46e",
        "f5f319209a7cef8c",
        "7d09c6e1dc195fa9",
        "fa2a7fb3d46242cd",
        "3d84c460deb4a4af",
    ]


def test_crashes_hangs_and_memory_are_recorded_results(cli):
    ran = cli(
        "bench",
        "r.jsonl",
        *SMALL,
        *faulty("Crash", "Hang", "Hog"),
        "-n",
        1,
        "--timeout",
        4,
        "--memory",
        200,
    )
    found = rows.read(Path("r.jsonl")).rows
    assert [row["status"] for row in found] == ["solved", "crashed", "timeout", "memory"]
    assert found[0]["calls"] > 0 and found[0]["answer"].startswith("27 safe, 0 mines")
    assert ran.status == 0 and "crashed" in ran.err


def test_a_disagreement_fails_the_run(cli):
    ran = cli(
        "bench",
        "r.jsonl",
        "--board",
        "puzzles/fifty-fifty.mines",
        "--backend",
        "pysat",
        *faulty("Liar"),
    )
    assert ran.status == 1 and "disagree on puzzles/fifty-fifty.mines" in ran.err


def test_a_killed_run_resumes_with_no_row_lost_or_repeated(cli):
    arguments, path = ["bench", "r.jsonl", *SMALL, "--count", "12"], Path("r.jsonl")
    with subprocess.Popen([sys.executable, "-m", "mines", *arguments]) as child:
        while child.poll() is None and not (path.exists() and path.read_bytes().count(b"\n") > 2):
            time.sleep(0.01)
        child.kill()
    kept = rows.read(path).rows
    with path.open("a") as file:
        file.write('{"instance": "cut sho')
    assert cli(*arguments, "--jobs", 2).status == 0
    found = rows.read(path).rows
    assert 2 <= len(kept) < 12 and found[: len(kept)] == kept
    assert len(found) == len({row["instance"] for row in found}) == 12
    assert "was begun with" in cli(*arguments, "--timeout", 3).err


def test_a_file_that_is_not_ours_is_left_alone(cli):
    Path("notes.txt").write_text("my notes")
    assert cli("bench", "notes.txt", *SMALL).status == 2
    assert Path("notes.txt").read_text() == "my notes"


HEADER = {"format": "mines-bench", "version": 2, "timeout": 1, "memory_mb": 9}
ROW = dict.fromkeys(["instance", "family", "name", "configuration"], "x") | {"status": "timeout"}


@pytest.mark.parametrize(
    ("header", "row", "message"),
    [
        ({"timeout": "1"}, {}, "line 1 .*timeout"),
        ({}, {"family": 3}, "line 2 .*family"),
        ({}, {"repeat": True}, "line 2 .*repeat"),
        ({}, {"status": "solved", "answer": "a", "seconds": None}, "line 2 .*seconds"),
        ({}, {"status": "solved", "seconds": 1}, "line 2 .*answer"),
    ],
)
def test_a_damaged_results_file_is_refused_by_line_and_field(tmp_path, header, row, message):
    path = tmp_path / "r.jsonl"
    path.write_text(f"{json.dumps(HEADER | header)}\n{json.dumps(ROW | row)}\n")
    with pytest.raises(InvalidInput, match=message):
        rows.read(path)


def test_scores_derive_from_the_rows():
    def row(instance, name, seconds):
        status = "timeout" if seconds is None else "solved"
        return {
            "instance": instance,
            "family": "f",
            "configuration": name,
            "status": status,
            "seconds": seconds,
        }

    results = rows.Results(
        {"timeout": 10}, [row("x", "a", 1), row("y", "a", None), row("x", "b", 5), row("y", "b", 3)]
    )
    assert [score[1:] for score in report.scores(results) if score.family == "all"] == [
        ("virtual best", 2, 2, 2),
        ("b", 2, 2, 4),
        ("a", 2, 1, 10.5),
    ]
    assert as_csv(["a"], [["=1+1"], [-1]]) == "a\n'=1+1\n-1\n"


@needs("matplotlib")
def test_a_saved_results_file_still_gives_tables_and_plots(cli, root):
    ran = cli(
        "report",
        root / "tests/fixtures/bench-v1.jsonl",
        "--json",
        "--csv",
        "t.csv",
        "--cactus",
        "c.png",
        "--scatter",
        "s.svg",
    )
    assert {score["solved"] for score in ran.json["scores"]} == {2}
    assert Path("t.csv").read_text().startswith("family,configuration,runs,solved,par2\n")
    assert Path("c.png").read_bytes().startswith(b"\x89PNG") and "<svg" in Path("s.svg").read_text()


@needs("matplotlib")
def test_logic_solves_sparse_boards_and_not_dense_ones(cli):
    ran = cli(
        "phase",
        "--side",
        16,
        "--percent",
        5,
        "--percent",
        40,
        "-n",
        10,
        "--json",
        "--plot",
        "p.png",
    )
    sparse, dense = map(json.loads, ran.out.splitlines())
    assert sparse["opened"] > 0.95 and dense["opened"] < 0.3 and Path("p.png").exists()


@pytest.mark.parametrize("family", ["nope", "play:1", "scattered:100", "pencil:x"])
def test_a_bad_family_is_refused_before_anything_is_written(cli, family):
    assert cli("bench", "r.jsonl", "--family", family).status == 2
    assert not Path("r.jsonl").exists()
