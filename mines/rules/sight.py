"""Numbers about how far a cell sees along its row and its column. A mine or a hole blocks it."""

import re
from collections.abc import Iterable, Iterator, Sequence, Set
from itertools import chain, takewhile

from mines.board.rule import NumberKind, Reading, Site
from mines.board.shape import Shape
from mines.constraints.parts import Patterns
from mines.constraints.system import Clue
from mines.rules.squares import SIDES, Offsets, OnSquares
from mines.words import plural

_VERTICAL, _HORIZONTAL = SIDES[0::2], SIDES[1::2]


class _OfSight(OnSquares, NumberKind):
    has_a_choice = False

    def cells(self, shape: Shape, at: int) -> Sequence[int]:
        return sorted(chain.from_iterable(_rays(shape, at, SIDES)))


class Sight(_OfSight):
    name = "sight"
    letter = "E"
    words = "A sight number counts itself and the safe cells in sight along its row and column."

    def shows(self, site: Site, mines: Set[int]) -> list[Reading]:
        return [Reading(1 + _seen(site, SIDES, mines), kind=self.name)]

    def clue(self, site: Site, reading: Reading) -> Clue:
        # Seeing as many others as the number is one too many, so no cell further off matters.
        rays = (ray[: reading.number] for ray in _rays(site.shape, site.name, SIDES))
        part = Patterns.of(_clear_views(rays), {reading.number - 1})
        return Clue(site.name, part.cells, None, (part,))

    def asks(self, reading: Reading) -> str:
        return f"must see {plural(reading.number - 1, 'other cell')}"


class SightDifference(_OfSight):
    """The reading's number is signed, and is above 0 if the vertical sight is the longer."""

    name = "sight-difference"
    letter = "E'"
    words = "A sight-difference number sees so many more safe cells along its arrow than across it."

    def shows(self, site: Site, mines: Set[int]) -> list[Reading]:
        number = _seen(site, _VERTICAL, mines) - _seen(site, _HORIZONTAL, mines)
        return [Reading(number, kind=self.name)]

    def clue(self, site: Site, reading: Reading) -> Clue:
        vertical, horizontal = (
            _clear_views(_rays(site.shape, site.name, steps)) for steps in (_VERTICAL, _HORIZONTAL)
        )
        part = Patterns.of(vertical, {reading.number}, minus=horizontal)
        return Clue(site.name, part.cells, None, (part,))

    def text(self, reading: Reading) -> str:
        return (
            f"{abs(reading.number)}{'↕' if reading.number > 0 else '↔'}" if reading.number else "0"
        )

    def parse(self, text: str) -> Reading | None:
        """2↕ may be typed as 2^ or +2, and 2↔ as 2> or -2. A bare 2 could be either."""
        if not re.fullmatch("0|[-+][0-9]+|[0-9]+[↕↔^>]", text):
            return None
        number = int(text.rstrip("↕↔^>"))
        return Reading(-number if text[-1] in "↔>" else number, kind=self.name)

    def asks(self, reading: Reading) -> str:
        if not reading.number:
            return "must see as far along its column as along its row"
        longer, shorter = ("column", "row") if reading.number > 0 else ("row", "column")
        return f"must see {abs(reading.number)} more along its {longer} than along its {shorter}"


def _rays(shape: Shape, at: int, steps: Offsets) -> Iterator[list[int]]:
    """The cells in each direction, nearest first, as far as the edge or a hole."""
    for down, right in steps:
        (row, col), ray = shape.cell(at), list[int]()
        while (cell := shape.index_at((row := row + down, col := col + right))) is not None:
            ray.append(cell)
        yield ray


def _seen(site: Site, steps: Offsets, mines: Set[int]) -> int:
    rays = _rays(site.shape, site.name, steps)
    return sum(len(list(takewhile(lambda at: at not in mines, ray))) for ray in rays)


def _clear_views(rays: Iterable[list[int]]) -> Iterator[dict[int, bool]]:
    """For each cell, the pattern in which it is seen: it is safe, and so is each one before it."""
    return (dict.fromkeys(ray[: n + 1], False) for ray in rays for n in range(len(ray)))
