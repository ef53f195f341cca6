"""Seeded games, and how many of them a strategy wins."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from math import sqrt
from statistics import NormalDist

from mines.board.boards import Board
from mines.board.cells import as_flag
from mines.board.placing import CHECKIO
from mines.bot.match import Match, Played
from mines.bot.player import Strategy
from mines.bot.series import Deal, Rules, Series, given_deals
from mines.errors import InvalidInput
from mines.parallel import Workers

Z_95 = NormalDist().inv_cdf(0.975)  # standard deviations on each side of a 95% interval

DEFAULT_GAMES = 1000


@dataclass(frozen=True)
class WinRate:
    """`results[i]` says whether game i was won."""

    results: tuple[bool, ...]

    @property
    def games(self) -> int:
        return len(self.results)

    @property
    def wins(self) -> int:
        return sum(self.results)

    @property
    def rate(self) -> float:
        return self.wins / self.games

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's 95% interval."""
        size = self.games + Z_95**2
        centre = (self.wins + Z_95**2 / 2) / size
        half = Z_95 * sqrt(self.wins * (1 - self.rate) + Z_95**2 / 4) / size
        return max(centre - half, 0.0), min(centre + half, 1.0)

    def lead_over(self, other: "WinRate") -> tuple[float, float, float]:
        """This rate less another on the same boards, and the ends of its paired 95% interval."""
        if not isinstance(other, WinRate) or other.games != self.games:
            raise InvalidInput("only win rates over the same games can be compared")
        lead = self.rate - other.rate
        differ = sum(a != b for a, b in zip(self.results, other.results, strict=True))
        half = Z_95 * sqrt((differ / self.games - lead**2) / self.games)
        return lead, lead - half, lead + half

    def __repr__(self) -> str:
        return f"<WinRate {self.wins} of {self.games}, {self.rate:.1%}>"


def winrate(
    rows: int | None = None,
    cols: int | None = None,
    count: int | None = None,
    *,
    games: int = DEFAULT_GAMES,
    rules: Rules = "classic",
    strategy: Strategy | None = None,
    assist: bool = False,
    seed: int | str = 0,
    jobs: int = 1,
    on_game: Callable[[Played], object] | None = None,
    no_guess: bool = False,
    checkio: bool = False,
    boards: Iterable[Board] | None = None,
) -> WinRate:
    """Play seeded games. The same seed gives every strategy the same boards.

    The first click is made for the strategy: under classic rules a safe (0, 0), and under modern
    ones an opening at (3, 3), or nearer the corner on a small board. `strategy` defaults to the
    bot. With `assist`, forced moves are made for it, and it is asked only for guesses. `on_game`
    is called with each game as it ends. An error that stops a game is raised with a note of the
    game's seed.

    With `no_guess` the boards need none. With `checkio` they are fair fields, by default of 10 x 10
    with 18 mines, played as `referee` plays them. In place of a size, `boards` may be layouts and
    levels, each to be played once.
    """
    no_guess, checkio = as_flag(no_guess, "no_guess"), as_flag(checkio, "checkio")
    deals: Iterable[Deal]
    if boards is None:
        if checkio and (rows, cols) == (None, None):
            rows, cols, count = *CHECKIO[:2], CHECKIO[-1] if count is None else count
        if rows is None or cols is None or count is None:
            raise InvalidInput("give the rows, the columns and the number of mines, or else boards")
        series = Series(rows, cols, count, rules, seed, no_guess, checkio)
        check_it_is_asked(series, assist)
        deals = series.deals(games)
    else:
        for_dealing = rows, cols, count, games, rules, seed, no_guess
        if for_dealing != (None, None, None, DEFAULT_GAMES, "classic", 0, False):
            raise InvalidInput(
                "each of the boards is played once, as it is, so a size, games, rules, seed and "
                "no_guess do not apply"
            )
        deals = given_deals(boards, checkio)
    match, workers = Match(strategy, assist, checkio), Workers(jobs)
    match.check_it_can_be_sent(workers)
    return rate_of(match.games(deals, workers), on_game)


def check_it_is_asked(series: Series, assist: bool) -> None:
    if assist and (series.no_guess or series.checkio):
        raise InvalidInput("these boards need no guess, so assisting would play the whole game")


def rate_of(games: Iterable[Played], on_game: Callable[[Played], object] | None) -> WinRate:
    results = []
    for played in games:
        results.append(played.won)
        if on_game:
            on_game(played)
    return WinRate(tuple(results))
