"""The formats by name, and which of them some text is in."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import PurePath
from typing import NamedTuple

from mines.board.position import FLAG, HIDDEN, MINE, UNNUMBERED, cells_with
from mines.errors import InvalidInput
from mines.files import AnyPath
from mines.formats import (
    binary,
    dotboard,
    dotmine,
    grids,
    hexcells,
    json_board,
    level_text,
    mbf,
    native,
    puzzlink,
    tametsi,
    tatham,
    tatham_save,
)
from mines.formats.document import Document
from mines.formats.lines import Line, has_words, readable, title_of
from mines.formats.options import ReadOptions
from mines.formats.sniff import named


class Format(NamedTuple):
    read: Callable[[Sequence[Line]], Document]
    write: Callable[[Document], str | bytes] | None = None
    suffix: str = ""
    many: bool = False  # whether one file can hold a collection
    levels: bool = False  # whether it holds more than plain rectangles
    objection: Callable[[Document], str | None] = lambda _: None  # from the format's own program


FORMATS = {
    "text": Format(native.read, native.write, ".mines", many=True, levels=True),
    "json": Format(json_board.read, json_board.write, ".json", many=True, levels=True),
    "tatham": Format(tatham.read, tatham.write, ".tatham", True, objection=tatham.objection),
    "tatham-unmasked": Format(
        tatham.read,
        partial(tatham.write, masked=False),
        ".tatham",
        True,
        objection=tatham.objection,
    ),
    "puzzlink": Format(puzzlink.read, puzzlink.write, ".puzzlink", many=True),
    "mbf": Format(mbf.read_hex, mbf.write_binary, ".mbf"),
    "mbf-hex": Format(mbf.read_hex, mbf.write_hex, ".hex"),
    "mine": Format(dotmine.read, dotmine.write, ".mine"),
    "board": Format(dotboard.read, dotboard.write, ".board"),
    "tametsi": Format(tametsi.read, tametsi.write, ".puz", levels=True),
    "hexcells": Format(hexcells.read, hexcells.write, ".hexcells", many=True, levels=True),
    "tatham-save": Format(tatham_save.read),
} | {name: Format(partial(grids.read, options=ReadOptions(name))) for name in named.FORMATS}
WRITABLE = [name for name, format in FORMATS.items() if format.write]

_BY_SUFFIX = {FORMATS[name].suffix: name for name in reversed(WRITABLE)}
_BY_SUFFIX |= {".txt": "text", "": "text", ".jsonl": "json", ".abf": "mbf"}
_FIRST_LINES = {
    native.HEADER: "text",
    dotboard.HEADER: "board",
    dotmine.HEADER: "mine",
    tatham_save.HEADER: "tatham-save",
    puzzlink.HEADER: "puzzlink",
    hexcells.HEADER: "hexcells",
    tametsi.HEADER: "tametsi",
    tatham.ID: "tatham",
    puzzlink.URL: "puzzlink",
    re.compile(r"\s*\{"): "json",
}


def check_format(name: str | None) -> None:
    if name not in (None, *FORMATS, *binary.NAMES):
        raise InvalidInput(
            f"unknown format {name!r}; choose from {', '.join([*FORMATS, *binary.NAMES])}"
        )


def format_to_write(name: str | None, path: AnyPath | None, first: Document | None = None) -> str:
    """The format that was named, or else the one that goes with the path's suffix.

    With neither it is text or, if that cannot hold the `first` document, JSON.
    """
    suffix = PurePath(path or "").suffix.lower()
    chosen = name or _BY_SUFFIX.get(suffix)
    if not (name or suffix) and first and level_text.beyond_text(first):
        return "json"
    if chosen not in WRITABLE:
        raise InvalidInput(f"cannot write {name or suffix}; name one of {', '.join(WRITABLE)}")
    return chosen


def announced_by(line: Line) -> str | None:
    """The format that begins with this line, if it is one that shows itself."""
    return next(
        (name for first, name in _FIRST_LINES.items() if first.match(line.text[:500])), None
    )


def read_lines(spaced: Sequence[Line], options: ReadOptions) -> Document:
    """Read one board, after any title, in the format named or else the one that it is in."""
    name, symbols = options.format, options.symbols
    lines = [line for line in spaced if line.text.strip(" ")]
    if not lines:
        raise InvalidInput("there is no board here")
    if name in named.FORMATS:
        return grids.read(spaced, options)
    for n, line in enumerate(lines):
        found = announced_by(line)
        if found or not has_words(line) or n == len(lines) - 1:
            break
    body = [line for line in lines[n:] if line.text.strip() != "```"] or lines
    name = name or found or ("mbf-hex" if not symbols and mbf.is_hex(body) else None)
    if name is None and hexcells.lacks_its_header(body):
        raise body[0].error(
            "these are the rows of a Hexcells level; begin with its five lines of header"
        )
    if name is None:
        return grids.read(spaced, options)
    if symbols:
        raise InvalidInput(f"symbols are for a bare grid, and this is in the {name} format")
    document = FORMATS[name].read(body)
    return replace(document, title=document.title or title_of(lines[:n]))


def encode(document: Document, name: str) -> tuple[bytes, list[str]]:
    """The document in a format, and what the format has dropped, found by reading it back."""
    write = FORMATS[name].write
    assert write is not None
    document.check()  # a wrong flag that was trusted would give a file that cannot be read
    if not (document.is_plain or FORMATS[name].levels):
        raise InvalidInput(
            f"the {name} format holds plain rectangles, and cannot hold this level; use --to json"
        )
    written = write(document)
    if isinstance(written, bytes):
        return written, list(_losses(document, mbf.read_binary(written)))
    data = readable(written).encode(errors="replace")
    if name in ("text", "json"):
        bare = replace(document, extra={}) if name == "text" else document
        return data, list(_losses(document, bare))
    lines = [Line(0, text) for text in written.splitlines() if text]
    return data, list(_losses(document, FORMATS[name].read(lines)))


def all_that_is_lost(document: Document, name: str) -> list[str]:
    """As `encode` reports, with what is too slight to warn of unless it would be gone for good."""
    lost = encode(document, name)[1]
    if document.title and name not in ("text", "json", "board", "tametsi", "hexcells"):
        lost.append("the title")
    lost += (f'"{key}"' for key in document.extra if key not in json_board.KEYS)
    lost += ["the mine that was hit"] * bool(document.hit) + ["the picture"] * bool(document.shot)
    return lost


def _losses(before: Document, after: Document) -> Iterator[str]:
    carried = {
        "moves": "the saved game's moves",
        "author": "the author",
        "description": "the description",
    }
    for key, what in carried.items():
        if before.extra.get(key) is not None and after.extra.get(key) is None:
            yield what
    if before.recorded:
        yield "the recorded moves"
    if before.layout and not (after.layout or after.level):
        yield "the layout"
    if (
        before.layout
        and before.layout.start
        and not (after.level or (after.layout and after.layout.start))
    ):
        yield "the start"
    if before.total != after.total:
        yield "the total"
    if before.position and not after.position:
        yield "the player's view"
    if before.position and after.position:
        kinds = {FLAG: "the flags", MINE: "the known mines", UNNUMBERED: "the unnumbered cells"}
        for code, what in kinds.items():
            if cells_with(before.position, code) & cells_with(after.position, HIDDEN):
                yield what
