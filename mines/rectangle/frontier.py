"""Every forced-safe cell at a stall, on bitboards. Starting a solver costs more than all of this.

A clue is the set of its undecided cells. The clues are met one after another, in every way. Two
ways that agree on the cells which later clues touch have the same future, so they merge into one
state, which remembers every cell that was a mine in either. What is a mine in no way is safe.
"""

from functools import lru_cache, reduce
from itertools import combinations
from operator import or_
from typing import NamedTuple

from mines.bits import Bits, first, indices
from mines.board.grid import Grid

# Past any of these a backend is quicker.
_WIDEST = 12_000  # bits
_MOST_CLUES = 150
_MOST_STATES = 1500

ByCount = dict[int, Bits]
"""For each number of mines that some clues can hold, the cells that can then be mines."""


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
    components = []
    for clues in _in_chains(grid, places, undecided):
        if (own := _possible_mines(clues, unproven, counting)) is None:
            return None
        components.append(own)
    possible = reduce(or_, [mines for own in components for mines in own.values()], 0)
    if possible != front or not counting:
        return Safe(front ^ possible, False)
    possible = 0
    for count, mines in reduce(_together, components, {0: 0}).items():
        if 0 <= left - count <= free.bit_count():
            possible |= mines | free if count < left else mines
    return Safe(undecided ^ possible, undecided != possible)


def _possible_mines(clues: list[Bits], unproven: Bits, counting: bool) -> ByCount | None:
    """A component is shifted down, so that its ints are short wherever on the board it lies."""
    cells = reduce(or_, clues)
    shift = first(cells)
    found = _meet(tuple([clue >> shift for clue in clues]), (unproven & cells) >> shift, counting)
    return found and {count: mines << shift for count, mines in found.items()}


def _together(one: ByCount, other: ByCount) -> ByCount:
    both: ByCount = {}
    for count, mines in one.items():
        for more, other_mines in other.items():
            both[count + more] = both.get(count + more, 0) | mines | other_mines
    return both


def _in_chains(grid: Grid, places: Bits, undecided: Bits) -> list[list[Bits]]:
    """The distinct clues of each component.

    Each overlaps the last if it can, so that few are half met at once.
    """
    block, lifted = 0b111 * (1 + (1 << grid.stride) + (1 << 2 * grid.stride)), grid.stride + 1
    waiting = list(dict.fromkeys([block << at >> lifted & undecided for at in indices(places)]))
    chains = []
    while waiting:
        trail = [waiting.pop(0)]
        chains.append(chain := trail.copy())
        while trail and waiting:
            for clue in filter(trail[-1].__and__, waiting):
                waiting.remove(clue)
                chain.append(clue)
                trail.append(clue)
                break
            else:
                trail.pop()
    return chains


# Most components are as they were at the last stall, or in the last mend that was tried.
@lru_cache(maxsize=256)
def _meet(clues: tuple[Bits, ...], unproven: Bits, counting: bool) -> ByCount | None:
    """If `counting`, a state's top bits count its mines. Otherwise every count is taken as 0."""
    size = max(clues).bit_length()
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
    return {state >> size: mines for state, mines in states.items()}


@lru_cache(maxsize=4096)
def _subsets(cells: Bits) -> list[list[Bits]]:
    """By their size."""
    members = [1 << at for at in indices(cells)]
    return [list(map(sum, combinations(members, size))) for size in range(len(members) + 1)]
