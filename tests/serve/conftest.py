import pytest

from tests.render.browser import DESKTOP, UPRIGHT
from tests.render.conftest import browser  # noqa: F401
from tests.serve.browsing import Site
from tests.serve.running import Server

# The first rule never ends, and says which process it is in.
PLUGIN = """
import os, pathlib
from mines.rules import BoardRule


class Endless(BoardRule):
    name, words = "endless", "It takes <b>for ever</b>."

    def holds(self, shape, mines):
        pathlib.Path(__file__).with_name(f"{os.getpid()}.busy").touch()
        while True:
            pass

    def demands(self, shape):
        return []


class Crashing(Endless):
    name = "crashing"

    def holds(self, shape, mines):
        return 1 / 0


class Chatty(Endless):
    name = "chatty"

    def holds(self, shape, mines):
        return print("Hello") is None
"""


@pytest.fixture(scope="session")
def plugin(tmp_path_factory):
    path = tmp_path_factory.mktemp("plugin") / "awkward.py"
    path.write_text(PLUGIN)
    return path


@pytest.fixture(scope="session")
def server(plugin):
    with Server("--plugin", plugin) as running:
        yield running
        assert "Traceback" not in running.stop()


@pytest.fixture
def busy(plugin):
    """The processes that have begun on the endless rule during this test."""
    import psutil

    for old in plugin.parent.glob("*.busy"):
        old.unlink()

    def still_running():
        pids = (int(path.stem) for path in plugin.parent.glob("*.busy"))
        return [pid for pid in pids if psutil.pid_exists(pid)]

    return still_running


@pytest.fixture
def visitor(browser):  # noqa: F811
    """Open the site in a browser that has never seen it.

    The test fails on an error in a script, on a request to another place, or on sideways scrolling.
    """
    visits = []

    def visit(address, link="", on_a_phone=False):
        width, height = UPRIGHT if on_a_phone else DESKTOP
        context = browser.new_context(
            viewport={"width": width, "height": height},
            has_touch=on_a_phone,
            is_mobile=on_a_phone,
            color_scheme="dark" if on_a_phone else "light",
            permissions=["clipboard-read", "clipboard-write"],
        )
        context.set_default_timeout(20_000)
        page, errors, requests = context.new_page(), [], []
        page.on("pageerror", errors.append)
        page.on("console", lambda line: "Security Policy" in line.text and errors.append(line.text))
        page.on("request", lambda request: requests.append(request.url))
        visits.append((page, errors, requests, address, width))
        return Site(page, address, by_touch=on_a_phone).visit(link)

    yield visit
    for page, errors, requests, address, width in visits:
        assert page.evaluate("document.documentElement.scrollWidth") <= width
        page.context.close()
        assert not errors
        assert not [url for url in requests if not url.startswith((address, "blob:", "data:"))]


@pytest.fixture(params=[False, True], ids=["desktop", "phone"])
def site(request, visitor, server):
    return visitor(server.address, on_a_phone=request.param)


@pytest.fixture
def desktop(visitor, server):
    return visitor(server.address)
