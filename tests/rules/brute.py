"""Small random levels with rules, and their brute force. It imports nothing of ours."""

from copy import copy
from functools import cached_property
from itertools import cycle, product

from tests.levels.brute import Model
from tests.rules.meanings import BOARD_RULES, KINDS, ON_ANY_SHAPE
from tests.truth_table import TruthTable, subsets

VARIANTS = (*BOARD_RULES, *(kind for kind in KINDS if kind != "count"), "mixed")
"""A board rule comes with any kind of number. A mixed level has three kinds, and any board rule."""

_MOST_HIDDEN = 8


class Board(Model):
    """Squares with no mines yet."""

    def __init__(self, rows, cols, holes):
        self.shape, self.rows, self.cols, self.holes = "square", rows, cols, holes
        self.cells = [cell for cell in product(range(rows), range(cols)) if cell not in holes]

    def layouts(self, rule):
        facts = BOARD_RULES[rule](self).values()
        return [mines for mines in subsets(self.cells) if all(holds(mines) for holds in facts)]


class Variant(Model):
    """It takes the neighbours of each shape from `Model`. `variant` may join names with +."""

    def __init__(self, rng, variant):
        names = variant.split("+")
        self.rules = [name for name in names if name in BOARD_RULES]
        kinds = [name for name in names if name in KINDS]
        kinds = kinds or [rng.choice(["count", rng.choice(list(KINDS))])]
        if variant == "mixed":
            self.rules = rng.sample(list(BOARD_RULES), rng.randint(0, 1))
            kinds = rng.sample(list(KINDS), 3)
        others = ["hex", "torus", "knight"] if {*self.rules, *kinds} <= ON_ANY_SHAPE else []
        self.shape = rng.choice(["square", "square", *others])
        while not self._lays_mines(rng):
            pass
        hidden = min(rng.randint(3, _MOST_HIDDEN), len(self.cells))
        self.shown = set(self.cells) - set(rng.sample(self.cells, hidden))
        self.numbered = self.some(rng, rng.choice([0.6, 1])) - self.mines
        self.kinds = {cell: rng.choice(kinds) for cell in sorted(self.numbered)}
        self.liars = {cell for cell, kind in self.kinds.items() if kind == "liar"}
        self.low = self.some(rng, 0.5) & self.liars
        shares = {"total": 0.6, "rows": 0.2, "cols": 0.1}
        self.told = [word for word, share in shares.items() if rng.random() < share]
        self.groups = {"red": self.some(rng, 0.5)} if rng.random() < 0.2 else {}

    def _lays_mines(self, rng):
        """Draw a board, and look for a layout on it that obeys the rules."""
        self.rows, self.cols = rng.randint(2, 4), rng.randint(2, 5)
        self.places = list(product(range(self.rows), range(self.cols)))
        self.holes = set(rng.sample(self.places, rng.choice([0, 0, 1, 2])))
        self.cells = [cell for cell in self.places if cell not in self.holes]
        demands = self.demands
        for _ in range(100):
            self.mines = self.some(rng, rng.choice([0.2, 0.3, 0.5]))
            if all(holds(self.mines) for _, holds in demands):
                return True
        return False

    @property
    def demands(self):
        return [fact for rule in self.rules for fact in BOARD_RULES[rule](self).items()]

    @classmethod
    def of(cls, level):
        """The model of a level that was made elsewhere."""
        model = cls.__new__(cls)
        for name in "shape", "rows", "cols", "holes", "mines", "shown", "low", "told", "groups":
            setattr(model, name, getattr(level, name))
        model.rules, model.cells = level.rules, sorted(level.cells)
        model.kinds = {cell: kind for kind, cells in level.numbers.items() for cell in cells}
        model.numbered, model.liars = set(model.kinds), level.numbers.get("liar", set())
        return model

    def facing(self, mines, decided):
        """The level as it might be, with other mines that fit what the player has seen.

        A mine that is now safe shows one of the level's kinds of number.
        """
        other, kinds = copy(self), cycle(sorted({*self.kinds.values()}))
        other.kinds = dict(zip(sorted(self.mines), kinds, strict=False)) | self.kinds
        other.mines, other.numbered = mines, other.kinds.keys() - mines
        other.liars = {cell for cell, kind in other.kinds.items() if kind == "liar"}
        del other.facts, other.table
        other.facts |= {name: self.facts[name] for name in self.known(decided)}
        return other

    def arguments(self):
        """Those of `Level`."""
        numbers = {}
        for cell, kind in self.kinds.items():
            numbers.setdefault(kind, []).append(cell)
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
            "rules": self.rules,
            "numbers": numbers,
            "low": self.low,
        }

    def _value(self, cell, mines):
        return KINDS[self.kinds[cell]](self, cell, mines)

    def shows(self, cell):
        """Of a walls number, its sum."""
        value = self._value(cell, self.mines)
        if cell in self.liars:
            return value - 1 if cell in self.low and value else value + 1
        return sum(value) if self.kinds[cell] == "walls" else value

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
        for name, holds in self.demands:  # two rules may have the same words for a place
            facts[name if name not in facts else f"{name} again"] = holds
        return facts | {cell: self._number_fact(cell) for cell in sorted(self.numbered)}

    def _number_fact(self, cell):
        real, n = self._value(cell, self.mines), self.shows(cell)
        allowed = [n - 1, n + 1] if cell in self.liars else [real]
        return lambda mines: self._value(cell, mines) in allowed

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
