"""A stuck player, in a browser."""

from random import Random

import pytest

from tests import reference
from tests.render.browser import IN_A_BROWSER
from tests.serve.running import SERVED, eventually
from tests.serve.test_api import sample
from tests.tools import needs

pytestmark = [*SERVED, *IN_A_BROWSER]


def test_a_hint_comes_in_stages_and_the_next_follows_a_move(site):
    site.paste(sample("midgame.mines"))
    site.says("Look at the 2 at (3, 10) and the 3 at (4, 10).")
    assert site.drawn() == {"clue": {(3, 10), (4, 10)}}
    site.press("How")
    site.says("1-2-1")
    assert site.drawn() == {"clue": {(3, 10), (4, 10)}}
    site.press("The move")
    site.says("(2, 11) is safe.")
    assert site.drawn() == {"clue": {(3, 10), (4, 10)}, "safe": {(2, 11)}, "mine": {(5, 11)}}
    site.point_at((2, 11))
    site.press("1")
    site.says("(6, 10) and (6, 11) are safe.")
    assert (2, 11) in site.cells("c1") and site.drawn()["safe"] == {(6, 10), (6, 11)}


def test_an_old_hint_is_never_marked_on_a_changed_board(desktop):
    desktop.paste(sample("midgame.mines"))
    desktop.press("The move")
    desktop.says("(2, 11) is safe.")
    desktop.keys("ArrowDown")
    # No answer comes, and no timer runs, so only the change itself can clear the marks.
    desktop.page.evaluate("""() => {
      const plain = fetch;
      const never = new Promise(() => {});
      window.fetch = (path, body) => (path === "/site/hint" ? never : plain(path, body));
      window.setTimeout = () => 0;
    }""")
    desktop.keys("5")
    eventually(lambda: desktop.cells("c5"))
    assert not desktop.drawn()


def test_a_cell_is_argued_line_by_line_or_shown_in_two_layouts(site):
    site.paste(sample("midgame.mines"))
    site.says("safe move")
    site.point_at((0, 11))
    site.says("(0, 11) is safe.")
    assert site.page.locator("#left.lit").count() == 1
    site.press("↓ Next line")
    assert "safe" not in site.drawn() and not site.page.locator("#left.lit").count()
    site.point_at((0, 8))
    site.says("(0, 8) is not forced.")
    assert (0, 8) in site.drawn()["pick"] and site.page.locator("#rivals > svg").count() == 2
    site.point_at((0, 6))
    site.says("(0, 6) shows 1.")
    assert site.drawn() == {"clue": {(0, 6)}, "among": {(0, 7), (1, 7)}}
    site.press("Back to the hint")
    site.says("safe move")


def test_chances_and_the_guess_are_switched_on_and_follow_a_move(site):
    site.paste(sample("fifty-fifty.mines"))
    site.says("No cell is forced safe.")
    site.page.check("#chances")
    site.page.check("#guess")
    site.says("50%50%", ".chances")
    site.says("at a risk of 50.0%", "#about-guess")
    assert site.drawn()["guess"] < {(0, 2), (1, 2)}
    site.page.uncheck("#chances")
    assert site.page.evaluate("getComputedStyle(document.querySelector('.chances')).opacity") == "0"
    site.page.check("#chances")
    site.point_at((0, 2))
    site.press("1")
    site.says("Every safe cell is open.")
    site.says("No guess is needed.", "#about-guess")
    site.page.wait_for_selector(".chances text", state="detached")
    assert "guess" not in site.drawn()


def test_each_chance_is_that_of_the_position_as_it_now_is(desktop):
    def shown():
        return sorted(desktop.page.locator(".chances text").all_text_contents())

    desktop.paste("[[-1, -1, -1, -1], [1, -1, -1, -1]]")
    desktop.page.check("#chances")
    eventually(lambda: shown() == ["20%"] * 4 + ["33%"] * 3)
    desktop.point_at((1, 0))
    desktop.press("2")
    eventually(lambda: shown() == ["20%"] * 4 + ["67%"] * 3)


def test_an_empty_board_is_typed_and_a_slip_is_marked(desktop):
    desktop.press("New…")
    for name, value in ("rows", "2"), ("cols", "3"):
        desktop.page.fill(f"#new-form [name={name}]", value)
    desktop.press("Create")
    desktop.page.wait_for_selector("#board:focus")
    desktop.keys("Space", "Space", "Space", "1", "2", "0")
    desktop.says("This position is impossible.")
    assert desktop.drawn() == {"broken": {(1, 1), (1, 2)}}
    desktop.keys("1", "h", "h")
    desktop.says("(0, 1) is safe.")
    desktop.keys("ArrowUp", "Enter")
    desktop.says("(0, 2) is a mine.")
    desktop.page.fill("#total", "1")
    desktop.keys("Enter")
    desktop.says("together with the total")


@needs("PIL")
def test_a_refused_picture_is_two_clicks_from_a_hint(site):
    from tests.vision import skins
    from tests.vision.test_doubts import PITCH, scribble

    rows = skins.game(Random(1), 9, 9)
    image = skins.screenshot(rows, skins.SKINS["paper"], PITCH)
    covers = sorted(reference.where(rows, "#"))
    for cell in covers[0], covers[-1]:
        scribble(skins, image, cell, "47")
    site.drop("shot.png", skins.saved(image), kind="paste")
    site.says("2 cells are in doubt.")
    site.page.reload()
    site.says("2 cells are in doubt.")
    assert site.drawn() == {"doubt": {covers[0], covers[-1]}}
    assert site.page.is_visible("#shot-image") and site.page.is_visible("#loupe")
    assert site.page.evaluate("document.querySelector('#shot-image').naturalWidth") == 9 * PITCH
    site.press("Hidden")
    site.says("1 cell is in doubt.")
    assert site.drawn(".cursor") == {"chosen": {covers[-1]}}
    site.press("Hidden")
    site.says("There is a safe move.")
    assert site.cells("c2") == set(reference.where(rows, "2"))
    site.press("Use 10")
    site.page.wait_for_selector("#usual-total", state="hidden")
    assert "%22total%22%3A10" in site.link()


def test_a_saved_game_opens_its_review(site):
    site.drop("lost.json", sample("games/lost.json").encode())
    review = site.page.frame_locator("#viewer iframe")
    assert review.locator("#verdict").inner_text().startswith("Lost to a mistake.")
    review.locator("#first").click()
    assert review.locator("#count").inner_text() == "Step 1 of 5"
    site.press("Close")
    site.press("See the review")
    assert "Lost" in review.locator("#verdict").inner_text()


@needs("ms_toollib")
def test_a_binary_replay_opens_its_review(desktop):
    from tests.formats.test_replays import LOST, evf

    desktop.drop("game.evf", evf(LOST, marks=False))
    assert "(2, 4)" in desktop.page.frame_locator("iframe").locator("#verdict").inner_text()


def test_the_review_is_offered_only_with_its_own_game(desktop):
    desktop.drop("lost.json", sample("games/lost.json").encode())
    desktop.press("Close")
    desktop.press("Undo")
    desktop.says("Stuck in a game?")
    assert not desktop.page.is_visible("#show-review")


def test_the_focus_never_swallows_a_key_a_paste_or_a_total(desktop):
    page = desktop.page
    page.click("#total")
    page.evaluate("(text) => navigator.clipboard.writeText(text)", sample("midgame.mines"))
    desktop.keys("Control+v")
    desktop.says("safe move")
    assert page.input_value("#total") == "16"
    for cell in (0, 3), (0, 7), (0, 8):  # the first is a number, and takes no flag
        page.mouse.click(*desktop.middle(cell), button="right")
    desktop.point_at((0, 6))
    desktop.press("Undo")
    desktop.keys("Space")
    assert desktop.board().symbol_rows()[0] == "000111#F####"


def test_what_cannot_be_read_can_be_explained(desktop):
    desktop.paste("a a a\nb c b")
    desktop.says("--symbols", "#open-error")
    desktop.page.fill("[name=symbols]", "a=hidden,b=1,c=2")
    desktop.page.click("#read")
    desktop.says("There is a safe move.")
    assert desktop.cells("c2") == {(1, 1)}


@pytest.mark.parametrize("text", [None, "https://puzz.link/p?mines/3/2/i121"])
def test_the_example_and_a_games_link_have_a_hint(desktop, text):
    desktop.paste(text) if text else desktop.press("Try an example")
    desktop.says("There is a safe move.")
