import os
import sys
from pathlib import Path
from typing import Annotated

from mines.board.placing import LEVELS
from mines.cli import options as o
from mines.cli.boards import Reader, is_an_input
from mines.cli.console import warn
from mines.cli.spec import Argument, Option
from mines.errors import InvalidInput
from mines.formats.registry import all_that_is_lost
from mines.tui.sitting import Setup, Sitting


def play(
    board: Annotated[
        str,
        Argument(
            metavar="[SIZE or BOARD]",
            help="beginner, intermediate, expert, ROWSxCOLS with --mines, a board or a saved game.",
        ),
    ] = "beginner",
    mines: o.Mines = None,
    seed: o.Seed = None,
    no_guess: Annotated[
        bool, Option("--no-guess", help="Deal a board that needs no guess.")
    ] = False,
    save: Annotated[Path, Option(help="Where the s key saves the game.")] = Path("mines-game.json"),
    total: o.Total = None,
    start: o.Start = None,
    format: o.Format = None,
    symbols: o.Symbols = None,
    select: o.Select = None,
    size: o.Extent = None,
) -> None:
    """Play in the terminal, with hints. Press ? there for the keys."""
    o.check_writable(save)
    resumed_from = None  # a file that saving may replace without asking
    if board.lower() in LEVELS or (o.shape_from(board) and not os.path.exists(board)):
        o.refuse(
            True,
            "to a new game",
            total=total,
            start=start,
            format=format,
            symbols=symbols,
            select=select,
            size=size,
        )
        sitting = Sitting.fresh(Setup(*o.size_from(board, mines), no_guess, seed))
    elif no_guess or mines is not None:
        raise InvalidInput("--no-guess and --mines go with a size, not with a board")
    else:
        document = Reader(
            format, total, o.cell_from(start, "--start"), symbols=symbols, select=select, size=size
        ).one(board, "view")
        if seed is not None and (document.layout or document.level):
            warn("--seed does not apply: the board has its own mines")
        sitting = Sitting.of(document, seed)
        if is_an_input(save, [board]) and not all_that_is_lost(
            document, sitting.document(), "json"
        ):
            resumed_from = save
    if not sys.stdout.isatty():
        raise InvalidInput("`mines play` needs a terminal")
    if not sys.stdin.isatty():
        # The board came down a pipe, and the keys must come from the terminal.
        os.dup2(
            os.open("CONIN$" if os.name == "nt" else "/dev/tty", os.O_RDONLY), sys.stdin.fileno()
        )

    from mines.tui.app import MinesApp

    MinesApp(sitting, save, resumed_from=resumed_from).run()
