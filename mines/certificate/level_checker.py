"""Version 2 of the certificate: a level on any shape. The neighbours are worked out here."""

from collections.abc import Sequence
from typing import Any

from mines.certificate.refutation import Fact, Run, Values, is_one_run, is_refuted
from mines.certificate.strict import MOST_CELLS, Refused, field, require

# From a cell to its neighbours, going round. On "hex" these are from an even row.
_KING = (0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1)
_STEPS = {
    "square": _KING,
    "torus": _KING,
    "knight": ((1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)),
    "hex": ((0, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0)),
    "hexcells": ((1, 1), (2, 0), (1, -1), (-1, -1), (-2, 0), (-1, 1)),
}
_WITH_RINGS = ("square", "hex", "hexcells")


class LevelBoard:
    """A cell is known by its number: its place among the tiles, or in reading order."""

    def __init__(self, certificate: dict[str, Any]) -> None:
        self._shape = field(certificate, "shape", str)
        self._places = (
            self._tiles(certificate) if self._shape == "graph" else self._grid(certificate)
        )
        self._numbers = {place: number for number, place in enumerate(self._places)}
        require(0 < len(self._numbers) == len(self._places), "it needs cells, each named once")
        self._edges = (
            [set(self.cells(tile.get("neighbours"))) for tile in certificate["tiles"]]
            if self._shape == "graph"
            else []
        )
        self._mines, shown, silent, loud, self._runs = (
            set(self.cells(certificate.get(key)))
            for key in ("mines", "shown", "unnumbered", "numbered_mines", "runs")
        )
        require(
            loud <= self._mines and silent.isdisjoint(self._mines),
            "a safe cell and a mine are mixed up",
        )
        self._numbered = (set(self._numbers.values()) - self._mines - silent) | loud
        require(self._runs <= self._numbered - loud, "only a numbered safe cell has a run rule")
        require(self._shape in _WITH_RINGS or not self._runs, "this shape has no run rules")
        self._counts = [self._count(count) for count in field(certificate, "counts", list)]
        self._use_total = field(certificate, "use_total", bool)
        self.values = {cell: cell in self._mines for cell in shown}

    def _tiles(self, certificate: dict[str, Any]) -> list[Any]:
        return [field(tile, "name", str) for tile in field(certificate, "tiles", list)]

    def _grid(self, certificate: dict[str, Any]) -> list[Any]:
        require(self._shape in _STEPS, "its shape is unknown")
        self._rows, self._cols = rows, cols = [
            field(certificate, key, int) for key in ("rows", "cols")
        ]
        require(rows > 0 and cols > 0 and rows * cols <= MOST_CELLS, "its size is out of range")
        listed = field(certificate, "holes", list)
        holes = set(map(_place, listed))
        places = [(r, c) for r in range(rows) for c in range(cols) if (r, c) not in holes]
        require(
            len(places) + len(listed) == rows * cols, "a hole is off the board, or listed twice"
        )
        return places

    def cells(self, listed: Any) -> list[int]:
        places = list(map(_place, listed)) if type(listed) is list else [None]
        found = [self._numbers[place] for place in places if place in self._numbers]
        require(len(set(found)) == len(places), "expected a list of distinct cells of the level")
        return found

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
            facts.append(self._fact(range(len(self._places))))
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
        hidden = set(self._numbers.values()) - self.values.keys()
        won = hidden <= self._mines
        require(won == solvable, "the level is solved" if won else "safe cells are still hidden")
        require(not (won and layouts), "a solved level needs no layouts")
        facts = [*map(self._number, self._numbered - hidden), *self._counts]
        # A mine that is forced would show its number, and play might go on from that.
        never_mines, never_safe = hidden, hidden & self._mines & self._numbered
        for number, listed in enumerate(layouts):
            mines = set(self.cells(listed))
            fits = mines - hidden == self._mines - hidden and all(
                _holds(fact, mines) for fact in facts
            )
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

    def _count(self, count: Any) -> Fact:
        has_run, cells = field(count, "run", bool), self.cells(count.get("cells"))
        return self._fact(cells, cells if has_run else None)

    def _number(self, cell: int) -> Fact:
        if self._shape == "graph":
            near = self._edges[cell]
            further = (
                set().union(*(self._edges[other] for other in near))
                if cell in self._mines
                else set()
            )
            return self._fact(sorted((near | further) - {cell}))
        places = self._around(self._places[cell])
        ring = [self._numbers.get(place) for place in places]
        if cell in self._mines:
            places += [far for place in places for far in self._around(place)]
        counted = {self._numbers[place] for place in places if place in self._numbers} - {cell}
        return self._fact(sorted(counted), ring if cell in self._runs else None, is_ring=True)

    def _around(self, place: tuple[int, int]) -> list[tuple[int, int]]:
        row, col = place
        shifted = self._shape == "hex" and row % 2 == 1
        places = [
            (row + down, col + right + (shifted and down != 0))
            for down, right in _STEPS[self._shape]
        ]
        return (
            [(r % self._rows, c % self._cols) for r, c in places]
            if self._shape == "torus"
            else places
        )

    def _fact(
        self, cells: Sequence[int], path: Sequence[int | None] | None = None, is_ring: bool = False
    ) -> Fact:
        mines = len(self._mines.intersection(cells))
        run = Run(path, is_ring, is_one_run(path, is_ring, self._mines)) if path else None
        return Fact(cells, mines, mines, run)


def _place(value: Any) -> str | tuple[int, ...]:
    if type(value) is str:
        return value
    if type(value) is list and list(map(type, value)) == [int, int]:
        return tuple(value)
    raise Refused("a cell is [row, col], or a tile's name")


def _holds(fact: Fact, mines: set[int]) -> bool:
    run = fact.run
    keeps_the_rule = run is None or is_one_run(run.path, run.is_ring, mines) == run.together
    return keeps_the_rule and len(mines.intersection(fact.cells)) == fact.low
