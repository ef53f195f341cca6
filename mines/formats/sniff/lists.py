"""Rows written for Python, JSON, NumPy, Prolog or MiniZinc. They are scanned, never evaluated."""

import re
from bisect import bisect
from collections.abc import Sequence
from itertools import accumulate

from mines.board.grid import MAX_CELLS
from mines.formats.lines import BLANK, CELL, GLANCE, Line, Row, whole
from mines.formats.sniff.cuts import Parse, cuts
from mines.formats.sniff.frames import Block

OPENING = re.compile(
    r"(?:\s*[a-z]\w*\((?P<others>[^\[,]+,[^\[]*)|[\w\s.=>]*(?::[\w\s\[\]]+=\s*)?(?:\([\w\s.=]*)*?)"
    r"(?=[\[(]\s*(?:$|[\[(\"'#]|-?[0-9](?:[,.\]]|\s(?![a-z]{3}))))"
)
"""What may come before a list: `field =`, `checkio(`, or the other arguments of a Prolog fact."""

_QUOTED = r""""[^"\n]*"|'[^'\n]*'"""
_CODE_AFTER = r"(?:==|;(?![^;]*\[\s*\[))[\s\S]*"  # is ignored, unless it has a second grid
_COMMENT = re.compile(rf"({_QUOTED})|#.*|//.*|^ *(?:```|% ).*|^ *\.\.\. |{_CODE_AFTER}", re.M)
_INNERMOST = re.compile(rf"""\[(?:[^\[\]()"']++|{_QUOTED})*+\]|\([^\[\]()]*+\)""")
_ITEM = re.compile(rf"{_QUOTED}|[^\s,]+")
_NO_VALUE = re.compile(r"(?<=[\[(,])\s*+,")
_BEFORE, _BETWEEN = re.compile(r"[\s\[(]*"), re.compile(r"[\s,]*")
_AFTER = re.compile(r"[\s,\])]*(?:dtype=\S*)?\.?\s*")
_STRINGS = re.compile(r"""(?:[\s,]*+["'][^"'\n]{3,}["'])++[\s,]*""")  # too long to be cells

_ARRAY = re.compile(r"=\s*(array2d\s*\(|\[\|)")
_LATEST_ARRAY = 50  # the array must begin within this many lines
_SCALAR = re.compile(r"(\w+)\s*=\s*(-?[0-9]{1,9})\s*;")
_RANGED = re.compile(r"array2d\s*\(" + r"\s*(\w+)\s*\.\.\s*(\w+)\s*," * 2 + r"\s*\[(.*?)\]")
_TOTALS = ("total", "mines", "num_mines", "n_mines")
_SPELLINGS = {"-2": "+", "<>": "_"}  # `mines export` writes -2 for a safe cell with no number


def parses_in(lines: Sequence[Line], opening: re.Match[str]) -> list[Parse]:
    """The innermost lists are the rows. In a lone list, each string or else each line is one."""
    start, text = opening.end(), "\n".join(line.text for line in lines)
    text = text[:start] + _COMMENT.sub(lambda found: found[1] or " " * len(found[0]), text[start:])
    offsets = [0, *accumulate(len(line.text) + 1 for line in lines)]

    def row_at(at: int, cells: Sequence[str] = ()) -> Row:
        n = bisect(offsets, at) - 1
        return Row(lines[n], cells, at - offsets[n])

    def expect(pattern: re.Pattern[str], end: int) -> None:
        if (stop := next(pattern.finditer(text, start, end)).end()) < end:
            raise row_at(stop).error("expected one list of rows, each a list of cells")

    if gap := _NO_VALUE.search(text, start):
        raise row_at(gap.end() - 1).error("a value is missing before this comma")
    rows: list[Row] = []
    for inner in _INNERMOST.finditer(text, start):
        expect(_BETWEEN if rows else _BEFORE, inner.start())
        start, items = inner.end(), _ITEM.findall(inner[0][1:-1])
        cells = {item: whole(item.strip("\"' ")) or BLANK for item in set(items)}
        rows.append(row_at(inner.start(), [cells[item] for item in items]))
        if len(rows) * (len(items) or 1) > MAX_CELLS:
            raise rows[-1].error(f"this list is past the solver's limit of {MAX_CELLS:,} cells")
    expect(_AFTER if rows else _BEFORE, len(text))
    if not rows or text.count("[") + text.count("(") != text.count("]") + text.count(")"):
        raise lines[-1].error("a bracket is missing from this list of rows", len(lines[-1].text))
    if len(rows) == 1 and _STRINGS.fullmatch(inner[0][1:-1]):
        found = _ITEM.finditer(text, inner.start() + 1, inner.end() - 1)
        strings = [Line(row_at(string.start()).line.number, string[0][1:-1]) for string in found]
        return list(cuts(Block(strings, is_framed=True), texts={}))
    if len(rows) == 1 and not text[opening.end() : inner.start()].strip():
        bare = [line for line in lines[1:-1] if len(_ITEM.findall(line.text)) > 1]
        if len(bare) < len(lines) - 2 or lines[0].text.strip() + lines[-1].text.strip() != "[]":
            raise lines[0].error("expected a list of rows, each a list of cells")
        return list(cuts(Block(bare), texts=dict(lines)))
    unused = (opening["others"] or "").strip(", ")
    return [Parse(rows, note=unused and f"the {unused:.40} before the list is not used")]


def minizinc_parse(lines: Sequence[Line]) -> Parse | None:
    """The one array of some MiniZinc data, with its total. None for any other text."""
    if not any(_ARRAY.search(line.text[:GLANCE]) for line in lines[:_LATEST_ARRAY]):
        return None
    text = " ".join(line.text.partition("%")[0] for line in lines)
    arrays = [line for line in lines if _ARRAY.search(line.text.partition("%")[0])]
    if len(arrays) != 1:
        raise (arrays or lines)[-1].error("expected one two-dimensional array")
    [place], values = arrays, {name: int(value) for name, value in _SCALAR.findall(text)}
    if ranged := _RANGED.search(text):
        ends = [place.integer(str(values.get(end, end)), "a bound") for end in ranged.groups()[:4]]
        top, bottom, left, right = ends
        rows, cols, cells = bottom - top + 1, right - left + 1, CELL.findall(ranged[5])
        if min(rows, cols) < 1 or len(cells) != rows * cols:
            raise place.error(f"the array is {rows} x {cols}, but has {len(cells)} values")
        table = [cells[at : at + cols] for at in range(0, len(cells), cols)]
    elif barred := re.search(r"\[\|(.*?)\|\s*\]", text):
        table = [CELL.findall(row) for row in barred[1].split("|")]
    else:
        raise place.error("expected array2d(1..ROWS, 1..COLS, [...]) or [| ... |]")
    total = next((values[name] for name in _TOTALS if values.get(name, -1) >= 0), None)
    found = [Row(place, [_SPELLINGS.get(cell, cell) for cell in row]) for row in table]
    return Parse(found, total=total, kind="view")
