from pathlib import Path

import pytest

from tests.render.browser import DESKTOP, launched


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = launched(playwright)
        yield browser
        browser.close()


@pytest.fixture
def page(browser):
    page = browser.new_page()
    page.requests, page.errors = [], []
    page.on("request", lambda request: page.requests.append(request.url))
    page.on("pageerror", page.errors.append)
    yield page
    page.close()


@pytest.fixture
def show(page, tmp_path):
    """Open some HTML afresh. The test fails if the script does."""

    def opened(html, link="", size=DESKTOP):
        path = Path(tmp_path, "shown.html")
        path.write_text(html, "utf-8")
        page.goto("about:blank")
        page.set_viewport_size({"width": size[0], "height": size[1]})
        page.goto(path.as_uri() + link)
        return page

    yield opened
    assert not page.errors
