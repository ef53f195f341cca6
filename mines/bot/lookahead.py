"""Scoring guesses by the chance of living to reach a safe cell.

A guess is tried with each number that it could show. An outcome with a safe cell is worth 1. One
without is worth about the safety of the next guess, less a discount because more may follow.
"""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from mines.bits import indices
from mines.board.grid import Grid
from mines.bot.outlook import Future, Outlook
from mines.constraints.system import NAMELESS, Clue

# Tuned on Expert games. The win rates in docs/bot.md come from other games.
_DISCOUNT = 0.87
_SECOND_BEST = 0.2  # the weight of the second safest next guess, since the safest may lead nowhere
_RISK_MARGIN = 0.9  # cells less safe than this share of the safest are not looked at
MOST_CANDIDATES = 24
_FREE_CANDIDATES = 6  # of the cells that touch no clue, but touch a cell that does
_REMOTE_CANDIDATES = 2  # of the cells that are further than that from every clue

_DIGITS = 9  # chances that agree to this many decimal places are equal but for rounding
_ROUNDING = 10**-_DIGITS


class Candidate(NamedTuple):
    """A cell, its undecided neighbours, and its chance of being safe with any boost."""

    cell: int
    near: tuple[int, ...]
    merit: float


class Prospect(NamedTuple):
    score: float
    cell: int
    outcomes: list[Future]

    @property
    def progress(self) -> float:
        """The chance of surviving and having a safe cell to open next."""
        return sum(future.chance for future in self.outcomes if not future.least_risks[0])

    @property
    def two_moves(self) -> float:
        """The chance of surviving this move and the safest one after it."""
        return sum(future.chance * (1 - future.least_risks[0]) for future in self.outcomes)


def best_prospect(grid: Grid, outlook: Outlook, boosts: Mapping[int, float]) -> Prospect | None:
    """The best guess, or None if each cell can show only one number.

    `boosts` adds to a cell's chance of being safe the risk that would have to be taken anyway.
    """
    best: Prospect | None = None
    floor = 0.0
    for looked, candidate in enumerate(candidates(grid, outlook, boosts)):
        if best and (candidate.merit < floor or looked >= MOST_CANDIDATES):
            break
        if better := prospect(outlook, candidate, to_beat=best.score if best else 0):
            best, floor = better, floor or _RISK_MARGIN * candidate.merit
    return best


def best_of(grid: Grid, outlook: Outlook, cells: list[int]) -> int:
    """The best of a few cells, one of which has to be guessed."""
    undecided = grid.flags(outlook.system.hidden)

    def score(cell: int) -> float:
        near, safety = _near(grid, undecided, cell), 1 - outlook.risk(cell)
        found = prospect(outlook, Candidate(cell, near, safety), to_beat=0)
        # A cell that tells nothing ranks below one that tells something, by a second discount.
        return found.score if found else safety * _DISCOUNT * _DISCOUNT

    return max(sorted(cells)[:MOST_CANDIDATES], key=score)


def _near(grid: Grid, undecided: bytes, cell: int) -> tuple[int, ...]:
    return tuple([cell + d for d in grid.around if undecided[cell + d]])


def showing(cell: int, near: tuple[int, ...], number: int) -> list[Clue]:
    """The facts that the cell is safe, and that so many of its undecided neighbours are mines."""
    return [Clue(NAMELESS, (cell,), 0), Clue(cell, near, number)]


def prospect(outlook: Outlook, candidate: Candidate, to_beat: float) -> Prospect | None:
    """Try each number that the cell could show. None if there is just one, or it cannot win."""
    cell, near, merit = candidate
    safety = untried = 1 - outlook.risk(cell)
    if not safety:
        return None
    worth, outcomes = 0.0, []
    expected = sum(map(outlook.risk, near))
    for number in sorted(range(len(near) + 1), key=lambda n: abs(n - expected)):
        if untried < _ROUNDING:
            break
        if future := outlook.given(showing(cell, near, number)):
            outcomes.append(future)
            untried -= future.chance
            worth += future.chance * worth_of(future)
            # What has not been tried yet is worth 1 at most.
            cannot_win = (worth + untried) * merit < to_beat * safety
            if cannot_win or future.chance > safety * (1 - _ROUNDING):
                return None
    score = score_of(worth, merit, safety)
    return Prospect(score, cell, outcomes) if score > to_beat else None


def score_of(worth: float, merit: float, safety: float) -> float:
    """The `worth` of a cell's outcomes, whose chances come to its `safety`, scaled to its merit."""
    return round(worth * merit / safety, _DIGITS)


def worth_of(future: Future) -> float:
    least, second = future.least_risks
    return _DISCOUNT * (1 - least - _SECOND_BEST * (second - least)) if least else 1


def candidates(grid: Grid, outlook: Outlook, boosts: Mapping[int, float]) -> Iterator[Candidate]:
    """The most promising come first."""
    undecided, crowding = grid.flags(outlook.system.hidden), grid.numbers(outlook.free)
    # Free cells, which touch no clue, share one risk. Those with the fewest free neighbours are the
    # likeliest to settle something. Far from the clues, one cell stands for all with as many.
    beside_clues = outlook.free & grid.grow(outlook.system.hidden ^ outlook.free)
    beside = sorted(indices(beside_clues), key=crowding.__getitem__)[:_FREE_CANDIDATES]
    apart = {crowding[cell]: cell for cell in reversed(indices(outlook.free ^ beside_clues))}
    remote = [apart[n] for n in sorted(apart) if n][:_REMOTE_CANDIDATES]
    cells = [*outlook.risks, *beside, *remote]
    merits = {cell: 1 - outlook.risk(cell) + boosts.get(cell, 0) for cell in cells}
    for cell in sorted(merits, key=lambda at: (-round(merits[at], _DIGITS), crowding[at], at)):
        if near := _near(grid, undecided, cell):
            yield Candidate(cell, near, merits[cell])
