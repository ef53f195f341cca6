"""Telling a grid from the titles above it and the notes below it.

Dropping a row by mistake moves the board's edge, which can make a mine look safe. So a line that
might be a row is kept as one, and is then refused if it cannot be read.
"""

import re
from collections.abc import Callable, Sequence

from mines.formats.lines import CELL, DECORATION, Line, has_words, symbol_row

_CELL_LIKE = frozenset([*"0123456789#?*.-+_fhmuxFHMUX", "-1", "10", "11", "!"])
# Letters that are not all cell symbols, or that stand apart after a space.
_FIRST_WORD = re.compile(r"[^\W\d_fhmux]|(?<=\s)[^\W\d_]{2}", re.I)
_UNDERLINE = re.compile(r"\s*-{3,}\s*")
_TABLE_RULE = re.compile(r"\s*\|(\s*:?-{3,}:?\s*\|)+\s*")
_MISLEADING = {
    re.compile(r"\s*(layout|position|total|start)\s*:\s*([0-9(\[]|$)", re.I): (
        "a bare grid has no keys; begin the file with 'mines format 1', or use --total and --start"
    ),
    re.compile(r"\W*(row|col|column|x|y)\W+(row|col|column|x|y)\W*$", re.I): (
        "this is a list of cells, which needs a size; give 'rows', 'cols' and 'mines' as JSON"
    ),
}


def grid_lines(
    lines: Sequence[Line], is_worded: Callable[[Line], bool]
) -> tuple[Sequence[Line], Sequence[Line]]:
    """The titles, and the lines of the grid."""
    lines = [
        line._replace(text=line.text.partition("//")[0]) if _has_remark(line) else line
        for line in lines
        if not _TABLE_RULE.fullmatch(line.text)
    ]
    worded = list(map(is_worded, lines))
    for n in range(1, len(lines) - 1):
        if worded[n - 1] and _UNDERLINE.fullmatch(lines[n].text):
            worded[n] = not any("-" in line.text for line in lines[n + 1 :]) or worded[n]
            break
    plain = [n for n, line in enumerate(lines) if not worded[n] and CELL.search(line.text)]
    if not plain:
        return [], lines
    grid = [lines[n] for n in plain]
    typical = grid[len(grid) // 2]  # the first may be a size or a total
    spaced = len(CELL.findall(typical.text)) > 1
    width, indent = len(_cells(typical, spaced)), min(map(_indent, grid))

    def is_margin(n: int) -> bool:
        if not worded[n] or DECORATION.match(lines[n].text) or _UNDERLINE.fullmatch(lines[n].text):
            return worded[n]
        for pattern, cause in _MISLEADING.items():
            if pattern.match(lines[n].text[:200]):
                raise lines[n].error(cause)
        cells = _cells(lines[n], spaced)
        head = lines[n]._replace(text=_FIRST_WORD.split(lines[n].text, 1)[0])
        begins_with_a_row = len(_cells(head, spaced)) >= max(width, 2)
        alike = sum(map(_CELL_LIKE.__contains__, cells))
        mostly_cells = 2 * alike >= len(cells) and 0 <= len(cells) - width <= 1
        # No word is spelt with so few letters, so these are symbols that we do not know.
        repeats = len(cells) == width and len(set(cells) - _CELL_LIKE) <= min(width - 2, 2)
        return not (begins_with_a_row or mostly_cells or repeats or _indent(lines[n]) > indent)

    first = max((n + 1 for n in range(plain[0]) if is_margin(n)), default=0)
    last = min((n for n in range(plain[-1], len(lines)) if is_margin(n)), default=len(lines))
    # A row that stands beyond a title is not dropped along with it.
    strays = [
        n for n in (*range(first), *range(last, len(lines))) if worded[n] and not is_margin(n)
    ]
    return lines[:first], lines[min([first, *strays]) : max([last, *(n + 1 for n in strays)])]


def _has_remark(line: Line) -> bool:
    before, slashes, _ = line.text.partition("//")
    return bool(slashes and before.strip()) and not has_words(line._replace(text=before))


def _cells(line: Line, spaced: bool) -> Sequence[str]:
    return CELL.findall(line.text) if spaced else symbol_row(line).cells


def _indent(line: Line) -> int:
    """How many empty spreadsheet cells the line begins with."""
    return len(line.text) - len(line.text.lstrip(",;"))
