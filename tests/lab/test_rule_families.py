"""The families rule:NAME:SIDE."""

import json
import subprocess
import sys
from hashlib import sha256
from pathlib import Path

import pytest

from mines import Level
from mines.board.rule import every_rule
from mines.lab import families
from tests.puzzle.test_ruled_workshop import BOARD_RULES, KINDS, PLUGIN


def test_every_rule_has_a_family_and_they_are_frozen():
    hashes = []
    for name in *BOARD_RULES, *KINDS:
        first, second = families.instances(f"rule:{name}:6", 2, 0)
        assert name in first.position.rule_names and first.position.total == 12
        assert len(first.position.hidden) == 28 and first.hash != second.hash
        hashes.append(first.hash)
    assert sha256(repr(hashes).encode()).hexdigest()[:16] == "38ddb6acc642950e"


def test_a_hash_tells_rules_apart_and_outlives_their_words(monkeypatch):
    def digest(**rules):
        view = Level(2, 2, [(0, 0)], shown=[(1, 1)], **rules).position
        return families.Instance("files", "one", view).hash

    variants = {"rules": ["quad"]}, {"rules": ["no-touch"]}, {"numbers": "longest-wall"}, {}
    before = [digest(**variant) for variant in variants]
    monkeypatch.setattr(every_rule()["quad"], "words", "Other words.")
    assert len(set(before)) == 4 and digest(rules=["quad"]) == before[0]


def test_backends_agree_on_rules_and_on_a_users_own(cli):
    Path("mine.py").write_text(PLUGIN)
    words = "bench r.jsonl --plugin mine.py --family rule:S:5 --family rule:no-stack:5 -n 1 --json"
    command = [sys.executable, "-m", "mines", *words.split(), "--backend=pysat", "--backend=auto"]
    report = json.loads(subprocess.check_output(command))
    assert not report["disagreements"]
    assert {score["solved"] for score in report["scores"] if score["family"] == "all"} == {2}


def test_a_suite_has_queries_under_a_rule(cli):
    assert cli("suite", "out", "--family", "rule:dominoes:6", "-n", 1).status == 0
    queries = json.loads(Path("out/manifest.json").read_text())["queries"]
    assert {query["answer"] for query in queries} == {"SATISFIABLE", "UNSATISFIABLE"}


@pytest.mark.parametrize("family", ["rule", "rule:", "rule:nope", "rule:quad:2", "rule:quad:8:8"])
def test_a_bad_family_is_refused(cli, family):
    assert cli("bench", "r.jsonl", "--family", family).status == 2 and not Path("r.jsonl").exists()
