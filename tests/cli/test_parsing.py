"""The command line itself: its forms, help, mistakes and completion."""

import os
import pkgutil
import re
import subprocess
import sys
from importlib import import_module
from importlib.metadata import version
from pathlib import Path

import click
import pytest

import mines.cli
from mines.cli import COMMANDS, SECTIONS

MIDGAME = "puzzles/midgame.mines"
SMALL = ("generate", "5x5", "--mines", "5", "--seed", "1")
REPLAY = """RawVF_Version: Rev5
Width: 3
Height: 1
Mines: 1
Board:
00*
Events:
0.00 lc 1 1 (8 8)
0.01 lr 1 1 (8 8)
"""


@pytest.mark.parametrize("name", COMMANDS)
def test_each_command_has_help_and_refuses_an_unknown_option(cli, name):
    helped, refused = cli(name, "-h"), cli(name, "--nonsense")
    assert helped.status == 0 and helped.out.startswith(f"Usage: mines {name} ")
    assert refused.status == 2 and "No such option" in refused.err


def test_the_bare_command_its_help_its_version_and_a_mistyped_name(cli):
    listed, bare, mistyped = cli("--help"), cli(), cli("hnt")
    assert listed.status == 0 and "counted from 0" in listed.out
    assert "...\n" not in listed.out.partition("Options:")[2]
    assert (bare.status, bare.err) == (2, listed.out)
    assert mistyped.status == 2 and "'hint'" in mistyped.err
    assert cli("--version") == (0, f"mines {version('mines')}\n", "")


def test_every_command_is_in_exactly_one_section():
    modules = [found.name for found in pkgutil.iter_modules(mines.cli.__path__)]
    defined = [
        name
        for name in modules
        if isinstance(getattr(import_module(f"mines.cli.{name}"), name, None), click.Command)
    ]
    assert sorted(name for names in SECTIONS.values() for name in names) == sorted(defined)


def test_the_help_lists_each_command_under_its_heading(cli):
    sections = re.findall(r"^(\S.*):\n((?:  .*\n)+)", cli("--help").out, re.M)
    listed = {heading: tuple(re.findall(r"^  (\w+)", rows, re.M)) for heading, rows in sections}
    assert listed == {"Options": (), **SECTIONS}


def test_an_option_may_come_anywhere_and_in_any_form(cli):
    plain = cli(*SMALL, "--count", 2)
    assert plain.status == 0
    assert cli("generate", "--seed=1", "-n2", "--mines", 9, "5x5", "--mines=5") == plain


def test_the_chances_are_shown_by_default_only_if_no_cell_is_safe(cli):
    def shown(*arguments):
        return "%" in cli("hint", *arguments).out

    stuck = "puzzles/fifty-fifty.mines"
    assert shown(stuck) and not shown(stuck, "--no-chances")
    assert cli("hint", MIDGAME, "--json").json["chances"]
    assert cli("hint", MIDGAME, "--json", "--no-chances").json["chances"] is None


@pytest.mark.parametrize("words", [["-o", "new/"], ["-onew/"], ["--output=new/"]])
def test_a_missing_folder_is_refused_however_the_option_is_spelled(cli, words):
    ran = cli(*SMALL, *words)
    assert ran.status == 2 and "no such folder" in ran.err and not Path("new").exists()


def test_ctrl_c_exits_130_in_silence(cli, monkeypatch):
    def interrupt(*_, **__):
        raise KeyboardInterrupt

    monkeypatch.setattr("mines.cli.hint.advise", interrupt)
    assert cli("hint", MIDGAME) == (130, "", "")


@pytest.mark.parametrize("words", [["--help"], ["--version"], ["hint", "--help"]])
def test_help_into_a_closed_pipe_exits_141(words):
    reading_end, writing_end = os.pipe()
    os.close(reading_end)
    with open(writing_end, "wb") as pipe:
        command = [sys.executable, "-m", "mines", *words]
        ran = subprocess.run(command, stdout=pipe, stderr=subprocess.PIPE, check=False)
    assert (ran.returncode, ran.stderr) == (141, b"")


def test_only_the_chosen_command_is_imported(cli):
    script = (
        "import atexit, sys, mines.cli; atexit.register(lambda: print(*sys.modules)); "
        f"mines.cli.main(['hint', '{MIDGAME}'])"
    )
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert [name for name in COMMANDS if f"mines.cli.{name}" in loaded] == ["hint"]


@pytest.mark.parametrize(
    ("line", "offered"),
    [
        ("mines ver", ["plain,verify"]),
        ("mines hint --no-", ["plain,--no-chances", "plain,--no-total"]),
        ("mines fix --by m", ["plain,move"]),
        ("mines hint puz", ["file,puz"]),
        ("mines generate -o new/ --pen", ["plain,--pencil"]),
        ("mines nonsense --x", []),
    ],
)
def test_the_shell_is_offered_completions(cli, monkeypatch, line, offered):
    monkeypatch.setenv("_MINES_COMPLETE", "bash_complete")
    monkeypatch.setenv("COMP_WORDS", line)
    monkeypatch.setenv("COMP_CWORD", str(line.count(" ")))
    ran = cli()
    assert (ran.status, ran.out.split()) == (0, offered)


def test_how_cells_count_is_said_once_and_only_of_another_programs_board(cli):
    for command in "hint", "solve", "verify", "review":
        ran = cli(command, "puzzles/games/lost.json")
        assert ran.out and "from 0" not in ran.out + ran.err
    Path("game.rawvf").write_text(REPLAY)
    assert cli("review", "game.rawvf", "game.rawvf").err.count("counted from 0") == 1
    assert "from 0" not in cli("review", "game.rawvf", "--json").err
    Path("ruled.txt").write_text("  1 2 3\n1 0 1 #\n2 0 1 #\n3 0 1 #\n")
    assert "counted from 0" in cli("hint", "ruled.txt").err
