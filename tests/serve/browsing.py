"""Using the site as a person does, and reading back what they would see."""

import re
from base64 import b64encode
from urllib.parse import parse_qs

from mines import loads

# The middle of a cell, on the screen. The browser skips the parts of a board that are out of sight,
# and a tap passes through one that has just come into sight until a frame has been drawn.
_WHERE = """async (cell) => {
  const { stage } = await import("/serve/static/stage.js");
  const place = stage.board.cells.findIndex((_, n) => String(stage.cellAt(n)) === String(cell));
  stage.board.cells[place].scrollIntoView({ block: "nearest", inline: "nearest" });
  await new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn)));
  const { x, y, width, height } = stage.board.cells[place].getBoundingClientRect();
  return [x + width / 2, y + height / 2];
}"""

_DRAWN = """async (layer) => {
  const { stage } = await import("/serve/static/stage.js");
  const spot = (use) => `${use.getAttribute("x")} ${use.getAttribute("y")}`;
  const cells = new Map(stage.board.cells.map((use, place) => [spot(use), stage.cellAt(place)]));
  return [...document.querySelectorAll(`#board ${layer} > use`)].map(
    (use) => [use.getAttribute("href"), cells.get(spot(use))]);
}"""

_TRANSFER = """([kind, text, name, data]) => {
  const transfer = new DataTransfer();
  if (text) transfer.setData("text/plain", text);
  const bytes = Uint8Array.from(atob(data), (c) => c.charCodeAt(0));
  if (name) transfer.items.add(new File([bytes], name));
  const options = { bubbles: true, clipboardData: transfer, dataTransfer: transfer };
  document.body.dispatchEvent(new (kind === "paste" ? ClipboardEvent : DragEvent)(kind, options));
}"""


class Site:
    def __init__(self, page, address, by_touch=False):
        self.page, self.address, self.by_touch = page, address, by_touch

    def visit(self, link=""):
        self.page.goto("about:blank")
        self.page.goto(self.address + link)
        return self.settled()

    def settled(self):
        self.page.wait_for_selector("#answer[aria-busy=false]", state="attached")
        return self

    def says(self, words, selector="#answer"):
        """Wait until it does, and until no newer answer is on its way."""
        from playwright.sync_api import expect

        fresh = "#answer[aria-busy=false]" if selector == "#answer" else selector
        expect(self.page.locator(fresh)).to_contain_text(words, timeout=20_000)

    def press(self, name):
        control = self.page.get_by_role("button", name=name, exact=True)
        control.tap() if self.by_touch else control.click()

    def point_at(self, cell):
        (self.page.touchscreen.tap if self.by_touch else self.page.mouse.click)(*self.middle(cell))

    def drag(self, first, last):
        (x0, y0), (x1, y1) = self.middle(first), self.middle(last)
        if not self.by_touch:
            self.page.mouse.move(x0, y0)
            self.page.mouse.down()
            self.page.mouse.move(x1, y1)
            return self.page.mouse.up()
        send = self.page.context.new_cdp_session(self.page).send
        for kind, x, y in ("touchStart", x0, y0), ("touchMove", x1, y1):
            send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
        return send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    def keys(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def paste(self, text):
        self.page.evaluate(_TRANSFER, ["paste", text, "", ""])

    def drop(self, name, data, kind="drop"):
        self.page.evaluate(_TRANSFER, [kind, "", name, b64encode(data).decode()])

    def link(self):
        """As the Link button gives it, once every edit has been made."""
        self.settled()
        return self.page.evaluate("import('/serve/static/jobs.js').then((jobs) => jobs.fragment())")

    def board(self):
        return loads(parse_qs(self.link())["board"][0])

    def middle(self, cell):
        return self.page.evaluate(_WHERE, cell)

    def drawn(self, layer=".marks"):
        """Each symbol in a layer, with the cells that it is on."""
        symbols = {}
        for look, cell in self.page.evaluate(_DRAWN, layer):
            symbol = re.match(r"#mines-((?:supposed-|under-|bare-)?\w+)", look)[1]
            symbols.setdefault(symbol, set()).add(tuple(cell) if isinstance(cell, list) else cell)
        return symbols

    def cells(self, symbol):
        return self.drawn(".cells").get(symbol, set())
