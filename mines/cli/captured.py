"""Running a command for a request, so that the API's answer cannot differ from the command's.

The board is its standard input. The options are passed as values, and never parsed as arguments.
"""

import json
import sys
from base64 import b64encode
from contextlib import redirect_stderr, redirect_stdout
from io import BytesIO, StringIO, TextIOWrapper
from typing import Any

import click

from mines.board.graph import Graph
from mines.board.layout import Layout
from mines.cli import options as o
from mines.cli.convert import convert
from mines.cli.fix import fix
from mines.cli.generate import generate
from mines.cli.hint import hint
from mines.cli.review import review
from mines.cli.verify import verify
from mines.errors import InvalidInput
from mines.formats.options import ReadOptions
from mines.serve.content import bytes_of, document_in
from mines.serve.limits import MAX_API_CELLS, check_cells
from mines.serve.route import Answer, Record
from mines.status import BAD_INPUT, YES

COMMANDS = {str(one.name): one for one in (hint, verify, fix, generate, convert, review)}

_FROM_STANDARD_INPUT: Record = {"board": "-", "boards": ["-"], "games": ["-"], "template": "-"}
_ITS_NAME = "standard input: "
_BINARY_FORMATS = ("mbf",)


def run(name: str, board: str | None, encoding: str, **given: Any) -> Answer:
    command, options = COMMANDS[name], {key: v for key, v in given.items() if v is not None}
    data = b"" if board is None else bytes_of(board, encoding)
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
    status, printed, notes = _invoked(command, options | {"json": to == "json"}, data)
    record = {} if not printed else json.loads(printed) if to == "json" else _file(printed, to)
    if "error" not in record and (status >= BAD_INPUT or not printed):
        record["error"] = notes[-1].partition(": ")[2] if notes else "gave up on a part of it"
    if "error" in record:
        record["error"] = record["error"].removeprefix(_ITS_NAME)
    return Answer(record, status, [note for note in notes if not note.startswith("error: ")])


def _is_a_graph(data: bytes, options: Record) -> bool:
    """Reading it first also refuses a collection, or too large a board, before any work."""
    size = o.sides_from(options["size"]) if "size" in options else None
    reading = ReadOptions.of(
        options.get("format"), options.get("symbols"), options.get("select"), size
    )
    main = document_in(data, MAX_API_CELLS, reading).main
    return not isinstance(main, Layout) and isinstance(main.plan.shape, Graph)


def _as_parsed(option: click.Parameter, value: Any, has_tiles: bool) -> Any:
    """The value as Click would give it. A cell may be written as on the command line."""
    items = value if option.multiple and isinstance(value, list) else [value]
    if option.type is o.CELL and not has_tiles:
        try:
            items = [tuple(c) if isinstance(c, list) else o.CELL(c) for c in items]
        except click.BadParameter as error:
            raise InvalidInput(f"{option.name}: {error.message}") from None
    return tuple(items) if option.multiple else items[0]


def _invoked(command: click.Command, options: Record, data: bytes) -> tuple[int, bytes, list[str]]:
    """The exit status, standard output, and the lines of standard error."""
    printed, said, status = BytesIO(), StringIO(), YES
    output = TextIOWrapper(printed, "utf-8", write_through=True)
    sys.stdin = TextIOWrapper(BytesIO(data))  # a worker has no other use for it
    with redirect_stdout(output), redirect_stderr(said), click.Context(command) as context:
        try:
            context.invoke(command, **options)
        except SystemExit as stop:
            status = int(stop.code or YES)
    return status, printed.getvalue(), said.getvalue().replace(_ITS_NAME, "").splitlines()


def _file(printed: bytes, to: str) -> Record:
    """It can be sent back as it is, as the `board` and `encoding` of another request."""
    if to in _BINARY_FORMATS:
        return {"to": to, "board": b64encode(printed).decode(), "encoding": "base64"}
    return {"to": to, "board": printed.decode(), "encoding": "text"}
