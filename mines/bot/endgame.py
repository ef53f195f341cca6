"""Perfect play, once few layouts fit. A set of layouts is an int with a bit for each."""

from typing import NamedTuple

from mines.bits import bits_of, indices
from mines.board.grid import Grid
from mines.constraints.system import System, components_of
from mines.deadline import Deadline

MOST_LAYOUTS = 3000
_MOST_CELLS = 64
_MOST_PARTIAL_LAYOUTS = 40_000
# The search is cut off by the work done, not by the clock, so that a game always goes the same way.
_MOST_WORK = 500_000


class BestPlay(NamedTuple):
    cell: int
    wins: int  # of the layouts, with best play from here on
    layouts: int


class _TooHard(Exception):
    pass


_Guess = tuple[int, int, list[int]]
"""A cell, the layouts in which it is safe, and those split by the number that it shows."""


def best_play(grid: Grid, system: System, deadline: Deadline) -> BestPlay | None:
    """The guess that wins in the most layouts, or None if that is too much work to find."""
    try:
        cells, layouts = _layouts(system)
        guesses = _guesses(grid, cells, layouts)
        wins, cell = _Search(deadline).best((1 << len(layouts)) - 1, guesses)
    except _TooHard:
        return None
    # If no cell can tell the layouts apart, one of them must be picked, and any will do.
    if cell is None:
        cell = max(guesses, key=lambda item: item[1].bit_count())[0]
    return BestPlay(cell, wins, len(layouts))


class _Search:
    def __init__(self, deadline: Deadline) -> None:
        self._deadline = deadline
        self._wins: dict[int, int] = {}
        self._work = 0

    def wins(self, layouts: int, guesses: list[_Guess]) -> int:
        if not layouts & layouts - 1:  # only one is left
            return 1
        if layouts not in self._wins:
            self._wins[layouts] = self.best(layouts, guesses)[0]
        return self._wins[layouts]

    def best(self, layouts: int, guesses: list[_Guess]) -> tuple[int, int | None]:
        """The most layouts that can be won, and the cell to open.

        A game is won by telling its layout from the rest, so a cell that can show only one number
        is never worth opening first.
        """
        self._work += len(guesses)
        if self._work > _MOST_WORK:
            raise _TooHard
        self._deadline.check()
        live = []
        for cell, safe, splits in guesses:
            if safe := safe & layouts:
                parts = [part for split in splits if (part := split & safe)]
                if len(parts) > 1:
                    if safe == layouts:  # a safe cell costs nothing, so open it at once
                        return sum([self.wins(part, guesses) for part in parts]), cell
                    live.append((cell, safe, parts))
        live.sort(key=lambda item: -item[1].bit_count())

        most, choice = 1, None
        for cell, safe, parts in live:
            bound = safe.bit_count()  # the most that it can win, lowered as each part is searched
            if bound <= most:
                break
            for part in parts:
                bound -= part.bit_count() - self.wins(part, live)
                if bound <= most:
                    break
            else:
                most, choice = bound, cell
        return most, choice


def _layouts(system: System) -> tuple[list[int], list[int]]:
    """The undecided cells, and every layout as an int with a bit for each place in that list."""
    assert system.mines is not None
    if system.hidden.bit_count() > _MOST_CELLS:
        raise _TooHard
    clues = [clue for component in components_of(system.clues) for clue in component]
    cells = [*dict.fromkeys(cell for clue in clues for cell in clue.cells), *indices(system.free())]
    bit = {cell: 1 << place for place, cell in enumerate(cells)}
    assert all(clue.mines is not None and not clue.parts for clue in clues)
    counts = {(sum(map(bit.__getitem__, clue.cells)), clue.mines or 0) for clue in clues}
    counts.add(((1 << len(cells)) - 1, system.mines))
    layouts = [0]  # grown a cell at a time, dropping those that can no longer meet a count
    for place in range(len(cells)):
        layouts += [layout | 1 << place for layout in layouts]
        for mask, mines in counts:
            if mask >> place & 1:
                least = mines - (mask >> place + 1).bit_count()
                layouts = [one for one in layouts if least <= (one & mask).bit_count() <= mines]
        if len(layouts) > _MOST_PARTIAL_LAYOUTS:
            raise _TooHard
    return cells, layouts


def _guesses(grid: Grid, cells: list[int], layouts: list[int]) -> list[_Guess]:
    every = (1 << len(layouts)) - 1
    mined = {
        cell: bits_of([number for number, layout in enumerate(layouts) if layout >> place & 1])
        for place, cell in enumerate(cells)
    }
    guesses = []
    for cell in sorted(cells):
        splits = [every ^ mined[cell]]  # by the number of mines among the neighbours seen so far
        for near in (mined[cell + d] for d in grid.around if cell + d in mined):
            splits = [a & ~near | b & near for a, b in zip([*splits, 0], [0, *splits], strict=True)]
        guesses.append((cell, every ^ mined[cell], [split for split in splits if split]))
    return guesses
