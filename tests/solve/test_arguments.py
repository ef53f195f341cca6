"""Each line of an argument follows from those before it, and its words say what it does."""

import re
from collections import Counter
from random import Random

import pytest
from hypothesis import given

from mines import Level, Position, Timeout, deduce, explain, generate_pencil, loads, steps
from mines.constraints.argue import search
from mines.constraints.argue.grounds import Grounds
from mines.constraints.engine import Engine
from mines.deadline import Deadline
from mines.solve.explain import argued, argument_of, in_full, lines_of
from mines.solve.lines import lines_for
from tests import reference
from tests.levels.brute import SHAPES, Model
from tests.rules.brute import VARIANTS, Variant
from tests.solve.replay import Replay
from tests.strategies import fields, randoms

CELL = r"\((\d+), (\d+)\)"


def replayed(step):
    """Check the step's argument, and return how often it uses each kind of inference."""
    reason = argument_of(step).reason
    safe, mined = (sum(1 << cell for cell in cells) for cells in (reason.safe, reason.mines))
    chain, replay = search.argue(Grounds(reason, Engine()), safe, mined), Replay(reason)
    known = replay.run(chain, {})
    assert known == dict.fromkeys(reason.safe, False) | dict.fromkeys(reason.mines, True)
    lines = lines_of(step)
    assert argument_of(step).is_simple or len(lines) == search.lines_in(chain)
    assert (set(lines[-1].safe), set(lines[-1].mines)) == (step.safe, step.mines)
    assert step.argument == tuple(line.text for line in lines)
    assert all(re.fullmatch(r"[A-Z0-9(].*\.", text) for text in step.argument)
    assert argument_of(step).is_simple or "However" not in "".join(step.argument)
    return replay.kinds


def every_step(position):
    forced = deduce(position)
    return [explain(position, cell=cell) for cell in sorted(forced.safe | forced.mines)]


@given(fields(14))
def test_each_inference_follows_on_a_plain_board(drawn):
    for step in every_step(Position.from_field(drawn[0], total=drawn[1])):
        replayed(step)


@pytest.mark.parametrize("shape", SHAPES)
@given(rng=randoms)
def test_each_inference_follows_with_lines_and_runs(shape, rng):
    for step in every_step(loads(Model(rng, shape).json()).position):
        replayed(step)


@pytest.mark.parametrize("variant", VARIANTS)
def test_each_inference_follows_under_a_rule(variant):
    kinds = Counter()
    for seed in range(25):
        for step in every_step(Level(**Variant(Random(seed), variant).arguments()).position):
            kinds += replayed(step)
    assert kinds


@pytest.fixture(scope="module")
def hard_steps():
    """Those of pencil puzzles, each with the field as it was then."""
    found = []
    for seed in range(24):
        puzzle = generate_pencil(8, 8, 18, seed=seed, use_total=seed % 2 == 0, grade="fiendish")
        field = puzzle.to_field()
        clues = {cell: field[cell[0]][cell[1]] for cell in puzzle.clues}
        known = dict.fromkeys(clues, False)
        for step in steps(puzzle):
            if not argument_of(step).is_simple:
                found.append((step, clues, dict(known)))
            known |= dict.fromkeys(step.safe, False) | dict.fromkeys(step.mines, True)
    return found


def test_hard_steps_are_argued_in_every_way_and_mostly_in_eight_lines(hard_steps):
    kinds = sum((replayed(step) for step, _, _ in hard_steps), Counter())
    assert kinds.keys() == {"count", "parity", "supposition"}
    short = [step for step, _, _ in hard_steps if len(step.argument) <= 8]
    assert len(short) >= 0.9 * len(hard_steps) > 30


def test_the_numbers_and_cells_in_the_words_are_those_of_the_board(hard_steps):
    checked = 0
    for step, clues, at_first in hard_steps:
        known, opened = at_first, []
        for line in lines_of(step):
            said = rf"[Tt]he \d at {CELL} (?:needs|allows|allows only|has) (no|\d+) mines?( too)?"
            for row, col, count, too_many in re.findall(said, line.text):
                cell = int(row), int(col)
                found = sum(known.get(other, False) for other in reference.around(cell))
                assert clues[cell] - found == int(count.replace("no", "0")) * (
                    -1 if too_many else 1
                )
                checked += 1
            proved = dict.fromkeys(line.safe, False) | dict.fromkeys(line.mines, True)
            supposed = dict.fromkeys(line.supposed_safe, False)
            supposed |= dict.fromkeys(line.supposed_mines, True)
            now = at_first | proved | supposed
            if line.breaks:  # it says which cell was wrongly supposed, and what came of that goes
                row, col, state = re.search(rf"so {CELL} is (safe|a mine)\.$", line.text).groups()
                cell = int(row), int(col)
                assert known[cell] == (state == "safe")
                now = opened.pop() | {cell: state != "safe"}
            elif line.supposes:
                opened.append(known)
            elif "other cells" not in line.text:
                named = re.findall(CELL, line.text.partition(", so ")[2])
                assert {(int(r), int(c)) for r, c in named} == now.keys() - known.keys()
            known = now
    assert checked > 200


def test_a_count_sets_some_clues_against_the_total():
    step = explain(Position.from_field([[-1, 1, -1, -1, -1, 1, -1, -1]], total=2), cell=(0, 3))
    assert step.argument == (
        "On one side, the 1 at (0, 1) needs 1 mine and the 1 at (0, 5) needs 1 mine: 2 in all.",
        "On the other, the board has only 2 mines left.",
        "The second side covers all of the first's cells, and its mines are used up by them, "
        "so (0, 3) and (0, 7) are safe.",
    )


def test_a_supposition_is_indented_and_ends_at_the_clue_that_breaks(hard_steps):
    text = next(in_full(step) for step, _, _ in hard_steps if step.argument[0].startswith("Supp"))
    assert text[0].startswith("Suppose that") and text[1].startswith("  ")
    assert any(line.startswith("  But then the ") for line in text)


def test_balanced_rows_share_out_the_total():
    diagonal = [(n, n) for n in range(3)]
    level = Level(
        3, 3, diagonal, shown=[(0, 1), (0, 2)], unnumbered=[(0, 1), (0, 2)], rules=["balance"]
    )
    step = explain(level, cell=(0, 0))
    assert "share" in replayed(step) and "each holds 1 mine" in step.argument[0]


def test_a_simple_step_and_a_cell_that_is_not_forced_have_their_reason():
    position = Position.from_field([[-1, 1, -1], [-1, -1, -1], [0, -1, -1]])
    for step in explain(position), explain(position, cell=(0, 0)):
        assert step.argument == (step.reason,)


def test_an_argument_that_is_too_long_is_said_not_to_be_one(hard_steps, monkeypatch):
    monkeypatch.setattr(search, "MOST_LINES", 1)
    step = next(step for step, _, _ in hard_steps if len(step.argument) > 3)
    [line] = lines_for(argument_of(step))
    assert line.text.startswith("No argument") and set(line.safe) == step.safe


def test_the_search_for_an_argument_keeps_to_a_time_limit():
    step = explain(Position.from_field([[-1, 1, -1, -1]], total=1))
    with pytest.raises(Timeout):
        argued([step], Deadline(0))
    assert "(0, 3) is safe" in step.argument[-1]
