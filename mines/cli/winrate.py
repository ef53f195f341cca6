from collections.abc import Sequence
from functools import partial
from pathlib import Path

import click

from mines.bot.match import Match, Played, Rules, Stopped
from mines.bot.winrate import WinRate, rate_of
from mines.cli import options as o
from mines.cli.console import complain, inline, note, progress, say, say_json, warn
from mines.cli.status import BY_SIGNAL, finish, message_of, status_of
from mines.errors import InvalidInput, MinesError
from mines.files import write_whole
from mines.formats.api import save
from mines.parallel import Workers
from mines.tables import as_csv

_COLUMNS = ("strategy", "seed", "result", "guesses", "seconds")


@click.command()
@o.SIZE
@o.MINES
@click.option("--games", "-n", default=1000, help="How many games.")
@o.choice(
    "--rules",
    Rules,
    default="classic",
    help="The first click is safe (classic) or opens a zero (modern).",
)
@o.names(
    "--strategy",
    default=["bot"],
    help="bot, module:function or file.py:function. Give two to compare them.",
)
@click.option("--assist", is_flag=True, help="Make forced moves; ask a strategy only for guesses.")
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
    strategy: Sequence[str],
    assist: bool,
    save_lost: Path | None,
    csv: Path | None,
    seed: int,
    jobs: int,
    scheduler: str | None,
    json: bool,
) -> None:
    """Play seeded games, and report the share won with its 95% interval."""
    o.check_writable(csv)
    names, workers = strategy, Workers(jobs, scheduler)
    dimensions = o.size_from("expert" if size is None else size, mines)
    if len(names) > 2:
        raise InvalidInput("give one strategy, or two to compare")
    if assist and set(names) == {"bot"}:
        warn("--assist does not apply to the bot, which makes every forced move anyway")
    matches = [
        Match(*dimensions, rules, seed, strategy=None if name == "bot" else name, assist=assist)
        for name in names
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
            seconds = round(played.seconds, 6)
            rows.append((names[number], played.seed, result, played.guesses, seconds))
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
        comparison = lead and {"lead": lead[0], "interval": lead[1:]}
        settings = {"games": games, "rules": rules, "seed": seed}
        say_json({**settings, "results": results, "comparison": comparison})
        return
    for name, rate in zip(names, rates, strict=True):
        low, high = rate.interval
        interval = f"95%: {low:.2%} to {high:.2%}"
        say(f"{inline(name)}: won {rate.wins} of {games}, {rate.rate:.2%} ({interval})")
    if lead:
        say(_comparison(*rates))


def _report(name: str, stopped: Stopped, path: Path | None) -> None:
    """Say what stopped which game, save that game if a place was given, and exit."""
    played, fault = stopped
    if _came_from_outside(fault.error):
        raise fault.error
    words = message_of(fault.error) or f"crashed: {fault.summary}"
    complain(f"error: {words}, in the game that {name} played with seed {played.seed}")
    if path is None:
        note("--save-lost FOLDER would save that game")
    else:
        try:
            save(played.game, path)
            note(f"that game is saved, up to its last legal move, as {path}")
        except MinesError as error:
            warn(f"that game is not saved: {error}")
    finish(status_of(fault.error))


def _came_from_outside(error: BaseException) -> bool:
    """A closed pipe or a signal may end the command in the middle of any game."""
    if isinstance(error, SystemExit):
        return isinstance(error.code, int) and error.code > BY_SIGNAL
    return isinstance(error, BrokenPipeError)


def _comparison(first: WinRate, second: WinRate) -> str:
    if second.wins > first.wins:
        leader, (lead, low, high) = "second", second.lead_over(first)
    else:
        leader, (lead, low, high) = "first", first.lead_over(second)
    standing = f"the {leader} leads by {lead:.2%}" if lead else "they are level"
    return f"On the same boards {standing} (95%: {low:+.2%} to {high:+.2%})"
