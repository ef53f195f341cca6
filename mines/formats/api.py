"""Loading and saving."""

import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from io import BytesIO
from itertools import chain, islice
from typing import Literal

from mines.board.cells import brief
from mines.board.layout import Layout
from mines.board.level import Level
from mines.board.position import Position
from mines.errors import InvalidInput
from mines.files import AnyPath, as_path, write_whole
from mines.formats.document import Document
from mines.formats.options import ReadOptions, Symbols
from mines.formats.registry import FORMATS, check_format, encode, format_to_write
from mines.formats.source import Entry, entries, entries_in
from mines.game.game import Game, replayed
from mines.game.terms import LUCK_SECONDS

Loaded = Layout | Level | Position
Want = Literal["layout", "position"] | None


def load(
    path: AnyPath,
    *,
    format: str | None = None,
    want: Want = None,
    total: int | None = None,
    start: Sequence[int] | None = None,
    trust_flags: bool = False,
    symbols: Symbols | None = None,
    select: str | None = None,
    size: Sequence[int] | None = None,
) -> Loaded:
    """Read one board from a file, from standard input ("-"), or from a game ID or URL itself.

    The format is found from the content unless it is named. A file that holds both gives its
    layout, unless `want` is "position". `total` and `start` supply what a format lacks, and
    `symbols` is a legend for a bare grid. `select` is a JMESPath to the board in a JSON file, and
    `size`, as (rows, cols), settles a doubt about where a grid or a picture ends. What had to be
    inferred is logged, to the logger "mines".
    """
    options = ReadOptions.of(format, symbols, select, size)
    return _board(only(entries(path, options)), want, total, start, trust_flags)


def loads(
    text: str | bytes,
    *,
    format: str | None = None,
    want: Want = None,
    total: int | None = None,
    start: Sequence[int] | None = None,
    trust_flags: bool = False,
    symbols: Symbols | None = None,
    select: str | None = None,
    size: Sequence[int] | None = None,
) -> Loaded:
    """As `load`, for the content itself."""
    if not isinstance(text, str | bytes):
        raise InvalidInput(f"expected text or bytes, not {brief(text)}")
    data = text.encode(errors="replace") if isinstance(text, str) else text
    check_format(format)
    options = ReadOptions.of(format, symbols, select, size)
    return _board(only(entries_in(BytesIO(data), "", options)), want, total, start, trust_flags)


def load_all(
    path: AnyPath,
    *,
    format: str | None = None,
    want: Want = None,
    total: int | None = None,
    start: Sequence[int] | None = None,
    trust_flags: bool = False,
    symbols: Symbols | None = None,
    select: str | None = None,
    size: Sequence[int] | None = None,
) -> Iterator[Loaded]:
    """As `load`, for each board of a collection, read as it is asked for."""
    options = ReadOptions.of(format, symbols, select, size)
    return (_board(entry, want, total, start, trust_flags) for entry in entries(path, options))


def load_game(path: AnyPath, *, timeout: float | None = LUCK_SECONDS) -> Game:
    """Resume a game that we saved, with its moves and its luck. `timeout` is as in `Game`."""
    entry = only(entries(path))
    document = entry.document()
    if "moves" not in document.extra:
        raise InvalidInput(f"{entry.name}: this is no saved game; `load` reads a board")
    acts, _ = document.saved_acts()
    return replayed(document.require_board(), acts, document.terms, timeout)


def save(
    thing: Loaded | Game | Iterable[Loaded | Game], path: AnyPath, *, format: str | None = None
) -> None:
    """Write a board, or a collection, whole or not at all. The path's suffix picks the format.

    A UserWarning names anything that the format cannot hold.
    """
    things = thing if isinstance(thing, Iterable) and not isinstance(thing, str) else [thing]
    documents = map(Document.of, things)
    first = list(islice(documents, 1))
    name = format_to_write(format, as_path(path), *first)
    warn = partial(warnings.warn, stacklevel=4)
    write_whole(path, encoded(chain(first, documents), name, warn))


def encoded(
    documents: Iterable[Document], name: str, warn: Callable[[str], object], apart: bool = False
) -> Iterator[bytes]:
    """The pieces of one file or, if `apart`, of a file each. Each kind of loss is reported once."""
    reported: set[str] = set()
    for number, document in enumerate(documents):
        follows = number > 0 and not apart
        if follows and not FORMATS[name].many:
            advice = "write to an existing folder"
            raise InvalidInput(f"the {name} format holds one board a file; {advice}")
        data, losses = encode(document, name)
        if new := [loss for loss in losses if loss not in reported]:
            warn(f"the {name} format drops {' and '.join(new)}")
            reported.update(new)
        if (objection := FORMATS[name].objection(document)) and objection not in reported:
            warn(objection)
            reported.add(objection)
        yield b"\n" + data if follows and name == "text" else data


def only(found: Iterator[Entry]) -> Entry:
    """The one entry. It raises the error of an unreadable one, or if there is a second."""
    entry = next(found, Entry("", InvalidInput("there is no board here")))
    entry.document()
    if (second := next(found, None)) is not None:
        second.document()
        raise InvalidInput(
            f"{second.name.lstrip(':')}: a second board, where one is expected; "
            "`mines verify`, `mines convert` and load_all() take collections"
        )
    return entry


def log_remarks(name: str, document: Document) -> None:
    for note in document.remarks():
        import logging  # a third of this module's import time, for what few files need

        logging.getLogger("mines").warning("%s", f"{name}: {note}".removeprefix(": "))


def _board(
    entry: Entry, want: Want, total: int | None, start: Sequence[int] | None, trust_flags: bool
) -> Loaded:
    document = entry.document().completed(total, start, trust_flags)
    log_remarks(entry.name, document)
    if want not in (None, "layout", "position"):
        raise InvalidInput(f"want must be 'layout' or 'position', not {brief(want)}")
    if want == "position":
        return document.view()
    return document.require_board() if want == "layout" else document.main
