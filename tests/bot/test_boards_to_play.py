"""Trying a strategy on boards that need no guess, on CheckiO's fields, and on given boards."""

import csv
from pathlib import Path

import pytest

from mines import (
    InvalidInput,
    Layout,
    Level,
    Position,
    best_move,
    checkio,
    generate,
    load,
    referee,
    review,
    save,
    verify,
    winrate,
)
from tests import reference

PASTED = "models/checkio_solution.py:checkio"
MISTAKES = "needless-guess", "blunder"


def one_clue(field):
    """A CheckiO solution that opens the first hidden cell when one clue is not enough."""
    for cell in sorted(reference.where(field, *range(9))):
        hidden = reference.around(cell) & reference.where(field, -1)
        left = field[cell[0]][cell[1]] - len(reference.around(cell) & reference.where(field, 9))
        if hidden and left in (0, len(hidden)):
            return [left > 0, *min(hidden)]
    return [False, *min(reference.where(field, -1))]


def marks_the_last(field):
    return [True, *max(reference.where(field, -1))]


@pytest.mark.parametrize(("rules", "start"), [("classic", (0, 0)), ("modern", (2, 2))])
def test_the_bot_wins_boards_that_need_no_guess_without_one(rules, start):
    games = []
    assert winrate(9, 9, 18, games=8, rules=rules, no_guess=True, on_game=games.append).rate == 1
    for game in games:
        assert game.guesses == 0
        assert game.game.layout == generate(9, 9, 18, start=start, seed=game.seed)


def test_checkio_fields_are_fair_and_are_played_as_the_referee_plays_them():
    games, first_views = [], []

    def watched(field):
        first_views.extend([field] if field[0][0] == -1 else [])
        return one_clue(field)

    rate = winrate(checkio=True, games=20, strategy=watched, on_game=games.append)
    assert 0 < rate.wins < 20 and first_views == [[[-1] * 10] * 10] * 20
    for game in games:
        field = Layout(10, 10, game.game.layout.mines, start=(0, 0))
        assert len(field.mines) == 18 and verify(field, use_total=False)
        assert game.won == referee(field, player=one_clue).won
        assert game.won or (game.guesses and review(game.game).loss in MISTAKES)
    assert winrate(6, 7, 6, checkio=True, games=5).rate == 1


@pytest.mark.parametrize(("options", "total"), [({}, 2), ({"checkio": True}, None)])
def test_a_given_layout_with_no_start_begins_all_hidden(options, total):
    seen = []

    def look(position: Position):
        seen.append(position)
        return min(position.hidden)

    assert winrate(boards=[Layout(1, 4, [(0, 1), (0, 3)])], strategy=look, **options).wins == 0
    assert seen[0] == Position.from_field([[-1] * 4], total=total)


def test_given_boards_of_every_kind_are_played_once_in_order(root):
    names = "beginner.mines", "levels/hexagons.mines", "rules/connected.mines"
    boards = [load(root / "puzzles" / name) for name in names]
    boards.insert(1, Layout(1, 3, [(0, 0)], start=(0, 1)))
    expected = (
        True,
        best_move(Position.from_field([[-1, 1, -1]], total=1)).cell != (0, 0),
        True,
        True,
    )
    assert winrate(boards=iter(boards), jobs=2).results == expected
    asked = []
    winrate(boards=boards, assist=True, strategy=lambda view: asked.append(view) or (0, 0))
    assert len(asked) == 1


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"rows": 9, "cols": 9},
        {"boards": []},
        {"boards": [Position.from_field([[-1]])]},
        {"boards": [Layout(10**6, 10**6, [])]},
        {"boards": [Layout(2, 2, [])], "games": 5},
        {"boards": [Layout(2, 2, [])], "no_guess": True},
        {"checkio": True, "rules": "modern"},
        {"checkio": True, "assist": True},
        {"checkio": True, "count": 97},
    ],
)
def test_what_does_not_apply_is_refused(options):
    with pytest.raises(InvalidInput):
        winrate(**options)


def test_a_checkio_solution_is_tried_in_one_command(cli, root):
    ran = cli("winrate", "--checkio", "-n", 5, "--strategy", root / PASTED)
    assert ran.status == 0 and "won 5 of 5" in ran.out
    assert "won 5 of 5" in cli("winrate", "beginner", "--no-guess", "-n", 5).out


def test_a_wrong_mark_is_saved_as_a_loss(cli):
    cli(
        "winrate",
        "--checkio",
        "-n",
        3,
        "--strategy",
        f"{__name__}:marks_the_last",
        "--save-lost",
        "lost",
    )
    ran = cli("review", "lost")
    assert "3 games: 3 lost" in ran.err and "The mark at" in ran.out


def test_the_command_names_given_boards_by_their_files(cli):
    Path("boards").mkdir()
    save(Layout(1, 4, [(0, 0)], start=(0, 1)), "boards/a.mines")
    save(Level(1, 4, [(0, 3)], shown=[(0, 0)], told=[]), "boards/b.mines")
    strategy = "--strategy", f"{__name__}:one_clue"
    ran = cli(
        "winrate", "--board", "boards", *strategy, "--csv", "g.csv", "--save-lost", "l", "--json"
    )
    assert (ran.json["games"], ran.json["seed"], ran.json["results"][0]["wins"]) == (2, None, 1)
    rows = [row[1:3] for row in csv.reader(Path("g.csv").read_text().splitlines())]
    assert rows[1:] == [["boards/a.mines", "lost"], ["boards/b.mines", "won"]]
    assert review("l/lost-0.json").loss == "needless-guess"
    Path("stuck.py").write_text("def corner(field): return [False, 0, 0]")
    ran = cli("winrate", "--board", "boards/b.mines", "--strategy", "stuck.py:corner")
    assert ran.status == 2 and "(0, 0) is not hidden" in ran.err and "on boards/b.mines" in ran.err


@pytest.mark.parametrize(
    "more", ["expert", "--mines 3", "-n 1000", "--rules classic", "--seed 0", "--no-guess"]
)
def test_options_for_dealing_are_refused_with_given_boards(cli, more):
    ran = cli("winrate", "--board", "puzzles/beginner.mines", *more.split())
    assert ran.status == 2 and "--board" in ran.err


def test_a_view_cannot_be_played(cli):
    assert "has no mines to play on" in cli("winrate", "--board", "puzzles/pencil.mines").err
    ran = cli("solve", "puzzles/pencil.mines", "--strategy", "mines:best_move")
    assert ran.status == 2 and "--strategy does not apply" in ran.err


def test_solve_takes_a_strategy(cli):
    outcome = referee(load("puzzles/checkio-1.json"), player=checkio)
    ran = cli("solve", "puzzles/checkio-1.json", "--strategy", "mines:checkio", "--json")
    assert (ran.status, ran.json["guesses"]) == (0, [])
    assert ran.json["moves"] == list(map(list, outcome.moves))
    assert (
        cli("solve", "puzzles/levels/hexagons.mines", "--strategy", "mines:best_move").status == 0
    )
    assert cli("solve", "puzzles/beginner.mines", "--strategy", "bot", "--steps").status == 0
    assert (
        cli("solve", "puzzles/beginner.mines", "--strategy", "mines:checkio", "--steps").status == 2
    )


@pytest.mark.parametrize(
    ("more", "words"), [([], "(0, 3) was safe"), (["--no-total"], "No cell was")]
)
def test_solve_says_why_a_strategy_lost(cli, more, words):
    save(Layout(1, 4, [(0, 0)], start=(0, 1)), "a.mines")
    ran = cli("solve", "a.mines", "--strategy", f"{__name__}:one_clue", "--html", "a.html", *more)
    assert ran.status == 1 and words in ran.out and words in Path("a.html").read_text()
    assert ran.out.endswith("Lost in 2 moves, with 1 guess: (0, 0) is a mine.\n")


def test_the_first_click_on_a_field_is_no_guess():
    games = []
    winrate(checkio=True, games=2, on_game=games.append)
    assert [game.guesses for game in games] == [0, 0]


def test_a_mine_that_is_marked_again_keeps_its_flag():
    """An assisted strategy sees a mark of its own only until its next click."""

    def forgetful(position):
        return [True, 1, 4] if (1, 4) in position.hidden else min(position.hidden - {(0, 1)})

    games, layout = [], Layout(2, 5, [(0, 1), (0, 3), (1, 4)], start=(0, 0))
    winrate(boards=[layout], strategy=forgetful, assist=True, on_game=games.append)
    assert sum(act.action == "flag" for act in games[0]._acts) % 2 == 0
    assert games[0].game.flags == {(1, 4)}


def test_lost_fields_can_be_tried_again_but_a_level_is_no_field(cli):
    cli(
        "winrate",
        "--checkio",
        "-n",
        2,
        "--strategy",
        f"{__name__}:marks_the_last",
        "--save-lost",
        "l",
    )
    assert "won 2 of 2" in cli("winrate", "--checkio", "--board", "l").out
    ran = cli("winrate", "--checkio", "--board", "puzzles/levels/hexagons.mines")
    assert ran.status == 2 and "is a level" in ran.err


def marks_when_stuck(position: Position):
    move = best_move(position)
    return [True, *move.cell] if move.risk and position.clues else move


@pytest.mark.parametrize("options", [{}, {"assist": True}, {"boards": True}])
def test_a_games_guesses_and_its_result_are_those_of_its_review(options):
    games = []
    if "boards" in options:
        fields = [Layout(2, 3, [cell]) for cell in reference.cells(2, 3)[1:]]
        winrate(boards=fields, strategy=marks_when_stuck, on_game=games.append)
    else:
        winrate(3, 4, 4, games=25, strategy=marks_when_stuck, on_game=games.append, **options)
    for game in games:
        found = review(game.game)
        assert found.result == ("won" if game.won else "lost")
        assert game.guesses == sum(move.kind == "guess" for move in found.moves)
    assert any(game.guesses and (game.won or "boards" not in options) for game in games)


def test_the_command_warns_of_an_old_folder_and_of_a_field_that_breaks_its_promise(cli):
    Path("unfair.txt").write_text("*..\n...\n...\n")
    words = "winrate", "--checkio", "--board", "unfair.txt", "--save-lost", "lost"
    first, second = cli(*words).err, cli(*words).err
    assert "promises a zero at (0, 0)" in first and "already" not in first
    assert "has 1 lost game already" in second
