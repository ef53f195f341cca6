from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from mines.board.boards import Board
from mines.cli import options as o
from mines.cli.boards import Reader, Writer, is_an_input, warn_of_an_unused_game
from mines.cli.console import complain
from mines.errors import GenerationFailed
from mines.formats.document import Document
from mines.puzzle.grade import GradeName
from mines.status import NO, finish
from mines.workshop.fix import By, changes
from mines.workshop.fix import fix as mend
from mines.workshop.generate import DEFAULT_TIMEOUT


@click.command()
@o.BOARD
@o.choice("--by", By, default="reveal", help="Reveal cells, or move mines.")
@o.LOCKS
@o.choice("--grade", GradeName, help="The grade wanted.")
@o.DIFFICULTY
@o.seed(0)
@o.NO_TOTAL
@o.START
@o.READ_FILE
@o.timeout(DEFAULT_TIMEOUT)
@o.WRITE_BOARDS
def fix(
    board: str,
    by: By,
    lock: Sequence[Any],
    lock_mines: bool,
    grade: GradeName | None,
    min_score: float | None,
    max_score: float | None,
    require: Sequence[str],
    forbid: Sequence[str],
    first: str | None,
    seed: int,
    no_total: bool,
    timeout: float,
    to: str | None,
    output: Path | None,
    json: bool,
    **reading: Any,
) -> None:
    """Make a layout or a level no-guess, and as hard as asked, with a small change."""
    writer = Writer(to, output, json)
    document = Reader(**reading).one(board, "mines")
    given = document.require_board()

    def checked(changed: Board) -> Document:
        result = Document.of(changed).described_as(document)
        # Tametsi shows one puzzle for each ID, so a mended copy must not share its original's.
        if is_an_input(output, [board]):
            result = replace(result, puzzle_id=document.puzzle_id)
        writer.check_nothing_is_lost(document, result, [board])
        return result

    checked(given)  # so that a loss which is certain is refused before the search
    locked, use_total = o.locked_from(lock, lock_mines, given), not no_total
    try:
        mended = mend(
            given,
            by=by,
            locked=locked,
            seed=seed,
            use_total=use_total,
            grade=grade,
            require=o.words_from(require),
            forbid=o.words_from(forbid),
            first=first,
            score=(min_score, max_score),
            timeout=timeout,
        )
    except GenerationFailed as proof:
        complain(f"error: {proof}")
        finish(NO)
    warn_of_an_unused_game(document)
    writer.write([checked(mended)])
    complain(changes(given, mended))
