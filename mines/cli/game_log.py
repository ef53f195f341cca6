"""What `mines winrate` keeps of its games: rows, lost games, and any that an error stopped."""

from collections.abc import Iterable, Sequence
from functools import partial
from pathlib import Path
from typing import NoReturn

from mines.bot.compare import Halt
from mines.bot.fault import Fault
from mines.bot.match import Match, Played, Stopped
from mines.bot.series import Deal
from mines.bot.winrate import WinRate, rate_of
from mines.cli.console import complain, note, progress, warn
from mines.errors import MinesError
from mines.formats.api import save
from mines.parallel import Workers
from mines.status import BY_SIGNAL, finish, message_of, status_of
from mines.words import plural

COLUMNS = ("strategy", "seed", "result", "guesses", "seconds")


class GameLog:
    """What is kept of each game. With `files`, a game's seed is its place among them."""

    def __init__(
        self, names: Sequence[str], files: Sequence[str], folder: Path | None, keeps_rows: bool
    ) -> None:
        self.rows: list[tuple[object, ...]] = []
        self._names, self._files, self._folder, self._keeps_rows = names, files, folder, keeps_rows
        if folder:
            folder.mkdir(exist_ok=True)
            if earlier := len(list(folder.glob("lost-*.json"))):
                held = plural(earlier, "lost game")
                warn(f"{folder} has {held} already, which this run will replace or be mixed with")

    def play(
        self, side: int, match: Match, deals: Iterable[Deal], count: int, workers: Workers
    ) -> WinRate:
        games = match.games(deals, workers, on_stop=partial(self._stop, side))
        return rate_of(progress(games, "playing", count), partial(self._record, side))

    def _record(self, side: int, played: Played) -> None:
        if self._keeps_rows:
            board = self._files[int(played.seed)] if self._files else played.seed
            result, seconds = "won" if played.won else "lost", round(played.seconds, 6)
            self.rows.append((self._names[side], board, result, played.guesses, seconds))
        if not played.won and (path := self._path(side, "lost", played)):
            save(played.game, path)

    def _stop(self, side: int, stopped: Stopped) -> NoReturn:
        """Say what stopped which game, save that game if a place was given, and exit."""
        played, fault = stopped
        board = f"on {self._files[int(played.seed)]}" if self._files else f"with seed {played.seed}"
        _blame(self._names[side], board, fault)
        if (path := self._path(side, "stopped", played)) is None:
            note("--save-lost FOLDER would save that game")
        else:
            try:
                save(played.game, path)
                note(f"that game is saved, up to its last legal move, as {path}")
            except MinesError as error:
                warn(f"that game is not saved: {error}")
        finish(status_of(fault.error))

    def _path(self, side: int, word: str, played: Played) -> Path | None:
        suffix = f"-{'ab'[side]}" if len(self._names) > 1 else ""
        return (
            self._folder and self._folder / f"{word}-{played.seed.replace('/', '-')}{suffix}.json"
        )


def report_halt(names: Sequence[str], halt: Halt) -> NoReturn:
    _blame(names[halt.side], f"with seed {halt.seed}", halt.fault)
    finish(status_of(halt.fault.error))


def _blame(name: str, board: str, fault: Fault) -> None:
    if _came_from_outside(fault.error):
        raise fault.error
    words = message_of(fault.error) or f"crashed: {fault.summary}"
    complain(f"error: {words}, in the game that {name} played {board}")


def _came_from_outside(error: BaseException) -> bool:
    """A closed pipe or a signal may end the command in the middle of any game."""
    if isinstance(error, SystemExit):
        return isinstance(error.code, int) and error.code > BY_SIGNAL
    return isinstance(error, BrokenPipeError)
