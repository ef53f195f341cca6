"""From a file, standard input or pasted text to documents, one at a time."""

import codecs
import os
import re
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from io import BufferedIOBase, BytesIO, IncrementalNewlineDecoder
from itertools import chain
from pathlib import Path
from typing import NamedTuple, cast

from mines.errors import InvalidInput
from mines.files import AnyPath, as_path
from mines.formats import binary, json_select
from mines.formats.document import Document
from mines.formats.games import mbf
from mines.formats.lines import LINE_COST, MAX_CHARACTERS, Line, check_length, has_words, tidy
from mines.formats.options import INFERRED, ReadOptions
from mines.formats.registry import announced_by, check_format, format_by_suffix, read_lines

_CHUNK = 1 << 16
_LONGEST_PREAMBLE = 100  # after this many lines with no one-line board, the rest is read at once
_COMMENT = re.compile(r"\s*(#|//|```|$)")
_BOARD_KEY = re.compile(rb'"(format|rows|field|position|board|bombs|grid)"')
_HEADED = ("text", "hexcells")  # formats in which a header begins each board of a collection
_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")
_ASCII_TEXT = re.compile(rb"[\t-\r\x1a-\x7f]*")
# Ctrl-Z ends old DOS files, and Escape begins a terminal's colours. Neither makes a file binary.
_WITHOUT_CONTROLS = bytes.maketrans(b"\x1a\x1b", b"  ")


class Entry(NamedTuple):
    """A board and where it came from, or why it could not be read."""

    name: str
    content: Document | InvalidInput

    def document(self) -> Document:
        if isinstance(self.content, InvalidInput):
            raise InvalidInput(f"{self.name}: {self.content}" if self.name else str(self.content))
        return self.content


def entries(
    source: AnyPath, options: ReadOptions = INFERRED, live: bool = False
) -> Iterator[Entry]:
    """Every board in a file, in standard input ("-"), or in the argument itself.

    If `live`, a line of JSON is read without waiting for the next.
    """
    check_format(options.format)
    name = _name_of(as_path(source))
    options = options._replace(format=options.format or format_by_suffix(name))
    try:
        with _opened(source) as stream:
            yield from (arriving if live else entries_in)(stream, name, options)
    except InvalidInput as error:
        yield Entry(name, error)


def _name_of(source: AnyPath) -> str:
    name = "standard input" if source == "-" else os.fspath(source)
    return name if len(name) < 60 or os.path.exists(name) else f"{name[:40]}..."


@contextmanager
def _opened(source: AnyPath) -> Iterator[BufferedIOBase]:
    if source == "-":
        if sys.stdin is None:
            raise InvalidInput("it is closed")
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


@contextmanager
def opened_by_name(source: str) -> Iterator[BufferedIOBase]:
    """The source's bytes. An InvalidInput that is raised while it is open gains its name."""
    try:
        with _opened(source) as stream:
            yield stream
    except InvalidInput as error:
        raise InvalidInput(f"{_name_of(source)}: {error}") from None


def _is_a_board(text: str) -> bool:
    line = Line(1, text)
    return bool(announced_by(line) or re.search(r"\n|\[\[", text) or mbf.is_hex([line]))


def entries_in(
    stream: BufferedIOBase, name: str, options: ReadOptions = INFERRED
) -> Iterator[Entry]:
    head = stream.read(mbf.LONGEST + 1)
    if document := _binary(stream, head, name, options):
        if options.symbols:
            raise InvalidInput("symbols are for a bare grid, and this is not text")
        if options.select is not None:
            raise InvalidInput("--select is for JSON, and this is not text")
        yield _entry(name, lambda: document, options)
        return
    boards = _boards(text_lines(stream, head), _file_size(stream))
    first, second = next(boards, []), next(boards, None)
    for lines in [first] if second is None else chain([first, second], boards):
        place = name if second is None else f"{name}:{_line_number(lines)}"
        yield from _entries_of(lines, place, options)


def _line_number(board: Sequence[Line]) -> int:
    """The line that names a board of a collection: its first, or the one below a lone title."""
    own = [line for line in board if not _COMMENT.match(line.text)] or board
    return own[1].number if len(own) == 2 else own[0].number


def _entries_of(lines: Sequence[Line], name: str, options: ReadOptions) -> Iterator[Entry]:
    """The one board on these lines or, if they are a JSON list or are selected from, each one."""
    filled = [line for line in lines if line.text.strip(" ")]
    is_a_list = re.match(r"\[\s*\{", "".join(line.text[:99].strip() for line in filled[:2]))
    if options.select is None and not is_a_list:
        yield _entry(name, partial(read_lines, lines, options), options)
        return
    try:
        for index, read in json_select.boards_in(filled, options):
            yield _entry(name + index, read, options)
    except InvalidInput as error:
        yield Entry(name, error)


def _entry(name: str, read: Callable[[], Document], options: ReadOptions) -> Entry:
    try:
        document = read()
        rows, cols = document.size
        if options.size not in (None, (rows, cols)):
            raise InvalidInput(f"this board is {rows} x {cols}, and not of the size given")
    except InvalidInput as error:
        return Entry(name, error)
    return Entry(name, document)


def _binary(
    stream: BufferedIOBase, head: bytes, name: str, options: ReadOptions
) -> Document | None:
    """The board in a file that begins with `head`, or None if the file is text."""
    format = options.format
    if format not in (None, "mbf", *binary.NAMES):
        return None
    fault = None
    if format not in binary.NAMES:
        try:
            return mbf.read_binary(head)
        except InvalidInput as error:
            fault = error
    is_text = _is_text(head) if head else not name.lower().endswith(binary.REPLAYS)
    if kind := format if format in binary.NAMES else binary.kind_of(head, name, is_text):
        data = head + stream.read(MAX_CHARACTERS)
        check_length(len(data))
        return binary.read(data, kind, options.size)
    if not is_text:
        raise InvalidInput(f"this is not text, a picture, a replay or an MBF board ({fault})")
    return None


def arriving(stream: BufferedIOBase, name: str, options: ReadOptions) -> Iterator[Entry]:
    """Each line of JSON as soon as it has come. Input of any other kind is read to its end."""
    waiting: list[bytes] = []
    lines = enumerate(iter(partial(stream.readline, MAX_CHARACTERS + 1), b""), 1)
    for number, line in lines:
        waiting.append(line)
        if _stands_alone(line, waiting[-2] if number > 1 else b""):
            break
        if number == _LONGEST_PREAMBLE:
            waiting.append(stream.read(MAX_CHARACTERS + 1))
    else:
        yield from entries_in(BytesIO(b"".join(waiting)), name, options)
        return
    for number, line in chain(enumerate(waiting, 1), lines):
        text = Line(number, tidy(line.decode(errors="replace")).strip())
        if text.text and not _COMMENT.match(text.text):
            try:
                check_length(len(line))
                if not text.text.startswith(("{", "[")):
                    raise text.error("expected a board as one line of JSON")
                yield from _entries_of([text], name, options)
            except InvalidInput as error:
                yield Entry(name, error)


def _stands_alone(line: bytes, before: bytes) -> bool:
    """Whether a line looks like a whole JSON board, and not like part of a longer value."""
    line, before = line.removeprefix(codecs.BOM_UTF8).strip(), before.strip()
    if line.startswith(b"{") and line.endswith(b"}"):
        return not before or (before != b"[" and bool(_BOARD_KEY.search(line)))
    is_matrix = re.fullmatch(rb"\[\s*\[.*\]\s*\]", line)
    return bool(is_matrix) and not before.endswith((b":", b"=", b"(", b"[", b","))


def _boards(lines: Iterable[Line], file_size: int) -> Iterator[list[Line]]:
    """Cut a collection into boards: at each header of our format, or each one-line board."""
    board: list[Line] = []
    size, kind = 0, None
    source = iter(lines)
    for line in source:
        announced = announced_by(line) if kind in (None, *_HEADED) else None
        if kind is None and _is_whole(line, announced):
            yield from _one_to_a_line([*board, line], source)
            return
        if kind == announced and kind in _HEADED:
            yield board
            board, size = [], 0
        can_be_first = kind is None and line.text.strip(" ")
        if can_be_first and (announced or not has_words(line) or "[" in line.text):
            kind = announced or "other"
        board.append(line)
        size += len(line.text) + LINE_COST
        # Once it is plain that the file is one board, its size is known without reading it.
        check_length(size if kind in (None, *_HEADED) else max(size, file_size))
    yield board


def _one_to_a_line(board: list[Line], rest: Iterable[Line]) -> Iterator[list[Line]]:
    """The first board and those that follow, each with the comments below it.

    Comments below a line of no known format are left out, since they could pass for rows of cells.
    """
    size, shows_its_format = 0, True
    for line in rest:
        if not _COMMENT.match(line.text):
            yield board
            board, size, shows_its_format = [line], 0, bool(announced_by(line))
        elif shows_its_format and line.text.lstrip().startswith(("#", "//")):
            board.append(line)
            check_length(size := size + len(line.text) + LINE_COST)
    yield board


def _is_whole(line: Line, announced: str | None) -> bool:
    if announced == "json":
        return line.text.rstrip().endswith("}")
    return (announced == "puzzlink" and "/" in line.text) or announced in ("tatham", "one-line")


def text_lines(stream: BufferedIOBase, head: bytes | None = None) -> Iterator[Line]:
    return chain.from_iterable(line_batches(stream, head))


def line_batches(stream: BufferedIOBase, head: bytes | None = None) -> Iterator[list[Line]]:
    """The lines as they arrive, in any encoding. `head` is what has been read already."""
    head = stream.read1(_CHUNK) if head is None else head
    encoding = _encoding(head)
    if encoding is None:
        raise InvalidInput("this is not text")
    characters = codecs.getincrementaldecoder(encoding)(errors="replace")
    decoder = IncrementalNewlineDecoder(characters, translate=True)
    pieces: list[str] = []
    number = size = 0
    for chunk in chain([head], iter(lambda: stream.read1(_CHUNK), b""), [None]):
        text = decoder.decode(chunk or b"", final=chunk is None)
        if chunk is None and (text or size) and not text.endswith("\n"):
            text += "\n"  # the last line has no end of its own
        *whole, rest = text.split("\n")
        if whole:
            whole[0], pieces, size = "".join(pieces) + whole[0], [], 0
            yield [Line(n, tidy(line)) for n, line in enumerate(whole, number + 1)]
            number += len(whole)
        pieces.append(rest)
        size += len(rest)
        check_length(size)


def _is_text(head: bytes) -> bool:
    """A short replay has so many zeros that it may pass for UTF-16, but no text holds a NUL."""
    encoding = _encoding(head)
    return encoding is not None and "\0" not in head.decode(encoding, "replace")


def _encoding(head: bytes) -> str | None:
    """The encoding of a file that begins with `head`, or None if it is not text."""
    if _ASCII_TEXT.fullmatch(head):
        return "utf-8"  # most files, for which loading chardet would double a command's time
    from chardet import detect

    sample = head.translate(_WITHOUT_CONTROLS)
    return detect(sample, max_bytes=2 * _CHUNK, include_encodings=_ENCODINGS)["encoding"]


def _file_size(stream: BufferedIOBase) -> int:
    """0 for a pipe, or for text in memory."""
    try:
        return os.fstat(stream.fileno()).st_size
    except OSError:
        return 0
