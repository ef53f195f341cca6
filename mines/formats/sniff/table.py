"""Rows typed as text, or saved from a spreadsheet."""

import re
from collections.abc import Sequence
from string import ascii_lowercase

from mines.formats.lines import CELL, Line, Row, symbol_row, whole

_LONG_CELL = re.compile(r"-?[0-9]{1,2}|true|false", re.I)


def rows_in(lines: Sequence[Line]) -> list[Row]:
    """Split lines into cells. A spreadsheet's empty cells are kept, as empty strings."""
    return _without_rulers(_split(lines))


def _split(lines: Sequence[Line]) -> list[Row]:
    for delimiter in ",;\t":
        if any(delimiter in line.text for line in lines):
            fields = [list(map(_field, line.text.split(delimiter))) for line in lines]
            single = all(len(c) < 2 or _LONG_CELL.fullmatch(c) for row in fields for c in set(row))
            # Empty cells hold places. Closing them up would move every cell after them.
            gaps = {bytes(map(bool, row)).rstrip(b"\0").rstrip(b"\1") for row in fields}
            has_gaps = len(gaps) > 1 or 1 in gaps.pop() or not all(map(any, fields))
            even = len(set(map(len, fields))) == 1
            if (single and even) or (has_gaps and (single or delimiter != "\t")):
                return [Row(line, cells) for line, cells in zip(lines, fields, strict=True)]

    rows = [Row(line, cells) for line in lines if (cells := CELL.findall(line.text))]
    if _are_floats(rows):
        return [row._replace(cells=list(map(whole, row.cells))) for row in rows]
    if all(len(row.cells) == 1 for row in rows):
        if not any(row.cells[0].lower() in ("-1", "true", "false") for row in rows):
            return [symbol_row(row.line) for row in rows]
    elif len(rows) == 1 and _are_whole_rows(rows[0].cells):
        return [Row(rows[0].line, word) for word in rows[0].cells]
    return rows


def _are_floats(rows: Sequence[Row]) -> bool:
    """Alone on its line, 1.0 may be three cells."""
    words = {cell for row in rows for cell in row.cells}
    floats = {word for word in words if whole(word) != word}
    apart = bool(floats) and (len(rows[0].cells) > 1 or "e" in min(floats).lower())
    return apart and all(re.fullmatch("-?[0-9]{1,2}", word) for word in words - floats)


def is_ruler(line: Line) -> bool:
    labels = CELL.findall(line.text)
    return _count(labels if len(labels) > 1 else line.text.strip()) > 0


def _field(text: str) -> str:
    """A column with a gap in it is often saved as floats, so 1.0 is 1."""
    return whole(text.strip(" \"'"))


def _are_whole_rows(words: Sequence[str]) -> bool:
    """minesweepr lets spaces stand between rows, all on one line."""
    lengths = set(map(len, words))
    return len(lengths) == 1 and lengths != {1} and not all(map(_LONG_CELL.fullmatch, words))


def without_padding(rows: Sequence[Row]) -> list[Row] | None:
    """The grid less its empty rows and columns, if that leaves no empty cell."""
    rows = [row for row in rows if any(row.cells)]
    filled = {tuple(c for c, cell in enumerate(row.cells) if cell) for row in rows}
    if len(filled) != 1:
        return None
    return [row._replace(cells=list(filter(None, row.cells))) for row in rows]


def _without_rulers(rows: list[Row]) -> list[Row]:
    """Drop a header row and an index column that count up.

    Along an edge that is all open no clue passes 3, so a count that does cannot be clues. A
    shorter count is a ruler only if there are two of them, round an empty corner.
    """
    if len(rows) < 2:
        return rows
    top, body = rows[0].cells, rows[1:]
    across, down = _count(top[1:] if not top[0] else top), _count([row.cells[0] for row in body])
    if across and down and (not top[0] or len(top) < len(body[0].cells)) and max(across, down) > 2:
        return [row._replace(cells=row.cells[1:]) for row in body]
    rows = body if across > 4 else rows
    if _count([row.cells[0] for row in rows]) > 4 and all(len(row.cells) > 1 for row in rows):
        return [row._replace(cells=row.cells[1:]) for row in rows]
    return rows


def _count(labels: Sequence[str]) -> int:
    """One past the last label if they count up from 0, 1 or A, and otherwise 0."""
    if len(labels) > 2 and [label.lower() for label in labels[:26]] == [
        *ascii_lowercase[: len(labels)]
    ]:
        return len(ascii_lowercase)
    if not labels or labels[0] not in ("0", "1"):
        return 0
    numbers = range(int(labels[0]), int(labels[0]) + len(labels))
    return numbers.stop if list(labels) == list(map(str, numbers)) else 0
