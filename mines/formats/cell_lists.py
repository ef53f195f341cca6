"""Cells written one to a line, as `row col` or as CSV."""

import re
from collections.abc import Iterator

from mines.board.cells import Cell
from mines.formats.lines import has_words
from mines.formats.source import line_batches, opened_by_name

_COLUMN_FIRST = re.compile(r"\W*(x|col|column)\W+(y|row)\W*", re.I)


def cell_batches(source: str, rows: int, cols: int) -> Iterator[list[Cell]]:
    """The cells on a board of this size, in batches as they arrive. A header line is skipped."""
    begun = swapped = False
    with opened_by_name(source) as stream:
        for lines in line_batches(stream):
            cells = []
            for line in lines:
                text = line.text.partition("#")[0].strip(" \t,;")
                if not begun and (has_words(line) or not any(map(str.isdigit, text))):
                    swapped = swapped or bool(_COLUMN_FIRST.fullmatch(text))
                elif text:
                    begun = True
                    pair = line.pair(text, "a cell")
                    row, col = reversed(pair) if swapped else pair
                    if not (0 <= row < rows and 0 <= col < cols):
                        raise line.error(f"{(row, col)} is off the {rows} x {cols} board")
                    cells.append((row, col))
            yield cells
