"""Guesses that no later move can settle. They are best made early, while they can still help."""

from collections import Counter, defaultdict

from mines.bits import Bits, bits_of, indices
from mines.board.grid import Grid
from mines.bot.outlook import Outlook
from mines.constraints.system import NAMELESS, Clue, components_of

# A pair's witnesses are the undecided cells that touch just one of its two cells. A pair with more
# than this many is unlikely to become a 50/50.
_MOST_WITNESSES = 2
_LOOMING_WEIGHT = 0.9  # the share of a future 50/50's risk that is credited to guessing it now


def unavoidable(grid: Grid, outlook: Outlook) -> list[int]:
    """Cells of 50/50s that will never be settled.

    Such a set has two halves, of which at most one holds mines, and every cell that is or could
    become a clue touches equally many of each.
    """
    clues = outlook.system.clues
    could_tell = grid.flags(outlook.system.hidden | _places(clues))
    pairs = [clue for clue in clues if len(clue.cells) == 2]
    halves = list(map(_two_halves, components_of(pairs)))
    for clue in clues:
        if clue.mines == 1 and len(clue.cells) > 2:
            halves += (
                ([a], [b]) for a in clue.cells for b in (a + 1, a + grid.stride) if b in clue.cells
            )
    found = []
    for one, other in halves:
        # For each place, how many more cells it touches in the one half than in the other.
        balance = Counter(cell + d for cell in one for d in grid.around)
        balance.subtract(cell + d for cell in other for d in grid.around)
        members = one + other
        if len(one) == len(other) and not any(
            excess and could_tell[at] and at not in members for at, excess in balance.items()
        ):
            found += members
    return found


def looming(grid: Grid, outlook: Outlook) -> dict[int, float]:
    """For cells of side-by-side pairs that may become 50/50s, the risk that would come anyway.

    A pair becomes a 50/50 if it holds one mine and all of its witnesses are mines.
    """
    hidden = outlook.system.hidden
    undecided, is_clue = grid.flags(hidden), grid.flags(_places(outlook.system.clues))
    boosts: dict[int, float] = defaultdict(float)
    # A cell this much riskier than the safest is not worth the cost of a count.
    too_risky = 2 * outlook.risk(outlook.safest()) + 0.1
    for along, across in (1, grid.stride), (grid.stride, 1):
        for a in indices(hidden & hidden >> along & grid.grow(hidden ^ outlook.free)):
            b = a + along
            if outlook.risk(a) > too_risky:
                continue
            ends = [end + side for end in (a - along, b + along) for side in (-across, 0, across)]
            witnesses = tuple([at for at in ends if undecided[at]])
            if len(witnesses) > _MOST_WITNESSES or any(is_clue[at] for at in ends):
                continue
            facts = [Clue(NAMELESS, (a, b), 1), Clue(NAMELESS, witnesses, len(witnesses))]
            if future := outlook.given(facts):
                for cell in a, b:
                    boosts[cell] = max(boosts[cell], _LOOMING_WEIGHT * future.chance / 2)
    return boosts


def _places(clues: list[Clue]) -> Bits:
    """On a rectangle, a clue's name is the index of its cell."""
    return bits_of([clue.name for clue in clues])


def _two_halves(chain: list[Clue]) -> tuple[list[int], list[int]]:
    """Split cells linked by "one of these two" clues into the two sets that alternate."""
    side = {chain[0].cells[0]: False}
    for clue in chain:  # breadth-first, so one end of each link already has its side
        a, b = clue.cells
        known, other = (a, b) if a in side else (b, a)
        side[other] = not side[known]
    return [cell for cell in side if side[cell]], [cell for cell in side if not side[cell]]
