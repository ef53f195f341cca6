import os
import sys
from pathlib import Path
from typing import Any

import click

from mines.board.placing import PRESETS
from mines.cli import options as o
from mines.cli.boards import Reader, is_an_input
from mines.cli.console import warn
from mines.errors import InvalidInput
from mines.formats.registry import all_that_is_lost
from mines.game.terms import Luck
from mines.tui.sitting import Setup, Sitting


@click.command()
@o.source(
    "board",
    default="beginner",
    metavar="[SIZE or BOARD]",
    help="beginner (default), intermediate, expert, ROWSxCOLS with --mines, or a board or game.",
)
@o.MINES
@o.seed(None)
@click.option("--no-guess", is_flag=True, help="Deal a board that needs no guess.")
@o.choice(
    "--luck", Luck, help="fair: a guess that is needed is safe. strict: any other guess loses, too."
)
@click.option("--save", type=o.PATH, default="mines-game.json", help="Where the s key saves to.")
@o.TOTAL
@o.START
@o.READ_FILE
def play(
    board: str,
    mines: int | None,
    seed: int | None,
    no_guess: bool,
    luck: Luck | None,
    save: Path,
    **reading: Any,
) -> None:
    """Play in the terminal, with hints. Press ? there for the keys."""
    o.check_writable(save)
    resumed_from = None  # a file that saving may replace without asking
    if board.lower() in PRESETS or (o.sides_in(board) and not os.path.exists(board)):
        o.refuse(True, "to a new game", **reading)
        if no_guess and luck == "fair":
            warn("--luck fair changes nothing on a board that needs no guess")
        size = o.size_from(board, mines)
        sitting = Sitting.fresh(Setup(*size, no_guess=no_guess, seed=seed, luck=luck or "plain"))
    elif no_guess or mines is not None:
        raise InvalidInput("--no-guess and --mines go with a size, not with a board")
    else:
        document = Reader(**reading).one(board, "view")
        sitting = Sitting.of(document, seed, luck)
        if document.terms.checks_marks:
            warn("a referee checked this game's marks; here they are only flags, and lose nothing")
        if seed is not None and document.board and seed != sitting.terms.seed:
            warn("--seed does not apply: the board has its own mines")
        if is_an_input(save, [board]):
            resumed_from = None if all_that_is_lost(document, sitting.document(), "json") else save
    if not sys.stdout.isatty():
        raise InvalidInput("`mines play` needs a terminal")
    if not sys.stdin.isatty():
        # The board came down a pipe, and the keys must come from the terminal.
        terminal = os.open("CONIN$" if os.name == "nt" else "/dev/tty", os.O_RDONLY)
        os.dup2(terminal, sys.stdin.fileno())

    from mines.tui.app import MinesApp

    MinesApp(sitting, save, resumed_from=resumed_from).run()
