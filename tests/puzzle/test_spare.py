"""The cells that a level does not need, and a pencil puzzle's spare clues."""

from copy import copy
from pathlib import Path
from random import Random

import pytest

from mines import (
    InvalidInput,
    Level,
    Timeout,
    generate_level,
    generate_pencil,
    grade,
    load,
    loads,
    save,
    solutions,
    spare_cells,
)
from mines.board.boards import as_level, completing
from mines.board.position import HIDDEN, MINE
from tests.levels.brute import SHAPES, Model

# Either zero opens the whole row, so each is spare, but one of them must stay.
TWO_WAYS_IN = Level(1, 5, [(0, 4)], shown=[(0, 0), (0, 2)], told=["nothing"])


@pytest.mark.parametrize("shape", SHAPES)
def test_a_cell_is_spare_just_when_brute_force_wins_without_it(shape):
    spared = needed = 0
    for seed in range(40):
        rng = Random(seed)
        model = Model(rng, shape, most=8)
        model.shown |= model.some(rng, 0.5)
        level = loads(model.json())
        if model.unopened():
            assert spare_cells(level) is None
            continue
        expected = set()
        for cell in model.shown:
            lesser = copy(model)
            lesser.shown = model.shown - {cell}
            expected |= set() if lesser.unopened() else {cell}
        assert set(spare_cells(as_level(level))) == expected
        spared, needed = spared + len(expected), needed + len(model.shown - expected)
    assert spared and needed


def with_more_given(puzzle, rng, count):
    """The puzzle with some more of its cells given, and the level that it is a view of."""
    shape = puzzle.plan.shape
    solved = completing(puzzle, shape.bits(solutions(puzzle)[0].mines))
    return solved.showing(shape.bits(rng.sample(sorted(puzzle.hidden), count)))


@pytest.mark.parametrize(
    ("side", "options"),
    [
        (6, {}),
        (6, {"use_total": True}),
        (17, {}),  # large enough for a clue to be judged in a window
        (5, {"rules": "connected"}),
        (5, {"numbers": "cross", "use_total": True}),
    ],
)
def test_a_clue_is_spare_just_when_one_solution_is_left_without_it(side, options):
    puzzle = generate_pencil(side, side, side * side // 4, seed=1, **options)
    assert spare_cells(puzzle) == ()
    solved = with_more_given(puzzle, Random(1), side)
    index, shown = solved.plan.shape.index, solved.shown_bits
    expected = [
        cell
        for cell in sorted(solved.shown)
        if len(solutions(solved.view(shown ^ 1 << index(cell)))) == 1
    ]
    assert list(spare_cells(solved.position)) == expected
    assert side <= len(expected) < len(solved.shown)


def test_the_numbers_of_a_mosaic_are_its_clues(root):
    size, *lines = (root / "puzzles/rules/small.mosaic").read_text().splitlines()
    rows = [line.split() for line in lines]
    mines = solutions(load(root / "puzzles/rules/small.mosaic"))[0].mines
    for row, col in (0, 1), (3, 1), (4, 4):  # the sample has no clue to spare, so it is given more
        rows[row][col] = str(sum(abs(r - row) <= 1 and abs(c - col) <= 1 for r, c in mines))

    def without(cell):
        texts = (
            ["-" if (r, c) == cell else n for c, n in enumerate(row)] for r, row in enumerate(rows)
        )
        return loads("\n".join([size, *map(" ".join, texts)]), format="mosaic")

    clues = [(r, c) for r, row in enumerate(rows) for c, text in enumerate(row) if text != "-"]
    expected = tuple(cell for cell in clues if len(solutions(without(cell))) == 1)
    assert spare_cells(without(None)) == expected and 0 < len(expected) < len(clues)
    scores = {cell: grade(without(cell)).score for cell in expected}
    assert set(scores.values()) != {grade(without(None)).score}
    for cell, score in scores.items():
        assert cell in spare_cells(without(None), score=(score, score))


def test_a_spare_cell_keeps_to_the_difficulty():
    forbid = ["subset", "1-2", "overlap", "chain"]
    level = generate_level(Level(7, 7, []), 13, forbid=forbid, seed=1)
    index = level.plan.shape.index
    level = level.showing(1 << index(max(level.cells - level.mines - level.shown)))
    every, kept = spare_cells(level), spare_cells(level, forbid=forbid)
    assert set() < set(kept) < set(every)
    for cell in every:
        graded = grade(level.changed(shown=level.shown_bits ^ 1 << index(cell)))
        assert (cell in kept) == graded.techniques.keys().isdisjoint(forbid)


def test_the_total_counts_only_if_it_may_be_used():
    level = Level(1, 4, [(0, 1)], shown=[(0, 0), (0, 2), (0, 3)], unnumbered=[(0, 2), (0, 3)])
    assert (0, 3) in spare_cells(level) and (0, 3) not in spare_cells(level, use_total=False)
    puzzle = level.position.marked([(0, 1)], MINE).marked([(0, 2)], HIDDEN)
    assert spare_cells(puzzle) and spare_cells(puzzle, use_total=False) is None


def test_what_has_no_answer_is_not_given_one(root):
    assert spare_cells(load(root / "puzzles/fifty-fifty.mines")) is None
    assert spare_cells(load(root / "puzzles/needs-guess.mines")) is None
    assert spare_cells(load(root / "puzzles/beginner.mines")) == ()
    with pytest.raises(Timeout):
        spare_cells(TWO_WAYS_IN, timeout=0)
    with pytest.raises(InvalidInput):
        spare_cells("level.mines")


def test_the_command_says_that_spare_cells_go_one_at_a_time(cli):
    save(TWO_WAYS_IN, "two.mines")
    ran = cli("verify", "two.mines", "--spare")
    assert ran.status == 0 and "2 spare cells: (0, 0) (0, 2)" in ran.out
    assert "by itself" in ran.out and "not always go together" in ran.out
    assert cli("verify", "two.mines", "--spare", "--json").json["spare"] == [[0, 0], [0, 2]]
    assert "spare" not in cli("verify", "two.mines", "--json").json
    hard = cli("verify", "two.mines", "--spare", "--require", "chain")
    assert hard.status == 1 and "no spare cell, if it is to have the difficulty" in hard.out
    assert cli("verify", "two.mines", "--spare", "--table").status == 2


def test_the_command_on_other_boards(cli):
    assert "spare clue" in cli("verify", "puzzles/pencil.mines", "--spare").out
    assert "only its first click" in cli("verify", "puzzles/beginner.mines", "--spare").err
    assert cli("verify", "puzzles/needs-guess.mines", "--spare", "--json").json["spare"] is None
    levels = sorted(Path("puzzles/levels").glob("*.mines"))
    ran = cli("verify", *levels, "--spare", "--max-score", 1000)
    assert ran.out.count("spare cell") == len(levels) - 1  # one of them needs a guess
