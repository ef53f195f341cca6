"""Other programs' JSON: one grid is found and said, and several are listed or selected."""

import json
import re

import pytest

from mines import InvalidInput, Layout, Position, load_all, loads

ROWS = ["01..", "01..", "01.."]
FIELD = [[0, 1, -1, -1]] * 3
VIEW = Position.from_field(FIELD)
MAP = [[0, 0, 1, 0], [0, 0, 0, 0], [1, 0, 0, 0]]
LAYOUT = Layout(3, 4, [(0, 2), (2, 0)])
PACK = {
    "name": "A pack",
    "data": {
        "1 easy": {"problem": "2 3 1\n- 1 -\n- - -", "solution": "2 3\nx - -\n- - -"},
        "2 hard": {"problem": "2 3 2\n- 2 -\n- - -", "solution": "2 3\nx - x\n- - -"},
    },
}
PUZZLES = [Position.from_field([[-1, n, -1], [-1] * 3], total=n) for n in (1, 2)]


@pytest.mark.parametrize(
    ("data", "board"),
    [
        ({"type": "Minesweeper", "grid": ROWS, "num_mines": 2}, VIEW.with_total(2)),
        ({"grid": "\n".join(ROWS), "mineCount": 2, "tags": ["easy", "tiny"]}, VIEW.with_total(2)),
        ({"state": {"cells": FIELD}, "config": {"bombs": 2, "width": 800}}, VIEW.with_total(2)),
        ({"board": FIELD, "mines_left": 1, "clicks": [[0, 0], [1, 1]]}, VIEW),
        ({"page": {"total": 40}, "game": {"board": FIELD}}, VIEW),
        ({"board": "\n".join(ROWS)}, VIEW),
        ({"field": ROWS, "total": 2}, VIEW.with_total(2)),
        ({"position": ROWS}, VIEW),
        ({"format": "minesweeper", "grid": ROWS}, VIEW),
        ({"grid": ROWS, "mines": "2", "rows": None}, VIEW.with_total(2)),
        ({"format": "theirs", "cells": [[0, 1, None, None]] * 3}, VIEW),
        ({"n_rows": 3, "n_cols": 4, "n_mines": 2, "board_mine": MAP}, LAYOUT),
        ({"rows": 3, "cols": 4, "mines": MAP}, LAYOUT),
        ({"field": MAP}, LAYOUT),
        ({"height": 3, "width": 3, "grid": ["---", "-1-", "---"]}, loads("###\n#1#\n###")),
    ],
)
@pytest.mark.parametrize("indent", [None, 1])
def test_the_one_grid_is_read(data, board, indent):
    assert loads(json.dumps(data, indent=indent)) == board


def test_the_keys_that_were_used_are_said(cli):
    ran = cli("hint", "-", stdin=json.dumps({"game": {"grid": ROWS, "num_mines": 2}}))
    assert "took game.grid as the board" in ran.err
    assert "took game.num_mines, 2, as the number of mines" in ran.err


def test_a_legend_applies_to_the_grid_that_is_found():
    text = json.dumps({"grid": ["B1EE"] * 3})
    assert loads(text, symbols="B=0,E=hidden") == VIEW
    text = json.dumps({"grid": [[0, 1, -1]]})
    assert loads(text, format="checkio") != loads(text, format="ms-toollib")
    with pytest.raises(InvalidInput, match="symbols are for a bare grid"):
        loads('{"format": "mines", "version": 1, "position": ["1#"]}', symbols="1=1")


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ({"x_size": 6, "y_size": 4, "mine_coords": [[3, 0], [4, 2]]}, "no grid in this JSON"),
        ({"grid": ROWS, "rows": 4, "cols": 3}, "3 x 4, but rows is 4 and cols is 3"),
        ({"map": MAP, "n_mines": 5}, "in map: the grid has 2 mines, but n_mines is 5"),
        ({"grid": ROWS, "mines": 2, "bombs": 3}, "mines and bombs differ"),
        ({"grid": ROWS, "mines": "n/a"}, "mines must be a whole number, not 'n/a'"),
        ({"revealed": MAP, "mine_coords": [[0, 2]]}, "revealed, may not be a board"),
        ({"clues": [[0, 1, 2], [1, 1, 3]]}, "clues"),
        ({"a": {"grid": ["01.", "01.", "0Z."]}}, r"in a\.grid: line 3.*unknown symbol 'Z'"),
    ],
)
def test_what_is_refused(data, message):
    with pytest.raises(InvalidInput, match=message):
        loads(json.dumps(data))


@pytest.mark.parametrize(
    ("data", "counts"),
    [
        (PACK, [2, 2]),
        ({"view": FIELD, "the truth": MAP}, [1, 1]),
        ({"games": [{"grid": ROWS}, {"grid": ROWS}, {"grid": ROWS}]}, [3]),
        ({"grids": [FIELD, FIELD]}, [2]),
    ],
)
def test_several_grids_are_listed_and_each_choice_works(tmp_path, data, counts):
    path = tmp_path / "pack.json"
    path.write_text(json.dumps(data, indent=1))
    with pytest.raises(InvalidInput, match="which grid") as caught:
        list(load_all(path))
    choices = re.findall(r"--select '(.*?)'", str(caught.value))
    found = [count_selected(path, choice) for choice in choices]
    assert found == counts


def count_selected(path, choice):
    """The solutions of PACK are maps of x and -, which is one of two legends."""
    format = "mine-map" if "solution" in choice else None
    return len(list(load_all(path, select=choice, format=format)))


@pytest.mark.parametrize(
    ("data", "select", "boards"),
    [
        (PACK, "data.*.problem", PUZZLES),
        (PACK, 'data."2 hard".problem', PUZZLES[1:]),
        ({"view": FIELD, "truth": MAP, "mines": 2}, "view", [VIEW.with_total(2)]),
        (
            {"a": {"grid": ROWS}, "b": {"grid": ROWS, "mines": 2}},
            "*.grid",
            [VIEW, VIEW.with_total(2)],
        ),
        ({"a": ROWS, "n": 2}, "{grid: a, mines: n}", [VIEW.with_total(2)]),
        ([{"sets": [ROWS, ROWS]}, {"sets": [ROWS]}], "[*].sets[*]", [VIEW] * 3),
        ([FIELD, MAP], "@", [VIEW, LAYOUT]),
        ({"ids": ["5x4:m6f397"] * 2}, "ids", [Layout(4, 5, [(0, 4), (2, 3), (3, 0)])] * 2),
        ({"a": {"rows": 3, "cols": 4, "mines": [[0, 2], [2, 0]]}}, "a", [LAYOUT]),
    ],
)
def test_what_is_selected(tmp_path, data, select, boards):
    (tmp_path / "a.json").write_text(json.dumps(data))
    assert list(load_all(tmp_path / "a.json", select=select)) == boards


@pytest.mark.parametrize(
    ("text", "select", "message"),
    [
        (json.dumps(PACK), "data.[", "no JMESPath"),
        (json.dumps(PACK), "", "no JMESPath"),
        (json.dumps(PACK), "length(data, name)", "no JMESPath"),
        (json.dumps(PACK), "date", r"selects nothing.*'data\.\*\.problem'"),
        (json.dumps(PACK), "length(data)", "expected a board, not 2"),
        ("[" * 500 + "]" * 500, "@", "expected a board"),
        ("01#\n01#", "a", "not JSON"),
        (bytes.fromhex("05040003040003020003"), "a", "not text"),
        ("{}", 5, "must be a JMESPath"),
    ],
    ids=lambda value: repr(value)[:20],
)
def test_a_selection_that_fails_says_why(text, select, message):
    with pytest.raises(InvalidInput, match=message):
        loads(text, select=select)


def test_a_collection_is_verified_past_a_bad_board_with_few_notes(cli, tmp_path):
    problems = ["1 3 1\n- 1 -\n"] * 8 + ["- Z -\n- - -"] + ["2 2 3\n3 -\n- -"]
    (tmp_path / "a.json").write_text(json.dumps({"problems": problems}))
    ran = cli("verify", "a.json", "--select", "problems")
    assert ran.status == 2 and "a.json[8]: line 1, column 3: unknown symbol" in ran.err
    assert "10 boards: 1 passed, 8 failed, 1 bad" in ran.err
    assert ran.err.count("read as a") == 3 and "left out from here on" in ran.err


def test_each_line_of_a_stream_is_selected_from(cli):
    line = json.dumps({"turn": 1, "view": FIELD, "truth": MAP})
    ran = cli("hint", "-", "--json", "--select", "view", stdin=f"{line}\n{line}\n")
    assert [json.loads(answer)["mines"] for answer in ran.out.splitlines()] == [[[1, 2]]] * 2


def test_the_rest_of_the_file_is_never_replaced(cli, tmp_path):
    text = json.dumps({"grid": ROWS, "seed": 7})
    (tmp_path / "a.json").write_text(text)
    for options in [], ["--select", "grid"], ["--select", "@"]:
        ran = cli("convert", "a.json", "--output", "a.json", *options)
        assert ran.status == 2 and "the rest of the JSON" in ran.err
    assert (tmp_path / "a.json").read_text() == text
