"""Certificates of version 3, against brute force."""

import json
from pathlib import Path
from random import Random

import pytest
from hypothesis import given, settings

from mines import Level, Timeout, certify, check, load, loads
from mines.board.boards import as_level
from mines.board.rule import BoardRule, every_rule
from mines.certificate.claim import claim_about
from mines.certificate.ruled.definitions import BOARD_RULES, KINDS
from tests.certificate.built import NO_CLAIM, NO_RULES, no, ruled_step, yes
from tests.certificate.damage import damages, replaced
from tests.levels.brute import SHAPES, Model
from tests.rules.brute import VARIANTS, Variant
from tests.strategies import randoms
from tests.truth_table import subsets


def named(cells):
    return [cell if isinstance(cell, str) else list(cell) for cell in sorted(cells)]


def assert_the_checker_allows_just(fitting, model, level):
    """Put every layout to both of its judges: its clauses, and its test of the layouts of a no."""
    claim = NO_CLAIM | NO_RULES | claim_about(level) | {"version": 3}
    variables = {cell: number for number, cell in enumerate(model.cells, 1)}
    for more in subsets(sorted(set(model.cells) - model.shown)):
        mines = model.mines & model.shown | more
        ban = [-number if cell in mines else number for cell, number in variables.items()]
        banning = ruled_step(proof=[ban], uses_total=claim["use_total"])
        is_spared = "does not follow" in check(claim | yes(banning)).fault
        assert is_spared == (mines in fitting), mines
        if set(model.cells) - model.mines - model.shown:
            fault = check(claim | no(named(mines))).fault or ""
            assert ("does not fit" not in fault) == (mines in fitting), mines


def test_the_checker_defines_every_built_in_rule():
    ours = [rule for rule in every_rule().values() if rule.is_built_in]
    assert BOARD_RULES.keys() == {rule.name for rule in ours if isinstance(rule, BoardRule)}
    kinds = {rule.name for rule in ours if not isinstance(rule, BoardRule)}
    assert kinds - KINDS.keys() == {"count", "run", "numbered-mine"}


@pytest.mark.parametrize("variant", VARIANTS)
def test_the_checker_means_by_each_rule_what_brute_force_does(variant):
    for seed in range(8):
        model = Variant(Random(f"{variant} {seed}"), variant)
        level = Level(**model.arguments())
        assert_the_checker_allows_just(model.fitting(model.shown), model, level)


@pytest.mark.parametrize(
    ("header", "rows"),
    [
        ("rules: ships", "......"),
        ("rules: outside", "+++++ +..-+ +*.++ +M+++"),  # a hole lets a chequered block's mine out
        ("numbers: liar\nlow: 0 1", ".o."),
        ("numbers: sight", "o.*."),
        ("numbers: sight", "o..*."),
    ],
)
def test_so_too_where_small_random_boards_seldom_go(header, rows):
    level = loads(f"mines format 3\n{header}\ntold: nothing\nlevel:\n" + rows.replace(" ", "\n"))
    model = Variant.of(level)
    assert_the_checker_allows_just(model.fitting(model.shown), model, level)


@pytest.mark.parametrize("shape", SHAPES)
def test_so_too_for_run_rules_counts_and_numbered_mines(shape):
    for seed in range(20):
        model = Model(Random(seed), shape, most=7)
        level = as_level(loads(model.json()))
        if claim_about(level)["version"] == 2:
            assert_the_checker_allows_just(model.fitting(model.shown), model, level)


@pytest.mark.parametrize("variant", VARIANTS)
@given(randoms)
@settings(max_examples=15)
def test_a_certificate_proves_the_true_verdict_and_no_other(variant, rng):
    model, use_total = Variant(rng, variant), rng.random() < 0.8
    proof = json.loads(json.dumps(certify(Level(**model.arguments()), use_total=use_total)))
    checked = check(proof)
    assert (checked.fault, checked.solvable) == (None, not model.unopened(use_total))
    assert not check(proof | {"solvable": not proof["solvable"]})
    if checked.solvable:
        assert any(step["uses_total"] for step in proof["steps"]) == bool(model.unopened(False))


@pytest.mark.parametrize("backend", ["cpsat", "python:models/plugin_backend.py:Backtracking"])
def test_any_backend_gives_a_certificate(backend, root, monkeypatch):
    monkeypatch.chdir(root)
    for seed in range(4):
        model = Variant(Random(seed), "connected")
        proof = certify(Level(**model.arguments()), backend=backend)
        assert check(proof).solvable == (not model.unopened())


@pytest.mark.parametrize("name", ["connected", "mixed", "quad", "walls"])
def test_a_sample_is_proved_and_checked_by_the_commands(cli, name):
    path = f"puzzles/rules/{name}.mines"
    assert cli("verify", path, "--certificate", "proof.json").status == 0
    assert json.loads(Path("proof.json").read_text())["version"] == 3
    ran = cli("check", "proof.json", "--board", path)
    assert ran.status == 0 and "needs no guess" in ran.out
    assert all(rule in ran.out for rule in load(path).rule_names - {"count"})
    assert cli("check", "proof.json", "--json").json == {
        "valid": True,
        "solvable": True,
        "fault": None,
    }


def test_a_certificate_is_not_about_the_same_mines_under_other_rules(cli):
    text = Path("puzzles/rules/quad.mines").read_text()
    Path("other.mines").write_text(text.replace("rules: quad", "numbers: liar"))
    cli("verify", "puzzles/rules/quad.mines", "--certificate", "proof.json")
    ran = cli("check", "proof.json", "--board", "other.mines")
    assert ran.status == 1 and "about another one" in ran.out


def test_a_proof_needs_its_lines_and_its_rule(root):
    proof = certify(load(root / "puzzles/rules/connected.mines"))
    assert check(proof)
    assert "do not force" in check(proof | yes(*(s | {"proof": []} for s in proof["steps"]))).fault
    assert not check(proof | {"rules": []})


def test_a_damaged_certificate_is_refused_and_never_crashes(root):
    proof = certify(load(root / "puzzles/rules/mixed.mines"))
    for path, junk in Random(0).sample(damages(proof), 300):
        assert not check(replaced(proof, path, junk)), (path, junk)


def test_facts_that_are_too_large_are_neither_accepted_nor_refused(root, monkeypatch):
    level = load(root / "puzzles/rules/quad.mines")
    proof = certify(level)
    monkeypatch.setattr("mines.certificate.ruled.formula.MOST_LITERALS", 50)
    for call, argument in (check, proof), (certify, level):
        with pytest.raises(
            Timeout, match=r"^gave up: the level's facts take more than 50 literals"
        ):
            call(argument)
