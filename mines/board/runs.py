"""Hexcells' run rules: a number that also says whether its mines lie in one unbroken run.

Given the number, either rule comes down to bans: sets of cells that are not all mines. Along a line
their size is quadratic in its length, so it has a limit.
"""

from collections.abc import Container, Sequence
from functools import lru_cache
from itertools import combinations, compress

from mines.board.shape import Ring
from mines.constraints.system import Bans
from mines.deadline import paced
from mines.errors import InvalidInput

MAX_RUN_SIZE = 4_000_000
"""The most cells that the bans on a level's lines may name. A line of n cells takes under n * n."""


def is_one_run(path: Ring, mines: Container[int | None], closed: bool) -> bool:
    """Whether the mines on a path, or on a ring if `closed`, are unbroken. No mines at all are."""
    mined = [at in mines for at in path]
    before = [closed and mined[-1], *mined[:-1]] if mined else []
    return sum(here and not behind for here, behind in zip(mined, before, strict=True)) <= 1


def check_line_rules(lines: Sequence[tuple[int, int, bool]]) -> None:
    """Each line is given by its length, its mines, and whether those are together."""
    if (size := sum(line_bans_size(*line) for line in lines)) > MAX_RUN_SIZE:
        longest = max(length for length, _, _ in lines)
        raise InvalidInput(
            f"the run rules on lines of up to {longest:,} cells have a size of {size:,}, which is "
            f"past the solver's limit of {MAX_RUN_SIZE:,}; use shorter lines, or fewer"
        )


def line_bans_size(length: int, mines: int, together: bool) -> int:
    """How many cells `line_bans` names in all."""
    places = max(length - mines + 1, 0)  # at which a run can begin
    if not together:
        return places * mines
    return places * (places - 1) if mines > 1 else 0


def line_bans(line: tuple[int, ...], mines: int, together: bool) -> Bans:
    if not together:
        return tuple(line[at : at + mines] for at in range(len(line) - mines + 1))
    if mines < 2:
        return ()
    # The two ends of a run are fewer than its length apart.
    return tuple([(a, b) for at, a in enumerate(paced(line)) for b in line[at + mines :]])


def ring_bans(ring: Ring, mines: int, together: bool) -> Bans:
    """A ring is short, so each arrangement that breaks the rule is banned outright."""
    cells = [at for at in ring if at is not None]
    is_cell = tuple([at is not None for at in ring])
    return tuple(compress(combinations(cells, mines), _breaks_the_rule(is_cell, mines, together)))


@lru_cache(maxsize=4096)
def _breaks_the_rule(is_cell: tuple[bool, ...], mines: int, together: bool) -> list[bool]:
    """For each arrangement in turn. All rings with the same gaps share the answer."""
    places = range(len(is_cell))
    arrangements = combinations(compress(places, is_cell), mines)
    return [is_one_run(places, mined, True) != together for mined in arrangements]
