"""Cells and sizes, and the checks that every number from a caller passes through."""

import operator
import reprlib
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from mines.errors import InvalidInput

Cell = tuple[int, int]
"""(row, col), from 0."""

MAX_SIDE = 2 * 10**9
"""The longest side of any board. It keeps row * cols + col inside a signed 64-bit integer."""

MAX_MINES = 10**7
"""The most mines that are placed at random. A layout costs about 200 bytes a mine."""


class Window(NamedTuple):
    """A rectangle of a board: its top-left cell and its size."""

    top: int
    left: int
    rows: int
    cols: int

    def cells(self) -> Iterator[Cell]:
        for row in range(self.top, self.top + self.rows):
            for col in range(self.left, self.left + self.cols):
                yield row, col

    def holds(self, cell: Cell) -> bool:
        return 0 <= cell[0] - self.top < self.rows and 0 <= cell[1] - self.left < self.cols

    def grown(self, margin: int, rows: int, cols: int) -> "Window":
        """This window with a margin all round, as far as a board of rows x cols goes."""
        top, left = max(self.top - margin, 0), max(self.left - margin, 0)
        bottom = min(self.top + self.rows + margin, rows)
        return Window(top, left, bottom - top, min(self.left + self.cols + margin, cols) - left)


def neighbours(cell: Cell, rows: int, cols: int) -> list[Cell]:
    """The up to eight cells that touch `cell`, in reading order."""
    row, col = cell
    down = range(max(row - 1, 0), min(row + 2, rows))
    across = range(max(col - 1, 0), min(col + 2, cols))
    return [(r, c) for r in down for c in across if (r, c) != cell]


def brief(value: object) -> str:
    """A repr that is short enough for an error message."""
    if isinstance(value, int) and value.bit_length() > 128:
        return "a huge number"
    return reprlib.repr(value)


def as_int(value: Any, what: str) -> int:
    """Accept Python and NumPy integers. Refuse floats, strings and booleans."""
    if not isinstance(value, bool):
        try:
            return operator.index(value)
        except TypeError:
            pass
    raise InvalidInput(f"{what} must be an integer, not {brief(value)}")


def as_count(value: Any, what: str, least: int = 0) -> int:
    count = as_int(value, what)
    if count < least:
        raise InvalidInput(f"{what} must be at least {least}, not {brief(count)}")
    return count


def as_flag(value: object, what: str) -> bool:
    """Accept what plainly means yes or no: booleans, NumPy's too, and 0 and 1."""
    if type(value) is bool:
        return value
    if isinstance(value, Iterable) or value not in (False, True):
        raise InvalidInput(f"{what} must be True or False, not {brief(value)}")
    return bool(value)


def as_list(values: Any, what: str) -> list[Any]:
    """Accept any iterable of items, NumPy arrays included, but not text or a mapping.

    A list comes back as it is, so the result must not be changed.
    """
    if type(values) is list:
        return values
    if hasattr(values, "tolist"):
        values = values.tolist()
    if isinstance(values, str | bytes | Mapping) or not isinstance(values, Iterable):
        raise InvalidInput(f"{what} must be a list, not {brief(values)}")
    return list(values)


def as_size(rows: Any, cols: Any) -> tuple[int, int]:
    size = as_count(rows, "rows", 1), as_count(cols, "cols", 1)
    if max(size) > MAX_SIDE:
        raise InvalidInput(f"a side of {brief(max(size))} is past the limit of {MAX_SIDE:,} cells")
    return size


def as_cell(value: Any, rows: int, cols: int, what: str) -> Cell:
    """Check that `value` is a (row, col) pair on the board."""
    try:
        row, col = [] if isinstance(value, set | frozenset | dict | bytes) else value
    except (TypeError, ValueError):
        typed = " (ROW,COL)" if isinstance(value, str) else ""
        raise InvalidInput(f"{what} must be a (row, col) pair{typed}, not {brief(value)}") from None
    row, col = as_int(row, f"the row of {what}"), as_int(col, f"the column of {what}")
    if not (0 <= row < rows and 0 <= col < cols):
        raise InvalidInput(
            f"{what}, ({brief(row)}, {brief(col)}), is off the {rows} x {cols} board"
        )
    return row, col


def as_rows(grid: Any, what: str) -> list[list[Any]]:
    """Check that `grid` is a non-empty rectangle."""
    rows = [as_list(row, f"row {r}") for r, row in enumerate(as_list(grid, what))]
    if not rows or not rows[0]:
        raise InvalidInput(f"{what} has no cells")
    for r, row in enumerate(rows):
        if len(row) != len(rows[0]):
            raise InvalidInput(f"row {r} has {len(row)} cells, but row 0 has {len(rows[0])}")
    return rows
