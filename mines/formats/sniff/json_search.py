"""Other programs' JSON: finding the grid in it, and the total and the size that go with it."""

import json
import re
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import accumulate
from operator import getitem
from typing import Any, NamedTuple

from mines.board.cells import brief
from mines.errors import InvalidInput
from mines.formats.document import Document
from mines.formats.lines import Line, has_words, tidy
from mines.formats.options import ReadOptions
from mines.formats.sniff import grids
from mines.words import listing

Path = tuple[str | int, ...]
"""The keys and indices that lead to a value."""

THE_REST = "the rest of the JSON"

# Keys are matched in lower case, with all but their letters left out.
_TOTAL = re.compile("total")
_MINES = re.compile(r"(total|n|nb|num|numberof)?(mine|bomb)s?(count|num|number|total)?")
_ROWS = re.compile(r"(n|num)?rows|height")
_COLS = re.compile(r"(n|num)?(cols|columns)|width")
_MASK = re.compile(r"open|reveal|visible|shown|hidden|covered|flag|mask", re.I)
_NARROWEST = 3  # a list of pairs is more likely to be cells' coordinates
_MOST_NAMED = 6  # how many paths one message lists


class _Setting(NamedTuple):
    place: str
    value: int

    def __str__(self) -> str:
        return f"{self.place} is {self.value}"


def read(data: Any, options: ReadOptions) -> Document:
    """The board in a JSON value that holds just one grid."""
    found = list(grids_in(data, options))
    if len(found) != 1:
        raise InvalidInput(what_to_select(data, options))
    [(path, grid)] = found
    where = expression(path)
    # With one board in the file, its settings may be anywhere. Those nearest to it come first.
    ancestors = accumulate(path[:-1], getitem, initial=data)
    owners = [(path[:depth], value) for depth, value in enumerate(ancestors)][::-1]
    owners += [(place, value) for place, value in walk(data) if isinstance(value, dict)]
    try:
        document = read_grid(grid, owners, options)
    except InvalidInput as error:
        raise InvalidInput(f"in {where}: {error}") from None
    is_a_mask = document.board and _MASK.search(str(path[-1])) and not options.format
    if is_a_mask or (not document.board and not document.view().hidden):
        advice = f"if it is, give --select '{where}'"
        raise InvalidInput(f"the one grid in this JSON, {where}, may not be a board; {advice}")
    note = f"took {where} as the board; the keys that are not named here are not used"
    return replace(document, notes=(note, *document.notes))


def read_grid(grid: Any, owners: list[tuple[Path, Any]], options: ReadOptions) -> Document:
    """A grid, with the size and the total that the objects round it give, nearest first."""
    # Further from the grid, a width may be a window's, and "total" may count anything.
    rows, cols = _number(_ROWS, owners[:1]), _number(_COLS, owners[:1])
    total = _number(_MINES, owners[:1]) or _number(_TOTAL, owners[:1]) or _number(_MINES, owners)
    size = (rows.value, cols.value) if rows and cols else None
    document = grids.read(lines_of(grid), options._replace(size=options.size or size))
    notes = []
    if rows and cols and not options.size:
        if size != document.size:
            found = " x ".join(map(str, document.size))
            advice = "--size takes it as it stands"
            raise InvalidInput(f"the grid is {found}, but {rows} and {cols}; {advice}")
        notes.append(f"took {rows.place} and {cols.place} as its size")
    if total:
        if document.total not in (None, total.value):
            raise InvalidInput(f"the grid has {document.total} mines, but {total}")
        document = document.completed(total.value)
        notes.append(f"took {total.place}, {total.value}, as the number of mines")
    omitted = (*document.omitted, THE_REST)
    return replace(document, notes=(*notes, *document.notes), omitted=omitted)


def _number(pattern: re.Pattern[str], owners: list[tuple[Path, Any]]) -> _Setting | None:
    """The number under such a key, in the first object that has one."""
    for path, owner in owners:
        found = {}
        for key, value in owner.items() if isinstance(owner, Mapping) else ():
            is_named = pattern.fullmatch(re.sub("[^a-z]", "", key.lower()))
            if is_named and isinstance(value, int | float | str) and "\n" not in str(value):
                place = expression((*path, key))
                if not re.fullmatch("[0-9]{1,18}", str(value).strip()):
                    raise InvalidInput(f"{place} must be a whole number, not {brief(value)}")
                found[int(value)] = place
        if len(found) > 1:
            raise InvalidInput(f"{listing(found.values())} differ, so neither can be believed")
        for number, place in found.items():
            return _Setting(place, number)
    return None


def lines_of(grid: Any) -> list[Line]:
    """A string's own lines, or a list written out with a row on each line."""
    if not isinstance(grid, str):
        grid = "[" + ",\n".join(json.dumps(row, ensure_ascii=False) for row in grid) + "]"
    return [Line(number, tidy(text)) for number, text in enumerate(grid.splitlines(), 1)]


def is_a_grid(value: Any, options: ReadOptions) -> bool:
    """Lines of text, or a list of rows, that are of cells and not of words."""
    if isinstance(value, list) and value and all(isinstance(row, list) for row in value):
        kinds = {type(cell) for row in value for cell in row}
        if kinds & {list, dict} or len(value[0]) < _NARROWEST:
            return False
        return all(len(cell) <= 2 for row in value for cell in row if isinstance(cell, str))
    rows = value.strip().splitlines() if isinstance(value, str) else value
    if not isinstance(rows, list) or len(rows) < 2 or set(map(type, rows)) != {str}:
        return False
    worded = 0 if options.symbols else sum(has_words(Line(0, row)) for row in rows)
    return max(map(len, rows)) >= _NARROWEST and 2 * worded < len(rows)


def grids_in(data: Any, options: ReadOptions) -> Iterator[tuple[Path, Any]]:
    """Each grid with its path. What lies inside a grid is not searched."""
    inside: Path | None = None
    for path, value in walk(data):
        if path and path[: len(inside or ())] != inside and is_a_grid(value, options):
            inside = path
            yield path, value


def walk(data: Any) -> Iterator[tuple[Path, Any]]:
    """Every object, list and string of several lines, in the file's order."""
    stack: list[tuple[Path, Any]] = [((), data)]
    while stack:
        path, value = stack.pop()
        yield path, value
        items = value.items() if isinstance(value, dict) else enumerate(value)
        stack += [
            ((*path, key), item)
            for key, item in reversed([] if isinstance(value, str) else list(items))
            if isinstance(item, dict | list) or (isinstance(item, str) and "\n" in item)
        ]


def what_to_select(data: Any, options: ReadOptions) -> str:
    """Advice that lists the grids' paths. Those that differ in one step share a wildcard."""
    paths = [path for path, _ in grids_in(data, options)]
    if not paths:
        return (
            'there is no grid in this JSON; a board needs a list of rows, or else "rows", "cols" '
            'and "mines" as [row, col] pairs'
        )
    families = Counter(pattern for path in paths for pattern in _with_a_wildcard(path))
    choices: Counter[str] = Counter()
    for path in paths:
        widest = max(_with_a_wildcard(path), key=families.__getitem__, default=None)
        choices[widest if widest and families[widest] > 1 else expression(path)] += 1
    named = [
        f"--select '{choice}'" + (f" ({count:,} grids)" if count > 1 else "")
        for choice, count in choices.items()
    ]
    named[_MOST_NAMED:] = ["another"] if named[_MOST_NAMED:] else []
    return f"say which grid of this JSON is the board: {listing(named, 'or')}"


def _with_a_wildcard(path: Path) -> list[str]:
    """The path with `*` for each step in turn, but for a last key, which says what the grid is."""
    steps = len(path) - 1 if isinstance(path[-1], str) else len(path)
    return [expression(path, wildcard) for wildcard in range(steps)]


def expression(path: Path, wildcard: int | None = None) -> str:
    """The path as a JMESPath, with `*` for the step at `wildcard`."""
    text = ""
    for n, key in enumerate(path):
        if isinstance(key, int):
            text += "[*]" if n == wildcard else f"[{key}]"
        else:
            name = key if key.isascii() and key.isidentifier() else json.dumps(key)
            text += ".*" if n == wildcard else f".{name}"
    return text.removeprefix(".")
