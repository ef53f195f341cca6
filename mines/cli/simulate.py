from typing import Any

import click

from mines.cli import options as o
from mines.cli.boards import Reader
from mines.cli.console import say_json
from mines.formats.source import opened_by_name, text_lines
from mines.game.simulate import is_operation
from mines.game.simulate import simulate as run


@click.command()
@o.BOARD
@o.source(
    "script",
    required=False,
    help="A file of operations. Default: the JSON board's operations, or standard input.",
)
@o.READ_FILE
@o.JSON
def simulate(board: str, script: str | None, json: bool, **reading: Any) -> None:
    """Run "click ROW COL" and "print" lines on a layout."""
    document = Reader(**reading).one(board)
    layout, operations = document.require_layout(), document.extra.get("operations")
    if script is not None or operations is None:
        operations = _script(o.second_source(board, script, "the script"))
    printed = run(layout.rows, layout.cols, layout.mines, operations)
    if json:
        say_json(printed)
    elif printed:
        print(*printed, sep="\n\n")


def _script(source: str) -> list[str]:
    with opened_by_name(source) as stream:
        written = (line for line in text_lines(stream) if line.text.strip(" "))
        lines = [line for line in written if not line.text.lstrip().startswith("#")]
        for line in lines:
            if not is_operation(line.text):
                raise line.error("expected 'click ROW COL' or 'print'")
    return [line.text for line in lines]
