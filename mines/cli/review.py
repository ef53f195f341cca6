from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any

import click

from mines.cli import options as o
from mines.cli.boards import Reader, peek
from mines.cli.console import complain, inline, progress, say, say_json
from mines.cli.records import guess_as_json
from mines.errors import InvalidInput, MinesError
from mines.files import write_whole
from mines.formats.source import Entry
from mines.parallel import Workers
from mines.postgame.judge import Click
from mines.postgame.review import DEFAULT_TIMEOUT, Review, review_document
from mines.postgame.summary import Summary
from mines.postgame.verdict import described
from mines.status import GAVE_UP, YES, finish, status_of

_BATCH = 4  # how many games go to a worker at a time
_MOVE_KEYS = (
    "cell", "cells", "kind", "risk", "safe_cell", "reason",
    "unavoidable", "sealed", "mines_to_mark", "wrong_flags", "hit", "is_mark", "luck",
)  # fmt: skip


@click.command()
@o.sources("games", help="Files, folders, or - for standard input.")
@o.TOTAL
@o.READ_FILE
@o.timeout(DEFAULT_TIMEOUT, help="Leave a click unjudged after this long.")
@o.JOBS
@o.HTML
@o.JSON
def review(
    games: Sequence[str], timeout: float, jobs: int, html: Path | None, json: bool, **reading: Any
) -> None:
    """Judge played games: was each click safe, a guess or a blunder?"""
    o.check_writable(html, inputs=games)
    alone, entries = peek(Reader(explain_cells=not json, **reading).each(games))
    if html and not alone:
        raise InvalidInput("--html takes one game at a time")
    workers = Workers(1 if alone else jobs)
    reviews = workers.map(partial(_reviewed, timeout), entries, batch=_BATCH)
    statuses, summary = {YES}, Summary()
    for name, found in progress(reviews, "reviewing", 1 if alone else None):
        if isinstance(found, MinesError):
            complain(f"error: {name}: {found}")
            statuses.add(status_of(found))
            summary.outcomes["bad"] += 1
            if json:
                say_json({"name": name, "error": str(found)})
            continue
        statuses.add(GAVE_UP if found.survival is None else YES)
        summary.add(found)
        if html and alone:
            from mines.render.reviewed import review_page

            write_whole(html, review_page(found, alone.document().title or "A game reviewed"))
        if json:
            say_json({"name": name, **_as_json(found)})
        else:
            say("\n".join(_in_full(found)) if alone else f"{inline(name)}: {found.verdict}")
    for line in () if alone else summary.lines():
        complain(line)
    finish(*statuses)


def _reviewed(timeout: float, entry: Entry) -> tuple[str, Review | MinesError]:
    if isinstance(entry.content, InvalidInput):
        return entry.name, entry.content
    try:
        return entry.name, review_document(entry.content, timeout)
    except MinesError as error:
        return entry.name, error


def _in_full(found: Review) -> list[str]:
    earlier = found.moves[:-1] if found.result == "lost" else found.moves
    risky = ((n, move) for n, move in enumerate(earlier, 1) if move.kind not in ("first", "safe"))
    return [found.verdict, *(f"Click {n}: {described(move)}" for n, move in risky)]


def _as_json(found: Review) -> dict[str, Any]:
    summary = {"result": found.result, "verdict": found.verdict, "survival": found.survival}
    return {**summary, "loss": found.loss, "moves": list(map(_move_as_json, found.moves))}


def _move_as_json(move: Click) -> dict[str, Any]:
    bot_move = move.bot_move and guess_as_json(move.bot_move)
    return {key: getattr(move, key) for key in _MOVE_KEYS} | {"bot_move": bot_move}
