from typing import Annotated

from mines.cli import options as o
from mines.cli.boards import Reader, write_text
from mines.cli.spec import Option
from mines.errors import InvalidInput
from mines.render.booklet import booklet as as_booklet


def booklet(
    boards: o.Boards,
    output: o.Output = None,
    title: Annotated[str, Option(help="The heading of the page.")] = "",
    format: o.Format = None,
    symbols: o.Symbols = None,
    select: o.Select = None,
    size: o.Extent = None,
    timeout: o.Timeout = None,
) -> None:
    """Lay out pencil puzzles and their answers as one HTML page, to print."""
    o.check_writable(output, inputs=boards)
    puzzles = []
    for entry in Reader(format, symbols=symbols, select=select, size=size).each(boards):
        if (document := entry.document()).position is None:
            raise InvalidInput(
                f"{entry.name}: this is no pencil puzzle; `mines generate --pencil` makes them"
            )
        puzzles.append((document.title, document.position))
    write_text(output, as_booklet(puzzles, title, timeout))
