"""Numbers that weigh the mines on dark cells differently. A cell is dark if row + col is odd."""

from collections.abc import Set
from typing import ClassVar

from mines.board.rule import NumberKind, Reading, Site
from mines.board.shape import Shape
from mines.constraints.parts import Sum
from mines.constraints.system import Clue
from mines.rules.squares import OnSquares


def is_dark(shape: Shape, at: int) -> bool:
    return sum(shape.place(at)) % 2 == 1


class _Weighed(OnSquares, NumberKind):
    """It shows the size of a sum, in which a mine on a light cell weighs 1."""

    dark_weight: ClassVar[int]
    has_a_choice = False
    uses_dark_cells = True

    def shows(self, site: Site, mines: Set[int]) -> list[Reading]:
        weights = (self._weight(site, at) for at in site.cells if at in mines)
        return [Reading(abs(sum(weights)), kind=self.name)]

    def clue(self, site: Site, reading: Reading) -> Clue:
        weights = [self._weight(site, at) for at in site.cells]
        part = Sum.of(site.cells, {reading.number, -reading.number}, weights)
        return Clue(site.name, site.cells, None, (part,))

    def _weight(self, site: Site, at: int) -> int:
        return self.dark_weight if is_dark(site.shape, at) else 1


class DarkDouble(_Weighed):
    name = "dark-double"
    letter = "M"
    words = "A dark-double number counts the mines round it, and each on a dark cell twice."
    dark_weight = 2

    def asks(self, reading: Reading) -> str:
        return f"needs mines worth {reading.number}, where a dark one is worth 2"


class Difference(_Weighed):
    name = "difference"
    letter = "N"
    words = "A difference number is the gap between the dark mines and the light mines round it."
    dark_weight = -1

    def asks(self, reading: Reading) -> str:
        if not reading.number:
            return "needs as many dark mines as light ones"
        return f"needs its dark and light mines to differ by {reading.number}"
