"""The level checker works out neighbours by itself. Here they are held against drawings."""

from itertools import combinations

import pytest

from mines import certify, check, generate_level
from mines.board.lattice import LATTICES
from mines.workshop.generate_level import blank_level
from tests.certificate.built import graph, grid, level_step, no, where, yes

# Each `?` is counted by the number on `o`, or on the mine `M`. No `.` is.
COUNTED = [
    ("square", "..... .???. .?o?. .???. ....."),
    ("square", "o?.. ??.. .... ...."),
    ("torus", "o?..? ??..? ..... ??..?"),
    ("torus", "?..?? ..... ?..?? ?..?o"),
    ("knight", "....... ..?.?.. .?...?. ...o... .?...?. ..?.?.. ......."),
    ("hex", "..... .??.. .?o?. .??.. ....."),
    ("hex", "..??. .?o?. ..??. ....."),
    ("hexcells", "..... ..?.. .?.?. ..o.. .?.?. ..?.. ....."),
    ("square", "....... .?????. .?????. .??M??. .?????. .?????. ......."),
    ("square", "M-?. --?. ???. ...."),
    ("hex", "..???.. .????.. .??M??. .????.. ..???.. ......."),
    ("knight", "M.?.? .???. ??..? .?.?. ?.?.."),
    ("torus", "M??.?? ???.?? ???.?? ...... ???.?? ???.??"),
]

# The neighbours of `o`, numbered going round.
RINGS = [
    ("square", "123 8o4 765"),
    ("hex", "... 12. 6o3 54."),
    ("hex", ".12 6o3 .54"),
    ("hexcells", ".1. 6.2 .o. 5.3 .4."),
]


def opens(level, clue, cell):
    """Whether the clue, which is a 0, is accepted as the reason that the cell is safe."""
    fault = check(level | yes(level_step(clues=[clue], safe=[cell]))).fault
    assert fault in (
        "step 0: its clues do not force its cells",
        "the end: safe cells are still hidden",
    )
    return fault.startswith("the end")


@pytest.mark.parametrize(("shape", "picture"), COUNTED)
def test_a_number_counts_just_the_cells_that_are_drawn(shape, picture):
    level, [clue] = grid(shape, picture, numbered_mines=where(picture, "M")), where(picture, "oM")
    opened = [cell for cell in where(picture, "?.") if opens(level, clue, cell)]
    assert opened == where(picture, "?")


@pytest.mark.parametrize(("mines", "counted"), [("", "b"), ("a", "bc")])
def test_on_a_graph_a_number_counts_one_step_away_and_a_mines_number_two(mines, counted):
    one_way = {"a": "ab", "b": "ac", "c": "d", "d": "", "e": "a"}
    level = graph(one_way, shown="a", mines=mines, numbered_mines=mines)
    assert [tile for tile in "bcde" if opens(level, "a", tile)] == list(counted)


@pytest.mark.parametrize(("shape", "picture"), RINGS)
def test_two_mines_are_one_run_just_when_they_are_next_to_each_other_going_round(shape, picture):
    ring = [cell for digit in "12345678" for cell in where(picture, digit)]
    level = grid(shape, picture, mines=ring[:2], runs=where(picture, "o"))
    for first, second in combinations(range(len(ring)), 2):
        fault = check(level | no([ring[first], ring[second]])).fault
        if second - first in (1, len(ring) - 1):
            assert fault == "the end: some hidden cell is a mine in none of the layouts"
        else:
            assert fault == "the end: layout 0 does not fit the clues"


@pytest.mark.parametrize("shape", LATTICES)
def test_the_checker_knows_every_shape(shape):
    level = generate_level(blank_level(6, 6, shape), 5, seed=1)
    assert check(certify(level)).solvable
