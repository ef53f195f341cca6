"""Take the two screenshots of the site: python -m docs.images.screenshots"""

from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.render.browser import launched
from tests.serve.browsing import Site
from tests.serve.running import Server

HERE = Path(__file__).parent
PUZZLES = HERE.parents[1] / "puzzles"
WINDOW = {"width": 1180, "height": 660}


def analysing(site):
    site.paste((PUZZLES / "midgame.mines").read_text())
    site.press("The move")
    site.page.check("#chances")
    site.says("%", ".chances")
    site.says("is safe")


def designing(site):
    site.press("Design")
    site.paste((PUZZLES / "levels/hexagons.mines").read_text())
    site.says("Score")
    site.point_at((0, 0))
    site.says("It needs a guess.")


with Server() as server, sync_playwright() as playwright:
    browser = launched(playwright)
    for name, scheme, act in ("site", "light", analysing), ("design", "dark", designing):
        page = browser.new_page(viewport=WINDOW, color_scheme=scheme, device_scale_factor=1.5)
        act(Site(page, server.address).visit())
        page.screenshot(path=HERE / f"{name}.png")
