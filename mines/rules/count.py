"""The number of the classic game."""

from collections.abc import Set

from mines.board.rule import CLASSIC, NumberKind, Reading, Site
from mines.constraints.system import Clue


class PlainCount(NumberKind):
    name = CLASSIC
    letter = "V"
    words = "A number says how many of its cell's neighbours are mines."
    extends_classic = True
    has_a_choice = has_details = False

    def shows(self, site: Site, mines: Set[int]) -> list[Reading]:
        return [Reading(site.mines_in(mines), kind=self.name)]

    def clue(self, site: Site, reading: Reading) -> Clue:
        return Clue(site.name, site.cells, reading.number)
