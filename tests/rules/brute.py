"""Small random levels with `quad` and `liar`, and their brute force. It imports nothing of ours.

Under quad, every 2x2 block that is wholly on the board has a mine. A liar shows one more or one
less than the mines round it, and never the count.
"""

from functools import cached_property
from itertools import product

from tests.levels.brute import Model
from tests.truth_table import TruthTable

VARIANTS = ("quad", "liar", "quad+liar", "mixed", "quad+mixed")
"""In a mixed level, some numbers are liars and the others are plain counts."""

_MOST_HIDDEN = 8


class Variant(Model):
    """It takes the neighbours of each shape from `Model`."""

    def __init__(self, rng, variant):
        self.has_quad = "quad" in variant
        others = [] if self.has_quad else ["hex", "torus", "knight"]
        self.shape = rng.choice(["square", "square", *others])
        self.rows, self.cols = rng.randint(2, 4), rng.randint(2, 4)
        self.places = list(product(range(self.rows), range(self.cols)))
        self.holes = set(rng.sample(self.places, rng.choice([0, 0, 1, 2])))
        self.cells = [cell for cell in self.places if cell not in self.holes]
        self.mines = self.some(rng, rng.choice([0.1, 0.3]))
        for block in self.blocks.values():
            if self.mines.isdisjoint(block):
                self.mines.add(rng.choice(block))
        hidden = min(rng.randint(3, _MOST_HIDDEN), len(self.cells))
        self.shown = set(self.cells) - set(rng.sample(self.cells, hidden))
        self.numbered = self.some(rng, rng.choice([0.6, 1])) - self.mines
        self.is_mixed = "mixed" in variant
        share = 0.5 if self.is_mixed else 1 if "liar" in variant else 0
        self.liars = self.some(rng, share) & self.numbered
        self.low = self.some(rng, 0.5) & self.liars
        shares = {"total": 0.6, "rows": 0.2, "cols": 0.1}
        self.told = [word for word, share in shares.items() if rng.random() < share]
        self.groups = {"red": self.some(rng, 0.5)} if rng.random() < 0.2 else {}

    def arguments(self):
        """Those of `Level`."""
        numbers = {"liar": self.liars} if self.is_mixed else "liar" if self.liars else "count"
        return {
            "rows": self.rows,
            "cols": self.cols,
            "mines": self.mines,
            "shape": self.shape,
            "holes": self.holes,
            "shown": self.shown,
            "unnumbered": set(self.cells) - self.mines - self.numbered,
            "told": self.told,
            "groups": self.groups,
            "rules": ["quad"] if self.has_quad else [],
            "numbers": numbers,
            "low": self.low,
        }

    @cached_property
    def blocks(self):
        blocks = {(r, c): list(product((r, r + 1), (c, c + 1))) for r, c in self.cells}
        return {
            f"the 2x2 block at {corner}": block
            for corner, block in blocks.items()
            if self.has_quad and set(block) <= set(self.cells)
        }

    def shows(self, cell):
        count = len(self.mines.intersection(self.ring(cell)))
        if cell not in self.liars:
            return count
        return count - 1 if cell in self.low and count else count + 1

    @cached_property
    def facts(self):
        """A number is named by its cell, and anything else by the words that a step has for it."""
        counts = {f"the {name} tiles": cells for name, cells in self.groups.items()}
        for axis, (word, name) in enumerate([("rows", "row"), ("cols", "column")]):
            for cell in self.cells if word in self.told else ():
                counts.setdefault(f"{name} {cell[axis]}", set()).add(cell)
        if "total" in self.told:
            counts["total"] = set(self.cells)
        facts = {name: _holds(cells, {len(cells & self.mines)}) for name, cells in counts.items()}
        facts |= {name: _holds(block, {1, 2, 3, 4}) for name, block in self.blocks.items()}
        for cell in sorted(self.numbered):
            n = self.shows(cell)
            facts[cell] = _holds(self.ring(cell), {n - 1, n + 1} if cell in self.liars else {n})
        return facts

    @cached_property
    def table(self):
        hidden = [cell for cell in self.cells if cell not in self.shown]
        return TruthTable(hidden, self.facts, known=self.mines & self.shown)

    def known(self, decided, use_total=True):
        """The facts that a player has once these cells are decided."""
        names = [name for name in self.facts if isinstance(name, str) or name in decided]
        return [name for name in names if use_total or name != "total"]

    def given(self, decided):
        return {cell: cell in self.mines for cell in decided - self.shown}

    def fitting(self, decided, use_total=True):
        return self.table.fitting(self.known(decided, use_total), self.given(decided))


def _holds(cells, counts):
    return lambda mines: len(mines.intersection(cells)) in counts
