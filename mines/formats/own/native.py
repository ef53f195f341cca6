"""Our own text format. Whatever version 1 can hold is written as version 1."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from mines.board.grid import MAX_CELLS
from mines.board.layout import Layout, with_start
from mines.board.position import HIDDEN, MINE, from_code_rows
from mines.formats.comments import with_comments
from mines.formats.document import Document, layout_of, solved_rows
from mines.formats.lines import DIGITS, Line, encode_rows, one_line, only_place, symbol_row
from mines.formats.own import level_text
from mines.formats.own.sections import HIT_SYMBOL, POSITION_SYMBOLS, Sections

HEADER = re.compile(r"\s*mines[ \t]+format[ \t]+(\S{1,20}?)[\s,;]*$", re.I)

_LAYOUT_SYMBOLS = {".": HIDDEN, "*": MINE} | DIGITS
_KEYS = ("title", "rows", "cols", "total", "start")
_SECTIONS = ("layout", "mines", "position")


def read(lines: Sequence[Line]) -> Document:
    match = HEADER.match(lines[0].text)
    if match is None:
        raise lines[0].error("expected 'mines format 1' or 'mines format 2'")
    if match[1] == "1":
        sections = Sections(lines, _KEYS, _SECTIONS)
        document = _read_plain(sections)
    elif match[1] == "2":
        sections = Sections(
            lines, _KEYS + level_text.KEYS, ("level", *_SECTIONS), level_text.NAMED_KEYS
        )
        document = _read_version_2(sections)
    else:
        raise lines[0].error(
            f"this release reads formats 1 and 2, not {match[1]:.20}", match.start(1)
        )
    return replace(document, comments=tuple(sections.comments)) if sections.comments else document


def _read_version_2(sections: Sections) -> Document:
    if "layout" not in sections and "mines" not in sections:
        if "level" not in sections and "position" not in sections:
            raise sections.line("").error(
                "expected a 'level:' section, a 'position:' section, or both"
            )
        return level_text.read(sections)
    named = (f"{word} {name}" for word in level_text.NAMED_KEYS for name in sections.named(word))
    for key in ("level", *level_text.KEYS, *named):
        if key in sections:
            raise sections.line(key).error(
                f"'{key}:' does not go with a layout; write the mines under 'level:'"
            )
    return _read_plain(sections)


def _read_plain(sections: Sections) -> Document:
    found = [name for name in _SECTIONS if name in sections]
    if not found or found[:2] == ["layout", "mines"]:
        raise sections.line("").error(
            "expected a 'position:' section, one of 'layout:' and 'mines:', or both"
        )
    rows, cols, total = map(sections.number, ("rows", "cols", "total"))
    layout = position = hit = None
    if "layout" in sections:
        layout = layout_of(sections.block("layout", _LAYOUT_SYMBOLS))
    if "mines" in sections:
        if rows is None or cols is None:
            raise sections.line("mines").error("a list of mines needs 'rows:' and 'cols:'")
        layout = Layout(
            rows, cols, [line.pair(line.text, "a mine") for line in sections.body("mines")]
        )
    if layout and total not in (None, len(layout.mines)):
        raise sections.line("total").error(
            f"the layout has {len(layout.mines)} mines, not this total"
        )
    if "start" in sections:
        line = sections.line("start")
        if layout is None:
            raise line.error("only a layout has a start")
        layout = with_start(layout, line.pair(sections.value("start"), "the start"))
    if "position" in sections:
        codes = sections.block("position", POSITION_SYMBOLS)
        position = from_code_rows(codes, len(layout.mines) if layout else total)
        hit = only_place([symbol_row(line).cells for line in sections.body("position")], HIT_SYMBOL)
    return Document(layout, position, sections.title, hit=hit)


def write(document: Document) -> str:
    title = [f"title: {one_line(document.title)}"] if document.title else []
    version, body = (1, _lines(document)) if document.is_plain else (2, level_text.lines(document))
    lines = [f"mines format {version}", *title, *body]
    if document.comments:
        lines = list(with_comments(lines, document.comments))
    return "".join(f"{line}\n" for line in lines)


def _lines(document: Document) -> Iterator[str]:
    layout, board = document.board and document.require_layout(), document.main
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
        yield from ("position:", *document.position.symbol_rows())
