import asyncio
import json
import threading
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import patch

import pytest

from mines import InvalidInput, Layout, Position, deduce, load, loads, steps, verify
from mines.cli.boards import Reader
from mines.formats.document import Document
from mines.game.record import Act
from mines.tui import coach
from mines.tui.app import MinesApp
from mines.tui.sitting import Setup, Sitting
from tests.postgame.test_level_examples import BEHIND_A_MINE
from tests.strategies import dealt

SMALL = Layout(4, 5, [(0, 4), (2, 3), (3, 0)], start=(0, 1))
TERMINAL = SimpleNamespace(isatty=lambda: True)


@pytest.fixture
def playing(tmp_path):
    """Run `script(app, pilot)` on an 80 x 24 screen."""

    def run(sitting, script):
        async def session():
            app = MinesApp(sitting, tmp_path / "game.json")
            async with app.run_test(size=(80, 24)) as pilot:
                await script(app, pilot)

        asyncio.run(session())

    return run


def said(app, part="message"):
    return str(app.query_one(f"#{part}").content)


async def until(pilot, condition):
    async with asyncio.timeout(60):
        while not condition():
            await pilot.pause(0.02)


async def ask_for_the_move(app, pilot, presses=3):
    await pilot.press(*"h" * presses)
    await until(pilot, lambda: said(app) != "Thinking...")


def test_keys_and_mouse_open_flag_chord_and_undo(playing):
    async def script(app, pilot):
        await pilot.press("down", "down", "right", "right", "f")
        assert app.sitting.game.flags == {(2, 3)} and "Mines 2" in said(app, "status")
        await pilot.click("BoardView", offset=(4, 2))
        assert app.sitting.game.print_board().endswith("# 1 1 1 #")
        await pilot.press("u")
        assert app.sitting.game.print_board().endswith("# # # # #")
        await pilot.click("BoardView", offset=(9, 0), button=3)
        assert app.sitting.game.flags == {(2, 3), (0, 4)}
        for cell in (3, 1), (3, 2), (3, 3), (3, 4), (2, 4), (1, 4):
            await pilot.click("BoardView", offset=(2 * cell[1], cell[0]))
        assert said(app).startswith("Won")

    playing(Sitting.of(Document(SMALL)), script)


def test_hint_overlay_and_the_question_after_a_loss(playing):
    async def script(app, pilot):
        before = app.board.cursor
        for words in "Look at the 1 at (1, 2).", "One clue":
            await pilot.press("h")
            await until(pilot, lambda words=words: words in said(app))
            assert set(app.board.marks.values()) == {"clue"} and app.board.cursor == before
        await ask_for_the_move(app, pilot, presses=1)
        assert "so (2, 3) is a mine" in said(app) and app.board.marks[app.board.cursor] == "safe"
        app.board.move_to(2, 3)
        await pilot.press("p")
        await until(pilot, lambda: app.board.chances)
        assert "50" in app.board.render().plain and "Risk 100.0%" in said(app, "status")
        await pilot.press("space")
        await until(pilot, lambda: "there was a safe move" in said(app))
        assert "X" in app.board.render().plain and "*" in app.board.render().plain

    playing(Sitting.of(Document(SMALL)), script)


def test_a_forced_guess_is_called_one():
    before = coach.Sight(Position.from_field([[-1, 1, -1]], total=1))
    assert "a guess was needed" in coach.post_mortem(before).text


def test_no_guess_expert_fits_the_screen_and_is_saved_and_resumed(playing, tmp_path):
    async def script(app, pilot):
        assert app.board.window == (0, 0, 16, 30)
        await pilot.press("f", "right", "right", "right", "space")
        await until(pilot, lambda: app.sitting.layout)
        assert app.sitting.layout.start == (0, 3) and verify(app.sitting.layout)
        await pilot.press("s")
        assert (tmp_path / "game.json").read_text() == "precious"
        await pilot.press("s")
        resumed = Sitting.of(Reader().one(str(tmp_path / "game.json")))
        assert resumed.game.print_board() == app.sitting.game.print_board()
        assert resumed.undo() and set(resumed.game.print_board()) == set("F# \n")
        await pilot.press("1")
        assert app.sitting.game.rows == 9 and app.sitting.layout is None

    (tmp_path / "game.json").write_text("precious")
    playing(Sitting.fresh(Setup(16, 30, 99, no_guess=True, seed=1)), script)


@pytest.mark.parametrize(("extra", "asks_first"), [({}, False), ({"author": "Ada"}, True)])
def test_saving_asks_before_it_replaces_a_file_with_less(cli, monkeypatch, extra, asks_first):
    board = {"rows": 1, "cols": 3, "mines": [[0, 2]], "start": [0, 0], **extra}
    Path("mines-game.json").write_text(json.dumps(board))
    apps = []
    monkeypatch.setattr(MinesApp, "run", lambda app: apps.append(app))
    monkeypatch.setattr("mines.cli.play.sys", SimpleNamespace(stdin=TERMINAL, stdout=TERMINAL))
    assert cli("play", "mines-game.json").status == 0
    said = []
    monkeypatch.setattr(apps[0], "_say", said.append)
    apps[0].action_save()
    assert ("Press s again" in said[0]) == asks_first


def test_a_huge_board_is_played_through_its_window(playing):
    far = 10**9 - 1

    async def script(app, pilot):
        await pilot.press("g", *f"{far},{far}", "enter")
        assert app.board.cursor == (far, far) and app.board.window.holds((far, far))
        await ask_for_the_move(app, pilot)
        assert f"({far - 1}, {far - 1}) is a mine" in said(app)
        await pilot.press("shift+up", "shift+up")
        assert not app.board.window.holds((far, far))

    corner = [(far - 1, far - 1), (far, far - 1), (far - 1, far)]
    playing(Sitting.of(Document(Layout(10**9, 10**9, corner, start=(0, 0)))), script)


def test_the_screen_answers_while_the_solver_thinks_and_a_late_answer_is_dropped(playing):
    release, done = threading.Event(), threading.Event()

    def slow(*_):
        release.wait(60)
        done.set()
        return coach.Word("stale", {(0, 4): "safe"})

    async def script(app, pilot):
        await pilot.press("h", "right", "right", "right", "f")
        assert app.sitting.game.flags == {(0, 4)}
        release.set()
        await until(pilot, done.is_set)
        await pilot.pause(0.2)
        assert not app.board.marks

    with patch.object(coach, "hint", slow):
        playing(Sitting.of(Document(SMALL)), script)


def test_a_view_with_no_layout_is_played_on_mines_that_fit():
    position = Position.from_field([[1, -1, -1], [-1, -1, -1]], total=2)
    assert Sitting.of(Document(position=position), seed=1).game.position == position


def test_a_game_saved_by_every_release_resumes(root):
    sitting = Sitting.of(Reader().one(str(root / "tests/fixtures/board-game-v1.json")))
    assert sitting.acts == [("click", 0, 1), ("flag", 2, 3)] and sitting.seconds >= 12.5


@pytest.mark.parametrize(
    "extra", [{"moves": [["print_board", 0, 0]]}, {"moves": [[]]}, {"moves": [], "seconds": "1"}]
)
def test_a_damaged_save_is_refused(extra):
    with pytest.raises(InvalidInput):
        Sitting.of(Document(SMALL, extra=extra))


def test_a_pencil_puzzle_shows_no_number_that_it_does_not_give(root):
    puzzle = load(root / "puzzles/pencil.mines")
    sitting = Sitting.of(Document(position=puzzle))
    for cell in sorted(puzzle.hidden - sitting.layout.mines):
        assert sitting.do(Act("click", *cell))
    assert sitting.game.position.clues == puzzle.clues and sitting.game.status == "won"


def test_a_player_who_does_not_flag_is_offered_the_best_guess():
    position = Position.from_field([[1, -1, -1, -1, 1, -1]], total=3)
    assert deduce(position).mines and "Try (0, " in coach.hint(coach.Sight(position)).text


def test_rulers_chances_and_a_question_before_a_game_is_dropped(playing):
    async def script(app, pilot):
        await pilot.press("down", "down", "right", "right", "f", "p")
        await until(pilot, lambda: app.board.chances)
        assert said(app, "across").split() == list("01234") and said(app, "down").split() == list(
            "0123"
        )
        assert all(len(word) <= 2 for word in app.board.render().plain.split())
        await pilot.press("n")
        assert "not saved" in said(app) and app.sitting.acts
        await pilot.press("n")
        assert app.sitting.layout is None

    playing(Sitting.of(Document(SMALL)), script)


@pytest.mark.parametrize(
    "name", ["colours.mines", "hexagons.mines", "torus.mines", "knight.mines", "honeycomb.hexcells"]
)
def test_a_level_is_played_saved_and_reviewed(playing, root, tmp_path, name):
    level = load(root / "puzzles/levels" / name)

    async def script(app, pilot):
        await ask_for_the_move(app, pilot)
        assert ", so " in said(app)
        for step in steps(level):
            for action, cells in ("flag", step.mines), ("click", step.safe):
                for cell in sorted(cells):
                    app.board.move_to(*cell)
                    app.action_act(action)
        assert said(app).startswith("Won") and "r reviews" in said(app)
        await pilot.press("s", "r")
        await until(pilot, lambda: said(app) == "Won, with no guess.")
        assert (
            Sitting.of(Reader().one(str(tmp_path / "game.json"))).game.position
            == app.sitting.game.position
        )

    playing(Sitting.of(Document.of(level)), script)


@pytest.mark.parametrize("seed", range(3))
def test_space_after_a_hint_never_opens_a_mine(playing, seed):
    layout = dealt(7, 7, 9, seed)

    async def script(app, pilot):
        while app.sitting.game.status == "playing":
            safe, before = deduce(app.sitting.game.position).safe, app.board.cursor
            await ask_for_the_move(app, pilot)
            assert app.board.cursor in (safe or {before})
            if not safe:
                break
            app.action_act("click")
        assert app.sitting.game.status != "lost" and app.sitting.acts

    playing(Sitting.of(Document(layout)), script)


def test_a_far_guess_is_shown_but_the_cursor_stays_and_no_key_acts_out_of_sight(playing):
    async def script(app, pilot):
        app.board.move_to(0, 99)
        await pilot.press("h")
        await until(pilot, lambda: app.board.marks)
        [pick] = app.board.marks
        assert app.board.window.holds(pick) and not app.board.window.holds((0, 99))
        await pilot.press("space")
        assert app.board.cursor == (0, 99) and app.board.window.holds((0, 99))
        assert not app.sitting.acts

    mines = [(0, col) for col in range(100) if col not in (1, 2, 50)]
    playing(Sitting.of(Document(Layout(1, 100, mines, start=(0, 1)))), script)


def test_a_numbered_mine_is_a_hint_and_is_remembered_after_a_loss(playing):
    async def script(app, pilot):
        await pilot.press("right", "h")
        await until(pilot, lambda: "No cell is safe yet" in said(app))
        assert "(0, 0)" not in said(app) and not app.board.marks
        await pilot.press("h", "h")
        await until(pilot, lambda: app.board.marks)
        assert "Flag (0, 0) to see" in said(app) and app.board.cursor == (0, 1)
        await pilot.press("space")
        await until(pilot, lambda: "a flag on (0, 0)" in said(app))
        await pilot.press("u", "left", "space")
        await until(pilot, lambda: "(0, 0) was certain to be a mine" in said(app))

    level = {"format": "mines", "version": 2, "shape": "square", "rows": 1, "cols": 4, "told": []}
    playing(Sitting.of(Document.of(loads(json.dumps(level | BEHIND_A_MINE)))), script)


def test_made_up_mines_are_declared_for_as_long_as_they_are_played(playing, tmp_path):
    async def script(app, pilot):
        notice = app.query_one("#made-up")
        await pilot.press("f", "f", "s")
        assert notice.display and "made up" in said(app, "made-up")
        assert app.board.window.rows == 16
        resumed = Sitting.of(Reader().one(str(tmp_path / "game.json")))
        assert resumed.made_up == said(app, "made-up")
        await pilot.press("1")
        assert not notice.display

    field = [[-1] * 30 for _ in range(16)]
    field[5][5] = 1
    playing(Sitting.of(Document(position=Position.from_field(field, total=99)), seed=1), script)


@pytest.mark.parametrize(
    ("text", "total", "made_up"),
    [
        ("1 # #\n# # #", 2, "its hidden mines and numbers are"),
        ("1 # #\n# # #", None, "its total, hidden mines and numbers are"),
        ("0 # # #\n# # # #", 1, "its hidden mines are"),
        ("1 #", None, None),
    ],
)
def test_the_notice_says_what_was_made_up(text, total, made_up):
    notice = Sitting.of(Document(position=loads(text, total=total)), seed=1).made_up
    assert notice == (f"The file has no layout: {made_up} made up to fit." if made_up else "")


@pytest.mark.parametrize("option", [["--select", "a"], ["--size", "9x9"], ["--format", "json"]])
def test_an_option_for_reading_a_file_is_refused_for_a_new_game(cli, option):
    ran = cli("play", "beginner", *option)
    assert ran.status == 2 and f"{option[0]} does not apply to a new game" in ran.err
