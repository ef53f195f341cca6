import html
import json
import re
import runpy
from pathlib import Path
from random import Random
from unittest.mock import patch
from xml.etree import ElementTree

import pytest

from mines import Game, Level, Timeout, deduce, explain, load, loads, probabilities, review
from mines.board.rule import every_rule, variants_among
from mines.render.booklet import booklet
from mines.render.picture import picture_of
from mines.render.reviewed import review_page
from mines.render.svg import as_svg
from mines.render.terminal import as_text
from tests.render.samples import (
    CELLS,
    HOSTILE_WORDS,
    KINDS,
    MOSAIC,
    NEEDS_A_BLOCK,
    mixed,
    users_kind,  # noqa: F401
)
from tests.render.test_pictures import shapes, visit
from tests.tools import needs

IMAGES = Path(__file__).parents[2] / "docs/images"
SCRIPT = runpy.run_path(IMAGES / "rules.py")
RULES = [*SCRIPT["BOARD_RULES"], *SCRIPT["KINDS"]]


def printed(thing):
    return "".join(text for text, _ in as_text(picture_of(thing)))


def said(svg):
    return "".join(ElementTree.fromstring(svg).itertext())


def written(svg, layer="cells"):
    """The text that each cell of a layer draws."""
    texts = {g.get("id"): "".join(g.itertext()) for g in ElementTree.fromstring(svg).iter()}
    return {cell: texts[f"mines-{name}"] for cell, name in shapes(svg, layer).items()}


def test_the_manual_has_a_current_picture_of_each_rule():
    built_in = [name for name, rule in every_rule().items() if rule.is_built_in]
    assert set(RULES) == {"count", *variants_among(built_in)}
    saved = {path.stem: path.read_text("utf-8") for path in (IMAGES / "rules").iterdir()}
    assert saved == {name: SCRIPT["picture"](name) for name in RULES}


@pytest.mark.parametrize("name", sorted(set(RULES) - {"count"}))
def test_each_drawing_gives_the_rule_and_the_dark_cells_before_any_cell_is_open(name):
    view, rule = SCRIPT["level_of"](name).position, every_rule()[name]
    svg, text = view._repr_svg_(), printed(view)
    assert rule.words in said(svg) and rule.words in text and rule.words in str(view)
    dark = {cell for cell in view.hidden if sum(cell) % 2 and name in ("dark-double", "difference")}
    assert set(shapes(svg, "told")) == dark
    rows = [re.findall(".#.?", line) for line in text.splitlines()[1:6]]
    assert {(r, c) for r, c in view.hidden if rows[r][c] == ":#:"} == dark
    assert ("is odd" in str(view)) == bool(dark)


def test_each_tag_is_drawn_and_explained_and_the_columns_line_up():
    view = mixed(KINDS, shown=CELLS).position
    svg, text, index = view._repr_svg_(), printed(view), view.plan.shape.index
    texts = {cell: view.plan.text(view.reading(index(cell))) for cell in view.clues}
    assert {cell: own for cell, own in written(svg).items() if own} == texts
    assert "Mines: " in said(svg)
    for kind in (every_rule()[name] for name in KINDS if name not in ("count", "liar")):
        line = f"(tag {kind.letter}) {kind.words}"
        assert line in said(svg) and line in str(view) and line in " ".join(text.split())
    ruler, *rows = text.splitlines()
    ends = [number.end() for number in re.finditer(r"\d", ruler)]
    assert all(rows[r][: ends[c]].endswith(own) for (r, c), own in texts.items())


def test_a_count_has_its_tag_where_another_kind_is_the_usual_one():
    view = loads("mines format 3\nnumbers: cross\nposition:\n1 # 1V")
    assert written(view._repr_svg_()) == {(0, 0): "1", (0, 1): "", (0, 2): "1V"}
    assert "(tag V) A number says" in printed(view)


def test_a_view_gives_away_neither_a_hidden_kind_nor_which_way_a_liar_lies():
    options = {"shown": [(0, 1)], "told": []}
    high = Level(1, 4, [], numbers={"liar": [(0, 1)], "difference": [(0, 3)]}, **options)
    low = Level(1, 4, [(0, 0), (0, 2)], numbers={"liar": [(0, 1)]}, low=[(0, 1)], **options)
    for draw in str, printed, lambda view: view._repr_svg_():
        assert draw(high.position) == draw(low.position)


def test_a_step_marks_the_window_of_its_rule():
    step = explain(NEEDS_A_BLOCK)
    marks = {(0, 0): "among", (0, 1): "among", (1, 0): "among", (1, 1): "mine"}
    assert shapes(step._repr_svg_(), "marks") == marks
    assert printed(step).count("(+)") == 3


def test_a_block_is_on_its_cell_whatever_else_is_drawn_there():
    counts = {(0, 0): "1", (0, 1): "1", (0, 3): "1"}
    assert str(MOSAIC).splitlines()[0].split() == ["#1", "#1", "#", "#1", "#"]
    assert len(str(MOSAIC).splitlines()) == 2 and "round (" not in printed(MOSAIC)
    assert printed(deduce(MOSAIC)).splitlines()[1].split()[1:] == ["#1", "#1", "o", "#1", "#"]
    assert printed(explain(MOSAIC)).count("[#1]") == 2
    solved = Level.of(MOSAIC.plan, 0b1001, kinds={})
    for svg in MOSAIC._repr_svg_(), solved._repr_svg_():
        assert {cell: text for cell, text in written(svg).items() if text.isdigit()} == counts
    assert printed(solved).splitlines()[1].split()[1:] == ["*1", "+1", "+", "*1", "+"]
    assert probabilities(MOSAIC)._repr_svg_().count('font-size="10">1<') == 3
    sure = loads("1 3\n1 2 1", format="mosaic")
    assert written(deduce(sure)._repr_svg_(), "marks") == {(0, 0): "1", (0, 1): "2", (0, 2): "1"}


def test_a_booklet_has_each_puzzles_rules_and_goes_without_a_slow_grade(root):
    cave, mosaic = (load(root / f"puzzles/rules/small.{name}") for name in ("cave", "mosaic"))
    text = booklet([("", cave), ("", mosaic)])
    pictures = re.findall("<svg.*?</svg>", text)
    assert every_rule()["sight"].words in said(pictures[0]) and "rules under it" in text
    assert written(pictures[1]) == written(pictures[3]) and "c9" in pictures[3]
    plain = [("", load(root / "puzzles/pencil.mines"))]
    assert "rules under it" not in booklet(plain)
    with patch("mines.render.booklet.grade", side_effect=Timeout("slow")):
        assert "1. not graded" in booklet([("", cave)])
        for puzzles, timeout in ([("", cave)], 60), (plain, None):
            with pytest.raises(Timeout):
                booklet(puzzles, timeout=timeout)


def test_a_reviewed_game_explains_a_kind_that_came_into_sight_later():
    kinds = {"dark-double": [(0, 1)], "knight": [(0, 3)]}
    game = Game(Level(1, 4, [(0, 2)], shown=[(0, 0)], numbers=kinds))
    game.click(0, 1)
    game.click(0, 2)
    text = html.unescape(review_page(review(game), ""))
    assert "(tag M)" in text and 'href="#mines-dark"' in text and "(tag K)" not in text


@needs("chromium")
@needs("playwright")
def test_numbers_stay_in_their_cells_and_words_on_the_paper(page, users_kind):  # noqa: F811
    seen = set()
    for kinds in [*KINDS, users_kind], ["walls"], [users_kind]:
        svg = as_svg(picture_of(mixed(kinds, rng=Random(len(kinds)))))
        for font in "sans-serif", "DejaVu Sans":
            page.set_content(svg.replace("sans-serif", font))
            boxes = page.evaluate(
                """() => [...document.querySelectorAll("text")].map((text) => {
                  const use = text.closest("defs"), box = text.getBBox();
                  const right = use ? box.x + box.width : text.getBoundingClientRect().right - 8;
                  return [text.textContent, right, use ? 28 : text.ownerSVGElement.clientWidth];
                })"""
            )
            assert [text for text, right, edge in boxes if right > edge] == []
            seen |= {text for text, *_ in boxes}
        assert (HOSTILE_WORDS[:-1] in said(svg)) == (users_kind in kinds)
        assert not page.locator("img").count()
    assert {"-7", "1,1,"} <= seen


@needs("chromium")
@needs("playwright")
@pytest.mark.parametrize("name", ["quad.mines", "mixed.mines", "small.mosaic"])
def test_the_walkthrough_under_rules(page, cli, name):
    ran = cli("verify", f"puzzles/rules/{name}", "--html", "page.html", "--steps", "--json")
    visit(page, "page.html")
    board = load(f"puzzles/rules/{name}")
    end = board.view(board.safe_bits) if isinstance(board, Level) else board
    assert page.inner_text("#rules").split() == " ".join(str(end).splitlines()[end.rows :]).split()
    drawn = """(selector) => [...document.querySelectorAll(selector)].map(
      (use) => document.querySelector(use.getAttribute("href")).textContent)"""
    for step in json.loads(ran.out)["steps"]:
        assert page.inner_text("#reason") == step["reason"] and page.evaluate(drawn, ".marks use")
        page.keyboard.press("ArrowRight")
    numbers = [text for text in page.evaluate(drawn, "#board .cells use") if text.strip("?")]
    texts = (text.lstrip("#+") for row in end.drawn_rows() for text in row)
    assert numbers == list(filter(None, texts)) and not page.errors


def test_a_picture_explains_the_kinds_in_sight_and_no_other():
    shown = [(0, 0), (0, 2)]
    mixed = Level(2, 3, [(1, 1)], shown=shown, numbers={"cross": shown[:1], "knight": shown[1:]})
    assert "(tag X)" in mixed.position._repr_svg_() and "(no tag)" not in str(mixed.position)
    run = Level(2, 3, [(1, 1)], shown=shown, numbers={"run": shown})
    assert "are in one run" in run.position._repr_svg_()
