"""Hexcells' run rules: a number that also says whether its mines lie in one unbroken run.

Given the number, either rule comes down to bans: sets of cells that are not all mines.
"""

from collections.abc import Container
from itertools import combinations

from mines.board.shape import Ring
from mines.constraints.system import Bans


def is_one_run(path: Ring, mines: Container[int | None], closed: bool) -> bool:
    """Whether the mines on a path, or on a ring if `closed`, are unbroken. No mines at all are."""
    mined = [at in mines for at in path]
    before = [closed and mined[-1], *mined[:-1]] if mined else []
    return sum(here and not behind for here, behind in zip(mined, before, strict=True)) <= 1


def line_bans(line: tuple[int, ...], mines: int, together: bool) -> Bans:
    if not together:
        return tuple(line[at : at + mines] for at in range(len(line) - mines + 1))
    # The two ends of a run are fewer than its length apart.
    too_far = ((a, b) for at, a in enumerate(line) for b in line[at + mines :])
    return tuple(too_far) if mines > 1 else ()


def ring_bans(ring: Ring, mines: int, together: bool) -> Bans:
    """A ring is short, so each arrangement that breaks the rule is banned outright."""
    arrangements = combinations([at for at in ring if at is not None], mines)
    return tuple(cells for cells in arrangements if is_one_run(ring, cells, True) != together)
