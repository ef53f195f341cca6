"""Keeping up with a game by the fast rules, which spares most clicks a look at the whole board."""

from collections.abc import Collection

from mines.bits import indices
from mines.board.truth import Truth
from mines.constraints.rules import Worksheet
from mines.deadline import Deadline


class Watch:
    """The truth only supplies the numbers of the cells that the player has opened."""

    def __init__(self, truth: Truth, opened: Collection[int]) -> None:
        self._truth, self._sheet = truth, Worksheet()
        self._undecided = set(indices(truth.shape.full & ~(truth.shown & truth.mines)))
        self.saw([*opened, *truth.plan.count_names])

    def saw(self, opened: Collection[int]) -> None:
        sheet, never = self._sheet, Deadline()
        sheet.decide(self._undecided.intersection(opened), False)
        self._undecided.difference_update(opened)
        for clue in self._truth.clues(opened, self._undecided):
            sheet.add(clue)
        sheet.run_singles(never)
        while sheet.take_a_pair(never):
            sheet.run_singles(never)
        self._undecided.difference_update(sheet.take_news())

    def has_proved_safe(self, cells: Collection[int]) -> bool:
        return self._sheet.safe.issuperset(cells)
