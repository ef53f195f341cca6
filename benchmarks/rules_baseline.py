"""The plain way to verify a level under rules: CP-SAT, asked about one cell at a time.

The rules are stated here afresh, in CP-SAT's own terms, so the answers are a check on ours. Like
our verifier, it asks only about cells that are really safe, and keeps each rival layout until a
new number rules it out.
"""

from functools import cache
from itertools import product
from time import process_time

from ortools.sat.python import cp_model

LIMIT = 3  # CPU seconds for one level

RING = (-1, -1), (-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1)
SIDES = RING[1::2]
CROSS = SIDES + tuple((2 * down, 2 * right) for down, right in SIDES)
BLOCK = (0, 0), (0, 1), (1, 0), (1, 1)
THREES = [((0, 0), (down, right), (2 * down, 2 * right)) for down, right in RING[:4]]


def around(cell, steps):
    return [(cell[0] + down, cell[1] + right) for down, right in steps]


def walls(ring):
    """The lengths of the runs of mines in a ring of bools."""
    text = "".join("*" if is_mine else " " for is_mine in ring)
    gap = text.find(" ") + 1
    return sorted(map(len, (text[gap:] + text[:gap]).split()))


@cache
def rings_with(lengths):
    return [ring for ring in product((0, 1), repeat=len(RING)) if tuple(walls(ring)) == lengths]


def pieces(mines):
    left, found = set(mines), []
    while left:
        found.append(piece := [left.pop()])
        for cell in piece:
            fresh = left.intersection(around(cell, RING))
            left -= fresh
            piece += fresh
    return found


def plain_verify(level):
    """Whether the level is no-guess, or None if the time ran out."""
    try:
        return Baseline(level).is_solvable()
    except TimeoutError:
        return None


class Baseline:
    """One game on a level of squares that tells its total. The model grows as cells open."""

    def __init__(self, level):
        self.end = process_time() + LIMIT
        self.mines, self.low, self.shown = level.mines, level.low, level.shown
        self.kinds = {cell: kind for kind, cells in level.numbers.items() for cell in cells}
        self.model, self.solver = cp_model.CpModel(), cp_model.CpSolver()
        self.mine = {cell: self.model.new_bool_var("") for cell in sorted(level.cells)}
        self.model.add(sum(self.mine.values()) == len(self.mines))
        self.rivals, self.must_connect = [], False
        for rule in level.rules:
            getattr(self, rule.replace("-", "_"))()
        # The calls are many and small, so they are quicker without what prepares for a hard one.
        options = self.solver.parameters
        options.num_workers, options.cp_model_presolve = 1, False
        options.linearization_level = options.cp_model_probing_level = options.symmetry_level = 0

    def is_solvable(self):
        for cell in sorted(self.shown):
            self.open(cell)
        hidden = sorted(self.mine.keys() - self.mines - self.shown)
        while hidden:
            if (cell := next(filter(self.is_forced_safe, hidden), None)) is None:
                return False
            hidden.remove(cell)
            self.open(cell)
        return True

    def is_forced_safe(self, cell):
        if any(cell in rival for rival in self.rivals):
            return False
        self.model.clear_assumptions()
        self.model.add_assumption(self.mine[cell])
        while self.has_a_layout():
            layout = {at for at, mine in self.mine.items() if self.solver.value(mine)}
            if not self.cut_off(layout):
                self.rivals.append(layout)
                return False
        return True

    def has_a_layout(self):
        while (left := self.end - process_time()) > 0:
            self.solver.parameters.max_time_in_seconds = left
            if (status := self.solver.solve(self.model)) != cp_model.UNKNOWN:
                return status != cp_model.INFEASIBLE
        raise TimeoutError

    def open(self, cell):
        self.model.add(self.mine[cell] == (cell in self.mines))
        if cell in self.kinds:
            fits = getattr(self, self.kinds[cell])(cell)
            self.rivals = list(filter(fits, self.rivals))

    def among(self, cells):
        return [self.mine[cell] for cell in cells if cell in self.mine]

    def windows(self, *shapes):
        placed = (around(cell, steps) for cell in self.mine for steps in shapes)
        return [cells for cells in placed if all(cell in self.mine for cell in cells)]

    # Board rules.

    def quad(self):
        for block in self.windows(BLOCK):
            self.model.add_bool_or(self.among(block))

    def no_triplet(self):
        for three in self.windows(*THREES):
            self.model.add_bool_or([~mine for mine in self.among(three)])

    def dominoes(self):
        for cell, mine in self.mine.items():
            self.model.add(sum(self.among(around(cell, SIDES))) == 1).only_enforce_if(mine)

    def triplets(self):
        ways = {cell: [~mine] for cell, mine in self.mine.items()}
        for three in self.windows(*THREES):
            is_full = self.model.new_bool_var("")
            self.model.add_bool_and(self.among(three)).only_enforce_if(is_full)
            for cell in three:
                ways[cell].append(is_full)
        for clause in ways.values():
            self.model.add_bool_or(clause)

    def connected(self):
        """Cuts are added as layouts fall apart, which is far quicker than a depth for each mine."""
        self.must_connect = True

    def cut_off(self, layout):
        """Ban each piece of a layout that is in several, and say whether it is."""
        apart = pieces(layout) if self.must_connect else []
        if len(apart) <= 1:
            return False
        for piece in apart:  # it is too small to hold the total, so a mine must lead out of it
            wall = self.among(sorted({at for cell in piece for at in around(cell, RING)} - layout))
            for mine in self.among(piece):
                self.model.add_bool_or([~mine, *wall])
        return True

    # Kinds of number. Each adds its clue, and returns a test of whether a layout fits it.

    def count(self, cell, steps=RING):
        cells = around(cell, steps)
        return self.sum_in(cells, [len(self.mines.intersection(cells))])

    def cross(self, cell):
        return self.count(cell, CROSS)

    def liar(self, cell):
        cells = around(cell, RING)
        count = len(self.mines.intersection(cells))
        shown = count - 1 if count and cell in self.low else count + 1
        return self.sum_in(cells, [shown - 1, shown + 1])

    def sum_in(self, cells, values):
        domain = cp_model.Domain.from_values(values)
        self.model.add_linear_expression_in_domain(sum(self.among(cells)), domain)
        return lambda mines: len(mines.intersection(cells)) in values

    def walls(self, cell):
        ring = around(cell, RING)
        lengths = walls([at in self.mines for at in ring])
        columns = [self.mine.get(at, 0) for at in ring]
        self.model.add_allowed_assignments(columns, rings_with(tuple(lengths)))
        return lambda mines: walls([at in mines for at in ring]) == lengths
