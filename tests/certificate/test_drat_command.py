"""`mines verify --drat`: what it writes, and when it writes nothing."""

import errno
import os
from pathlib import Path

import pytest

from mines import Timeout, certify_drat, load
from mines.certificate.drat import proof

BEGINNER = "puzzles/beginner.mines"


def written():
    return sorted(set(os.listdir()) - {"puzzles"})


def test_it_keeps_a_dot_in_the_stem_and_prints_what_it_would_without(cli):
    assert cli("verify", BEGINNER, "--drat", "a.v2") == cli("verify", BEGINNER)
    assert written() == ["a.v2.cnf", "a.v2.drat"]


def test_it_goes_with_a_certificate_and_with_json(cli):
    assert cli("verify", BEGINNER, "--drat", "a", "--certificate", "a.json", "--json").json
    assert written() == ["a.cnf", "a.drat", "a.json"]


def test_it_begins_where_the_verdict_does(cli):
    layout = load(BEGINNER)
    Path("view.mines").write_text("mines format 1\nlayout:\n.*.\nposition:\n1#1\n")
    assert cli("verify", "view.mines", "--from-view", "--drat", "a").status == 0
    assert "c variable 1 is (0, 1)\nc variable 2 is link 0\n" in Path("a.cnf").read_text()
    assert cli("verify", BEGINNER, "--no-total", "--drat", "a").status == 0
    assert Path("a.cnf").read_text() == certify_drat(layout, use_total=False)[0]


@pytest.mark.parametrize(
    ("arguments", "why"),
    [
        ("puzzles/needs-guess.mines", "needs a guess"),
        ("puzzles/needs-total.mines --no-total", "needs a guess"),
        ("puzzles/rules/view.mines --no-total", "has more than one solution"),
    ],
)
def test_a_no_writes_nothing_and_says_so(cli, arguments, why):
    ran = cli("verify", *arguments.split(), "--drat", "a")
    assert (ran.status, written()) == (1, [])
    assert f"no DRAT proof was written, since it {why}" in ran.err


@pytest.mark.parametrize(
    ("arguments", "why"),
    [
        (f"{BEGINNER} puzzles/expert.mines --drat a", "one board at a time"),
        ("puzzles/campaign/campaign.toml --drat a", "does not apply to a campaign"),
        (f"{BEGINNER} --drat nowhere/a", "there is no folder"),
        (f"{BEGINNER} --drat a --certificate a.cnf", "writes it already"),
        (f"{BEGINNER} --drat -", "two files' names"),
        (f"{BEGINNER} --drat puzzles", "two files' names"),
    ],
)
def test_it_is_refused_where_it_cannot_apply(cli, arguments, why):
    ran = cli("verify", *arguments.split())
    assert (ran.status, ran.out, written()) == (2, "", []) and why in ran.err


def test_a_huge_board_is_refused_before_its_verdict(cli):
    board = '{"format": "mines", "version": 1, "rows": 9999, "cols": 9999, "mines": [[5, 5]]}'
    ran = cli("verify", "-", "--drat", "a", stdin=board)
    assert (ran.status, ran.out, written()) == (2, "", []) and "limit of 100,000" in ran.err


def test_giving_up_leaves_the_verdict_and_no_file(cli, monkeypatch):
    def give_up(*_):
        raise Timeout("gave up after 1 s")

    monkeypatch.setattr(proof, "refutation", give_up)
    ran = cli("verify", BEGINNER, "--drat", "a")
    assert (ran.status, written()) == (3, []) and "no guess" in ran.out
    assert "the verdict stands, but no DRAT proof was written: gave up" in ran.err


def test_a_full_disk_leaves_both_old_files_as_they_were(cli, monkeypatch):
    synced = []

    def fail_on_the_second(descriptor):
        synced.append(descriptor)
        if len(synced) == 2:
            raise OSError(errno.ENOSPC, "No space left on device")

    for name in "a.cnf", "a.drat":
        Path(name).write_text("old")
    monkeypatch.setattr(os, "fsync", fail_on_the_second)
    ran = cli("verify", BEGINNER, "--drat", "a")
    assert ran.status == 2 and "cannot write a.drat" in ran.err
    assert [Path(name).read_text() for name in written()] == ["old", "old"]
