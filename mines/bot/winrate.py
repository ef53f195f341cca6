"""Seeded games, and how many of them a strategy wins."""

import pickle
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from math import sqrt
from statistics import NormalDist
from typing import Literal

from mines.board.cells import Cell, as_cell, as_count, as_size
from mines.board.grid import grid_of
from mines.board.placing import as_mine_count, nth_seed, random_mines, rng_for, spared_cells
from mines.board.position import (
    HIDDEN,
    MINE,
    Position,
    cells_with,
    codes_of,
    grid_under,
    marked,
    view,
)
from mines.bot.move import Move, best_guess
from mines.constraints.engine import Engine
from mines.errors import InvalidInput
from mines.parallel import Workers
from mines.plugins import import_object
from mines.puzzle.perfect_play import Play
from mines.solve.probabilities import DEFAULT_TIMEOUT

Strategy = Callable[[Position], Move | Sequence[int]]
"""Answers a position with a Move, with [is_mine, row, col], or with the (row, col) to open."""

Rules = Literal["classic", "modern"]

_Z = NormalDist().inv_cdf(0.975)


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
        if other.games != self.games:
            raise InvalidInput("only runs over the same games can be compared")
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
) -> WinRate:
    """Play seeded games. The same seed gives every strategy the same boards.

    The first click is made for the strategy: under classic rules a safe (0, 0), and under modern
    ones an opening at (3, 3), or nearer the corner on a small board. `strategy` defaults to the
    bot. With `assist`, forced moves are made for it, and it is asked only for guesses.
    """
    match = Match(rows, cols, count, rules, seed, strategy, assist)
    workers = Workers(jobs)
    if jobs > 1:
        try:
            pickle.dumps(strategy)
        except (pickle.PicklingError, AttributeError, TypeError):
            raise InvalidInput(
                "with more than one job, a strategy must be a top-level function"
            ) from None
    return WinRate(tuple(match.results(games, workers)))


@dataclass(frozen=True)
class Match:
    """Everything that fixes a series of games. A strategy may be given by its import name."""

    rows: int
    cols: int
    count: int
    rules: Rules
    seed: int | str
    strategy: Strategy | str | None = None
    assist: bool = False

    def __post_init__(self) -> None:
        grid_of(*as_size(self.rows, self.cols))
        if self.rules not in ("classic", "modern"):
            raise InvalidInput(f"rules must be 'classic' or 'modern', not {self.rules!r}")
        as_mine_count(self.count, self.rows, self.cols, len(self._spared()))
        if not (self.strategy is None or callable(self._strategy())):
            raise InvalidInput(f"a strategy must be callable, not {self.strategy!r}")

    def results(self, games: int, workers: Workers) -> Iterator[bool]:
        return workers.map(self.play, range(as_count(games, "games", 1)), batch=20)

    def play(self, number: int) -> bool:
        """Play game `number`, and return whether it was won."""
        grid, spared = grid_of(self.rows, self.cols), self._spared()
        rng = rng_for(nth_seed(self.seed, number))
        mines = grid.bits(random_mines(self.rows, self.cols, self.count, rng, spared))
        strategy, start = self._strategy(), 1 << grid.index(spared[0])
        if strategy is not None and not self.assist:
            return self._play_alone(strategy, mines, start)
        # The forced moves are those that anyone would find from the position, only found quicker.
        play = Play(grid, mines, Engine())
        click = start
        while not click & mines:
            if play.open(click):
                return True
            position = play.position(marked=True)
            if strategy is None:
                cell: Cell | None = best_guess(position, Engine.of("pysat", DEFAULT_TIMEOUT)).cell
            else:
                cell = self._next_click(strategy, position, mines)[0]
            click = mines if cell is None else 1 << grid.index(cell)
        return False

    def _play_alone(self, strategy: Strategy, mines: int, click: int) -> bool:
        grid = grid_of(self.rows, self.cols)
        zeros, opened, known = grid.full ^ grid.grow(mines), 0, 0
        while not click & mines:
            while click:
                opened |= click
                click = grid.grow(click & zeros) & ~opened
            if opened == grid.full ^ mines:
                return True
            position = view(grid, mines, opened, self.count, known)
            cell, position = self._next_click(strategy, position, mines)
            known = cells_with(position, MINE)
            click = mines if cell is None else 1 << grid.index(cell)
        return False

    def _next_click(
        self, strategy: Strategy, position: Position, mines: int
    ) -> tuple[Cell | None, Position]:
        """Take the strategy's marks until it opens a cell. Marking a safe cell loses: None."""
        grid = grid_under(position)
        while True:
            is_mine, named = _as_move(strategy(position))
            cell = as_cell(named, self.rows, self.cols, "the strategy's move")
            if codes_of(position)[grid.index(cell)] != HIDDEN:
                raise InvalidInput(f"the strategy named {cell}, which is not hidden")
            if not is_mine:
                return cell, position
            if not mines >> grid.index(cell) & 1:
                return None, position
            position = marked(position, [cell], MINE)

    def _strategy(self) -> Strategy | None:
        if isinstance(self.strategy, str):
            loaded: Strategy = import_object(self.strategy)
            return loaded
        return self.strategy

    def _spared(self) -> list[Cell]:
        """The first click, and then any neighbours that it keeps clear."""
        if self.rules == "classic":
            return [(0, 0)]
        inset = 3 if min(self.rows, self.cols) >= 16 else 2
        start = min(inset, (self.rows - 1) // 2), min(inset, (self.cols - 1) // 2)
        return spared_cells(self.rows, self.cols, start, "opening")


def _as_move(answer: object) -> tuple[bool, object]:
    if isinstance(answer, Move):
        return answer.is_mine, answer.cell
    if isinstance(answer, list | tuple) and len(answer) == 3:
        return bool(answer[0]), answer[1:]
    return False, answer
