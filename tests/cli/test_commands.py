import json
import subprocess
import sys
from pathlib import Path

import pytest

from mines import generate, load, load_all, verify

ID = "5x4:1,0,m6f397"

# Each sample puzzle's known answer: the exit status of `verify`, and what its JSON must say.
PUZZLES = {
    "beginner.mines": (0, {"solvable": True, "needs_total": False}),
    "expert.mines": (0, {"solvable": True, "needs_total": False}),
    "checkio-1.json": (0, {"solvable": True, "start": [0, 0]}),
    "checkio-2.json": (0, {"solvable": True, "start": [0, 0]}),
    "needs-total.mines": (0, {"solvable": True, "needs_total": True}),
    "needs-guess.mines": (1, {"solvable": False}),
    "pencil.mines": (0, {"unique": True}),
    "fifty-fifty.mines": (1, {"unique": False}),
    "midgame.mines": (1, {"unique": False}),
}


@pytest.mark.parametrize("backend", ["pysat", "cpsat"])
def test_the_sample_puzzles_have_their_known_answers(cli, backend):
    ran = cli("verify", *Path("puzzles").glob("*.*"), "--json", "--backend", backend)
    found = {Path(record["name"]).name: record for record in map(json.loads, ran.out.splitlines())}
    assert found.keys() == PUZZLES.keys() and ran.status == 1
    for name, (status, fields) in PUZZLES.items():
        assert found[name] | fields | {"status": status} == found[name]


def test_one_bad_file_does_not_stop_the_rest(cli):
    Path("bad.txt").write_text("0 1\n0 Z")
    arguments = "verify", "bad.txt", "missing", "puzzles/beginner.mines", "-"
    ran = cli(*arguments, stdin=f"{ID}\n{ID}\n")
    assert ran.status == 2 and len(ran.out.splitlines()) == 3
    assert (
        "bad.txt: line 2, column 3" in ran.err and "5 boards: 3 passed, 0 failed, 2 bad" in ran.err
    )
    assert cli(*arguments, "--jobs", 2, stdin=f"{ID}\n{ID}\n") == ran


def test_verify_explains_grades_and_proves(cli):
    ran = cli(
        "verify",
        "puzzles/needs-total.mines",
        "--steps",
        "--grade",
        "--certificate",
        "c.json",
        "--svg",
        "b.svg",
    )
    assert "grade hard" in ran.out and Path("b.svg").exists()
    assert "\n      On the other, the board has only 3 mines left.\n" in ran.out
    assert cli("check", "c.json", "--board", "puzzles/needs-total.mines").status == 0
    assert cli("check", "c.json", "--board", "puzzles/beginner.mines").status == 1
    forged = Path("c.json").read_text().replace('"solvable": true', '"solvable": false')
    assert cli("check", "-", "--json", stdin=forged).json["valid"] is False
    assert cli("verify", "puzzles/needs-total.mines", "--no-total").status == 1


def test_a_certificate_saved_by_every_release_is_accepted(cli, root):
    assert cli("check", root / "tests/fixtures/certificate-v1.json").status == 0


def test_solve_says_which_moves_were_guesses(cli):
    clean = cli("solve", "puzzles/checkio-1.json", "--no-total", "--json")
    assert (clean.status, clean.json["guesses"], clean.json["moves"][0]) == (0, [], [False, 0, 0])
    assert "at a risk of 50.0%" in cli("solve", "puzzles/needs-guess.mines").out
    coins = [
        cli("solve", json.dumps({"rows": 1, "cols": 2, "mines": [[0, c]]}), "--html", "p.html")
        for c in (0, 1)
    ]
    assert sorted(ran.status for ran in coins) == [0, 1]
    assert len(cli("solve", "puzzles/pencil.mines", "--json").json["solutions"][0]) == 12


def test_hint_takes_flags_as_opinions(cli):
    ran = cli("hint", "-", "--json", stdin="F F #\n1 2 1")
    assert (ran.json["safe"], ran.json["wrong_flags"]) == ([[0, 1]], [[0, 1]])
    assert "Wrong flags: (0, 1)" in cli("hint", "-", stdin="F F #\n1 2 1").out
    trusting = cli("hint", "-", "--trust-flags", stdin="F F #\n1 2 1")
    assert trusting.status == 2 and "impossible position" in trusting.err


def test_hint_never_looks_at_the_layout(cli):
    assert cli("hint", "-", stdin="3x1x1\nm1h") == cli("hint", "-", stdin="3x1x1\nh1m")
    ran = cli("hint", "puzzles/fifty-fifty.mines", "--svg", "h.svg")
    assert (
        ran.status == 1 and "50%" in ran.out and "Best guess" in ran.out and "\x1b" not in ran.out
    )
    assert (
        len(
            cli("hint", "puzzles/fifty-fifty.mines", "--cell", "0,2", "--json").json["step"][
                "layouts"
            ]
        )
        == 2
    )


def test_generate_gives_the_same_boards_whatever_the_jobs(cli):
    arguments = "generate", "9x9", "--mines", 12, "--seed", 5, "--count", 6
    ran = cli(*arguments, "--output", "all.jsonl")
    boards = list(load_all("all.jsonl"))
    assert "6 by rejection" in ran.err and len(set(boards)) == 6 and all(map(verify, boards))
    assert boards[0] == generate(9, 9, 12, seed=5)
    assert cli(*arguments, "--json", "--jobs", 2).out == Path("all.jsonl").read_text()
    Path("out").mkdir()
    for _ in range(2):
        assert cli(*arguments, "--to", "mbf", "--output", "out").err.count("drops the start") == 1
    assert len(list(Path("out").iterdir())) == 12


def test_generate_for_checkio_and_for_pencil(cli):
    layout = load(cli("generate", "--checkio", "--seed", 1).out)
    assert (layout.rows, layout.start) == (10, (0, 0)) and verify(layout, use_total=False)
    url = cli("generate", "6x6", "--mines", 8, "--pencil", "--seed", 1, "--to", "puzzlink").out
    assert cli("verify", url.strip(), "--json").json["unique"]


def test_convert(cli):
    ran = cli("convert", ID, "--to", "mbf-hex")
    assert ran.out == "05 04 00 03 04 00 03 02 00 03\n" and "drops the start" in ran.err
    assert cli("convert", ran.out.strip(), "--start", "0,1", "--to", "tatham").out == ID + "\n"
    assert cli("convert", ID, "--view", "--to", "mine").out == "5x4x3\n0001H\n0012H\n111HH\nHHHHH\n"


def test_a_wrong_flag_that_is_trusted_is_not_saved_beside_the_layout(cli):
    both = "mines format 1\nlayout:\n*..\nposition:\n#1F\n"
    ran = cli("convert", "-", "--trust-flags", "--output", "out.mines", stdin=both)
    assert ran.status == 2 and "(0, 2) does not agree" in ran.err
    assert not Path("out.mines").exists()


def test_an_output_never_replaces_an_input(cli):
    Path("b.txt").write_text(ID)
    for arguments in (
        ["verify", "--svg"],
        ["verify", "--certificate"],
        ["export", "--to", "cnf", "-o"],
    ):
        assert "reads or writes it already" in cli(*arguments, "./b.txt", "b.txt").err
    assert Path("b.txt").read_text() == ID


def test_a_saved_game_keeps_its_moves_or_says_so(cli, root):
    saved = root / "tests/fixtures/board-game-v1.json"
    assert cli("convert", saved, "--json").out == saved.read_text()
    assert "drops the saved game's moves" in cli("convert", saved).err


def test_a_crash_in_a_users_code_is_not_a_no(cli):
    Path("broken.py").write_text("def play(position):\n    return 1 / 0\n")
    ran = cli("winrate", "expert", "--strategy", "broken.py:play", may_crash=True)
    assert ran.status == 3 and "ZeroDivisionError" in ran.err and "broken.py:2" in ran.err


def test_sparse_and_simulate(cli):
    board = {"m": 5, "n": 5, "bombs": [[2, 2]], "clicks": [[0, 0], [1, 1], [2, 2]]}
    assert cli("sparse", "-", "--json", stdin=json.dumps(board)).json == [24, 1, -1]
    Path("bombs.csv").write_text("x,y\n3,0\n")
    ran = cli("sparse", "bombs.csv", "--size", "1x1000000000", stdin="row;col\n0 0\n\n0,9\n")
    assert ran.out == "3\n999999996\n"
    assert (
        "line 2, column 1: (1, 0) is off"
        in cli("sparse", "bombs.csv", "--size", "1x9", stdin="0 0\n1 0\n").err
    )
    script = {"m": 2, "n": 2, "bombs": [[1, 1]], "operations": ["click 1 1", "print"]}
    assert cli("simulate", "-", stdin=json.dumps(script)).out == "# #\n# X\n"
    assert cli("simulate", ID, "--json", stdin="click 0 3\nprint\n").json[0].startswith("# # # 1 #")


def test_sparse_answers_each_click_as_it_comes():
    command = [sys.executable, "-m", "mines", "sparse", ID]
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as child:
        for click, answer in ("0 0", "11\n"), ("0 4", "-1\n"):
            print(click, file=child.stdin, flush=True)
            assert child.stdout.readline() == answer


def test_winrate_compares_a_users_strategy(cli):
    Path("mine.py").write_text("def first(position):\n    return min(position.hidden)\n")
    ran = cli(
        "winrate",
        "beginner",
        "-n",
        40,
        "--strategy",
        "bot",
        "--strategy",
        "mine.py:first",
        "--json",
        "-j",
        2,
    )
    bot, naive = ran.json["results"]
    assert ran.json["comparison"]["lead"] == bot["rate"] - naive["rate"] > 0


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        (["verify", "puzzles/expert.mines", "--timeout", 0], 3, "gave up"),
        (["verify", "puzzles", "--html", "x.html"], 2, "one board at a time"),
        (["verify", ID, "--start", "0,4"], 2, "is a mine"),
        (["verify", ID, "--start", "middle"], 2, "ROW,COL"),
        (["verify", ID, "--total", 9], 2, "has 3 mines"),
        (["verify", ID, "--backend", "pysat:kissat404"], 2, "ignores assumptions"),
        (["verify", ID, "--certificate", "nowhere/c.json"], 2, "no folder"),
        (["verify", ID, "--jobs", 0], 2, "at least 1"),
        (["verify", "\x1b[2Jfile"], 2, "?[2Jfile"),
        (["hint", "puzzles/checkio-1.json"], 2, "--start"),
        (["hint", ID, "--format", "nope"], 2, "unknown format"),
        (["check", "missing.json"], 2, "missing.json"),
        (["check", "puzzles/pencil.mines"], 2, "not valid JSON"),
        (["generate", "2x3", "--mines", 1, "--start", "0,0"], 3, "no such board exists"),
        (["generate", "5x5"], 2, "--mines"),
        (["convert", "puzzles/pencil.mines", "--to", "mbf"], 2, "a layout with its mines"),
        (["convert", ID, "-o", "x.docx"], 2, "cannot write .docx"),
        (["simulate", "-"], 2, "no board"),
        (["winrate", "--strategy", "nope.py:f"], 2, "cannot load"),
        (["export", "puzzles/midgame.mines", "--cell", "0,0"], 2, "not a hidden cell"),
        (["play"], 2, "needs a terminal"),
    ],
)
def test_failures_have_a_status_and_a_cause(cli, arguments, status, message):
    ran = cli(*arguments)
    assert ran.status == status and message in ran.err


@pytest.mark.parametrize(
    "arguments",
    [
        ["-c", "import mines; mines.deduce, mines.Game, mines.reveal_counts"],
        ["-m", "mines", "--help"],
    ],
)
def test_starting_up_loads_no_heavy_library(arguments):
    command = [sys.executable, "-X", "importtime", *arguments]
    log = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    loaded = {line.rpartition("|")[2].strip().partition(".")[0] for line in log.splitlines()}
    assert "mines" in loaded
    assert not loaded & {"ortools", "networkx", "numpy", "matplotlib", "textual", "distributed"}
