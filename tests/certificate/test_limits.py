"""The checker's stated limits. Each is lowered here, so that a test can stand on either side."""

import io
import json
import sys
from random import Random
from types import SimpleNamespace

import pytest

from mines import InvalidInput, Timeout, check
from mines.certificate.files import read_certificate
from mines.certificate.plain_checker import _can_differ
from tests.certificate.built import grid, plain, plain_step, yes

MEBIBYTE = 2**20


@pytest.mark.parametrize(
    ("checker", "six_cells"),
    [
        ("plain_checker", plain("o.. ...", **yes())),
        ("outline", grid("hex", "ooo ooo", **yes())),
    ],
)
def test_a_board_may_have_as_many_cells_as_the_limit(monkeypatch, checker, six_cells):
    monkeypatch.setattr(f"mines.certificate.{checker}.MOST_CELLS", 6)
    assert check(six_cells)
    monkeypatch.setattr(f"mines.certificate.{checker}.MOST_CELLS", 5)
    assert check(six_cells).fault == "the board: its size is out of range"


def test_a_step_that_is_too_large_to_count_is_neither_accepted_nor_refused(monkeypatch):
    # The middle row shows 1 1 1. The first cell to be filled in is a mine or is not: two states.
    both_corners = plain_step(clues=[[1, 0], [1, 1], [1, 2]], safe=[[0, 0], [0, 2]])
    certificate = plain(".*. ... o..", **yes(both_corners))
    monkeypatch.setattr("mines.certificate.plain_checker._MOST_STATES", 2)
    assert check(certificate)
    monkeypatch.setattr("mines.certificate.plain_checker._MOST_STATES", 1)
    with pytest.raises(Timeout, match=r"^gave up: a step is too large to check$"):
        check(certificate)


def test_a_long_chain_of_clues_needs_few_states_in_whatever_order_it_is_listed(monkeypatch):
    monkeypatch.setattr("mines.certificate.plain_checker._MOST_STATES", 16)
    # Each three cells in a row hold one mine, so the mines come at every third cell.
    counts = [({0}, 1), *(({at, at + 1, at + 2}, 1) for at in range(60))]
    Random(0).shuffle(counts)
    assert not _can_differ(counts, {61}, {60}, set(range(62)), None)


def test_a_file_may_be_as_large_as_the_limit(monkeypatch, tmp_path):
    monkeypatch.setattr("mines.certificate.files._MOST_MEBIBYTES", 2)
    path, certificate = tmp_path / "proof.json", plain("o", **yes())
    path.write_text(json.dumps(certificate).rjust(2 * MEBIBYTE))
    assert read_certificate(path) == certificate
    path.write_text(json.dumps(certificate).ljust(2 * MEBIBYTE + 1))
    with pytest.raises(InvalidInput, match=r"proof\.json: past the limit of 2 MiB"):
        read_certificate(path)


def test_input_that_is_past_the_limit_is_not_read_to_its_end(monkeypatch):
    class KeptOpen(io.BytesIO):
        def close(self):
            pass

    stream = KeptOpen(b" " * 8 * MEBIBYTE)
    monkeypatch.setattr("mines.certificate.files._MOST_MEBIBYTES", 2)
    monkeypatch.setattr(sys, "stdin", SimpleNamespace(buffer=stream))
    with pytest.raises(InvalidInput, match="past the limit"):
        read_certificate("-")
    assert stream.tell() <= 3 * MEBIBYTE
