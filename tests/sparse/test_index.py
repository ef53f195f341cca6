from unittest.mock import patch

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from mines import InvalidInput, Layout, SparseIndex, reveal_counts
from tests import reference
from tests.strategies import layouts

N = 10**9


def ring(top, left, side):
    edge = (0, side - 1)
    return [(top + r, left + c) for r in range(side) for c in range(side) if r in edge or c in edge]


@given(layouts(16, 16, 0.12), st.sampled_from([1, 3, 1 << 15]))
def test_every_click_agrees_with_a_flood_fill(layout, chunk):
    rows, cols, mines = layout.rows, layout.cols, layout.mines
    clicks, expected = reference.cells(rows, cols), dict.fromkeys(mines, -1)
    for cell in clicks:
        if cell not in expected:
            opened = reference.flood(rows, cols, mines, cell)
            expected |= {
                c: len(opened) for c in opened if c == cell or not reference.number(c, mines)
            }
    with patch("mines.sparse.strips._CHUNK", chunk), patch("mines.sparse.graph._STRETCH", chunk):
        index = SparseIndex(layout)
    assert index.reveal_counts(clicks) == [expected[cell] for cell in clicks]
    assert index.reveal_counts(np.array(clicks, np.uint8)) == [expected[cell] for cell in clicks]
    assert index.reveal_count(*clicks[-1]) == expected[clicks[-1]]


@pytest.mark.parametrize(
    ("rows", "cols", "bombs", "answers"),
    [
        (N, N, [], {(123456789, 987654321): N * N}),
        (5, 5, [(2, 2)], {(0, 0): 24, (1, 1): 1, (2, 2): -1}),
        (N, N, ring(100, 100, 9), {(104, 104): 49, (0, 0): N * N - 81, (101, 101): 1}),
        (
            N,
            N,
            ring(0, 0, 21) + ring(7, 7, 7),
            {(10, 10): 25, (3, 3): 19 * 19 - 49, (50, 0): N * N - 441},
        ),
        (7, N, [(r, 500) for r in range(7)], {(0, 0): 3500, (6, N - 1): 7 * (N - 501)}),
        (N, 3, [(500, 1)], {(0, 0): 1500, (N - 1, 2): 3 * (N - 501), (500, 0): 1}),
        (1, N, [(0, 10), (0, 12)], {(0, 0): 10, (0, 11): 1, (0, 20): N - 13}),
        (N, N, [(0, 0), (0, N - 1), (N - 1, 0), (N - 1, N - 1)], {(5, 5): N * N - 4}),
        # The zeros on the two sides meet only corner to corner, at (1, 499) and (2, 500).
        (4, N, [(0, 501), (3, 498)], {(0, 0): 4 * N - 2}),
        # The 8 inside a ring of three borders no region.
        (N, N, ring(9, 9, 3), {(10, 10): 1, (0, 0): N * N - 9}),
        # One bomb walls off a board of two rows.
        (2, N, [(0, 500)], {(0, 0): 1000, (0, N - 1): 2 * (N - 501)}),
        (2 * N, 2 * N, [], {(2 * N - 1, 0): 4 * N * N}),
    ],
    ids=range(12),
)
def test_answers_known_by_construction(rows, cols, bombs, answers):
    found = reveal_counts(rows, cols, bombs, list(answers))
    assert found == list(answers.values())
    assert {type(answer) for answer in found} == {int}


def test_a_number_between_two_regions_counts_for_both():
    bombs = {(0, 502), (2, 500)}
    left, right = (reference.flood(3, 1000, bombs, cell) for cell in [(0, 0), (0, 999)])
    assert left & right == {(1, 501)}
    assert reveal_counts(3, N, bombs, [(0, 0), (0, N - 1)]) == [
        len(left),
        len(right) + 3 * (N - 1000),
    ]


@given(layouts(12, 12, 0.1))
def test_the_graph_has_a_component_for_each_region(layout):
    index, zeros = SparseIndex(layout), set()
    for component in nx.connected_components(index.graph):
        cells = {c for node in component for block in index.rectangles(node) for c in block.cells()}
        opened = reference.flood(layout.rows, layout.cols, layout.mines, min(cells))
        assert cells == {cell for cell in opened if not reference.number(cell, layout.mines)}
        assert {index.graph.nodes[node]["reveals"] for node in component} == {len(opened)}
        zeros |= cells
    board = set(reference.cells(layout.rows, layout.cols)) - layout.mines
    assert zeros == {cell for cell in board if not reference.number(cell, layout.mines)}


@pytest.mark.parametrize("bad", [[5, 0], [0, -1], [2**64, 0], [1.0, 0], [True, 0], [0], "ab", None])
def test_a_bad_click_is_named(bad):
    with pytest.raises(InvalidInput, match="click 1"):
        reveal_counts(5, 5, [], [[0, 0], bad])


@pytest.mark.parametrize("clicks", [np.array([[0.5, 1]]), np.array([[2**63 + 1, 0]], np.uint64)])
def test_a_bad_array_is_refused(clicks):
    with pytest.raises(InvalidInput, match="click 0"):
        SparseIndex(Layout(5, 5, [])).reveal_counts(clicks)


def test_no_clicks_give_no_answers():
    assert reveal_counts(1, 1, [(0, 0)], []) == []
