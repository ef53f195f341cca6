"""A game with luck is saved, resumed and converted, and goes on as it would have."""

import json
import pickle
from pathlib import Path

import pytest

from mines import (
    Game,
    InvalidInput,
    Layout,
    Level,
    Timeout,
    load_game,
    loads,
    review,
    save,
)
from mines.cli.boards import Reader
from mines.formats.document import Document
from mines.game.record import Act
from mines.tui.sitting import Setup, Sitting
from tests.game.careful import next_cell, played_on

FIXTURES = Path(__file__).parent.parent / "fixtures"


def resumed(path, **options):
    return Sitting.of(Reader().one(str(path)), **options)


@pytest.mark.parametrize("first_click", ["any", "opening"])
@pytest.mark.parametrize("seed", [2, "two", None])
def test_a_saved_or_pickled_game_goes_on_as_it_would_have(first_click, seed, tmp_path):
    game = played_on(Game.new(9, 9, 27, seed=seed, luck="fair", first_click=first_click), 2)
    save(game, tmp_path / "game.json")
    saved = json.loads((tmp_path / "game.json").read_text())
    assert (saved["version"], saved["luck"]) == (4, "fair")
    path = tmp_path / "game.json"
    copies = resumed(path).game, load_game(path), pickle.loads(pickle.dumps(game))
    assert {played_on(copy).layout for copy in copies} == {played_on(game).layout}


def test_undoing_and_saving_at_the_terminal_keep_the_last_layout(tmp_path):
    sitting = Sitting.fresh(Setup(9, 9, 30, seed=1, luck="fair"))
    sitting.begin(Game(first := sitting.setup.deal((0, 0))))
    sitting.do(Act("click", 0, 0))
    while sitting.layout == first:
        before, act = sitting.game.position, Act("click", *next_cell(sitting.game))
        sitting.do(act)
    after = sitting.game.position
    assert sitting.undo() and sitting.game.position == before
    assert sitting.do(act) and sitting.game.position == after
    (tmp_path / "game.json").write_text(sitting.saved())
    again = resumed(tmp_path / "game.json", luck="fair")
    assert (again.game.position, again.terms) == (after, sitting.terms)
    with pytest.raises(InvalidInput, match="begun with fair luck"):
        resumed(tmp_path / "game.json", luck="strict")


def test_the_stored_sample_of_version_4_resumes_and_is_reviewed():
    path = FIXTURES / "fair-game-v4.json"
    assert [move.luck for move in review(path).moves if move.kind == "guess"] == ["fair"] * 2
    game = resumed(path).game
    assert game.flag(*min(game.flags)) and played_on(game).status == "won"


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"version": 1}, '"luck" needs "format": "mines" and "version": 4'),
        ({"version": 5}, "up to version 4"),
        ({"luck": "kind"}, "luck must be"),
        ({"seed": None}, 'has a "seed" just if'),
        ({"seed": [1]}, "the seed"),
        ({"moves": None}, "is for a saved game"),
        ({"checked_marks": "yes"}, "checked_marks"),
        ({"density": [5, 5]}, "density"),
        ({"rules": ["quad"]}, "names a variant"),
    ],
)
def test_a_damaged_save_is_refused(changes, words):
    saved = json.loads((FIXTURES / "fair-game-v4.json").read_text())
    with pytest.raises(InvalidInput, match=words):
        loads(json.dumps(saved | changes))


def test_moves_that_the_luck_would_not_have_allowed_are_refused(tmp_path):
    game = Game(Layout(1, 3, [(0, 0)]))
    game.click(0, 1), game.click(0, 0)
    save(game, path := tmp_path / "game.json")
    path.write_text(
        json.dumps(json.loads(path.read_text()) | {"version": 4, "luck": "fair", "seed": 1})
    )
    with pytest.raises(InvalidInput, match="did not go as fair luck"):
        review(path)


def test_converting_keeps_the_luck_or_says_that_it_is_lost(cli):
    path = FIXTURES / "fair-game-v4.json"
    assert cli("convert", path, "--json").json == json.loads(path.read_text())
    assert "the saved game's fair luck" in cli("convert", path, "--to", "text").err
    assert cli("convert", path, "--view", "--json").json["version"] == 1


@pytest.mark.parametrize("luck", ["plain", "fair"])
def test_a_level_that_is_like_a_layout_resumes_where_it_was(luck, tmp_path):
    game = Game(Level(1, 7, [(0, 3), (0, 6)], shown=[(0, 0)]), luck=luck)
    game.click(0, 1) if luck == "plain" else game.click(0, 6)
    save(game, tmp_path / "game.json")
    assert resumed(tmp_path / "game.json").game.position == game.position


def test_the_density_does_not_drift_with_the_layouts_that_are_drawn(tmp_path):
    level = Level(5, 5, [(0, 0), (0, 4), (1, 2), (3, 0), (3, 3), (4, 2)], told=[])
    sitting, views = Sitting.of(Document(level), seed=1, luck="fair"), set()
    for _ in range(4):
        assert sitting.do(Act("click", 0, 0))
        views.add(sitting.game.position)
        assert sitting.undo()
    assert len(views) == 1 and len(sitting.layout.mines) != 6
    (tmp_path / "game.json").write_text(sitting.saved())
    assert json.loads(sitting.saved())["density"] == [6, 25]
    game = load_game(tmp_path / "game.json")
    assert game.click(0, 0) and {game.position} == views


def test_only_a_saved_game_is_resumed_and_it_keeps_to_the_callers_time(root):
    with pytest.raises(InvalidInput, match="no saved game"):
        load_game(root / "puzzles/beginner.mines")
    assert load_game(root / "puzzles/games/lost.json").status == "lost"
    game = load_game(FIXTURES / "fair-game-v4.json", timeout=0)
    with pytest.raises(Timeout):
        game.click(*min(game.position.hidden))
