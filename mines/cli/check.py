from typing import Annotated, Any

from mines.certificate import checker
from mines.certificate.files import is_about, read_certificate, uses_the_total
from mines.cli import options as o
from mines.cli.console import NO, YES, finish, say, say_json
from mines.cli.spec import Argument, Option


def check(
    certificate: Annotated[
        str, Argument(metavar="CERTIFICATE", help="A file, or - for standard input.")
    ],
    board: Annotated[
        str | None,
        Option("--board", metavar="BOARD", help="Also check that it is about this board."),
    ] = None,
    from_view: Annotated[
        bool, Option("--from-view", help="With --board: begun from that file's position.")
    ] = False,
    json: o.Json = False,
) -> None:
    """Check a certificate from `mines verify`, with no solver."""
    o.refuse(board is None, "without --board", from_view=from_view)
    data = read_certificate(certificate)
    result = checker.check(data)
    if result and board is not None:
        from mines.cli.boards import Reader  # it loads the solver, which checking alone must not

        document = Reader().one(board)
        if not is_about(data, document.resumed() if from_view else document.board()):
            result = checker.Checked(False, None, "the board: the certificate is about another one")
    if json:
        say_json(vars(result))
    else:
        say(f"valid: {_claim(data)}" if result else f"refused: {result.fault}")
    finish(YES if result else NO)


def _claim(data: dict[str, Any]) -> str:
    claim = "needs no guess" if data["solvable"] else "needs a guess"
    total = f"{'with' if uses_the_total(data) else 'without'} the total"
    if data["version"] == 1:
        start = f"from {tuple(data['start'])}"
        return (
            f"this {data['rows']} x {data['cols']} board {claim} {start}, "
            f"{total} (cells count from 0)"
        )
    return (
        f"this level ({data['shape']}, {len(data['mines'])} mines) {claim} "
        f"from what is shown, {total}"
    )
