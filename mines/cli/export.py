from typing import Annotated

from mines.backends.encodings import DEFAULT_ENCODING
from mines.cli import options as o
from mines.cli.boards import Reader, write_text
from mines.cli.console import warn
from mines.cli.spec import Option
from mines.errors import InvalidInput
from mines.lab import export as models


def export(
    board: o.Board,
    to: Annotated[
        models.Target | None, Option(help="The model format. Default: by the suffix, or cnf.")
    ] = None,
    output: o.Output = None,
    cell: Annotated[
        str | None, Option(metavar="ROW,COL", help="Ask whether this cell can be a mine.")
    ] = None,
    encoding: Annotated[
        str | None,
        Option(
            metavar="NAME", help=f"The cardinality encoding for CNF. Default: {DEFAULT_ENCODING}."
        ),
    ] = None,
    total: o.Total = None,
    no_total: o.NoTotal = False,
    start: o.Start = None,
    trust_flags: o.TrustFlags = False,
    format: o.Format = None,
    symbols: o.Symbols = None,
    select: o.Select = None,
    size: o.Extent = None,
) -> None:
    """Write a position as DIMACS CNF, OPB, MiniZinc data or a CP-SAT model."""
    o.check_writable(output, inputs=[board])
    target = to or (models.SUFFIXES.get(output.suffix.lower()) if output else "cnf")
    if target is None:
        raise InvalidInput(f"give --to, or end the name in one of {', '.join(models.SUFFIXES)}")
    reader = Reader(
        format, total, o.cell_from(start, "--start"), trust_flags, no_total, symbols, select, size
    )
    text = models.export(
        reader.view(board), target, o.cell_from(cell, "--cell"), encoding or DEFAULT_ENCODING
    )
    if encoding and target != "cnf":
        warn(f"--encoding does not apply to {target}, which has its own cardinality constraints")
    write_text(output, text)
