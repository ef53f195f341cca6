"""A user's strategy that fails: it is asked once, and the game that it stopped can be found."""

import json
import signal
from copy import deepcopy
from functools import cache, wraps
from pathlib import Path

import pytest

from mines import Game, InvalidInput, Position, best_move, checkio, referee, winrate
from tests.strategies import dealt

# Each plays well until the first click shows a 3, which it first does in the game with seed 0/3.
BOTS = """
import os, signal, sys
from mines import best_move

class Unpicklable(Exception):
    def __init__(self, two, arguments):
        super().__init__(lambda: None)

def throw(error):
    raise error

def failing(fail):
    return lambda view: fail() if view.clues[0, 0] == 3 else best_move(view)

illegal = failing(lambda: (0, 0))
off_the_board = failing(lambda: [False, 9, 9])
nothing = failing(lambda: None)
crash = failing(lambda: None + 1)
odd = failing(lambda: throw(Unpicklable(1, 2)))
leaves = failing(lambda: sys.exit(0))
no_file = failing(lambda: open("missing"))
no_memory = failing(lambda: throw(MemoryError()))
dies = failing(lambda: os._exit(9))
killed = failing(lambda: signal.raise_signal(signal.SIGTERM))
"""


@pytest.fixture
def run(cli, tmp_path):
    def run(bot, *options):
        (tmp_path / "bots.py").write_text(BOTS)
        strategy = f"{tmp_path / 'bots.py'}:{bot}"
        arguments = "5x5", "--mines", 12, "-n", 6, "--strategy", strategy, *options
        return cli("winrate", *arguments, may_crash=True)

    return run


@pytest.mark.parametrize(
    ("bot", "jobs", "status", "words"),
    [
        ("illegal", 1, 2, "named (0, 0), which is not hidden"),
        ("illegal", 2, 2, "named (0, 0), which is not hidden"),
        ("off_the_board", 1, 2, "is off the 5 x 5 board"),
        ("nothing", 1, 2, "not None"),
        ("crash", 1, 3, "crashed: TypeError"),
        ("odd", 2, 3, "bots.py:10"),
        ("leaves", 1, 3, "crashed: SystemExit(0)"),
        ("no_file", 1, 2, "No such file"),
        ("no_memory", 1, 3, "out of memory"),
    ],
)
def test_the_game_that_a_strategy_stopped_is_named_and_saved(run, bot, jobs, status, words):
    ran = run(bot, "--jobs", jobs, "--save-lost", "lost")
    assert (ran.status, ran.out) == (status, "")
    assert words in ran.err and "seed 0/3" in ran.err and "stopped-0-3.json" in ran.err
    again = Game.new(5, 5, 12, seed="0/3", first_click="safe")
    again.click(0, 0)
    saved = json.loads(Path("lost/stopped-0-3.json").read_text())
    assert set(map(tuple, saved["mines"])) == again.layout.mines
    assert saved["moves"] == [["click", 0, 0]]
    assert list(Path("lost").glob("lost-0-[012].json")), "the earlier losses are kept"


def test_with_no_folder_nothing_is_written_but_the_seed_is_named(run, tmp_path):
    ran = run("illegal")
    assert "seed 0/3" in ran.err and "--save-lost" in ran.err
    assert not list(tmp_path.glob("*.json"))


def test_a_game_that_cannot_be_saved_does_not_hide_the_crash(run):
    Path("lost/stopped-0-3.json").mkdir(parents=True)
    ran = run("crash", "--save-lost", "lost")
    assert ran.status == 3 and "TypeError" in ran.err and "not saved" in ran.err


def test_a_worker_that_dies_leaves_the_seed_to_search_from(run):
    ran = run("dies", "--jobs", 2)
    assert ran.status == 3 and "from seed 0/0 on" in ran.err


def test_a_kill_is_not_blamed_on_the_strategy(run):
    ran = run("killed")
    assert (ran.status, ran.err) == (128 + signal.SIGTERM, "")


def divides_by_zero(position):
    return 1 / 0


@pytest.mark.parametrize("jobs", [1, 2])
def test_in_python_the_error_keeps_its_type_and_notes_the_seed(jobs):
    with pytest.raises(ZeroDivisionError) as raised:
        winrate(6, 6, 12, games=2, strategy=divides_by_zero, seed=7, jobs=jobs)
    notes = "\n".join(raised.value.__notes__)
    assert "seed '7/0'" in notes
    assert "divides_by_zero" in notes + raised.traceback[-1].name


def in_a_match(strategy):
    return winrate(6, 6, 9, games=3, strategy=strategy)


def before_the_referee(strategy):
    return referee(dealt(6, 6, 3, 1), player=strategy)


@pytest.mark.parametrize("play", [in_a_match, before_the_referee])
@pytest.mark.parametrize(
    ("bug", "kind"),
    [
        (lambda view: None + 1, TypeError),
        (lambda view: [1] + 1, TypeError),
        (lambda view: Position.from_field(), TypeError),
        (lambda view: None.hidden, AttributeError),
        (lambda view: view.nonsense, AttributeError),
        (lambda view: Position.from_field([[77]]), InvalidInput),
    ],
)
def test_a_bots_own_error_is_not_met_with_a_second_call(play, bug, kind):
    calls = []

    def bot(view):
        calls.append(view)
        return bug(view)

    with pytest.raises(kind):
        play(bot)
    assert len(calls) == 1


def test_an_annotation_settles_the_view():
    calls = []

    def takes_a_position(view: Position):
        calls.append(type(view))
        return view[0]

    def takes_a_field(view: "list[list[int]]"):
        calls.append(type(view))
        return view.hidden

    for play in in_a_match, before_the_referee:
        with pytest.raises(TypeError):
            play(takes_a_position)
        with pytest.raises(AttributeError):
            play(takes_a_field)
    assert calls == [Position, list] * 2


def test_the_error_that_is_shown_is_the_bots_own():
    with pytest.raises(TypeError, match="NoneType"):
        in_a_match(lambda field: field[0][0] + None)
    with pytest.raises(TypeError, match="'Position' object is not subscriptable"):
        in_a_match(lambda position: position.hidden and position[0])


@wraps(checkio)
def adapted(position):
    return checkio(position.to_field())


@pytest.mark.parametrize(
    "strategy",
    [
        lambda field: checkio(field),
        lambda field: checkio([list(row) for row in field]),
        lambda field: checkio(field[: len(field)]),
        lambda field: checkio(deepcopy(field).copy()),
        lambda field: checkio(json.loads(json.dumps(field))),
        lambda field: checkio(list(pytest.importorskip("numpy").array(field))),
        adapted,
    ],
)
def test_a_bot_with_no_annotation_is_still_given_the_view_that_it_needs(strategy):
    assert in_a_match(strategy) == in_a_match(checkio)
    assert before_the_referee(strategy) == before_the_referee(checkio)


def test_a_bot_for_positions_plays_before_the_referee_however_it_first_looks():
    expected = before_the_referee(best_move)
    assert before_the_referee(lambda view: best_move(view)) == expected
    assert before_the_referee(cache(lambda view: best_move(view))) == expected
    opening = [expected.moves[0]]
    assert (
        before_the_referee(lambda view: opening.pop() if opening else best_move(view)) == expected
    )
