"""From a file, standard input or pasted text to documents, one at a time."""

import codecs
import os
import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from io import BufferedIOBase, BytesIO, IncrementalNewlineDecoder
from itertools import chain
from pathlib import Path
from typing import NamedTuple, cast

from mines.errors import InvalidInput
from mines.files import AnyPath
from mines.formats import json_board, mbf
from mines.formats.document import Document
from mines.formats.lines import LINE_COST, Line, check_length, has_words, tidy
from mines.formats.registry import announced_by, format_named, read_lines

_CHUNK = 1 << 16
_CONTROL = re.compile(rb"[\0-\x08\x0e-\x19]")
_BOMS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


class Entry(NamedTuple):
    """A board and where it came from, or why it could not be read."""

    name: str
    content: Document | InvalidInput

    def document(self) -> Document:
        if isinstance(self.content, InvalidInput):
            raise InvalidInput(f"{self.name}: {self.content}" if self.name else str(self.content))
        return self.content


def entries(source: AnyPath, format: str | None = None) -> Iterator[Entry]:
    """Every board in a file, in standard input ("-"), or in the argument itself."""
    if format is not None:
        format_named(format)
    name = source_name(source)
    try:
        with opened(source) as stream:
            yield from entries_in(stream, name, format)
    except InvalidInput as error:
        yield Entry(name, error)


def source_name(source: AnyPath) -> str:
    name = "standard input" if source == "-" else os.fspath(source)
    return name if len(name) < 60 or os.path.exists(name) else f"{name[:40]}..."


@contextmanager
def opened(source: AnyPath) -> Iterator[BufferedIOBase]:
    if source == "-":
        yield cast(BufferedIOBase, sys.stdin.buffer)
    elif isinstance(source, str) and not os.path.exists(source) and _is_a_board(source):
        yield BytesIO(source.encode(errors="replace"))
    else:
        try:
            file = Path(source).open("rb")  # noqa: SIM115
        except (OSError, ValueError) as error:
            raise InvalidInput(f"cannot be read: {getattr(error, 'strerror', error)}") from None
        with file:
            yield file


def _is_a_board(text: str) -> bool:
    line = Line(1, text)
    return bool(announced_by(line) or re.search(r"\n|\[\[", text) or mbf.is_hex([line]))


def entries_in(stream: BufferedIOBase, name: str, format: str | None) -> Iterator[Entry]:
    head = stream.read(mbf.LONGEST + 1)
    if format in (None, "mbf"):
        try:
            document = mbf.read_binary(head)
        except InvalidInput as error:
            if _encoding(head) is None:
                raise InvalidInput(f"this is neither text nor an MBF board: {error}") from None
        else:
            yield Entry(name, document)
            return

    boards = _boards(text_lines(stream, head), _file_size(stream))
    first, second = next(boards, []), next(boards, None)
    for lines in [first] if second is None else chain([first, second], boards):
        place = name if second is None else f"{name}:{lines[-1 if len(lines) < 3 else 0].number}"
        try:
            if lines and re.match(
                r"\[\s*\{", "".join(line.text[:99].strip() for line in lines[:2])
            ):
                for n, item in enumerate(json_board.parse(lines)):
                    yield Entry(f"{place}[{n}]", json_board.from_object(item, lines[0]))
            else:
                yield Entry(place, read_lines(lines, format))
        except InvalidInput as error:
            yield Entry(place, error)


def _boards(lines: Iterable[Line], file_size: int) -> Iterator[list[Line]]:
    """Cut a collection into boards: at each header of our format, or each one-line board."""
    board: list[Line] = []
    size, kind = 0, None
    source = iter(lines)
    for line in source:
        announced = announced_by(line) if kind in (None, "text") else None
        if kind is None and _is_whole(line, announced):
            yield [*board, line]
            yield from ([line] for line in source if not re.match(r"\s*(#|//|```)", line.text))
            return
        if kind == announced == "text":
            yield board
            board, size = [], 0
        if kind is None and (announced or not has_words(line) or "[" in line.text):
            kind = announced or "other"
        board.append(line)
        size += len(line.text) + LINE_COST
        # Once it is plain that the file is one board, its size is known without reading it.
        check_length(size if kind in (None, "text") else max(size, file_size))
    yield board


def _is_whole(line: Line, announced: str | None) -> bool:
    if announced == "json":
        return line.text.rstrip().endswith("}")
    return announced in ("tatham", "puzzlink") and "pzprv3" not in line.text.lower()


def text_lines(stream: BufferedIOBase, head: bytes | None = None) -> Iterator[Line]:
    """The lines that are not blank, as they arrive, whatever their encoding and their line ends."""
    return chain.from_iterable(line_batches(stream, head))


def line_batches(stream: BufferedIOBase, head: bytes | None = None) -> Iterator[list[Line]]:
    head = stream.read1(_CHUNK) if head is None else head
    encoding = _encoding(head)
    if encoding is None:
        raise InvalidInput("this is not text")
    decoder = IncrementalNewlineDecoder(codecs.getincrementaldecoder(encoding)("replace"), True)
    pieces: list[str] = []
    number = size = 0
    for chunk in chain([head], iter(lambda: stream.read1(_CHUNK), b""), [None]):
        text = decoder.decode(b"", True) + "\n" if chunk is None else decoder.decode(chunk)
        *whole, rest = text.split("\n")
        if whole:
            whole[0], pieces, size = "".join(pieces) + whole[0], [], 0
            lines = enumerate(map(tidy, whole), number + 1)
            yield [Line(n, line) for n, line in lines if line.strip(" ")]
            number += len(whole)
        pieces.append(rest)
        size += len(rest)
        check_length(size)


def _encoding(head: bytes) -> str | None:
    """None for what is not text."""
    for mark, name in _BOMS:
        if head.startswith(mark):
            return name
    if not _CONTROL.search(head):
        with suppress(UnicodeDecodeError):
            codecs.getincrementaldecoder("utf-8")().decode(head)
            return "utf-8"
        return "cp1252"
    for name, low, high in (
        ("utf-16-le", head[0::2], head[1::2]),
        ("utf-16-be", head[1::2], head[0::2]),
    ):
        if 2 * high.count(0) > len(high) and not _CONTROL.search(low[:4]):
            return name
    return None


def _file_size(stream: BufferedIOBase) -> int:
    """0 for a pipe, or for text in memory."""
    try:
        return os.fstat(stream.fileno()).st_size
    except OSError:
        return 0
