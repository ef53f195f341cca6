"""Our own text format. A board is written in the oldest version that holds it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from mines.board.grid import MAX_CELLS
from mines.board.layout import Layout, with_start
from mines.board.position import HIDDEN, MINE, from_code_rows
from mines.formats.comments import with_comments
from mines.formats.document import Document, layout_of, solved_rows
from mines.formats.lines import DIGITS, Line, encode_rows, one_line, only_place, symbol_row
from mines.formats.own import level_text, level_text_writer
from mines.formats.own.sections import HIT_SYMBOL, POSITION_SYMBOLS, Sections
from mines.formats.stored_rules import version_for

HEADER = re.compile(r"\s*mines[ \t]+format[ \t]+(\S{1,20}?)[\s,;]*$", re.I)

_LAYOUT_SYMBOLS = {".": HIDDEN, "*": MINE} | DIGITS
_KEYS = ("title", "rows", "cols", "total", "start")
_SECTIONS = ("layout", "mines", "position")


def read(lines: Sequence[Line]) -> Document:
    match = HEADER.match(lines[0].text)
    if match is None:
        raise lines[0].error("expected 'mines format 1', or 2 or 3")
    if match[1] not in ("1", "2", "3"):
        cause = f"this release reads formats 1 to 3, not {match[1]:.20}"
        raise lines[0].error(cause, match.start(1))
    if (version := int(match[1])) == 1:
        sections = Sections(lines, _KEYS, _SECTIONS)
    else:
        keys, named = _KEYS + level_text.KEYS[version], level_text.NAMED_KEYS[version]
        sections = Sections(lines, keys, ("level", *_SECTIONS), named=named)
    is_plain = version == 1 or "layout" in sections or "mines" in sections
    document = _read_plain(sections) if is_plain else level_text.read(sections, version)
    return replace(document, comments=tuple(sections.comments)) if sections.comments else document


def _read_plain(sections: Sections) -> Document:
    for key in sections:
        if key not in (*_KEYS, *_SECTIONS):
            advice = "write the mines under 'level:'"
            raise sections.error(key, f"'{key}:' does not go with a layout; {advice}")
    found = [name for name in _SECTIONS if name in sections]
    if not found or found[:2] == ["layout", "mines"]:
        cause = "expected a 'position:' section, one of 'layout:' and 'mines:', or both"
        raise sections.header.error(cause)
    rows, cols, total = map(sections.number, ("rows", "cols", "total"))
    layout = position = hit = None
    if "layout" in sections:
        layout = layout_of(sections.block("layout", _LAYOUT_SYMBOLS))
    if "mines" in sections:
        if rows is None or cols is None:
            raise sections.error("mines", "a list of mines needs 'rows:' and 'cols:'")
        mines = [line.pair(line.text, "a mine") for line in sections.body("mines")]
        layout = Layout(rows, cols, mines)
    if layout and total not in (None, len(layout.mines)):
        raise sections.error("total", f"the layout has {len(layout.mines)} mines, not this total")
    if "start" in sections:
        if layout is None:
            raise sections.error("start", "only a layout has a start")
        start = sections.line("start").pair(sections.value("start"), "the start")
        layout = with_start(layout, start)
    if "position" in sections:
        codes = sections.block("position", POSITION_SYMBOLS)
        position = from_code_rows(codes, len(layout.mines) if layout else total)
        hit = only_place([symbol_row(line).cells for line in sections.body("position")], HIT_SYMBOL)
    return Document(layout, position, sections.value("title"), hit=hit)


def write(document: Document) -> str:
    title = [f"title: {one_line(document.title)}"] if document.title else []
    version = version_for(document)
    body = _lines(document) if version == 1 else level_text_writer.lines(document, version)
    lines = [f"mines format {version}", *title, *body]
    if document.comments:
        lines = list(with_comments(lines, document.comments))
    return "".join(f"{line}\n" for line in lines)


def _lines(document: Document) -> Iterator[str]:
    layout, (rows, cols) = document.board and document.require_layout(), document.size
    yield from (f"rows: {rows}", f"cols: {cols}")
    if document.total is not None:
        yield f"total: {document.total}"
    if layout and layout.start:
        yield f"start: {layout.start[0]} {layout.start[1]}"
    if layout and rows * cols <= MAX_CELLS:
        yield from ("layout:", *encode_rows(solved_rows(layout), "." * MINE + "*"))
    elif layout:
        yield from ("mines:", *(f"{row} {col}" for row, col in sorted(layout.mines)))
    if document.position:
        yield from ("position:", *document.position.symbol_rows())
