import io
import json
import re
from itertools import product
from random import Random
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings

from mines import InvalidInput, Layout, Level, Position, load, load_all, loads, save, verify
from mines.formats.document import Document
from mines.formats.registry import encode
from mines.formats.source import entries_in
from tests.levels.brute import SHAPES, Model
from tests.strategies import randoms

TEXT = (
    "mines format 2\ntitle: Two colours\ntold: total rows\ngroup red: 0 0, 0 1, 1 "
    "1\nlevel:\no.*-\n?*.+\n.M..\n"
)
HEXCELLS = (
    "Hexcells level v1\nTiny\nSomebody\n\n\n..|+....\n........\n..Oc....\nx...o+..\n..x+....\n"
)
PUZ = """<?xml version="1.0" encoding="UTF-8"?>
<PUZZLE><TITLE>A &amp; B</TITLE><GRAPH>
<NODE><ID>0</ID><EDGES>1</EDGES><REVEALED>true</REVEALED></NODE>
<NODE><ID>1</ID><EDGES>0,2</EDGES><HAS_MINE>True</HAS_MINE></NODE>
<NODE><ID>2</ID><EDGES/><SECRET>True</SECRET></NODE>
</GRAPH><HINT_LIST><HINT><IDS>1,2</IDS><COLOR>RED</COLOR><IS_DARK>true</IS_DARK></HINT></HINT_LIST></PUZZLE>
"""


def written(thing, name):
    return encode(Document.of(thing), name)[0]


@pytest.mark.parametrize("shape", SHAPES)
@given(randoms)
@settings(max_examples=40)
def test_levels_and_their_views_round_trip(shape, rng):
    simple = shape != "graph" and rng.random() < 0.5
    model = Model(rng, shape, simple)
    level, view = loads(model.json()), loads(model.json(), want="position")
    for name in ["json", "text"][: 1 + simple]:
        assert loads(written(level, name)) == level and loads(written(view, name)) == view
    if model.runs or shape == "graph":
        with pytest.raises(InvalidInput, match="cannot hold"):
            written(level, "text")


@pytest.mark.parametrize("shape", SHAPES)
@given(randoms)
@settings(max_examples=30)
def test_a_level_written_for_a_game_keeps_its_verdict_or_is_refused(shape, rng):
    model = Model(rng, shape, simple=rng.random() < 0.7, most=8)
    model.told = sorted({"total", *model.told}, key=("total", "rows", "cols").index)
    level = loads(model.json())
    fits = {
        "tametsi": not (
            model.runs or model.numbered & model.mines or any(run for _, run in model.extra)
        ),
        "hexcells": shape == "hex" and not model.extra and "cols" not in model.told,
    }
    for name, must_fit in fits.items():
        try:
            back = loads(written(level, name))
        except InvalidInput as error:
            assert not must_fit and "cannot hold" in str(error)
        else:
            assert verify(back).solvable == (not model.unopened()) and len(back.mines) == len(
                model.mines
            )
            assert written(back, name) == written(loads(written(back, name)), name)


def test_the_text_format_means_what_it_says():
    assert loads(TEXT) == Level(
        3,
        4,
        [(0, 2), (1, 1), (2, 1)],
        holes=[(0, 3)],
        shown=[(0, 0), (1, 3), (2, 1)],
        unnumbered=[(1, 0), (1, 3)],
        told=["total", "rows"],
        groups={"red": [(0, 0), (0, 1), (1, 1)]},
    )
    assert written(loads("mines format 2\nstart: 0 0\nlevel:\n..*"), "text").startswith(
        b"mines format 1"
    )
    with pytest.raises(InvalidInput, match="cannot hold this level"):
        written(loads(TEXT), "tatham")


@pytest.mark.parametrize(
    "pasted",
    [
        str,
        lambda text: text.replace("\n", "\r\n"),
        lambda text: "Try this:\n\n" + text.replace("\n", "\n    "),
    ],
)
def test_hexcells_is_read_as_it_is_saved_or_pasted(pasted):
    level = loads(pasted(HEXCELLS))
    assert (level.mines, level.shown) == ({(3, 0), (4, 1)}, {(2, 1)})
    assert "{2}" in str(level.position) and "the line down from (0, 1): 1" in str(level.position)


def hexcells(*rows, texts=("T", "A", "", "")):
    """A file as the game has it, with these rows in its top left corner."""
    grid = [row.ljust(66, ".") for row in [*rows, *[""] * (33 - len(rows))]]
    return "\n".join(["Hexcells level v1", *texts, *grid, ""])


def rewritten(text, name):
    [entry] = entries_in(io.BytesIO(text.encode()), "")
    data, losses = encode(entry.document(), name)
    return data.decode(), losses


def test_a_hexcells_column_counts_the_cells_that_sit_half_a_step_off():
    text = hexcells("|+", "", "x.....o.", "", "", "x.")
    assert "the line down from (0, 0): 2" in str(loads(text).position)
    assert verify(loads(text)).solvable
    assert rewritten(text, "hexcells") == (text, [])


@pytest.mark.parametrize("direction", "|/\\")
@pytest.mark.parametrize("mark", ".+n")
def test_a_hexcells_line_counts_what_it_points_at_whatever_its_mark(direction, mark):
    rng, right = Random(direction + mark), "/|\\".index(direction) - 1
    grid = [[rng.choice(["..", "x.", "o."]) for _ in range(15)] for _ in range(8)]
    grid[0][7] = direction + mark
    for row, token in (1, "x."), (2, "o."), (3, "x."):
        grid[row][7 + right * row] = token
    mines = sum(grid[row][7 + right * row] == "x." for row in range(1, 8))
    shown = str(mines) if mark == "+" else f"-{mines}-"
    level = loads(hexcells(*map("".join, grid)))
    assert str(level.position).endswith(f"from (0, 7): {shown}")
    assert loads(written(level, "hexcells")) == level


@pytest.mark.parametrize("mark", "cn")
def test_a_run_mark_on_a_hexcells_mine_loads_as_its_number(mark, caplog):
    assert loads(hexcells(f"X{mark}", "..o.")) == loads(hexcells("X+", "..o."))
    assert "read as +; the first is at (0, 0)" in caplog.text


@pytest.mark.parametrize("texts", [("T", "A", "one", "two"), ("", "A", "", "two"), ("",) * 4])
def test_hexcells_is_written_back_as_it_was(texts):
    text = hexcells("..|+../+", "", "..Oc..|+", "x...o+", "..x+", texts=texts)
    assert rewritten(text, "hexcells") == (text, [])


def test_hexcells_says_what_it_turns_and_renames():
    text = "mines format 2\nshape: hex\ngroup top: 0 0, 0 1\nlevel:\no*\n..\n"
    turned, renamed = rewritten(text, "hexcells")[1]
    assert "the level is turned" in turned and renamed == "the names of some counts (top)"


def coloured(*names, title="my_level é"):
    groups = "".join(f"group {name}: 0 {n}\n" for n, name in enumerate(names))
    return f"mines format 2\ntitle: {title}\n{groups}level:\n*{'.' * len(names)}\n"


def colours_in(xml):
    hints = ElementTree.fromstring(xml).findall("HINT_LIST/HINT")
    return [(hint.findtext("COLOR"), hint.findtext("IS_DARK") == "true") for hint in hints]


def test_tametsi_gets_only_its_own_colours_and_each_but_once():
    xml, losses = rewritten(coloured(*(f"g{n}" for n in range(20))), "tametsi")
    hues = "RED", "ORANGE", "YELLOW", "GREEN", "BLUE", "INDIGO", "VIOLET", "PINK", "GREY"
    assert sorted(colours_in(xml)) == sorted(product(hues, [False, True]))
    assert xml.count("<COLUMN_HINT>") == 2 and "(g0 becomes red, g1 " in losses[-1]


def test_a_group_keeps_its_colour_in_tametsi_or_the_change_is_reported():
    xml, losses = rewritten(coloured("apples", "Red", "purple", "dark pink"), "tametsi")
    assert colours_in(xml) == [("ORANGE", False), ("RED", False), ("VIOLET", False), ("PINK", True)]
    assert losses[-1].endswith("(apples becomes orange, purple becomes violet)")


def test_a_count_that_loses_its_colour_or_its_place_is_reported():
    count = {"label": "blue", "cells": [[0, 0]], "colour": "#123456", "anchor": [3, 3]}
    level = {"format": "mines", "version": 2, "rows": 1, "cols": 2, "mines": [], "counts": [count]}
    lost = ["the colours of some counts (blue)", "the places of some counts (blue)"]
    for name in "text", "tametsi":
        assert rewritten(json.dumps(level), name)[1][-2:] == lost
    assert rewritten(json.dumps(level), "json")[1] == []


@pytest.mark.parametrize("title", ["my_level é", "日本語", "", "x" * 500])
def test_each_tametsi_level_has_an_id_of_its_own_in_letters_and_digits(title):
    files = [rewritten(coloured(name, title=title), "tametsi")[0] for name in ("red", "blue")]
    ids = {ElementTree.fromstring(xml).findtext("ID") for xml in files}
    assert len(ids) == 2 and all(re.fullmatch("[A-Za-z0-9]{1,40}", name) for name in ids)


def test_tametsi_keeps_its_ids_or_says_that_they_change():
    with_id = PUZ.replace("<TITLE>", "<ID>Mine7</ID><TITLE>")
    xml, losses = rewritten(with_id, "tametsi")
    assert "<ID>Mine7</ID>" in xml and loads(xml) == loads(PUZ) and losses == []
    for name in "a", "٣", "01":
        named = PUZ.replace("<ID>0", f"<ID>{name}").replace("0,2", f"{name},2")
        xml, [loss] = rewritten(named, "tametsi")
        assert loads(xml) == loads(PUZ) and "the tiles' names" in loss
    assert "the cells' coordinates" in rewritten(coloured("red"), "tametsi")[1][0]


def test_a_tametsi_file_with_a_colour_and_an_id_that_the_game_lacks_opens_and_is_put_right():
    text = PUZ.replace("RED", "PURPLE").replace("<TITLE>", "<ID>my_levelé</ID><TITLE>")
    assert "the dark purple tiles: 1" in str(loads(text).position)
    xml, [new_id, new_colour] = rewritten(text, "tametsi")
    assert colours_in(xml) == [("VIOLET", True)] and "é" not in xml
    assert "the puzzle's ID" in new_id and "dark purple becomes dark violet" in new_colour


def test_hexcells_levels_may_follow_one_another(tmp_path):
    (tmp_path / "pack.hexcells").write_text(HEXCELLS * 3)
    assert list(load_all(tmp_path / "pack.hexcells")) == [loads(HEXCELLS)] * 3


def test_tametsi_has_its_colours_and_keeps_text_as_text(tmp_path):
    level = loads(PUZ)
    assert (level.mines, level.shown) == ({"1"}, {"0"}) and "the dark red tiles: 1" in str(
        level.position
    )
    data, _ = encode(Document(level, title="<b>&"), "tametsi")
    assert ElementTree.fromstring(data).findtext("TITLE") == "<b>&"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (TEXT.replace("1 1\n", "0 3\n"), r"line 4, .*\(0, 3\), is a hole"),
        (TEXT.replace(", 1 1\n", ", 1\n"), "line 4, .*left over"),
        (TEXT.replace("rows", "diagonals"), "line 3, .*what is told"),
        (TEXT.replace("title", "shape"), "line 2, .*unknown shape"),
        (TEXT.replace("?", "Z"), "line 7, column 1: unknown symbol"),
        (TEXT + "row counts: 1 1 2\n", "line 9, .*row 2 does not agree"),
        (TEXT + "position:\n2##-\n###+\n#*##\n", r"\(0, 0\) does not agree"),
        (TEXT + "position:\n1##-\n2##+\n#*##\n", r"\(1, 0\) does not agree"),
        ("mines format 2\ntold: rows\nposition:\n##", "needs 'row counts:'"),
        (PUZ.replace("0,2", "0,7"), "line 4, .*unknown neighbour '7'"),
        (PUZ.replace("<ID>2", "<ID>1"), "line 5, .*duplicate ID '1'"),
        (PUZ.replace("True</HAS", "maybe</HAS"), "line 4, .*true or false"),
        (PUZ.replace("</GRAPH>", ""), "line 6, .*not valid XML"),
        (
            PUZ.replace("<PUZZLE>", '<!DOCTYPE x [<!ENTITY a "aaaa">]><PUZZLE>'),
            "entities are not read",
        ),
        (HEXCELLS.replace("Oc", "On"), "line 8, column 3: these mines are in one run"),
        (HEXCELLS.replace("o+..", "o+"), "line 9, .*has 6 characters"),
        (HEXCELLS.replace("x+", "x!"), "line 10, column 3"),
        (HEXCELLS.replace("v1", "v2"), "expected 'Hexcells level v1'"),
        (("o+x." + ".." * 31 + "\n") * 33, "rows of a Hexcells level"),
        (
            '{"format": "mines", "version": 2, "rows": 1, "cols": 2, "mines": [], "colour": 1}',
            "unknown field `colour`",
        ),
    ],
    ids=lambda value: value[-25:],
)
def test_a_mistake_names_its_line_and_cause(text, message):
    with pytest.raises(InvalidInput, match=message):
        loads(text)


@pytest.mark.parametrize(
    "sample",
    [
        TEXT + "position:\n1##-\n###+\n#*##\n",
        HEXCELLS,
        PUZ,
        Model(Random(3), "hex").json(),
        Model(Random(3), "graph").json(),
    ],
    ids=range(5),
)
def test_fuzzing_raises_nothing_but_invalid_input(sample):
    rng, refused = Random(0), 0
    for _ in range(500):
        at, other = rng.randint(0, len(sample)), rng.randint(0, len(sample))
        piece = rng.choice(
            [
                "",
                "\n",
                "-",
                "9" * 30,
                "null",
                "nan",
                "[]",
                "{}",
                ":",
                '"',
                "0",
                sample[other : other + 9],
            ]
        )
        try:
            assert isinstance(
                loads(sample[:at] + piece + sample[at + rng.choice([0, 1, 1, 4, 40]) :]),
                Layout | Level | Position,
            )
        except InvalidInput:
            refused += 1
    assert refused


def test_every_command_takes_the_sample_levels(cli, root):
    samples = sorted((root / "puzzles/levels").iterdir())
    found = [
        json.loads(line)
        for line in cli(
            "verify", "puzzles/levels", "--json", "--grade", "--jobs", 2
        ).out.splitlines()
    ]
    assert [one["solvable"] for one in found] == ["guess" not in path.name for path in samples]
    for path in samples:
        status = int("guess" in path.name)
        assert (
            cli(
                "verify",
                path,
                "--steps",
                "--certificate",
                "c.json",
                "--svg",
                "p.svg",
                "--html",
                "p.html",
            ).status
            == status
        )
        assert ElementTree.parse("p.svg").findall(".//*[@class='cells']/*")
        assert cli("check", "c.json", "--board", path).status == 0
        assert cli("check", "c.json", "--board", "puzzles/beginner.mines").status == 1
        assert cli("hint", path, "--chances", "--svg", "p.svg").status in (0, 1)
        assert len(cli("hint", path, "--json").json["chances"]) == len(load(path).position.hidden)
        assert status or cli("solve", path, "--json").json["won"]
        assert all(
            cli("export", path, "--to", to).status == 0 for to in ("cnf", "opb", "dzn", "cpsat")
        )
        assert loads(cli("convert", path).out) == load(path)


def test_a_stuck_level_shows_two_layouts(cli):
    ran = cli("verify", "puzzles/levels/needs-guess.mines")
    assert "Stuck" in ran.out and "Layout B" in ran.out
    real, other = cli("verify", "puzzles/levels/needs-guess.mines", "--json").json["layouts"]
    assert real != other and len(real) == len(other)


def test_from_view_starts_from_the_files_own_position(cli):
    both = "mines format 1\nstart: 0 0\nlayout:\n..*.*.\nposition:\n01#2#1\n"
    unused = cli("verify", "-", "--no-total", stdin=both)
    assert unused.status == 1 and "--from-view" in unused.err
    assert cli("verify", "-", "--no-total", "--from-view", stdin=both).status == 0
    assert cli("verify", "puzzles/beginner.mines", "--from-view").status == 2


def test_save_picks_a_format_that_can_hold_the_level(tmp_path):
    save(loads(PUZ), tmp_path / "level")
    assert load(tmp_path / "level") == loads(PUZ)
    with pytest.raises(InvalidInput, match="cannot hold"):
        save(loads(PUZ), tmp_path / "level.mines")


def test_the_text_format_refuses_a_number_of_two_digits(tmp_path):
    numbers = [{"cell": [0, 0], "mines": 10}]
    view = {"shape": "hex", "rows": 2, "cols": 2, "told": [], "position": {"numbers": numbers}}
    position = loads(json.dumps({"format": "mines", "version": 2, **view}))
    with pytest.raises(InvalidInput, match="numbers above 8"):
        save(position, tmp_path / "view.mines", format="text")
