"""Seeds give what they gave, and what was saved still opens."""

import json
import pickle
from pathlib import Path

import pytest

from mines import Layout, check, deduce, load, review, verify
from tests import seeded

FIXTURES = Path(__file__).parent / "fixtures"
RECIPES = dict(seeded.recipes())


@pytest.mark.parametrize(
    ("name", "digest"),
    [
        pair
        for file in sorted(FIXTURES.glob("seeds*.json"))
        for pair in json.loads(file.read_text()).items()
    ],
)
def test_a_seed_gives_what_it_gave(name, digest):
    assert seeded.digest(RECIPES[name]) == digest


def test_a_pickled_layout_and_position_still_load():
    layout, position = pickle.loads((FIXTURES / "pickled-v1.pickle").read_bytes())
    assert layout == Layout(4, 5, [(0, 4), (2, 3), (3, 0)], start=(0, 1))
    assert position == load(FIXTURES / "board-v1.mines", want="position")
    assert verify(layout) == verify(load(FIXTURES / "board-v1.mines"))
    assert (2, 3) in deduce(position).mines


def test_levels_of_version_2_still_open():
    text, json_level = (load(FIXTURES / f"level-v2.{suffix}") for suffix in ("mines", "json"))
    assert text == json_level and (text.shape, len(text.cells), len(text.mines)) == ("hex", 11, 4)
    assert load(FIXTURES / "level-v2.mines", want="position") == text.position
    assert load(FIXTURES / "view-v2.mines") == text.position


def test_a_certificate_of_version_2_still_checks():
    assert check(json.loads((FIXTURES / "certificate-v2.json").read_text())).solvable


def test_a_certificate_of_version_3_still_checks_under_each_rule():
    """Its proofs name helpers by number, so this also holds the checker's clauses as they are."""
    proofs = map(json.loads, (FIXTURES / "certificates-v3.jsonl").read_text().splitlines())
    assert [check(proof).solvable for proof in proofs] == [True] * 25


def test_a_saved_game_of_version_1_is_reviewed():
    assert [click.kind for click in review(FIXTURES / "board-game-v1.json").moves] == ["first"]
