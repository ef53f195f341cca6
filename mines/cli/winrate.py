from typing import Annotated

from typer import Option

from mines.bot.winrate import Match, Rules, WinRate
from mines.cli import options as o
from mines.cli.console import progress, say, say_json
from mines.errors import InvalidInput
from mines.parallel import Workers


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
    seed: o.FixedSeed = 0,
    jobs: o.Jobs = 1,
    scheduler: o.Scheduler = None,
    json: o.Json = False,
) -> None:
    """Play seeded games, and report the share won with its 95% interval."""
    names, workers = strategy or ["bot"], Workers(jobs, scheduler)
    if len(names) > 2:
        raise InvalidInput("give one strategy, or two to compare")
    shape = o.size_from(size, mines)
    matches = [
        Match(*shape, rules, seed, None if name == "bot" else name, assist) for name in names
    ]
    rates = [
        WinRate(tuple(progress(match.results(games, workers), "playing", games)))
        for match in matches
    ]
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
        say("On the same boards the first leads by {:+.2%} (95%: {:+.2%} to {:+.2%})".format(*lead))
