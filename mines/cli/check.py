from typing import Any

import click

from mines.certificate import checker
from mines.certificate.files import is_about, read_certificate, uses_the_total
from mines.cli import options as o
from mines.cli.console import say, say_json
from mines.status import NO, YES, finish


@click.command()
@o.source("certificate", help="A file, or - for standard input.")
@click.option("--board", type=o.SOURCE, help="Also check that it is about this board.")
@click.option("--from-view", is_flag=True, help="With --board: start from that file's position.")
@o.JSON
def check(certificate: str, board: str | None, from_view: bool, json: bool) -> None:
    """Check a certificate from `mines verify`, with no solver."""
    o.refuse(board is None, "without --board", from_view=from_view)
    data = read_certificate(certificate)
    result = checker.check(data)
    if result and board is not None:
        from mines.cli.boards import Reader  # it loads the solver, which checking alone must not

        document = Reader().one(board)
        if not is_about(data, document.resumed() if from_view else document.require_board()):
            fault = "the board: the certificate is about another one"
            result = checker.Checked(valid=False, solvable=None, fault=fault)
    if json:
        tables = {"tables": list(result.tables)} if result.tables else {}
        say_json(
            {"valid": result.valid, "solvable": result.solvable, "fault": result.fault} | tables
        )
    else:
        say(f"valid: {_claim(data)}" if result else f"refused: {result.fault}")
        for name in result.tables:
            say(f"the {name} rule is not built in: its meaning is a table in the certificate")
        if result.tables and board is None:
            say("only --board, with --plugin, compares a table with your own rule")
    finish(YES if result else NO)


def _claim(data: dict[str, Any]) -> str:
    claim = "needs no guess" if data["solvable"] else "needs a guess"
    total = f"{'with' if uses_the_total(data) else 'without'} the total"
    if data["version"] == 1:
        board, start = f"{data['rows']} x {data['cols']} board", str(tuple(data["start"]))
    else:
        board, start = f"level ({data['shape']}, {len(data['mines'])} mines)", "what is shown"
    rules = [*data["rules"], *data["numbers"]] if data["version"] == 3 else []
    under = f", under {', '.join(rules)}" if rules else ""
    return f"this {board} {claim} from {start}, {total}{under}"
