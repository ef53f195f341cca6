"""Telling a grid from the titles above it and the notes below it.

Dropping a row by mistake moves the board's edge, which can make a mine look safe. So a line that
might be a row is kept as one, and is then refused if it cannot be read.
"""

import re
from collections.abc import Collection, Sequence
from dataclasses import replace

from mines.board.position import FLAG, MINE
from mines.formats.document import Document
from mines.formats.lines import BLANK, CELL, DECORATION, GLANCE, SYMBOL, Line, has_words
from mines.formats.sniff.frames import DIVIDER, labels_on

_CELL_LIKE = frozenset([*"0123456789#?*.-+_fhmuxFHMUX", "-1", "10", "11", "!"])
# A word begins at a letter that is no cell symbol, or at any two letters after a space.
_FIRST_WORD = re.compile(r"[^\W\d_fhmux]|(?<=\s)[^\W\d_]{2}", re.I)
_WORDED_TOTAL = re.compile(
    r"\W*((total |number of )?(mines|bombs)\W+[0-9]{1,7}|[0-9]{1,7} (mines|bombs))\W*", re.I
)
_WIDEST_TOTAL = 80  # characters; what follows on such a line is ignored
_KEY = re.compile(r"\s*(layout|position|total|start)\s*:\s*([0-9(\[]|$)", re.I)
_AXES = re.compile(r"\W*(row|col|column|x|y)\W+(row|col|column|x|y)\W*$", re.I)
_MISLEADING = {
    _KEY: "a bare grid has no keys; begin with 'mines format 1', or use --total and --start",
    _AXES: "this is a list of cells, which needs a size; give 'rows', 'cols' and 'mines' as JSON",
}


def grid_lines(lines: list[Line], given: Collection[str]) -> tuple[list[Line], list[Line]]:
    """The titles, and the lines of the grid. `given` has the symbols of a caller's legend."""
    lines = list(map(_without_remark, lines))
    worded = [_is_worded(line, given) for line in lines]
    plain = [n for n, line in enumerate(lines) if not worded[n] and CELL.search(line.text)]
    plain = [n for n in plain if not DIVIDER.fullmatch(lines[n].text)] or plain
    if not plain:
        return [], lines
    typical = lines[plain[len(plain) // 2]]  # the first may be a size or a total
    indents = [len(text) - len(text.lstrip(",;")) for _, text in lines]  # leading empty CSV fields
    cells_in = (CELL if len(CELL.findall(typical.text)) > 1 else SYMBOL).findall
    width, indent = len(cells_in(typical.text)), min(indents[n] for n in plain)

    def is_margin(n: int) -> bool:
        if not worded[n] or DECORATION.match(lines[n].text):
            return worded[n]
        for pattern, cause in _MISLEADING.items():
            if pattern.match(lines[n].text[:GLANCE]):
                raise lines[n].error(cause)
        cells = cells_in(lines[n].text)
        begins_with_a_row = len(cells_in(_FIRST_WORD.split(lines[n].text, 1)[0])) >= max(width, 2)
        alike = sum(map(_CELL_LIKE.__contains__, cells))
        mostly_cells = 2 * alike >= len(cells) and 0 <= len(cells) - width <= 1
        # A line as wide as a row, with only one or two letters in it, is a row of unknown symbols.
        repeats = len(cells) == width and len(set(cells) - _CELL_LIKE) <= min(width - 2, 2)
        return not (begins_with_a_row or mostly_cells or repeats or indents[n] > indent)

    first = max((n + 1 for n in range(plain[0]) if is_margin(n)), default=0)
    last = min((n for n in range(plain[-1], len(lines)) if is_margin(n)), default=len(lines))
    # A possible row on the far side of a title is kept, and so is everything up to it.
    beyond = (*range(first), *range(last, len(lines)))
    strays = [n for n in beyond if worded[n] and not is_margin(n)]
    return lines[:first], lines[min([first, *strays]) : max([last, *(n + 1 for n in strays)])]


def _is_worded(line: Line, given: Collection[str]) -> bool:
    """Neither a caller's own symbols nor a ruler of letters make a word."""
    text = re.sub("//(?! )", "##", line.text.lower())  # slashes may be cells, and not a comment
    for symbol in sorted(set(given) - {BLANK}, key=len, reverse=True):
        text = text.replace(symbol, "#")
    return has_words(line._replace(text=text)) and not labels_on(line)


def with_worded_total(document: Document, above: Sequence[Line], below: Sequence[Line]) -> Document:
    """Use a line such as "Mines: 10", unless it may be a counter that flags have lowered."""
    position = document.position
    margins = (*above, *below)
    worded = [line for line in margins if _WORDED_TOTAL.fullmatch(line.text[:_WIDEST_TOTAL])]
    if not worded or position is None or position.total is not None:
        return document
    total = int(re.sub("[^0-9]", "", worded[0].text[:_WIDEST_TOTAL]))
    number = f"the {total} {'above' if worded[0] in above else 'below'} the grid"
    if position.cells_with(FLAG, MINE):
        note = f"{number} may be the mines left, so it is not used; give --total"
    else:
        note, position = f"took {number} as the number of mines", position.with_total(total)
    return replace(document, position=position, notes=(*document.notes, note))


def _without_remark(line: Line) -> Line:
    """Remove a `// comment` that follows a row of cells."""
    row = Line(line.number, re.split(r"//(?=[^/]*[^\W\d_]{3})", line.text, maxsplit=1)[0])
    return row if row != line and row.text.strip() and not has_words(row) else line
