"""A user's text cannot break a line or drive the terminal, and JSON still has it whole."""

import json
import re
from pathlib import Path

import pytest

import mines
from mines.cli.console import complain
from mines.errors import BOARD_FOLLOWS

BREAKS = "\n\r\x0b\x0c\x1c\x85\u2028\u2029\x1b\x9b\u202e\ud800"
COMMANDS = [
    ["hint", "open.json"],
    ["hint", "stuck.json"],
    ["hint", "impossible.json"],
    ["hint", "stuck.json", "--cell", "b<{}>"],
    ["hint", "open.json", "--cell", "a<{}>"],
    ["solve", "open.json", "--steps"],
    ["solve", "stuck.json", "--steps"],
    ["verify", "open.json", "stuck.json", "--steps"],
    ["verify", "stuck.json"],
    ["fix", "stuck.json"],
    ["export", "open.json"],
    ["convert", "open.json", "--to", "text"],
    ["booklet", "pencil.json"],
]


def write_levels(odd):
    """Every piece of text in them has `odd` between angle brackets."""
    a, b, c, d, e = (f"{letter}<{odd}>" for letter in "abcde")
    near = {a: [b, c], b: [a], c: [a], d: [], e: []}
    counts = [
        {"label": f"red<{odd}>", "colour": f"red<{odd}>", "cells": [d]},
        {"kind": "line", "label": f"up<{odd}>", "cells": [e]},
    ]
    plan = {
        "format": "mines",
        "version": 2,
        "title": f"title<{odd}>",
        "tiles": [{"name": name, "neighbours": others} for name, others in near.items()],
        "counts": counts,
    }

    def view(number, red):
        told = [{"mines": red}, {"mines": 0}]
        return {"position": {"numbers": [{"cell": a, "mines": number}], "counts": told}}

    for name, keys in {
        "open": {"mines": [d], "shown": [a]},
        "stuck": {"mines": [b, d], "shown": [a, d, e]},
        "pencil": view(0, 1),
        "impossible": view(0, 2),
    }.items():
        Path(f"{name}.json").write_text(json.dumps(plan | keys))


@pytest.mark.parametrize("command", COMMANDS, ids=" ".join)
def test_odd_characters_add_no_line_and_never_reach_the_terminal(cli, command):
    def run(odd):
        write_levels(odd)
        return cli(*(word.format(odd) for word in command))

    plain = run("x")
    assert plain.out + plain.err
    for odd in [*BREAKS, BOARD_FOLLOWS]:
        ran = run(odd)
        printed = ran.out + ran.err
        assert ran.status == plain.status
        assert printed.count("\n") == (plain.out + plain.err).count("\n")
        assert not re.search(f"[{BREAKS[1:]}]", printed)


def test_json_has_the_true_names_and_text_has_escapes(cli):
    write_levels("\n")
    ran = cli("hint", "open.json", "--json")
    assert (ran.json["safe"], ran.json["mines"]) == (["b<\n>", "c<\n>", "e<\n>"], ["d<\n>"])
    steps = cli("verify", "open.json", "--steps", "--json").json["steps"]
    assert ["the red<\n> tiles"] in [step["counts"] for step in steps]
    assert r"The red<\n> tiles have 1 mine left" in cli("solve", "open.json", "--steps").out
    assert r"the line up<\n>: 0" in str(mines.load("open.json").position)


def test_an_error_may_still_end_in_a_board(capsys):
    complain(f"error: a{BOARD_FOLLOWS}b.png: the board{BOARD_FOLLOWS}1 # F\n% 2 #")
    assert capsys.readouterr().err.splitlines()[1:] == ["1 # F", "% 2 #"]
