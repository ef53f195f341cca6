"""A design for the bot that is on trial: a third move of lookahead among close candidates.

The bot values each outcome of a guess by the risk of the next guess. Here, the few guesses that
score nearly the best have each outcome valued by the bot's own two-move search from there.
"""

from itertools import islice
from unittest.mock import patch

from mines.bot import coinflips, lookahead, move
from mines.bot.outlook import Outlook
from mines.constraints.engine import Engine
from mines.constraints.system import NAMELESS, Clue
from mines.constraints.tactics import apply_tactics
from mines.deadline import Deadline
from mines.solve.probabilities import DEFAULT_DENSITY

CLOSE = 0.985  # the share of the best score that earns a guess a third move
MOST_RIVALS = 3
RARE = 0.005  # an outcome with less chance than this keeps its two-move value


def guess(position):
    with patch.object(move, "best_prospect", best_in_three):
        return move.best_guess(position, Engine())


def best_in_three(grid, outlook, boosts):
    best = lookahead.best_prospect(grid, outlook, boosts)
    if best is None:
        return None
    floor, rivals = CLOSE * best.score, []
    candidates = islice(lookahead._candidates(grid, outlook, boosts), lookahead._CANDIDATES)
    for cell, near, merit in candidates:
        if merit > floor and (prospect := lookahead._prospect(outlook, cell, near, merit, floor)):
            rivals.append((prospect, near, merit))
    rivals.sort(key=lambda rival: -rival[0].score)
    if len(rivals) < 2:
        return best

    def score(rival):
        prospect, near, merit = rival
        worth = sum(worths(grid, outlook, prospect.cell, near))
        return round(worth * merit / (1 - outlook.risk(prospect.cell)), lookahead._DIGITS)

    return max(rivals[:MOST_RIVALS], key=score)[0]


def worths(grid, outlook, cell, near):
    """For each number that the cell could show, its chance times the value of what follows."""
    for number in range(len(near) + 1):
        facts = [Clue(NAMELESS, (cell,), 0), Clue(cell, near, number)]
        if future := outlook.given(facts):
            if len(future.safe) > 2 or future.chance < RARE:
                yield future.chance * lookahead._worth(future)
            else:
                yield future.chance * value_after(grid, outlook.system, facts, future)


def value_after(grid, system, facts, future):
    """The two-move score of the next move. Cells that are now safe stay there to be opened."""
    never, system = Deadline(), system._replace(clues=[*system.clues, facts[1]])
    system = system.without({facts[0].cells[0]}, set())
    system = system.without(set(), apply_tactics(system, never, pairs=False)[1])
    after = Outlook(system, DEFAULT_DENSITY, never)
    if not any(after.risk(at) < 1 for at in after.risks) and not after.free:
        return 1
    boosts = coinflips.looming(grid, after) if after.risk(after.safest()) else {}
    prospect = lookahead.best_prospect(grid, after, boosts)
    return min(prospect.score, 1) if prospect else lookahead._worth(future)
