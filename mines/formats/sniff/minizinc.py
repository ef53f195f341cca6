"""A grid as MiniZinc data. The text is scanned, never evaluated."""

import re
from collections.abc import Sequence

from mines.formats.lines import CELL, Line, Row

_ARRAY = re.compile(r"=\s*(array2d\s*\(|\[\|)")
_SCALAR = re.compile(r"(\w+)\s*=\s*(-?[0-9]{1,9})\s*;")
_RANGED = re.compile(
    r"array2d\s*\(\s*(\w+)\s*\.\.\s*(\w+)\s*,\s*(\w+)\s*\.\.\s*(\w+)\s*,\s*\[(.*?)\]"
)
_BARRED = re.compile(r"\[\|(.*?)\|\s*\]")
_TOTALS = ("total", "mines", "num_mines", "n_mines")
_SPELLINGS = {"-2": "+", "<>": "_"}  # `mines export` writes -2 for a safe cell with no number


def is_data(lines: Sequence[Line]) -> bool:
    return any(_ARRAY.search(line.text[:200]) for line in lines[:50])


def rows_in(lines: Sequence[Line]) -> tuple[list[Row], int | None]:
    """The rows of the one array, and the total if it is given."""
    text = " ".join(line.text.partition("%")[0] for line in lines)
    arrays = [line for line in lines if _ARRAY.search(line.text.partition("%")[0])]
    if len(arrays) != 1:
        raise (arrays or lines)[-1].error("expected one two-dimensional array")
    [place], values = arrays, {name: int(value) for name, value in _SCALAR.findall(text)}
    if ranged := _RANGED.search(text):
        top, bottom, left, right = (
            values[end] if end in values else place.integer(end, "a bound")
            for end in ranged.groups()[:4]
        )
        rows, cols, cells = bottom - top + 1, right - left + 1, CELL.findall(ranged[5])
        if min(rows, cols) < 1 or len(cells) != rows * cols:
            raise place.error(f"the array is {rows} x {cols}, but has {len(cells)} values")
        table = [cells[at : at + cols] for at in range(0, len(cells), cols)]
    elif barred := _BARRED.search(text):
        table = [CELL.findall(row) for row in barred[1].split("|")]
    else:
        raise place.error("expected array2d(1..ROWS, 1..COLS, [...]) or [| ... |]")
    total = next((values[name] for name in _TOTALS if values.get(name, -1) >= 0), None)
    return [Row(place, [_SPELLINGS.get(cell, cell) for cell in row]) for row in table], total
