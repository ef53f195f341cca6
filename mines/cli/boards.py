"""Boards in and out of commands."""

import os
import re
import sys
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain, count, islice
from pathlib import Path
from typing import Literal

from mines.board.position import Position
from mines.board.shape import AnyCell
from mines.cli.console import note, warn
from mines.cli.options import check_writable, refuse, sides_from
from mines.errors import InvalidInput
from mines.files import write_whole
from mines.formats.api import encoded, only
from mines.formats.document import Document
from mines.formats.options import ReadOptions
from mines.formats.registry import FORMATS, all_that_is_lost, format_to_write
from mines.formats.source import Entry, entries
from mines.render.picture import Picture
from mines.words import listing

Use = Literal["view", "mines", "both"]
"""Which part of a file a command works on, where it has both."""

# These files are skipped in a folder. A screenshot is read only if it is named by itself.
_NOT_BOARDS = (".md", ".html", ".svg", ".png", ".jpg", ".jpeg", ".py")
_DOCUMENTATION = ("README", "LICENSE", "LICENCE")
_CAMPAIGN_SUFFIX = ".toml"
_NO_BOARD = "a .toml file is a campaign, which only `mines verify` takes; name one of its levels"
_MOST_REPEATS = 3  # how many boards of one file get the same note


@dataclass(kw_only=True)
class Reader:
    """The options that say how boards are to be read."""

    format: str | None = None
    total: int | None = None
    start: AnyCell | None = None
    trust_flags: bool = False
    no_total: bool = False
    symbols: str | None = None
    select: str | None = None
    size: str | None = None
    explain_cells: bool = False  # for a command that names cells to a person

    def __post_init__(self) -> None:
        if self.no_total and self.total is not None:
            raise InvalidInput("give --total or --no-total, not both")

    @cached_property
    def _options(self) -> ReadOptions:
        size = None if self.size is None else sides_from(self.size)
        return ReadOptions.of(self.format, self.symbols, self.select, size)

    def one(self, source: str, use: Use = "both") -> Document:
        return self._completed(only(self._entries(source)), use).document()

    def view_of(self, document: Document) -> Position:
        return document.view().with_total(None) if self.no_total else document.view()

    def arriving(self) -> Iterator[Entry]:
        """The views on standard input, each as soon as it has come."""
        return (self._completed(entry, "view") for entry in entries("-", self._options, live=True))

    def each(self, sources: Sequence[str], use: Use = "both") -> Iterator[Entry]:
        for source in sources:
            files = _boards_in(Path(source)) if os.path.isdir(source) else [source]
            if not files:
                yield Entry(source, InvalidInput("this folder has no boards in it"))
            for file in files:
                said: Counter[str] = Counter()
                for entry in self._entries(file):
                    yield self._completed(_without_repeated_notes(entry, said), use)

    def _entries(self, source: str) -> Iterator[Entry]:
        for entry in entries(source, self._options):
            is_bad = isinstance(entry.content, InvalidInput)
            if is_bad and is_a_campaign(source) and os.path.isfile(source):
                yield Entry(source, InvalidInput(_NO_BOARD))
                return
            yield entry

    def _completed(self, entry: Entry, use: Use) -> Entry:
        if isinstance(entry.content, InvalidInput):
            return entry
        try:
            document = entry.content.completed(self.total, self.start, self.trust_flags)
        except InvalidInput as error:
            return entry._replace(content=error)
        for text in document.remarks():
            note(f"{entry.name}: {text}")
        # A picture's program, a replay's, or a grid's own ruler may name its cells in another way.
        if self.explain_cells and (document.shot or document.recorded or document.has_a_ruler):
            note("cells are (row, column), counted from 0")
            self.explain_cells = False  # once is enough
        for text in self._unused_options(document, use):
            warn(f"{entry.name}: {text}")
        if self.no_total and not document.board:
            document = replace(document, position=document.view().with_total(None))
        return entry._replace(content=document)

    def _unused_options(self, document: Document, use: Use) -> Iterator[str]:
        has_mines = document.board is not None
        if self.start is not None and document.position and (use == "view" or not has_mines):
            yield "--start does not apply: the file's position is used"
        if self.trust_flags and (not document.position or (use == "mines" and has_mines)):
            yield "--trust-flags does not apply: no position is used"


def _without_repeated_notes(entry: Entry, said: Counter[str]) -> Entry:
    """In one collection, notes that differ only in their numbers are given for a few boards."""
    if isinstance(entry.content, InvalidInput) or not entry.content.notes:
        return entry
    gist = re.sub(r"[0-9]+", "", " ".join(entry.content.notes))
    said[gist] += 1
    if said[gist] <= _MOST_REPEATS:
        return entry
    last_note = "read in the same way; such notes are left out from here on"
    notes = (last_note,) if said[gist] == _MOST_REPEATS + 1 else ()
    return entry._replace(content=replace(entry.content, notes=notes))


def peek(boards: Iterator[Entry]) -> tuple[Entry | None, Iterator[Entry]]:
    """The only entry, or None if there are several, and an iterator over all of them."""
    head = list(islice(boards, 2))
    return head[0] if len(head) == 1 else None, chain(head, boards)


def is_a_campaign(source: str) -> bool:
    return source.lower().endswith(_CAMPAIGN_SUFFIX) and not os.path.isdir(source)


def _boards_in(folder: Path) -> list[str]:
    files = _files_in(folder)
    for name in filter(is_a_campaign, files):
        note(f"{name}: skipped; a campaign is checked only if `mines verify` is given it by itself")
    return [name for name in files if not is_a_campaign(name)]


def _files_in(folder: Path) -> list[str]:
    return [
        str(path)
        for path in sorted(folder.rglob("*"))
        if path.is_file()
        and path.suffix.lower() not in _NOT_BOARDS
        and path.stem.upper() not in _DOCUMENTATION
        and not any(part.startswith(".") for part in path.relative_to(folder).parts)
    ]


def is_an_input(output: Path | None, inputs: Sequence[str]) -> bool:
    return bool(output and output.is_file() and any(_holds(source, output) for source in inputs))


def warn_of_an_unused_game(document: Document) -> None:
    """A command that makes a new board from a file's mines drops the file's position and moves."""
    if document.position:
        warn("the file's position, the player's view, is not used, and is left out")
    if document.recorded or document.extra.get("moves"):
        warn("the file's moves are not used, and are left out")


def _holds(source: str, file: Path) -> bool:
    """Whether `source` is this file, or a folder that has it, or standard input read from it."""
    with suppress(OSError, ValueError):
        if os.path.isdir(source):
            return file.resolve().is_relative_to(Path(source).resolve())
        read_from = sys.stdin.fileno() if source == "-" else source
        return os.path.samestat(os.stat(read_from), file.stat())
    return False


class Writer:
    """The options that say how boards are to be written. It refuses bad ones before any work."""

    def __init__(self, to: str | None, output: Path | None, json: bool) -> None:
        refuse(json and to != "json", "beside --json", to=to)
        self.output, self._format = output, "json" if json else to
        self._file = None if output and output.is_dir() else output
        format_to_write(self._format, self._file)
        check_writable(self._file)

    def check_nothing_is_lost(self, held: Document, new: Document, inputs: Sequence[str]) -> None:
        """Refuse to write `new` over an input file if part of what that `held` would be lost."""
        if is_an_input(self.output, inputs):
            name = format_to_write(self._format, self.output, new)
            if lost := all_that_is_lost(held, new, name):
                cause = f"it is an input, and would lose {listing(lost)}"
                raise InvalidInput(f"cannot write {self.output}: {cause}; write to another file")

    def write(self, documents: Iterable[Document]) -> None:
        """To standard output, to one file, or to a numbered file each in a folder."""
        output, source = self.output, iter(documents)
        if (first := next(source, None)) is None:
            return
        name, is_a_folder = format_to_write(self._format, self._file, first), output != self._file
        pieces = encoded(chain([first], source), name, warn, apart=is_a_folder)
        if output is None or str(output) == "-":
            for piece in pieces:
                sys.stdout.flush()
                sys.stdout.buffer.write(piece)
        elif is_a_folder:
            paths = (output / f"board-{number:05}{FORMATS[name].suffix}" for number in count())
            unused = (path for path in paths if not path.exists())
            for piece in pieces:
                write_whole(next(unused), piece)
        else:
            write_whole(output, pieces)


def write_text(output: Path | None, text: str) -> None:
    if output is None or str(output) == "-":
        sys.stdout.write(text)
    else:
        write_whole(output, text)


def draw(path: Path | None, *pictures: Picture) -> None:
    if path:
        from mines.render.svg import as_svg

        write_whole(path, as_svg(*pictures))
