import io
from pathlib import Path
from random import Random
from unittest.mock import patch

import pytest
from hypothesis import given

from mines import Game, InvalidInput, Layout, Position, load, load_all, loads, save, verify
from mines.formats.document import Document
from mines.formats.lines import tidy
from mines.formats.registry import FORMATS, WRITABLE, encode
from mines.formats.source import entries_in, text_lines
from tests import reference
from tests.strategies import dealt, random_field, random_layout, randoms

MINES = [(0, 4), (2, 3), (3, 0)]
LAYOUT, STARTED = Layout(4, 5, MINES), Layout(4, 5, MINES, start=(0, 1))
FIELD = [[0, 0, 0, 1, -1], [0, 0, 1, 2, -1], [1, 1, 1, -1, -1], [-1] * 5]
VIEW = Position.from_field(FIELD)
FLAGGED = Position.from_field(FIELD, flags=[(2, 3)])
KNOWN = FLAGGED.trust_flags()
PENCIL = Position.from_field(
    [[-1, 0, -1, 1, -1], [-1, -1, -1, 2, -1], [1, -1, -1, -1, -1], [-1, 1, -1, 1, -1]],
    unnumbered=[(2, 4)],
)
NOT_FOR_LAYOUTS = {"puzzlink", "tametsi", "hexcells", "cave", "mosaic"}
BOARD = "# MINESWEEPER-BOARD v0.1\n# Render: {}\n\nrows: 4\ncolumns: 5\nmines: 3\n\n[view]\n{}"
SAVE = (
    "SAVEFILE:41:Simon Tatham's Portable Puzzle Collection\nGAME    :5:Mines\nPARAMS  :5:9x9n9\n"
    "CPARAMS :5:5x4n3\nDESC    :10:1,0,m6f397\nPRIVDESC:6:m6f397\nNSTATES :1:4\nSTATEPOS:1:3\n"
    "MOVE    :4:O1,0\nMOVE    :4:F3,2\nMOVE    :4:C2,2\n"
)

SAMPLES = {
    "text": (
        "mines format 1\nrows: 4\ncols: 5\nstart: 0 1\nlayout:\n....*\n.....\n...*.\n*....\n",
        STARTED,
    ),
    "json": ('{"rows": 4, "cols": 5,\n "mines": [[0, 4], [2, 3], [3, 0]]}\n', LAYOUT),
    "minesweepr json": (
        '{"board": "...1x ..12x 111*x xxxxx", "total_mines": 3}',
        KNOWN.with_total(3),
    ),
    "hex": ("05 04 00 03 04 00 03 02 00 03\n", LAYOUT),
    "packed hex": ("05040003040003020003", LAYOUT),
    "masked": ("5x4:1,0,m6f397\n", STARTED),
    "unmasked": ("5x4:1,0,u08050", STARTED),
    "clickless": ("5x4n9:m6f397", LAYOUT),
    "save": (SAVE, STARTED),
    "mine": ("5x4x3\n0001H\n0012H\n111FH\nHHHHH\nMSG: a note\n", FLAGGED.with_total(3)),
    "older mine": ("5x4x3\n0001m\n0012h\n111Mh\nmhhhh\n0.25\n", LAYOUT),
    "board": (BOARD.format("ascii", "0001U\n0012?\n111FU\nUUUUU\n"), FLAGGED.with_total(3)),
    "emoji": (
        BOARD.format("emoji", "0️⃣0️⃣0️⃣1️⃣⬜\n0012❓\n1️⃣1️⃣1️⃣🚩⬜\n⬜⬜⬜⬜⬜\n"),
        FLAGGED.with_total(3),
    ),
    "url": ("https://puzz.link/p?mines/5/4/g0g1j2g1i.g1g1g", PENCIL),
    "odd url": ("http://pzv.jp/p.html?a=b&mines_edit/f/5/4/g0g1j2g1i.g1g1/", PENCIL),
    "pzprv3": ("pzprv3\nmines\n4\n5\n. 0 . 1 .\n. . . 2 .\n1 . . . -\n. 1 . 1 .\n", PENCIL),
    "printed": ("0 0 0 1 #\n0 0 1 2 #\n1 1 1 F #\n# # # # #\n", FLAGGED),
    "question marks": ("0001?\n0012?\n111??\n?????\n", VIEW),
    "tatham text": ("---1?\n--12?\n111*?\n?????\n", FLAGGED),
    "minesweepr": ("...1x\n..12x\n111*x\nxxxxx\n", KNOWN),
    "checkio": (f"{FIELD}\n", VIEW),
    "pasted": (
        "field = checkio([  # mine\n" + "".join(f"  {row},  # [x]\n" for row in FIELD) + "])\n",
        VIEW,
    ),
    "asserted": (f"assert checkio({tuple(map(tuple, FIELD))}) == [True, 2, 3]", VIEW),
    "numpy": (
        "array([[ 0  0  0  1 -1]\n [ 0  0  1  2 -1]\n [ 1  1  1 -1 -1]\n [-1 -1 -1 -1 -1]])",
        VIEW,
    ),
    "strings": ('["0001#", "0012#", "111F#", "#####"]', FLAGGED),
    "ms view": ("[[0,0,0,1,10],[0,0,1,2,10],[1,1,1,11,10],[10,10,10,10,10]]", FLAGGED),
    "mine map": ("[[0,0,0,0,1],[0,0,0,0,0],[0,0,0,1,0],[1,0,0,0,0]]", LAYOUT),
    "typed map": ("....*\n.....\n...*.\n*....\n", LAYOUT),
    "numbers": ("0001*\n00122\n111*1\n*1111\n", LAYOUT),
    "csv": ("0,0,0,1,-1\n0,0,1,2,-1\n1,1,1,-1,-1\n-1,-1,-1,-1,-1\n", VIEW),
    "csv with blanks": ("0,0,0,1,\n0,0,1,2,\n1,1,1,,\n,,,,\n", VIEW),
    "padded csv": (
        'Level 1;;;;;;\n;;;;;;\n;0;0;0;1;"#";\n;0;0;1;2;#;\n;1;1;1;F;#;\n;#;#;#;#;#;\n;;;;;;\n',
        FLAGGED,
    ),
    "floats": ("0.0,0.0,0.0,1.0,\n0.0,0.0,1.0,2.0,\n1.0,1.0,1.0,,\n,,,,\n", VIEW),
    "remarks": ("....*\n.....\n...*.\n*....  // last row\n", LAYOUT),
    "underlined": ("BOOM\n-----\n....*\n.....\n...*.\n*....\nSaved on Monday\n", LAYOUT),
    "size line": ("4 5\n....*\n.....\n...*.\n*....\n", LAYOUT),
    "dated": ("2024-05-01\n地雷\nNo. 5\n0001?\n0012?\n111??\n?????\n", VIEW),
    "rulers": ("  0 1 2 3 4\n0 0 0 0 1 #\n1 0 0 1 2 #\n2 1 1 1 F #\n3 # # # # #\n", FLAGGED),
    "markdown": (
        "|A|B|C|D|E|\n|---|---|---|---|---|\n|0|0|0|1|#|\n|0|0|1|2|#|\n|1|1|1|F|#|\n|#|#|#|#|#|",
        FLAGGED,
    ),
    "labelled": ("Game ID: 5x4:1,0,m6f397", STARTED),
    "tsv map": ("\t\t\t\t*\n\t\t\t\t\n\t\t\t*\t\n*\t\t\t\t\n", LAYOUT),
    "pandas": (",0,1,2,3,4\n0,0,0,0,0,1\n1,0,0,0,0,0\n2,0,0,0,1,0\n3,1,0,0,0,0\n", LAYOUT),
}
UNTIDY = {
    "clean": lambda text: text,
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "cr": lambda text: text.replace("\n", "\r"),
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "utf-16 unmarked": lambda text: text.encode("utf-16-be"),
    "blank lines": lambda text: "\n \n" + text.replace("\n", "\n\n") + "\n\n",
    "title": lambda text: "Café puzzle no. 3 (easy)\n" + text,
    "comment": lambda text: "# from my game\n" + text,
    "indented": lambda text: "".join("    " + line for line in text.splitlines(True)),
    "trailing spaces": lambda text: text.replace("\n", "  \n"),
    "fenced": lambda text: f"```\n{text}\n```\n",
}


@pytest.mark.parametrize("untidy", UNTIDY)
@pytest.mark.parametrize("sample", SAMPLES)
def test_each_sample_reads_the_same_however_it_is_saved(sample, untidy):
    text, expected = SAMPLES[sample]
    assert loads(UNTIDY[untidy](text)) == expected


@pytest.mark.parametrize("separator", [" ", "\t", ",", ";", ", ", " | "])
@pytest.mark.parametrize(
    "sample", ["text", "mine", "board", "question marks", "minesweepr", "numbers"]
)
def test_cells_may_be_spaced_out(sample, separator):
    text, expected = SAMPLES[sample]
    spaced = [
        separator.join(line) if len(line) == 5 and line != "5x4x3" else line
        for line in text.split("\n")
    ]
    assert loads("\n".join(spaced)) == expected


@pytest.mark.parametrize("case", [str.upper, str.lower])
@pytest.mark.parametrize(
    "sample", ["text", "json", "masked", "mine", "board", "url", "printed", "minesweepr"]
)
def test_case_is_ignored_where_it_means_nothing(sample, case):
    text, expected = SAMPLES[sample]
    assert loads(case(text)) == expected


@pytest.mark.parametrize("sample", ["save", "older mine"])
def test_a_file_with_both_serves_either_purpose(sample):
    assert loads(SAMPLES[sample][0], want="position") == FLAGGED.with_total(3)
    assert loads(SAMPLES[sample][0], want="position", trust_flags=True) == KNOWN.with_total(3)


def test_binary_mbf_and_a_mask_known_from_the_game():
    assert loads(bytes.fromhex("05040003040003020003")) == LAYOUT
    assert encode(Document(STARTED), "tatham")[0] == b"5x4:1,0,m6f397\n"
    assert verify(load("9x9:4,4,m4ff8e9fbc658090528fd0"))


@pytest.mark.parametrize(
    ("text", "readings"),
    [
        ("[[0,0,0,1,-1],[0,0,1,2,2],[1,1,1,-1,1],[-1,1,1,1,1]]", ["checkio", "ms-toollib"]),
        (".1x", ["minesweepr", "dots"]),
        ("1*?\n11?", ["grid", "tatham-text"]),
        ("..x\n...", ["minesweepr", "mine-map"]),
    ],
)
def test_two_readings_are_never_settled_silently(text, readings):
    with pytest.raises(InvalidInput) as caught:
        loads(text)
    assert all(f"--format {name}" in str(caught.value) for name in readings)
    assert loads(text, format=readings[0]) != loads(text, format=readings[1])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("0 1 #\n0 Z #", "line 2, column 3: unknown symbol 'Z'"),
        ("0 abc #\n0 1 #", "line 1, column 3: unknown symbol"),
        ("about 0,0,1\n0,1,#", "line 1"),
        ("1#1#\n#### <- stuck here", "unknown symbol"),
        (",,,,x,,Mines,3\n,,,,,,,\nx,,,,,,,", "line 1"),
        ("total: 1\n#1#1#", "line 1, column 1: a bare grid has no keys"),
        (",,x\nx\n,x", "row 1 has 1 cells"),
        ("\t\t*\n*\n\t*", "row 1 has 1 cells"),
        ("row,col\n0,1\n1,1", "a list of cells"),
        ("01#\n\n01", "line 3, .*row 1 has 2 cells"),
        ("1,,#\n1,1,#", "line 1, .*a blank beside a hidden cell"),
        ("[[0, 1.5], [0, 1]]", "line 1, column 6: unknown symbol '1.5'"),
        ("[[0, 1],\n [0, 1]", "line 2, .*is missing"),
        ("[[0,,1]]", "column 5: a value is missing"),
        ("[[-1] * 10] * 10", "column 7"),
        ("[[__import__('os').getpid()]]", "line 1"),
        ("[" * 100_000, "list of rows"),
        ('{"a":' * 100_000, "nested too deeply"),
        ('{"rows": 1, "rows": 2}', "given twice"),
        ('{"format": "mines", "version": 5}', "up to version 4"),
        ("mines format 4\nposition:\n#", "reads formats 1 to 3"),
        ("mines format 1\nrows: 2\nposition:\n#", "2 rows are promised"),
        ("mines format 1\nlayout:\n*.\nposition:\n#2", r"cell \(0, 1\) does not agree"),
        ("9x9#698938038698621", "seed holds no layout"),
        ("9x9:r10,u,abc", "no mines yet"),
        ("5x4:1,0,m6f39", "takes 5 hex digits"),
        ("999999999x999999999:u00", "hex digits"),
        ("999999999x999999999x1\nH", "rows are promised"),
        ("https://puzz.link/p?mines/999999/999999/g", "past the solver's limit"),
        ("https://puzz.link/p?mines/2/2/g9", "column 32"),
        ("https://example.com/board.mine", "not fetched"),
        (b"\x05\x04\x00\x03\x04\x00", "promise 3 mines"),
        ("", "no board"),
    ],
    ids=lambda value: repr(value)[:30],
)
def test_a_refusal_names_the_place_and_the_cause(text, message):
    with pytest.raises(InvalidInput, match=message):
        loads(text)


@pytest.mark.parametrize(
    ("encoding", "text"),
    [
        ("cp1252", "À\n3"),
        ("cp1252", "“Café”\n\x1b[31m1\x1b[0m #"),
        ("utf-8", "地雷\n+---+"),
        ("utf-16-le", "“Easy”\n1 #"),
        ("utf-16-be", "地雷\n1 # #"),
        ("utf-32", "1 #"),
        # The first chunk of each of these ends in the middle of a character.
        ("utf-8", "1" + "💣" * 40_000),
        ("utf-16", "💣" * 40_000),
    ],
    ids=lambda value: value[:9],
)
def test_the_encoding_is_found_for_text_that_is_unlike_prose(encoding, text):
    lines = text_lines(io.BytesIO(text.encode(encoding)))
    assert [line.text for line in lines] == tidy(text).splitlines()


def test_text_past_the_limit_is_refused_before_it_is_all_read():
    stream = io.BytesIO(b"#" * 2_000_000)
    with (
        patch("mines.formats.lines.MAX_CHARACTERS", 1000),
        pytest.raises(InvalidInput, match="limit"),
    ):
        list(entries_in(stream, ""))
    assert stream.tell() < 300_000


def test_what_could_not_be_read_back_is_not_written(tmp_path):
    with (
        patch("mines.formats.lines.MAX_CHARACTERS", 50),
        pytest.raises(InvalidInput, match="limit"),
    ):
        save(LAYOUT, tmp_path / "board.json")
    assert not list(tmp_path.iterdir())


def read_back(document, name):
    data, losses = encode(document, name)
    [entry] = entries_in(io.BytesIO(data), "")
    return entry.document(), losses


@pytest.mark.parametrize("name", sorted(set(WRITABLE) - NOT_FOR_LAYOUTS))
@given(randoms)
def test_layouts_round_trip(name, rng):
    layout = random_layout(rng, 20, 20)
    if name == "mine" and not layout.mines:
        return
    document, losses = read_back(Document(layout), name)
    keeps_start = name in ("text", "json", "tatham", "tatham-unmasked")
    assert document.board == Layout(
        layout.rows, layout.cols, layout.mines, start=layout.start if keeps_start else None
    )
    assert losses == ([] if keeps_start else ["the start"])


@pytest.mark.parametrize("name", ["text", "json", "mine", "board", "puzzlink"])
@given(randoms)
def test_positions_round_trip_or_say_what_is_lost(name, rng):
    field, _ = random_field(rng)
    hidden = sorted(reference.where(field, -1))
    position = Position.from_field(
        field, total=7, flags=hidden[1:2], unnumbered=hidden[2:3] * (name != "mine")
    )
    document, losses = read_back(Document(position=position), name)
    if name == "puzzlink":
        assert document.position.clues == position.clues
        assert document.position.hidden == position.hidden | position.known_mines
        assert "the total" in losses and ("the flags" in losses) == bool(position.flags)
    else:
        assert (document.position, losses) == (position, [])


@pytest.mark.parametrize("name", ["text", "json", "board"])
def test_a_layout_and_its_view_travel_together(name):
    both = Document(LAYOUT, FLAGGED.with_total(3), "Two\n\0lines: <b>")
    document, losses = read_back(both, name)
    assert (document, document.title, losses) == (
        both,
        "Two lines: <b>" if name != "json" else both.title,
        [],
    )


@pytest.mark.parametrize("name", ["text", "json"])
def test_a_huge_layout_round_trips(name):
    layout = Game.new(10**9, 10**9, 50, seed=1).layout
    assert read_back(Document(layout), name)[0].board == layout


@pytest.mark.parametrize("name", ["all.mines", "all.jsonl", "all.tatham"])
def test_collections(tmp_path, name):
    boards = [dealt(9, 9, 10, seed) for seed in range(3)]
    save(boards, tmp_path / name)
    assert list(load_all(tmp_path / name)) == boards
    with pytest.raises(InvalidInput, match="load_all"):
        load(tmp_path / name)


def test_a_collection_is_streamed_and_survives_a_bad_line():
    stream = io.BytesIO(b"5x4:m6f397\nnonsense\n" + b"5x4:m6f397\n" * 100_000)
    found = entries_in(stream, "ids")
    first, bad, third = next(found), next(found), next(found)
    assert first.content.board == third.content.board == LAYOUT
    assert bad.name == "ids:2" and isinstance(bad.content, InvalidInput)
    assert stream.tell() < 300_000


def test_saving_warns_of_losses_and_never_leaves_half_a_file(tmp_path):
    path = tmp_path / "board.mbf"
    with pytest.warns(UserWarning, match="drops the start"):
        save(STARTED, path)
    with pytest.raises(InvalidInput, match="one board a file"):
        save([Layout(1, 1, []), LAYOUT], path)
    assert load(path) == LAYOUT and list(tmp_path.iterdir()) == [path]


@pytest.mark.parametrize("sample", [*SAMPLES, "binary"])
def test_fuzzing_raises_nothing_but_invalid_input(sample):
    rng = Random(sample)
    original = (
        SAMPLES[sample][0].encode() if sample in SAMPLES else bytes.fromhex("05040003040003020003")
    )
    pieces = [
        b"",
        b"\n",
        b"-",
        b"9" * 30,
        b"0",
        b"null",
        b"\xff",
        b"\0",
        "²".encode(),
        *(bytes([c]) for c in b'[]{}(),:;#x"/\t '),
    ]
    refused = 0
    for _ in range(300):
        data = original
        for _ in range(rng.randint(1, 3)):
            at, other = rng.randint(0, len(data)), rng.randint(0, len(data))
            data = (
                data[:at]
                + rng.choice([*pieces, data[other : other + 9]])
                + data[at + rng.choice([0, 1, 1, 4, 40]) :]
            )
        try:
            assert isinstance(
                loads(data, format=rng.choice([None] * 20 + list(FORMATS))), Layout | Position
            )
        except InvalidInput:
            refused += 1
    assert refused


@pytest.mark.parametrize(
    "path",
    sorted((Path(__file__).parent.parent / "fixtures").glob("board-*")),
    ids=lambda p: p.name,
)
def test_files_saved_by_every_release_still_open(path):
    assert load(path) == STARTED
    assert load(path, want="position") == FLAGGED.with_total(3)
