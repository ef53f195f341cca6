from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click

from mines.cli import options as o
from mines.cli.boards import Reader, write_text
from mines.errors import InvalidInput
from mines.render.booklet import booklet as as_booklet


@click.command()
@o.BOARDS
@o.OUTPUT
@click.option("--title", default="", show_default=False, help="The heading of the page.")
@o.READ_FILE
@o.timeout(None)
def booklet(
    boards: Sequence[str], output: Path | None, title: str, timeout: float | None, **reading: Any
) -> None:
    """Lay out pencil puzzles and their answers as one HTML page, to print."""
    o.check_writable(output, inputs=boards)
    puzzles = []
    for entry in Reader(**reading).each(boards):
        if (document := entry.document()).position is None:
            advice = "`mines generate --pencil` makes them"
            raise InvalidInput(f"{entry.name}: this is no pencil puzzle; {advice}")
        puzzles.append((document.title, document.position))
    write_text(output, as_booklet(puzzles, title, timeout))
