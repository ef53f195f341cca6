"""What a player of a level knows, as play goes on."""

from collections.abc import Collection

from mines.bits import indices
from mines.board.level import Level
from mines.constraints.system import System
from mines.constraints.tactics import Worksheet
from mines.deadline import Deadline, paced


class Knowledge:
    """The clues that have been seen, on a worksheet. The level only supplies their numbers."""

    def __init__(self, level: Level) -> None:
        """Begin with what is told, and with no cell shown."""
        self._level, every_cell = level, level.plan.shape.full
        self.undecided = set(paced(indices(every_cell)))
        told = list(level.told_clues(self.undecided))
        self.sheet = Worksheet(System(told, every_cell, level.total))

    def see(self, cells: Collection[int]) -> None:
        """Open or mark these cells, and read their numbers."""
        if fresh := self.undecided.intersection(cells):
            self.undecided -= fresh
            if mines := self._level.mine_set & fresh:
                self.sheet.decide(mines, is_mine=True)
                fresh -= mines
            if fresh:
                self.sheet.decide(fresh, is_mine=False)
        if not self._level.silent.issuperset(cells):
            for clue in self._level.clues(cells, self.undecided):
                self.sheet.add(clue)

    def work_out(self, deadline: Deadline) -> list[int]:
        """Some cells that the tactics decide, whose numbers are not read. Empty if they stall."""
        self.sheet.run_singles(deadline)
        news = [cell for cell in self.sheet.take_news() if cell in self.undecided]
        if not news and self.sheet.take_a_pair(deadline):
            news = self.sheet.take_news()
        self.undecided.difference_update(news)
        return news
