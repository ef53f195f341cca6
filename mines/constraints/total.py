"""The total, kept out of the solver.

One constraint over all hidden cells makes a SAT solver re-prove the pigeonhole principle, which is
exponential in the number of components. So each component is asked only which numbers of mines it
can hold, and those are added up here. A set of sums is an int: bit n is set if n can be made.
"""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from fractions import Fraction

from mines.bits import bits_of, indices
from mines.constraints.backbone import Component, independent, spans
from mines.constraints.count import tally
from mines.constraints.engine import Engine
from mines.constraints.system import (
    Clue,
    Forced,
    Impossible,
    System,
    cells_of,
    components_of,
    distinct,
)
from mines.constraints.weigh import Odds
from mines.deadline import Deadline
from mines.errors import Timeout

_LONG_COMPONENT = 12  # clues
_WIDE_COMPONENT = 32  # cells, which a few of a pencil puzzle's scattered clues can span
_MOST_COUNTED_COMPONENTS = 300
_COUNTING_BUDGET = 30 * 10**6  # bytes


def forced_by_total(system: System, engine: Engine) -> Forced:
    """The cells that the total forces, given that the clues alone force none.

    A long thin component can hide a pigeonhole proof of its own, and is just what is cheap to
    count. So with the tactics on, a short count is tried before the backend.
    """
    components = components_of(distinct(system.clues)) if engine.tactics else []
    is_worth_counting = len(components) <= _MOST_COUNTED_COMPONENTS and any(
        len(clues) > _LONG_COMPONENT or len(cells_of(clues)) > _WIDE_COMPONENT
        for clues in components
    )
    if is_worth_counting and all(clue.mines is not None for clue in system.clues):
        with suppress(Timeout):  # if it is the clock that ran out, the ledger says so at once
            return _forced_by_counting(system, components, engine.deadline)
    return Ledger(system, engine).forced()


def _forced_by_counting(system: System, components: list[list[Clue]], deadline: Deadline) -> Forced:
    free = system.free()
    tallies = [tally(component, deadline, _COUNTING_BUDGET) for component in components]
    odds = Odds(tallies, free.bit_count(), system.mines, Fraction(1, 2), deadline)
    groups = [*odds.chances(), (indices(free), *odds.free_chance)]
    return Forced(
        bits_of([cell for cells, mine, _ in groups if not mine for cell in cells]),
        bits_of([cell for cells, mine, whole in groups if mine == whole for cell in cells]),
    )


class Ledger:
    """How the mines that are left can be shared between the components and the free cells.

    The largest component is asked only about the counts that matter, since proving its fewest and
    its most can be far harder than the position is.
    """

    def __init__(self, system: System, engine: Engine) -> None:
        assert system.mines is not None
        components = [Component(c, engine) for c in independent(system.clues, engine, finely=True)]
        components.sort(key=lambda component: len(component.cells))
        self._deadline = engine.deadline
        self._largest = components.pop() if components else Component([], engine)
        self._others = [(component, component.counts()) for component in components]
        self._free = system.free()
        # The components together hold from `low` to `high` mines, and the free cells the rest.
        self._low, self._high = system.mines - self._free.bit_count(), system.mines
        self._sums = [1]
        for _, counts in self._others:
            self._sums.append(_add(self._sums[-1], counts))
        count = self._complete(self._sums[-1], self._low, self._high)
        if count is None:
            raise Impossible
        self._count = count

    def mines(self) -> Iterator[int]:
        """The mines of one model for each component, which together fit the total."""
        yield from self._largest.mines_in(self._largest.examples[self._count])
        low, high = self._low - self._count, self._high - self._count
        for (component, counts), before in zip(self._others[::-1], self._sums[-2::-1], strict=True):
            count = next(n for n in counts if _meets(before, low - n, high - n))
            yield from component.mines_in(component.examples[count])
            low, high = low - count, high - count

    def forced(self) -> Forced:
        safe: list[int] = []
        mines: list[int] = []
        for component, counts in self._cut():
            answers = (component.forced(span) for span in spans(counts))
            literals = set.intersection(*(answer for answer in answers if answer is not None))
            safe += component.safe_in(literals)
            mines += component.mines_in(literals)
        # Free cells are all alike: either each can be a mine or none can, and so too for safe.
        sums, low, high = self._sums[-1], self._low, self._high
        free_safe = self._free if self._complete(sums, low, high - 1) is None else 0
        free_mines = self._free if self._complete(sums, low + 1, high) is None else 0
        return Forced(bits_of(safe) | free_safe, bits_of(mines) | free_mines)

    def _cut(self) -> Iterator[tuple[Component, list[int]]]:
        """Each component whose counts the total may cut, with the counts that are left to it."""
        low, high = self._low, self._high
        yield self._largest, list(self._wanted(self._sums[-1], low, high))
        for (component, counts), rest in _leave_one_out(self._others, 1):
            left = [n for n in counts if self._complete(rest, low - n, high - n) is not None]
            if left != counts:
                yield component, left

    def _wanted(self, sums: int, low: int, high: int) -> Iterator[int]:
        """The counts for the largest component that bring one of `sums` between low and high."""
        self._deadline.check()
        return (n for n in range(len(self._largest.cells) + 1) if _meets(sums, low - n, high - n))

    def _complete(self, sums: int, low: int, high: int) -> int | None:
        return self._largest.holds(self._wanted(sums, low, high))


_Share = tuple[Component, list[int]]


def _leave_one_out(shares: list[_Share], outside: int) -> Iterator[tuple[_Share, int]]:
    """Each share that has a choice, with the sums of all the others, in n log n additions."""
    if all(len(counts) == 1 for _, counts in shares):
        return
    if len(shares) == 1:
        yield shares[0], outside
        return
    halves = shares[: len(shares) // 2], shares[len(shares) // 2 :]
    for inner, other in halves, halves[::-1]:
        sums = outside
        for _, counts in other:
            sums = _add(sums, counts)
        yield from _leave_one_out(inner, sums)


def _add(sums: int, counts: Iterable[int]) -> int:
    result = 0
    for count in counts:
        result |= sums << count
    return result


def _meets(sums: int, low: int, high: int) -> bool:
    """Whether any of the sums lies from low to high."""
    low = max(low, 0)
    above = sums >> low
    return above != 0 and low + (above & -above).bit_length() - 1 <= high
