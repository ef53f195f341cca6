import copy
import json
import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mines import InvalidInput, certify, check, load, verify
from mines.certificate.plain_checker import _can_differ
from tests import reference
from tests.strategies import layouts, random_field, randoms


@pytest.fixture
def yes(root):
    return certify(load(root / "puzzles/needs-total.mines"))


@pytest.fixture
def no(root):
    return certify(load(root / "puzzles/needs-guess.mines"))


@given(layouts(10, 10, 0.3), st.booleans())
@settings(max_examples=200)
def test_every_certificate_is_accepted_and_says_what_verify_says(layout, use_total):
    checked = check(json.loads(json.dumps(certify(layout, use_total=use_total))))
    assert checked.valid, checked.fault
    assert checked.solvable == verify(layout, use_total=use_total).solvable


@given(randoms)
@settings(max_examples=300)
def test_the_checker_proves_exactly_the_forced_claims(rng):
    field, total = random_field(rng, 8)
    hidden, known = reference.where(field, -1), reference.where(field, 9)
    clues = [cell for cell in sorted(reference.where(field, *range(9))) if rng.random() < 0.6]
    counts = [
        (reference.around(c) & hidden, field[c[0]][c[1]] - reference.number(c, known))
        for c in clues
    ]
    safe, mines = reference.forced(field, total, clues)
    left = None if total is None else total - len(known)
    assert not _can_differ(counts, safe, mines, hidden, left)
    assert all(_can_differ(counts, safe | {c}, mines - {c}, hidden, left) for c in hidden - safe)
    assert all(_can_differ(counts, safe - {c}, mines | {c}, hidden, left) for c in hidden - mines)


def tampered(certificate, change):
    forged = copy.deepcopy(certificate)
    change(forged)
    return check(forged)


@pytest.mark.parametrize(
    "change",
    [
        lambda c: c.update(solvable=not c["solvable"]),
        lambda c: c.update(rows=c["rows"] + 1),
        lambda c: c.update(cols=c["cols"] - 1),
        lambda c: c.update(rows=10**9),
        lambda c: c.update(start=c["mines"][0]),
        lambda c: c.update(start=[0.0, 0]),
        lambda c: c["mines"].pop(),
        lambda c: c["mines"].append(c["mines"][0]),
        lambda c: c["steps"].reverse(),
        lambda c: c["steps"].pop(0),
        lambda c: c["steps"].insert(0, c["steps"][0]),
        lambda c: c["steps"].append(7),
        lambda c: c.update(steps=[]),
        lambda c: c.update(layouts=[[]]),
    ],
)
def test_tampering_with_the_frame_is_refused(yes, no, change):
    assert not tampered(yes, change)
    assert not tampered(no, change)


def test_every_key_is_required(yes):
    for key in yes.keys() - {"format", "version"}:
        assert not tampered(yes, lambda c, key=key: c.pop(key))


def test_tampering_with_any_step_is_refused(yes):
    for n, step in enumerate(yes["steps"]):
        swapped = {"safe": step["mines"], "mines": step["safe"]}
        forgeries = [swapped, {"clues": [], "uses_total": False}, {"clues": yes["mines"][:1]}]
        forgeries += [{"clues": step["clues"][1:]}] * bool(step["clues"])
        forgeries += [{"uses_total": False}] * step["uses_total"]
        for forgery in forgeries:
            checked = tampered(yes, lambda c, n=n, forgery=forgery: c["steps"][n].update(forgery))
            assert checked.fault.startswith(f"step {n}:")
    assert "rules out" in tampered(yes, lambda c: c.update(use_total=False)).fault


def test_a_lucky_guess_is_not_a_step(no):
    guess = {"clues": [[4, 6]], "uses_total": True, "safe": [[4, 7]], "mines": []}
    forged = no | {"solvable": True, "layouts": [], "steps": [*no["steps"], guess]}
    assert "do not force" in check(forged).fault


def test_tampering_with_the_layouts_of_a_no_is_refused(no, root):
    assert "mine in none" in tampered(no, lambda c: c["layouts"].pop()).fault
    assert "does not fit the clues" in tampered(no, lambda c: c["layouts"][1].pop()).fault
    stuck_without_total = certify(load(root / "puzzles/needs-total.mines"), use_total=False)
    assert "fit the total" in check(stuck_without_total | {"use_total": True}).fault


@pytest.mark.parametrize("change", [{"version": 4}, {"version": True}, {"format": "mines"}])
def test_another_format_or_version_is_bad_input(yes, change):
    with pytest.raises(InvalidInput):
        check(yes | change)


def test_the_check_command_loads_no_solver_and_no_deduction(yes):
    command = [sys.executable, "-X", "importtime", "-m", "mines", "check", "-"]
    ran = subprocess.run(command, input=json.dumps(yes), capture_output=True, text=True, check=True)
    assert ran.stdout.startswith("valid") and "mines.errors" in ran.stderr
    assert not [
        name
        for name in ("pysat", "ortools", "mines.constraints", "mines.backends", "mines.rules")
        if name in ran.stderr
    ]
