from unittest.mock import patch

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mines import Game, InvalidInput, Layout, Position, Timeout, deduce, grade, solutions, verify
from tests import reference
from tests.strategies import dealt, fields, layouts


def opened(verdict, layout):
    everything = set(reference.cells(layout.rows, layout.cols)) - layout.mines
    return everything if verdict.solvable else set(verdict.stuck.clues)


@pytest.mark.parametrize("backend", ["pysat", "cpsat"])
@given(layouts(3, 4))
def test_verify_is_perfect_play(backend, layout):
    for use_total in True, False:
        verdict = verify(layout, use_total=use_total, backend=backend)
        played = reference.play(layout.rows, layout.cols, layout.mines, layout.start, use_total)
        assert opened(verdict, layout) == played
    with_total = verify(layout, backend=backend)
    assert with_total.needs_total == (with_total.solvable and not verdict.solvable)


@given(layouts(14, 14, 0.25), st.booleans())
@settings(max_examples=300)
def test_verify_knows_no_more_than_blind_play(layout, use_total):
    game, safe = Game(layout), [layout.start]
    while safe:
        for cell in safe:
            game.click(*cell)
        safe = deduce(game.position if use_total else game.position.with_total(None)).safe
    assert opened(verify(layout, use_total=use_total), layout) == set(game.position.clues)


@given(layouts(30, 30, 0.22))
def test_tiles_and_components_change_no_answer(layout):
    whole = verify(layout)
    with (
        patch.multiple("mines.rectangle.tiles", _WHOLE_BOARD=0, _TILE=7),
        patch("mines.constraints.backbone._WORTH_SPLITTING", 0),
    ):
        tiled = verify(layout)
    assert (tiled.stuck, tiled.needs_total) == (whole.stuck, whole.needs_total)


@given(layouts(5, 6))
def test_with_no_start_every_start_that_works_is_found(layout):
    rows, cols, mines = layout.rows, layout.cols, layout.mines
    bare = Layout(rows, cols, mines)
    working = [c for c in reference.cells(rows, cols) if c not in mines and verify(bare, start=c)]
    verdict = verify(bare)
    assert verdict.solvable == bool(working)
    assert {frozenset(reference.flood(rows, cols, mines, c)) for c in working} == {
        frozenset(reference.flood(rows, cols, mines, c)) for c in verdict.starts
    }


def test_a_thousand_by_a_thousand():
    spaced = {(r, c) for r in range(3, 997, 4) for c in range(3, 997, 5) if (r * c) % 7}
    assert verify(Layout(1000, 1000, spaced, start=(0, 0)))
    walled_in = {(997, 997), (997, 998), (997, 999), (998, 997), (999, 997), (999, 999)}
    verdict = verify(
        Layout(1000, 1000, {(r, c) for r, c in spaced if r < 990} | walled_in, start=(0, 0))
    )
    assert verdict.stuck.hidden - spaced - walled_in == {(998, 998), (998, 999), (999, 998)}


def test_errors_and_giving_up_are_not_answers():
    with pytest.raises(InvalidInput, match="is a mine"):
        verify(Layout(2, 2, [(0, 0)]), start=(0, 0))
    with pytest.raises(InvalidInput, match="nowhere to start"):
        verify(Layout(1, 1, [(0, 0)]))
    with pytest.raises(Timeout):
        verify(dealt(9, 9, 10, 0), timeout=0)


@given(fields())
def test_a_pencil_puzzle_shows_its_solution_or_two(case):
    field, total = case
    fitting = reference.layouts(field, total)
    found = {layout.mines for layout in solutions(Position.from_field(field, total=total))}
    assert found <= set(fitting) and len(found) == min(len(fitting), 2)


@given(layouts(9, 9, 0.25))
def test_the_grade_agrees_with_verify_and_counts_clicks(layout):
    verdict, graded = verify(layout), grade(layout)
    assert (graded is not None) == verdict.solvable
    if graded:
        safe = set(reference.cells(layout.rows, layout.cols)) - layout.mines
        zeros = [cell for cell in safe if not reference.number(cell, layout.mines)]
        regions = {
            frozenset(reference.flood(layout.rows, layout.cols, layout.mines, z)) for z in zeros
        }
        assert graded.openings == len(regions)
        assert graded.bbbv == len(regions) + len(safe.difference(*regions))
        assert graded.needs_total == verdict.needs_total
        assert graded.hardest == max(graded.steps, default=0)
