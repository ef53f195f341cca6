"""The page of a reviewed game."""

import pickle
from unittest.mock import patch

from mines import Game, Layout, Level, Timeout, loads, review
from mines.postgame import judge
from mines.render.reviewed import review_page
from tests.render.browser import (
    CUT_OFF,
    IN_A_BROWSER,
    cell_on,
    drawn,
    is_in_sight,
    on_each_screen,
)

pytestmark = IN_A_BROWSER


def played(board, *moves):
    game = Game(board)
    for action, *cell in moves:
        assert getattr(game, action)(*cell)
    return review_page(review(game), "")


@on_each_screen
def test_it_opens_at_the_mistake_with_the_missed_cell_marked(show, root, size):
    html = review_page(review(root / "puzzles/games/lost.json"), "")
    page = show(html, size=size)
    marks = drawn(page)
    assert marks["click"] == {(6, 3)} and marks["better"] == marks["safe"] == {(6, 5)}
    assert "(6, 3) was a guess" in page.inner_text("#reason") and is_in_sight(page, "#reason")
    assert page.inner_text("#argument h2") == "Why (6, 5) was safe"
    assert page.evaluate(CUT_OFF) == []
    assert show(html, "#step=1").inner_text("#count") == "Step 1 of 5"


def test_a_game_that_was_not_lost_opens_at_a_needless_guess_or_else_at_its_end(show):
    row = Layout(1, 7, [(0, 0), (0, 3), (0, 6)])
    page = show(played(Layout(1, 5, [(0, 0)]), ("click", 0, 1), ("click", 0, 2)))
    assert page.inner_text("#count") == "Step 2 of 3" and drawn(page)["click"] == {(0, 2)}
    assert show(played(row, ("click", 0, 1))).inner_text("#count") == "Step 2 of 2"
    assert show(played(row, ("flag", 0, 1))).inner_text("#count") == "Step 1 of 1"


def test_the_missed_cell_is_marked_even_if_no_reason_was_found(show):
    with patch.object(judge, "reason_for", side_effect=Timeout):
        found = review(loads("1 X 1 # #", total=1))
    assert found.moves[0].kind == "blunder"
    marks = drawn(show(review_page(found, "")))
    assert marks == {"click": {(0, 1)}, "better": {(0, 3)}, "safe": {(0, 3)}}


def test_a_better_guess_is_marked(show):
    found = review(loads("X 1 # # # # #", total=2))
    assert drawn(show(review_page(found, "")))["better"] == {found.moves[0].safest[0]}


def test_flags_that_change_after_the_last_click_are_shown(show):
    moves = ("click", 0, 1), ("flag", 0, 5), ("click", 0, 2), ("flag", 0, 5)
    row = Layout(1, 7, [(0, 0), (0, 3), (0, 6)])
    page = show(played(row, *moves, ("flag", 0, 0), ("flag", 0, 4)), "#step=2")
    assert drawn(page, ".cells")["c11"] == {(0, 5)}
    page.click("#last")
    assert drawn(page, ".cells")["c11"] == {(0, 0), (0, 4)} and drawn(page) == {"wrong": {(0, 4)}}
    assert page.inner_text("#left") == "Mines left: 1"
    for cell, note in ((0, 0), "the player's flag"), ((0, 5), "still covered"):
        cell_on(page, cell).click()
        assert note in page.inner_text("#reason") and drawn(page)["chosen"] == {cell}


def test_a_blunder_is_shown_to_have_been_a_mine(show):
    page = show(review_page(review(loads("1 X 1 # #", total=2)), ""))
    headings = page.locator("#argument h2").all_inner_texts()
    assert headings == ["Why (0, 1) was a mine", "Why (0, 3) was safe"]
    page.keyboard.press("n")
    assert page.inner_text("[aria-current]").endswith("so (0, 1) is a mine.")
    assert drawn(page) == {"mine": {(0, 1)}, "clue": {(0, 0)}}


def test_a_chord_that_could_not_have_been_all_safe_says_why(show):
    level = Level(2, 3, [(0, 0), (1, 0)], shown=[(0, 1)], groups={"red": [(0, 0), (0, 2)]}, told=[])
    page = show(played(level, ("flag", 1, 0), ("flag", 1, 1), ("chord", 0, 1)))
    assert page.inner_text("#argument h2") == "Why (0, 2) was a mine, if (0, 0) was safe"
    assert "red tiles" in page.inner_text("#argument li") and drawn(page)["wrong"] == {(1, 1)}


def test_a_review_from_a_released_pickle_has_a_page(show, root):
    saved = pickle.loads((root / "tests/fixtures/types-v2.pickle").read_bytes())
    reviews = [pickle.loads(data) for name, data in saved.items() if "review" in name]
    assert reviews and all(show(review_page(found, "")).inner_text("#reason") for found in reviews)
