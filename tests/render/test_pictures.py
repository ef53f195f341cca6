from pathlib import Path
from xml.etree import ElementTree

import pytest

from mines import Layout, Level, Position, deduce, explain, load, probabilities
from mines.render.picture import Picture
from mines.render.svg import as_svg
from tests.render.browser import is_in_sight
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


def visit(page, name):
    page.goto(Path(name).resolve().as_uri())


@needs("chromium")
@needs("playwright")
@pytest.mark.parametrize("size", [(1280, 720), (390, 740)], ids=["desktop", "phone"])
def test_the_walkthrough_answers_why_at_any_size(page, cli, size):
    page.set_viewport_size(dict(zip(("width", "height"), size, strict=True)))
    steps = cli(
        "verify", "puzzles/needs-guess.mines", "--html", "page.html", "--steps", "--json"
    ).json["steps"]
    visit(page, "page.html")
    number, step = next(
        (n, step) for n, step in enumerate(steps, 1) if len(step["clues"]) > 1 and step["safe"]
    )
    cell = page.locator("#board .cells use").nth(8 * step["safe"][0][0] + step["safe"][0][1])
    cell.click()
    assert page.inner_text("#reason") == step["reason"] and page.url.endswith(f"#step={number}")
    page.reload()
    assert (
        page.inner_text("#reason") == step["reason"]
        and page.locator('.marks [href="#mines-among"]').count()
    )
    assert (
        page.inner_text("#left")
        == f"Mines left: {8 - sum(len(s['mines']) for s in steps[: number - 1])}"
    )

    page.click("#first")
    page.click("#jump")
    assert page.inner_text("#reason") == next(
        s["reason"] for s in steps if s["technique"] != "one-clue"
    )
    places = set()
    while page.is_enabled("#next"):
        page.click("#next")
        places.add(str(page.locator("#next").bounding_box()))
        assert page.evaluate("byId('reason').scrollHeight <= byId('reason').clientHeight")
    assert len(places) == 1 and page.locator('.marks [href="#mines-undecided"]').count() == 2
    assert is_in_sight(page, "#rivals > svg") and is_in_sight(page, "#rivals > svg + svg")
    assert all(
        min(one.bounding_box()["width"], one.bounding_box()["height"]) >= 44
        for one in page.locator("button").all()
    )
    assert (
        cell.bounding_box()["width"] >= 35
        and page.evaluate("document.documentElement.scrollWidth") <= size[0]
    )

    page.emulate_media(color_scheme="dark")
    assert (
        page.evaluate("getComputedStyle(document.body).backgroundColor") == "rgb(20, 24, 29)"
        and not page.errors
    )


@needs("chromium")
@needs("playwright")
def test_a_large_board_keeps_its_rulers_pans_and_changes_only_what_it_must(page, cli):
    cli(
        "verify",
        "-",
        "--html",
        "page.html",
        stdin=cli("generate", "60x60", "--mines", 400, "--seed", 1).out,
    )
    visit(page, "page.html")
    before = page.evaluate("board.scrollLeft + board.scrollTop")
    for key in "ArrowDown", "Shift+ArrowRight":
        page.keyboard.press(key)
    assert page.evaluate(
        "board.scrollLeft + board.scrollTop"
    ) > before + 100 and "Step 0" in page.inner_text("#count")
    corner = page.locator("#board").bounding_box()
    assert (
        page.locator(".down").bounding_box()["x"],
        page.locator(".across").bounding_box()["y"],
    ) == (corner["x"], corner["y"])
    touched = page.evaluate(
        """() => {
          go(50);
          const watch = new MutationObserver(() => {});
          watch.observe(byId("sheet"), { subtree: true, attributeFilter: ["href"] });
          go(51);
          return [watch.takeRecords().length, frames[50].changes.length];
        }"""
    )
    assert touched[0] == touched[1] > 0


@needs("chromium")
@needs("playwright")
def test_levels_and_reviews_step_in_a_browser(page, cli):
    for name in "triangles.puz", "honeycomb.hexcells":
        steps = cli(
            "verify", f"puzzles/levels/{name}", "--html", "page.html", "--steps", "--json"
        ).json["steps"]
        visit(page, "page.html")
        for step in steps:
            assert page.inner_text("#reason") == step["reason"]
            page.keyboard.press("ArrowRight")
        assert page.evaluate(
            "drawing.cells.every((use) => document.querySelector(use.getAttribute('href')))"
        )
        Path("page.html").unlink()
        page.goto("about:blank")
    cli("review", "puzzles/games/lost.json", "--html", "game.html")
    visit(page, "game.html")
    page.click("#jump")
    assert (
        "was a guess" in page.inner_text("#reason")
        and page.locator("#timeline .guess").count() == 1
    )
    assert not page.errors


def test_a_picture_marks_a_colours_count_when_it_is_the_clue():
    level = Level(1, 3, [(0, 2)], groups={"red": [(0, 0)], "blue": [(0, 1), (0, 2)]}, told=[])
    svg = explain(level)._repr_svg_()
    keys = [
        group for group in ElementTree.fromstring(svg).iter() if group.find("{*}rect") is not None
    ]
    marked = ["".join(key.itertext()) for key in keys[1:] if key.find(".//{*}use") is not None]
    assert marked == ["A: the red tiles, 0"] and "clue used" in svg
