"""Printing win rates, and one strategy's lead over another."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from mines.bot.compare import Comparison, intervals_of_rates
from mines.bot.winrate import WinRate
from mines.cli.console import inline, say, say_json, warn

_ENOUGH_DIFFERENCES = 30  # games, for a normal interval


class _Standing(NamedTuple):
    """One strategy's result. A sharp comparison estimates the rate, and counts no `wins`."""

    strategy: str
    wins: int | None
    rate: float
    interval: tuple[float, float]


def say_plainly(
    names: Sequence[str], rates: Sequence[WinRate], settings: dict[str, Any], json: bool
) -> None:
    standings = [
        _Standing(name, rate.wins, rate.rate, rate.interval)
        for name, rate in zip(names, rates, strict=True)
    ]
    _say(standings, rates[0].lead_over(rates[1]) if len(rates) == 2 else None, settings, json)


def say_sharply(
    names: Sequence[str], found: Comparison, settings: dict[str, Any], json: bool
) -> None:
    each = zip(names, found.rates, intervals_of_rates(found), strict=True)
    standings = [_Standing(name, None, rate, interval) for name, rate, interval in each]
    _say(standings, (found.lead, *found.interval), settings | {"differed": found.differed}, json)
    if not json:
        say(f"They played differently in {found.differed} of the {found.games} games.")
    if found.differed < _ENOUGH_DIFFERENCES:
        warn(
            f"they differed in under {_ENOUGH_DIFFERENCES} games, so the lead's interval is unsure"
        )


def _say(
    standings: Sequence[_Standing],
    lead: tuple[float, float, float] | None,
    settings: dict[str, Any],
    json: bool,
) -> None:
    if json:
        comparison = lead and {"lead": lead[0], "interval": lead[1:]}
        results = [standing._asdict() for standing in standings]
        say_json({**settings, "results": results, "comparison": comparison})
        return
    for name, wins, rate, (low, high) in standings:
        won = "wins about" if wins is None else f"won {wins} of {settings['games']},"
        say(f"{inline(name)}: {won} {rate:.2%} (95%: {low:.2%} to {high:.2%})")
    if lead:
        say(_comparison(*lead))


def _comparison(lead: float, low: float, high: float) -> str:
    leader = "first"
    if lead < 0:
        leader, lead, low, high = "second", -lead, -high, -low
    standing = f"the {leader} leads by {lead:.2%}" if lead else "they are level"
    return f"On the same boards {standing} (95%: {low:+.2%} to {high:+.2%})"
