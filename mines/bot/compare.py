"""Two strategies compared with the luck taken out, so that far fewer games tell them apart.

Both play a board together until their moves first differ. From there, each plays on from the same
few sampled layouts. No guess is left to luck: the game's weight is multiplied by the guess's chance
of surviving, and if it would have failed, the mines are drawn again among the layouts in which it
does not. The weight at the end stands in for a win or a loss.

That is unbiased because the hidden mines are always uniform among the layouts that fit what has
been shown. So a game's chance of being won is the guess's chance, times the chance of winning from
a uniform layout in which the guess holds, and so on to the end.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from math import sqrt
from random import Random
from statistics import fmean, stdev
from typing import NamedTuple

from mines.bits import Bits, bits_of, indices
from mines.board.cells import Cell, as_count
from mines.board.layout import Layout
from mines.board.placing import rng_for
from mines.bot.bout import Bout
from mines.bot.fault import Fault
from mines.bot.match import Match, attempts, raise_from_a_game
from mines.bot.outlook import Outlook
from mines.bot.player import Strategy
from mines.bot.series import Deal, Rules, Series
from mines.bot.winrate import DEFAULT_GAMES, Z_95
from mines.constraints.engine import Engine
from mines.constraints.sampler import Sampler
from mines.constraints.system import System, cells_of, components_of
from mines.parallel import Workers
from mines.solve.probabilities import DEFAULT_DENSITY, DEFAULT_TIMEOUT, simplified
from mines.solve.sample import Fits

DEFAULT_SAMPLES = 4

_Move = tuple[bool, Cell]


class Score(NamedTuple):
    """One game's estimate of each strategy's chance of winning it."""

    first: float
    second: float
    differed: bool


@dataclass(frozen=True, repr=False)
class Comparison:
    """Estimates of two win rates, and of the first one's lead."""

    _scores: tuple[Score, ...]

    @property
    def games(self) -> int:
        return len(self._scores)

    @property
    def differed(self) -> int:
        """In how many games the two did not play alike."""
        return sum(score.differed for score in self._scores)

    @property
    def rates(self) -> tuple[float, float]:
        first, second, _ = zip(*self._scores, strict=True)
        return fmean(first), fmean(second)

    @property
    def lead(self) -> float:
        return fmean(self._leads)

    @property
    def interval(self) -> tuple[float, float]:
        """The lead's 95% interval."""
        return _interval(self._leads)

    def __repr__(self) -> str:
        return "<Comparison: a lead of {:+.2%} (95%: {:+.2%} to {:+.2%})>".format(
            self.lead, *self.interval
        )

    @property
    def _leads(self) -> list[float]:
        return [first - second for first, second, _ in self._scores]


def intervals_of_rates(comparison: Comparison) -> list[tuple[float, float]]:
    first, second, _ = zip(*comparison._scores, strict=True)
    return [(max(low, 0.0), min(high, 1.0)) for low, high in map(_interval, (first, second))]


def _interval(values: Sequence[float]) -> tuple[float, float]:
    mean, half = fmean(values), Z_95 * stdev(values) / sqrt(len(values))
    return mean - half, mean + half


def compare(
    rows: int,
    cols: int,
    count: int,
    first: Strategy | None,
    second: Strategy | None,
    *,
    games: int = DEFAULT_GAMES,
    samples: int = DEFAULT_SAMPLES,
    rules: Rules = "classic",
    assist: bool = False,
    seed: int | str = 0,
    jobs: int = 1,
) -> Comparison:
    """Estimate by how much `first` wins more often than `second`. None stands for the bot.

    It estimates what two calls of `winrate` do, with a narrower interval. Where the two first
    differ, each plays on from the same `samples` layouts, so a strategy must go by its position
    alone, and keep no memory of the game.
    """
    series, workers = Series(rows, cols, count, rules, seed), Workers(jobs)
    duel = Duel(Match(first, assist), Match(second, assist), samples)
    for match in duel.first, duel.second:
        match.check_it_can_be_sent(workers)
    return Comparison(tuple(duel.scores(series, games, workers)))


class Halt(NamedTuple):
    """An error that stopped a game. `side` is 0 for the first strategy, and 1 for the second."""

    seed: str
    side: int
    fault: Fault


class _Seats:
    """Asks either strategy for a move, and remembers which it asked last."""

    def __init__(self, *matches: Match) -> None:
        self._players, self.last_asked = [match.player() for match in matches], 0

    def ask(self, side: int, bout: Bout) -> _Move:
        self.last_asked = side
        return bout.ask(self._players[side])


@dataclass(frozen=True)
class Duel:
    first: Match
    second: Match
    samples: int

    def __post_init__(self) -> None:
        as_count(self.samples, "samples", 1)

    def scores(
        self,
        series: Series,
        games: int,
        workers: Workers,
        on_stop: Callable[[Halt], object] | None = None,
    ) -> Iterator[Score]:
        """`on_stop` is shown an error that stopped a game, before that is raised."""
        assert not (series.no_guess or series.checkio), "their layouts are not equally likely"
        deals = series.deals(as_count(games, "games", 2))
        with closing(attempts(self._attempt, deals, workers)) as scores:
            for score in scores:
                if isinstance(score, Halt):
                    if on_stop:
                        on_stop(score)
                    raise_from_a_game(score.fault, score.seed)
                yield score

    def _attempt(self, deal: Deal) -> Score | Halt:
        layout, seats = deal.board(), _Seats(self.first, self.second)
        assert isinstance(layout, Layout)
        try:
            return self._score(layout, deal.seed, seats)
        except (Exception, SystemExit) as error:
            return Halt(deal.seed, seats.last_asked, Fault.of(error))

    def _score(self, layout: Layout, seed: str, seats: _Seats) -> Score:
        bouts = self.first.begun(layout), self.second.begun(layout)
        if bouts[0].assisted != bouts[1].assisted:  # they are never asked the same question
            first, second = (_Line(bouts[side], seed).played_out(seats, side) for side in (0, 1))
            return Score(first, second, differed=True)
        shared = _Line(bouts[0], seed)
        while not shared.bout.is_over:
            moves = [seats.ask(side, shared.bout) for side in (0, 1)]
            if moves[0] != moves[1]:
                first, second = self._apart(shared.bout, moves, seed, seats)
                return Score(shared.weight * first, shared.weight * second, differed=True)
            shared.make(moves[0])
        return Score(shared.weight, shared.weight, differed=False)

    def _apart(self, bout: Bout, moves: list[_Move], seed: str, seats: _Seats) -> Iterator[float]:
        """Each side's chance of winning from here, where it makes its own move."""
        fits = Fits(bout.all_that_is_known(), _engine(), DEFAULT_DENSITY)
        seeds = [f"{seed}/sample {number}" for number in range(self.samples)]
        layouts = {own: fits.draw(rng_for(own)) for own in seeds}
        for side, move in enumerate(moves):
            lines = [_Line(bout.with_mines(mines), own) for own, mines in layouts.items()]
            for line in lines:
                line.make(move)
            yield fmean([line.played_out(seats, side) for line in lines])


class _Line:
    """A game in which every guess holds if it can. `weight` is the chance of that."""

    def __init__(self, bout: Bout, seed: str) -> None:
        self.bout, self.weight, self._seed = bout, 1.0, seed
        self._certain = 0  # cells that are known to be forced, so that a move there needs no count

    def played_out(self, seats: _Seats, side: int) -> float:
        while not self.bout.is_over:
            self.make(seats.ask(side, self.bout))
        return self.weight

    def make(self, move: _Move) -> None:
        is_mine, cell = move
        at = self.bout.grid.index(cell)
        if not self._certain >> at & 1:
            self._weigh(at, is_mine)
        self.bout.make(is_mine, cell)
        if self.bout.is_lost:  # no layout would have let the move pass
            self.weight = 0.0

    def _weigh(self, at: int, is_mine: bool) -> None:
        engine, mines = _engine(), self.bout.mines
        with engine.deadline.watching():
            forced, system = simplified(self.bout.all_that_is_known(), engine)
            self._certain |= forced.safe | forced.mines
            if not system.hidden >> at & 1:
                return
            risk = Outlook(system, DEFAULT_DENSITY, engine.deadline).risk(at)
            self.weight *= (chance := risk if is_mine else 1 - risk)
            if chance and is_mine != bool(mines >> at & 1):
                # Two lines that fail at the same cell draw the same numbers, and so stay alike.
                rng = rng_for(f"{self._seed}/cell {at}/{is_mine}")
                sampler = Sampler(system.assuming(at, is_mine), DEFAULT_DENSITY, engine.deadline)
                fresh = mines & ~system.hidden | bits_of(sampler.draw(rng))
                self.bout = self.bout.with_mines(kept_like(mines, fresh, system, at, rng))


def kept_like(old: Bits, fresh: Bits, system: System, changed: int, rng: Random) -> Bits:
    """A layout that is distributed as `fresh` is, but has as much of `old` as it can.

    Both are uniform among the system's layouts, and they differ at the cell `changed`. Given its
    number of mines, each other component is uniform in both, so either one's will do. The free
    cells stay uniform when mines are added or taken away at random.
    """
    mixed = fresh
    for clues in components_of(system.clues):
        cells = bits_of(cells_of(clues))
        if not cells >> changed & 1 and (old & cells).bit_count() == (fresh & cells).bit_count():
            mixed = mixed & ~cells | old & cells
    free = system.free() & ~(1 << changed)
    more = (fresh & free).bit_count() - (old & free).bit_count()
    flipped = rng.sample(indices(free & ~old if more > 0 else free & old), abs(more))
    return mixed & ~free | (old & free) ^ bits_of(flipped)


def _engine() -> Engine:
    return Engine.of("pysat", DEFAULT_TIMEOUT)
