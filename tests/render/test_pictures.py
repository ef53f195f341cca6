import os
import shutil
from xml.etree import ElementTree

import pytest

from mines import Layout, Position, deduce, explain, load, probabilities
from mines.render.picture import Picture
from mines.render.svg import as_svg
from tests.tools import needs

HOSTILE = "</title></script><img src=x onerror=\"document.title='run'\"> & $board \x07"


def shapes(svg, layer):
    group = ElementTree.fromstring(svg).find(f".//*[@class='{layer}']")
    return {
        (int(use.get("y")) // 28, int(use.get("x")) // 28): use.get("href")[7:] for use in group
    }


def test_everything_draws_itself_in_a_notebook():
    position = Position.from_field([[-1, -1, -1], [1, 2, 1]])
    assert shapes(position._repr_svg_(), "cells")[1, 1] == "c2"
    assert shapes(Layout(1, 2, [(0, 0)], start=(0, 1))._repr_svg_(), "cells") == {
        (0, 0): "c9",
        (0, 1): "c1",
    }
    assert shapes(deduce(position)._repr_svg_(), "marks") == {
        (0, 0): "mine",
        (0, 1): "safe",
        (0, 2): "mine",
    }
    assert shapes(explain(position)._repr_svg_(), "marks") == {
        (0, 2): "mine",
        (1, 0): "clue",
        (1, 1): "clue",
    }
    toss = Position.from_field([[-1, 1, -1]])
    assert probabilities(toss, exact=True)._repr_svg_().count(">50<") == 2
    assert "Layout B" in explain(toss, cell=(0, 0))._repr_svg_()
    assert Layout(10**9, 10**9, [])._repr_svg_() is None


def test_a_caption_stays_text():
    tree = ElementTree.fromstring(as_svg(Picture(Position.from_field([[-1]]), caption=HOSTILE)))
    assert "</script><img" in "".join(tree.itertext())
    assert not [element for element in tree.iter() if element.tag.endswith("img")]


@pytest.fixture
def page():
    from playwright.sync_api import sync_playwright

    quiet = ["--disable-gpu", "--disable-quic", "--disable-background-networking"]
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=quiet, chromium_sandbox=os.geteuid() != 0
        )
        page = browser.new_page()
        page.requests, page.errors = [], []
        page.on("request", lambda request: page.requests.append(request.url))
        page.on("pageerror", page.errors.append)
        yield page
        browser.close()


@needs("chromium")
@needs("playwright")
def test_the_walkthrough_in_a_browser(page, cli, tmp_path, root):
    text = (
        (root / "puzzles/needs-guess.mines")
        .read_text()
        .replace("Ends in a true 50/50", HOSTILE[:-2])
    )
    steps = cli("verify", "-", "--html", "page.html", "--steps", "--json", stdin=text).json["steps"]
    page.goto((tmp_path / "page.html").as_uri())

    def covered():
        return page.locator('#board .cells [href="#mines-c10"]').count()

    assert page.inner_text("h1") == HOSTILE[:-2] and page.title() != "run"
    assert page.inner_text("#verdict") == "This board needs a guess."
    assert covered() == 48 and not page.is_visible("#evidence")
    page.keyboard.press("ArrowRight")
    assert page.inner_text("#reason") == steps[0]["reason"]
    assert page.locator('#board .marks [href="#mines-clue"]').count() == len(steps[0]["clues"])
    after_the_start = covered()
    page.click("#next")
    assert page.inner_text("#reason") == steps[1]["reason"]
    page.keyboard.press("ArrowLeft")
    assert covered() == after_the_start < 48
    page.keyboard.press("End")
    assert page.inner_text("#reason").startswith("Stuck") and covered() == 2
    assert page.is_visible("#evidence") and page.locator("#rivals > svg").count() == 2
    assert not page.errors and all(url.startswith(("file:", "data:")) for url in page.requests)

    cli("solve", "puzzles/expert.mines", "--html", "won.html")
    page.goto((tmp_path / "won.html").as_uri())
    page.click("#last")
    assert page.inner_text("#reason") == "Every safe cell is open."
    assert covered() <= len(load(root / "puzzles/expert.mines").mines) and not page.is_visible(
        "#evidence"
    )
