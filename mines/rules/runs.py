"""Hexcells' run rule: a number that also says whether its mines lie in one unbroken run.

The reading's detail is True if they do. A cell's ring is short, so its clue is a table. Along a
line the clue is a list of bans, whose size is quadratic in the line's length and so has a limit.
"""

import re
from collections.abc import Container, Iterator, Sequence, Set
from functools import lru_cache
from itertools import combinations, compress

from mines.bits import Bits, bits_of
from mines.board.rule import NumberKind, Reading, Site
from mines.board.shape import Ring, Shape
from mines.constraints.parts import Sum, Table
from mines.constraints.system import Clue
from mines.deadline import paced
from mines.errors import InvalidInput

RUN = "run"

MAX_RUN_SIZE = 4_000_000
"""The most cells that the bans on a level's lines may name. A line of n cells takes under n * n."""


class Run(NumberKind):
    name = RUN
    words = "The mines of a number such as {3} are in one run, and those of -3- are not."
    extends_classic = True
    has_a_choice = False

    def check_shape(self, shape: Shape) -> None:
        if not shape.has_rings:
            raise InvalidInput(f"a run of mines round a cell has no meaning on a {shape.name}")

    def shows(self, site: Site, mines: Set[int]) -> list[Reading]:
        path = site.shape.ring(site.name) if site.is_a_cell else site.cells
        return [Reading(site.mines_in(mines), _is_one_run(path, mines, site.is_a_cell), RUN)]

    def clue(self, site: Site, reading: Reading) -> Clue:
        mines, together = reading.number, bool(reading.detail)
        if not site.is_a_cell:
            bans = map(Sum.ban, line_bans(site.cells, mines, together))
            return Clue(site.name, site.cells, mines, tuple(bans))
        ring = site.shape.ring(site.name)
        rows = _ring_rows(tuple([at is not None for at in ring]), mines, together)
        table = Table(tuple([at for at in ring if at is not None]), rows)
        return Clue(site.name, site.cells, mines, (table,))

    def check_counts(self, told: Sequence[tuple[Site, Reading]]) -> None:
        size = sum(line_bans_size(len(site.cells), r.number, bool(r.detail)) for site, r in told)
        if size > MAX_RUN_SIZE:
            longest = max(len(site.cells) for site, _ in told)
            raise InvalidInput(
                f"the run rules on lines of up to {longest:,} cells have a size of {size:,}, which "
                f"is past the solver's limit of {MAX_RUN_SIZE:,}; use shorter lines, or fewer"
            )

    def text(self, reading: Reading) -> str:
        return f"{{{reading.number}}}" if reading.detail else f"-{reading.number}-"

    def parse(self, text: str) -> Reading | None:
        is_a_run_number = re.fullmatch(r"\{[0-9]+\}|-[0-9]+-", text)
        return Reading(int(text[1:-1]), text[0] == "{", RUN) if is_a_run_number else None

    def condition(self, reading: Reading) -> str:
        return f"with its mines {'all' if reading.detail else 'not'} in one run"


def _is_one_run(path: Ring, mines: Container[int | None], closed: bool) -> bool:
    """Whether the mines on a path, or on a ring if `closed`, are unbroken. No mines at all are."""
    mined = [at in mines for at in path]
    before = [closed and mined[-1], *mined[:-1]] if mined else []
    return sum(here and not behind for here, behind in zip(mined, before, strict=True)) <= 1


def line_bans_size(length: int, mines: int, together: bool) -> int:
    """How many cells `line_bans` names in all."""
    places = max(length - mines + 1, 0)  # at which a run can begin
    if not together:
        return places * mines
    return places * (places - 1) if mines > 1 else 0


def line_bans(line: tuple[int, ...], mines: int, together: bool) -> Iterator[tuple[int, ...]]:
    """The sets of cells that cannot all be mines, given that the line holds so many."""
    if not together:
        yield from (line[at : at + mines] for at in paced(range(len(line) - mines + 1)))
    elif mines > 1:
        # The two ends of a run are fewer than its length apart.
        yield from ((a, b) for at, a in enumerate(line) for b in paced(line[at + mines :]))


@lru_cache(maxsize=4096)
def _ring_rows(is_cell: tuple[bool, ...], mines: int, together: bool) -> frozenset[Bits]:
    """The arrangements that fit. All rings with the same gaps share the answer."""
    ring = range(len(is_cell))
    places = list(compress(ring, is_cell))
    return frozenset(
        bits_of(columns)
        for columns in combinations(range(len(places)), min(mines, len(places) + 1))
        if _is_one_run(ring, [places[n] for n in columns], closed=True) == together
    )
