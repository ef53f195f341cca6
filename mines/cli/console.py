"""Output and exit statuses. Results go to standard output, and all else to standard error."""

import json
import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from typing import TypeVar

import typer
from rich.console import Console
from rich.text import Text

from mines.errors import GenerationFailed, MinesError, Timeout

Item = TypeVar("Item")

YES, NO, BAD_INPUT, GAVE_UP = range(4)

CELLS_NOTE = "Cells are (row, column), counted from 0."

_CONTROL = re.compile("[\0-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")


def status_of(error: MinesError) -> int:
    return GAVE_UP if isinstance(error, Timeout | GenerationFailed) else BAD_INPUT


def finish(*statuses: int) -> None:
    """Exit with the gravest status: bad input, then giving up, then no."""
    raise typer.Exit(max(statuses, key=(YES, NO, GAVE_UP, BAD_INPUT).index, default=YES))


def say(text: str | Text = "") -> None:
    if isinstance(text, Text) and sys.stdout.isatty():
        Console(soft_wrap=True).print(text)
    else:
        print(_harmless(str(text)))


def say_json(value: object) -> None:
    print(json.dumps(value, default=sorted))  # the one type that JSON lacks is the set of cells


def say_table(header: Sequence[str], records: Iterable[Sequence[object]]) -> None:
    rows = [header, *([str(value) for value in record] for record in records)]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        say("  ".join(map(str.ljust, row, widths)).rstrip())


def complain(text: str) -> None:
    print(_harmless(text), file=sys.stderr)


def warn(text: str) -> None:
    complain(f"warning: {text}")


def progress(items: Iterable[Item], label: str, total: int | None = None) -> Iterator[Item]:
    """The items, with a progress bar on standard error if that is a terminal."""
    if not sys.stderr.isatty() or total == 1:
        yield from items
        return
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
