from itertools import combinations
from unittest.mock import patch

import pytest
from hypothesis import given, settings

from mines import Contradiction, InvalidInput, Position, explain
from tests import reference
from tests.strategies import fields, random_field, randoms


def smaller_reasons(field, total, size):
    """What each set of fewer than `size` clues forces, with the total counting as one."""
    hidden = reference.where(field, -1)
    clues = [c for c in reference.where(field, *range(9)) if reference.around(c) & hidden]
    for chosen in combinations(clues + ["total"] * (total is not None), size - 1):
        used = total if "total" in chosen else None
        yield set().union(*reference.forced(field, used, set(chosen) - {"total"}))


def assert_sound(step, field, total):
    assert reference.forced(field, total if step.uses_total else None, step.clues) == (
        step.safe,
        step.mines,
    )
    assert all(str(cell) in step.reason for cell in step.clues)


@given(fields(8))
@settings(max_examples=200)
def test_the_easiest_step_is_sound_and_none_is_smaller(case):
    field, total = case
    step = explain(Position.from_field(field, total=total))
    if step is None:
        assert reference.forced(field, total) == (set(), set())
    else:
        assert_sound(step, field, total)
        assert not any(smaller_reasons(field, total, len(step.clues) + step.uses_total))


@given(randoms)
@settings(max_examples=200)
def test_a_cell_gets_its_smallest_reason_or_a_layout_each_way(rng):
    field, total = random_field(rng, 8)
    cell = rng.choice(sorted(reference.where(field, -1)))
    step = explain(Position.from_field(field, total=total), cell=cell)
    if any(cell in cells for cells in reference.forced(field, total)):
        assert_sound(step, field, total)
        assert cell in step.safe | step.mines
        size = len(step.clues) + step.uses_total
        assert size > 4 or not any(cell in cells for cells in smaller_reasons(field, total, size))
    else:
        assert [cell in layout.mines for layout in step.layouts] == [False, True]
        assert all(layout.mines in reference.layouts(field, total) for layout in step.layouts)


@given(randoms)
def test_past_the_search_a_reason_still_has_no_clue_to_spare(rng):
    field, total = random_field(rng, 8)
    for cell in sorted(set().union(*reference.forced(field, total)))[:2]:
        with patch("mines.constraints.smallest_reason.MOST_SEARCHED", 0):
            step = explain(Position.from_field(field, total=total), cell=cell)
        assert_sound(step, field, total)
        for clue in step.clues:
            fewer = reference.forced(field, total if step.uses_total else None, step.clues - {clue})
            assert cell not in fewer[0] | fewer[1]


@pytest.mark.parametrize(
    ("field", "total", "reason"),
    [
        ([[0, -1]], None, "The 0 at (0, 0) touches no mine, so (0, 1) is safe."),
        (
            [[9, 2, -1]],
            None,
            "The 2 at (0, 1) needs 1 more mine and has only 1 hidden cell, so (0, 2) is a mine.",
        ),
        ([[9, -1]], 1, "Every mine has been found, so (0, 1) is safe."),
        (
            [[-1, -1, -1], [1, 2, 1]],
            None,
            "The 2 at (1, 1) needs 2 mines, but the 1 at (1, 0) allows only 1 in the cells "
            "that they share, so (0, 2) is a mine.",
        ),
        (
            [[-1, 1, -1, -1]],
            1,
            "1 mine is left on the board, and the 1 at (0, 1) needs 1 mine among (0, 0) and "
            "(0, 2). That leaves none for the rest, so (0, 3) is safe.",
        ),
    ],
)
def test_sentences(field, total, reason):
    assert explain(Position.from_field(field, total=total)).reason == reason


def test_an_impossible_position_gets_no_step():
    with pytest.raises(Contradiction):
        explain(Position.from_field([[0, -1, -1, 1, -1, 0, 5]]))
    with pytest.raises(InvalidInput, match="not a hidden cell"):
        explain(Position.from_field([[0, -1]]), cell=(0, 0))
