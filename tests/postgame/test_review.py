import csv
import json
import struct
from fractions import Fraction
from pathlib import Path
from unittest.mock import patch

import pytest
from hypothesis import given, settings

from mines import (
    Game,
    InvalidInput,
    Layout,
    best_move,
    checkio,
    load,
    loads,
    referee,
    review,
    save,
    winrate,
)
from tests import reference
from tests.formats.test_formats import SAVE
from tests.strategies import dealt, random_layout, randoms
from tests.tools import needs


@given(randoms)
@settings(max_examples=200)
def test_each_click_is_judged_as_brute_force_judges_it(rng):
    layout = random_layout(rng, 3, 4, 0.4, least=2)
    game, cells, expected, survival = Game(layout), reference.cells(layout.rows, layout.cols), [], 1
    for _ in range(25):
        field, flags, cell = game.position.to_field(), game.flags, rng.choice(cells)
        action = rng.choice(["click", "click", "flag", "chord"])
        if not getattr(game, action)(*cell) or action == "flag":
            continue
        hidden, fitting = reference.where(field, -1), reference.layouts(field, game.total)
        opened = {cell} if action == "click" else reference.around(cell) & hidden - flags
        risk = Fraction(sum(bool(mines & opened) for mines in fitting), len(fitting))
        kind = "first" if not expected else {0: "safe", 1: "blunder"}.get(risk, "guess")
        survival *= 1 - risk * (kind == "guess")
        wrong = reference.around(cell) & flags - layout.mines if action == "chord" else set()
        expected.append((cell, kind, risk, hidden.difference(*fitting), wrong))
    found = review(game)
    assert found.result == {"playing": "unfinished"}.get(game.status, game.status)
    assert found.survival == pytest.approx(survival)
    for click, (cell, kind, risk, safe, wrong) in zip(found.moves, expected, strict=True):
        assert (click.cell, click.kind, set(click.wrong_flags)) == (cell, kind, wrong)
        if kind != "first":
            assert click.risk == pytest.approx(float(risk))
            assert click.safe_cell in (safe or {None})
            assert click.unavoidable == (kind == "guess" and (click.sealed or not safe))


@given(randoms)
@settings(max_examples=300)
def test_a_sealed_guess_stays_one_whatever_else_is_opened(rng):
    layout = random_layout(rng, 3, 4, 0.4, least=2)
    game = Game(layout)
    game.click(*layout.start)
    field = game.position.to_field()
    if (
        game.click(*(cell := rng.choice(reference.cells(layout.rows, layout.cols))))
        and review(game).moves[-1].sealed
    ):
        for mines in reference.layouts(field, game.total):
            assert cell not in reference.play(layout.rows, layout.cols, mines, layout.start, True)


def lost(text, total):
    return review(loads(text, total=total))


def test_the_verdict_leads_with_the_losing_click():
    assert lost("X # #\n1 2 1", 2).verdict.startswith(
        "Lost to a mistake. The click at (0, 0) was certain to hit a mine. (0, 1) was safe. The "
    )
    assert "a better guess, at 25.0%" in lost("X 1 # # # # #", 2).verdict
    sealed = lost("X 1 1 #\n# 1 1 #", 2)
    assert sealed.moves[0].sealed and "could never have been avoided" in sealed.verdict


def test_a_sealed_fifty_fifty_is_no_mistake_though_a_cell_was_safe():
    [click] = lost("X 1 0 #\n# 1 0 #", 1).moves
    assert (click.kind, click.risk, click.safe_cell, click.unavoidable) == (
        "guess",
        0.5,
        (0, 3),
        True,
    )


def test_the_mines_that_a_loss_shows_are_no_evidence(cli):
    [click] = cli("review", "-", "--total", 2, "--json", stdin="X 1 1 *\n# 1 1 #\n").json["moves"]
    assert (click["cell"], click["risk"]) == ([0, 0], 0.5)
    assert cli("review", "puzzles/midgame.mines").status == 2


def test_a_click_that_takes_too_long_is_left_unjudged(cli):
    ran = cli("review", "puzzles/games/lost.json", "--timeout", 0, "--json")
    assert ran.status == 3 and ran.json["survival"] is None
    assert (ran.json["moves"][-1]["kind"], ran.json["moves"][-1]["risk"]) == ("unjudged", None)


def test_tathams_save_is_a_game(cli):
    moves = cli("review", "-", "--json", stdin=SAVE.replace("STATEPOS:1:3", "STATEPOS:1:4")).json[
        "moves"
    ]
    assert [(move["cell"], move["kind"]) for move in moves] == [([0, 1], "first"), ([2, 2], "safe")]


def evf(layout, clicks, side=16):
    """A replay in version 3 of the EVF format, written from its description."""
    bits = "".join("01"[cell in layout.mines] for cell in reference.cells(layout.rows, layout.cols))
    bits += "0" * (-len(bits) % 8)
    data = struct.pack(
        ">5BHB2H", 3, 0, 0, layout.rows, layout.cols, len(layout.mines), side, 0, 1
    ) + (5000).to_bytes(3, "big")
    data += b"".join(text + b"\0" for text in (b"test 1.0", b"", b"", b"", b"1", b"2", b"", b""))
    data += int(bits, 2).to_bytes(len(bits) // 8, "big")
    for number, (button, row, col) in enumerate(clicks):
        for event in {"left": (2, 3), "right": (4, 5), "both": (2, 9, 3, 5)}[button]:
            data += (
                bytes([event])
                + (100 * number).to_bytes(3, "big")
                + struct.pack(">2H", col * side + 8, row * side + 8)
            )
    return data + b"\xff"


@needs("ms_toollib")
@pytest.mark.parametrize("last", [[("left", 3, 0)], [("right", 3, 2), ("both", 2, 2)]])
def test_a_lost_replay_is_read_and_a_cut_one_is_refused(cli, last):
    layout = Layout(8, 8, [(0, 4), (2, 3), (3, 0), (3, 4), (6, 6)], start=(0, 1))
    Path("game.evf").write_bytes(data := evf(layout, [("left", 0, 1), *last]))
    assert load("game.evf") == loads(data) == layout
    found = cli("review", "game.evf", "--json").json
    assert found["result"] == "lost" and [move["cell"] for move in found["moves"]] == [
        [0, 1],
        [*last[-1][1:]],
    ]
    assert found["moves"][-1]["wrong_flags"] == [[3, 2]] * (len(last) - 1)
    for cut in data[:30], b"":
        Path("game.evf").write_bytes(cut)
        ran = cli("review", "game.evf")
        assert ran.status == 2 and "cut short or damaged" in ran.err


def test_a_replay_names_the_extra_that_it_needs():
    with (
        patch("mines.formats.replays.replay.find_spec", lambda _: None),
        pytest.raises(InvalidInput, match="`replays` extra"),
    ):
        loads(b"*rmv\0\1")


@pytest.mark.parametrize(
    "strategy", [[], ["--strategy", "mines:checkio"], ["--strategy", "mines:best_move", "--assist"]]
)
def test_winrate_saves_its_lost_games_and_a_row_for_each(cli, strategy):
    cli(
        "winrate",
        "7x7",
        "--mines",
        11,
        "-n",
        12,
        "--save-lost",
        "lost",
        "--csv",
        "games.csv",
        *strategy,
    )
    with open("games.csv") as file:
        rows = {row["seed"].replace("/", "-"): row for row in csv.DictReader(file)}
    ran = cli("review", "lost", "--json")
    reviews = {
        Path(found["name"]).stem[5:]: found for found in map(json.loads, ran.out.splitlines())
    }
    assert (
        len(rows) == 12
        and reviews.keys() == {seed for seed in rows if rows[seed]["result"] == "lost"} != set()
    )
    for seed, found in reviews.items():
        assert found["result"] == "lost"
        assert int(rows[seed]["guesses"]) == sum(move["kind"] == "guess" for move in found["moves"])
    assert f"{len(reviews)} games: " in ran.err


def test_either_kind_of_bot_plays_in_both_places():
    layout = dealt(6, 6, 3, 1)
    assert referee(layout, player=best_move).moves[:1] and referee(
        layout, player=lambda view: min(view.hidden)
    ).moves[0] == (False, 0, 0)
    assert winrate(6, 6, 4, games=10, strategy=checkio) == winrate(
        6, 6, 4, games=10, strategy=lambda view: checkio(view.to_field())
    )
    with pytest.raises(AttributeError, match="Position"):
        winrate(6, 6, 9, games=1, strategy=lambda view: view.nonsense)


def test_a_game_is_saved_with_its_moves(tmp_path):
    played = []
    winrate(7, 7, 11, games=3, on_game=played.append)
    save(played[0].game, tmp_path / "game.json")
    assert review(tmp_path / "game.json") == review(played[0].game)
    dealt_again = Game.new(7, 7, 11, seed=played[0].seed, first_click="safe")
    dealt_again.click(0, 0)
    assert dealt_again.layout == played[0].game.layout


def test_a_loss_at_a_cell_that_cannot_be_a_mine_is_a_contradiction(cli):
    assert cli("review", "-", stdin="# X #\n1 2 1").status == 2


def test_a_guess_that_another_could_settle_is_not_sealed():
    [click] = review(loads("1 X #\n# # #\n# # #").with_total(2)).moves
    assert click.unavoidable and not click.sealed


def test_an_unfinished_game_names_its_wrong_flags():
    game = Game(Layout(1, 4, [(0, 1)]))
    game.click(0, 0)
    game.flag(0, 3)
    assert "The flag at (0, 3) was wrong." in review(game).verdict
