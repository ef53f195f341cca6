"""Output and exit statuses. Results go to standard output, and all else to standard error."""

import json
import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from typing import TypeVar

from mines.board.names import UNSHOWABLE
from mines.errors import BOARD_FOLLOWS, GenerationFailed, MinesError, Timeout

Item = TypeVar("Item")

YES, NO, BAD_INPUT, GAVE_UP = range(4)

CELLS_NOTE = "Cells are (row, column), counted from 0."

_LINE_BREAK = re.compile("[\n\r\x85\u2028\u2029]")
_CONTROL = re.compile(f"(?![\t\n]){UNSHOWABLE.pattern}")
_WORD = re.compile(r"[^\W\d_]{4}")


def status_of(error: MinesError) -> int:
    return GAVE_UP if isinstance(error, Timeout | GenerationFailed) else BAD_INPUT


def finish(*statuses: int) -> None:
    """Exit with the gravest status: bad input, then giving up, then no."""
    sys.exit(max(statuses, key=(YES, NO, GAVE_UP, BAD_INPUT).index, default=YES))


def say(text: str = "") -> None:
    print(_harmless(text))


def show(pieces: Sequence[tuple[str, str]]) -> None:
    """Pieces of text, each with a style that only a terminal gets."""
    if not sys.stdout.isatty():
        return say("".join(text for text, _ in pieces))
    from rich.console import Console
    from rich.text import Text

    styled = Text.assemble(*((_harmless(text), style) for text, style in pieces))
    return Console(soft_wrap=True).print(styled)


def inline(text: str) -> str:
    """A name or a title, kept to one line."""
    return _LINE_BREAK.sub(" ", text)


def say_json(value: object) -> None:
    print(json.dumps(value, default=sorted), flush=True)  # JSON has no sets of cells


def say_table(header: Sequence[str], records: Iterable[Sequence[object]]) -> None:
    rows = [header, *([inline(str(value)) for value in record] for record in records)]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        say("  ".join(map(str.ljust, row, widths)).rstrip())


def complain(text: str) -> None:
    """One line, unless it ends in a board."""
    message, follows, board = text.rpartition(BOARD_FOLLOWS)
    if not follows or _WORD.search(board):  # a name may have the phrase that announces a board
        message, follows, board = text, "", ""
    print(_harmless(inline(message) + follows + board), file=sys.stderr)


def note(text: str) -> None:
    complain(f"note: {text}")


def warn(text: str) -> None:
    complain(f"warning: {text}")


def progress(items: Iterable[Item], label: str, total: int | None = None) -> Iterator[Item]:
    """The items, with a progress bar on standard error if that is a terminal."""
    if not sys.stderr.isatty() or total == 1:
        yield from items
        return
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    with Progress(
        *Progress.get_default_columns(),
        MofNCompleteColumn(),
        console=Console(stderr=True, soft_wrap=True),
        transient=True,
        redirect_stdout=sys.stdout.isatty(),
    ) as bar:
        task = bar.add_task(label, total=total)
        for item in items:
            yield item
            bar.advance(task)


def _harmless(text: str) -> str:
    """Names and titles come from files, and must not be able to drive the terminal."""
    encoding = sys.stdout.encoding or "utf-8"
    return _CONTROL.sub("?", text).encode(encoding, "replace").decode(encoding)
