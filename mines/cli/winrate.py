from collections.abc import Callable, Iterable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import click

from mines.board.boards import Board, has_a_zero_corner
from mines.board.placing import CHECKIO
from mines.bot.compare import DEFAULT_SAMPLES, Comparison, Duel
from mines.bot.match import Match
from mines.bot.series import Deal, Rules, Series, given_deals
from mines.bot.winrate import DEFAULT_GAMES, check_it_is_asked
from mines.cli import options as o
from mines.cli.boards import Reader
from mines.cli.console import note, progress, warn
from mines.cli.game_log import COLUMNS, GameLog, report_halt
from mines.cli.standings import say_plainly, say_sharply
from mines.errors import InvalidInput
from mines.files import write_whole
from mines.parallel import Workers
from mines.tables import as_csv
from mines.words import plural


@click.command()
@o.SIZE
@o.MINES
@click.option("--games", "-n", default=DEFAULT_GAMES, help="How many games.")
@o.choice(
    "--rules",
    Rules,
    default="classic",
    help="The first click is safe (classic) or opens a zero (modern).",
)
@click.option("--no-guess", is_flag=True, help="Deal boards that need no guess.")
@click.option("--checkio", is_flag=True, help="Fair 10 x 10 fields, under CheckiO's referee.")
@click.option(
    "--board",
    type=o.SOURCE,
    multiple=True,
    help="Play each board of this file or folder once, and deal none. Repeat it.",
)
@o.names(
    "--strategy",
    default=["bot"],
    help="bot, module:function or file.py:function. Give two to compare them.",
)
@click.option("--assist", is_flag=True, help="Make forced moves; ask a strategy only for guesses.")
@click.option("--sharp", is_flag=True, help="Compare two strategies with the luck taken out.")
@click.option(
    "--samples", default=DEFAULT_SAMPLES, help="With --sharp, layouts to play on where they differ."
)
@click.option("--save-lost", type=o.PATH, help="A folder for lost games, for `mines review`.")
@click.option("--csv", type=o.PATH, help="Write a row a game: seed, result, guesses and time.")
@o.seed(0)
@o.WORKERS
@o.JSON
def winrate(
    size: str | None,
    mines: int | None,
    games: int,
    rules: Rules,
    no_guess: bool,
    checkio: bool,
    board: Sequence[str],
    strategy: Sequence[str],
    assist: bool,
    sharp: bool,
    samples: int,
    save_lost: Path | None,
    csv: Path | None,
    seed: int,
    jobs: int,
    scheduler: str | None,
    json: bool,
) -> None:
    """Play seeded games, and report the share won with its 95% interval."""
    o.check_writable(csv, inputs=board)
    names, workers = strategy, Workers(jobs, scheduler)
    if len(names) > 2:
        raise InvalidInput("give one strategy, or two to compare")
    if sharp and len(names) < 2:
        raise InvalidInput("--sharp compares two strategies; give --strategy twice")
    o.refuse(not sharp, "without --sharp", **o.typed("samples"))
    other_boards = {"no_guess": no_guess, "checkio": checkio, "board": board}
    o.refuse(sharp, "with --sharp, which needs random boards", **other_boards)
    o.refuse(
        sharp, "with --sharp, under which no game is lost by luck", save_lost=save_lost, csv=csv
    )
    if assist and set(names) == {"bot"}:
        warn("--assist does not apply to the bot, which makes every forced move anyway")
    matches = [Match(None if name == "bot" else name, assist, checkio) for name in names]
    deals: Callable[[], Iterable[Deal]]
    settings: dict[str, Any]
    if board:
        o.refuse(True, "with --board", **o.typed("mines", "games", "rules", "no_guess", "seed"))
        if size is not None:
            raise InvalidInput("give a size or --board, not both")
        files, boards = zip(*_boards_in(board, checkio), strict=True)
        deals, games = given_deals(boards, checkio).copy, len(boards)
        settings = {"games": games, "rules": None, "seed": None, "boards": "given"}
    else:
        series = Series(*_dimensions(size, mines, checkio), rules, seed, no_guess, checkio)
        check_it_is_asked(series, assist)
        kind = "checkio" if checkio else "no-guess" if no_guess else "random"
        settings = {"games": games, "rules": rules, "seed": seed, "boards": kind}
        if sharp:
            duel = Duel(matches[0], matches[1], samples)
            scores = duel.scores(series, games, workers, on_stop=partial(report_halt, names))
            found = Comparison(tuple(progress(scores, "playing", games)))
            say_sharply(names, found, settings, json)
            return
        files, deals = (), partial(series.deals, games)

    log = GameLog(names, files, save_lost, keeps_rows=csv is not None)
    rates = [log.play(side, match, deals(), games, workers) for side, match in enumerate(matches)]
    if csv:
        write_whole(csv, as_csv(COLUMNS, log.rows))
    say_plainly(names, rates, settings, json)


def _dimensions(size: str | None, mines: int | None, checkio: bool) -> tuple[int, int, int]:
    if checkio and (size is None or o.sides_in(size) == CHECKIO[:2]):
        rows, cols, usual_mines = CHECKIO
        return rows, cols, usual_mines if mines is None else mines
    return o.size_from("expert" if size is None else size, mines)


def _boards_in(sources: Sequence[str], checkio: bool) -> list[tuple[str, Board]]:
    """Each board with its name. All are read before any is played."""
    found, with_views = [], 0
    for entry in Reader().each(sources, "mines"):
        document = entry.document()
        if document.board is None:
            raise InvalidInput(f"{entry.name}: this is a view, and has no mines to play on")
        with_views += document.position is not None
        found.append((entry.name, document.board))
    if not found:
        raise InvalidInput("there is no board to play")
    if with_views:
        note(f"the player's view is not used, in {with_views:,} of the boards: each is played anew")
    if checkio and (unfair := [name for name, board in found if not has_a_zero_corner(board)]):
        boards = f"{plural(len(unfair), 'board')}, such as {unfair[0]}"
        warn(f"CheckiO promises a zero at (0, 0), and there is none on {boards}")
    return found
