"""Numbers that are always wrong by one."""

from collections.abc import Set

from mines.board.rule import NumberKind, Reading, Site
from mines.constraints.parts import Sum
from mines.constraints.system import Clue


class Liar(NumberKind):
    name = "liar"
    letter = "L"
    words = "A number with ~ is one more or one less than the mines round it."

    def shows(self, site: Site, mines: Set[int]) -> list[Reading]:
        count = site.mines_in(mines)
        return [Reading(lie, kind=self.name) for lie in (count - 1, count + 1) if lie >= 0]

    def clue(self, site: Site, reading: Reading) -> Clue:
        counts = reading.number - 1, reading.number + 1
        return Clue(site.name, site.cells, None, (Sum.of(site.cells, counts),))

    def text(self, reading: Reading) -> str:
        return f"~{reading.number}"

    def parse(self, text: str) -> Reading | None:
        return super().parse(text.removeprefix("~"))

    @property
    def tag(self) -> str:
        return ""

    def called(self, reading: Reading, place: str) -> str:
        return f"the liar's {reading.number} at {place}"
