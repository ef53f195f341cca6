"""The site, served from another folder. CI names the command of a wheel that it has installed."""

import os
import sys
from pathlib import Path

from tests.render.browser import IN_A_BROWSER
from tests.serve.running import SERVED, Server

pytestmark = [*SERVED, *IN_A_BROWSER]

COMMAND = os.environ.get("MINES_INSTALLED", Path(sys.executable).with_name("mines"))


def test_both_jobs_work_outside_the_checkout(visitor, tmp_path):
    with Server(command=[COMMAND], cwd=tmp_path) as server:
        site = visitor(server.address)
        site.press("Try an example")
        site.says("There is a safe move.")
        site.press("Design")
        site.press("Generate")
        site.press("Accept")
        site.press("Step through")
        assert "no guess" in site.page.frame_locator("iframe").locator("#verdict").inner_text()
