"""Each line of an argument follows from those before it, and its words say what it does."""

import re
from collections import Counter
from random import Random
from time import sleep

import pytest
from hypothesis import given

from mines import (
    Level,
    Position,
    Timeout,
    deduce,
    explain,
    generate_level,
    generate_pencil,
    load,
    loads,
    steps,
)
from mines.constraints.argue import search
from mines.constraints.argue.grounds import Grounds
from mines.constraints.engine import Engine
from mines.constraints.parts import Equal
from mines.constraints.steps import Reason
from mines.constraints.system import Clue
from mines.deadline import Deadline, look
from mines.solve.explain import argued, argument_of, in_full, lines_of
from mines.solve.lines import lines_for
from tests.levels.brute import SHAPES, Model
from tests.rules.brute import VARIANTS, Variant
from tests.solve.reader import Reader
from tests.solve.replay import Replay
from tests.strategies import fields, randoms


def decided_by(step):
    return dict.fromkeys(step.safe, False) | dict.fromkeys(step.mines, True)


def clues_in(chain):
    return {term.scope.clue for inference in chain for term in inference.terms}


def replayed(step):
    """Check the step's argument, and return how often it uses each kind of inference."""
    reason = argument_of(step).reason
    safe, mined = (sum(1 << cell for cell in cells) for cells in (reason.safe, reason.mines))
    chain, replay = search.argue(Grounds(reason, Engine()), safe, mined), Replay(reason)
    known = replay.run(chain, {})
    assert known == dict.fromkeys(reason.safe, False) | dict.fromkeys(reason.mines, True)
    for first, repeats in search.with_repeats(chain):
        assert all(clues_in(repeat.body) <= clues_in(first.body) for repeat in repeats)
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
    """Those of pencil puzzles, each with its puzzle and what was known then."""
    found = []
    for seed in range(24):
        puzzle = generate_pencil(8, 8, 18, seed=seed, use_total=seed % 2 == 0, grade="fiendish")
        known = dict.fromkeys(puzzle.clues, False)
        for step in steps(puzzle):
            if not argument_of(step).is_simple:
                found.append((step, puzzle, dict(known)))
            known |= decided_by(step)
    return found


@pytest.fixture(scope="module")
def long_steps():
    """Each cell of a pencil puzzle, explained from the start. Some suppositions repeat."""
    puzzles = (generate_pencil(7, 7, 16, seed=n, use_total=n % 2 == 0) for n in (19, 70, 80, 116))
    every = ((step, puzzle) for puzzle in puzzles for step in every_step(puzzle))
    hard = ((step, puzzle) for step, puzzle in every if not argument_of(step).is_simple)
    return [(step, puzzle, dict.fromkeys(puzzle.clues, False)) for step, puzzle in hard]


def test_long_steps_follow_too(long_steps):
    assert sum((replayed(step) for step, _, _ in long_steps), Counter())["supposition"] > 10


def test_hard_steps_are_argued_in_every_way_and_mostly_in_eight_lines(hard_steps):
    kinds = sum((replayed(step) for step, _, _ in hard_steps), Counter())
    assert kinds.keys() == {"count", "parity", "supposition"}
    short = [step for step, _, _ in hard_steps if len(step.argument) <= 8]
    assert len(short) >= 0.9 * len(hard_steps) > 30


def test_the_numbers_and_cells_in_the_words_are_those_of_the_board(hard_steps, long_steps):
    checked = Counter()
    for step, puzzle, known in hard_steps + long_steps:
        reader = Reader({*puzzle.clues, *puzzle.hidden}, puzzle.clues, puzzle.total, known)
        for line in lines_of(step):
            decided = dict.fromkeys(line.safe + line.supposed_safe, False)
            reader.read(line.text, decided | dict.fromkeys(line.mines + line.supposed_mines, True))
        assert reader.known == known | decided_by(step)
        checked += reader.checked
    assert len(checked) == 12 and checked["count"] > 200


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


def test_the_total_is_not_shared_out_while_two_shares_fit_it():
    groups = Clue(0, (0, 1, 2, 3), None, (Equal.of([(0, 1), (2, 3)]),))
    shares = [Grounds(Reason([groups], 2, (), (), (1 << n) - 1), Engine()).shares for n in (5, 6)]
    assert list(map(len, shares)) == [1, 0]  # two cells outside the groups could take both mines


def test_a_count_that_fails_is_said_to_be_a_contradiction():
    level = generate_level(Level(6, 6, []), 12, rules=["dominoes"], seed=1)
    first, *_, last = steps(level)[0].argument
    assert first == "Suppose that (0, 0) were a mine."
    assert last == (
        "But that leaves 2 for the first side's 1 cell that the second does not cover, "
        "which is too many, so (0, 0) is safe."
    )


def test_a_broken_balance_is_told_with_its_numbers():
    level = generate_level(Level(6, 6, []), 12, rules=["balance"], seed=1)
    text = "\n".join(steps(level)[0].argument)
    assert "the columns must hold equally many mines, which can only be 4 each, so (3, 4)" in text
    assert re.search(r"yet one holds at least 3 and another at most 2, so \(2, 1\) is safe", text)
    assert re.search(r": 5 in all.\n.*: 4 in all.\nBut the second .* is 1 mine short", text)


def test_what_is_to_spare_is_worked_out_in_words(root):
    first, second, last = steps(load(root / "puzzles/rules/mixed.mines"))[0].argument
    assert "14 in all" in first and "16 in all" in second
    assert re.match(r"The second side allows 2 more .* can add 1; that is only 3 to spare", last)


def test_a_simple_step_and_a_cell_that_is_not_forced_have_their_reason():
    position = Position.from_field([[-1, 1, -1], [-1, -1, -1], [0, -1, -1]])
    for step in explain(position), explain(position, cell=(0, 0)):
        assert step.argument == (step.reason,)


def test_an_argument_that_is_too_long_is_said_not_to_be_one(hard_steps, monkeypatch):
    step = next(step for step, _, _ in hard_steps if len(step.argument) > 3)
    monkeypatch.setattr(search, "MOST_LINES", 1)
    [line] = lines_for(argument_of(step))
    assert line.text.startswith("No argument") and set(line.safe) == step.safe
    assert all(f" at {clue} " in line.text for clue in step.clues)


def test_the_search_for_an_argument_keeps_to_a_time_limit():
    step = explain(Position.from_field([[-1, 1, -1, -1]], total=1))
    with pytest.raises(Timeout):
        argued([step], Deadline(0))
    assert "(0, 3) is safe" in step.argument[-1]


@pytest.mark.parametrize("command", ["solve", "verify"])
def test_a_command_gives_up_on_an_argument_that_outlasts_its_time_limit(cli, command, monkeypatch):
    def argue_for_ever(*_):
        for _ in range(1000):
            look()
            sleep(0.01)

    monkeypatch.setattr("mines.solve.lines.argue", argue_for_ever)
    ran = cli(command, "puzzles/needs-total.mines", "--steps", "--timeout", 1)
    assert ran.status == 3
