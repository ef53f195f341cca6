"""Every forced-safe cell at a stall, on bitboards. Starting a solver costs more than all of this.

A clue is the set of its undecided cells. The clues are met one after another, in every way. Two
ways that agree on the cells which later clues touch have the same future, so they merge into one
state, which remembers every cell that was a mine in either. What is a mine in no way is safe.
"""

from functools import lru_cache, reduce
from itertools import combinations
from operator import or_
from typing import NamedTuple

from mines.bits import Bits, indices
from mines.board.grid import Grid

# Past any of these a backend is quicker.
_WIDEST = 12_000  # bits
_MOST_CLUES = 150
_MOST_STATES = 1500


class Safe(NamedTuple):
    cells: Bits
    needs_total: bool


def forced_safe(
    grid: Grid, opened: Bits, hidden: Bits, unproven: Bits, use_total: bool
) -> Safe | None:
    """What the clues force or, if that is nothing, what they do with the total. None if too hard.

    As in the sweep, the real mines only say what the numbers are.
    """
    undecided = hidden | unproven
    places = opened & grid.grow(undecided)
    if grid.size > _WIDEST or places.bit_count() > _MOST_CLUES:
        return None
    front = undecided & grid.grow(opened)
    left, free = unproven.bit_count(), undecided ^ front
    # The total says nothing if the cells that touch no clue have mines and room to spare.
    counting = use_total and not front.bit_count() < left <= free.bit_count()
    ends = _meet(_in_a_chain(grid, places, undecided), unproven, grid.size, counting)
    if ends is None:
        return None
    if (safe := front ^ reduce(or_, ends.values())) or not counting:
        return Safe(safe, False)
    possible = 0
    for state, mines in ends.items():
        spare = left - (state >> grid.size)
        if 0 <= spare <= free.bit_count():
            possible |= mines | free if spare else mines
    return Safe(undecided ^ possible, undecided != possible)


def _in_a_chain(grid: Grid, places: Bits, undecided: Bits) -> list[Bits]:
    """The distinct clues, each overlapping the last if it can, so that few are half met at once."""
    block, lifted = 0b111 * (1 + (1 << grid.stride) + (1 << 2 * grid.stride)), grid.stride + 1
    waiting = list(dict.fromkeys([block << at >> lifted & undecided for at in indices(places)]))
    chain, trail = [], [0]
    while waiting:
        last = trail[-1]
        for clue in waiting:
            if clue & last or not last:
                waiting.remove(clue)
                chain.append(clue)
                trail.append(clue)
                break
        else:
            trail.pop()
    return chain


def _meet(clues: list[Bits], unproven: Bits, size: int, counting: bool) -> dict[int, Bits] | None:
    """The last states, with their possible mines. If `counting`, a state's top bits count them."""
    later, touched_later = -1 << size, []
    for clue in reversed(clues):
        touched_later.append(later)
        later |= clue
    states, seen = {0: 0}, 0
    for clue in clues:
        need, fresh, kept = (clue & unproven).bit_count(), clue & ~seen, touched_later.pop()
        seen |= fresh
        shift = (fresh & -fresh).bit_length() - 1 if fresh else 0
        subsets = _subsets(fresh >> shift)
        following: dict[int, Bits] = {}
        for state, mines in states.items():
            more = need - (state & clue).bit_count()
            if 0 <= more < len(subsets):
                counted = state + (more << size) if counting else state
                for subset in subsets[more]:
                    subset <<= shift
                    key = (counted | subset) & kept
                    following[key] = following.get(key, 0) | mines | subset
        states = following
        if len(states) > _MOST_STATES:
            return None
    return states


@lru_cache(maxsize=4096)
def _subsets(cells: Bits) -> list[list[Bits]]:
    """By their size."""
    members = [1 << at for at in indices(cells)]
    return [list(map(sum, combinations(members, size))) for size in range(len(members) + 1)]
