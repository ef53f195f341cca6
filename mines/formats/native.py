"""Our own text format."""

import re
from collections.abc import Iterator, Sequence

from mines.board.grid import MAX_CELLS
from mines.board.layout import Layout, with_start
from mines.board.position import HIDDEN, MINE, SYMBOLS, from_code_rows, symbol_rows
from mines.formats.document import Document, layout_of, solved_rows
from mines.formats.lines import DIGITS, Line, decode_block, encode_rows, one_line, symbol_row

VERSION = 1
HEADER = re.compile(r"\s*mines[ \t]+format[ \t]+(\S{1,20}?)[\s,;]*$", re.I)

POSITION_SYMBOLS = {symbol.lower(): code for code, symbol in enumerate(SYMBOLS)}
_LAYOUT_SYMBOLS = {".": HIDDEN, "*": MINE} | DIGITS
_KEYS = ("title", "rows", "cols", "total", "start")
_SECTIONS = ("layout", "mines", "position")
_ENTRY = re.compile(r"\s*([a-z]+)\s*:(.*)", re.I)

_Entries = dict[str, tuple[Line, str, list[Line]]]


def read(lines: Sequence[Line]) -> Document:
    match = HEADER.match(lines[0].text)
    if match is None:
        raise lines[0].error(f"expected 'mines format {VERSION}'")
    if match[1] != str(VERSION):
        raise lines[0].error(
            f"this release reads format {VERSION}, not {match[1]:.20}", match.start(1)
        )
    entries = _entries(lines[1:])
    sections = [name for name in _SECTIONS if name in entries]
    if not sections or sections[:2] == ["layout", "mines"]:
        raise lines[0].error(
            "expected a 'position:' section, one of 'layout:' and 'mines:', or both"
        )
    numbers = {
        key: entries[key][0].integer(entries[key][1], key)
        for key in ("rows", "cols", "total")
        if key in entries
    }

    def block(name: str, symbols: dict[str, int]) -> list[bytes]:
        header, _, body = entries[name]
        if not body:
            raise header.error(f"the {name} has no rows")
        size = numbers.get("rows", len(body)), numbers.get("cols", len(symbol_row(body[0]).cells))
        return decode_block(header, body, symbols, *size)

    layout = position = None
    if "layout" in entries:
        layout = layout_of(block("layout", _LAYOUT_SYMBOLS))
    if "mines" in entries:
        header, _, body = entries["mines"]
        if not {"rows", "cols"} <= numbers.keys():
            raise header.error("a list of mines needs 'rows:' and 'cols:'")
        mines = [line.pair(line.text, "a mine") for line in body]
        layout = Layout(numbers["rows"], numbers["cols"], mines)
    if layout and numbers.get("total") not in (None, len(layout.mines)):
        raise entries["total"][0].error(f"the layout has {len(layout.mines)} mines, not this total")
    if "start" in entries:
        line, text, _ = entries["start"]
        if layout is None:
            raise line.error("only a layout has a start")
        layout = with_start(layout, line.pair(text, "the start"))
    if "position" in entries:
        total = len(layout.mines) if layout else numbers.get("total")
        position = from_code_rows(block("position", POSITION_SYMBOLS), total)
    return Document(layout, position, entries["title"][1].strip() if "title" in entries else "")


def _entries(lines: Sequence[Line]) -> _Entries:
    """Each `key: value` line, with the lines under it if it opens a section."""
    entries: _Entries = {}
    body: list[Line] | None = None
    for line in lines:
        if line.text.lstrip().startswith(("//", "```")):
            continue
        if match := _ENTRY.fullmatch(line.text):
            key = match[1].lower()
            if key not in _KEYS + _SECTIONS:
                raise line.error(f"unknown key {key:.20}; expected {', '.join(_KEYS + _SECTIONS)}")
            if key in entries:
                raise line.error(f"'{key}:' is given twice")
            value = match[2] if key == "title" else match[2].strip(" \t,;")
            if key in _SECTIONS and value:
                raise line.error(f"the rows of '{key}:' go on the lines below it", match.start(2))
            entries[key] = line, value, []
            body = entries[key][2] if key in _SECTIONS else None
        elif body is None:
            raise line.error("expected 'key: value'")
        else:
            body.append(line)
    return entries


def write(document: Document) -> str:
    return "".join(f"{line}\n" for line in _lines(document))


def _lines(document: Document) -> Iterator[str]:
    layout, board = document.layout, document.main
    yield f"mines format {VERSION}"
    if document.title:
        yield f"title: {one_line(document.title)}"
    yield from (f"rows: {board.rows}", f"cols: {board.cols}")
    if document.total is not None:
        yield f"total: {document.total}"
    if layout and layout.start:
        yield f"start: {layout.start[0]} {layout.start[1]}"
    if layout and layout.rows * layout.cols <= MAX_CELLS:
        yield from ("layout:", *encode_rows(solved_rows(layout), "." * MINE + "*"))
    elif layout:
        yield from ("mines:", *(f"{row} {col}" for row, col in sorted(layout.mines)))
    if document.position:
        yield from ("position:", *symbol_rows(document.position))
