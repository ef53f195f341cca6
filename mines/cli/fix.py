from dataclasses import replace
from typing import Annotated

from mines.board.layout import Layout
from mines.board.level import Level
from mines.cli import options as o
from mines.cli.boards import (
    Reader,
    check_nothing_is_lost,
    is_an_input,
    warn_of_an_unused_game,
    write_boards,
)
from mines.cli.console import NO, complain, finish
from mines.cli.spec import Option
from mines.errors import GenerationFailed
from mines.formats.document import Document
from mines.puzzle.fix import By, changes
from mines.puzzle.fix import fix as mend
from mines.puzzle.generate import DEFAULT_TIMEOUT


def fix(
    board: o.Board,
    by: Annotated[By, Option(help="Show more cells at the start, or move mines.")] = "reveal",
    lock: o.Lock = None,
    lock_mines: o.LockMines = False,
    seed: o.FixedSeed = 0,
    no_total: o.NoTotal = False,
    start: o.Start = None,
    format: o.Format = None,
    symbols: o.Symbols = None,
    select: o.Select = None,
    size: o.Extent = None,
    timeout: o.Timeout = DEFAULT_TIMEOUT,
    to: o.To = None,
    output: o.Output = None,
    json: o.Json = False,
) -> None:
    """Make a layout or a level no-guess, with the smallest change that can be found."""
    target = o.format_from(to, json, output)
    document = Reader(
        format, start=o.cell_from(start, "--start"), symbols=symbols, select=select, size=size
    ).one(board, "mines")
    given = document.board()

    def checked(changed: Layout | Level) -> Document:
        result = Document.of(changed).described_as(document)
        # Tametsi shows one puzzle for each ID, so a mended copy must not share its original's.
        if is_an_input(output, [board]):
            result = replace(result, puzzle_id=document.puzzle_id)
        check_nothing_is_lost(document, result, target, output, [board])
        return result

    checked(given)  # before the work, where that is possible
    try:
        mended = mend(
            given,
            by=by,
            locked=o.locked_from(lock, lock_mines, given),
            seed=seed,
            use_total=not no_total,
            timeout=timeout,
        )
    except GenerationFailed as proof:
        complain(f"error: {proof}")
        return finish(NO)
    warn_of_an_unused_game(document)
    write_boards([checked(mended)], target, output)
    return complain(changes(given, mended))
