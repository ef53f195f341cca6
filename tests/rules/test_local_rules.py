"""What `board_rule` and `number_rule` make of a window and a function, and what they refuse."""

import pytest

from mines import InvalidInput, Level, deduce, explain, generate_level, verify
from mines.rules import board_rule, check_rule, number_rule

pytestmark = pytest.mark.usefixtures("scratch_rules")


@pytest.mark.parametrize("decorator", [board_rule, number_rule])
@pytest.mark.parametrize(
    ("window", "words"),
    [
        ([(0, col) for col in range(1, 18)], "has 17 cells, and the limit is 1 to 16"),
        ([], "has 0 cells"),
        ([(0, 1), (0, 1)], "lists an offset twice"),
        ([(0, 1, 2)], r"is \(row, col\), not \(0, 1, 2\)"),
        ([(0, 0.5)], "an offset in the window of the wide rule"),
        (3, "the window of the wide rule"),
    ],
)
def test_a_bad_window_is_refused(decorator, window, words, scratch_rules):
    with pytest.raises(InvalidInput, match=words):
        decorator("wide", window)
    assert "wide" not in scratch_rules


def test_the_largest_window_works():
    board_rule("wide", [(0, col) for col in range(16)])(lambda mines: mines[0] <= mines[-1])
    level = Level(1, 16, [(0, 0), (0, 15)], shown=[(0, 0)], told=[], rules=["wide"])
    assert (deduce(level).safe, deduce(level).mines) == (set(), {(0, 15)})


@pytest.mark.parametrize("name", ["", "Q", "two words", "a,b", "a:b", "1st", "x" * 41, None])
def test_a_name_that_a_file_could_not_hold_is_refused(name):
    with pytest.raises(InvalidInput, match="a rule's name is 2 to 40 letters"):
        board_rule(name, [(0, 0)])(any)


@pytest.mark.parametrize(
    ("decorator", "function", "cause"),
    [
        (board_rule, lambda cells: 1 / cells[0], r"\(False,\): ZeroDivisionError"),
        (board_rule, lambda cells: None, "it must return True or False, not None"),
        (number_rule, lambda cells: cells[1], "IndexError"),
        (number_rule, lambda cells: 0.5, "TypeError"),
        (number_rule, lambda cells: None, "TypeError"),
    ],
)
def test_a_function_that_fails_is_reported_with_its_rule(decorator, function, cause):
    decorator("faulty", [(0, 1)])(function)
    how = {"rules": ["faulty"]} if decorator is board_rule else {"numbers": "faulty"}
    with pytest.raises(InvalidInput, match=f"the faulty rule failed on .*{cause}"):
        verify(Level(1, 3, [(0, 1)], shown=[(0, 0)], **how))
    assert "the faulty rule failed on" in check_rule("faulty")[0]


def test_a_number_sees_none_off_the_board_and_its_own_cell_as_safe():
    digits = {True: "1", False: "2", None: "3"}
    around = [(0, 1), (0, 0), (0, -1), (1, 0), (1, 1)]
    number_rule("digits", around)(lambda cells: int("".join(map(digits.get, cells))))
    level = Level(2, 2, [(0, 1)], holes=[(1, 0)], shown=[(0, 0)], told=[], numbers="digits")
    assert level.position.clues == {(0, 0): 12332}
    assert (deduce(level).safe, deduce(level).mines) == ({(1, 1)}, {(0, 1)})


def test_a_window_applies_only_where_it_is_whole_and_is_placed_by_its_origin():
    board_rule("lean", [(1, 2), (1, 1)])(lambda mines: mines != (False, True))
    mines, how = [(0, 1), (0, 2)], {"told": [], "rules": ["lean"]}
    step = explain(Level(1, 3, mines, shown=[(0, 1)], **how))
    assert step.mines == {(0, 2)} and step.counts == ("the window at (-1, 0)",)
    assert explain(Level(1, 3, [(0, 0)], holes=[(0, 1)], shown=[(0, 0)], **how)) is None
    with pytest.raises(InvalidInput, match=r"break the lean rule: the window at \(-1, -1\)"):
        Level(1, 3, [(0, 0)], **how)
    with pytest.raises(InvalidInput, match="lean rule has no meaning on the shape hex"):
        Level(1, 3, [], shape="hex", **how)


def test_a_rule_that_is_defined_again_replaces_the_old_one():
    """As when a notebook's cell is run again. Nothing that was worked out may outlive it."""
    for second_is_a_mine in True, False:

        @board_rule("again", [(0, 0), (0, 1)])
        def again(mines, second=second_is_a_mine):
            return mines[1] == second

        @number_rule("again-too", [(0, 1)])
        def again_too(cells, second=second_is_a_mine):
            return int(cells[0] == second)

        mines = [(0, 1)] * second_is_a_mine
        for how in {"rules": ["again"], "unnumbered": [(0, 0)]}, {"numbers": "again-too"}:
            level = Level(1, 2, mines, shown=[(0, 0)], told=[], **how)
            assert verify(level) and deduce(level).mines == set(mines)


@pytest.mark.parametrize("encoding", ["totalizer", "seqcounter"])
def test_a_numbers_helpers_keep_off_those_that_the_backend_took_for_a_rule(encoding):
    """The rule is only counts, so the session is opened with it, before any number is told."""
    board_rule("sparse", [(row, col) for row in range(2) for col in range(3)])(lambda m: sum(m) < 3)
    for seed in range(6):
        level = generate_level(Level(5, 5, []), 6, rules=["sparse"], numbers="liar", seed=seed)
        for shown in level.shown, sorted(level.shown)[1:]:
            given = {"rules": level.rules, "numbers": "liar", "low": level.low, "shown": shown}
            other = Level(5, 5, level.mines, **given)
            verdict = verify(other, backend=f"pysat:glucose4:{encoding}")
            assert verdict.solvable == (shown == level.shown)
