"""What a file holds besides its board is kept when it is rewritten, or the rewrite is refused."""

import json
from pathlib import Path

import pytest

from mines import InvalidInput, load, load_all, loads, verify
from mines.formats.lines import Line
from mines.formats.options import INFERRED
from mines.formats.registry import encode, read_lines

COMMENTED = """\
// above
mines format 1
// my notes:  https://example.org
title: A true 50/50
rows: 2
cols: 3
total: 1
//\tthe corner
start: 0 2
layout:
*..
...
// below
"""
PLAIN = "".join(line for line in COMMENTED.splitlines(True) if not line.startswith("//"))
LEVEL = "mines format 2\nshape: hex\ntold: total\n// the left\ngroup a b: 0 0\nlevel:\no*\n"
BOARD = (
    "# MINESWEEPER-BOARD v0.1\n# Render: ascii\n# by hand\n\nrows: 1\ncolumns: 2\nmines: 1\n"
    "game_mode: classic\nauthor: Ann\ncomment: Tiny\n\n[real]\n1*\n\n[view]\n1U\n"
)
HEXCELLS = "Hexcells level v1\nTiny\nAnn\nFirst\nSecond\nO+..\n..x.\no+..\n"
PUZ = (
    "<PUZZLE><ID>Tiny1</ID><TITLE>Tiny</TITLE><META><AUTHOR>Ann</AUTHOR></META><GRAPH>\n"
    "<NODE><ID>0</ID><HAS_MINE>true</HAS_MINE></NODE><NODE><ID>1</ID></NODE></GRAPH></PUZZLE>\n"
)
PZPR = "pzprv3\nmines\n1\n2\n1 .\n. .\n"
LAYOUT = {"rows": 2, "cols": 3, "mines": [[0, 0]], "start": [0, 2]}
CREDITS = {"title": "Tiny", "author": "Ann", "description": "First\nSecond"}


def in_place(cli, command, name, text, *options):
    Path(name).write_text(text)
    return cli(command, name, "--output", name, *options), Path(name).read_text()


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.mines", COMMENTED),
        ("a.mines", LEVEL),
        ("a.mines", PLAIN + "// the second\n\n" + LEVEL),
        ("a.board", BOARD),
    ],
)
def test_converting_in_place_keeps_each_comment_where_it_was(cli, name, text):
    ran, after = in_place(cli, "convert", name, text)
    assert (ran.status, ran.err, after) == (0, "", text)


@pytest.mark.parametrize("options", [[], ["--by", "move"]])
def test_fixing_in_place_keeps_the_comments(cli, options):
    text = COMMENTED.replace("*..\n", "*..\n// among the rows\n")
    ran, after = in_place(cli, "fix", "a.mines", text, *options)
    comments = [[line for line in t.splitlines() if line.startswith("//")] for t in (text, after)]
    assert ran.status == 0 and not verify(loads(text)) and verify(loads(after))
    assert comments[0] == comments[1] and "title: A true 50/50" in after


def test_a_format_with_no_comments_says_that_it_drops_them(cli):
    assert "drops the comments" in cli("convert", "-", "--json", stdin=COMMENTED).err


def test_a_comment_cannot_act_on_the_terminal(cli):
    assert "// a b c\n" in cli("convert", "-", stdin=PLAIN + "// a\x1bb\u2028c\n").out


@pytest.mark.parametrize("board", ["5x4:1,0,m6f397", json.dumps(LAYOUT)])
def test_the_comments_below_a_board_on_one_line_belong_to_it(board):
    document = read_lines([Line(1, board), Line(2, "# 1"), Line(3, "// two")], INFERRED)
    assert encode(document, "text")[0].endswith(b"// 1\n// two\n")


@pytest.mark.parametrize("command", ["convert", "fix"])
@pytest.mark.parametrize(("name", "text"), [("a.hexcells", HEXCELLS), ("a.puz", PUZ)])
def test_a_games_level_is_rewritten_in_place_with_its_credits(cli, command, name, text):
    for _ in range(2):
        ran, text = in_place(cli, command, name, text)
        assert ran.status == 0 and "warning" not in ran.err
    assert "Tiny\nAnn\nFirst\nSecond\n" in text or ("<ID>Tiny1<" in text and ">Ann<" in text)


def test_a_mended_copy_of_a_tametsi_level_does_not_hide_its_original(cli):
    assert "<ID>Tiny1<" not in cli("fix", "-", "--to", "tametsi", stdin=PUZ).out


LOSSES = [
    ("a.mines", "Some words\n" + PLAIN, [], "the text above the board"),
    ("a.mines", COMMENTED, ["--json"], "the comments"),
    ("a.tatham", "A title\n5x4:1,0,m6f397\n", [], "the title"),
    ("a.tatham", "A title\nand more\n5x4:1,0,m6f397\n", ["--to", "text"], "the text above"),
    ("a.tatham", "5x4:1,0,m6f397\n# note\n", [], "the comments"),
    ("a.jsonl", json.dumps(LAYOUT) + "\n// note\n", [], "the comments"),
    ("a.tatham", "// note\n5x4:1,0,m6f397\n", [], "the comments"),
    ("a.json", json.dumps(LAYOUT | {"rating": 5}), [], '"rating"'),
    ("a.json", json.dumps(LAYOUT | {"shown": [[1, 1]]}), [], '"shown"'),
    ("a.json", json.dumps(LAYOUT | {"board": {"id": 7}}), [], '"board"'),
    ("a.json", json.dumps(LAYOUT | {"seconds": 9}), ["--to", "text"], "clock"),
    ("a.json", json.dumps(LAYOUT | CREDITS), ["--to", "text"], "the author and the description"),
    ("a.board", BOARD.replace("author", "seed"), [], "'seed:'"),
    ("a.board", BOARD.replace("classic", "win7"), [], "'game_mode:'"),
    ("a.board", BOARD.replace("author", "comment"), [], "'comment:'"),
    ("a.board", BOARD.replace("1U", "1?"), [], "the question marks"),
    ("a.hexcells", HEXCELLS + "Have fun!\n", [], "the text below the board"),
    ("a.hexcells", "Try this:\n" + HEXCELLS, [], "the text above the board"),
    ("a.hexcells", HEXCELLS.replace("x.", "xc"), [], "the c or n of a mine"),
    ("a.puz", "<!-- mine -->\n" + PUZ, [], "the comments"),
    ("a.puz", PUZ.replace("<GRAPH>", '<GRAPH kind="x">'), [], "the XML attributes"),
    ("a.puz", PUZ.replace("<GRAPH>", "<TEXT>Hello</TEXT><GRAPH>"), [], "the game's settings"),
    ("a.puz", PUZ, ["--json"], "the puzzle's ID"),
    ("a.txt", "RawVF_Version: Rev5\nPlayer: Ann\nBoard:\n00*\nEvents:\n", [], "the replay's"),
]
LOSSES_OF_A_VIEW = [
    ("a.mine", "2x1x1\n1H\nMSG: a note\n", [], "the text below the board"),
    ("a.puzzlink", PZPR + 'info:{"metadata": {"author": "Ann"}}\n', [], "the text below"),
    ("a.puzzlink", PZPR.replace(". .", ". +"), [], "marked safe"),
    ("a.json", json.dumps({"field": [[1, -1]], "mines": [[0, 1]]}), [], '"mines"'),
    ("a.mines", LEVEL, ["--view"], "the mines"),
]
LOSSES_IN_MENDING = [
    ("a.json", json.dumps(LAYOUT | {"moves": [["click", 0, 2]]}), [], "the saved game's moves"),
    ("a.mines", PLAIN + "position:\n#10\n#10\n", [], "the player's view"),
]


@pytest.mark.parametrize(
    ("command", "name", "text", "options", "lost"),
    [("convert", *case) for case in LOSSES + LOSSES_OF_A_VIEW]
    + [("fix", *case) for case in LOSSES + LOSSES_IN_MENDING],
    ids=lambda value: str(value)[:12],
)
def test_an_input_is_not_replaced_by_less(cli, command, name, text, options, lost):
    ran, after = in_place(cli, command, name, text, *options)
    assert (ran.status, after) == (2, text) and lost in ran.err.partition("would lose")[2]


@pytest.mark.parametrize(
    "command",
    [["convert"], ["convert", "--view"], ["fix"], ["generate", "--seed", 1, "--template"]],
)
def test_a_board_that_is_made_from_another_has_its_title_and_credits(cli, command):
    Path("a.json").write_text(json.dumps(LAYOUT | CREDITS))
    assert cli(*command, "a.json", "--json").json.items() >= CREDITS.items()
    assert "drops the author and the description" in cli(*command, "a.json").err
    Path("a.mines").write_text(COMMENTED)
    lines = cli(*command, "a.mines").out.splitlines()
    assert "// my notes:  https://example.org" in lines and "title: A true 50/50" in lines


def test_each_level_from_a_template_has_its_title_and_the_template_is_kept(cli):
    Path("a.mines").write_text(text := PLAIN + "position:\n#10\n#10\n")
    ran = cli("generate", "--template", "a.mines", "--count", 3, "--output", "b.mines")
    assert Path("b.mines").read_text().count("title: A true") == len([*load_all("b.mines")]) == 3
    assert "the player's view, is not used" in ran.err
    assert cli("generate", "--template", "a.mines", "--output", "a.mines").status == 2
    assert Path("a.mines").read_text() == text and load("a.mines") == loads(PLAIN)


ONE_LINE = "pzprv3/mines/1/2/1 . /. . /"


@pytest.mark.parametrize(
    "text",
    [
        "https://puzz.link/p?mines/v:/3/2/1.j",
        "https://puzz.link/p?mines_edit/V:knight/3/2/1.j",
        "https://puzz.link/p?mines/v%3A/3/2/1.j",
        "https://puzz.link/p?mines/v%253a/3/2/1.j",
        "https://puzz.link/p?mines/f/v:/3/2/1.j",
        "https://puzz.link/p?variant=1&mines/3/2/1.j",
        f"http://pzv.jp/p.html?v:/{ONE_LINE}",
        f"http://pzv.jp/p.html?mines/v:/{ONE_LINE}",
        f"http://pzv.jp/p.html?type=player&{ONE_LINE}v:/".replace(" ", "%20"),
        ONE_LINE.replace("mines/", "mines/v:/"),
        PZPR + "v:\n",
        PZPR + 'info:{\n "metadata": {},\n "variant": true\n}\n',
    ],
)
def test_a_puzzlink_variant_is_refused_in_every_spelling(text):
    with pytest.raises(InvalidInput, match="variant with extra rules"):
        loads(text)


@pytest.mark.parametrize(
    "text",
    [
        PZPR + 'info:{"metadata": {"comment": "rev: 2"}, "variant": false}\n',
        "https://puzz.link/p?variant=0&mines/2/1/1g",
    ],
)
def test_what_only_looks_like_a_variant_is_read(text):
    assert loads(text) == loads(PZPR)
