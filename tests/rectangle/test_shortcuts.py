"""Each shortcut for rectangles, held equal to the general path."""

from unittest.mock import patch

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mines import Layout, Position, deduce, generate_pencil, verify
from mines.bits import bits_of, indices
from mines.board.boards import as_level
from mines.constraints.engine import Engine
from mines.constraints.entail import forced_cells
from mines.constraints.system import System
from mines.constraints.tactics import Worksheet
from mines.deadline import Deadline
from mines.rectangle import clues, frontier, tiles
from mines.rectangle.sweep import sweep
from mines.rectangle.twins import has_twins
from mines.solve.seam import general_system
from tests.strategies import dealt, fields, layouts, randoms


def by_the_list_rules(truth, pairs):
    sheet, undecided = Worksheet(System([], 0, None)), set(indices(truth.plan.shape.full))
    sheet.decide(indices(truth.shown_bits), False)
    while (news := sheet.take_news()) or (pairs and sheet.take_a_pair(Deadline())):
        undecided.difference_update(news)
        for clue in truth.clues(news, undecided):
            sheet.add(clue)
        sheet.run_singles(Deadline())
    return truth.safe_bits ^ bits_of(sheet.safe), truth.mine_bits ^ bits_of(sheet.mines)


@given(layouts(12, 12, 0.3), st.booleans())
@settings(max_examples=300)
def test_the_sweep_is_the_list_rules(layout, pairs):
    truth = as_level(layout)
    hidden, unproven = sweep(
        truth.plan.shape,
        truth.safe_bits,
        truth.safe_bits ^ truth.shown_bits,
        truth.mine_bits,
        pairs,
    )
    expected = by_the_list_rules(truth, pairs)
    assert hidden == expected[0] and (unproven == expected[1] or not hidden)


@given(fields(spoil=True))
def test_the_clues_found_at_once_are_those_found_one_by_one(case):
    position = Position.from_field(case[0], total=case[1])
    assert clues.system_of(position) == general_system(position)


@given(layouts(9, 9, 0.35), randoms, st.booleans())
@settings(max_examples=300)
def test_the_frontier_forces_what_the_backend_does(layout, rng, use_total):
    truth, share = as_level(layout), rng.random()
    opened = bits_of([at for at in indices(truth.safe_bits) if rng.random() < share])
    hidden = truth.safe_bits ^ opened
    found = frontier.forced_safe(truth.plan.shape, opened, hidden, truth.mine_bits, use_total)
    system = System(
        clues.clues_in_play(truth.plan.shape, opened, hidden | truth.mine_bits, truth.mine_bits),
        hidden | truth.mine_bits,
        None,
    )
    alone = forced_cells(system, Engine()).safe
    counted = forced_cells(system._replace(mines=truth.total), Engine()).safe if use_total else 0
    assert found in (None, (alone or counted, bool(counted and not alone)))


@given(layouts(12, 12, 0.3), st.booleans())
@settings(max_examples=200)
def test_a_layout_is_verified_as_the_same_level_is(layout, use_total):
    truth = as_level(layout)
    quick, general = (verify(board, use_total=use_total) for board in (layout, truth))
    assert (quick.solvable, quick.needs_total, quick.stuck, quick.stuck_at) == (
        general.solvable,
        general.needs_total,
        general.stuck,
        general.stuck_at,
    )
    assert not (
        general and has_twins(truth.plan.shape, truth.mine_bits, truth.safe_bits ^ truth.shown_bits)
    )


@pytest.mark.parametrize("rows", [199, 200, 201, 290])
def test_both_sides_of_the_tiling_threshold(rows):
    truth = as_level(dealt(rows, 199, rows * 36, rows))
    assert (truth.plan.shape.size > tiles._WHOLE_BOARD) == (rows > 200)
    state = truth.safe_bits, truth.safe_bits ^ truth.shown_bits, truth.mine_bits
    left = tiles.sweep_board(
        truth.plan.shape, state[0], state[1:], truth.shown_bits, Deadline(), pairs=True
    )
    hidden = indices(left[0])
    assert (
        hidden == indices(sweep(truth.plan.shape, *state)[0])
        and len(hidden) < truth.safe_bits.bit_count() // 2
    )


@pytest.mark.parametrize("count", [99, 100, 101, 102])
def test_both_sides_of_the_splitting_threshold(count):
    field = [[value for n in range(count) for value in (-1, 1 + n % 2, -1)]]
    expected = {(0, 3 * n + side) for n in range(1, count, 2) for side in (0, 2)}
    assert deduce(Position.from_field(field), rules=False).mines == expected


@given(layouts(26, 26, 0.22, least=8), st.booleans())
@settings(max_examples=120)
def test_windows_change_no_answer_about_starts(layout, use_total):
    bare = Layout(layout.rows, layout.cols, layout.mines)
    with patch("mines.puzzle.starts._REACHES", ()):
        in_full = verify(bare, use_total=use_total)
    with patch.multiple("mines.puzzle.starts", _REACHES=(3, 6), _WORTH_A_WINDOW=1):
        windowed = verify(bare, use_total=use_total)
    assert (windowed, windowed.stuck) == (in_full, in_full.stuck)


@pytest.mark.parametrize("use_total", [False, True])
@pytest.mark.parametrize("seed", range(3))
def test_windows_change_no_pencil_puzzle(seed, use_total):
    made = []
    for reach in 2, 99:
        with patch("mines.workshop.pare._FIRST_REACH", reach):
            made.append(generate_pencil(11, 12, 30, seed=seed, use_total=use_total))
    assert made[0] == made[1]
