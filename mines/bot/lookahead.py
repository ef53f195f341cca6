"""Scoring guesses by the chance of surviving this move and the next."""

from collections.abc import Mapping
from typing import NamedTuple

from mines.board.grid import Grid, indices
from mines.bot.outlook import Outlook
from mines.logic.system import NOWHERE, Clue

# Tuned on Expert games; docs/bot.md gives the seeds.
_PROGRESS_BONUS = 0.05  # what it is worth, beyond its safety, that the next move is no guess
_SECOND_BEST = 0.2  # the weight of the second safest next guess, since the safest may lead nowhere
_RISK_MARGIN = 0.9  # cells less safe than this share of the safest are not looked at
_SINGLE = 1.0
_MOST_CANDIDATES = 24
_MOST_FREE_CANDIDATES = 6


class Prospect(NamedTuple):
    score: float
    cell: int
    progress: float  # the chance of surviving and having a safe cell to open next
    two_moves: float  # the chance of surviving this move and the safest one after it


def best_prospect(grid: Grid, outlook: Outlook, boosts: Mapping[int, float]) -> Prospect | None:
    """The best guess, or None if each cell worth a look can show only one number.

    `boosts` adds to a cell's chance of being safe the risk that would have to be run anyway.
    """
    undecided = grid.flags(outlook.system.hidden)

    def around(cell: int) -> tuple[int, ...]:
        return tuple([cell + d for d in grid.around if undecided[cell + d]])

    def merit(cell: int) -> float:
        return 1 - outlook.risk(cell) + boosts.get(cell, 0)

    # Among equals, a cell with few untouched neighbours is likeliest to settle something.
    is_free = grid.flags(outlook.free)
    cells = [*outlook.risks, *_free_candidates(grid, outlook)]
    cells.sort(key=lambda c: (-round(merit(c), 9), sum(is_free[n] for n in around(c)), c))
    best: Prospect | None = None
    floor, looked = 0.0, 0
    for cell in cells:
        if best and (merit(cell) < floor or looked >= _MOST_CANDIDATES):
            break
        if near := around(cell):
            looked += 1
            prospect = _prospect(outlook, cell, near, merit(cell), best.score if best else 0)
            if prospect is not None:
                floor = floor or _RISK_MARGIN * merit(cell)
                best = prospect
    return best


def _prospect(
    outlook: Outlook, cell: int, near: tuple[int, ...], merit: float, to_beat: float
) -> Prospect | None:
    """Try each number that the cell could show. None if it shows just one, or cannot win."""
    safety = unseen = 1 - outlook.risk(cell)
    onward = progress = two_moves = 0.0

    def score(unseen: float) -> float:
        """The score, if whatever has not been tried yet turns out as well as it could."""
        bonus = 1 + _PROGRESS_BONUS * (progress + unseen)
        return round((onward + unseen) * bonus * merit / safety, 9)

    expected = sum(map(outlook.risk, near))
    for number in sorted(range(len(near) + 1), key=lambda n: abs(n - expected)):
        if score(unseen) <= to_beat:
            return None
        if unseen < 1e-9:
            break
        future = outlook.given([Clue(NOWHERE, (cell,), 0), Clue(cell, near, number)])
        if future is None:
            continue
        if future.chance > safety * (1 - 1e-9):
            return None
        unseen -= future.chance
        risks = [0.0] if len(future.safe) > 1 else future.least_risks or [0.0]
        two_moves += future.chance * (1 - risks[0])
        if risks[0] == 0:
            progress += future.chance * (1 if len(future.safe) > 1 or risks[-1] == 0 else _SINGLE)
            onward += future.chance
        else:
            onward += future.chance * (1 - risks[0] - _SECOND_BEST * (risks[-1] - risks[0]))
    return Prospect(score(0), cell, progress, two_moves) if score(0) > to_beat else None


def _free_candidates(grid: Grid, outlook: Outlook) -> list[int]:
    """Cells that touch no clue share one risk. Pick those with the fewest others like them near."""
    crowding = grid.numbers(outlook.free)
    beside_clues = outlook.free & grid.grow(outlook.system.hidden ^ outlook.free)
    beside = sorted(indices(beside_clues), key=crowding.__getitem__)
    # Away from the clues, cells with equally many neighbours are as good as one another.
    apart = {crowding[cell]: cell for cell in reversed(indices(outlook.free ^ beside_clues))}
    return beside[:_MOST_FREE_CANDIDATES] + [
        apart[n] for n in sorted(apart.keys() | {0})[:3] if n in apart
    ]
