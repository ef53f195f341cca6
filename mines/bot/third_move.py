"""A third move of lookahead, to choose among guesses that score nearly the same on two.

On two moves, each outcome of a guess is valued by the risk of the next guess. Here it is valued by
the score of the best next move, so an outcome with one safe cell is worth less than one with many.
"""

from collections.abc import Iterator, Mapping
from itertools import islice

from mines.board.grid import Grid
from mines.bot import coinflips, lookahead
from mines.bot.lookahead import Candidate, Prospect
from mines.bot.outlook import Future, Outlook

# In cells. It was shown to win more on Expert, for three times the work. On the smaller presets two
# moves already match the best published rates, and on a much larger board it would be slow.
_BOARDS = range(16 * 30, 100 * 100 + 1)

_CLOSE = 0.985  # the share of the best score that earns a guess a third move
_MOST_CONTENDERS = 3
_RARE = 0.005  # an outcome with less chance than this keeps its value on two moves


def best_in_three(
    grid: Grid, outlook: Outlook, boosts: Mapping[int, float], best: Prospect
) -> Prospect:
    """The guess to make, given the `best` one on two moves."""
    if outlook.system.mines is None or grid.rows * grid.cols not in _BOARDS:
        return best
    contenders = sorted(_close_to(best, grid, outlook, boosts), key=lambda one: -one[0].score)
    if len(contenders) < 2:
        return best

    def score(contender: tuple[Prospect, Candidate]) -> float:
        cell, near, merit = contender[1]
        worth = sum(_worths(grid, outlook, cell, near))
        return lookahead.score_of(worth, merit, safety=1 - outlook.risk(cell))

    return max(contenders[:_MOST_CONTENDERS], key=score)[0]


def _close_to(
    best: Prospect, grid: Grid, outlook: Outlook, boosts: Mapping[int, float]
) -> Iterator[tuple[Prospect, Candidate]]:
    floor, candidates = _CLOSE * best.score, lookahead.candidates(grid, outlook, boosts)
    for candidate in islice(candidates, lookahead.MOST_CANDIDATES):
        # No cell scores more than its merit.
        if candidate.merit > floor and (found := lookahead.prospect(outlook, candidate, floor)):
            yield found, candidate


def _worths(grid: Grid, outlook: Outlook, cell: int, near: tuple[int, ...]) -> Iterator[float]:
    """For each number that the cell could show, its chance times the worth of what follows."""
    for number in range(len(near) + 1):
        if future := outlook.given(lookahead.showing(cell, near, number)):
            has_moves_to_spare = len(future.safe - {cell}) > 1
            if has_moves_to_spare or future.chance < _RARE:
                yield future.chance * lookahead.worth_of(future)
            else:
                yield future.chance * _next_score(grid, outlook.after(cell, near, number), future)


def _next_score(grid: Grid, after: Outlook, future: Future) -> float:
    if not after.free and all(risk == 1 for risk in after.risks.values()):
        return 1  # the game is won
    boosts = coinflips.looming(grid, after) if after.risk(after.safest()) else {}
    best = lookahead.best_prospect(grid, after, boosts)
    return min(best.score, 1) if best else lookahead.worth_of(future)
