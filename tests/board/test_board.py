import pickle

import numpy as np
import pytest
from hypothesis import given

from mines import InvalidInput, Layout, Position, certify
from mines.bits import bits_of, indices
from mines.board.grid import grid_of
from mines.board.placing import random_mines
from tests import reference
from tests.strategies import fields, layouts, randoms


def test_a_layout_is_a_value():
    layout = Layout(3, 4, [[2, 3], (0, 1)], start=[2, 0])
    same = Layout(np.int64(3), 4, np.array([[0, 1], [2, 3]]), start=(2, 0))
    assert {layout, same, pickle.loads(pickle.dumps(layout))} == {layout}
    assert {type(n) for cell in same.mines for n in cell} == {int}
    with pytest.raises(AttributeError):
        layout.rows = 5


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((3, 3, [(0, 0), (1, 1), (0, 0)]), r"mine 2, \(0, 0\), is listed twice"),
        ((3, 3, [(0, 3)]), r"mine 0, \(0, 3\), is off the 3 x 3 board"),
        ((3, 3, [(-1, 0)]), "is off the"),
        ((3, 3, [(0, 1.0)]), "the column of mine 0 must be an integer"),
        ((3, 3, [(True, 1)]), "the row of mine 0 must be an integer"),
        ((3, 3, [(0, 1, 2)]), r"mine 0 must be a \(row, col\) pair"),
        ((3, 3, [{0, 1}]), "pair"),
        ((3, 3, 5), "mines must be a list"),
        ((0, 3, []), "rows must be at least 1"),
        ((3, 10**5000, []), "past the limit"),
    ],
    ids=range(10),
)
def test_a_bad_layout_is_blamed(arguments, message):
    with pytest.raises(InvalidInput, match=message):
        Layout(*arguments)


@pytest.mark.parametrize(
    ("field", "message"),
    [
        ([[0, 0], [0]], "row 1 has 1 cells, but row 0 has 2"),
        ([[0, 10]], "row 0, column 1: 10 is not"),
        ([[0], [-2]], "row 1, column 0"),
        ([[0, 1.0]], "row 0, column 1 must be an integer"),
        (["01"], "row 0 must be a list"),
        ([], "no cells"),
        (None, "must be a list"),
    ],
)
def test_a_bad_field_is_blamed(field, message):
    with pytest.raises(InvalidInput, match=message):
        Position.from_field(field)


def test_the_solver_refuses_a_giant_board_at_once():
    with pytest.raises(InvalidInput, match="limit of 4,000,000 cells"):
        certify(Layout(10**9, 10**9, [], start=(0, 0)))


@given(fields())
def test_a_field_comes_back_as_it_went_in(case):
    field, total = case
    position = Position.from_field(np.array(field), total=total)
    assert (position.to_field(), position.total) == (field, total)
    assert position.hidden == reference.where(field, -1)
    assert position.clues.keys() == reference.where(field, *range(9))
    assert pickle.loads(pickle.dumps(position)) == position


@given(layouts(50, 50))
def test_bitboards_agree_with_sets(layout):
    grid, board = grid_of(layout.rows, layout.cols), reference.cells(layout.rows, layout.cols)
    bits = grid.bits(layout.mines)
    assert bits_of(indices(bits)) == bits
    near = set(layout.mines).union(*map(reference.around, layout.mines))
    assert grid.cells(grid.grow(bits)) == [cell for cell in board if cell in near]
    numbers = grid.numbers(bits)
    assert all(numbers[grid.index(c)] == reference.number(c, layout.mines) for c in board[::7])


@given(randoms)
def test_random_mines_fill_all_but_the_spared_cells(rng):
    spared = rng.sample(reference.cells(3, 4), 4)
    assert sorted(random_mines(3, 4, 8, rng, spared) + spared) == reference.cells(3, 4)
