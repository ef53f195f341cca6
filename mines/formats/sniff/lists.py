"""Rows pasted as a Python, JSON or NumPy list. The text is scanned, never evaluated."""

import re
from collections.abc import Iterator, Sequence

from mines.board.grid import MAX_CELLS
from mines.formats.lines import CELL, Line, Row, symbol_row, whole

_OPENING = re.compile(
    r"[\w\s.=>]*(?::[\w\s\[\]]+=\s*)?(?:\([\w\s.=]*)*?[\[(]\s*(?:$|[\[(\"'#]|-?[0-9][\s,.\]])"
)
"""A line on which a list begins, perhaps after `field =` or `checkio(`."""

_DEEPEST = 8
_TOKEN = re.compile(
    r"""(?P<comment>\#.*|//.*|^\s*```.*|^\s*\.\.\.\s)|(?P<text>"[^"]*"|'[^']*')"""
    r"""|(?P<numbers>(?<![^\s\[(,])-?[0-9]{1,2}(?:, ?-?[0-9]{1,2}(?=[,\]]))++)"""
    r"""|(?P<mark>[\[\](),])|(?P<word>[^\s\[\](),#]+)"""
)
_CLOSERS = {"[": "]", "(": ")"}
_NAME = re.compile(r"(?!true$|false$)[a-z_=>][\w.=>]*", re.I)
_ANNOTATION = re.compile(r":[\w\s\[\]]+=")


def opens(line: Line) -> bool:
    return bool(_OPENING.match(line.text[:200]))


def rows_in(lines: Sequence[Line]) -> list[Row]:
    """The innermost lists, or strings, each as a row. All must be items of one outer list."""
    rows: list[Row] = []
    waiting: list[str] = []  # the closing brackets that are owed
    depth: int | None = None  # of the rows' own cells
    cells: list[str] = []
    place, previous, finished = (lines[0], 0), "", False
    for line, at, kind, token in _tokens(lines):
        if finished and not waiting and token.startswith(("==", ";")):
            break
        if token in _CLOSERS:
            if finished or cells or len(waiting) >= (depth or _DEEPEST):
                raise line.error("expected one list of rows, each a list of cells", at)
            waiting.append(_CLOSERS[token])
            place = line, at
        elif token in _CLOSERS.values():
            if not waiting or waiting.pop() != token:
                raise line.error(f"this {token} closes nothing", at)
            if cells or depth in (None, len(waiting) + 1):
                depth = len(waiting) + 1
                rows.append(Row(place[0], cells, place[1]))
                if len(rows) * (len(cells) or 1) > MAX_CELLS:
                    raise line.error(
                        f"this list is past the solver's limit of {MAX_CELLS:,} cells", at
                    )
                cells = []
            else:
                finished = True
        elif token == ",":
            if previous in (",", *_CLOSERS):
                raise line.error("a value is missing before this comma", at)
        elif not rows and not cells and "]" not in waiting and _NAME.fullmatch(token):
            pass  # `field =`, `checkio`, `np.array`
        elif finished and token.startswith("dtype="):
            pass
        elif finished or not waiting:
            raise line.error(f"unexpected {token:.20}", at)
        elif kind == "text" and len(token) > 4 and not cells and depth in (None, len(waiting) + 1):
            depth = len(waiting) + 1
            rows.append(Row(line, symbol_row(Line(0, token)).cells, at))
        elif depth in (None, len(waiting)):
            # A stretch of plain numbers comes as one token, which is many times quicker.
            cells += CELL.findall(token) if kind == "numbers" else [whole(token.strip("\"'"))]
        else:
            raise line.error(f"expected a row, not {token:.20}", at)
        previous = token
    if waiting:
        raise lines[-1].error(f"a {waiting[-1]} is missing", len(lines[-1].text))
    if not rows or (depth == 1 and len(rows) == 1):
        raise lines[0].error("expected a list of rows, each a list of cells")
    return rows


def _tokens(lines: Sequence[Line]) -> Iterator[tuple[Line, int, str | None, str]]:
    for line in lines:
        text = line.text
        if line is lines[0]:
            text = _ANNOTATION.sub(lambda match: " " * len(match[0]), text, count=1)
        for match in _TOKEN.finditer(text):
            if match.lastgroup != "comment":
                yield line, match.start(), match.lastgroup, match[0]
