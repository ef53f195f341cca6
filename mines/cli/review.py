from collections import Counter
from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import Annotated, Any

from mines.cli import options as o
from mines.cli.boards import Reader
from mines.cli.console import (
    GAVE_UP,
    YES,
    complain,
    finish,
    inline,
    progress,
    say,
    say_json,
    status_of,
)
from mines.cli.spec import Option
from mines.errors import InvalidInput, MinesError
from mines.files import write_whole
from mines.formats.source import Entry
from mines.parallel import Workers
from mines.postgame.review import DEFAULT_TIMEOUT, Review, review_document
from mines.postgame.verdict import described, outcome

_KEYS = (
    "cell",
    "cells",
    "kind",
    "risk",
    "safe_cell",
    "reason",
    "unavoidable",
    "sealed",
    "mines_to_mark",
    "wrong_flags",
    "hit",
)


def review(
    games: o.Boards,
    total: o.Total = None,
    format: o.Format = None,
    symbols: o.Symbols = None,
    select: o.Select = None,
    size: o.Extent = None,
    timeout: Annotated[
        float, Option(metavar="SECONDS", help="Leave a click unjudged after this long.")
    ] = DEFAULT_TIMEOUT,
    jobs: o.Jobs = 1,
    html: Annotated[Path | None, Option(help="Write a page that steps through the game.")] = None,
    json: o.Json = False,
) -> None:
    """Judge played games: was each click safe, a guess or a blunder?"""
    o.check_writable(html, inputs=games)
    entries = Reader(format, total, symbols=symbols, select=select, size=size).each(games)
    head = list(islice(entries, 2))
    alone = len(head) == 1
    if html and not alone:
        raise InvalidInput("--html takes one game at a time")
    reviews = Workers(1 if alone else jobs).map(
        partial(_reviewed, timeout), chain(head, entries), batch=4
    )
    statuses, outcomes = {YES}, Counter[str]()
    for name, found in progress(reviews, "reviewing", 1 if alone else None):
        if isinstance(found, MinesError):
            complain(f"error: {name}: {found}")
            statuses.add(status_of(found))
            outcomes["bad"] += 1
            if json:
                say_json({"name": name, "error": str(found)})
            continue
        statuses.add(GAVE_UP if found.survival is None else YES)
        outcomes[outcome(found.result, found.moves)] += 1
        if html:
            from mines.render.reviewed import review_page

            write_whole(html, review_page(found, head[0].document().title or "A game reviewed"))
        if json:
            say_json({"name": name, **_as_json(found)})
        else:
            say("\n".join(_in_full(found)) if alone else f"{inline(name)}: {found.verdict}")
    if not alone:
        counts = ", ".join(f"{count} {words}" for words, count in outcomes.most_common())
        complain(f"{outcomes.total()} games: {counts}")
    finish(*statuses)


def _reviewed(timeout: float, entry: Entry) -> tuple[str, Review | MinesError]:
    try:
        if isinstance(entry.content, InvalidInput):
            raise entry.content
        return entry.name, review_document(entry.content, timeout)
    except MinesError as error:
        return entry.name, error


def _in_full(found: Review) -> list[str]:
    earlier = found.moves[:-1] if found.result == "lost" else found.moves
    risky = [
        f"Click {n}: {described(click)}"
        for n, click in enumerate(earlier, 1)
        if click.kind not in ("first", "safe")
    ]
    return [found.verdict, *risky]


def _as_json(found: Review) -> dict[str, Any]:
    moves = [{key: getattr(click, key) for key in _KEYS} for click in found.moves]
    return {
        "result": found.result,
        "verdict": found.verdict,
        "survival": found.survival,
        "moves": moves,
    }
