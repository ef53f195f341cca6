import os
import sys
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from mines.board.placing import LEVELS
from mines.cli import options as o
from mines.cli.boards import Reader
from mines.errors import InvalidInput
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
) -> None:
    """Play in the terminal, with hints. Press ? there for the keys."""
    o.check_writable(save)
    if board.lower() in LEVELS or (o.shape_from(board) and not os.path.exists(board)):
        sitting = Sitting.fresh(Setup(*o.size_from(board, mines), no_guess, seed))
    elif no_guess or mines is not None:
        raise InvalidInput("--no-guess and --mines go with a size, not with a board")
    else:
        sitting = Sitting.of(Reader(format, total, o.cell_from(start, "--start")).one(board), seed)
    if not sys.stdout.isatty():
        raise InvalidInput("`mines play` needs a terminal")
    if not sys.stdin.isatty():
        # The board came down a pipe, and the keys must come from the terminal.
        os.dup2(os.open("/dev/tty", os.O_RDONLY), sys.stdin.fileno())

    from mines.tui.app import MinesApp

    MinesApp(sitting, save, resumed_from=Path(board)).run()
