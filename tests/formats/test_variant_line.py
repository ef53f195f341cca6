"""Levels that come one to a line."""

import pytest

from mines import InvalidInput, Level, load, load_all, loads

LINE = "[Q]2x3-1-7D OfqoQo"
LEVEL = Level(2, 3, [(0, 1)], rules=["quad"], shown=[(0, 0), (1, 1)], unnumbered=[(0, 2), (1, 1)])
KINDS = {
    "o": "count",
    "m": "dark-double",
    "g": "liar",
    "l": "liar",
    "t": "walls",
    "n": "difference",
    "z": "cross",
    "s": "wall-count",
    "i": "sight",
    "y": "small-cross",
    "x": "knight",
    "r": "longest-wall",
    "h": "sight-difference",
}


@pytest.mark.parametrize(
    "text",
    [
        LINE,
        f"{LINE}   V;2x2,1x10,-1x1",
        "[Q]!!2x3-1-7\tOfqoQo\t1x1\r\n",
        "[q][V]2x3-1-YYYY,OfqoQo,",
        f"!!CLEARED\n{LINE}\n\n",
    ],
)
def test_a_line_is_recognised(text):
    assert loads(text) == LEVEL == loads(text, format="one-line")


def test_a_line_may_be_the_argument():
    assert load(LINE) == LEVEL


@pytest.mark.parametrize(("letter", "kind"), KINDS.items())
def test_each_letter_is_a_kind(letter, kind):
    low = [(0, 0), (0, 2)] if letter == "l" else []
    shown = [(0, 1), (0, 2)]
    expected = Level(1, 3, [(0, 1)], numbers=kind, shown=shown, low=low)
    assert loads(f"[#]1x3-1-1 {letter}F{letter.upper()}") == expected


def test_kinds_and_rules_mix():
    numbers = {"liar": [(0, 0), (1, 0)], "walls": [(1, 1)]}
    expected = Level(2, 2, [(0, 1)], rules=["quad", "ships"], numbers=numbers, low=[(1, 0)])
    assert loads("[D'][Q][L]2x2-1-1 gflt") == expected


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("[Q][2H]2x3-1-7 OfqoQo", "column 4: the tag '2H' is no rule"),
        ("[L]2x3-1-7 OfqoQo", "a tag names liar numbers, but no cell's letter does"),
        ("[Q]2x3-1-7 OfqDQo", "column 15: the letter 'D' combines two kinds"),
        ("[Q]2x3-1-7 Ofq?Qo", r"the letter '\?' is unknown"),
        ("[Q]2x3-1-7 OfqoQ", "needs 6 letters, but 5 are given"),
        ("[Q]2x3-1-7", "needs 6 letters, but 0 are given"),
        ("[Q]99999x99999-1-7 f", "but 1 are given"),
        ("[Q]0x3-0-7", "rows must be at least 1"),
        ("[Q]2x3-2-7 OfqoQo", "the total is 2, but the cells have 1 mine"),
        ("[Q]2x3-1-7 fOqoQo", r"break the quad rule: the 2x2 block at \(0, 1\)"),
    ],
)
def test_a_bad_line_is_refused_and_the_rest_are_read(line, message, cli):
    with pytest.raises(InvalidInput, match=message):
        loads(line)
    ran = cli("verify", "-", stdin=f"!!CLEARED\n{LINE}\n{line}\n{LINE}\n")
    assert ran.status == 2 and "standard input:3: line 3" in ran.err
    assert ran.out.count("standard input:") == 2


def test_a_line_of_another_form_is_refused():
    with pytest.raises(InvalidInput, match=r"expected \[RULES\]ROWSxCOLS"):
        loads("[Q]2x3 OfqoQo", format="one-line")


def test_a_file_of_lines_is_a_collection(root):
    levels = load_all(root / "puzzles/rules/one-line.txt")
    assert [level.rules for level in levels] == [(), ("quad",), ("connected",), ("no-triplet",)]
