"""A layout is the same whichever way it is made, and whichever form it holds."""

import dataclasses
import pickle

import numpy as np
import pytest
from hypothesis import given

from mines import InvalidInput, Layout, verify
from tests.strategies import layouts


@given(layouts(6, 7, 0.6))
def test_a_mask_gives_the_layout_of_its_mines(layout):
    rows = [[(r, c) in layout.mines for c in range(layout.cols)] for r in range(layout.rows)]
    array = np.array(rows)
    forms = rows, array, array.astype(int).tolist(), array.astype(float), np.asfortranarray(array)
    for mask in *forms, [list(row) for row in array]:
        made = Layout.from_mask(mask, start=layout.start)
        assert verify(made) == verify(layout) and pickle.loads(pickle.dumps(made)) == layout
        assert (made, hash(made), repr(made)) == (layout, hash(layout), repr(layout))


def test_a_mask_may_be_larger_than_the_solver_takes():
    mask = np.zeros((2001, 2000), bool)
    mask[2000, 7] = True
    assert Layout.from_mask(mask) == Layout(2001, 2000, [(2000, 7)])


@pytest.mark.parametrize(
    ("mask", "message"),
    [
        ([[0, 1], [2, 0]], r"cell \(1, 0\) of the mask must be True or False, not 2"),
        ([[0, -1]], r"cell \(0, 1\) .* not -1"),
        (np.array([[0.5, np.nan]]), r"cell \(0, 0\) .* not 0.5"),
        ([["0", "1"]], r"cell \(0, 0\) .* not '0'"),
        (np.zeros((2, 2, 3)), r"cell \(0, 0\) of the mask"),
        (np.zeros(3), "row 0 must be a list"),
        ([[0, 1], [0]], "row 1 has 1 cells"),
        ({(0, 1), (1, 1)}, "give a set of cells to Layout"),
        ([], "the mask has no cells"),
        ([[1, 0]], r"the start, \(0, 0\), is a mine"),
    ],
)
def test_a_bad_mask_is_refused_by_place(mask, message):
    with pytest.raises(InvalidInput, match=message):
        Layout.from_mask(mask, start=(0, 0))


@pytest.mark.parametrize(
    "odd",
    [(-1, 0), (0, -1), (3, 0), (0, 3), (1, 4), (True, 0), (0, 1.0), (2, 2), {0, 1}, (0, 1, 2)],
)
def test_one_odd_mine_among_many_is_refused(odd):
    with pytest.raises(InvalidInput, match="mine 2"):
        Layout(3, 3, [(2, 2), (1, 2), odd])


def test_the_mines_are_a_field_that_the_callers_list_cannot_change():
    cells = [[0, 1], [2, 2]]
    layout = Layout(3, 3, cells)
    cells[0][1] = 2
    assert dataclasses.replace(layout, start=(0, 0)).mines == {(0, 1), (2, 2)}
    with pytest.raises(dataclasses.FrozenInstanceError):
        layout.mines = frozenset()
