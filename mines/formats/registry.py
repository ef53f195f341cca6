"""The formats by name, and which of them some text is in."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import PurePath
from typing import NamedTuple

from mines.board.rule import refuse_rules
from mines.errors import InvalidInput
from mines.files import AnyPath
from mines.formats import binary, losses
from mines.formats.comments import BOTTOM, MARKER, TOP, Comment, comment_in
from mines.formats.document import Document
from mines.formats.games import (
    dotboard,
    dotmine,
    hexcells,
    mbf,
    puzzlink,
    tametsi,
    tametsi_writer,
    tatham,
    tatham_save,
    variant_line,
)
from mines.formats.lines import GLANCE, Line, at_line, has_words, readable, title_of
from mines.formats.options import ReadOptions
from mines.formats.own import json_board, json_writer, level_text_writer, native
from mines.formats.replays import rawvf
from mines.formats.sniff import grids, named, pencil_grids
from mines.formats.stored_rules import refuse_stray_rules
from mines.game.terms import USUAL
from mines.rules.hexcells import HEXCELLS_KINDS


class Format(NamedTuple):
    read: Callable[[Sequence[Line]], Document]
    write: Callable[[Document], str | bytes] | None = None
    suffix: str = ""
    many: bool = False  # whether one file can hold a collection
    levels: bool = False  # whether it holds more than plain rectangles
    rules: bool = False  # whether it holds variant rules. If it lacks one, its writer refuses that
    objection: Callable[[Document], str | None] = lambda _: None  # why its game would not load it


GRIDS = (*named.FORMATS, *pencil_grids.FORMATS)
_TATHAM = Format(tatham.read, tatham.write, ".tatham", many=True, objection=tatham.objection)
FORMATS = {
    "text": Format(native.read, native.write, ".mines", many=True, levels=True, rules=True),
    "json": Format(json_board.read, json_writer.write, ".json", many=True, levels=True, rules=True),
    "tatham": _TATHAM,
    "tatham-unmasked": _TATHAM._replace(write=partial(tatham.write, masked=False)),
    "puzzlink": Format(puzzlink.read, puzzlink.write, ".puzzlink", many=True),
    "mbf": Format(mbf.read_hex, mbf.write_binary, ".mbf"),
    "mbf-hex": Format(mbf.read_hex, mbf.write_hex, ".hex"),
    "mine": Format(dotmine.read, dotmine.write, ".mine"),
    "board": Format(dotboard.read, dotboard.write, ".board"),
    "tametsi": Format(tametsi.read, tametsi_writer.write, ".puz", levels=True),
    "hexcells": Format(hexcells.read, hexcells.write, ".hexcells", many=True, levels=True),
    "tatham-save": Format(tatham_save.read),
    "rawvf": Format(rawvf.read),
    "one-line": Format(variant_line.read),
} | {name: Format(partial(grids.read, options=ReadOptions(name))) for name in GRIDS}
FORMATS |= {
    name: FORMATS[name]._replace(
        write=partial(pencil_grids.write, name=name), suffix=f".{name}", levels=True, rules=True
    )
    for name in pencil_grids.FORMATS
}
WRITABLE = [name for name, format in FORMATS.items() if format.write]

_BY_SUFFIX = {FORMATS[name].suffix: name for name in reversed(WRITABLE)}
_BY_SUFFIX |= {".txt": "text", "": "text", ".jsonl": "json", ".abf": "mbf"}
_COMMENT = re.compile(r"^\s*(#|//)")
_LONGEST_HEADER = 500  # characters; no more are matched, so that a huge line costs nothing
_RULES_ENTRY = re.compile(r'[\s"]*(rules|numbers)\b\s*(?:([^\s:]+)\s*)?:(.*)', re.I)
_BELOW_A_HEADER = "must stand below the line 'mines format 3'"
_FIRST_LINES = {
    native.HEADER: "text",
    dotboard.HEADER: "board",
    dotmine.HEADER: "mine",
    tatham_save.HEADER: "tatham-save",
    rawvf.HEADER: "rawvf",
    puzzlink.HEADER: "puzzlink",
    hexcells.HEADER: "hexcells",
    tametsi.HEADER: "tametsi",
    variant_line.START: "one-line",
    tatham.ID: "tatham",
    puzzlink.URL: "puzzlink",
    re.compile(r"\s*\{"): "json",
}


def check_format(name: str | None) -> None:
    names = [*FORMATS, *binary.NAMES]
    if name is not None and name not in names:
        raise InvalidInput(f"unknown format {name!r}; choose from {', '.join(names)}")


def format_to_write(name: str | None, path: AnyPath | None, first: Document | None = None) -> str:
    """The format that was named, or else the one that goes with the path's suffix.

    With neither it is text or, if that cannot hold the `first` document, JSON.
    """
    suffix = PurePath(path or "").suffix.lower()
    chosen = name or _BY_SUFFIX.get(suffix)
    if not (name or suffix) and first and level_text_writer.beyond_text(first):
        return "json"
    if chosen not in WRITABLE:
        raise InvalidInput(f"cannot write {name or suffix}; name one of {', '.join(WRITABLE)}")
    return chosen


def format_by_suffix(path: str) -> str | None:
    """Nothing in the content of a Cave or a Mosaic tells it from Minesweeper, but its name may."""
    suffix = PurePath(path).suffix.lower()
    return next((name for name in pencil_grids.FORMATS if FORMATS[name].suffix == suffix), None)


def announced_by(line: Line) -> str | None:
    """The format whose first line this is, among those that their first line gives away."""
    start = line.text[:_LONGEST_HEADER]
    return next((name for header, name in _FIRST_LINES.items() if header.match(start)), None)


def read_lines(spaced: Sequence[Line], options: ReadOptions) -> Document:
    """Read one board, after any title, in the format named or else the one that it is in."""
    name, symbols = options.format, options.symbols
    lines = [line for line in spaced if line.text.strip(" ")]
    if not lines:
        raise InvalidInput("there is no board here")
    n, found = _beginning(lines)
    for line in lines[:n] if found else lines:
        if entry := _RULES_ENTRY.match(line.text[:GLANCE]):
            with at_line(line):
                refuse_stray_rules(entry[1].lower(), entry[2] or entry[3], _BELOW_A_HEADER)
    if name in GRIDS:  # a legend, which may be for a grid inside JSON
        if found != "json":
            return grids.read(spaced, options)
        name = "json"
    body = [line for line in lines[n:] if line.text.strip() != "```"] or lines
    name = name or found or ("mbf-hex" if not symbols and mbf.is_hex(body) else None)
    if name is None:
        hexcells.refuse_bare_rows(body)
        return grids.read(spaced, options)
    if symbols and name != "json":
        raise InvalidInput(f"symbols are for a bare grid, and this is in the {name} format")
    # A board on one line has no comments of its own, but a collection of them may.
    below = body[1:] if all(_COMMENT.match(line.text) for line in body[1:]) else []
    read = partial(json_board.read, options=options) if name == "json" else FORMATS[name].read
    return _with_margins(read(body[:1] if below else body), lines[:n], below)


def _beginning(lines: Sequence[Line]) -> tuple[int, str | None]:
    """The index of the board's first line, and the format that it shows, if any."""
    for n, line in enumerate(lines):
        if found := announced_by(line):
            return n, found
        if not has_words(line):
            break
    return (0, "rawvf") if rawvf.lacks_its_header(lines) else (n, None)


def _with_margins(document: Document, above: Sequence[Line], below: Sequence[Line]) -> Document:
    """Keep the comments round a board. If it has no title, take a line above it as one."""
    comments, others = [], []
    for line in above:
        if line.text.lstrip().startswith(MARKER):
            comments.append(comment_in(line.text, above=TOP))
        elif line.text.strip() != "```":
            others.append(line)
    comments += document.comments
    comments += (Comment(_COMMENT.sub("", line.text).rstrip(), BOTTOM) for line in below)
    title, omitted = document.title or title_of(others), document.omitted
    lines_in_the_title = 0 if title == document.title else 1
    if len(others) > lines_in_the_title:
        omitted += ("the text above the board",)
    return replace(document, title=title, comments=tuple(comments), omitted=omitted)


def encode(document: Document, name: str) -> tuple[bytes, list[str]]:
    """The document in a format, and what the format has dropped, found by reading it back."""
    data, read_back = _written(document, name)
    return data, list(losses.worth_a_warning(document, read_back))


def all_that_is_lost(held: Document, replacement: Document, name: str) -> list[str]:
    """What would be lost if a file that `held` one document were overwritten with another."""
    _, read_back = _written(replacement, name)
    return [*losses.worth_a_warning(held, read_back), *losses.slight(held, read_back)]


def _written(document: Document, name: str) -> tuple[bytes, Document]:
    """The bytes of a file, and what reading it gives."""
    write = FORMATS[name].write
    assert write is not None
    if not FORMATS[name].rules:
        refuse_rules(document.rule_names - HEXCELLS_KINDS, f"the {name} format")
    document.check()  # a wrong flag that was trusted would give a file that cannot be read
    if not (document.is_plain or FORMATS[name].levels):
        limit = "holds plain rectangles, and cannot hold this level"
        raise InvalidInput(f"the {name} format {limit}; use --to json")
    written = write(document)
    if isinstance(written, bytes):
        return written, mbf.read_binary(written)
    data = readable(written).encode(errors="replace")
    # Reading a huge board back is slow. For our own formats we know what that would give.
    if name == "json":
        return data, replace(document, comments=(), puzzle_id="")
    if name == "text" and not level_text_writer.has_styled_counts(document):
        return data, replace(document, extra={}, puzzle_id="", terms=USUAL)
    lines = [Line(n, text) for n, text in enumerate(written.split("\n"), 1) if text]
    read_back = read_lines(lines, ReadOptions(name))
    if name in GRIDS and read_back.size != document.size:  # a row of one "-" is taken for a frame
        raise InvalidInput(f"the {name} format cannot hold so narrow a board; use --to json")
    return data, read_back
