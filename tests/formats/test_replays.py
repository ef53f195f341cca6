"""Mouse events become the moves that the player made, in every replay format."""

import io
import struct
from pathlib import Path
from random import Random

import pytest
from hypothesis import given

from mines import InvalidInput, Layout, load, loads, review
from mines.formats.replays.replay import has_question_marks
from mines.formats.source import entries_in
from mines.game.game import Status
from mines.game.mouse import Mouse, MouseEvent
from tests import reference
from tests.strategies import randoms
from tests.tools import needs

LAYOUT = Layout(4, 6, [(0, 3), (2, 4), (3, 0)])
CHORDS = ("lc rc lr rr", "lc rc rr lr", "mc mr", "sc lr")


def document_in(data, name=""):
    [entry] = entries_in(io.BytesIO(data.encode() if isinstance(data, str) else data), name)
    return entry.document()


def at(row, col, kinds="lc lr"):
    return [(kind, row, col) for kind in kinds.split()]


def rawvf(events, header="", layout=LAYOUT, spelling="{col} {row} ({x} {y})", side=16):
    """An event is (kind, row, col), or a line as it is."""
    rows = [
        "".join("0*"[(r, c) in layout.mines] for c in range(layout.cols))
        for r in range(layout.rows)
    ]

    def line(kind, row, col):
        place = spelling.format(col=col + 1, row=row + 1, x=col * side + 3, y=row * side + 9)
        return f"1.20 {kind} {place}"

    lines = [event if isinstance(event, str) else line(*event) for event in events]
    size = f"Width: {layout.cols}\nHeight: {layout.rows}\nMines: {len(layout.mines)}"
    return "\n".join(["RawVF_Version: Rev5", size, header, "Board:", *rows, "Events:", *lines, ""])


class Player:
    """Plays by intentions, with no notion of a button, and keeps the events that each one takes."""

    def __init__(self, layout, question_marks):
        self.layout, self.cycle = layout, ["", "flag", "?"][: 2 + question_marks]
        self.cells = list(reference.cells(layout.rows, layout.cols))
        self.marks = dict.fromkeys(self.cells, "")  # of the cells that are not open
        self.events, self.lost = [], False

    @property
    def is_over(self):
        return self.lost or self.marks.keys() == self.layout.mines

    def around(self, cell):
        return [c for c in self.cells if max(abs(c[0] - cell[0]), abs(c[1] - cell[1])) == 1]

    def open(self, cell):
        if self.marks.get(cell, "flag") == "flag":
            return
        if cell in self.layout.mines:
            self.lost = True
            return
        del self.marks[cell]
        if self.layout.mines.isdisjoint(self.around(cell)):
            for near in self.around(cell):
                self.open(near)

    def act(self, rng):
        cell, elsewhere = rng.choice(self.cells), rng.choice([*self.cells, (-1, 0), (0, 99)])
        deed = rng.choice(["click", "mark", "mark", "mark", "chord", "chord", "slide off"])
        if deed == "click" and (cell not in self.layout.mines or rng.random() < 0.2):
            self.events += [("lc", *elsewhere), ("mv", *cell), ("lr", *cell)]
            self.open(cell)
        elif deed == "mark":
            self.events += [("rc", *cell), ("rr", *elsewhere)]
            if cell in self.marks:
                following = self.cycle.index(self.marks[cell]) + 1
                self.marks[cell] = self.cycle[following % len(self.cycle)]
        elif deed == "chord" and cell not in self.marks:
            kinds = rng.choice([*CHORDS, "rc lc lr rr", "rc lc rr lr"]).split()
            self.events += [(kind, *cell) for kind in kinds[:3]]
            self.events += [(kind, *elsewhere) for kind in kinds[3:]]
            flags = [self.marks.get(near) for near in self.around(cell)].count("flag")
            if flags == len(self.layout.mines.intersection(self.around(cell))):
                for near in self.around(cell):
                    self.open(near)
        elif deed == "slide off":
            self.events += [("lc", *cell), ("lr", -1, cell[1])]


def small_layout(rng):
    rows, cols = rng.randint(2, 5), rng.randint(3, 5)
    return Layout(rows, cols, rng.sample(list(reference.cells(rows, cols)), rng.randint(1, 4)))


@pytest.mark.parametrize("marks", ["Off", "On"])
@pytest.mark.parametrize(
    ("spelling", "side"),
    [("{col} {row} ({x} {y})", 16), ("({x} {y}) (lr)", 16), ("({x} {y})", 24), ("{col} {row}", 16)],
)
def test_a_rawvf_replay_ends_as_its_player_saw_it(marks, spelling, side):
    chords = 0
    for seed in range(60):
        rng = Random(seed)
        player = Player(layout := small_layout(rng), marks == "On")
        player.act(rng)
        while not player.is_over and (rng.random() < 0.98 or not player.events):
            player.act(rng)
        header = f"Marks: {marks}" + (f"\nSquareSize: {side}" if side != 16 else "")
        document = document_in(rawvf(player.events, header, layout, spelling, side))
        view = document.position
        assert view.clues.keys() == set(player.cells) - player.marks.keys()
        assert view.flags == {cell for cell, mark in player.marks.items() if mark == "flag"}
        assert (bool(view.known_mines), document.notes) == (player.lost, ())
        chords += sum(act.action == "chord" for act in document.recorded)
    assert chords > 10


@needs("ms_toollib")
@given(randoms)
def test_any_order_of_buttons_is_followed_as_ms_toollib_follows_it(rng):
    import ms_toollib

    layout = small_layout(rng)
    cells = list(reference.cells(layout.rows, layout.cols))
    board = [[-((r, c) in layout.mines) for c in range(layout.cols)] for r in range(layout.rows)]
    peer = ms_toollib.MinesweeperBoard(ms_toollib.cal_board_numbers(board))
    mouse, safe = Mouse(layout, False), [cell for cell in cells if cell not in layout.mines]
    kinds = ["lc", "lr", "rc", "rr"] * 3 + ["mc", "mr", "l", "r", "m"]
    for kind in ["lc", "lr", *rng.choices(kinds, k=80)]:
        cell = rng.choice(cells if kind == "rc" else safe)
        peer.step(kind, cell)
        mouse.follow(MouseEvent(kind, cell))
        if mouse.game.status is Status.LOST:
            assert any(15 in row for row in peer.game_board)
            break
        view, seen = mouse.game.position, peer.game_board
        assert view.clues.keys() == {(r, c) for r, c in cells if seen[r][c] < 10}
        assert view.flags == {(r, c) for r, c in cells if seen[r][c] == 11}


def test_a_flag_from_before_the_recording_stands_and_stops_the_flood():
    mouse = Mouse(LAYOUT, False)
    for kind, *cell in [("pf", 0, 1), *at(0, 0)]:
        mouse.follow(MouseEvent(kind, tuple(cell)))
    assert mouse.game.flags == {(0, 1)} and (0, 1) not in mouse.game.position.clues


LOST = [*at(0, 0), *at(2, 4)]
WON = [event for cell in reference.cells(4, 6) if cell not in LAYOUT.mines for event in at(*cell)]


@pytest.mark.parametrize(
    "text",
    [
        rawvf(LOST),
        rawvf(LOST[1:]),
        rawvf(LOST).replace("\n", "\r\n").replace("1.20", "-0,01"),
        rawvf(LOST).partition("\n")[2],
        rawvf(["0.00 start", *LOST[:2], "number0 1 1", "0.5 sx 3", *LOST[2:], "blast 5 3"]),
        rawvf([*LOST[:2], "1 lc 1 4 (-3 50)", "1 lr 1 4 (-3 50)", *LOST[2:], "1.3 boom"]),
        rawvf(LOST, "Player: [A]: 3x3x3\nLives: 0\nSuperClick: Off\nMode: Density\nStatus: lost"),
    ],
    ids=range(7),
)
def test_a_rawvf_replay_is_reviewed_with_no_extra_and_no_note(cli, text, monkeypatch):
    monkeypatch.setattr("mines.formats.replays.replay.find_spec", lambda _: None)
    ran = cli("review", "-", "--json", stdin=text)
    assert (ran.json["result"], ran.err) == ("lost", "")
    assert [move["cell"] for move in ran.json["moves"]] == [[0, 0], [2, 4]]
    assert loads(text) == Layout(4, 6, LAYOUT.mines, start=(0, 0))


@pytest.mark.parametrize(
    ("header", "before", "after", "flags"),
    [
        ("", [], [], {(0, 4)}),
        ("Marks: On", [], [], set()),
        ("", ["1.0 mt"], ["questionmark 5 1"], set()),
        ("Marks: On", ["1.0 mt"], [], {(0, 4)}),
        ("", [], ["questionmark 5 1"], set()),
    ],
)
def test_three_right_clicks_leave_a_flag_only_without_question_marks(header, before, after, flags):
    events = [*at(0, 0), *before, *at(0, 4, "rc rr") * 3, *after]
    assert document_in(rawvf(events, header)).position.flags == flags


@pytest.mark.parametrize(
    ("text", "note"),
    [
        (rawvf([*LOST[:2], "1.0 zz 1 1", *LOST[2:]]), "1 event of no known kind"),
        (rawvf([*LOST[:3], "1.0 lr 5 3 (8 8)"]), "pixels are in another cell"),
        (rawvf([*LOST, *at(0, 5)]), "1 click after the end"),
        (rawvf([*LOST[:2], ("lr", 0, 3), *LOST[2:]]), "1 mouse event with no press"),
        (rawvf(LOST, "Mode: UPK"), "may have known more"),
        (rawvf([*LOST[:2], "1.0 boom"]), "none of its moves hits a mine"),
    ],
    ids=lambda value: value[-20:],
)
def test_what_is_doubtful_in_a_replay_is_said(cli, text, note):
    ran = cli("review", "-", stdin=text)
    assert ran.status == 0 and note in ran.err


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (rawvf(LOST, "Mode: Cheat\nLives: 3"), "played with Lives"),
        (rawvf(LOST, "SuperClick: On"), "played with SuperClick"),
        (rawvf(LOST, "Mode: Knight"), "the mode 'knight'"),
        (rawvf([*LOST, *at(0, 5)], "Mode: Lucky"), "play went on after a mine"),
        (rawvf([*LOST, "2.0 won"]), "says that it was won"),
        (rawvf(LOST[:2], "Status: won"), "says that it was won"),
        (rawvf([*WON, "2.0 boom"]), "says that it was lost"),
    ],
    ids=lambda value: value[-20:],
)
def test_a_game_that_cannot_be_followed_is_not_judged_but_is_still_a_board(cli, text, reason):
    ran = cli("review", "-", stdin=text)
    assert (ran.status, ran.out) == (2, "") and "cannot be judged" in ran.err and reason in ran.err
    assert loads(text).mines == LAYOUT.mines


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (rawvf([*LOST, "1.3 lr 5"]), "line 16, .*a mouse event is"),
        (rawvf(["1.3 lr"]), "line 12, .*a mouse event is"),
        (rawvf(LOST).replace("Mines: 3", "Mines: 4"), "line 4, .*has 3 mines"),
        (rawvf(LOST).replace("Height: 4", "Height: 5"), "5 rows are promised"),
        (rawvf(LOST).replace("Board:", ""), "expected a 'Board:'"),
        (rawvf(LOST, "Marks: maybe"), "line 5, .*on or off"),
        (rawvf(LOST, "SquareSize: 0"), "line 5, .*1 or more"),
        (rawvf(LOST) * 2, "line 16, .*a second replay"),
    ],
    ids=lambda value: value[-20:],
)
def test_a_mistake_in_a_rawvf_file_names_its_line(text, message):
    with pytest.raises(InvalidInput, match=message):
        loads(text)


def test_a_rawvf_file_with_no_moves_is_a_layout():
    assert loads(rawvf([]), start=(0, 0), want="position").clues[0, 2] == 1


def test_fuzzing_a_rawvf_file_raises_nothing_but_invalid_input():
    rng, text, refused = Random(0), rawvf([*at(0, 3, "rc rr"), *LOST], "Marks: On"), 0
    for _ in range(500):
        place, piece = (
            rng.randrange(len(text)),
            rng.choice(["", "\n", "-", "9" * 30, "(", ":", "*"]),
        )
        try:
            assert loads(
                text[:place] + piece + text[place + rng.choice([0, 1, 9]) :], format="rawvf"
            )
        except InvalidInput:
            refused += 1
    assert 0 < refused < 500


# Each of these writes the least of its format that ms-toollib parses.

CODES = {"lc": 2, "lr": 3, "rc": 4, "rr": 5}


def evf(events, marks, state=b""):
    bits = "".join("01"[cell in LAYOUT.mines] for cell in reference.cells(4, 6))
    data = struct.pack(">5BHB2HI", 4, 0, 0x80 * marks, 4, 6, 3, 16, 0, 1, 5000)
    data += b"XX" + bytes(16) + b"test\0\0\0\0\0\0" + int(bits, 2).to_bytes(3, "big") + bytes(2)
    last_row = last_col = 0
    for kind, row, col in events:
        data += struct.pack(">2B2h", CODES[kind], 10, 16 * (col - last_col), 16 * (row - last_row))
        last_row, last_col = row, col
    return data + state + bytes(3)


def avf(events, marks):
    data = bytes([52, 0, 0, 0, 0, 6, 5, 3, 0, 3])
    data += b"".join(bytes([row + 1, col + 1]) for row, col in sorted(LAYOUT.mines))
    data += b"a" * 20 + (b"\x11" if marks else b"\x7f")
    data += b"9[3|W6H4M3|3.9.2025.17:00:08:6660|3.17:00:14:081|B8T6.42]"
    for kind, row, col in events:
        code = {"lc": 3, "lr": 5, "rc": 9, "rr": 17}[kind]
        data += bytes([code, 0, 1, 16 * col, 0, 0, 0, 16 * row])
    return data + bytes(8) + b"Skin: 1\rAnn\r"


def rmv(events, marks, version):
    board = struct.pack(">I2BH", 0, 6, 4, 3)
    board += b"".join(bytes([col, row]) for row, col in sorted(LAYOUT.mines))
    if version == 1:
        data = b"*rmv" + struct.pack(">HI6HIH", 1, 0, 3, 4, 2, len(board), 0, 4, 0, 0) + b"\n#\n"
        properties, left, top = bytes([marks, 0, 0, 3]), 12, 56
    else:
        data = b"*rmv" + struct.pack(">H2BI6HIH", 2, 1, 5, 0, 4, 2, len(board), 0, 7, 2, 0, 0)
        properties, left, top = bytes([marks, 0, 0, 3, 1, 0, 16, 0, 0]), 0, 0
    data += b"test" + bytes(2) + board + properties
    for kind, row, col in events[1:]:
        data += struct.pack(">BI2H", CODES[kind], 256, left + 16 * col, top + 16 * row)
    return data + b"\x0f"


WRITERS = {
    "game.evf": evf,
    "game.avf": avf,
    "one.rmv": lambda events, marks: rmv(events, marks, 1),
    "two.rmv": lambda events, marks: rmv(events, marks, 2),
}


@needs("ms_toollib")
@pytest.mark.parametrize("name", WRITERS)
@pytest.mark.parametrize("marks", [False, True])
def test_a_flag_that_became_a_question_mark_and_was_cleared_is_not_blamed(tmp_path, name, marks):
    events = [*at(0, 0), *at(0, 4, "rc rr") * 3, *at(0, 4)]
    (tmp_path / name).write_bytes(WRITERS[name](events, marks))
    found = review(tmp_path / name)
    assert [move.cell for move in found.moves] == ([(0, 0), (0, 4)] if marks else [(0, 0)])
    assert ("The flag at (0, 4) was wrong" in found.verdict) == (not marks)


@needs("ms_toollib")
@pytest.mark.parametrize(
    ("events", "state", "result"),
    [(LOST, 83, "lost"), (WON, 82, "won"), (LOST[:2], 81, "unfinished")],
)
def test_an_evf_replay_may_end_in_a_state_event(tmp_path, events, state, result):
    (tmp_path / "game.evf").write_bytes(evf(events, False, bytes([state, 1])))
    assert review(tmp_path / "game.evf").result == result


@needs("ms_toollib")
@pytest.mark.parametrize("marks", [False, True])
def test_the_question_mark_setting_of_an_mvf_replay_is_found(marks):
    data = b"\x11Minesweeper Clone\t2004-2005".ljust(74, b"\1")
    data += struct.pack(">2BH5BHB5H", 1, 26, 2008, 1, 2, 3, 4, 1, 9, 9, 7, 6, 257, 257, 257)
    data += bytes([marks, 6, 4, 0, 1, 4, 1, 1]) + b"A" + bytes([0, 9, 0, 0, 1]) + bytes(5)
    assert loads(data, format="mvf") == Layout(4, 6, [(0, 3)])
    assert has_question_marks(data, "mvf") == marks


@needs("ms_toollib")
def test_an_mvf_that_ms_toollib_does_not_know_is_not_just_called_damaged(cli):
    Path("game.mvf").write_bytes(b"\x11Minesweeper Clone\t2004-2007" + bytes(range(200)))
    with pytest.raises(InvalidInput, match=r"either .* damaged, or .* version .* 0\.97 beta"):
        load("game.mvf")
