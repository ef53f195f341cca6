"""Grids as people type them: any game, in any dress, is read rightly or refused."""

import json
import logging
from math import gcd

import pytest
from hypothesis import given

from mines import InvalidInput, Layout, Position, load, loads
from tests import reference
from tests.formats.test_formats import FIELD, LAYOUT, MINES, PENCIL, SAVE, STARTED, VIEW
from tests.strategies import random_layout, randoms

WORDS = ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight"]


def typed(field, zero="0", hidden="#", mine="*", gap=" "):
    spelling = {0: zero, -1: hidden, 9: mine}
    return [gap.join(spelling.get(value, str(value)) for value in row) for row in field]


def framed(rows, corners="++++", rule="-", bar="|"):
    line = rule * len(rows[0])
    return [
        corners[0] + line + corners[1],
        *(bar + row + bar for row in rows),
        corners[2] + line + corners[3],
    ]


def celled(field):
    rule = "+---" * len(field[0]) + "+"
    return [rule, *(line for row in typed(field, " ", gap=" | ") for line in (f"| {row} |", rule))]


DRESSES = {
    "dash is hidden": lambda f: typed(f, hidden="-"),
    "dash is zero": lambda f: typed(f, zero="-", gap=""),
    "underscores": lambda f: typed(f, hidden="_", mine="M"),
    "x is hidden": lambda f: typed(f, hidden="x", mine="M", gap=""),
    "x is a mine": lambda f: typed(f, hidden="?", mine="X"),
    "brackets": lambda f: typed(f, hidden="[]"),
    "packed brackets": lambda f: typed(f, hidden="[]", gap=""),
    "every cell bracketed": lambda f: [f"[{row}]" for row in typed(f, hidden=" ", gap="][")],
    "blanks": lambda f: typed(f, zero=" ", gap=""),
    "spaced blanks": lambda f: typed(f, zero=" "),
    "framed": lambda f: framed(typed(f, zero=" ", gap="")),
    "boxed": lambda f: framed([f" {row} " for row in typed(f, hidden="■")], "┌┐└┘", "─", "│"),
    "celled": celled,
    "coloured": lambda f: [f"\x1b[1;34m{row}\x1b[0m" for row in typed(f)],
    "savetxt": lambda f: [" ".join(f"{value:.18e}" for value in row) for row in f],
    "json floats": lambda f: [json.dumps([[float(value) for value in row] for row in f])],
    "a field of floats": lambda f: [
        json.dumps({"field": [[float(value) for value in row] for row in f]})
    ],
    "numpy floats": lambda f: [
        "[" + "\n ".join("[" + " ".join(f"{value:2}." for value in row) + "]" for row in f) + "]"
    ],
    "size on two lines": lambda f: [
        "# a puzzle",
        str(len(f)),
        str(len(f[0])),
        *typed(f, hidden=".", gap=""),
    ],
    "minizinc": lambda f: [
        "% data",
        f"r = {len(f)}; c = {len(f[0])};",
        "game = array2d(1..r, 1..c, [",
        *(f"{row}," for row in typed(f, hidden="X", mine="9", gap=",")),
        "]);",
    ],
}


def in_play(rng):
    layout = random_layout(rng, 9, 10, 0.25, least=5)
    opened = reference.flood(layout.rows, layout.cols, layout.mines, layout.start)
    known = [cell for cell in sorted(layout.mines) if rng.random() < 0.2]
    return layout, reference.field_of(layout.rows, layout.cols, layout.mines, opened, known)


@pytest.mark.parametrize("dress", DRESSES)
def test_a_game_in_any_dress_is_read_rightly_or_refused(dress):
    from random import Random

    right = tried = 0
    for seed in range(120):
        layout, field = in_play(Random(seed))
        if len(reference.where(field, -1)) <= len(layout.mines) or not reference.where(field, 0):
            continue
        if "blanks" in dress and len({tuple(map(bool, row)) for row in field}) == 1:
            continue  # whole columns of blanks are an indent
        tried += 1
        # Two spaces or more before every row may be an indent, so the size must say.
        may_be_indented = dress == "spaced blanks" and not any(row[0] for row in field)
        size = (layout.rows, layout.cols) if may_be_indented else None
        try:
            found = loads("\n".join(DRESSES[dress](field)) + "\n", size=size)
        except InvalidInput:
            continue
        assert found == Position.from_field(field), seed
        right += 1
    assert right > 0.9 * tried > 30


@given(randoms)
def test_layouts_in_spoilers_and_frames(rng):
    layout = random_layout(rng, 9, 9, 0.3, least=3)
    bare, cells = (
        Layout(layout.rows, layout.cols, layout.mines),
        reference.cells(layout.rows, layout.cols),
    )
    field = reference.field_of(
        layout.rows, layout.cols, layout.mines, set(cells) - layout.mines, layout.mines
    )
    spoilers = [
        rng.choice(["", " "]).join(f"||:{[*WORDS, 'bomb'][value]}:||" for value in row)
        for row in field
    ]
    assert loads("\n".join(spoilers)) == bare
    # A few mines may all stand an even number of columns apart, as if the cells were spaced out.
    is_in_doubt = gcd(*(c - min(bare.mines)[1] for _, c in bare.mines)) != 1
    text = "\n".join(framed(["".join(" *"[value == 9] for value in row) for row in field]))
    size = (bare.rows, bare.cols) if is_in_doubt else None
    assert not bare.mines or loads(text, size=size) == bare


@pytest.mark.parametrize(
    ("above", "total"),
    [
        ("3", 3),
        ("4 5", None),
        ("5x4", None),
        ("4 5 3", 3),
        ("4\n5\n3", 3),
        ("3\n4 5", 3),
        ("Mines: 3", 3),
        ("3 bombs", 3),
    ],
)
def test_a_size_or_a_total_above_the_grid(above, total):
    assert loads("\n".join([above, *typed(FIELD, hidden="x")])) == VIEW.with_total(total)


def test_a_number_that_may_be_no_total_is_not_used_as_one():
    assert loads("3\n0 1 #\n1 2 #\n# # #").total is None
    assert loads("Mines: 2\n1 F #\n# # #").total is None


@pytest.mark.parametrize(
    ("text", "board"),
    [
        ("- 1 x\n- 1 1\n- - -", Layout(3, 3, [(0, 2)])),
        ("- - -\n- - -", Layout(2, 3, [])),
        ("_ 1 .\n_ 1 .", Position.from_field([[-1, 1, 0], [-1, 1, 0]])),
        ("? 1 -\n? 1 ?", Position.from_field([[-1, 1, 0], [-1, 1, -1]])),
    ],
)
def test_the_usual_reading_of_dashes_and_underscores(text, board):
    assert loads(text) == board


@pytest.mark.parametrize(
    ("text", "symbols", "rows"),
    [
        ("|-|-|-|-|\n|-|1|1|-|\n|-|-|-|-|\n|-|-|-|-|", None, ["####", "#11#", "####", "####"]),
        ("|#|1|#|\n|-|-|-|\n|#|#|#|", None, ["#1#", "###"]),
        ("~~~\n~1~\n~~~", "~=hidden", ["###", "#1#", "###"]),
        ("===\n=1=\n===", {"=": "hidden"}, ["###", "#1#", "###"]),
        ("EEEE\n1221\n0000", "E=hidden", ["####", "1221", "0000"]),
        ("■■■■\n■211\n■1□□\n■1□□", None, ["####", "#211", "#100", "#100"]),
        ("⬛⬜⬛\n⬜1⬜\n⬛⬜⬛", None, ["###", "#1#", "###"]),
        ("[[None, None, None], [1, 2, 1]]", None, ["###", "121"]),
        ("Easy\n####\n1221", None, ["####", "1221"]),
    ],
)
def test_a_row_of_hidden_cells_is_not_taken_for_something_else(text, symbols, rows):
    assert loads(text, symbols=symbols).symbol_rows() == rows


@pytest.mark.parametrize(
    "text", ["EEE\n111\n???", "000\n121\nEEE", "cccc\n1221\n0000", "|1|-|\n|-|-|\n|-|1|"]
)
def test_what_may_be_a_row_is_never_dropped(text):
    with pytest.raises(InvalidInput, match=r"line \d"):
        loads(text)


def test_a_total_below_the_grid_is_used():
    assert loads("# 1 # #\nmines: 1").total == 1


def test_what_was_inferred_is_said(cli, caplog):
    text = "\n".join(typed(FIELD, hidden="-"))
    assert "with the symbols -=hidden" in cli("hint", "-", stdin=text).err
    assert not cli("hint", "-", "--symbols", "-=hidden", stdin=text).err
    assert not cli("hint", "-", stdin=str(FIELD)).err
    with caplog.at_level(logging.WARNING, "mines"):
        loads(text)
    assert "-=hidden" in caplog.text


def test_readings_that_differ_are_named_and_each_can_be_chosen():
    with pytest.raises(InvalidInput, match="more than one way") as caught:
        loads("_ 1 x")
    legends = [part.split("'")[1] for part in str(caught.value).split("--symbols")[1:]]
    assert len({loads("_ 1 x", symbols=legend) for legend in legends}) == 2


@pytest.mark.parametrize(
    "dress",
    [
        json.dumps,
        lambda rows: "\n".join(map("".join, rows)),
        lambda rows: "\n".join(map(" ".join, rows)),
    ],
)
def test_a_legend_reads_any_grid(dress):
    text = dress([list(row) for row in ("BBB1M", "BB12E", "111ME", "MEEEE")])
    for legend in "B=0,E=hidden,M=hidden-mine", {"B": 0, "E": "hidden", "M": "hidden-mine"}:
        assert loads(text, symbols=legend) == LAYOUT
        assert loads(text, symbols=legend, want="position") == VIEW.with_total(3)
    assert loads(text, symbols="b=0 e=# m=mine").known_mines == set(MINES)
    assert loads(text, symbols="B=safe,E=safe,M=mine") == LAYOUT
    with pytest.raises(InvalidInput, match="unknown symbol"):
        loads(text)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("sgtpuzzles:mines:5x4:1,0,m6f397", STARTED),
        ("https://example.org/js/mines.html#5x4%3A1%2C0%2Cm6f397", STARTED),
        ("pzprv3/mines/4/5/. 0 . 1 . /. . . 2 . /1 . . . - /. 1 . 1 . /", PENCIL),
        (
            "http://pzv.jp/p.html?type=player&pzprv3/mines/1/2/1%20.%20/.%20%23%20//",
            Position.from_field([[1, -1]], flags=[(0, 1)]),
        ),
        ("3x2x1\n1hM\nhhh", Position.from_field([[1, -1, -1], [-1] * 3], total=1, flags=[(0, 2)])),
        ("[[1,12],[12,10]]", Position.from_field([[1, -1], [-1, -1]], unnumbered=[(0, 1), (1, 0)])),
        (
            "# MINESWEEPER-BOARD v0.1\nrows: 1\ncolumns: 2\nmines: "
            "1\n[real]\n1*\n# ---\n[view]\n1U",
            Layout(1, 2, [(0, 1)]),
        ),
    ],
)
def test_more_spellings(text, expected):
    assert loads(text) == expected


def test_what_follows_solve_is_no_part_of_the_view():
    solved = SAVE.replace("MOVE    :4:F3,2", "SOLVE   :1:S").replace("STATEPOS:1:3", "STATEPOS:1:4")
    assert loads(solved, want="position") == VIEW.with_total(3)


def test_our_own_minizinc_data_is_read_back(cli):
    assert (
        loads(cli("export", "puzzles/midgame.mines", "--to", "dzn").out).clues
        == load("puzzles/midgame.mines").clues
    )


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("9x9#123", "seed holds no layout"),
        ("https://example.org/mines.html#9x9n10%23123456789012345", "seed holds no layout"),
        ("http://pzv.jp/p.html?mines/v:/3/2/1.j", "extra rules"),
        (b"%PDF-1.4\n", "a PDF document"),
        (b"PK\x03\x04\0\0\0", "a zip archive"),
        (b"\x89PNG\r\n\x1a\n\0\0", "picture"),
        ("<html><body>", "line 1"),
        ("..*.\n..\n....", "row 1 has 2 cells"),
        ("[[" + "],[".join([",".join("0" * 2100)] * 2100) + "]]", "this list is past"),
        (("#" * 2100 + "\n") * 2100, "a 2,100 x 2,100 board"),
    ],
    ids=lambda value: repr(value)[:25],
)
def test_what_is_no_board_is_named(text, message):
    with pytest.raises(InvalidInput, match=message):
        loads(text)


@pytest.mark.parametrize("symbols", ["B", "B=9", "B=0,b=1", 5])
def test_a_malformed_legend_is_refused(symbols):
    with pytest.raises(InvalidInput, match="symbol"):
        loads("0 1 #", symbols=symbols)
