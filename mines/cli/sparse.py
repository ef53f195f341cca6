import sys
from collections.abc import Iterable
from itertools import chain
from typing import Annotated, Any

from mines.board.cells import as_size
from mines.board.layout import Layout
from mines.cli import options as o
from mines.cli.boards import Reader
from mines.cli.spec import Argument, Option
from mines.errors import InvalidInput
from mines.formats.cell_lists import cell_batches


def sparse(
    board: o.Board,
    clicks: Annotated[
        str | None,
        Argument(
            metavar="[CLICKS]",
            help="A file of `row col` lines. Default: the JSON board's clicks, or standard input.",
        ),
    ] = None,
    size: Annotated[
        str | None, Option(metavar="ROWSxCOLS", help="BOARD is `row col` lines, on this size.")
    ] = None,
    format: o.Format = None,
    symbols: o.Symbols = None,
    select: o.Select = None,
    json: Annotated[
        bool, Option("--json", help="Print one JSON list, not a number a line.")
    ] = False,
) -> None:
    """Say how many cells each click opens on a fresh board of any size: -1 on a mine."""
    from mines.sparse.index import SparseIndex

    o.refuse(size is not None, "beside --size", format=format, symbols=symbols, select=select)
    own_clicks = None
    if size is None:
        document = Reader(format, symbols=symbols, select=select).one(board)
        layout, own_clicks = document.truth(), document.extra.get("clicks")
    elif shape := o.shape_from(size):
        layout = Layout(*shape, chain.from_iterable(cell_batches(board, *as_size(*shape))))
    else:
        raise InvalidInput(f"--size must be ROWSxCOLS, not {size!r}")
    batches: Iterable[Any] = [own_clicks]
    if clicks is not None or own_clicks is None:
        if board == (clicks or "-") == "-":
            raise InvalidInput("the board and the clicks cannot both come from standard input")
        batches = cell_batches(clicks or "-", layout.rows, layout.cols)

    index, before = SparseIndex(layout), "["
    for answers in filter(None, map(index.reveal_counts, batches)):
        text = (", " if json else "\n").join(map(str, answers))
        sys.stdout.write(before + text if json else text + "\n")
        sys.stdout.flush()
        before = ", "
    if json:
        print("[]" if before == "[" else "]")
