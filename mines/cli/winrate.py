from functools import partial
from pathlib import Path
from typing import Annotated

from mines.bot.fault import Fault
from mines.bot.match import Match, Played, Rules, Stopped
from mines.bot.winrate import WinRate, rate_of
from mines.cli import options as o
from mines.cli.console import (
    BAD_INPUT,
    GAVE_UP,
    complain,
    finish,
    inline,
    note,
    progress,
    say,
    say_json,
    status_of,
    warn,
)
from mines.cli.spec import Option
from mines.cli.streams import BY_SIGNAL
from mines.errors import InvalidInput, MinesError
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

    def file_for(number: int, word: str, played: Played) -> Path | None:
        side = f"-{'ab'[number]}" if len(names) > 1 else ""
        return save_lost and save_lost / f"{word}-{played.seed.replace('/', '-')}{side}.json"

    def record(number: int, played: Played) -> None:
        if csv:
            result = "won" if played.won else "lost"
            rows.append(
                (names[number], played.seed, result, played.guesses, round(played.seconds, 6))
            )
        if not played.won and (path := file_for(number, "lost", played)):
            save(played.game, path)

    def stop(number: int, stopped: Stopped) -> None:
        _report(names[number], stopped, file_for(number, "stopped", stopped.played))

    rates = []
    for number, match in enumerate(matches):
        series = match.games(games, workers, on_stop=partial(stop, number))
        rates.append(rate_of(progress(series, "playing", games), partial(record, number)))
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
        interval = f"95%: {low:.2%} to {high:.2%}"
        say(f"{inline(name)}: won {rate.wins} of {games}, {rate.rate:.2%} ({interval})")
    if lead:
        say(_comparison(rates))


def _report(name: str, stopped: Stopped, path: Path | None) -> None:
    """Say what stopped which game, save that game if a place was given, and exit."""
    played, fault = stopped
    if _came_from_outside(fault.error):
        raise fault.error
    words, status = _words_and_status(fault)
    complain(f"error: {words}, in the game that {name} played with seed {played.seed}")
    if path is None:
        note("--save-lost FOLDER would save that game")
    else:
        try:
            save(played.game, path)
        except MinesError as error:
            warn(f"that game is not saved: {error}")
        else:
            note(f"that game is saved, up to its last legal move, as {path}")
    finish(status)


def _came_from_outside(error: BaseException) -> bool:
    """A closed pipe or a signal may end the command in the middle of any game."""
    if isinstance(error, SystemExit):
        return isinstance(error.code, int) and error.code > BY_SIGNAL
    return isinstance(error, BrokenPipeError)


def _words_and_status(fault: Fault) -> tuple[str, int]:
    if isinstance(fault.error, MinesError):
        return str(fault.error), status_of(fault.error)
    if isinstance(fault.error, MemoryError):
        return "gave up: out of memory", GAVE_UP
    return f"crashed: {fault.summary}", BAD_INPUT if isinstance(fault.error, OSError) else GAVE_UP


def _comparison(rates: list[WinRate]) -> str:
    ahead = int(rates[1].wins > rates[0].wins)
    lead, low, high = rates[ahead].lead_over(rates[1 - ahead])
    standing = f"the {('first', 'second')[ahead]} leads by {lead:.2%}" if lead else "they are level"
    return f"On the same boards {standing} (95%: {low:+.2%} to {high:+.2%})"
