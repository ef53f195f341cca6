"""An author, in a browser."""

import json

import pytest

import mines
from tests.render.browser import IN_A_BROWSER
from tests.serve.running import SERVED, eventually
from tests.serve.test_api import sample

pytestmark = [*SERVED, *IN_A_BROWSER]


def designing(site, name=None):
    site.press("Design")
    site.says("There are no mines yet.")
    if name:
        site.paste(sample(name))
        site.says("guess")
    return site


def test_the_verdict_follows_each_stroke(site):
    designing(site).drag((5, 2), (5, 6))
    site.says("No cell is open yet")
    assert site.cells("c9") == {(5, col) for col in range(2, 7)}
    site.press("Open")
    site.point_at((9, 0))
    site.says("No guess is needed.")
    graded = mines.grade(site.board())
    site.says(f"Score {graded.score:g}")
    site.press("Mine")
    for cell in (0, 1), (1, 0), (2, 2):
        site.point_at(cell)
    site.says("4 cells cannot be decided")
    assert site.drawn() == {"stuck": {(0, 0), (0, 1), (1, 0), (1, 1)}}
    site.press("Colour")
    site.press("blue")
    site.page.wait_for_timeout(100)  # for the board to make room for the colours
    place = site.middle((0, 0))
    site.point_at((0, 0))
    site.says("No guess is needed.")
    assert site.middle((0, 0)) == place
    waves = mines.grade(site.board()).techniques["one-clue"]
    site.says(f"One clue \N{MULTIPLICATION SIGN} {waves}")
    site.press("No number")
    site.point_at((7, 7))
    site.press("Hole")
    site.drag((9, 8), (9, 9))
    eventually(lambda: site.cells("hole") == {(9, 8), (9, 9)})
    site.press("Undo")
    eventually(lambda: not site.cells("hole"))
    mined = [(0, 1), (1, 0), (2, 2), *((5, col) for col in range(2, 7))]
    options = {"shown": [(9, 0)], "unnumbered": [(7, 7)], "groups": {"blue": [(0, 0)]}}
    assert site.board() == mines.Level(10, 10, mined, **options)


def test_a_level_is_made_with_the_keys_and_the_settings(desktop):
    page = designing(desktop).page
    page.select_option("#settings [name=shape]", "hex")
    for name, value in ("rows", "5"), ("cols", "4"):
        page.fill(f"#settings [name={name}]", value)
        desktop.keys("Enter")
    page.check("[name=told][value=rows]")
    page.select_option("[name=numbers]", "liar")
    desktop.says("one more or one less", "#rules")
    page.focus("#board")
    desktop.keys("ArrowDown", "Shift+ArrowDown", "Shift+ArrowDown", "ArrowRight", "o")
    desktop.keys("ArrowRight", "h", "ArrowRight", "l")
    eventually(lambda: desktop.drawn().get("locked") == {(2, 3)})
    level = desktop.board()
    assert (level.shape, level.rows, level.cols, level.told) == ("hex", 5, 4, ("total", "rows"))
    assert (level.mines, level.shown, level.holes) == ({(0, 0), (1, 0), (2, 0)}, {(2, 1)}, {(2, 2)})
    page.click("[name=rules][value=quad]")
    desktop.says("quad", "#notices")
    eventually(lambda: not page.is_checked("[name=rules][value=quad]"))


def test_mines_that_break_a_rule_are_marked_and_generate_obeys_it(site):
    designing(site).page.check("[name=rules][value=connected]")
    for cell in (0, 0), (5, 5), (6, 6):
        site.point_at(cell)
    eventually(lambda: len(site.cells("c9")) == 3)
    site.says("The mines break a rule.")
    assert site.drawn() == {"breach": {(0, 0)}}
    site.press("Lock")
    site.point_at((0, 0))
    site.press("Generate")
    site.says("Generated from seed 1.")
    site.press("Accept")
    site.says("Score")
    level = site.board()
    assert mines.verify(level) and level.rules == ("connected",)
    assert len(level.mines) == 20 and (0, 0) in level.mines


@pytest.mark.parametrize("by", ["reveal", "move"])
def test_a_mend_is_shown_before_it_is_accepted(site, by):
    before = designing(site, "needs-guess.mines").board()
    site.page.select_option("[name=by]", by)
    site.press("Mend")
    site.says("No guess is needed.")
    mended = mines.fix(before, by=by, seed=1)
    shown = getattr(mended, "shown", set()) - {before.start}
    assert site.drawn()["changed"] == before.mines ^ mended.mines | shown
    site.press("Discard")
    site.says("It needs a guess.")
    assert site.board() == before
    site.press("Mend")
    site.press("Accept")
    site.says("No guess is needed.")
    assert site.board() == mended


def test_it_is_played_and_stepped_through(site):
    level = designing(site, "levels/colours.mines").board()
    [safe, *_], [mine, *_] = sorted(mines.deduce(level).safe), sorted(level.mines - level.shown)
    site.press("Play it")
    site.says("to open.")
    assert safe in site.cells("c10") and mine in site.cells("c10")
    site.point_at(safe)
    eventually(lambda: safe not in site.cells("c10"))
    site.point_at(mine)
    site.says(f"Lost: {mine} was a mine.")
    site.press("Undo")
    site.says("to open.")
    site.press("Place flags")
    site.point_at(mine)
    eventually(lambda: site.cells("c11") == {mine})
    site.press("Back to the design")
    site.press("Step through")
    solution = site.page.frame_locator("#viewer iframe")
    solution.locator("#last").click()
    assert solution.locator("#reason").inner_text() == "Every safe cell is open."
    site.press("Close")
    assert site.board() == level


@pytest.mark.parametrize(
    ("name", "format"), [("triangles.puz", "json"), ("colours.mines", "tametsi")]
)
def test_it_is_saved_with_a_certificate_that_checks(site, cli, name, format):
    designing(site, f"levels/{name}").press("Save…")
    site.page.select_option("#save-format", format)
    assert "tatham" not in site.page.inner_text("#save-format")
    for button in "Save the level", "Save its certificate":
        with site.page.expect_download() as saved:
            site.press(button)
        saved.value.save_as(saved.value.suggested_filename)
    ran = cli(*site.page.inner_text("#check-command").split()[1:], "--json")
    assert ran.json == {"valid": True, "solvable": True, "fault": None}


def test_what_is_lost_or_cannot_be_done_is_said(desktop):
    page = designing(desktop, "levels/colours.mines").page
    desktop.press("Mend")
    desktop.says("There is nothing to change", "#notices")
    page.fill("[name=mines]", "999")
    desktop.keys("Enter")
    desktop.says("999 mines do not fit", "#notices")
    page.select_option("#settings [name=shape]", "hexcells")
    desktop.says("no place for 4 mines and 1 open cell", "#notices")


def test_a_late_answer_never_replaces_a_newer_one(desktop):
    """The first verdict is held back inside the page, where dropping its request cannot stop it."""
    designing(desktop, "needs-guess.mines").page.evaluate("""() => {
      const plain = fetch;
      window.fetch = async (path, options) => {
        if (path !== "/site/verdict" || window.release) return plain(path, options);
        const response = await plain(path, { ...options, signal: null });
        await new Promise((resolve) => (window.release = resolve));
        return response;
      };
    }""")
    desktop.press("Lock")
    desktop.point_at((0, 0))
    eventually(lambda: desktop.page.evaluate("Boolean(window.release)"))
    desktop.says("Working it out", "#headline")
    assert "stuck" not in desktop.drawn()
    desktop.paste(sample("beginner.mines"))
    desktop.says("Score")
    desktop.page.evaluate("release(), new Promise((resolve) => setTimeout(resolve, 200))")
    assert "No guess" in desktop.page.inner_text("#headline") and "stuck" not in desktop.drawn()


def test_work_that_the_page_no_longer_wants_is_stopped(desktop, busy):
    designing(desktop, "needs-guess.mines").page.check("[name=rules][value=endless]")
    eventually(busy)
    desktop.page.uncheck("[name=rules][value=endless]")
    desktop.says("It needs a guess.")
    eventually(lambda: not busy())


def test_a_users_text_stays_text(desktop):
    markup = "<img src=x onerror=alert(1)><b>'\"&"
    tiles = [{"name": markup, "neighbours": ["b"]}, {"name": "b", "neighbours": [markup]}]
    level = {"format": "mines", "version": 2, "title": markup, "tiles": tiles, "mines": ["b"]}
    level["counts"] = [{"label": markup, "cells": ["b"], "colour": markup}]
    designing(desktop).paste(json.dumps(level))
    desktop.says(markup, "#caption")
    desktop.says(markup, "#counts")
    desktop.press("Step through")
    frame = desktop.page.frame_locator("#viewer iframe")
    assert frame.locator("h1").inner_text() == markup and not frame.locator("b, img").count()
    desktop.press("Close")
    desktop.press("Analyse")
    desktop.paste(json.dumps(level))
    desktop.says(markup)
    desktop.paste(json.dumps(level | {markup: 1}))
    desktop.says(markup[:10], "#open-error")
    assert not desktop.page.locator("b, img[src=x]").count()
