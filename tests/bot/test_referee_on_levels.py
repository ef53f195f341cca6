"""`referee` on levels of every shape and rule."""

import json

import pytest
from hypothesis import given, settings

from mines import Level, Position, loads, referee
from tests.game.test_on_levels import FAMILIES, PlainGame, made
from tests.strategies import randoms

LEVEL = Level(2, 3, [(0, 0), (1, 2)], holes=[(1, 0)], shown=[(0, 0), (0, 1)], numbers="liar")


def scripted(*moves):
    left = iter(moves)
    return lambda position: next(left)


@pytest.mark.parametrize("family", FAMILIES)
@given(randoms)
@settings(max_examples=15)
def test_the_bot_guesses_only_when_it_must_and_the_outcome_is_true(family, rng):
    (model, level), until_clear = made(rng, family), rng.random() < 0.5
    outcome, game = referee(level, until_clear=until_clear), PlainGame(model)
    decided, has_lost = set(model.shown), False
    for is_mine, *place in outcome.moves:
        cell = place[0] if family == "graph" else tuple(place)
        safe, mines = model.forced(decided)
        assert not has_lost and cell not in decided
        assert cell in mines if is_mine else cell in safe or not safe | mines
        has_lost = is_mine != (cell in model.mines)
        (game.flag if is_mine else game.click)(cell)
        decided |= game.seen | {cell}
    goals = game.status == "won", model.mines <= decided
    assert outcome.won != has_lost
    assert has_lost or (all if until_clear else any)(goals)
    assert outcome.won or until_clear or model.unopened()


def test_a_mine_that_is_marked_after_the_last_safe_cell_still_shows_its_number():
    """The 1 proves the first mine, and only that mine's own number proves the second."""
    mines = [(0, 1), (0, 2)]
    level = Level(1, 3, mines, shown=[(0, 0)], told=[], numbers={"numbered-mine": [(0, 1)]})
    outcome = referee(level, until_clear=True)
    assert outcome.moves == ((True, 0, 1), (True, 0, 2)) and outcome.won


def test_a_player_sees_what_the_level_shows_and_its_own_marks():
    views, moves = [], iter([(True, 1, 2), (False, 0, 2), (False, 1, 1)])

    def player(position: Position):
        views.append(position)
        return next(moves)

    assert referee(LEVEL, player=player, until_clear=True)
    assert views[0] == LEVEL.position and views[0].total == 2
    assert views[2].known_mines == LEVEL.mines and not views[2].flags
    assert views[2].clues == {(0, 1): 3, (0, 2): 2}


@pytest.mark.parametrize(
    ("moves", "won", "reason"),
    [
        ([(True, 1, 2)], True, "every mine is marked"),
        ([(False, 0, 2), (False, 1, 1)], True, "every safe cell is open"),
        ([(False, 1, 2)], False, "(1, 2) is a mine"),
        ([(True, 1, 1)], False, "(1, 1) was marked, but is safe"),
        ([(True, 0, 0)], False, "(0, 0) is not hidden"),
        ([(False, 0, 1)], False, "(0, 1) is not hidden"),
        ([(False, 1, 0)], False, "on this board"),
        ([(False, 2, 0)], False, "on this board"),
    ],
)
def test_the_referees_rules(moves, won, reason):
    outcome = referee(LEVEL, player=scripted(*moves))
    assert outcome.won == won and reason in outcome.reason


def test_a_move_on_a_graph_names_a_tile():
    tiles = [{"name": name, "neighbours": []} for name in ("a", "bc")]
    file = {"format": "mines", "version": 2, "shape": "graph", "tiles": tiles, "mines": ["a"]}
    level = loads(json.dumps(file))
    assert referee(level, player=scripted("bc")).moves == ((False, "bc"),)
    assert referee(level, player=scripted((True, "a"))).won
    assert referee(level, player=scripted("a")).reason == "tile a is a mine"
    assert "on this board" in referee(level, player=scripted("z")).reason
