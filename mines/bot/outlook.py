"""The chances in a position, and in the positions that one more fact would lead to."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from math import exp, log

from mines.bits import Bits, bits_of, first, indices
from mines.constraints.count import MEMORY_BUDGET, Tally, tally
from mines.constraints.system import Clue, Impossible, System, cells_of, components_of, distinct
from mines.constraints.tactics import apply_tactics
from mines.constraints.weigh import Odds
from mines.deadline import Allowance, Deadline
from mines.solve.probabilities import as_float


class Outlook:
    """The chances in a system. `given` counts again only the components that new clues touch."""

    def __init__(
        self,
        system: System,
        density: Fraction,
        deadline: Deadline,
        tallies: dict[tuple[Clue, ...], Tally] | None = None,
    ) -> None:
        self.system, self.free = system, system.free()
        self._density, self._deadline = density, Allowance(deadline, MEMORY_BUDGET)
        self._tallies = {} if tallies is None else tallies
        self._components = [
            (clues, cells_of(clues), self._tally(clues))
            for clues in components_of(distinct(system.clues))
        ]
        self.odds = self._weigh([one for *_, one in self._components], self.free, system.mines)
        self.free_risk = as_float(*self.odds.free_chance)
        self.risks = {
            cell: as_float(mine, whole)
            for cells, mine, whole in self.odds.chances()
            for cell in cells
        }
        """The chance of a mine, for each cell that touches a clue."""

    def risk(self, cell: int) -> float:
        return self.risks.get(cell, self.free_risk)

    def safest(self) -> int:
        cells = [*self.risks, first(self.free)] if self.free else self.risks
        return min(cells, key=self.risk)

    def certain_mines(self) -> set[int]:
        mines = {cell for cell, risk in self.risks.items() if risk == 1}
        return mines.union(indices(self.free)) if self.free_risk == 1 else mines

    def given(self, facts: Sequence[Clue]) -> "Future | None":
        """What follows if these clues hold too. None if they cannot."""
        touched = cells_of(facts)
        clues, tallies = list(facts), []
        for own, cells, counted in self._components:
            if cells.isdisjoint(touched):
                tallies.append(counted)
            else:
                clues += own
        free = self.free & ~bits_of(touched)
        try:
            safe, mines, rest = apply_tactics(
                System(clues, self.system.hidden, self.system.mines), self._deadline, pairs=False
            )
            tallies += map(self._tally, components_of(distinct(rest.clues)))
            odds = self._weigh(tallies, free, rest.mines)
        except Impossible:
            return None
        gain = odds.log_weight - self.odds.log_weight
        if rest.mines is None:  # the mines that the tactics took out still weigh by the density
            mine, whole = self._density.as_integer_ratio()
            gain += len(mines) * (log(mine) - log(whole - mine))
        return Future(exp(gain), safe, odds, free)

    def after(self, cell: int, near: tuple[int, ...], number: int) -> "Outlook":
        """Once the cell has shown a number that it can. Cells that are then safe are still shut."""
        clues = [*self.system.clues, Clue(cell, near, number)]
        system = self.system._replace(clues=clues).without({cell}, set())
        _, mines, _ = apply_tactics(system, self._deadline, pairs=False)
        return Outlook(system.without(set(), mines), self._density, self._deadline, self._tallies)

    def _tally(self, clues: list[Clue]) -> Tally:
        key = tuple(clues)
        if key not in self._tallies:
            self._tallies[key] = tally(clues, self._deadline)
        return self._tallies[key]

    def _weigh(self, tallies: list[Tally], free: Bits, mines: int | None) -> Odds:
        return Odds(tallies, free.bit_count(), mines, self._density, self._deadline)


@dataclass
class Future:
    """One way that things may turn out, and its chance."""

    chance: float
    safe: set[int]
    odds: Odds
    free: Bits

    @cached_property
    def least_risks(self) -> tuple[float, float]:
        """The risks of the two safest groups of cells. They are 0 if no guess is due."""
        if len(self.safe) > 1:  # a safe cell besides the one that was opened
            return 0, 0
        risks = [as_float(mine, whole) for _, mine, whole in self.odds.chances()]
        if self.free:
            risks.append(as_float(*self.odds.free_chance))
        least = sorted(risk for risk in risks if risk < 1)[:2] or [0]
        return least[0], least[-1]
