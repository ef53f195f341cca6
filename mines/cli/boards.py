"""Boards in and out of commands."""

import os
import sys
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import count
from pathlib import Path

from mines.board.cells import Cell
from mines.board.position import Position
from mines.cli.console import warn
from mines.cli.options import check_writable
from mines.errors import InvalidInput
from mines.files import write_whole
from mines.formats.api import encoded, only
from mines.formats.document import Document
from mines.formats.registry import FORMATS, format_to_write
from mines.formats.source import Entry, entries
from mines.render.picture import Picture
from mines.render.svg import as_svg

# What sits beside boards in a folder without being one.
_NOT_BOARDS = (".md", ".html", ".svg", ".png", ".py")


@dataclass(frozen=True)
class Reader:
    """The options that say how boards are to be read."""

    format: str | None = None
    total: int | None = None
    start: Cell | None = None
    trust_flags: bool = False
    no_total: bool = False

    def __post_init__(self) -> None:
        if self.no_total and self.total is not None:
            raise InvalidInput("give --total or --no-total, not both")

    def one(self, source: str) -> Document:
        return self._completed(only(entries(source, self.format))).document()

    def view(self, source: str) -> Position:
        position = self.one(source).view()
        return position.with_total(None) if self.no_total else position

    def each(self, sources: Sequence[str]) -> Iterator[Entry]:
        for source in sources:
            files = _files_in(Path(source)) if os.path.isdir(source) else [source]
            if not files:
                yield Entry(source, InvalidInput("this folder has no boards in it"))
            for file in files:
                yield from map(self._completed, entries(file, self.format))

    def _completed(self, entry: Entry) -> Entry:
        if isinstance(entry.content, InvalidInput):
            return entry
        try:
            document = entry.content.completed(self.total, self.start, self.trust_flags)
        except InvalidInput as error:
            return entry._replace(content=error)
        if self.no_total and not document.layout:
            document = replace(document, position=document.view().with_total(None))
        return entry._replace(content=document)


def _files_in(folder: Path) -> list[str]:
    return [
        str(path)
        for path in sorted(folder.rglob("*"))
        if path.is_file()
        and path.suffix.lower() not in _NOT_BOARDS
        and not any(part.startswith(".") for part in path.relative_to(folder).parts)
    ]


def write_boards(documents: Iterable[Document], to: str | None, output: Path | None) -> None:
    """To standard output, to one file, or to a numbered file each if `output` is a folder."""
    if output is None or str(output) == "-":
        for piece in encoded(documents, format_to_write(to, None), warn):
            sys.stdout.flush()
            sys.stdout.buffer.write(piece)
    elif output.is_dir():
        name = format_to_write(to, None)
        paths = (output / f"board-{number:05}{FORMATS[name].suffix}" for number in count())
        unused = (path for path in paths if not path.exists())
        for piece in encoded(documents, name, warn, apart=True):
            write_whole(next(unused), piece)
    else:
        check_writable(output)
        write_whole(output, encoded(documents, format_to_write(to, output), warn))


def draw(path: Path | None, *pictures: Picture) -> None:
    if path:
        write_whole(path, as_svg(*pictures))
