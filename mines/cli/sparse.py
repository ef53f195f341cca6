import sys
from collections.abc import Iterable
from itertools import chain
from typing import Any

import click

from mines.board.cells import as_size
from mines.board.layout import Layout
from mines.cli import options as o
from mines.cli.boards import Reader
from mines.formats.cell_lists import cell_batches


@click.command()
@o.BOARD
@o.source(
    "clicks",
    required=False,
    help="A file of `row col` lines. Default: the JSON board's clicks, or standard input.",
)
@click.option("--size", metavar="ROWSxCOLS", help="BOARD is `row col` lines, on this size.")
@o.FORMAT
@o.SYMBOLS
@o.SELECT
@click.option("--json", is_flag=True, help="Print one JSON list, not a number a line.")
def sparse(board: str, clicks: str | None, size: str | None, json: bool, **reading: Any) -> None:
    """Say how many cells each click opens on a fresh board of any size: -1 on a mine."""
    from mines.sparse.index import SparseIndex

    o.refuse(size is not None, "beside --size", **reading)
    own_clicks = None
    if size is None:
        document = Reader(**reading).one(board)
        layout, own_clicks = document.require_layout(), document.extra.get("clicks")
    else:
        rows, cols = as_size(*o.sides_from(size))
        layout = Layout(rows, cols, chain.from_iterable(cell_batches(board, rows, cols)))
    batches: Iterable[Any] = [own_clicks]
    if clicks is not None or own_clicks is None:
        clicks = o.second_source(board, clicks, "the clicks")
        batches = cell_batches(clicks, layout.rows, layout.cols)

    # Each batch is answered as it arrives, so the JSON list is written in pieces.
    index, before = SparseIndex(layout), "["
    for answers in filter(None, map(index.reveal_counts, batches)):
        text = (", " if json else "\n").join(map(str, answers))
        sys.stdout.write(before + text if json else text + "\n")
        sys.stdout.flush()
        before = ", "
    if json:
        print("[]" if before == "[" else "]")
