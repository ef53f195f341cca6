"""Running a command for a request, so that the API's answer cannot differ from the command's.

The board is its standard input. The options are passed as values, and never parsed as arguments.
"""

import json
import re
import sys
from base64 import b64encode
from contextlib import redirect_stderr, redirect_stdout
from io import BytesIO, StringIO, TextIOWrapper
from typing import Any

import click

from mines.board.graph import Graph
from mines.board.layout import Layout
from mines.cli import options as o
from mines.cli.console import complain
from mines.cli.convert import convert
from mines.cli.fix import fix
from mines.cli.generate import generate
from mines.cli.hint import hint
from mines.cli.review import review
from mines.cli.verify import verify
from mines.errors import InvalidInput, MinesError
from mines.formats.options import ReadOptions
from mines.serve.content import bytes_of, document_in
from mines.serve.limits import MAX_API_CELLS, check_cells
from mines.serve.route import Answer, Record
from mines.status import BAD_INPUT, YES, status_of

COMMANDS = {str(one.name): one for one in (hint, verify, fix, generate, convert, review)}

_FROM_STANDARD_INPUT: Record = {"board": "-", "boards": ["-"], "games": ["-"], "template": "-"}
_UNJUDGED = "gave up on some clicks, which are left unjudged"  # a review says this by its status
_NOTE = re.compile(r".+(?:\n[0-9#F*X% ]+$)*", re.MULTILINE)  # a picture's reading may follow it
_BINARY_FORMATS = ("mbf",)


def run(name: str, board: str | None, encoding: str | None, **given: Any) -> Answer:
    command, options = COMMANDS[name], {key: v for key, v in given.items() if v is not None}
    o.refuse(board is None, "without a board", encoding=encoding == "base64")
    data = b"" if board is None else bytes_of(board, encoding or "text")
    # The `size` of generate is that of the board to make, and says nothing of its template.
    has_tiles = board is not None and _is_a_graph(data, {} if name == "generate" else options)
    if name == "generate" and (sides := o.sides_in(options.get("size", ""))):
        check_cells(*sides, MAX_API_CELLS)
    for option in command.params:
        key = str(option.name)
        if key in options:
            options[key] = _as_parsed(option, options[key], has_tiles)
        elif key in _FROM_STANDARD_INPUT and board is not None:
            options[key] = _FROM_STANDARD_INPUT[key]
    to = options.get("to", "json")
    status, output, notes = _invoked(command, options | {"json": to == "json"}, data)
    record, printed = _result(output, to)
    if "error" not in record and (status >= BAD_INPUT or not record):
        complaints = [note for note in notes if note.startswith(("error: ", "warning: "))]
        record["error"] = complaints[-1].partition(": ")[2] if complaints else _UNJUDGED
    if "error" in record:
        record["error"] = _reworded(record["error"])
    return Answer(record, status, [n for n in notes + printed if not n.startswith("error: ")])


def _is_a_graph(data: bytes, options: Record) -> bool:
    """Reading it first also refuses a collection, or too large a board, before any work."""
    size = o.sides_from(options["size"]) if "size" in options else None
    reading = ReadOptions.of(
        options.get("format"), options.get("symbols"), options.get("select"), size
    )
    main = document_in(data, MAX_API_CELLS, reading).main
    return not isinstance(main, Layout) and isinstance(main.plan.shape, Graph)


def _as_parsed(option: click.Parameter, value: Any, has_tiles: bool) -> Any:
    """The value as Click would give it."""
    items = value if option.multiple and isinstance(value, list) else [value]
    if option.type is o.CELL:
        items = [_as_cell(item, option, has_tiles) for item in items]
    return tuple(items) if option.multiple else items[0]


def _as_cell(value: list[int] | str, option: click.Parameter, has_tiles: bool) -> Any:
    """Text is a tile's name or, on a grid, ROW,COL as on the command line."""
    if isinstance(value, list):
        return tuple(value)
    try:
        return value if has_tiles else o.CELL(value)
    except click.BadParameter as error:
        raise InvalidInput(f"{option.name}: {error.message}") from None


class _Output(StringIO):
    """Standard output. Commands print a line of JSON as text, but write a board as bytes."""

    encoding = "utf-8"

    def __init__(self) -> None:
        super().__init__()
        self.board = BytesIO()

    @property
    def buffer(self) -> BytesIO:
        return self.board


def _invoked(
    command: click.Command, options: Record, data: bytes
) -> tuple[int, _Output, list[str]]:
    """The exit status, standard output, and the notes on standard error."""
    output, said, status = _Output(), StringIO(), YES
    sys.stdin = TextIOWrapper(BytesIO(data))  # a worker has no other use for it
    with redirect_stdout(output), redirect_stderr(said), click.Context(command) as context:
        try:
            context.invoke(command, **options)
        except SystemExit as stop:
            status = int(stop.code or YES)
        except MinesError as error:
            complain(f"error: {error}")
            status = status_of(error)
    return status, output, _NOTE.findall(_reworded(said.getvalue()).rstrip())


def _result(output: _Output, to: str) -> tuple[Record, list[str]]:
    """The answer, if there is one, and any other lines, which a plug-in must have printed."""
    lines, board = output.getvalue().splitlines(), output.board.getvalue()
    if not board:
        record = json.loads(lines.pop()) if lines and lines[-1].startswith('{"') else {}
        return record, lines
    if to == "json":
        return json.loads(board), lines
    if to in _BINARY_FORMATS:
        return {"to": to, "board": b64encode(board).decode(), "encoding": "base64"}, lines
    return {"to": to, "board": board.decode(), "encoding": "text"}, lines


def _reworded(message: str) -> str:
    """A request has no standard input, and its template is its board."""
    return message.replace("standard input: ", "").replace("without --template", "without a board")
