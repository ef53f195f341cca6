"""A plug-in runs as a built-in does, and results from different code are never mixed."""

import json
from importlib.metadata import version
from pathlib import Path

import pytest

from mines import InvalidInput, Position, deduce
from mines.lab import rows, versions
from mines.plugins import Software
from tests.tools import needs

SMALL = ["--family", "lattice:11", "-n", 2]
ENCODING = "from mines.backends.encodings import binomial as at_most\n"


def found(name="r.jsonl"):
    return rows.read(Path(name)).rows


def lines_in(name="r.jsonl"):
    return Path(name).read_text().count("\n") - 1


@pytest.mark.parametrize(
    "work",
    [
        ("--family", "lattice:21", "--algorithm", "core"),
        ("--family", "lattice:21", "--algorithm", "chunking"),
        ("--family", "rule:connected:6"),
    ],
    ids=["cores", "added clauses", "cuts"],
)
def test_a_plug_in_encoding_meets_the_same_conflicts_as_the_built_in(cli, work):
    Path("same.py").write_text(ENCODING)
    backends = [f"--backend=pysat:glucose4:{name}" for name in ("binomial", "same.py:at_most")]
    assert cli("bench", "r.jsonl", *backends, *work, "-n", 1).status == 0
    ours, theirs = ([row[key] for key in ("conflicts", "calls", "answer")] for row in found())
    assert ours == theirs and ours[0] > 0


@pytest.mark.parametrize(
    ("clauses", "fault"), [("[]", "allows"), ("[[-n] for n in literals]", "forbids")]
)
def test_a_wrong_encoding_is_refused_before_it_can_answer(tmp_path, clauses, fault):
    (tmp_path / "bad.py").write_text(f"def at_most(literals, bound, new): return {clauses}")
    with pytest.raises(InvalidInput, match=f"is wrong: .* {fault}"):
        deduce(
            Position.from_field([[-1, 1, -1]]), backend=f"pysat:glucose4:{tmp_path}/bad.py:at_most"
        )


def test_an_edited_plug_in_is_run_again_and_its_old_rows_are_not_scored(cli):
    Path("own.py").write_text("from own_helper import at_most\n")
    Path("own_helper.py").write_text(ENCODING)
    plug_in = "pysat:glucose4:own.py:at_most"
    bench = "bench", "r.jsonl", "--backend", "pysat", "--backend", plug_in, "--json", *SMALL
    cli(*bench)
    assert cli(*bench).err == "" and lines_in() == 4
    before = found()[1]["versions"]
    assert before["python-sat"] == version("python-sat") and before["own.py"].startswith("sha256:")

    Path("own_helper.py").write_text(f"{ENCODING}# edited\n")
    assert "own_helper.py has changed since its trials were run" in cli("report", "r.jsonl").err
    ran = cli(*bench, "-n", 1)
    assert lines_in() == 5 and found()[-1]["versions"]["own_helper.py"] != before["own_helper.py"]
    assert "left out: 1 trial from before a change to own_helper.py" in ran.json["left_out"]
    assert {score["runs"] for score in ran.json["scores"]} == {1}

    Path("own_helper.py").write_text(ENCODING)  # back to what the older rows were made with
    ran = cli(*bench)
    assert ran.json["left_out"] == [] and {score["runs"] for score in ran.json["scores"]} == {2}


@pytest.mark.parametrize("again", ["a.py", "./b.py"])
def test_an_edit_outdates_every_plug_in_that_shares_the_file(cli, again):
    bench = "bench", "r.jsonl", "--family", "lattice:5", "-n", 1, "--json"
    for name in "a.py", "b.py":
        Path(name).write_text("def count(*_):\n    import own_shared\n    return own_shared.K\n")
    Path("own_shared.py").write_text("K = 1")
    cli(*bench, "--counter", "a.py:count", "--counter", "b.py:count")
    Path("own_shared.py").write_text("K = 33")
    ran = cli(*bench, "--counter", f"{again}:count")
    assert ran.status == 0 and ran.json["scores"][1]["configuration"] == f"{again}:count"
    assert len(ran.json["scores"]) == 4


def test_an_edited_rule_outdates_the_trials_of_every_configuration(cli, scratch_rules):
    rule = "import mines.rules\n@mines.rules.board_rule('no-two', [(0, 0), (0, 1)])\n"
    rule += "def no_two(mines):\n    'No two mines touch.'\n    return not all(mines)\n"
    bench = "bench", "r.jsonl", "--plugin", "own.py", "--family", "rule:no-two:4", "-n", 1, "--json"
    Path("own.py").write_text(rule)
    cli(*bench, "--backend", "pysat")
    Path("own.py").write_text(f"{rule}# edited\n")
    scored = {one["configuration"] for one in cli(*bench, "--backend", "cpsat").json["scores"]}
    assert scored == {"virtual best", "cpsat"}


def test_a_solver_program_is_known_by_its_files(cli):
    bench = "bench", "r.jsonl", "--backend", "opb:sh solver.sh", "--family", "lattice:5", "-n", 1
    for script, rows_by_then in [("echo s UNKNOWN\n", 1)] * 2 + [("echo 's UNKNOWN'\n", 2)]:
        Path("solver.sh").write_text(script)
        cli(*bench)
        assert lines_in() == rows_by_then


def test_a_packages_hash_covers_all_of_its_code(tmp_path, monkeypatch):
    (tmp_path / "a_solver/inner").mkdir(parents=True)
    (tmp_path / "a_solver/__init__.py").write_text("")
    monkeypatch.syspath_prepend(tmp_path)
    hashes = []
    for file in "inner/notes.txt", "inner/more.txt", "inner/search.py":
        (tmp_path / "a_solver" / file).write_text("x = 1")
        hashes.append(
            versions.versions_of([Software(sources=("a_solver.main",))])["the code of a_solver"]
        )
    assert hashes[0] == hashes[1] != hashes[2]


def resumed(cli, root, **changes):
    """The configurations that are run again when a version 2 file is resumed."""
    header, *old = (root / "tests/fixtures/bench-v2.jsonl").read_text().splitlines()
    here = versions.versions_of([Software(("python-sat", "ortools"))])
    header = json.dumps(json.loads(header) | {"versions": here | changes})
    Path("r.jsonl").write_text("\n".join([header, *old, ""]))
    Path("models").symlink_to(root / "models")
    names = dict.fromkeys(json.loads(line)["backend"] for line in old)
    assert cli("bench", "r.jsonl", *SMALL, *(f"--backend={name}" for name in names)).err == ""
    return {row["backend"].split(":")[-1] for row in found() if "versions" in row}


def test_an_older_file_keeps_the_rows_that_its_header_vouches_for(cli, root):
    assert resumed(cli, root) == {"auto", "at_most"}


def test_an_older_file_from_another_release_of_a_solver_is_run_again(cli, root):
    assert resumed(cli, root, **{"python-sat": "0.1"}) == {"auto", "at_most", "pysat"}


@pytest.mark.parametrize("format_version", [1, 2, 3])
def test_a_file_of_each_version_is_scored_whole(cli, root, format_version):
    path = root / f"tests/fixtures/bench-v{format_version}.jsonl"
    report = cli("report", path, "--json").json
    scored = [s for s in report["scores"] if s["family"] == "all"][1:]
    assert sum(score["solved"] for score in scored) == lines_in(path) and not report["left_out"]


def write_results(*trials):
    """Each trial is (instance, configuration, wall, cpu, conflicts), with no wall if unsolved."""
    header = {"format": "mines-bench", "version": 3, "timeout": 10, "memory_mb": 9}
    records = [
        {"instance": instance, "family": "f", "name": instance, "configuration": name, "answer": ""}
        | {"status": "solved" if wall else "timeout", "seconds": wall, "calls": 1}
        | {"cpu_seconds": cpu, "conflicts": conflicts}
        for instance, name, wall, cpu, conflicts in trials
    ]
    Path("r.jsonl").write_text("".join(f"{json.dumps(line)}\n" for line in [header, *records]))


TRIALS = [
    *[("x", "a", 1, 4, 0), ("y", "a", 3, 6, 50)],
    *[("x", "b", 5, 1, 10), ("y", "b", None, None, None)],
    *[("x", "c", 7, 2, None), ("y", "c", 9, 3, None)],
]


@pytest.mark.parametrize(
    ("by", "expected"),
    [
        ("wall", {"virtual best": 2, "a": 2, "c": 8, "b": 12.5}),
        ("cpu", {"virtual best": 2, "c": 2.5, "a": 5, "b": 10.5}),
        ("conflicts", {"virtual best": 25, "a": 25, "b": 55}),
    ],
)
def test_a_report_scores_by_the_chosen_measure(cli, by, expected):
    write_results(*TRIALS)
    ran = cli("report", "r.jsonl", "--by", by, "--json")
    scores = [(s["configuration"], s["par2"]) for s in ran.json["scores"] if s["family"] == "all"]
    assert scores == list(expected.items())
    assert ("no conflicts are recorded for c" in ran.err) == (by == "conflicts")


def test_a_measure_that_no_row_has_is_refused(cli, root):
    ran = cli("report", root / "tests/fixtures/bench-v1.jsonl", "--by", "cpu")
    assert ran.status == 2 and "no CPU seconds are recorded for cpsat and pysat" in ran.err


@pytest.mark.parametrize(
    ("renaming", "error"),
    [
        ("z y", "cannot rename 'z'; the results have a, b, c, f"),
        ("a b", "two things would be called 'b'"),
        ("f all", "two things would be called 'all'"),
        ("a y --rename a z", "twice"),
    ],
)
def test_a_renaming_that_would_be_lost_is_refused(cli, renaming, error):
    write_results(*TRIALS)
    ran = cli("report", "r.jsonl", "--rename", *renaming.split())
    assert ran.status == 2 and error in ran.err


@needs("matplotlib")
def test_plots_take_new_names_and_a_pdf_has_true_type_fonts(cli):
    write_results(*TRIALS)
    names = "--rename", "a", "_Ours at $1$", "--rename", "f", "Lattices", "--by", "conflicts"
    plots = "--cactus", "c.svg", "--scatter", "s.svg", "--versus", "a", "--versus", "b"
    assert "_Ours at $1$" in cli("report", "r.jsonl", *names, *plots).out
    assert "_Ours at $1$" in Path("c.svg").read_text() and "Lattices" in Path("s.svg").read_text()
    cli("report", "r.jsonl", "--cactus", "c.pdf")
    pdf = Path("c.pdf").read_bytes()
    assert b"/FontFile2" in pdf and b"/Type3" not in pdf
