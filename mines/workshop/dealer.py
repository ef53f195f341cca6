"""Layouts that obey board rules. They are varied and seeded, but they are not uniform.

A layout is made by *settling* cells: in a seeded order, each gets what is wished for it if some
layout still allows that. Only the solver's yes or no is used, and never the model that it happens
to find, so a seed gives the same layout with any backend and any encoding.

Settling a whole board under its total takes counting proofs, at which solvers are slow. So a deal
begins with few mines and no total, and comes to the total by settling one small patch at a time.
"""

from collections.abc import Iterable, Mapping, Sequence, Set
from random import Random

from mines.bits import Bits, bits_of, indices
from mines.board.plan import Plan
from mines.constraints.backbone import encoded
from mines.constraints.engine import Engine
from mines.constraints.solver import Solver
from mines.constraints.system import NAMELESS, TOTAL, Clue, Impossible, narrowed, watchers
from mines.deadline import paced
from mines.errors import InvalidInput
from mines.words import listing, plural

_SMALLEST_PATCH = 16  # cells
_LARGEST_MOVE = 64  # cells, among which the mines make way for one that must move
_LONGEST_STEP = 3  # mines that a patch gains or loses; a first triplet needs three
_PATIENCE = 8  # times that patches cover the board to no gain, before their size is doubled


class Dealer:
    """It lays mines on the `free` cells, under the plan's rules. The `locked` mines are others."""

    def __init__(self, plan: Plan, free: Bits, locked: Bits, rng: Random, engine: Engine) -> None:
        self._plan, self._rng, self._engine = plan, rng, engine
        self._free, self._locked = indices(free), frozenset(indices(locked))
        self._free_set = set(paced(self._free))
        demands = enumerate(paced(plan.demands))
        self._demands = [Clue(name, demand.cells, None, demand.parts) for name, demand in demands]
        self._touching = watchers(self._demands)

    def deal(self, total: int, roughly: bool = False) -> Bits:
        """A layout of `total` mines in all. Raises InvalidInput if it is proved that there is none.

        If `roughly` that many will do, it stops where the smallest patches get no nearer.
        """
        if not self._plan.rules:
            others = self._rng.sample(self._free, total - len(self._locked))
            return bits_of([*self._locked, *others])
        for rule, cause in self._plan.obstacles(total):
            raise _refusal([rule], total, f": {cause}")
        all_safe = dict.fromkeys(self._shuffled(self._free), False)
        mines, size = self._settled(self._locked, all_safe, self._demands), _SMALLEST_PATCH
        while mines is not None and size < len(self._free):
            mines = self._nearer(mines, total, size)
            if len(mines) == total or (roughly and mines):
                return bits_of(mines)
            size *= 2
        if mines is None or (mines := self._redealt(mines, self._free, total)) is None:
            is_locked = len(self._free) < self._plan.shape.full.bit_count()
            raise _refusal(self._plan.rules, total, " and keeps the locks" if is_locked else "")
        return bits_of(mines)

    def flipping(self, cell: int, layout: Bits) -> Bits | None:
        """A layout of as many mines that differs on this cell and on few others, all near it."""
        mines = set(indices(layout))
        flipped = Clue(NAMELESS, (cell,), int(cell not in mines))
        for size in _SMALLEST_PATCH, _LARGEST_MOVE:
            patch = self._patch(cell, size)
            as_they_are = {at: at in mines for at in self._shuffled(patch)}
            clues, count = [flipped, *self._demands_on(patch)], sum(as_they_are.values())
            if (found := self._settled(mines, as_they_are, clues, count)) is not None:
                return bits_of(found)
        return None

    def every_layout(self, total: int, most: int) -> list[Bits] | None:
        """All the layouts of `total` mines, in rising order, or None if there are over `most`."""
        clues = [narrowed(clue, self._free_set, self._locked) for clue in self._demands]
        encoder, found = encoded(clues, self._free), list[Bits]()
        encoder.require_total(self._free, total - len(self._locked))
        with Solver(encoder, self._engine) as solver:
            while len(found) <= most and (model := solver.solve()):
                found.append(bits_of([*self._locked, *(self._free[n - 1] for n in model if n > 0)]))
                encoder.require_any([-n for n in model if n > 0])
                solver.prefer(model)
        return sorted(found) if len(found) <= most else None

    def _nearer(self, mines: Set[int], total: int, size: int) -> Set[int]:
        """Step towards the total for as long as patches of this size get anywhere.

        A step of no mines is a shuffle, which may make room for the next.
        """
        idle = 0
        while len(mines) != total and idle * size < _PATIENCE * len(self._free):
            step = self._rng.randint(0, _LONGEST_STEP)
            aim = min(max(total, len(mines) - step), len(mines) + step)
            found = self._redealt(mines, self._patch(self._rng.choice(self._free), size), aim)
            idle = idle + 1 if found is None or not step else 0
            mines = mines if found is None else found
        return mines

    def _redealt(self, mines: Set[int], patch: Sequence[int], total: int) -> Set[int] | None:
        """A layout of `total` mines that differs only on the patch, or None if there is none."""
        count = total - len(mines) + sum(map(mines.__contains__, patch))
        if not 0 <= count <= len(patch):
            return None
        # Each cell wishes to be of the rarer sort. Most refusals are then plain to see, such as a
        # row that is full, where a mix of wishes would leave a matching problem.
        wishes = dict.fromkeys(self._shuffled(patch), 2 * count <= len(patch))
        # A large patch is spared a slow proof, as that dominoes cannot be odd. The answer is the
        # same, and so are the draws from the seed.
        if len(patch) > _SMALLEST_PATCH and any(self._plan.obstacles(total)):
            return None
        return self._settled(mines, wishes, self._demands_on(patch), count)

    def _settled(
        self,
        mines: Set[int],
        wishes: Mapping[int, bool],
        clues: Iterable[Clue],
        count: int | None = None,
    ) -> Set[int] | None:
        """The layout with the cells of `wishes` settled, and `count` mines among them."""
        self._engine.deadline.check()
        rest = [narrowed(clue, wishes, mines) for clue in clues]
        if count is not None:
            rest.append(Clue(TOTAL, tuple(sorted(wishes)), count))
        found = _settle(rest, wishes, self._engine)
        return None if found is None else (mines - wishes.keys()) | found

    def _demands_on(self, patch: Iterable[int]) -> list[Clue]:
        return [self._demands[n] for n in sorted({n for at in patch for n in self._touching[at]})]

    def _patch(self, centre: int, size: int) -> list[int]:
        """Up to `size` free cells round this one, nearest first."""
        reached, patch = [centre], []
        seen = {centre}
        for at in reached:
            if at in self._free_set:
                patch.append(at)
            if len(patch) == size:
                break
            fresh = self._shuffled([near for near in self._plan.shape.near(at) if near not in seen])
            seen.update(fresh)
            reached += fresh
        return patch

    def _shuffled(self, cells: Sequence[int]) -> list[int]:
        return self._rng.sample(cells, len(cells))


def _settle(clues: Sequence[Clue], wishes: Mapping[int, bool], engine: Engine) -> set[int] | None:
    """The mines once each cell in turn is as it is wished, if it still can be. None if none fit."""
    try:
        encoder = encoded(clues, sorted(wishes))
    except Impossible:
        return None
    if not wishes:
        return set()
    literals = [encoder.literal(cell, is_mine) for cell, is_mine in wishes.items()]
    with Solver(encoder, engine) as solver:
        solver.prefer(literals)
        if (model := solver.solve(literals) or solver.solve()) is None:
            return None
        for cell, literal in zip(wishes, literals, strict=True):
            if model[abs(literal) - 1] != literal:
                solver.prefer(model)
                model = solver.solve([literal]) or model
            encoder.fix(cell, model[abs(literal) - 1] > 0)
    return {encoder.cells[literal - 1] for literal in model if literal > 0}


def _refusal(rules: Sequence[str], total: int, ending: str) -> InvalidInput:
    named = f"the {listing(rules)} rule{'s' if len(rules) > 1 else ''}"
    return InvalidInput(f"impossible: no layout of {plural(total, 'mine')} obeys {named}{ending}")
