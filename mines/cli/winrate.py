from functools import partial
from pathlib import Path
from typing import Annotated

from mines.bot.match import Match, Played, Rules
from mines.bot.winrate import WinRate, rate_of
from mines.cli import options as o
from mines.cli.console import progress, say, say_json, warn
from mines.cli.spec import Option
from mines.errors import InvalidInput
from mines.files import write_whole
from mines.formats.api import save
from mines.parallel import Workers
from mines.tables import as_csv

_COLUMNS = ("strategy", "seed", "result", "guesses", "seconds")


def winrate(
    size: o.Size = "expert",
    mines: o.Mines = None,
    games: Annotated[int, Option("--games", "-n", help="How many games.")] = 1000,
    rules: Annotated[
        Rules, Option(help="The first click is safe (classic) or opens a zero (modern).")
    ] = "classic",
    strategy: Annotated[
        list[str] | None,
        Option(
            metavar="NAME",
            help="bot, module:function or file.py:function. Give two to compare them.",
        ),
    ] = None,
    assist: Annotated[
        bool, Option("--assist", help="Make the forced moves, and ask a strategy only for guesses.")
    ] = False,
    save_lost: Annotated[
        Path | None, Option(metavar="FOLDER", help="Save each lost game here, for `mines review`.")
    ] = None,
    csv: Annotated[
        Path | None, Option(help="Write a row a game: seed, result, guesses and time.")
    ] = None,
    seed: o.FixedSeed = 0,
    jobs: o.Jobs = 1,
    scheduler: o.Scheduler = None,
    json: o.Json = False,
) -> None:
    """Play seeded games, and report the share won with its 95% interval."""
    o.check_writable(csv)
    names, workers, shape = strategy or ["bot"], Workers(jobs, scheduler), o.size_from(size, mines)
    if len(names) > 2:
        raise InvalidInput("give one strategy, or two to compare")
    if assist and set(names) == {"bot"}:
        warn("--assist does not apply to the bot, which makes every forced move anyway")
    matches = [
        Match(*shape, rules, seed, None if name == "bot" else name, assist) for name in names
    ]
    if save_lost:
        save_lost.mkdir(exist_ok=True)
    rows: list[tuple[object, ...]] = []

    def record(number: int, played: Played) -> None:
        if csv:
            result = "won" if played.won else "lost"
            rows.append(
                (names[number], played.seed, result, played.guesses, round(played.seconds, 6))
            )
        if save_lost and not played.won:
            side = f"-{'ab'[number]}" * (len(names) > 1)
            save(played.game, save_lost / f"lost-{played.seed.replace('/', '-')}{side}.json")

    rates = [
        rate_of(progress(match.games(games, workers), "playing", games), partial(record, number))
        for number, match in enumerate(matches)
    ]
    if csv:
        write_whole(csv, as_csv(_COLUMNS, rows))
    lead = rates[0].lead_over(rates[1]) if len(rates) == 2 else None
    if json:
        results = [
            {"strategy": name, "wins": rate.wins, "rate": rate.rate, "interval": rate.interval}
            for name, rate in zip(names, rates, strict=True)
        ]
        compared = lead and {"lead": lead[0], "interval": lead[1:]}
        say_json(
            {
                "games": games,
                "rules": rules,
                "seed": seed,
                "results": results,
                "comparison": compared,
            }
        )
        return
    for name, rate in zip(names, rates, strict=True):
        low, high = rate.interval
        say(f"{name}: won {rate.wins} of {games}, {rate.rate:.2%} (95%: {low:.2%} to {high:.2%})")
    if lead:
        say(_comparison(rates))


def _comparison(rates: list[WinRate]) -> str:
    ahead = int(rates[1].wins > rates[0].wins)
    lead, low, high = rates[ahead].lead_over(rates[1 - ahead])
    standing = f"the {('first', 'second')[ahead]} leads by {lead:.2%}" if lead else "they are level"
    return f"On the same boards {standing} (95%: {low:+.2%} to {high:+.2%})"
