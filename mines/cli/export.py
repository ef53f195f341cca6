from pathlib import Path
from typing import Any

import click

from mines.backends.encodings import DEFAULT_ENCODING
from mines.cli import options as o
from mines.cli.boards import Reader, write_text
from mines.cli.console import warn
from mines.errors import InvalidInput
from mines.lab import export as models

ENCODING = click.option(
    "--encoding", metavar="NAME", help=f"CNF's cardinality encoding. Default: {DEFAULT_ENCODING}."
)


@click.command()
@o.BOARD
@o.choice("--to", models.Target, help="The model format. Default: by the suffix, or cnf.")
@o.OUTPUT
@click.option("--cell", type=o.CELL, help="Ask whether this cell can be a mine.")
@ENCODING
@o.READ_POSITION
def export(
    board: str,
    to: models.Target | None,
    output: Path | None,
    cell: Any,
    encoding: str | None,
    **reading: Any,
) -> None:
    """Write a position as DIMACS CNF, OPB, MiniZinc data or a CP-SAT model."""
    o.check_writable(output, inputs=[board])
    target = to or (models.SUFFIXES.get(output.suffix.lower()) if output else "cnf")
    if target is None:
        raise InvalidInput(f"give --to, or end the name in one of {', '.join(models.SUFFIXES)}")
    reader = Reader(**reading)
    position = reader.view_of(reader.one(board, "view"))
    text = models.export(position, target, cell, encoding or DEFAULT_ENCODING)
    if encoding and target != "cnf":
        warn(f"--encoding does not apply to {target}, which has its own cardinality constraints")
    write_text(output, text)
