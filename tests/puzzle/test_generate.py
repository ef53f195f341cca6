from collections import Counter
from itertools import combinations
from random import Random
from unittest.mock import patch

import pytest
from hypothesis import given, settings

from mines import (
    GenerationFailed,
    InvalidInput,
    Position,
    generate,
    generate_pencil,
    grade,
    solutions,
    verify,
)
from mines.board.grid import grid_of
from mines.rectangle.twins import has_twins
from mines.workshop.generate import Recipe
from mines.workshop.wanted import ANY
from tests import reference
from tests.strategies import layouts


@pytest.mark.parametrize("few", [0, 5000], ids=["sampled", "listed"])
def test_rejection_is_uniform(few):
    room = sorted(set(reference.cells(3, 4)) - reference.around((0, 0)) - {(0, 0)})
    good = {
        frozenset(m)
        for m in combinations(room, 3)
        if len(reference.play(3, 4, set(m), (0, 0), True)) == 9
    }
    assert len(good) == 38
    with patch("mines.workshop.generate._FEW_LAYOUTS", few):
        seen = Counter(
            generate(3, 4, 3, start=(0, 0), seed=s, method="rejection").mines for s in range(3800)
        )
    assert seen.keys() == good
    # Chi-squared with 37 degrees of freedom passes 69.3 one time in a thousand.
    assert sum((count - 100) ** 2 / 100 for count in seen.values()) < 69.3


@given(layouts(5, 6, 0.7))
@settings(max_examples=500)
def test_the_quick_rejection_drops_no_good_board(layout):
    grid = grid_of(layout.rows, layout.cols)
    mines = grid.bits(layout.mines)
    hidden = grid.full ^ mines ^ 1 << grid.index(layout.start)
    assert not (has_twins(grid, mines, hidden) and verify(layout))


@pytest.mark.parametrize(("rows", "cols"), [(3, 4), (4, 3), (2, 6), (6, 2), (4, 4)])
def test_twins_are_found_just_where_a_pair_or_a_block_can_swap(rows, cols):
    grid, cells, rng = grid_of(rows, cols), reference.cells(rows, cols), Random(rows)
    pairs = [{(r, c), other} for r, c in cells for other in ((r + 1, c), (r, c + 1))]
    blocks = [{(r, c), (r + 1, c), (r, c + 1), (r + 1, c + 1)} for r, c in cells]
    swaps = [swap for swap in pairs + blocks if swap <= set(cells)]
    for _ in range(1500):
        start = rng.choice(cells)
        mines = {cell for cell in cells if cell != start and rng.random() < 0.4}

        def is_unseen(swap, mines=mines):
            moved, seen = sorted(mines & swap), set(cells) - mines - swap
            is_in_line = len(moved) == 2 and any(a == b for a, b in zip(*moved, strict=True))
            return (2 * len(moved) == len(swap) and not is_in_line) and all(
                len(near & mines) == len(near & (mines ^ swap))
                for near in map(reference.around, seen)
            )

        hidden = grid.full ^ grid.bits([*mines, start])
        expected = any(is_unseen(swap) for swap in swaps if start not in swap)
        assert has_twins(grid, grid.bits(mines), hidden) == expected


@pytest.mark.parametrize(
    ("size", "method"),
    [
        ((16, 30, 99), "rejection"),
        ((16, 30, 170), "repair"),
        ((16, 30, 400), "repair"),
        ((100, 100, 2000), "repair"),
        ((9, 9, 0), "rejection"),
        ((9, 9, 77), "rejection"),
        ((9, 9, 80), "rejection"),
        ((1, 1, 0), "rejection"),
        ((2, 30, 10), "repair"),
    ],
)
def test_boards_of_any_size_and_density_verify(size, method):
    layout, used = Recipe(size[:2], size[2], ANY, use_total=True, timeout=60).make(1)
    assert (layout.rows, layout.cols, len(layout.mines), used) == (*size, method)
    assert verify(layout)
    assert generate(*size, seed=1) == layout


@pytest.mark.parametrize("method", ["rejection", "repair"])
@pytest.mark.parametrize("level", ["easy", "medium", "hard", "fiendish"])
def test_a_wanted_grade_without_the_total(level, method):
    layout = generate(9, 9, 16, start=(0, 0), seed=2, grade=level, method=method, use_total=False)
    assert grade(layout, use_total=False).level == level
    assert layout.start == (0, 0) and not reference.number((0, 0), layout.mines)


def test_repair_does_not_pack_the_far_columns():
    mines = [
        cell for seed in range(40) for cell in generate(16, 30, 170, seed=seed, start=(8, 0)).mines
    ]
    assert 0.9 < sum(col >= 20 for _, col in mines) / (len(mines) / 3) < 1.15


@pytest.mark.parametrize("method", ["auto", "rejection", "repair"])
def test_when_no_board_exists_it_says_so(method):
    with pytest.raises(GenerationFailed, match="exists"):
        generate(2, 3, 1, start=(0, 0), method=method)


def test_running_out_of_time_is_another_failure():
    with pytest.raises(GenerationFailed, match="was found in"):
        generate(16, 30, 200, method="rejection", timeout=0.05)


@pytest.mark.parametrize(
    "options", [{"method": "x"}, {"grade": "x"}, {"start": (9, 9)}, {"seed": 1.5}]
)
def test_bad_options_are_refused(options):
    with pytest.raises(InvalidInput):
        generate(9, 9, 10, **options)


@pytest.mark.parametrize("use_total", [False, True])
@pytest.mark.parametrize("seed", range(3))
def test_a_pencil_puzzle_is_unique_with_no_spare_clue(seed, use_total):
    puzzle = generate_pencil(6, 6, 9, seed=seed, use_total=use_total)
    [solution] = solutions(puzzle)
    assert len(solution.mines) == 9
    for r, c in puzzle.clues:
        field = puzzle.to_field()
        field[r][c] = -1
        assert len(solutions(Position.from_field(field, total=puzzle.total))) == 2
