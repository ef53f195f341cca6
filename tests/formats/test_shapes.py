"""A grid's shape is part of its reading: no row or column is lost or gained without a word."""

import logging
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mines import InvalidInput, Layout, loads
from tests.formats import dress


@settings(max_examples=600)
@given(st.integers(0, 10**5), st.booleans())
def test_a_board_in_any_dress_is_read_exactly_or_refused(seed, with_size):
    outcome, text = dress.outcome(seed, with_size)
    assert outcome != "misread", text


def test_most_boards_in_any_dress_are_read_and_the_size_settles_more():
    bare, sized = dress.shares(range(600)), dress.shares(range(600), with_size=True)
    assert bare["misread"] == sized["misread"] == 0 and bare["twin"] <= 2
    assert 520 < bare["read"] < sized["read"]


def lines(text):
    """Test grids are written on one line, with / for a line end."""
    return text.replace("/", "\n") + "\n"


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        (
            "+-------+/|---1---|/|--12---|/|-------|/|-------|/|---21--|/+-------+",
            "###1### ##12### ####### ####### ###21##",
        ),
        ("+---+/|---|/|-1-|/|---|/+---+", "### #1# ###"),
        ("┌───┐/│---│/│-1-│/│---│/└───┘", "### #1# ###"),
        ("|1|1|_|_|/|_|_|_|_|/|_|2|_|_|/|_|_|_|1|", "11## #### #2## ###1"),
        ("- - -/- 1 -/- - -", "### #1# ###"),
        ("Easy/----/01##/01##/----", "01## 01##"),
        ("  1 2 3 4/1     1 #/2     1 #/3     1 #", "001# 001# 001#"),
        ("  1 2 3 4 5/1 # 1   1 #/2 # 1   1 #", "#101# #101#"),
        ("  A B C D/3 # 1/2 # 1/1 # 1", "#100 #100 #100"),
        ("  0 1 2 3/0   1 2/1/2", "#12# #### ####"),
        ("  0123/0 01## 0/1 01## 1/  0123", "01## 01##"),
        ("1. 0 1 #/2. 0 1 #/3. 0 1 #/4. 0 1 #", "01# 01# 01# 01#"),
        ("x,0,1,2/0,0,1,#/1,0,1,#/2,0,1,#", "01# 01# 01#"),
        ("0,1,2,3/-1,-1,-1,-1/-1,-1,-1,-1/1,2,-1,-1/0,1,-1,-1", "#### #### 12## 01##"),
        ("Title/,,,/0.0,1.0,2.0,3.0/#,#,#,#/1,2,#,#", "#### 12##"),
        ("0.0,0.0,1.0,-1.0/1.0,0.0,1.0,-1.0/2.0,0.0,1.0,-1.0/3.0,0.0,1.0,-1.0", "01# 01# 01# 01#"),
        ("|   |   |  /|---|---|  /| 1 |   |  /|   |   |  ", "1# ##"),
        ("0 1 2 1/0 1 # #", "0121 01##"),
        ("|   |   |/|---|---|/| 1 |   |/|   |   |", "1# ##"),
        ("  1???/ 123??/ 1????/ 1????", "001### 0123## 01#### 01####"),
        ("0 0 1 F * */0 0 1 2 * */1 1 0 1 * */F 1 0 1 * *", "001F## 0012## 1101## F101##"),
        ("..1*/..1*", "001# 001#"),
        ("0 1 9/0 1 9", "01# 01#"),
        ("* * */* * *", "### ###"),
        ("001!../0012?./1101../!101?.", "001F## 0012## 1101## F101##"),
        ("#1F /11F ", "#1F 11F"),
        ("0 1 x x/0 1 x ?/0 1 x x", "01## 01## 01##"),
        ("Puzzle 4 (3 mines)/01#/01#", "01# 01#"),
        ("[.][1][ ]/[.][1][ ]/[.][1][ ]/[1][1][ ]", "#10 #10 #10 110"),
        ("   0  1  2/0 [0][1][#]/1 [0][1][#]/2 [0][1][1]", "01# 01# 011"),
        ("  A B C/  - - -/1|0 0 0/2|1 1 0/3|- 1 -", "000 110 #1#"),
        ("4 4/F     F/1 1 1 1/0 0 0 0/0 0 0 0", "F##F 1111 0000 0000"),
        (
            "    1   2/  |   |   |/1 | 1 | # |/  |___|___|/  |   |   |/2 | 1 | # |/  |___|___|",
            "1# 1#",
        ),
        ("+-+-+-+/|0|0|0|/|1|1|1|/|-|-|-|/|-|-|-|/+-+-+-+", "000 111 ### ###"),
        ("01_#/01#_", "01## 01##"),
        ("[['0', '1', ' '], ['0', '1', ' ']]", "01# 01#"),
        ('["  1#", "  1#"]', "001# 001#"),
        ("[[0, 1, -2], [0, 1, -2]]", "01# 01#"),
        ("[/_ 2 _/1 _ _/]", "#2# 1##"),
        ("% a puzzle/problem(1,[[_,2,_],/  [1,_,_]]).", "#2# 1##"),
        ("problem(0, P) :- P = [[_,2,_],/  [1,_,_]].", "#2# 1##"),
    ],
)
def test_what_is_read(text, rows):
    assert loads(lines(text)).symbol_rows() == rows.split()


@pytest.mark.parametrize(
    ("text", "board"),
    [
        ("|_|M|_|_|/|_|_|_|_|/|_|_|_|M|/|M|_|_|_|", Layout(4, 4, [(0, 1), (2, 3), (3, 0)])),
        ("*1   /11   /11   /*1   ", Layout(4, 5, [(0, 0), (3, 0)])),
        ("+----+/| *  |/|  * |/+----+", Layout(2, 4, [(0, 1), (1, 2)])),
        ("00*/000", Layout(2, 3, [(0, 2)])),
        ("01*/011", Layout(2, 3, [(0, 2)])),
    ],
)
def test_what_is_read_as_a_layout(text, board):
    assert loads(lines(text)) == board


@pytest.mark.parametrize(
    ("text", "sizes"),
    [
        ("-----/--1--/-1---/-----", [(2, 5), (4, 5)]),
        ("|1|-|/|-|-|/|-|1|", [(2, 2), (3, 2)]),
        ("    1 #/    1 #", [(2, 2), (2, 3), (2, 4)]),
        ("+-----+/| 1 2 |/|  2  |/+-----+", [(2, 5), (2, 3)]),
        ("/11 11/#1 1#", [(2, 5), (3, 5)]),
        ("1 | 1 |  /  | 1 |  ", [(2, 2), (2, 3)]),
        ("---/111/1*1/111", [(3, 3), (4, 3)]),
        ("Title/-----/01---/01---", [(2, 5), (3, 5)]),
        ("0 1 2 3//  1 1 1/  1 # 1", [(2, 4), (3, 4)]),
        ("2 3 2/# # #/# # #", [(2, 3), (3, 3)]),
    ],
)
def test_two_shapes_are_both_named_and_each_can_be_chosen(text, sizes):
    with pytest.raises(InvalidInput, match=r"line \d.*give --size") as caught:
        loads(lines(text))
    named = {(int(r), int(c)) for r, c in re.findall(r"(\d+) x (\d+)", str(caught.value))}
    assert named == set(sizes)
    for size in sizes:
        board = loads(lines(text), size=size)
        assert (board.rows, board.cols) == size


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("1 2/  3 1/2", "no game fits|row 2 has"),
        ("01#/01#//#10/#10", "line 4.*second board"),
        ("######/#01??#/#01??#/######", "a row or a frame"),
        ("*****/*#1#*/*###*/*****", "a row or a frame"),
        ("3 5 3/    *      /        *  /    *      ", "write a symbol in every cell"),
        ("----/-1??/-1??/????", "a blank beside a hidden cell"),
        ("a = [[1, -1]];/b = [[-1, 1]];", "one list of rows"),
        ("- 2 ?/1 ? F/- ? 1", "a blank beside a hidden cell"),
        ("*  /    ", "more than one way"),
        ("0     */1   1   /*     0", "no board can be made out"),
        ("123 /___/_1_  /___", "3 x 3.*1 x 3"),
        ("2 5/      /  1   ", "write a symbol in every cell"),
        ("11 111  /*1 1*1  ", "more than one way"),
        ("           1/  1234567890/1 0001######/2 0001######/3 0001######", "line"),
        ("5 10 7/     /2 1 1/1 0 0", "no game fits"),
        ("a b c d/0 1 #/0 1 #", "line [12]"),
        ("0 1 %/0 1 #", "line 1, column 5.*in doubt"),
        ("%%%/01#/01#", "line 1, column 1.*in doubt"),
        ("[[0, 1, -1], [0, 1, -2]]", "unknown symbol '-2'"),
        ("3 * */* * *", "more than one way"),
        ("-?---/-----/---1-/---?-", "a blank beside a hidden cell"),
        ("problem(1, [[1,_]]).\nproblem(2, [[_,1]]).", "line [12].*one list of rows"),
        ("    1 0 0/    2 0 0 /    2 0 0", "no game fits.*3 x 3.*--symbols"),
    ],
)
def test_what_is_refused(text, message):
    with pytest.raises(InvalidInput, match=message):
        loads(lines(text))


@pytest.mark.parametrize("text", ["//1#\n111#\n####", "#1//\n#1//\n#1//"])
def test_slashes_may_be_cells_and_not_a_comment(text):
    with pytest.raises(InvalidInput, match="unknown symbol '/'"):
        loads(text)
    assert loads(text, symbols="/=0").symbol_rows() == text.replace("/", "0").split()


def test_a_size_says_that_a_frame_stands_apart_from_a_map():
    assert loads(lines("| *   |/|  *  |"), size=(2, 3)) == Layout(2, 3, [(0, 0), (1, 1)])


def test_a_size_settles_a_list_of_strings_too():
    assert loads('["*   ", "    ", "  * "]', size=(3, 4)) == Layout(3, 4, [(0, 0), (2, 2)])


def test_a_legend_says_that_dashes_are_cells():
    assert loads(lines("-----/--1--/-----"), symbols="-=hidden").rows == 3


def test_a_size_must_be_the_boards_in_any_format(cli):
    for board in "puzzles/midgame.mines", "5x4:1,0,m6f397", lines("01#/01#"):
        ran = cli("hint", board, "--size", "7x3")
        assert ran.status == 2 and "not of the size given" in ran.err
    assert "ROWSxCOLS" in cli("hint", "puzzles/midgame.mines", "--size", "big").err
    with pytest.raises(InvalidInput, match="rows, cols"):
        loads("1#", size=(1, 2, 3))


@pytest.mark.parametrize(
    ("text", "how"),
    [("0 4 -/0 1 -", "-=hidden"), ("0 1 */0 1 */0 1 #", "*=mine"), ("0 4 */0 1 *", "*=hidden")],
)
def test_a_contradiction_comes_with_how_the_grid_was_read(cli, text, how):
    ran = cli("hint", "-", stdin=lines(text))
    assert ran.status == 2 and "impossible position" in ran.err
    assert how in ran.err and "--symbols" in ran.err


def test_a_shape_that_was_in_doubt_is_said_and_a_plain_one_is_not(caplog):
    with caplog.at_level(logging.WARNING, "mines"):
        loads(lines("0 1 */0 1 1/0 1 #/0 1 #"))
        assert not caplog.text
        loads(lines("0 1 2 3/# # # #/1 2 # #"))
        assert "2 x 4 position (with a ruler on line 1)" in caplog.text
        loads("problem(7, [[1,_],[_,_]]).")
        assert "the 7 before the list is not used" in caplog.text


@pytest.mark.parametrize(("footer", "status"), [("", 0), ("Saved on Monday\n", 2)])
def test_text_round_a_grid_is_not_lost_in_place(cli, tmp_path, footer, status):
    text = "My board\n..*\n...\n" + footer
    (tmp_path / "a.txt").write_text(text)
    assert cli("convert", "a.txt", "--output", "a.txt").status == status
    assert ((tmp_path / "a.txt").read_text() == text) == bool(status)
