"""Rows typed as text, or saved from a spreadsheet."""

import re
from collections.abc import Sequence
from string import ascii_lowercase

from mines.formats.lines import CELL, Line, Row, has_words, symbol_row

_LONG_CELL = re.compile(r"-?[0-9]{1,2}|true|false", re.I)
_CELL_LIKE = frozenset("0123456789#?*.-+_fhuxFHUX")


def grid_lines(lines: Sequence[Line]) -> tuple[Sequence[Line], Sequence[Line]]:
    """Split off the titles above the grid, and drop the notes below it."""
    plain = [n for n, line in enumerate(lines) if not has_words(line) and CELL.search(line.text)]
    if not plain:
        return [], lines
    width = len(symbol_row(lines[plain[0]]).cells), len(CELL.findall(lines[plain[0]].text))
    # A row with a slip of the finger in it must be refused, and not taken for a title.
    words = [n for n, line in enumerate(lines) if has_words(line) and not _is_row(line, *width)]
    first = max((n + 1 for n in words if n < plain[0]), default=0)
    last = min((n for n in words if n > plain[-1]), default=len(lines))
    return lines[:first], lines[first:last]


def _is_row(line: Line, characters: int, cells: int) -> bool:
    own = CELL.findall(line.text) if cells > 1 else symbol_row(line).cells
    alike = sum(cell in _CELL_LIKE or cell == "-1" for cell in own)
    return 2 * alike >= max(len(own), cells if cells > 1 else characters)


def rows_in(lines: Sequence[Line]) -> list[Row]:
    """Split lines into cells. A spreadsheet's empty cells are kept, as empty strings."""
    for delimiter in ",;\t":
        if any(delimiter in line.text for line in lines):
            fields = [[_field(f) for f in line.text.split(delimiter)] for line in lines]
            rows = [Row(line, cells) for line, cells in zip(lines, fields, strict=True)]
            single = all(len(c) < 2 or _LONG_CELL.fullmatch(c) for row in fields for c in set(row))
            has_gap = any(
                re.search(r"[^\s,;]\s*[,;]\s*[,;]+\s*[^\s,;]", line.text) for line in lines
            )
            if (single and len(set(map(len, fields))) == 1) or has_gap:
                return _without_rulers(rows)

    rows = [Row(line, cells) for line in lines if (cells := CELL.findall(line.text))]
    if all(len(row.cells) == 1 for row in rows):
        if not any(row.cells[0].lower() in ("-1", "true", "false") for row in rows):
            rows = [symbol_row(row.line) for row in rows]
    elif len(rows) == 1 and _are_whole_rows(rows[0].cells):
        return [Row(rows[0].line, word) for word in rows[0].cells]
    return _without_rulers(rows)


def _field(text: str) -> str:
    """A column with a gap in it is often saved as floats, so 1.0 is 1."""
    text = text.strip(" \"'")
    return text[:-2] if text.endswith(".0") and len(text) > 2 else text


def _are_whole_rows(words: Sequence[str]) -> bool:
    """minesweepr lets spaces stand between rows, all on one line."""
    lengths = set(map(len, words))
    return len(lengths) == 1 and lengths != {1} and not all(map(_LONG_CELL.fullmatch, words))


def without_padding(rows: Sequence[Row]) -> list[Row] | None:
    """The grid less its empty rows and columns, if that leaves no empty cell."""
    rows = [row for row in rows if any(row.cells)]
    used = {tuple(map(bool, row.cells)) for row in rows}
    if len(used) != 1:
        return None
    return [row._replace(cells=list(filter(None, row.cells))) for row in rows]


def _without_rulers(rows: list[Row]) -> list[Row]:
    """Drop a header row and an index column that count up.

    Along an edge that is all open no clue passes 3, so a count that does cannot be clues.
    """
    header = len(rows) > 1 and _counts_up(rows[0].cells)
    index = all(len(row.cells) > 1 for row in rows) and _counts_up(
        [r.cells[0] for r in rows[header:]], header and not rows[0].cells[0]
    )
    rows = rows[header:]
    return [row._replace(cells=row.cells[1:]) for row in rows] if index else rows


def _counts_up(cells: Sequence[str], short: bool = False) -> bool:
    labels = [cell.lower() for cell in (cells[1:] if cells and not cells[0] else cells)]
    if labels[:3] == ["a", "b", "c"]:
        return labels[:26] == list(ascii_lowercase[: len(labels)])
    if not labels or labels[0] not in ("0", "1"):
        return False
    numbers = range(int(labels[0]), int(labels[0]) + len(labels))
    return labels == list(map(str, numbers)) and (short or numbers[-1] > 3)
