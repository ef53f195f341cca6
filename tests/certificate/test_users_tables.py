"""A user's own rule goes in a certificate as a table, and is checked without their code."""

import json
import subprocess
import sys

import pytest

# The window lies away from its own cell and is lopsided, so that a turned table would differ.
RULES = """
from mines.rules import board_rule

@board_rule("propped", window=[(1, 1), (2, 1), (2, 0)])
def propped(mines):
    return not mines[0] or mines[1] or not mines[2]
"""

CERTIFY = """
import json, sys
from itertools import product
from random import Random

import models.own_rules, propped
from mines import InvalidInput, Level, certify, check, verify

rng, cells, verdicts = Random(0), list(product(range(4), range(5))), []
while len(verdicts) < 60:
    mines, shown = rng.sample(cells, 6), rng.sample(cells, 10)
    try:
        level = Level(4, 5, mines, shown=shown, rules=["propped", "no-square"], numbers="tilt")
    except InvalidInput:
        continue
    checked = check(json.loads(json.dumps(certify(level, use_total=False))))
    verdicts.append([checked.solvable, verify(level, use_total=False).solvable])
print(json.dumps(verdicts))
"""

LEVEL = """mines format 3
rules: {rule}
numbers: tilt
told: nothing
level:
MMo
M.o
ooo
"""


@pytest.fixture
def run(root, tmp_path):
    """In a process of its own, since a rule that has been defined stays defined."""
    (tmp_path / "models").symlink_to(root / "models")

    def python(*arguments):
        command = [sys.executable, *arguments]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)

    return python


def certified(run, tmp_path, rule):
    (tmp_path / "own.mines").write_text(LEVEL.format(rule=rule))
    plugin = "--plugin", "models/own_rules.py"
    return run("-m", "mines", *plugin, "verify", "own.mines", "--certificate", "proof.json")


def test_the_tables_mean_what_the_functions_do(run, tmp_path):
    (tmp_path / "propped.py").write_text(RULES)
    ran = run("-c", CERTIFY)
    assert {tuple(pair) for pair in json.loads(ran.stdout)} == {(True, True), (False, False)}


def test_checking_needs_no_plug_in_and_says_that_it_had_tables(run, tmp_path):
    assert certified(run, tmp_path, "no-square").returncode == 0
    ran = run("-m", "mines", "check", "proof.json")
    assert (ran.returncode, ran.stdout.splitlines()[1:3]) == (
        0,
        [
            f"the {name} rule is not built in: its meaning is a table in the certificate"
            for name in ("no-square", "tilt")
        ],
    )
    as_json = json.loads(run("-m", "mines", "check", "proof.json", "--json").stdout)
    assert as_json["tables"] == ["no-square", "tilt"]


def test_a_table_that_is_not_the_rules_own_is_about_another_board(run, tmp_path):
    certified(run, tmp_path, "no-square")
    command = "-m", "mines", "--plugin", "models/own_rules.py", "check", "proof.json"
    assert run(*command, "--board", "own.mines").returncode == 0
    proof = json.loads((tmp_path / "proof.json").read_text())
    table = proof["tables"]["no-square"]
    table["allowed"] = table["allowed"][:14] + "00"
    (tmp_path / "proof.json").write_text(json.dumps(proof))
    assert run(*command).returncode == 0
    assert "about another one" in run(*command, "--board", "own.mines").stdout


def test_a_rule_that_is_not_local_is_refused_by_name(run, tmp_path):
    (tmp_path / "even.mines").write_text("mines format 3\nrules: even-rows\nlevel:\nM*o\n")
    plugin = "--plugin", "models/own_rules.py"
    ran = run("-m", "mines", *plugin, "verify", "even.mines", "--certificate", "proof.json")
    assert ran.returncode == 2 and "cannot handle the even-rows rule" in ran.stderr
    assert not (tmp_path / "proof.json").exists()
