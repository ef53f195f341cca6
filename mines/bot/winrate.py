"""Seeded games, and how many of them a strategy wins."""

import pickle
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from math import sqrt
from statistics import NormalDist

from mines.bot.match import Match, Played, Rules
from mines.bot.player import Strategy
from mines.errors import InvalidInput
from mines.parallel import Workers

_Z = NormalDist().inv_cdf(0.975)  # standard deviations on each side of a 95% interval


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
        size = self.games + _Z**2
        centre = (self.wins + _Z**2 / 2) / size
        half = _Z * sqrt(self.wins * (1 - self.rate) + _Z**2 / 4) / size
        return max(centre - half, 0.0), min(centre + half, 1.0)

    def lead_over(self, other: "WinRate") -> tuple[float, float, float]:
        """This rate less another on the same boards, and the ends of its paired 95% interval."""
        if not isinstance(other, WinRate) or other.games != self.games:
            raise InvalidInput("only win rates over the same games can be compared")
        lead = self.rate - other.rate
        differ = sum(a != b for a, b in zip(self.results, other.results, strict=True))
        half = _Z * sqrt((differ / self.games - lead**2) / self.games)
        return lead, lead - half, lead + half

    def __repr__(self) -> str:
        return f"<WinRate {self.wins} of {self.games}, {self.rate:.1%}>"


def winrate(
    rows: int,
    cols: int,
    count: int,
    *,
    games: int = 1000,
    rules: Rules = "classic",
    strategy: Strategy | None = None,
    assist: bool = False,
    seed: int | str = 0,
    jobs: int = 1,
    on_game: Callable[[Played], object] | None = None,
) -> WinRate:
    """Play seeded games. The same seed gives every strategy the same boards.

    The first click is made for the strategy: under classic rules a safe (0, 0), and under modern
    ones an opening at (3, 3), or nearer the corner on a small board. `strategy` defaults to the
    bot. With `assist`, forced moves are made for it, and it is asked only for guesses. `on_game`
    is called with each game as it ends. An error that stops a game is raised with a note of the
    game's seed.
    """
    match = Match(rows, cols, count, rules=rules, seed=seed, strategy=strategy, assist=assist)
    workers = Workers(jobs)
    if jobs > 1:
        try:
            pickle.dumps(strategy)
        except (pickle.PicklingError, AttributeError, TypeError):
            raise InvalidInput(
                "with more than one job, a strategy must be a top-level function"
            ) from None
    return rate_of(match.games(games, workers), on_game)


def rate_of(games: Iterable[Played], on_game: Callable[[Played], object] | None) -> WinRate:
    results = []
    for played in games:
        results.append(played.won)
        if on_game:
            on_game(played)
    return WinRate(tuple(results))
