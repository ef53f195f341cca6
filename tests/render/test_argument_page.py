"""Going through an argument on the page, a line at a time."""

import pytest

from mines import loads, review
from mines.postgame.judge import mine_proof_of
from mines.render.reviewed import review_page
from mines.render.walkthrough import walkthrough
from mines.solve.explain import in_full, lines_of
from tests.render.browser import (
    CUT_OFF,
    IN_A_BROWSER,
    UNEXPLAINED,
    drawn,
    on_each_screen,
    story_of,
    wait_for_link,
)

pytestmark = IN_A_BROWSER

NEED_SUPPOSING = ["2 # # 1\n# # # 2\n# 2 # #\n# # 2 #", "# # 2 #\n# # # #\n# 3 2 #\n# # # #"]

# Whether the line that is shown lies wholly between the buttons and the bottom of the window.
IS_READABLE = """() => {
  const line = document.querySelector("[aria-current]").getBoundingClientRect();
  const top = byId("line-controls").getBoundingClientRect().bottom;
  return line.top >= top - 1 && line.bottom <= innerHeight + 1;
}"""


def story_under_a_rule(rows=NEED_SUPPOSING[0]):
    return story_of(loads(f"mines format 3\nrules: connected\nposition:\n{rows}"))


def longest(story):
    return max(enumerate(story.steps, 1), key=lambda numbered: len(numbered[1].argument))


@pytest.mark.parametrize("rows", NEED_SUPPOSING, ids=["one", "another"])
def test_each_line_marks_its_own_clues_and_what_is_proved_or_supposed(show, rows):
    story = story_under_a_rule(rows)
    shape, seen = story.end.plan.shape, set()
    page = show(walkthrough(story, ""))
    for step in story.steps:
        if len(lines := lines_of(step)) > 1:
            assert page.locator("#argument li").all_inner_texts() == list(step.argument)
            assert not page.is_visible("#reason")
            depths = (
                "(items) => items.map((li) => '  '.repeat(li.style.getPropertyValue('--depth')))"
            )
            indents = page.locator("#argument li").evaluate_all(depths)
            assert [a + b for a, b in zip(indents, step.argument, strict=True)] == in_full(step)
        supposed = {}
        for line in lines if len(lines) > 1 else ():
            page.keyboard.press("n")
            marks = drawn(page)
            seen.update(marks)
            if line.text.startswith("Suppose"):
                supposed[line.depth] = set(line.among)
            failed = supposed[line.depth] if line.breaks else set()
            clues = {shape.cell(name) for name in line.clues if name < shape.size}
            assert page.inner_text("[aria-current]") == line.text
            assert marks.get("broken" if line.breaks else "clue", set()) == clues
            assert marks.get("refuted", set()) == failed
            assert marks.get("safe", set()) == set(line.safe)
            assert marks.get("mine", set()) == set(line.mines)
            assert marks.get("supposed-safe", set()) - failed == set(line.supposed_safe) - failed
            assert marks.get("supposed-mine", set()) - failed == set(line.supposed_mines) - failed
            assert set().union(*marks.values()) >= set(line.among)
        page.keyboard.press("ArrowRight")
    assert {"supposed-safe", "supposed-mine", "refuted", "among"} <= seen
    assert page.evaluate(UNEXPLAINED) == []


@on_each_screen
def test_a_line_and_its_marks_are_in_sight_together_and_the_buttons_stay_still(show, size):
    story = story_under_a_rule()
    number, step = longest(story)
    page = show(walkthrough(story, ""), f"#step={number}", size)
    places = set()
    for button in ["#next-line"] * len(step.argument) + ["#previous-line"] * 2:
        places.add(str(page.locator("#next-line").bounding_box()))
        page.click(button)
        assert page.evaluate(IS_READABLE) and page.evaluate(CUT_OFF) == []
    assert len(places) == 1
    assert (
        page.inner_text("#line-count") == f"Line {len(step.argument) - 2} of {len(step.argument)}"
    )


def test_a_line_is_chosen_by_click_or_key_and_kept_in_the_link(show):
    story = story_under_a_rule()
    number, step = longest(story)
    page = show(walkthrough(story, ""), f"#step={number}")
    whole = drawn(page)
    page.locator("#argument li").nth(2).click()
    page.keyboard.press("p")
    wait_for_link(page, f"#step={number}&line=2")
    marks = drawn(page)
    page.reload()
    assert page.inner_text("[aria-current]") == step.argument[1] and drawn(page) == marks != whole
    page.click("[aria-current]")
    wait_for_link(page, f"#step={number}")
    assert drawn(page) == whole and not page.is_enabled("#previous-line")
    page.click("#last")
    assert not page.locator("#argument li, #next-line").count() and page.is_visible("#reason")


def test_a_reviews_proofs_are_gone_through_in_the_same_way(show):
    found = review(loads("0 # 1 # 1 # 1 X"))
    lines = lines_of(mine_proof_of(found.moves[0]).step)
    page = show(review_page(found, ""))
    listed = page.locator("#argument ol").first.locator("li").all_inner_texts()
    assert listed == [line.text for line in lines] and len(lines) > 1
    for _ in lines:
        page.click("#next-line")
    assert found.moves[0].hit in drawn(page)["mine"] and page.is_visible("#reason")
