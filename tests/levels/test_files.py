import json
from random import Random
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings

from mines import InvalidInput, Layout, Level, Position, load, load_all, loads, save, verify
from mines.formats.document import Document
from mines.formats.registry import encode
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


def test_hexcells_levels_may_follow_one_another(tmp_path):
    (tmp_path / "pack.hexcells").write_text(HEXCELLS * 3)
    assert list(load_all(tmp_path / "pack.hexcells")) == [loads(HEXCELLS)] * 3


def test_tametsi_has_its_colours_and_keeps_text_as_text(tmp_path):
    level = loads(PUZ)
    assert (level.mines, level.shown) == ({"1"}, {"0"}) and "the dark red tiles: 1" in str(
        level.position
    )
    data, _ = encode(Document(level=level, title="<b>&"), "tametsi")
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
            "no key 'colour'",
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
