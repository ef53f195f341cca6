import copy

import numpy as np
import pytest
from hypothesis import given

from mines import Contradiction, InvalidInput, Layout, Position, checkio, deduce, generate, referee
from tests import reference
from tests.strategies import fields

EXAMPLE = [
    [-1 if symbol == "?" else int(symbol) for symbol in row.ljust(10, "?")]
    for row in ["02", "02", "0111", "0001", "0112", "01", "01", "21", "", ""]
]


def test_the_first_move_is_the_corner():
    assert checkio([[-1] * 10 for _ in range(10)]) == [False, 0, 0]


def test_the_missions_own_example_is_answered_although_it_is_impossible():
    field = copy.deepcopy(EXAMPLE)
    move = checkio(field)
    assert move == [True, 0, 2] and field == EXAMPLE
    assert list(map(type, checkio(np.array(field)))) == [bool, int, int]
    with pytest.raises(Contradiction) as caught:
        deduce(Position.from_field(field))
    assert caught.value.clues == {(7, 0), (7, 1)}


@given(fields())
def test_it_guesses_only_when_nothing_is_forced(case):
    field, _ = case
    is_mine, *cell = checkio(field)
    safe, mines = reference.forced(field)
    assert tuple(cell) in (
        (mines if is_mine else safe) if safe | mines else reference.where(field, -1)
    )


def test_it_will_not_answer_for_a_cell_that_the_clues_dispute():
    with pytest.raises(Contradiction):
        checkio([[1, -1, 0]])
    with pytest.raises(InvalidInput, match="no cell is hidden"):
        checkio([[0]])


@pytest.mark.parametrize("seed", range(5))
def test_it_wins_no_guess_fields_and_keeps_marking(seed):
    layout = generate(10, 10, 20, start=(0, 0), seed=seed, use_total=False)
    assert referee(layout).won
    outcome = referee(layout, until_clear=True)
    assert {(r, c) for is_mine, r, c in outcome.moves if is_mine} == layout.mines


@pytest.mark.parametrize(
    ("moves", "won", "reason"),
    [
        ([[False, 0, 2]], False, "is a mine"),
        ([[True, 0, 0]], False, "is safe"),
        ([[False, 0, 0], [False, 0, 1]], False, "not hidden"),
        ([[False, 0, -1]], False, "on this board"),
        ([None], False, "on this board"),
        ([[True, 0, 2]], True, "every mine is marked"),
        ([[False, 0, 0], [False, 0, 3]], True, "every safe cell is open"),
    ],
)
def test_the_referees_rules(moves, won, reason):
    script = iter(moves)
    outcome = referee(Layout(1, 4, [(0, 2)]), player=lambda field: next(script))
    assert outcome.won == won and reason in outcome.reason
