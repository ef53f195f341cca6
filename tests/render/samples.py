"""Boards under rules, for the tests of the pictures and of the terminal game."""

from itertools import product
from random import Random
from unittest.mock import patch

import pytest

from mines import Level, loads
from mines.board.rule import every_rule
from mines.rules import number_rule

KINDS = [
    *("count", "dark-double", "difference", "liar", "cross", "small-cross", "knight", "walls"),
    *("wall-count", "longest-wall", "sight", "sight-difference"),
]
CELLS = list(product(range(7), repeat=2))
HOSTILE_WORDS = f"</text><img src=x> [bold] & $board {'WWW MMM ' * 12}{'W' * 70}\x1b"
MOSAIC = loads("1 5\n1 1 - 1 -", format="mosaic")
NEEDS_A_BLOCK = loads("mines format 3\nrules: quad\nposition:\n++#\n+##")


def mixed(kinds, shown=(), rng=None):
    """The kinds take turns on the safe cells."""
    mines = (rng or Random(0)).sample(CELLS, 18)
    safe = [cell for cell in CELLS if cell not in mines]
    numbers = {kind: safe[n :: len(kinds)] for n, kind in enumerate(kinds)}
    return Level(7, 7, mines, numbers=numbers, shown=shown)


@pytest.fixture
def users_kind():
    """Its words are hostile, and its numbers negative or long."""

    def shows(cells):
        return -7 if cells[0] else 123456789012

    shows.__doc__ = HOSTILE_WORDS
    with patch.dict(every_rule()):
        number_rule("a-users-own-kind", [(0, 1)])(shows)
        yield "a-users-own-kind"
