"""Each route answers as its command does, and says so when it cannot."""

import json
from base64 import b64decode, b64encode
from pathlib import Path
from random import Random

import pytest

from mines import Layout, loads
from tests.serve.running import SERVED

pytestmark = SERVED

PUZZLES = Path(__file__).parents[2] / "puzzles"
FIELD = "[[-1, -1, -1], [1, 2, 1]]"


def sample(name):
    return (PUZZLES / name).read_text()


@pytest.mark.parametrize(
    ("command", "name", "options", "flags"),
    [
        ("hint", "midgame.mines", {}, ""),
        ("hint", "midgame.mines", {"show": "move", "no-total": True}, "--show move --no-total"),
        ("hint", "midgame.mines", {"cell": [0, 8], "chances": False}, "--cell 0,8 --no-chances"),
        (
            "hint",
            "fifty-fifty.mines",
            {"cell": "0,2", "total": None, "timeout": None},
            "--cell 0,2",
        ),
        ("hint", "fifty-fifty.mines", {"backend": "cpsat"}, "--backend cpsat"),
        ("hint", "levels/triangles.puz", {"cell": "4"}, "--cell 4"),
        ("hint", "rules/small.cave", {"format": "cave"}, "--format cave"),
        ("verify", "expert.mines", {"grade": True, "steps": True}, "--grade --steps"),
        ("verify", "needs-guess.mines", {"start": [0, 0]}, "--start 0,0"),
        ("verify", "levels/needs-guess.mines", {}, ""),
        ("verify", "rules/quad.mines", {"spare": True}, "--spare"),
        ("verify", "pencil.mines", {"forbid": ["chain"]}, "--forbid chain"),
        ("fix", "needs-guess.mines", {"by": "move", "seed": 3}, "--by move --seed 3"),
        ("fix", "levels/needs-guess.mines", {"lock": [[0, 0]]}, "--lock 0,0"),
        ("convert", "levels/honeycomb.hexcells", {"view": True}, "--view"),
        ("review", "games/lost.json", {}, ""),
    ],
)
def test_the_answer_is_the_commands(server, cli, command, name, options, flags):
    from pydantic import TypeAdapter

    from mines.cli.routes import ROUTES

    reply = server.ask(f"/api/{command}", {"board": sample(name), **options})
    ran = cli(command, "-", "--json", *flags.split(), stdin=sample(name))
    assert (reply.status, reply.json) == (200, ran.json)
    assert int(reply.headers["Mines-Status"]) == ran.status
    [route] = (route for route in ROUTES if route.path == f"/api/{command}")
    TypeAdapter(route.answer).validate_json(reply.text, strict=True)


def test_a_seed_generates_what_it_does_for_the_command(server, cli):
    reply = server.ask("/api/generate", {"size": "6x7", "mines": 8, "seed": 5, "start": [0, 0]})
    line = "generate 6x7 --mines 8 --seed 5 --start 0,0 --json"
    assert reply.json == cli(*line.split()).json
    body = {"board": sample("levels/hexagons.mines"), "seed": 2, "rule": "connected"}
    line = "generate --template puzzles/levels/hexagons.mines --seed 2 --rule connected --json"
    assert server.ask("/api/generate", body).json == cli(*line.split()).json


def test_a_seed_that_was_picked_is_told(server):
    reply = server.ask("/api/generate", {"size": "beginner"})
    seed = int(reply.notes[-1].split()[1].rstrip(":"))
    assert server.ask("/api/generate", {"size": "beginner", "seed": seed}).json == reply.json


def test_another_format_comes_back_as_a_board_that_can_be_sent_again(server):
    board = sample("beginner.mines")
    text = server.ask("/api/convert", {"board": board, "to": "tatham"}).json
    assert loads(text["board"]).mines == loads(board).mines
    reply = server.ask("/api/convert", {"board": board, "to": "mbf"})
    assert loads(b64decode(reply.json["board"])).mines == loads(board).mines
    assert "warning: the mbf format drops the start" in reply.notes
    again = {key: reply.json[key] for key in ("board", "encoding")}
    assert server.ask("/api/verify", again).json["solvable"]


def test_an_option_that_does_not_apply_is_warned_of(server):
    reply = server.ask("/api/hint", {"board": FIELD, "start": [1, 1]})
    assert "warning: --start does not apply: the file's position is used" in reply.notes


HUGE = json.dumps({"rows": 10**9, "cols": 10**9, "mines": []})


@pytest.mark.parametrize(
    ("command", "body", "words"),
    [
        ("hint", {"board": "[[-1, 3], [1, 1]]"}, "impossible position: no layout fits the clue"),
        ("hint", {"board": "mines format 1\nposition:\n1z"}, "line 3, column 2"),
        ("hint", {"board": ""}, "there is no board here"),
        ("hint", {"board": "\ud800"}, "not valid text"),
        ("hint", {}, "'board': field required"),
        ("hint", {"board": FIELD, "total": "2"}, "'total': input should be a valid integer"),
        ("hint", {"board": FIELD, "cell": "a b"}, "cell: it must be ROW,COL"),
        ("hint", {"board": FIELD, "cell": [9, 9]}, "(9, 9)"),
        ("hint", {"board": FIELD, "show": "how", "cell": [0, 0]}, "--cell does not apply"),
        ("hint", {"board": FIELD, "no_total": True, "no-total": False}, "'no-total' is no option"),
        ("hint", {"board": FIELD, "timeout": 301}, "less than or equal to 300"),
        ("hint", {"board": "?!", "encoding": "base64"}, "not valid base64"),
        ("hint", b'{"board": "1", "density": NaN}', "finite"),
        ("hint", b'{"board": ', "not valid JSON"),
        ("hint", b"[]", "must be a JSON object"),
        ("verify", {"board": sample("beginner.mines") * 2}, "more than one board"),
        ("verify", {"board": HUGE}, "past the limit of 250,000 cells"),
        ("generate", {"size": "501x500", "mines": 5}, "past the limit of 250,000 cells"),
        ("generate", {"size": "9x9"}, "say how many mines"),
        ("generate", {"encoding": "base64"}, "encoding does not apply"),
        ("generate", {"size": ""}, "at least 1 character"),
        ("generate", {"size": "beginner", "lock": [0, 0]}, "'lock', item 0: input should be"),
        ("generate", {"size": "beginner", "lock": [[0, 0]]}, "does not apply without a board"),
        ("hint", {"board": sample("levels/triangles.puz"), "cell": [0, 0]}, "the name of a tile"),
        ("hint", {"board": FIELD, "backend": "mine"}, "'backend' must name one that is built in"),
        ("hint", b'{"board": "\xff"}', "UTF-8"),
        ("convert", {"board": FIELD, "select": "@", "format": "tatham"}, "not in the tatham"),
        ("convert", {"board": "mines format 2\nlevel:\n.\n.\n.", "to": "mosaic"}, "so narrow"),
        ("fix", {"board": FIELD}, "a layout with its mines is needed"),
        ("review", {"board": FIELD}, "there is no game here"),
    ],
)
def test_bad_input_is_refused_with_its_cause(server, command, body, words):
    reply = server.ask(f"/api/{command}", body)
    assert (reply.status, reply.json["status"], reply.json["timed_out"]) == (400, 2, False)
    assert words in reply.json["error"]


def test_a_proof_that_there_is_no_mend_is_not_a_time_out(server):
    layout = Layout(2, 4, [(0, 2)], start=(0, 0))
    board = json.dumps({"rows": 2, "cols": 4, "mines": [*layout.mines], "start": layout.start})
    reply = server.ask("/api/fix", {"board": board, "lock": [[0, 2], [1, 2], [0, 3], [1, 3]]})
    assert (reply.status, reply.json["status"], reply.json["timed_out"]) == (409, 1, False)
    assert reply.json["error"].startswith("no mend exists")


@pytest.mark.parametrize(
    ("command", "name"),
    [
        ("hint", "midgame.mines"),
        ("verify", "rules/connected.mines"),
        ("fix", "needs-guess.mines"),
        ("generate", "levels/hexagons.mines"),
        ("review", "games/lost.json"),
    ],
)
def test_a_time_out_is_said_to_be_one(server, command, name):
    reply = server.ask(f"/api/{command}", {"board": sample(name), "timeout": 0})
    assert (reply.status, reply.json["status"], reply.json["timed_out"]) == (422, 3, True)
    assert not reply.json.keys() & {"solvable", "safe", "mines"}


def test_a_crash_in_a_plugin_is_said_to_be_one(server):
    board = "mines format 3\nrules: crashing\nlevel:\no*"
    reply = server.ask("/api/verify", {"board": board})
    assert (reply.status, reply.json["timed_out"]) == (500, False)
    assert "ZeroDivisionError" in reply.json["error"]


def test_what_a_plugin_prints_is_a_note(server):
    board = "mines format 3\nrules: chatty\nlevel:\no*\n"
    for command, options in ("verify", {}), ("convert", {"to": "text"}):
        reply = server.ask(f"/api/{command}", {"board": board, **options})
        assert reply.status == 200 and "Hello" in reply.notes and "Hello" not in reply.text


def test_a_pictures_reading_is_one_note(server):
    from tests.vision import skins

    rows = skins.game(Random(1), 16, 30)
    picture = b64encode(skins.saved(skins.screenshot(rows, skins.SKINS["classic"], 24))).decode()
    reply = server.ask("/api/convert", {"board": picture, "encoding": "base64"})
    assert reply.json["position"] == rows
    assert reply.notes[0].endswith(" ".join(rows[-1])) and reply.notes[1].endswith("--total 99")


def test_a_replay_is_sent_in_base64(server):
    from tests.formats.test_replays import LOST, rawvf

    body = {"board": b64encode(rawvf(LOST).encode("utf-16")).decode(), "encoding": "base64"}
    assert server.ask("/api/review", body).json["result"] == "lost"


def test_notes_never_make_a_header_too_long():
    from mines.serve.reply import reply_of
    from mines.serve.route import Answer

    for notes in ["\U0001f4a3" * 50_000], ["a note"] * 5000:
        header = reply_of(Answer({}, 0, notes)).headers["Mines-Notes"]
        assert len(header) < 16_000 and json.loads(header)[-1].endswith("...")
