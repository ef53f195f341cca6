"""From an edit on the site to its answer on the screen, in Chromium.

    python -m benchmarks.serve

Each time runs from the event of the key or the click to the end of the first frame that is painted
with the answer in it. The baseline is what a person did before: the command, run again on the
changed board. Its answers are compared with the page's.
"""

import json
import os
import subprocess
import sys
from random import Random
from statistics import median, quantiles
from time import perf_counter
from urllib.parse import parse_qs

from playwright.sync_api import sync_playwright

import mines
from mines.formats.document import Document
from mines.formats.own import json_writer
from mines.lab.rows import processor
from tests.render.browser import launched
from tests.serve.browsing import Site
from tests.serve.running import Server

TARGET = 100  # milliseconds
EDITS_A_BOARD = 5
EDITS_A_BASELINE = 5  # the command is run for one edit in so many, since it takes long
VERDICTS = {True: "No guess is needed", False: "It needs a guess", None: "break a rule"}
VARIANTS = {
    "classic": {},
    "line counts": {"told": ["total", "rows", "cols"]},
    "liar": {"numbers": "liar"},
    "connected": {"rules": "connected"},
}

# `measured` resolves once the page has been busy, and then has the answer that is wanted.
WATCH = """(wanted) => {
  window.measured = new Promise((resolve) => {
    let began;
    const start = (event) => (began ??= event.timeStamp);
    for (const kind of ["keydown", "pointerdown"]) addEventListener(kind, start, true);
    const find = (selector) => document.querySelector(selector);
    const isDone = () => {
      if (find("#answer").ariaBusy !== "false") return false;
      if (wanted === "chances") return find("#about-chances").ariaBusy === "false";
      return wanted !== "score" || find("#score") || !find("#headline.good");
    };
    let wasBusy = false;
    const observer = new MutationObserver(() => {
      wasBusy ||= began !== undefined && find("#answer").ariaBusy === "true";
      if (!wasBusy || !isDone()) return;
      observer.disconnect();
      // A task that is queued from an animation frame runs once that frame has been painted.
      requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - began)));
    });
    observer.observe(document.body, { subtree: true, childList: true, attributes: true });
  });
}"""


def timed(site, wanted, act):
    site.page.evaluate(WATCH, wanted)
    act()
    return site.page.evaluate("measured")


def text_of(board):
    return json_writer.write(Document.of(board))


def command(*arguments, board):
    """Its milliseconds, and its JSON."""
    began = perf_counter()
    line = [sys.executable, "-m", "mines", *arguments, "-", "--json"]
    ran = subprocess.run(line, input=board, capture_output=True, text=True, check=False)
    return 1e3 * (perf_counter() - began), json.loads(ran.stdout)


def games_under_way(count):
    """No-guess Expert games, each played to a random point."""
    for seed in range(count):
        layout, rng = mines.generate(16, 30, 99, seed=seed), Random(seed)
        game = mines.Game(layout)
        game.click(*layout.start)
        for _ in range(rng.randrange(90)):
            game.click(*rng.choice(sorted(mines.deduce(game.position).safe)))
        yield game


def analysing(site, boards, wanted):
    """The player opens a safe cell, and types its number."""
    site.press("Analyse")
    site.press("The move")
    site.page.set_checked("#chances", wanted == "chances")
    ours, theirs = [], []
    for game in games_under_way(boards):
        position, solved = game.position, mines.Level(16, 30, game.layout.mines)
        numbers = solved.view(solved.safe_bits).clues
        site.paste(text_of(position))
        site.page.wait_for_timeout(300)
        for _ in range(EDITS_A_BOARD):
            if not (steps := mines.hint(position)):
                break
            cell = min(steps[-1].safe)
            position = position.marked([cell], numbers[cell])
            site.point_at(cell)
            site.settled().page.wait_for_timeout(100)
            ours.append(timed(site, wanted, lambda: site.keys(str(numbers[cell]))))  # noqa: B023
            if len(ours) % EDITS_A_BASELINE == 0:
                spent, answer = command("hint", "--show", "move", board=text_of(position))
                shown = site.page.locator("#argument li, #lines p, #headline").all_text_contents()
                assert all(line.strip() in shown for line in answer["text"]) or not answer["steps"]
                theirs.append(spent)
    return ours, theirs


def designing(site, boards, wanted, **options):
    """The author paints a mine on a generated level, or takes one away, and then undoes that."""
    site.press("Design")
    baseline = ["verify", "--grade"] if wanted == "score" else ["verify"]
    ours, theirs = [], []
    for seed in range(boards):
        level = mines.generate_level(mines.Level(10, 10, []), 20, seed=seed, **options)
        site.paste(text_of(level))
        site.page.wait_for_timeout(300)
        for cell in Random(seed).sample(sorted(level.cells - level.shown), EDITS_A_BOARD):
            x, y = site.middle(cell)
            ours.append(timed(site, wanted, lambda: site.page.mouse.click(x, y)))  # noqa: B023
            if len(ours) % EDITS_A_BASELINE == 0:
                edited = parse_qs(site.link())["board"][0]
                spent, answer = command(*baseline, board=edited)
                site.says(VERDICTS[answer.get("solvable")])
                if answer.get("grade"):
                    site.says(f"Score {answer['grade']['score']:g}")
                theirs.append(spent)
            site.page.wait_for_timeout(100)
            ours.append(timed(site, wanted, lambda: site.keys("Control+z")))
            site.page.wait_for_timeout(100)
    return ours, theirs


def report(work, ours, theirs):
    slow = quantiles(ours, n=20, method="inclusive")[-1]
    within = sum(spent <= TARGET for spent in ours)
    print(
        f"{work}: {len(ours)} edits, median {median(ours):.0f} ms, 95th percentile {slow:.0f}, "
        f"worst {max(ours):.0f}; {within} within {TARGET}. The command takes "
        f"{median(theirs):.0f} ms, {median(theirs) / median(ours):.1f} times as long",
        flush=True,
    )


def main(boards=20):
    print(f"{processor()}, {os.cpu_count()} cores for the server and the browser together")
    with Server() as server, sync_playwright() as playwright:
        browser = launched(playwright)
        site = Site(browser.new_page(), server.address).visit()
        report("Expert, the hint", *analysing(site, boards, "hint"))
        report("Expert, the hint and the chances", *analysing(site, boards, "chances"))
        for name, options in VARIANTS.items():
            for wanted in "verdict", "score":
                report(
                    f"10 x 10, {name}, the {wanted}", *designing(site, boards, wanted, **options)
                )


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
