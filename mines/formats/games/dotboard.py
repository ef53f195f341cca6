"""MINESWEEPER-BOARD v0.1, the `.board` format."""

import re
from collections.abc import Sequence

from mines.board.cells import brief
from mines.board.position import FLAG, HIDDEN, MINE, UNNUMBERED, from_code_rows
from mines.errors import InvalidInput
from mines.formats.comments import comment_in
from mines.formats.document import Document, layout_of, solved_rows
from mines.formats.lines import (
    DIGITS,
    Line,
    decode_block,
    encode_rows,
    has_words,
    one_line,
    only_place,
    symbol_row,
)

HEADER = re.compile(r"\s*#\s*MINESWEEPER-BOARD\s*(\S*)", re.I)

_RENDER = re.compile(r"#\s*Render:\s*(ascii|emoji)", re.I)
_MODE = "classic"
_KEPT_KEYS = ("rows", "columns", "mines", "comment", "author")
_QUESTION_MARKS = "?❓"
_SYMBOLS = {
    "[real]": DIGITS | dict.fromkeys("*💣", MINE),
    "[view]": DIGITS
    | dict.fromkeys("u⬜" + _QUESTION_MARKS, HIDDEN)
    | dict.fromkeys("f🚩", FLAG)
    | dict.fromkeys("x@💥💣", MINE)
    | dict.fromkeys("#❌", UNNUMBERED),  # a flag that was shown to be wrong
}


def read(lines: Sequence[Line]) -> Document:
    match = HEADER.match(lines[0].text)
    if match is None or match[1].lower() != "v0.1":
        raise lines[0].error("expected '# MINESWEEPER-BOARD v0.1'")
    keys: dict[str, tuple[Line, str]] = {}
    sections: dict[str, list[Line]] = {}
    body: list[Line] | None = None
    comments, omitted = [], []
    for line in lines[1:]:
        text = line.text.strip()
        if text.lower() in _SYMBOLS and text.lower() not in sections:
            body = sections[text.lower()] = [line]
        elif text.startswith(("#", "```")) and (body is None or _is_a_comment(line)):
            # A row of the view may begin with # too.
            if text.startswith("#") and not _RENDER.fullmatch(text):
                comments.append(comment_in(text, "#"))
        elif body is not None:
            body.append(line)
        elif ":" in text:
            key, _, value = (part.strip() for part in text.partition(":"))
            key = key.lower()
            is_classic = (key, value.lower()) == ("game_mode", _MODE)
            if key in keys or not (key in _KEPT_KEYS or is_classic):
                omitted.append(f"a line that begins {brief(key + ':')}")
            keys[key] = line, value
        else:
            raise line.error("expected 'key: value', [real] or [view]")
    if missing := {"rows", "columns", "mines"} - keys.keys():
        raise lines[0].error(f"'{min(missing)}:' is missing")
    if not sections:
        raise lines[-1].error("expected a [real] or a [view] section")

    rows, cols, total = (keys[k][0].integer(keys[k][1], k) for k in ("rows", "columns", "mines"))
    codes = {
        name: decode_block(header, block, _SYMBOLS[name], rows, cols)
        for name, (header, *block) in sections.items()
    }
    layout = layout_of(codes["[real]"]) if "[real]" in codes else None
    if layout and len(layout.mines) != total:
        raise keys["mines"][0].error(f"[real] has {len(layout.mines)} mines, not {total}")
    position = from_code_rows(codes["[view]"], total) if "[view]" in codes else None
    view = [symbol_row(line).cells for line in sections.get("[view]", [])[1:]]
    if any(mark in row for row in view for mark in _QUESTION_MARKS):
        omitted.append("the question marks")
    values = {key: value for key, (_, value) in keys.items()}
    return Document(
        layout,
        position,
        title=values.get("comment", ""),
        extra={"author": values.get("author") or None},
        hit=only_place(view, "x") or only_place(view, "💥"),
        comments=tuple(comments),
        omitted=tuple(omitted),
    )


def _is_a_comment(line: Line) -> bool:
    cells = {cell.lower() for cell in symbol_row(line).cells}
    begins_as_one = line.text.strip()[1:2] in " -=#"
    return has_words(line) or (begins_as_one and not cells <= _SYMBOLS["[view]"].keys())


def write(document: Document) -> str:
    if document.total is None:
        raise InvalidInput("a .board file must state the total; give it (--total)")
    rows, cols = document.size
    lines = ["# MINESWEEPER-BOARD v0.1", "# Render: ascii"]
    lines += (comment.written("#") for comment in document.comments)
    lines += "", f"rows: {rows}", f"columns: {cols}", f"mines: {document.total}"
    lines.append(f"game_mode: {_MODE}")
    if author := document.extra.get("author"):
        lines.append(f"author: {one_line(str(author))}")
    if document.title:
        lines.append(f"comment: {one_line(document.title)}")
    if document.board:
        lines += "", "[real]", *encode_rows(solved_rows(document.require_layout()), "012345678*")
    if document.position:
        lines += "", "[view]", *encode_rows(document.position.code_rows(), "012345678@UF#")
    return "\n".join([*lines, ""])
