"""Numbers about the walls round a cell: the runs of mines on its ring, which the edge breaks."""

import re
from abc import abstractmethod
from collections.abc import Sequence, Set
from functools import cache

from mines.bits import Bits
from mines.board.rule import NumberKind, Reading, Site
from mines.constraints.parts import Table
from mines.constraints.system import Clue
from mines.rules.squares import OnSquares
from mines.words import listing, plural

Lengths = tuple[int, ...]


class _OfWalls(OnSquares, NumberKind):
    has_a_choice = False

    @abstractmethod
    def reading_of(self, walls: Lengths) -> Reading: ...

    def shows(self, site: Site, mines: Set[int]) -> list[Reading]:
        return [self.reading_of(_walls([at in mines for at in site.shape.ring(site.name)]))]

    def clue(self, site: Site, reading: Reading) -> Clue:
        ring = site.shape.ring(site.name)
        rows = _rows(self, tuple([at is not None for at in ring]), reading)
        table = Table(tuple([at for at in ring if at is not None]), rows)
        return Clue(site.name, site.cells, None, (table,))


class Walls(_OfWalls):
    """The reading's number is all of the mines, and its detail the length of each wall."""

    name = "walls"
    letter = "W"
    words = "A walls number lists the lengths of the runs of mines round it, shortest first."

    def reading_of(self, walls: Lengths) -> Reading:
        return Reading(sum(walls), walls, self.name)

    def text(self, reading: Reading) -> str:
        return ",".join(map(str, _lengths(reading))) or "0"

    def parse(self, text: str) -> Reading | None:
        """The lengths may be in any order, and be joined by + where a comma would part cells."""
        if not re.fullmatch("0|[1-8]([,+][1-8])*", text):
            return None
        return self.reading_of(tuple(sorted(map(int, re.findall("[1-8]", text)))))

    def asks(self, reading: Reading) -> str:
        walls = _lengths(reading)
        runs = "runs" if len(walls) > 1 else "one run"
        return f"needs {runs} of {listing(walls)}" if walls else "has no mine round it"


class WallCount(_OfWalls):
    name = "wall-count"
    letter = "P"
    words = "A wall-count number says how many runs of mines lie round it."

    def reading_of(self, walls: Lengths) -> Reading:
        return Reading(len(walls), kind=self.name)

    def asks(self, reading: Reading) -> str:
        return f"needs {plural(reading.number, 'run')} of mines"


class LongestWall(_OfWalls):
    name = "longest-wall"
    letter = "W'"
    words = "A longest-wall number is the length of the longest run of mines round it."

    def reading_of(self, walls: Lengths) -> Reading:
        return Reading(max(walls, default=0), kind=self.name)

    def asks(self, reading: Reading) -> str:
        return f"needs its longest run to have {plural(reading.number, 'mine')}"


def _lengths(reading: Reading) -> Lengths:
    return reading.detail if isinstance(reading.detail, tuple) else ()


def _walls(ring: Sequence[bool]) -> Lengths:
    lengths = [0]
    for is_mine in ring:
        if is_mine:
            lengths[-1] += 1
        else:
            lengths.append(0)
    if len(lengths) > 1:  # the ring closes, so its last run goes on into its first
        lengths[0] += lengths.pop()
    return tuple(sorted(filter(None, lengths)))


@cache
def _rows(kind: _OfWalls, is_cell: tuple[bool, ...], reading: Reading) -> frozenset[Bits]:
    """The arrangements that show a reading. All rings with the same gaps share the answer."""
    return frozenset(
        row for row, walls in enumerate(_every_ring(is_cell)) if kind.reading_of(walls) == reading
    )


@cache
def _every_ring(is_cell: tuple[bool, ...]) -> list[Lengths]:
    columns = [sum(is_cell[:place]) if there else None for place, there in enumerate(is_cell)]
    rows = range(1 << sum(is_cell))
    return [_walls([n is not None and bool(row >> n & 1) for n in columns]) for row in rows]
