"""Undoing, and work that outlasts a reload, a restart, a link and an upgrade."""

import json
from pathlib import Path
from urllib.parse import quote

from mines import Level, loads
from tests.render.browser import IN_A_BROWSER
from tests.serve.running import SERVED, Server, eventually
from tests.serve.test_api import FIELD, sample
from tests.serve.test_design import designing

pytestmark = [*SERVED, *IN_A_BROWSER]

RELEASED = json.loads((Path(__file__).parents[1] / "fixtures/site-v1.json").read_text())


def test_each_job_has_its_own_history_which_outlasts_a_reload(site):
    site.paste(sample("midgame.mines"))
    site.says("safe move")
    site.point_at((2, 11))
    site.press("Flag")
    site.says("One of your flags is wrong.")
    designing(site).drag((0, 0), (0, 3))
    eventually(lambda: len(site.cells("c9")) == 4)
    site.point_at((5, 5))
    site.press("Undo")
    site.settled().page.reload()
    assert len(site.settled().cells("c9")) == 4
    site.press("Redo")
    eventually(lambda: len(site.cells("c9")) == 5)
    site.keys("Control+z", "Control+z")
    site.says("There are no mines yet.")
    assert site.page.is_disabled("#undo")
    site.point_at((9, 9))
    site.says("guess")
    assert site.page.is_disabled("#redo")
    site.press("Analyse")
    site.says("One of your flags is wrong.")
    site.press("Undo")
    eventually(lambda: not site.cells("c11"))


def test_work_outlasts_the_server(visitor):
    with Server() as first:
        site = designing(visitor(first.address), "levels/hexagons.mines")
        level = site.board()
    site.point_at((0, 0))
    site.says("The server does not answer", "#notices")
    with Server(port=first.port):
        tab = type(site)(site.page.context.new_page(), site.address).visit()
        tab.says("Score")
        assert tab.board() == level
        site.press("Lock")
        site.point_at((0, 0))
        eventually(lambda: site.drawn().get("locked") == {(0, 0)})


def test_each_tab_keeps_its_own_work(desktop):
    desktop.paste(sample("midgame.mines"))
    desktop.says("(3, 10)")
    tab = type(desktop)(desktop.page.context.new_page(), desktop.address).visit()
    tab.paste(FIELD)
    tab.says("(1, 1)")
    desktop.page.reload()
    desktop.says("(3, 10)")


def test_a_link_carries_the_board_its_locks_and_a_broken_rule(desktop, visitor, server):
    designing(desktop).page.check("[name=rules][value=dominoes]")
    desktop.point_at((1, 1))
    desktop.press("Lock")
    desktop.point_at((2, 2))
    marks = {"breach": {(1, 1)}, "locked": {(2, 2)}}
    eventually(lambda: desktop.drawn() == marks)
    desktop.press("Link")
    desktop.says("copied", "#notices")
    link = desktop.page.evaluate("navigator.clipboard.readText()")
    eventually(lambda: desktop.page.evaluate("location.href") == link)
    other = visitor(server.address, link.removeprefix(server.address), on_a_phone=True)
    other.says("The mines break a rule.")
    assert other.drawn() == marks
    third = visitor(server.address)
    third.paste(link.replace(str(server.port), "1", 1))
    third.says("The mines break a rule.")


def test_a_link_leaves_earlier_work_one_undo_away(desktop):
    desktop.paste(sample("midgame.mines"))
    desktop.says("(3, 10)")
    desktop.visit(f"#board={quote(FIELD)}").says("(1, 1)")
    desktop.press("Undo")
    desktop.says("(3, 10)")
    desktop.visit("#job=design&board=x&locked=%5B%5B1").says("cut short", "#notices")


def test_a_link_and_stored_work_of_the_first_release_still_open(desktop):
    desktop.visit(RELEASED["link"]).says("Score")
    level = Level(3, 4, [(0, 0), (0, 1)], shown=[(2, 3)], rules=["dominoes"])
    assert desktop.board() == level and desktop.drawn() == {"locked": {(0, 0)}}
    desktop.page.evaluate(
        "(kept) => { sessionStorage.clear(); Object.assign(localStorage, kept) }",
        RELEASED["storage"],
    )
    desktop.visit().says("(0, 1) is safe.")
    assert desktop.board() == loads(FIELD)
