"""The walkthrough page, as a reader uses it."""

import re
from itertools import product
from random import Random

import pytest

from mines import Layout, Level, load, loads
from mines.board.graph import Graph, Tile
from mines.board.plan import Plan
from mines.render.close_ups import evidence_for
from mines.render.walkthrough import walkthrough
from tests.render.browser import (
    CUT_OFF,
    IN_A_BROWSER,
    SIDEWAYS,
    UNEXPLAINED,
    UPRIGHT,
    cell_on,
    data_of,
    drawn,
    is_in_sight,
    on_each_screen,
    page_of,
    story_of,
    wait_for_link,
)

pytestmark = IN_A_BROWSER


@pytest.fixture
def expert(root):
    return load(root / "puzzles/expert.mines")


def stuck_expert(seed):
    cells = [c for c in product(range(16), range(30)) if max(abs(c[0] - 8), abs(c[1] - 15)) > 1]
    return Layout(16, 30, Random(seed).sample(cells, 99), start=(8, 15))


def touch(a, b):
    return max(abs(a[0] - b[0]), abs(a[1] - b[1])) == 1


def test_each_cell_when_clicked_is_marked_and_spoken_of(show, expert):
    page = show(page_of(expert))
    answers = page.evaluate(
        """() => drawing.cells.map((use, place) => {
          use.dispatchEvent(new MouseEvent("click", { bubbles: true }));
          const spot = `[x="${use.getAttribute("x")}"][y="${use.getAttribute("y")}"]`;
          const marks = [...document.querySelectorAll(".marks " + spot)];
          const looks = marks.map((mark) => mark.getAttribute("href").slice(7));
          return [data.names[place], looks, byId("reason").textContent, use.getAttribute("href")];
        })"""
    )
    flooded = 0
    for name, marks, text, look in answers:
        cell = tuple(map(int, name.split(",")))
        if marks != ["chosen"]:
            assert marks in ([["mine"]] if cell in expert.mines else [["safe"], ["click"]])
        else:
            own, zero, _ = (tuple(map(int, c)) for c in re.findall(r"\((\d+), (\d+)\)", text))
            assert own == cell and touch(cell, zero) and look != "#mines-c10"
            assert not any(touch(zero, mine) for mine in expert.mines)
            flooded += 1
    assert flooded > 100


def test_a_mine_that_is_never_flagged_is_marked_and_spoken_of(show):
    page = show(page_of(Layout(1, 4, [(0, 3)], start=(0, 0))))
    cell_on(page, (0, 3)).click()
    page.reload()
    assert page.inner_text("#reason").startswith("(0, 3) is a mine that was never flagged")
    assert drawn(page) == {"chosen": {(0, 3)}} and page.url.endswith("#step=1&cell=0,3")


def test_the_note_on_a_cell_is_kept_in_the_link(show):
    html = page_of(Layout(1, 6, [(0, 5)], start=(0, 0)))
    page = show(html, "#step=1")
    cell_on(page, (0, 3)).click()
    wait_for_link(page, "#step=0&cell=0,3")
    for link in "#step=0&cell=0,3", "#cell=0%2C3":
        show(html, link)
        assert drawn(page) == {"chosen": {(0, 3)}, "zero": {(0, 2)}}
        assert "The opening spread from (0, 0)." in page.inner_text("#reason")
    page.click("#to-step")
    page.wait_for_selector("#to-step", state="hidden")
    assert drawn(page) == {"click": {(0, 0)}} and set(drawn(page, ".cells")) == {"c10"}
    for link, step in ("#1", 1), ("#step=99", 1), ("#step=1&cell=9,9&line=7", 1), ("#step=-%", 0):
        assert show(html, link).inner_text("#count") == f"Step {step} of 1"


def test_cells_shown_at_the_start_or_never_decided_have_notes(show):
    page = show(page_of(loads("mines format 2\nposition:\n*1++\n++#1\n+++#")))
    notes = {(0, 1): "is open from the start", (0, 0): "is shown as a mine"}
    for cell in (0, 1), (0, 0):
        cell_on(page, cell).click()
        assert page.inner_text("#reason").startswith(f"{cell} {notes[cell]}")
        assert drawn(page) == {"chosen": {cell}}
    show(page_of(loads("# 1 #")))
    cell_on(page, (0, 2)).click()
    assert "(0, 2) is never decided" in page.inner_text("#reason") and page.is_visible("#rivals")


def test_a_tiles_name_stays_text_in_its_note_and_its_link(show):
    name = "<img src=x>&step=9 {step}+,$&"
    shape = Graph([Tile(name, ("b",)), Tile("b", (name,))])
    page = show(page_of(Level.of(Plan(shape), 0b10, shown=0b01)))
    cell_on(page, name).click()
    page.reload()
    assert page.inner_text("#reason").startswith(f"Tile {name} is open from the start")
    assert not page.locator("img").count()


@on_each_screen
def test_all_of_a_steps_marks_are_brought_into_view(show, expert, root, size):
    for board in expert, load(root / "puzzles/levels/combination.mines"):
        page = show(page_of(board), size=size)
        cut_off = f"frames.flatMap((_, step) => (go(step), ({CUT_OFF})().map((m) => [step, m])))"
        assert page.evaluate(cut_off) == []


def test_a_wide_step_shrinks_the_board_only_while_it_is_shown(show):
    level = Level(3, 14, [(0, 13), (2, 0)], shown=[(1, 0), (1, 1)], told=["rows"])
    page = show(page_of(level), size=UPRIGHT)
    widths, places = [], set()
    while page.is_enabled("#next"):
        assert page.evaluate(CUT_OFF) == []
        widths.append(round(cell_on(page, (0, 0)).bounding_box()["width"]))
        places.add(page.locator("#words").bounding_box()["y"])
        page.click("#next")
    assert 16 < widths[0] < 30 and max(widths) >= 44 and len(places) == 1


@on_each_screen
def test_zooming_keeps_the_place(show, expert, size):
    story = story_of(expert)
    clues = ((n, move.clues) for n, (move, _) in enumerate(story.turns) if n)
    step = next(n for n, own in clues if len(own) == 1 and min(own)[0] > 11 and min(own)[1] > 22)
    page = show(walkthrough(story, ""), f"#step={step}", size)
    for button in "#larger", "#smaller", "#smaller", "#larger", "#larger":
        page.click(button)
        assert page.evaluate(CUT_OFF) == []
    middle = """() => {
      const room = byId("board").getBoundingClientRect();
      const corner = document.querySelector(".corner").getBoundingClientRect();
      const sheet = byId("sheet").getBoundingClientRect();
      return ((corner.right + room.right) / 2 - sheet.left) / sheet.width * 30;
    }"""
    page.click("#larger")
    page.evaluate("byId('board').scrollTo(200, 0)")
    column = page.evaluate(middle)
    page.click("#larger")
    assert page.evaluate(middle) == pytest.approx(column, abs=0.5)


def test_a_phone_turned_on_its_side_has_the_board_beside_the_words(show, expert):
    page = show(page_of(expert), "#step=150", UPRIGHT)
    page.set_viewport_size({"width": SIDEWAYS[0], "height": SIDEWAYS[1]})
    page.wait_for_function(f"() => ({CUT_OFF})().length === 0", timeout=5000)
    assert page.locator("#board").bounding_box()["height"] > 0.9 * SIDEWAYS[1]
    assert all(is_in_sight(page, part) for part in ("#board", "#next", "#slider", "#reason"))
    assert page.evaluate("document.documentElement.scrollWidth") <= SIDEWAYS[0]


def test_a_position_is_given_neither_a_real_layout_nor_a_total_that_it_lacks(show):
    def said(board):
        return show(page_of(board), "#step=99").inner_text("#words")

    untold, told = said(loads("# 1 #")), said(loads("# 1 #", total=1))
    assert "real one" not in untold + told and "Both layouts fit" in untold
    assert "1 x 3; the number of mines is not told." in untold and "1 x 3, 1 mine;" in told
    assert "A is the real one." in said(Layout(1, 3, [(0, 0)], start=(0, 1)))


@pytest.mark.parametrize("seed", [1, 5, 28])
def test_layouts_that_differ_far_apart_have_close_ups_that_can_be_read(show, seed):
    story = story_of(stuck_expert(seed))
    pictures = evidence_for(story).pictures
    differ = set(pictures[0].marks)
    page = show(walkthrough(story, ""), "#step=999", UPRIGHT)
    assert drawn(page)["pick"] == differ and len(pictures) > 2
    assert page.locator('#rivals [href="#mines-pick"]').count() >= 2 * len(differ)
    widths = page.locator("#rivals .cells use").evaluate_all(
        "(uses) => uses.map((use) => use.getBoundingClientRect().width)"
    )
    assert min(widths) >= 18


def test_close_ups_keep_the_counts_of_the_lines_that_cross_them(show):
    mines = [(10, 10), (11, 11), (9, 0), (9, 1), (0, 9), (1, 9), (2, 9)]
    cells = set(product(range(14), repeat=2))
    pocket = set(product((10, 11), repeat=2))
    known = sorted(cells - pocket)
    silent = sorted(cells - set(mines))
    level = Level(14, 14, mines, shown=known, unnumbered=silent, told=["rows", "cols"])
    page = show(page_of(level), "#step=99")
    close_up = page.locator("#rivals > svg").first
    assert close_up.locator(".cells use").count() == 49
    assert close_up.locator(".told text").all_text_contents() == [*"0021100", *"0031100"]
    assert close_up.bounding_box()["width"] < 300


# Each tile's name: whether it is clear of its tile's figure, and its ink and its plate's colour.
NAMES = """() => [...document.querySelectorAll(".layer rect.paper + text")].flatMap((text) => {
  const place = data.names.indexOf(text.textContent);
  if (place < 0) return [];
  const figure = document.querySelector(drawing.cells[place].getAttribute("href") + " > g");
  const plate = text.previousSibling, box = plate.getBBox();
  let top = 28;
  if (figure) {
    // A digit starts below its box, and is about three quarters of its type size tall.
    const digit = figure.querySelector("text");
    const { d, f } = figure.transform.baseVal.consolidate().matrix;
    const size = digit?.getAttribute("font-size");
    top = f + d * (digit ? digit.getAttribute("y") - 0.75 * size : figure.getBBox().y);
  } else if (!drawing.cells[place].getAttribute("href").startsWith("#mines-c10")) top = 0;
  const colours = [text, plate].map((part) => getComputedStyle(part).fill);
  return [[box.y + box.height <= top && box.width >= text.getBBox().width - 1, ...colours]];
})"""


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_a_tiles_name_is_on_a_plate_clear_of_its_number(show, root, scheme):
    page = show(page_of(load(root / "puzzles/levels/triangles.puz")), "#step=99")
    page.emulate_media(color_scheme=scheme)
    names = page.evaluate(NAMES)
    assert len(names) == 36
    for is_clear, *colours in names:
        ink, plate = (sum(map(int, re.findall(r"\d+", colour))) / 3 for colour in colours)
        assert is_clear and abs(ink - plate) > 180


def test_a_colours_count_and_the_total_light_up_when_they_are_clues(show, root):
    seen = set()
    for name in "levels/colours.mines", "needs-total.mines":
        story = story_of(load(root / "puzzles" / name))
        page = show(walkthrough(story, ""), size=UPRIGHT)
        for move, _ in story.turns:
            lit = page.locator(".lit").all_inner_texts()
            wanted = [*getattr(move, "counts", ())]
            wanted += ["Mines left"] if getattr(move, "uses_total", False) else []
            assert len(lit) == len(wanted) and all(words in " ".join(lit) for words in wanted)
            assert not lit or is_in_sight(page, ".lit")
            seen.update(wanted)
            page.keyboard.press("ArrowRight")
    assert {"the red tiles", "Mines left"} <= seen


def test_the_legend_explains_each_mark_and_each_tick(show, cli, tmp_path):
    for command, name in [
        ("verify", "needs-guess.mines"),
        ("solve", "fifty-fifty.mines"),
        ("verify", "levels/colours.mines"),
        ("verify", "rules/quad.mines"),
        ("review", "games/lost.json"),
    ]:
        cli(command, f"puzzles/{name}", "--html", "page.html")
        assert show((tmp_path / "page.html").read_text()).evaluate(UNEXPLAINED) == []
    cli("verify", "puzzles/levels/triangles.puz", "--html", "page.html")
    legend = show((tmp_path / "page.html").read_text()).inner_text("#legend")
    assert "tile's name" in legend and "mines in the line" in legend and "flag" not in legend


@pytest.mark.parametrize(("name", "words"), [("knight", "knight's move"), ("torus", "wrap round")])
def test_a_board_that_only_looks_like_squares_says_so(show, root, name, words):
    page = show(page_of(load(root / f"puzzles/levels/{name}.mines")), size=UPRIGHT)
    assert words in page.inner_text("#shape") and is_in_sight(page, "#shape")


def test_a_simple_step_carries_nothing_for_the_lines_that_it_lacks(expert):
    frames = data_of(page_of(expert))["frames"]
    simple = [frame for frame in frames if frame.get("technique") == "One clue"]
    assert simple and {key for frame in simple for key in frame} == {
        *("text", "changes", "left", "marks", "technique")
    }


def test_a_blocks_count_is_marked_as_the_clue_over_its_own_cell(show):
    page = show(page_of(loads("1 3\n2 - 1", format="mosaic")))
    on_top = page.locator('#board .marks use[x="0"]').last
    assert (0, 0) in drawn(page)["mine"] and on_top.get_attribute("href") == "#mines-clue"
