"""Opening a page in Chromium, and reading back what a person would see on it."""

import json
import os
import re
import shutil

import pytest

from mines.bot.story import play_through
from mines.puzzle.stepwise import walk_of
from mines.render.walkthrough import walkthrough
from mines.solve.seam import engine_for
from tests.tools import needs

IN_A_BROWSER = [needs("chromium"), needs("playwright")]
DESKTOP, UPRIGHT, SIDEWAYS = (1280, 720), (390, 740), (740, 340)
on_each_screen = pytest.mark.parametrize(
    "size", [DESKTOP, UPRIGHT, SIDEWAYS], ids=["desktop", "upright", "sideways"]
)

# The marks that lie outside the window, outside the board's own box, or under a ruler.
CUT_OFF = """() => {
  const room = byId("board").getBoundingClientRect();
  const corner = document.querySelector(".corner").getBoundingClientRect();
  return [...document.querySelectorAll("#board .marks use")].filter((use) => {
    const box = use.getBoundingClientRect();
    return box.left < corner.right - 2 || box.right > Math.min(room.right, innerWidth) + 2
      || box.top < corner.bottom - 2 || box.bottom > Math.min(room.bottom, innerHeight) + 2;
  }).map((use) => use.getAttribute("href"));
}"""

# The drawings that are on the board at some step and in no key, but for numbers and covers.
UNEXPLAINED = """() => {
  const figure = (element) => element.innerHTML.replace(/ points="[^"]*"/g, "");
  const keys = new Set([...document.querySelectorAll("#legend svg")].map(figure));
  const looks = new Set();
  const look = () => document.querySelectorAll(".cells use, .marks use").forEach(
    (use) => looks.add(use.getAttribute("href")));
  frames.forEach((frame, step) => {
    for (let line = 0; line <= Argument.linesOf(frame.proofs).length; line++) {
      show(step, { line });
      look();
    }
  });
  drawing.cells.forEach((_, cell) => (show(origins.stepOf(cell), { cell }), look()));
  const ticks = (where) => [...document.querySelectorAll(where + " i")].map((i) => i.className);
  return [
    ...[...looks].filter((id) => !/^#mines-c([0-8]|10)\\b/.test(id)).filter(
      (id) => !keys.has(figure(document.querySelector(id)))),
    ...ticks("#timeline").filter((tick) => !ticks("#legend").includes(tick)),
  ];
}"""


def launched(playwright):
    quiet = ["--disable-gpu", "--disable-quic", "--disable-background-networking"]
    return playwright.chromium.launch(
        executable_path=shutil.which("chromium"), args=quiet, chromium_sandbox=os.geteuid() != 0
    )


def story_of(board):
    return play_through(walk_of(board, engine_for(board, "auto", None)), guess=False)


def page_of(board):
    return walkthrough(story_of(board), "")


def data_of(html):
    return json.loads(re.search(r'type="application/json">(.*?)</script>', html)[1])


def drawn(page, layer=".marks"):
    """Each symbol in a layer, with the cells that it is on. A line's number is on no cell."""
    found = page.evaluate(
        """(layer) => {
          const where = (use) => use.getAttribute("x") + " " + use.getAttribute("y");
          const names = new Map(drawing.cells.map((use, place) => [where(use), data.names[place]]));
          return [...document.querySelectorAll(`#board ${layer} > use`)].map(
            (use) => [use.getAttribute("href"), names.get(where(use))]);
        }""",
        layer,
    )
    symbols = {}
    for look, name in found:
        symbol = re.match(r"#mines-(supposed-\w+|\w+)", look)[1]
        cell = tuple(map(int, name.split(","))) if name and "," in name else name
        symbols.setdefault(symbol, set()).add(cell)
    return symbols


def cell_on(page, cell):
    name = cell if isinstance(cell, str) else "{},{}".format(*cell)
    place = page.evaluate("(name) => data.names.indexOf(name)", name)
    return page.locator("#board .cells use").nth(place)


def is_in_sight(page, selector):
    box, size = page.locator(selector).first.bounding_box(), page.viewport_size
    return (
        box["y"] >= 0
        and box["y"] + box["height"] <= size["height"]
        and 0 <= box["x"] < size["width"]
    )


def wait_for_link(page, link):
    page.wait_for_url(lambda url: url.endswith(link), timeout=5000)
