"""A booklet, as it is printed."""

import re
from itertools import product

import pytest

from mines import Level
from mines.render.booklet import booklet
from tests.render.browser import IN_A_BROWSER

pytestmark = IN_A_BROWSER


@pytest.mark.parametrize(("rows", "cols"), [(36, 20), (20, 36), (70, 10)])
@pytest.mark.parametrize("rules", [[], ["no-touch"]])
def test_a_large_puzzle_takes_one_sheet_and_its_answer_another(page, rows, cols, rules):
    cells = list(product(range(rows), range(cols)))
    mines = {(row, col) for row, col in cells if row % 3 == col % 3 == 1}
    puzzle = Level(rows, cols, mines, shown=set(cells) - mines, rules=rules).position
    page.set_content(booklet([("", puzzle)]))
    for paper in {"format": "A4"}, {"format": "Letter"}, {"format": "A4", "landscape": True}:
        assert len(re.findall(rb"/Type /Page\b", page.pdf(**paper))) == 2
