"""Showing as few more cells as can be found, so that a level reaches a goal."""

from collections.abc import Iterator
from itertools import chain, combinations, filterfalse, islice
from math import inf
from random import Random

from mines.bits import Bits, bits_of, indices
from mines.board.level import Level
from mines.constraints.engine import Engine
from mines.workshop.goal import Distance, Goal
from mines.workshop.reveal import cost_of_a_game, enough_to_show, none_to_spare, wins_with

_WORK = 40_000  # about how many cells may be played through, to choose one cell to show
_FEWEST_LOOKS = 8
_ATTEMPTS = 4  # from the first that finds a mend, in search of a smaller one
_FEW_CELLS = 12  # up to here every set of them is tried, so a failure proves that none will do
_PATIENCE = 4  # cells that bring a level no nearer, after which a descent starts afresh


class Uncovering:
    """Only the `free` cells may be shown."""

    def __init__(self, level: Level, free: Bits, goal: Goal, rng: Random, engine: Engine) -> None:
        self._level, self._free, self._goal = level, free, goal
        self._rng, self._engine = rng, engine
        self._wins = wins_with(level, engine)

    def mends(self) -> Iterator[Level]:
        """Mends that each show fewer cells than the last. None only if there is none."""
        if not self._wins(self._free):
            return  # showing a cell never hides anything, so no part of `free` would do either
        if self._goal.wanted and self._free.bit_count() <= _FEW_CELLS:
            mends = filterfalse(self._distance, self._smallest_first())
            yield from map(self._level.showing, islice(mends, 1))
            return
        fewest, attempts, is_a_retry = inf, 0, False
        while attempts < _ATTEMPTS and fewest > 1:
            self._engine.deadline.check()
            shown = self._attempt(is_a_retry)
            if shown is not None and shown.bit_count() < fewest:
                fewest = shown.bit_count()
                yield self._level.showing(shown)
            is_a_retry = shown is None
            attempts += fewest < inf

    def _smallest_first(self) -> Iterator[Bits]:
        cells = indices(self._free)
        sets = (combinations(cells, size) for size in range(1, len(cells) + 1))
        return map(bits_of, chain.from_iterable(sets))

    def _attempt(self, is_a_retry: bool) -> Bits | None:
        """Show enough for the level to need no guess, and then more to change its difficulty."""
        looks = self._looks(cost_of_a_game(self._level), is_a_retry)
        enough = enough_to_show(self._level, self._free, looks, self._rng, self._engine)
        shown = none_to_spare(enough or (), self._wins)
        if not self._goal.wanted:
            return shown
        return self._descend(shown, self._looks(self._goal.cost(self._level), is_a_retry))

    def _looks(self, cost: int, is_a_retry: bool) -> int:
        """A retry looks at fewer cells, or it would make the same choices and fail the same way."""
        most = max(_WORK // cost, _FEWEST_LOOKS)
        return self._rng.randint(1, _FEWEST_LOOKS) if is_a_retry else most

    def _descend(self, shown: Bits, looks: int) -> Bits | None:
        """Show whichever cell brings the difficulty nearest, again and again.

        A level that is too hard is never given up, since with enough shown it has no step left.
        """
        distance = nearest = self._distance(shown)
        idle = 0
        while distance:
            if shown == self._free:
                return None
            if idle >= _PATIENCE and not self._goal.is_too_hard(self._level.showing(shown)):
                return None
            outcomes = {}
            for at in self._likeliest_first(shown)[:looks]:
                outcomes[at] = self._distance(shown | 1 << at)
                if not outcomes[at]:
                    break
            best = min(outcomes, key=outcomes.__getitem__)
            shown, distance = shown | 1 << best, outcomes[best]
            nearest, idle = min(nearest, distance), 0 if distance < nearest else idle + 1
        return self._with_none_to_spare(shown)

    def _likeliest_first(self, shown: Bits) -> list[int]:
        """The cells that are the trouble, then those near them, and then the rest."""
        trouble = set(indices(self._goal.trouble(self._level.showing(shown))))
        cells, around = indices(self._free & ~shown), self._level.plan.shape.within_two
        self._rng.shuffle(cells)
        return sorted(cells, key=lambda at: (at not in trouble, trouble.isdisjoint(around(at))))

    def _with_none_to_spare(self, shown: Bits) -> Bits:
        """Difficulty can move either way as a cell goes, so one pass may not be enough."""
        while True:
            kept = none_to_spare(indices(shown), lambda cells: not self._distance(cells))
            if kept == shown:
                return kept
            shown = kept

    def _distance(self, shown: Bits) -> Distance:
        self._engine.deadline.check()
        return self._goal.distance(self._level.showing(shown))
