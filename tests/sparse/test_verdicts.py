from unittest.mock import patch

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mines import InvalidInput, Layout, certify, grade, save, verify
from mines.constraints.engine import Engine
from mines.puzzle.huge import verify_huge
from tests import reference
from tests.strategies import random_layout, randoms

SIDE = 10**9


@given(randoms, st.booleans())
@settings(max_examples=500)
def test_the_sparse_path_gives_the_dense_ones_answers(rng, use_total):
    layout = random_layout(
        rng, *rng.choice([(4, 5), (8, 8), (14, 14)]), rng.choice([0.08, 0.2, 0.5])
    )
    safe = sorted(set(reference.cells(layout.rows, layout.cols)) - layout.mines)
    layout = Layout(
        layout.rows,
        layout.cols,
        layout.mines,
        start=rng.choice([None, layout.start, rng.choice(safe)]),
    )
    dense, sparse = verify(layout, use_total=use_total), verify_huge(layout, use_total, Engine())
    assert (sparse, sparse.stuck_at) == (dense, dense.stuck_at)
    if not dense:
        top, left, _, _ = sparse.window
        assert {
            (r + top, c + left): n for (r, c), n in sparse.stuck.clues.items()
        }.items() <= dense.stuck.clues.items()


def ring(corner, side):
    return {
        (corner + r, corner + c)
        for n in range(side + 1)
        for r, c in ((0, n), (side, n), (n, 0), (n, side))
    }


def test_a_vast_hidden_inside_is_opened_only_by_the_total():
    layout = Layout(SIDE, SIDE, ring(100, 3000), start=(0, 0))
    assert verify(layout).needs_total and not verify(layout, use_total=False)
    assert not verify(Layout(SIDE, SIDE, {*layout.mines, (999, 999)}, start=(0, 0)))


def test_mines_at_edges_and_corners_and_a_start_on_a_number():
    far = SIDE - 1
    mines = [(0, 0), (0, far), (far, 0), (far, far), (0, 77), (77, far)]
    assert verify(Layout(SIDE, SIDE, mines)).starts == ((0, 2),)
    assert not verify(Layout(SIDE, SIDE, mines, start=(1, 1)))
    assert verify(Layout(SIDE, SIDE, mines[:1], start=(1, 1))).needs_total


def test_a_stuck_verdict_names_its_cells_and_a_window(cli):
    far = SIDE - 1
    save(
        Layout(
            SIDE,
            SIDE,
            [(far, far), (far - 2, far), (far - 2, far - 1), (far - 2, far - 2)],
            start=(0, 0),
        ),
        "far.json",
    )
    ran = cli("verify", "far.json")
    assert ran.status == 1 and f"stuck at ({far - 1}, {far})" in ran.out and f"\n{far} " in ran.out
    assert cli("verify", "far.json", "--json").json["window"] == [far - 9, far - 8, 10, 9]


def test_what_cannot_be_done_at_that_size_is_refused():
    layout = Layout(SIDE, SIDE, [(5, 5), (9, 9)])
    for call in grade, certify:
        with pytest.raises(InvalidInput, match="past the solver's limit"):
            call(layout)
    with (
        patch("mines.puzzle.huge_play.MOST_MINES", 1),
        pytest.raises(InvalidInput, match="up to 1 mines"),
    ):
        verify(layout)
