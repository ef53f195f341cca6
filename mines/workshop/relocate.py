"""Moving as few mines as can be found, so that a level needs no guess."""

from collections.abc import Iterator
from itertools import combinations, filterfalse, islice, product
from random import Random

from mines.bits import Bits, bits_of, indices
from mines.board.level import Level
from mines.constraints.engine import Engine
from mines.puzzle.perfect_play import reach
from mines.workshop.generate import has_few_layouts

_FEW_LAYOUTS = 20_000  # up to here all are tried, nearest first, so a failure proves that none does
_WORK = 150_000  # cells played, in choosing one move
_FEWEST_TRIES = 24
_MORE_DESCENTS = 3  # once a mend is in hand, in search of a smaller one
_PATIENCE = 8  # moves that open no more than before, after which a descent starts afresh


class Relocation:
    """Mines move only among the `free` cells."""

    def __init__(self, level: Level, free: Bits, rng: Random, engine: Engine) -> None:
        self._level, self._free, self._rng, self._engine = level, free, rng, engine
        self._tries = max(_WORK // level.plan.shape.full.bit_count(), _FEWEST_TRIES)

    def mends(self) -> Iterator[Bits]:
        """The mines of no-guess layouts, each nearer than the last. None only if there is none."""
        mines = self._level.mine_bits
        if has_few_layouts(self._free, (mines & self._free).bit_count(), _FEW_LAYOUTS):
            yield from islice(filterfalse(self._unopened, self._nearest_first()), 1)
            return
        while (best := self._descend(mines.bit_count())) is None:
            pass
        yield best
        for _ in range(_MORE_DESCENTS):
            if (nearer := self._descend(self._distance(best) - 1)) is not None:
                yield (best := nearer)

    def _nearest_first(self) -> Iterator[Bits]:
        mines = self._level.mine_bits
        sources, places = indices(self._free & mines), indices(self._free & ~mines)
        for count in range(1, min(len(sources), len(places)) + 1):
            for taken, put in product(combinations(sources, count), combinations(places, count)):
                yield mines ^ bits_of(taken + put)

    def _descend(self, most_moved: int) -> Bits | None:
        """Make whichever move opens most, again and again."""
        mines, seen = self._level.mine_bits, {self._level.mine_bits}
        fewest, idle = self._level.plan.shape.size, 0
        while self._distance(mines) < most_moved and idle < _PATIENCE:
            left = {}
            for layout in self._moves(mines):
                if layout not in seen:
                    left[layout] = self._unopened(layout).bit_count()
                    if not left[layout]:
                        return self._with_none_to_spare(layout)
            if not left:
                break
            seen.add(mines := min(left, key=left.__getitem__))
            fewest, idle = min(fewest, left[mines]), 0 if left[mines] < fewest else idle + 1
        self._engine.deadline.check()
        return None

    def _moves(self, mines: Bits) -> Iterator[Bits]:
        """One end of a move is where play sticks. The other is there too, or else anywhere."""
        shape, rng = self._level.plan.shape, self._rng
        unopened = set(indices(self._unopened(mines)))
        covered = unopened.union(indices(mines))
        edge = [at for at in unopened if not covered.issuperset(shape.near(at))] or unopened
        stuck = bits_of({near for at in edge for near in (at, *shape.near(at))}) & self._free
        moves: dict[tuple[int, int], None] = {}
        for here, there in product((stuck, self._free), repeat=2):
            sources, places = indices(here & mines), indices(there & ~mines)
            pairs = range(len(sources) * len(places))
            for pair in rng.sample(pairs, min(len(pairs), self._tries // 3)):
                moves[sources[pair // len(places)], places[pair % len(places)]] = None
        return (mines ^ 1 << source ^ 1 << place for source, place in islice(moves, self._tries))

    def _with_none_to_spare(self, mines: Bits) -> Bits:
        """A later move may have made an earlier one needless."""
        first = self._level.mine_bits
        undone = product(indices(first & ~mines), indices(mines & ~first))
        for source, place in islice(undone, self._tries):
            is_still_moved = not mines >> source & 1 and mines >> place & 1
            if is_still_moved and not self._unopened(back := mines ^ 1 << source ^ 1 << place):
                mines = back
        return mines

    def _unopened(self, mines: Bits) -> Bits:
        level = self._level.with_mines(mines)
        return level.safe_bits & ~reach(level, level.shown_bits, self._engine)

    def _distance(self, mines: Bits) -> int:
        return (mines & ~self._level.mine_bits).bit_count()
