"""Each figure and each claim of a review stands beside the click that it is about."""

import json
import re
from unittest.mock import patch

import pytest

from mines import Game, Layout, Timeout, loads, review, save
from mines.postgame import judge
from mines.postgame.judge import Click
from mines.postgame.verdict import verdict
from mines.render.reviewed import review_page

FIRST = Click((0, 0), ((0, 0),), "first", 0.0)
BLUNDER = Click((0, 9), ((0, 9),), "blunder", 1.0)
UNJUDGED = Click((0, 8), ((0, 8),), "unjudged")


def guess(col, risk):
    return Click((0, col), ((0, col),), "guess", risk, unavoidable=True)


@pytest.mark.parametrize(
    ("result", "clicks", "ending"),
    [
        ("lost", [FIRST, BLUNDER], "certain to hit a mine. No cell was safe."),
        ("lost", [FIRST, guess(1, 0.2)], "at a risk of 20.0%. No cell was safe."),
        (
            "lost",
            [guess(1, 0.2), BLUNDER],
            "Earlier, the player survived a guess at (0, 1). "
            "The chance of getting past that earlier guess was 80.0%.",
        ),
        (
            "lost",
            [guess(1, 0.2), guess(2, 0.5), BLUNDER],
            "Earlier, the player survived 2 guesses. "
            "The chance of getting past those earlier guesses was 40.0%.",
        ),
        (
            "lost",
            [guess(1, 0.2), guess(2, 0.5)],
            "Earlier, the player survived a guess at (0, 1). "
            "The chance of getting past that earlier guess and the losing one too was 40.0%.",
        ),
        ("lost", [guess(1, 0.2), UNJUDGED], "was not judged. 1 click could not be judged in time."),
        ("won", [guess(1, 0.2)], "The chance of surviving the guess was 80.0%."),
        ("won", [guess(1, 0.5)] * 20, "The chance of surviving all 20 guesses was under 0.1%."),
        ("won", [guess(1, 1e-6)], "The chance of surviving the guess was over 99.9%."),
        (
            "won",
            [FIRST, UNJUDGED],
            "Won, with no guess among the clicks that were judged. "
            "1 click could not be judged in time.",
        ),
    ],
)
def test_a_chance_of_survival_says_which_clicks_it_is_for(result, clicks, ending):
    assert verdict(result, clicks, ()).endswith(ending)


def frames_of(page):
    data = json.loads(re.search(r'type="application/json">(.*?)</script>', page)[1])
    return data["frames"], data["symbols"]


def test_the_page_keeps_an_earlier_guess_apart_from_a_blunder(cli, tmp_path):
    game = Game(Layout(1, 7, [(0, 0), (0, 3), (0, 6)]))
    for col in 1, 2, 0:
        game.click(0, col)
    save(game, tmp_path / "game.json")
    said = cli("review", "game.json", "--html", "page.html").out.splitlines()
    page = (tmp_path / "page.html").read_text()
    _, lucky, blunder, end = (frame["text"] for frame in frames_of(page)[0])
    assert "(0, 2) was a guess, at a risk of 50.0%" in lucky and said[1] == f"Click 2: {lucky}"
    assert "(0, 0) was certain to hit a mine" in blunder
    assert "%" not in blunder.partition("The bot would")[0]
    assert end == said[0] and end.endswith("getting past that earlier guess was 50.0%.")
    assert f'id="verdict">{end}<' in page


def test_the_page_shows_the_flags_and_the_numbered_mines_that_the_player_saw(tmp_path):
    level = {"format": "mines", "version": 2, "shape": "square", "rows": 1, "cols": 7}
    level |= {"mines": [[0, 0], [0, 2], [0, 6]], "numbered_mines": [[0, 0], [0, 2]]}
    level["moves"] = [
        ["flag", 0, 0],
        ["flag", 0, 6],
        ["click", 0, 1],
        ["flag", 0, 2],
        ["click", 0, 3],
    ]
    (tmp_path / "game.json").write_text(json.dumps(level))
    frames, _ = frames_of(review_page(review(tmp_path / "game.json"), ""))
    assert [frame["left"] for frame in frames] == [1, 0, 0]
    assert [[place for place, _ in frame["changes"]] for frame in frames] == [[1, 2], [3], []]


def test_the_safe_cell_that_is_named_is_a_near_one_even_if_no_reason_is_found():
    position = loads("# " * 30 + "1 X", total=1)
    with patch.object(judge, "reason_for", side_effect=Timeout):
        [click] = review(position).moves
    assert (click.kind, click.safe_cell, click.reason) == ("guess", (0, 28), None)


def test_a_flag_that_is_provably_right_is_not_proved_again():
    bare, flagged = (review(loads(f"1 {cell} 1 # # X", total=2)).moves[0] for cell in "#F")
    assert bare.safe_cell == flagged.safe_cell == (0, 3)
    assert "(0, 0)" in bare.reason and "(0, 0)" not in flagged.reason
