"""Moving as few mines as can be found, so that a level reaches a goal."""

from collections.abc import Iterable, Iterator
from itertools import chain, combinations, filterfalse, islice, product
from random import Random

from mines.bits import Bits, bits_of, indices
from mines.board.boards import moved
from mines.board.level import Level
from mines.board.rule import board_rule_named
from mines.constraints.engine import Engine
from mines.puzzle.perfect_play import reach
from mines.workshop.dealer import Dealer
from mines.workshop.generate import has_few_layouts
from mines.workshop.goal import FARTHEST, Distance, Goal

_FEW_LAYOUTS = 20_000  # up to here all are tried, nearest first, so a failure proves that none does
_FEW_CELLS, _FEW_OBEDIENT = 64, 2000  # the same, for the layouts that board rules leave
_WORK = 150_000  # cells played, in choosing one move
_FEWEST_TRIES = 24
_DRAWS_A_TRY = 20  # moves that are drawn, under board rules, for each that is to be played
_MORE_DESCENTS = 3  # once a mend is in hand, in search of a smaller one
_PATIENCE = 8  # moves that come no nearer than before, after which a descent starts afresh


class Relocation:
    """Mines move only among the `free` cells, and only to layouts that obey the board rules."""

    def __init__(self, level: Level, free: Bits, goal: Goal, rng: Random, engine: Engine) -> None:
        self._level, self._free, self._rng, self._engine = level, free, rng, engine
        self._goal, self._tries = goal, max(_WORK // goal.cost(level), _FEWEST_TRIES)
        self._rules = list(map(board_rule_named, level.rules))
        self._dealer = Dealer(level.plan, free, level.mine_bits & ~free, rng, engine)

    def mends(self) -> Iterator[Level]:
        """Mends that each move fewer mines than the last. None only if there is none."""
        return (moved(self._level, mines) for mines in self._mended_mines())

    def climbed(self) -> tuple[Distance, Level]:
        """Make the first move that helps, until none does. It is quick, but may move many mines."""
        mines = self._level.mine_bits
        left = self._distance(mines)
        while left:
            tried = ((self._distance(layout), layout) for layout in self._moves(mines))
            if not (better := next((one for one in tried if one[0] < left), None)):
                break
            left, mines = better
        return left, moved(self._level, mines)

    def _mended_mines(self) -> Iterator[Bits]:
        mines = self._level.mine_bits
        if self._sticks_before_any_number():
            return
        if has_few_layouts(self._free, (mines & self._free).bit_count(), _FEW_LAYOUTS):
            yield from self._first_mend(filter(self._obeys, self._nearest_first()))
            return
        best = self._descend(mines.bit_count())
        if best is None and (layouts := self._if_the_rules_leave_few()):
            yield from self._first_mend(sorted(layouts, key=self._mines_moved))
            return
        while best is None:
            best = self._descend(mines.bit_count())
        yield best
        for _ in range(_MORE_DESCENTS):
            if (nearer := self._descend(self._mines_moved(best) - 1)) is not None:
                yield (best := nearer)

    def _sticks_before_any_number(self) -> bool:
        """Then every layout looks the same to the player, and sticks as well."""
        level, shown = self._level, self._level.shown_bits
        if level.plan.counts or shown & level.numbered_bits:
            return False
        return reach(level, shown, self._engine, proves_mines=True) == shown

    def _first_mend(self, layouts: Iterable[Bits]) -> Iterator[Bits]:
        return islice(filterfalse(self._distance, layouts), 1)

    def _if_the_rules_leave_few(self) -> list[Bits] | None:
        if not self._rules or self._free.bit_count() > _FEW_CELLS:
            return None
        return self._dealer.every_layout(self._level.mine_bits.bit_count(), _FEW_OBEDIENT)

    def _nearest_first(self) -> Iterator[Bits]:
        mines = self._level.mine_bits
        sources, places = indices(self._free & mines), indices(self._free & ~mines)
        for count in range(1, min(len(sources), len(places)) + 1):
            for taken, put in product(combinations(sources, count), combinations(places, count)):
                yield mines ^ bits_of(taken + put)

    def _descend(self, most_moved: int) -> Bits | None:
        """Make whichever move comes nearest to the goal, again and again."""
        mines, seen = self._level.mine_bits, {self._level.mine_bits}
        nearest, idle = FARTHEST, 0
        while self._mines_moved(mines) < most_moved and idle < _PATIENCE:
            left = {}
            for layout in self._moves(mines):
                if layout not in seen and self._mines_moved(layout) <= most_moved:
                    left[layout] = self._distance(layout)
                    if not left[layout]:
                        return self._with_none_to_spare(layout)
            if not left:
                break
            seen.add(mines := min(left, key=left.__getitem__))
            nearest, idle = min(nearest, left[mines]), 0 if left[mines] < nearest else idle + 1
        self._engine.deadline.check()
        return None

    def _moves(self, mines: Bits) -> Iterator[Bits]:
        """One end of a move is where the trouble is. The other is there too, or else anywhere."""
        shape, rng = self._level.plan.shape, self._rng
        trouble = set(indices(self._goal.trouble(moved(self._level, mines))))
        covered = trouble.union(indices(mines))
        edge = [at for at in trouble if not covered.issuperset(shape.near(at))] or trouble
        stuck = bits_of({near for at in edge for near in (at, *shape.near(at))}) & self._free
        moves: dict[tuple[int, int], None] = {}
        draws = self._tries // 3 * (_DRAWS_A_TRY if self._rules else 1)
        for here, there in product((stuck, self._free), repeat=2):
            sources, places = indices(here & mines), indices(there & ~mines)
            pairs = range(len(sources) * len(places))
            for pair in rng.sample(pairs, min(len(pairs), draws)):
                moves[sources[pair // len(places)], places[pair % len(places)]] = None
        single = (mines ^ 1 << source ^ 1 << place for source, place in moves)
        if not self._rules:
            return islice(single, self._tries)
        # A rule may let no mine move alone, as balance does. The solver then moves others with it.
        cells, half = rng.sample(indices(stuck), stuck.bit_count()), self._tries // 2
        joint = (self._dealer.flipping(at, mines) for at in cells[:half])
        return chain(islice(filter(self._obeys, single), half), filter(None, joint))

    def _with_none_to_spare(self, mines: Bits) -> Bits:
        """A later move may have made an earlier one needless."""
        first = self._level.mine_bits
        undone = product(indices(first & ~mines), indices(mines & ~first))
        for source, place in islice(undone, self._tries):
            is_still_moved = not mines >> source & 1 and mines >> place & 1
            back = mines ^ 1 << source ^ 1 << place
            if is_still_moved and self._obeys(back) and not self._distance(back):
                mines = back
        return mines

    def _obeys(self, mines: Bits) -> bool:
        self._engine.deadline.check()
        return all(rule.holds(self._level.plan.shape, set(indices(mines))) for rule in self._rules)

    def _distance(self, mines: Bits) -> Distance:
        return self._goal.distance(moved(self._level, mines))

    def _mines_moved(self, mines: Bits) -> int:
        return (mines & ~self._level.mine_bits).bit_count()
