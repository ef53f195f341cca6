"""Pipes, signals, and options that do not apply."""

import json
import os
import re
import shlex
import signal
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest

import mines

MINES = f"{shlex.quote(sys.executable)} -m mines"


def shell(line):
    return subprocess.run(
        ["bash", "-c", line.replace("MINES", MINES)], capture_output=True, text=True, check=False
    )


def test_each_json_line_is_answered_as_it_arrives():
    pipe = subprocess.PIPE
    with subprocess.Popen(
        [*shlex.split(MINES), "hint", "-", "--json"],
        stdin=pipe,
        stdout=pipe,
        stderr=pipe,
        text=True,
    ) as child:

        def ask(line):
            print(line, file=child.stdin, flush=True)
            return json.loads(child.stdout.readline())

        assert ask('{"field": [[0, -1]]}')["safe"] == [[0, 1]]
        assert ask('{"field": [[0, ')["status"] == ask("nonsense")["status"] == 2
        assert "impossible" in ask('{"field": [[1, -1, 0]]}')["error"]
        assert ask("[[-1, -1, -1], [1, 2, 1]]")["mines"] == [[0, 0], [0, 2]]
        child.stdin.close()
    assert child.returncode == 2


@pytest.mark.parametrize("indent", [None, 0, 2])
def test_one_board_over_many_lines_is_still_one_board(cli, indent):
    level = json.loads(cli("convert", "puzzles/levels/triangles.puz", "--json").out)
    for board in {"field": [[-1, -1, -1], [1, 2, 1]]}, [[-1, -1, -1], [1, 2, 1]], level:
        assert "safe" in cli("hint", "-", "--json", stdin=json.dumps(board, indent=indent)).json


@pytest.mark.parametrize(
    "command",
    [
        "generate beginner -n 3000",
        "generate beginner -n 3000 -o /dev/stdout",
        "winrate beginner -n 1 --seed=1",
    ],
)
def test_a_closed_pipe_exits_141(command):
    ran = shell(f"MINES {command} | true; echo ${{PIPESTATUS[0]}}")
    assert (ran.stdout, ran.stderr) == ("141\n", "")


def test_standard_output_is_appended_to_and_may_be_closed(cli):
    Path("log").write_text("before\n")
    shell("MINES convert puzzles/beginner.mines -o /dev/stdout >> log")
    assert Path("log").read_text().startswith("before\nmines format 1")
    closed = shell("MINES hint puzzles/midgame.mines >&-")
    assert (closed.returncode, closed.stderr) == (
        2,
        "error: cannot write to standard output: it is closed\n",
    )
    assert shell("MINES convert puzzles/beginner.mines -o copy.json >&- 2>&- <&-").returncode == 0


@pytest.mark.parametrize("how", [signal.SIGTERM, signal.SIGKILL])
def test_a_kill_leaves_no_worker_and_no_file(tmp_path, how):
    command = [*shlex.split(MINES), "generate", "-n", "1000000", "--jobs", "2", "-o", "out.mines"]
    with subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.DEVNULL) as child:
        while len(family := psutil.Process(child.pid).children()) < 3:
            assert child.poll() is None
            time.sleep(0.02)
        child.send_signal(how)
    give_up = time.monotonic() + 60
    while time.monotonic() < give_up and (alive := [one for one in family if is_alive(one)]):
        time.sleep(0.05)
    assert not alive and not os.listdir(tmp_path)


def is_alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


@pytest.mark.parametrize(
    "options", [["--to", "puzzlink"], ["--view"], ["--to", "tatham"], ["--to", "mbf"]]
)
def test_an_input_is_never_replaced_by_less(cli, options):
    Path("a.mines").write_text(text := Path("puzzles/needs-guess.mines").read_text())
    ran = cli("convert", "a.mines", "-o", "./a.mines", *options)
    assert ran.status == 2 and "would lose" in ran.err and Path("a.mines").read_text() == text
    assert cli("convert", "a.mines", "-o", "a.mines", "--to", "json").status == 0


def test_a_line_break_in_a_name_stays_on_one_line(cli):
    Path("a\nb.mines").write_text(Path("puzzles/beginner.mines").read_text())
    Path("c\nd.mines").write_text("nonsense here")
    ran = cli("verify", "a\nb.mines", "c\nd.mines")
    assert len(ran.out.splitlines()) == 1 and ran.err.startswith("error: c d.mines: ")


@pytest.mark.parametrize(
    "line",
    [
        "hint puzzles/midgame.mines --chances --backend cpsat",
        "hint puzzles/midgame.mines --start 0,0",
        "hint puzzles/midgame.mines --density 0.3",
        "hint puzzles/midgame.mines --overlay a.png",
        "verify puzzles/beginner.mines --trust-flags",
        "verify puzzles/beginner.mines --jobs 2",
        "verify puzzles/pencil.mines --start 0,0",
        "export puzzles/midgame.mines --to opb --encoding totalizer",
        "convert puzzles/beginner.mines --json --to tatham",
        "generate beginner --shape hex",
        "generate beginner --pencil --start 0,0",
        "generate beginner --pencil --method repair",
        "play beginner --total 5",
        "sparse - --size 3x3 --format json",
        "winrate beginner -n 1 --assist",
        "report none.jsonl --versus a",
        "bench r.jsonl --counter mines --backend cpsat",
        "check none.json --from-view",
    ],
)
def test_an_option_that_does_nothing_says_so(cli, line):
    assert re.search("do(es)? not apply", cli(*line.split()).err)


def test_a_pencil_puzzle_is_graded(cli):
    assert cli("verify", "puzzles/pencil.mines", "--grade", "--json").json["grade"]["score"] > 0


@pytest.mark.parametrize("name", ["beginner", "needs-total", "needs-guess"])
def test_verify_and_check_word_the_total_alike(cli, name):
    said = (
        cli("verify", f"puzzles/{name}.mines", "--certificate", "c.json").out,
        cli("check", "c.json").out,
    )
    assert len({re.search("with(out)? the total", text)[0] for text in said}) == 1


def test_the_one_that_leads_is_named(cli):
    Path("naive.py").write_text("def first(position): return min(position.hidden)")
    ran = cli("winrate", "beginner", "-n", 20, "--strategy", "naive.py:first", "--strategy", "bot")
    assert re.search(r"the second leads by \d", ran.out)


def test_small_faults_have_their_right_values(cli):
    assert not mines.generate(3, 3, 0, method="repair").mines
    assert mines.check(mines.certify(mines.load("puzzles/beginner.mines"), use_total=1))
    assert "will reject" in cli("convert", "-", "--to", "tatham", stdin="..\n.*").err
    lines = cli("export", "puzzles/midgame.mines").out.splitlines()
    assert lines[0] == "c t pmc" and not any(
        line.startswith("c") for line in lines[[line[0] for line in lines].index("p") :]
    )
    assert re.match(
        r"\* #variable= \d+ #constraint= \d+ #equal= \d+ intsize= \d+\n",
        cli("export", "puzzles/midgame.mines", "--to", "pb24").out,
    )


TAKE_A_BOARD = (
    "verify grade steps certify check deduce explain probabilities best_move solutions encode "
    "fix generate_level review referee checkio Game SparseIndex load loads"
)


@pytest.mark.parametrize("name", TAKE_A_BOARD.split())
def test_none_is_invalid_input(name):
    with pytest.raises(mines.InvalidInput):
        getattr(mines, name)(None)


@pytest.mark.parametrize(
    "call",
    [
        lambda: mines.save(mines.Layout(1, 1, []), None),
        lambda: mines.save(None, "x.mines"),
        lambda: list(mines.load_all(None)),
        lambda: mines.generate(None, 3, 1),
        lambda: mines.generate_pencil(3, 3, None),
        lambda: mines.winrate(3, 3, 1, games=None),
        lambda: mines.winrate(3, 3, 1, jobs=None),
        lambda: mines.Game.new(3, 3, None),
        lambda: mines.Level(2, None, []),
        lambda: mines.referee(mines.Layout(2, 2, []), player=None),
        lambda: mines.simulate(None, 1, [], []),
        lambda: mines.reveal_counts(1, 1, None, []),
        lambda: mines.WinRate((True,)).lead_over(None),
    ],
)
def test_none_in_any_place_is_invalid_input(call):
    with pytest.raises(mines.InvalidInput):
        call()
