"""Printing. Results go to standard output, and all else to standard error."""

import json
import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from typing import TypeVar

from mines.board.names import UNSHOWABLE
from mines.errors import BOARD_FOLLOWS

Item = TypeVar("Item")

_LINE_BREAK = re.compile("[\n\r\x85\u2028\u2029]")
_CONTROL = re.compile(f"(?![\t\n]){UNSHOWABLE.pattern}")
_WORD = re.compile(r"[^\W\d_]{4}")  # four letters in a row, which no printed board has


def say(text: str = "") -> None:
    print(_harmless(text))


def show(pieces: Sequence[tuple[str, str]]) -> None:
    """Print (text, style) pairs. The styles are used only if the output is a terminal."""
    if not sys.stdout.isatty():
        return say("".join(text for text, _ in pieces))
    from rich.console import Console
    from rich.text import Text

    styled = Text.assemble(*((_harmless(text), style) for text, style in pieces))
    return Console(soft_wrap=True).print(styled)


def inline(text: str) -> str:
    """The text with its line breaks replaced by spaces."""
    return _LINE_BREAK.sub(" ", text)


def say_json(value: object) -> None:
    print(json.dumps(value, default=sorted), flush=True)  # JSON has no sets of cells


def say_table(header: Sequence[str], records: Iterable[Sequence[object]]) -> None:
    rows = [header, *([inline(str(value)) for value in record] for record in records)]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        say("  ".join(map(str.ljust, row, widths)).rstrip())


def complain(text: str) -> None:
    """Print to standard error, on one line. Only a board at the end keeps its line breaks."""
    message, follows, board = text.rpartition(BOARD_FOLLOWS)
    # If words follow the phrase that announces a board, the phrase was only part of a name.
    if not follows or _WORD.search(board):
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
