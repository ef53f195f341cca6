"""Version 2 of the certificate: a level on any shape."""

from collections.abc import Callable, Sequence
from typing import Any

from mines.certificate.outline import Outline
from mines.certificate.refutation import Fact, Run, Values, is_one_run, is_refuted
from mines.certificate.strict import field, require

_WITH_RINGS = ("square", "hex", "hexcells")


class LevelBoard:
    """A cell is known by its number in the `outline`."""

    def __init__(self, certificate: dict[str, Any]) -> None:
        self.outline = outline = Outline(certificate)
        self.cells = outline.cells
        self._mines, shown, silent, loud, self._runs = (
            set(self.cells(certificate.get(key)))
            for key in ("mines", "shown", "unnumbered", "numbered_mines", "runs")
        )
        require(
            loud <= self._mines and silent.isdisjoint(self._mines),
            "a safe cell and a mine are mixed up",
        )
        self._numbered = (set(outline.every_cell) - self._mines - silent) | loud
        require(self._runs <= self._numbered - loud, "only a numbered safe cell has a run rule")
        require(outline.shape in _WITH_RINGS or not self._runs, "this shape has no run rules")
        self._counts = [self._count(count) for count in field(certificate, "counts", list)]
        self._use_total = field(certificate, "use_total", bool)
        self.values = {cell: cell in self._mines for cell in shown}

    def facts(self, step: Any) -> list[Fact]:
        """What a step's clues, then its counts, and then the total say."""
        clues, counts = self.cells(step.get("clues")), field(step, "counts", list)
        require(
            all(cell in self.values and cell in self._numbered for cell in clues),
            "one of its clues shows no number yet",
        )
        require(
            all(type(n) is int and 0 <= n < len(self._counts) for n in counts),
            "one of its counts is not told",
        )
        facts = [*map(self._number, clues), *(self._counts[n] for n in counts)]
        if field(step, "uses_total", bool):
            require(self._use_total, "it uses the total, which the claim rules out")
            facts.append(self._fact(self.outline.every_cell))
        return facts

    def claims(self, step: Any) -> list[tuple[int, bool]]:
        return [
            (cell, key == "mines")
            for key in ("safe", "mines")
            for cell in self.cells(step.get(key))
        ]

    def values_in(self, facts: Sequence[Fact]) -> Values:
        return {
            cell: self.values[cell] for fact in facts for cell in fact.cells if cell in self.values
        }

    def take(self, step: Any) -> None:
        proofs, facts = field(step, "proofs", list), self.facts(step)
        claims, values = self.claims(step), self.values_in(facts)
        require(
            claims and len(proofs) == len(claims), "it must decide cells, with a proof for each"
        )
        for (cell, is_mine), proof in zip(claims, proofs, strict=True):
            require(cell not in self.values, "it must decide hidden cells")
            require(
                is_refuted(facts, values | {cell: not is_mine}, proof, self.cells),
                "its clues do not force its cells",
            )
            self.values[cell] = values[cell] = is_mine

    def finish(self, solvable: bool, layouts: list[Any]) -> None:
        hidden = set(self.outline.every_cell) - self.values.keys()
        won = hidden <= self._mines
        require(won == solvable, "the level is solved" if won else "safe cells are still hidden")
        require(not (won and layouts), "a solved level needs no layouts")
        meets_the_clues = self._layout_test()
        # A mine that is forced would show its number, and play might go on from that.
        never_mines, never_safe = hidden, hidden & self._mines & self._numbered
        for number, listed in enumerate(layouts):
            mines = set(self.cells(listed))
            fits = mines - hidden == self._mines - hidden and meets_the_clues(mines)
            require(fits, f"layout {number} does not fit the clues")
            require(
                not self._use_total or len(mines) == len(self._mines),
                f"layout {number} does not fit the total",
            )
            never_mines, never_safe = never_mines - mines, never_safe & mines
        require(won or not never_mines, "some hidden cell is a mine in none of the layouts")
        require(
            won or not never_safe, "some hidden mine with a number is safe in none of the layouts"
        )

    def _layout_test(self) -> Callable[[set[int]], bool]:
        """Whether a layout meets every count, and every number that has been shown."""
        facts = [*map(self._number, self._numbered & self.values.keys()), *self._counts]
        return lambda mines: all(_holds(fact, mines) for fact in facts)

    def _count(self, count: Any) -> Fact:
        has_run, cells = field(count, "run", bool), self.cells(count.get("cells"))
        return self._fact(cells, cells if has_run else None)

    def _number(self, cell: int) -> Fact:
        if cell in self._mines:
            return self._fact(self.outline.within_two(cell))
        ring = self.outline.ring(cell) if cell in self._runs else None
        return self._fact(self.outline.near(cell), ring, is_ring=True)

    def _fact(
        self, cells: Sequence[int], path: Sequence[int | None] | None = None, is_ring: bool = False
    ) -> Fact:
        mines = len(self._mines.intersection(cells))
        run = Run(path, is_ring, is_one_run(path, is_ring, self._mines)) if path else None
        return Fact(cells, mines, mines, run)


def _holds(fact: Fact, mines: set[int]) -> bool:
    run = fact.run
    keeps_the_rule = run is None or is_one_run(run.path, run.is_ring, mines) == run.together
    return keeps_the_rule and len(mines.intersection(fact.cells)) == fact.low
