"""Refereed games, the bot's move beside a guess, and kinds of loss."""

import re
from fractions import Fraction
from pathlib import Path
from random import Random
from unittest.mock import patch

import pytest
from hypothesis import given

from mines import (
    Game,
    InvalidInput,
    Layout,
    Outcome,
    Timeout,
    best_move,
    load,
    loads,
    referee,
    review,
    save,
    winrate,
)
from mines.postgame import judge
from mines.render.reviewed import review_page
from tests import reference
from tests.levels.brute import SHAPES, Model
from tests.strategies import random_layout, randoms


def scripted(*moves):
    moves = iter(moves)
    return lambda field: next(moves)


@given(randoms)
def test_a_refereed_game_is_judged_by_what_its_player_saw(rng):
    """That is with no total, and with each mark known to be a mine."""
    layout, risks = random_layout(rng, 3, 3), []

    def careless(field):
        cell = rng.choice(sorted(reference.where(field, -1)))
        is_mine = (cell in layout.mines) != (rng.random() < 0.2)
        chance = reference.chances(field, None, Fraction(1, 5))[cell]
        if not (is_mine and chance == 1):
            risks.append((cell, is_mine, float(1 - chance if is_mine else chance)))
        return [is_mine, *cell]

    outcome = referee(layout, player=careless)
    found = review(outcome)
    assert found.result == ("won" if outcome else "lost") and bool(found.loss) != outcome.won
    judged = [(move.cell, move.is_mark, move.risk) for move in found.moves]
    skipped = bool(found.moves) and found.moves[0].kind == "first"
    assert judged[skipped:] == risks[skipped:]
    assert found.verdict[:12] in review_page(found, "")


@pytest.mark.parametrize("shape", SHAPES)
def test_the_bots_own_games_on_levels_have_no_mistake(shape):
    for seed in range(8):
        outcome = referee(loads(Model(Random(seed), shape).json()))
        found = review(outcome)
        assert (found.result == "won") == outcome.won
        assert found.loss in (None, "forced-guess", "first-click")
        assert all(move.bot_move.cell == move.cell for move in found.moves if move.kind == "guess")


@pytest.mark.parametrize(
    ("moves", "loss", "words"),
    [
        ([(False, 0, 0)], "first-click", "was the first"),
        ([(False, 0, 1), (False, 0, 1)], "illegal-move", "an illegal move: (0, 1) is not hidden."),
        ([(False, 0, 1), "what"], "illegal-move", "is not [is_mine, row, col]"),
        (
            [(False, 0, 1), (True, 0, 2)],
            "riskier-guess",
            "mark at (0, 2) was a guess, at a risk of 50",
        ),
        ([(False, 0, 1), (True, 0, 0), (True, 0, 2)], "wrong-mark", "certain to be wrong"),
        ([(False, 0, 1), (False, 0, 2), (False, 0, 0)], "blunder", "certain to hit a mine"),
        ([(False, 0, 1), (False, 0, 0)], "riskier-guess", "No cell was safe"),
    ],
)
def test_each_way_of_losing_to_the_referee(moves, loss, words):
    found = review(referee(Layout(1, 5, [(0, 0), (0, 3)]), player=scripted(*moves)))
    assert found.result == "lost" and words in found.verdict
    assert found.loss == loss


def test_an_outcome_with_no_board_is_refused():
    with pytest.raises(InvalidInput, match="does not hold its board"):
        review(Outcome(True, "", ()))


def lost_at(cell):
    game = Game(Layout(9, 9, [cell, *((8, col) for col in range(8)), (0, 1), (1, 1)][:11]))
    game.click(0, 0)
    before = game.position
    game.click(*cell)
    return game, best_move(before)


def test_a_guess_is_set_beside_the_bots_with_both_risks():
    game, advised = lost_at((4, 4))
    riskier = Game(game.layout)
    riskier.click(0, 0), riskier.click(0, 1)
    found = review(riskier)
    assert (found.loss, found.moves[-1].bot_move) == ("riskier-guess", advised)
    assert "at a risk of 66.7%" in found.verdict
    better = f"{advised.cell} was a better guess, at {advised.risk:.1%}"
    assert f"{better}. The bot would have opened that." in found.verdict
    as_safe = review(game)
    assert as_safe.loss == "forced-guess"
    assert f"would have opened {advised.cell}, at a risk of {advised.risk:.1%}." in as_safe.verdict


def test_the_bots_own_guess_is_never_bettered():
    games, words = [], set()
    winrate(9, 9, 20, games=40, on_game=games.append)
    for found in (review(game.game) for game in games if not game.won):
        assert found.loss == "forced-guess" and "better guess" not in found.verdict
        assert "The bot would have made the same guess." in found.verdict
        words.add("no guess had less risk" in found.verdict)
    assert words == {True, False}


def test_a_click_stays_judged_if_the_bot_runs_out_of_time():
    with patch.object(judge, "best_guess", side_effect=Timeout):
        found = review(lost_at((4, 4))[0])
    assert (found.moves[-1].kind, found.moves[-1].bot_move, found.loss) == (
        "guess",
        None,
        "forced-guess",
    )


def test_a_folder_is_summed_up_by_kind_of_loss(cli):
    Path("lost").mkdir()
    game, advised = lost_at((4, 4))
    riskier = Game(game.layout)
    riskier.click(0, 0), riskier.click(0, 1)
    for name, one in ("a", game), ("b", game), ("c", riskier):
        save(one, f"lost/{name}.json")
    Path("lost/d.json").write_text(Path("puzzles/games/lost.json").read_text())
    mean = (2 * advised.risk + 2 / 3) / 3
    assert cli("review", "lost").err.splitlines() == [
        "4 games: 3 lost to a forced guess, 1 lost to a mistake",
        "  2 lost to a forced guess with no more risk than the bot's",
        "  1 lost to a forced guess with more risk than the bot's",
        "  1 lost to a guess that could have been avoided",
        "With no cell safe, the bot would have made 0 of the 3 guesses. Their mean risk was "
        f"{mean:.1%}, and that of the bot's {advised.risk:.1%}.",
        "1 guess could have been avoided.",
    ]
    printed = cli("review", "lost/c.json", "--json").json
    assert printed["loss"] == "riskier-guess"
    assert printed["moves"][-1]["bot_move"]["cell"] == list(advised.cell)
    assert load("lost/c.json") == game.layout


def test_a_chord_on_a_wrong_flag_is_a_wrong_mark_and_the_bot_opens_the_safe_cell():
    game = Game(Layout(1, 4, [(0, 0)]))
    game.click(0, 1), game.flag(0, 2), game.chord(0, 1)
    found = review(game)
    bot_move = found.moves[-1].bot_move
    assert (found.loss, bot_move.cell, bot_move.risk) == ("wrong-mark", (0, 3), 0)


def test_the_bot_agrees_with_all_of_its_own_guesses(cli):
    cli("winrate", "9x9", "--mines", 20, "-n", 5, "--save-lost", "lost")
    assert re.search(r"made (\d+) of the \1 guesses", cli("review", "lost").err)
