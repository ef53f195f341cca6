"""Luck in the terminal game."""

import asyncio
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import patch

import pytest

from mines import Layout, Timeout, review
from mines.formats.document import Document
from mines.game import luck
from mines.tui.app import MinesApp
from mines.tui.sitting import Setup, Sitting
from tests.tui.test_app import TERMINAL, ask_for_the_move, said, until

FIFTY_FIFTY = Document(Layout(1, 3, [(0, 0)], start=(0, 1)))
SAVED = Path(__file__).parent.parent / "fixtures/fair-game-v4.json"


def play(sitting, script, save_to=Path("unused.json")):
    async def session():
        app = MinesApp(sitting, save_to)
        async with app.run_test(size=(80, 24)) as pilot:
            await script(app, pilot)

    asyncio.run(session())


def test_a_needed_guess_is_spared_and_the_next_game_keeps_the_luck(tmp_path):
    async def script(app, pilot):
        assert "Luck fair" in said(app, "status")
        await ask_for_the_move(app, pilot, presses=1)
        assert "luck spares any that could be" in said(app) and "%" not in said(app)
        await pilot.click("BoardView", offset=(0, 0))
        assert said(app).startswith("Won")
        await pilot.press("s", "1")
        assert "Luck fair" in said(app, "status") and app.sitting.game.rows == 9

    play(Sitting.of(FIFTY_FIFTY, luck="fair"), script, tmp_path / "game.json")
    assert review(tmp_path / "game.json").moves[-1].luck == "fair"


def test_a_new_game_has_its_luck_from_the_first_click():
    async def script(app, pilot):
        await pilot.press("f", "f", "space")
        await until(pilot, lambda: app.sitting.layout)
        with patch.object(luck, "deduce_with", side_effect=Timeout("gave up after 10 s")):
            app.board.move_to(*max(hidden := app.sitting.game.position.hidden))
            await pilot.press("space")
        assert "was not made" in said(app) and app.sitting.game.position.hidden == hidden

    play(Sitting.fresh(Setup(9, 9, 30, seed=1, luck="strict")), script)


@pytest.mark.parametrize(
    ("words", "terms", "warning"),
    [
        ("expert --luck strict --seed 3", ("strict", 3), ""),
        ("puzzles/beginner.mines --luck fair --seed 3", ("fair", 3), ""),
        ("beginner --luck fair --no-guess --seed 3", ("fair", 3), "changes nothing"),
        (f"{SAVED}", ("fair", 1), ""),
        (f"{SAVED} --seed 3", ("fair", 1), "--seed does not apply"),
        ("expert --seed 3", ("plain", None), ""),
    ],
)
def test_the_command_passes_the_luck_on(cli, monkeypatch, words, terms, warning):
    apps = []
    monkeypatch.setattr(MinesApp, "run", lambda app: apps.append(app))
    monkeypatch.setattr("mines.cli.play.sys", SimpleNamespace(stdin=TERMINAL, stdout=TERMINAL))
    ran = cli("play", *words.split())
    assert apps[0].sitting.terms[:2] == terms
    assert warning in ran.err and bool(ran.err) == bool(warning)


def test_luck_is_refused_where_it_cannot_be_had(cli):
    assert "solver's limit" in cli("play", "9999x9999", "--mines", 5, "--luck", "fair").err
    assert "begun with plain" in cli("play", "puzzles/games/lost.json", "--luck", "fair").err
