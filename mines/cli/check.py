import sys
from itertools import islice
from json import loads
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from mines.certificate import checker
from mines.cli import options as o
from mines.cli.console import NO, YES, finish, say, say_json
from mines.errors import InvalidInput

_MOST_BYTES = 2**29


def check(
    certificate: Annotated[
        str, Argument(metavar="CERTIFICATE", help="A file, or - for standard input.")
    ],
    board: Annotated[
        str | None,
        Option("--board", metavar="BOARD", help="Also check that it is about this board."),
    ] = None,
    json: o.Json = False,
) -> None:
    """Check a certificate from `mines verify`, with no solver."""
    data = _read(certificate)
    result = checker.check(data)
    if result and board is not None and not _is_about(data, board):
        result = checker.Checked(False, None, "the board: the certificate is about another one")
    if json:
        say_json(vars(result))
    elif result:
        claim = "needs no guess" if result.solvable else "needs a guess"
        say(
            f"valid: this {data['rows']} x {data['cols']} board {claim} "
            f"from {tuple(data['start'])}, "
            f"{'with' if data['use_total'] else 'without'} the total (cells count from 0)"
        )
    else:
        say(f"refused: {result.fault}")
    finish(YES if result else NO)


def _read(source: str) -> Any:
    with sys.stdin.buffer if source == "-" else Path(source).open("rb") as file:
        text = b"".join(islice(iter(lambda: file.read(2**20), b""), _MOST_BYTES // 2**20 + 1))
    if len(text) > _MOST_BYTES:
        raise InvalidInput(f"{source}: past the limit of {_MOST_BYTES // 2**20} MiB")
    try:
        return loads(text)
    except (ValueError, RecursionError) as error:
        raise InvalidInput(f"{source}: not valid JSON: {error}") from None


def _is_about(certificate: dict[str, Any], board: str) -> bool:
    # Reading boards draws on the deduction code, which checking alone must not load.
    from mines.board.layout import Layout, with_start
    from mines.cli.boards import Reader

    layout = Reader().one(board).truth()
    proved = Layout(*(certificate[key] for key in ("rows", "cols", "mines")))
    return with_start(proved, layout.start and certificate["start"]) == layout
