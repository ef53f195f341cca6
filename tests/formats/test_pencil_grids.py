"""Cave and Mosaic, against a brute force that shares nothing with the package."""

import json
import random
from itertools import product

import pytest

from mines import Contradiction, InvalidInput, Level, load, loads, save, solutions

ROWS, COLS = 3, 3
CELLS = list(product(range(ROWS), range(COLS)))
SIDES = (0, 1), (1, 0), (0, -1), (-1, 0)
LAYOUTS = [{cell for n, cell in enumerate(CELLS) if bits >> n & 1} for bits in range(512)]


def is_connected(cells):
    reached = list(cells)[:1]
    for r, c in reached:
        reached += {(r + down, c + right) for down, right in SIDES} & cells - set(reached)
    return len(reached) == len(cells)


def is_a_cave(mines):
    border = set(product(range(-1, ROWS + 1), range(-1, COLS + 1))) - set(CELLS)
    return is_connected(set(CELLS) - mines) and is_connected(border | mines)


def shows(name, mines, cell):
    if name == "mosaic":
        return sum(abs(r - cell[0]) <= 1 and abs(c - cell[1]) <= 1 for r, c in mines)
    seen = 1
    for down, right in SIDES:
        r, c = cell
        while (r := r + down, c := c + right) in set(CELLS) - mines:
            seen += 1
    return None if cell in mines else seen


@pytest.mark.parametrize("name", ["cave", "mosaic"])
def test_the_solutions_are_those_of_the_brute_force(name, tmp_path):
    rng, counts = random.Random(name), set()
    layouts = [mines for mines in LAYOUTS if name == "mosaic" or is_a_cave(mines)]
    for _ in range(60):
        truth = rng.choice(layouts)
        clues = {cell: shows(name, truth, cell) for cell in rng.sample(CELLS, rng.randint(2, 9))}
        clues = {cell: n + (rng.random() < 0.05) for cell, n in clues.items() if n is not None}
        rows = (" ".join(str(clues.get((r, c), "-")) for c in range(COLS)) for r in range(ROWS))
        text = "\n".join([f"{ROWS} {COLS}", *rows, ""])
        fitting = [m for m in layouts if all(shows(name, m, at) == n for at, n in clues.items())]
        puzzle = loads(text, format=name)
        try:
            found = [set(one.mines) for one in solutions(puzzle)]
        except Contradiction:
            found = []
        assert len(found) == min(len(fitting), 2) and all(one in fitting for one in found)
        counts.add(len(found))
        for path in tmp_path / f"puzzle.{name}", tmp_path / "puzzle.json":
            save(puzzle, path)
            assert load(path) == puzzle
        assert (tmp_path / f"puzzle.{name}").read_text() == text
    assert counts == {0, 1, 2}


@pytest.mark.parametrize(
    "text",
    [
        "2 3\n- 12 -\n- - 3",
        "Number 7\n\n  -  12  -\n  -  -   3\n",
        "2x3\n. 12 .\n. . 3",
        ",12,\n,,3",
        '[["-", 12, "-"], ["-", "-", 3]]',
        '{"name": "7", "problem": "2 3\\n- 12 -\\n- - 3"}',
    ],
)
def test_ways_to_write_a_cave(text):
    cave = loads(text, format="cave")
    assert (cave.clues, len(cave.hidden), cave.total) == ({(0, 1): 12, (1, 2): 3}, 4, None)


def test_a_size_line_is_no_row_even_if_it_is_as_wide():
    assert loads("2 2\n1 -\n- -", format="mosaic").rows == 2


def test_a_row_of_dashes_is_no_divider():
    assert loads("---\n-3-\n---", format="cave").clues == {(1, 1): 3}


def test_marks_and_a_total_are_kept(tmp_path):
    text = "2 3 1\n* 3 F\n+ - -\n"
    cave = loads(text.replace("+", "?"), format="cave")
    assert (cave.known_mines, cave.flags, cave.total) == ({(0, 0)}, {(0, 2)}, 1)
    assert (1, 0) not in cave.hidden
    save(cave, tmp_path / "a.cave")
    assert (tmp_path / "a.cave").read_text() == text


def test_a_solved_mosaic_is_saved_as_version_3(tmp_path):
    [level] = solutions(loads("1 3\n1 - 2", format="mosaic"))
    save(level, tmp_path / "a")
    assert json.loads((tmp_path / "a").read_text())["version"] == 3
    assert load(tmp_path / "a") == level


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("cave", "3 4\n- 2 - -\n- - - -", "line 1, .*not the size of the grid.*2 x 4"),
        ("cave", "3 4\n- 2 - -\n- - -\n- - - -", "line 3, .*has 3 cells, but others have 4"),
        ("cave", "- 2 x\n- - -", "line 1, column 5: unknown symbol 'x'"),
        ("cave", "- -2 -\n- - -", "unknown symbol '-2'"),
        ("cave", "? 2 ?\n? ? ?", "say what \\? means"),
        ("cave", "1 2 3\n- - -\n- 2 -", "this grid may be .*give --size"),
        ("mosaic", "- 10 -\n- - -", "unknown symbol '10'; expected 0 to 9"),
    ],
)
def test_a_bad_grid_is_refused(name, text, message):
    with pytest.raises(InvalidInput, match=message):
        loads(text, format=name)


def test_a_legend_is_followed():
    assert loads("? 2\nx ?", format="cave", symbols="?=hidden,x=mine") == loads(
        "- 2\n* -", format="cave"
    )


@pytest.mark.parametrize("name", ["cave", "mosaic"])
def test_another_puzzle_is_not_written_as_one(name, tmp_path):
    cave = {"rules": ["outside"], "numbers": "sight"}
    for options in (
        {},
        {"numbers": "sight"},
        {"told": ["rows"], **cave},
        {"holes": [(0, 1)], **cave},
    ):
        with pytest.raises(InvalidInput, match=f"the {name} format"):
            save(Level(2, 2, [(1, 1)], shown=[(0, 0)], **options), tmp_path / f"a.{name}")


def test_a_collection_is_selected_and_checked(cli):
    pack = {"a": {"problem": "1 3\n1 - 2"}, "b": {"problem": "1 3\n- 1 -"}}
    arguments = "-", "--format", "mosaic", "--json", "--select"
    ran = cli("verify", *arguments, "*.problem", stdin=json.dumps(pack))
    assert [json.loads(line)["unique"] for line in ran.out.splitlines()] == [True, False]
    solved = cli("solve", *arguments, "a.problem", stdin=json.dumps(pack))
    assert solved.json == {"unique": True, "solutions": [[[0, 1], [0, 2]]]}


def test_a_large_solution_is_printed_whole(cli):
    zeros = "\n".join(
        " ".join("0" if r % 3 == c % 3 == 1 else "-" for c in range(66)) for r in range(105)
    )
    ran = cli("solve", "-", "--format", "mosaic", stdin=zeros)
    assert ran.status == 0 and "\n104 " in ran.out and "part of" not in ran.out


@pytest.mark.parametrize("name", ["cave", "mosaic"])
@pytest.mark.parametrize("mark", [",", "\t"])
@pytest.mark.parametrize("rows", [["3---", "----", "--4-", "----"], ["3--", "--2", "-1-", "4--"]])
def test_a_spreadsheet_keeps_a_first_row_whose_only_clue_is_its_first_cell(name, mark, rows):
    sheet = "\n".join(mark.join(row).replace("-", "") for row in rows)
    assert loads(sheet, format=name) == loads("\n".join(map(" ".join, rows)), format=name)
