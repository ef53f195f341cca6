"""Fair and strict luck, held to the brute force move by move."""

from fractions import Fraction
from random import Random
from unittest.mock import patch

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mines import (
    Game,
    InvalidInput,
    Layout,
    Level,
    Timeout,
    generate,
    load,
    loads,
    review,
    save,
)
from mines.game import luck as luck_module
from tests import reference
from tests.every_draw import distribution
from tests.game.careful import next_cell, played_on
from tests.levels.brute import SHAPES, Model
from tests.rules.brute import VARIANTS, Variant
from tests.strategies import randoms

LUCKS = st.sampled_from(["fair", "strict"])


@settings(max_examples=200)
@given(randoms, LUCKS, st.sampled_from(["any", "safe"]))
def test_each_click_goes_as_the_luck_says_and_nothing_shown_changes(rng, luck, first_click):
    count = rng.randint(1, 5)
    game = Game.new(3, 4, count, seed=rng.random().hex(), luck=luck, first_click=first_click)
    while game.status == "playing":
        field, before = game.position.to_field(), game.layout
        safe, mines = reference.forced(field, count)
        hidden = sorted(reference.where(field, -1))
        cell = rng.choice(sorted(safe) if safe and rng.random() < 0.7 else hidden)
        hit = game.click(*cell).hit
        if cell in safe | mines or (safe and luck == "fair"):
            assert game.layout == before and bool(hit) == (cell in before.mines)
        else:
            assert bool(hit) == bool(safe)
        assert game.layout.mines in reference.layouts(field, count)
        after, opened = game.position.to_field(), reference.where(field, *range(9))
        if not hit:
            opened |= reference.flood(3, 4, game.layout.mines, cell)
        assert after == reference.field_of(3, 4, game.layout.mines, opened, [hit] if hit else [])


@pytest.mark.parametrize(("luck", "count", "cell"), [("fair", 3, (0, 2)), ("strict", 1, (1, 1))])
def test_the_mines_are_drawn_again_uniformly(luck, count, cell):
    start = Layout(2, 4, [(0, 1), (0, 2), (1, 3)][:count], start=(0, 0))

    def mines_after(rng):
        game = Game(start, luck=luck)
        game.click(0, 0)
        with patch.object(luck_module, "rng_for", lambda seed: rng):
            game.click(*cell)
        return game.layout.mines

    field = reference.field_of(2, 4, start.mines, {(0, 0)})
    fitting = [one for one in reference.layouts(field, count) if (cell in one) == (luck != "fair")]
    assert distribution(mines_after) == dict.fromkeys(fitting, Fraction(1, len(fitting)))


def test_each_guess_has_a_draw_of_its_own():
    game, seeds = Game.new(9, 9, 30, seed=1, luck="fair"), []
    with patch.object(luck_module, "rng_for", lambda seed: seeds.append(seed) or Random(seed)):
        played_on(game)
    assert len(set(seeds)) == len(seeds) > 2


@pytest.mark.parametrize("luck", ["fair", "strict"])
def test_a_careful_player_always_wins_and_the_review_agrees(luck):
    for seed in range(5):
        game = played_on(Game.new(9, 9, 24, seed=seed, luck=luck))
        found = review(game)
        guesses = [move for move in found.moves if move.kind == "guess"]
        assert (game.status, found.result, found.survival) == ("won", "won", 1)
        assert guesses and {(one.luck, one.risk, one.unavoidable) for one in guesses} == {
            (luck, 0, True)
        }


def test_the_same_seed_and_clicks_give_the_same_game_whatever_the_flags():
    def layout(seed, flags):
        game = Game.new(9, 9, 24, seed=seed, luck="fair", first_click="opening")
        while game.status == "playing":
            cell, flagged = next_cell(game), max(game.position.hidden)
            for _ in range(2 * flags):
                game.flag(*flagged)
            game.click(*cell)
        return game.layout

    assert layout(3, flags=False) == layout(3, flags=True) != layout(4, flags=False)


def test_a_seed_deals_the_first_board_that_it_deals_with_no_luck():
    games = [Game.new(9, 9, 10, seed=5, first_click="safe", luck=it) for it in ("plain", "fair")]
    assert games[0].click(4, 4) == games[1].click(4, 4) and games[0].layout == games[1].layout


def test_a_board_that_needs_no_guess_is_left_alone():
    board = generate(9, 9, 16, seed=1)
    game = Game(board, luck="strict")
    game.click(*board.start)
    assert played_on(game).status == "won" and game.layout == board


def test_a_start_that_was_not_clicked_is_dropped_since_it_may_become_a_mine():
    game = Game(Layout(1, 2, [(0, 1)], start=(0, 0)), luck="fair")
    game.click(0, 1)
    assert (game.status, game.layout) == ("won", Layout(1, 2, [(0, 0)]))


def test_a_chord_is_one_guess_and_loses_only_if_its_cells_cannot_all_be_safe():
    game = Game(Layout(2, 4, [(0, 1), (0, 3)], start=(0, 0)), luck="fair")
    game.click(0, 0), game.flag(1, 0)
    assert not game.chord(0, 0).hit and (1, 0) in game.layout.mines
    # The group has a mine, which is in neither cell for certain.
    level = Level(2, 3, [(1, 1)], shown=[(0, 0)], groups={"a": [(1, 0), (1, 1)]}, told=[])
    game = Game(level, luck="fair")
    game.flag(0, 1)
    assert game.chord(0, 0).hit == (1, 1) and game.layout.mines == level.mines


@pytest.mark.parametrize("kind", [*SHAPES, *VARIANTS])
def test_on_any_level_a_careful_player_wins_and_what_was_shown_stays(kind, tmp_path):
    for seed in range(4):
        if kind in SHAPES:
            level = loads(Model(Random(seed), kind).json())
        else:
            level = Level(**Variant(Random(seed), kind).arguments())
        game = Game(level, luck="strict", seed=seed)
        while game.status == "playing":
            before = game.position
            assert not played_on(game, 1).position.known_mines - before.known_mines
            assert before.readings.items() <= game.position.readings.items()
        save(game, tmp_path / "game.json")
        assert game.status == review(tmp_path / "game.json").result == "won"
        assert load(tmp_path / "game.json", want="position") == game.position


def test_when_time_runs_out_the_move_is_not_made_wherever_the_mines_are():
    for mine in (0, 0), (0, 2):
        game = Game(Layout(1, 4, [mine, (0, 3)], start=(0, 1)), luck="fair", timeout=0)
        game.click(0, 1)
        before = game.position, game.layout
        with pytest.raises(Timeout):
            game.click(0, 0)
        assert (game.position, game.layout) == before and len(review(game).moves) == 1


@pytest.mark.parametrize(
    "make",
    [
        lambda: Game.new(9, 9, 10, luck="kind"),
        lambda: Game.new(9, 9, 10, luck="fair", timeout=-1),
        lambda: Game.new(10**6, 10**6, 10, luck="fair"),
        lambda: Game(Layout(2, 2, []), seed=1),
        lambda: Game(Layout(2, 2, []), luck="fair", seed=1.5),
    ],
)
def test_bad_arguments_are_refused_before_the_first_click(make):
    with pytest.raises(InvalidInput):
        make()


def test_a_needless_guess_is_reviewed_by_its_luck():
    def last_move(luck):
        game = Game(Layout(1, 4, [(0, 0)], start=(0, 1)), luck=luck)
        game.click(0, 1), game.click(0, 2)
        return review(game)

    strict, fair = last_move("strict"), last_move("fair")
    assert (strict.loss, strict.survival, fair.survival) == ("needless-guess", 0, 0.5)
    assert "was a guess, which strict luck made a mine. (0, 3) was safe" in strict.verdict


def test_a_sealed_guess_can_be_avoided_by_waiting_until_it_is_the_last():
    def last_move(luck):
        game = Game(Level(1, 5, [(0, 0)], shown=[(0, 1)], holes=[(0, 3)]), luck=luck)
        game.click(0, 0)
        return review(game).moves[-1]

    plain, fair = last_move("plain"), last_move("fair")
    assert plain.sealed and plain.unavoidable and fair.risk == 0.5
    assert not fair.sealed and not fair.unavoidable


@settings(max_examples=300)
@given(randoms, LUCKS)
def test_a_chord_is_one_guess_at_those_of_its_cells_that_are_in_doubt(rng, luck):
    count = rng.randint(2, 4)
    game = Game.new(3, 4, count, seed=rng.randrange(99), luck=luck, first_click="safe")
    game.click(*rng.choice(reference.cells(3, 4)))
    field = played_on(game, rng.randint(0, 2)).position.to_field()
    cell, before = rng.choice(sorted(game.position.clues)), game.layout
    around = reference.around(cell) & game.position.hidden
    flags = rng.sample(sorted(around), game.position.clues[cell])
    if game.status == "won" or not (targets := around.difference(flags)):
        return
    for flag in flags:
        game.flag(*flag)
    safe, fitting = reference.forced(field, count)[0], reference.layouts(field, count)
    if not safe:
        loses = all(targets & mines for mines in fitting)
    else:
        loses = bool(targets - safe if luck == "strict" else targets & before.mines)
    assert bool(game.chord(*cell).hit) == loses and game.layout.mines in fitting
    assert review(game).result == game.status.replace("playing", "unfinished")


def test_another_seed_draws_other_mines_on_the_same_board():
    games = [
        Game(Layout(9, 9, [(4, col) for col in range(9)]), luck="fair", seed=n) for n in (1, 2)
    ]
    assert all(game.click(4, 4) for game in games) and games[0].layout != games[1].layout


def test_with_no_total_told_the_mines_are_drawn_at_the_boards_own_density():
    game = Game(Level(30, 30, reference.cells(18, 30), told=[]), luck="fair", seed=1)
    game.click(0, 0)
    assert 480 < len(game.layout.mines) < 600


def test_a_liar_goes_on_telling_the_same_lie_and_hidden_ones_lie_either_way():
    mines = [cell for cell in reference.cells(5, 5) if sum(cell) % 3 == 1]
    for seed in range(5):
        game, seen = Game(Level(5, 5, mines, numbers="liar"), luck="fair", seed=seed), {}
        while game.status == "playing":
            assert seen.items() <= (seen := played_on(game, 1).position.clues).items()
        assert game.status == "won" and 0 < len(game.layout.low) < len(seen)


def test_a_safe_cell_in_a_chord_does_not_excuse_the_guess_beside_it():
    pair = {"pair": [(0, 1), (1, 0)]}
    level = Level(2, 3, [(0, 1)], shown=[(0, 0)], unnumbered=[(1, 2)], groups=pair)
    game = Game(level, luck="strict")
    game.click(1, 2), game.flag(0, 1)
    assert game.chord(0, 0).hit == (1, 0)


def test_a_review_says_what_luck_spared_and_gives_no_chance_of_it():
    game = Game(Layout(1, 3, [(0, 0)], start=(0, 1)), luck="fair")
    game.click(0, 1), game.click(0, 0)
    assert review(game).verdict.endswith("avoided. Luck made 1 needed guess safe.")
