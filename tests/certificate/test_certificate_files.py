"""`mines check`: reading the file, tying it to a board, and saying what it proves."""

import json
from pathlib import Path

import pytest

from mines import Layout, Level
from mines.certificate.files import is_about, uses_the_total
from tests.certificate.built import count, grid, level_step, no, plain, yes

ROW = plain("o*.", use_total=True)
ROW_LEVEL = {"rows": 1, "cols": 3, "mines": [(0, 1)], "shown": [(0, 0)]}

HEX = grid("hex", "o*.", use_total=True)
HEX_LEVEL = ROW_LEVEL | {"shape": "hex"}


@pytest.mark.parametrize(
    ("certificate", "board"),
    [
        (ROW, Layout(1, 3, [(0, 1)], start=(0, 0))),
        (ROW, Layout(1, 3, [(0, 1)])),
        (ROW, Level(**ROW_LEVEL)),
        (ROW | {"use_total": False}, Layout(1, 3, [(0, 1)], start=(0, 0))),
        (ROW | {"use_total": False}, Level(**ROW_LEVEL)),
        (HEX, Level(**HEX_LEVEL)),
        (HEX | {"use_total": False}, Level(**HEX_LEVEL)),
        (HEX | {"use_total": False}, Level(**HEX_LEVEL, told=[])),
    ],
)
def test_a_certificate_may_withhold_the_total_and_choose_a_start_if_none_is_named(
    certificate, board
):
    assert is_about(certificate, board)


@pytest.mark.parametrize(
    "change", [{"rows": 2}, {"cols": 4}, {"mines": [[0, 1], [0, 2]]}, {"start": [0, 2]}], ids=str
)
@pytest.mark.parametrize("board", [Layout(1, 3, [(0, 1)], start=(0, 0)), Level(**ROW_LEVEL)])
def test_a_certificate_of_another_layout_is_not_about_this_one(change, board):
    assert not is_about(ROW | change, board)


@pytest.mark.parametrize(
    "change",
    [
        {"shape": "square"},
        {"rows": 2},
        {"cols": 4},
        {"holes": [[0, 2]]},
        {"mines": [[0, 2]]},
        {"shown": [[0, 0], [0, 2]]},
        {"unnumbered": [[0, 2]]},
        {"numbered_mines": [[0, 1]]},
        {"runs": [[0, 0]]},
        {"counts": [count([[0, 2]])]},
    ],
    ids=str,
)
def test_a_certificate_of_another_level_is_not_about_this_one(change):
    assert not is_about(HEX | change, Level(**HEX_LEVEL))


def test_a_certificate_cannot_tell_a_total_that_the_level_does_not():
    assert not is_about(ROW, Level(**ROW_LEVEL, told=[]))
    assert not is_about(HEX, Level(**HEX_LEVEL, told=[]))


def test_a_certificate_of_a_level_is_not_about_a_layout_with_the_same_mines():
    assert not is_about(HEX, Layout(1, 3, [(0, 1)], start=(0, 0)))


@pytest.mark.parametrize(
    ("claim", "with_total"),
    [
        (yes(level_step(), level_step(uses_total=True)), True),
        (yes(level_step()), False),
        (no(), True),
        (no() | {"use_total": False}, False),
    ],
)
def test_a_yes_is_with_the_total_if_a_step_uses_it_and_a_no_if_it_is_told(claim, with_total):
    assert uses_the_total(HEX | claim) is with_total


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("{", "proof.json: not valid JSON"),
        ("[" * 100_000, "proof.json: not valid JSON"),
        ("[]", 'expected a JSON object with "format": "mines-certificate"'),
        (json.dumps(ROW | {"version": 0}), "version 2 and version 3 of mines-certificate"),
    ],
    ids=["cut short", "nested too deeply", "no object", "an unknown version"],
)
def test_a_file_that_is_no_certificate_is_bad_input(cli, text, message):
    Path("proof.json").write_text(text)
    ran = cli("check", "proof.json")
    assert ran.status == 2 and message in ran.err
