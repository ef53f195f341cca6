"""Brute force, written from the rules of the game. It imports nothing from `mines`."""

from fractions import Fraction
from functools import cache
from itertools import combinations, product


def cells(rows, cols):
    return list(product(range(rows), range(cols)))


def around(cell):
    r, c = cell
    return {(r + i, c + j) for i in (-1, 0, 1) for j in (-1, 0, 1)} - {cell}


def number(cell, mines):
    return sum(near in mines for near in around(cell))


def flood(rows, cols, mines, start):
    opened, stack = set(), [start]
    while stack:
        cell = stack.pop()
        if cell not in opened and 0 <= cell[0] < rows and 0 <= cell[1] < cols:
            opened.add(cell)
            if not number(cell, mines):
                stack += around(cell)
    return opened


def field_of(rows, cols, mines, opened, known=()):
    return [
        [
            number((r, c), mines) if (r, c) in opened else 9 if (r, c) in known else -1
            for c in range(cols)
        ]
        for r in range(rows)
    ]


def where(field, *values):
    return {(r, c) for r, row in enumerate(field) for c, value in enumerate(row) if value in values}


def layouts(field, total=None, only=None):
    """Every set of mines that fits. With `only`, the other clues are ignored."""
    hidden, known = sorted(where(field, -1)), frozenset(where(field, 9))
    clues = [
        (around(c), field[c[0]][c[1]]) for c in (where(field, *range(9)) if only is None else only)
    ]
    sizes = [n for n in range(len(hidden) + 1) if total in (None, n + len(known))]
    choices = (known.union(chosen) for size in sizes for chosen in combinations(hidden, size))
    return [mines for mines in choices if all(len(near & mines) == n for near, n in clues)]


def forced(field, total=None, only=None):
    """The safe cells and the mines, or None if no layout fits."""
    fitting, hidden = layouts(field, total, only), where(field, -1)
    if not fitting:
        return None
    return hidden.difference(*fitting), hidden.intersection(*fitting)


def chances(field, total=None, density=None):
    odds = 1 if total is not None else density / (1 - density)
    weights = {mines: Fraction(odds) ** len(mines) for mines in layouts(field, total)}
    whole = sum(weights.values())
    return {
        c: sum(w for mines, w in weights.items() if c in mines) / whole for c in where(field, -1)
    }


def play(rows, cols, mines, start, use_total):
    """The cells that perfect play opens without guessing."""
    opened = flood(rows, cols, mines, start)
    total = len(mines) if use_total else None
    while safe := forced(field_of(rows, cols, mines, opened), total)[0]:
        opened = opened.union(*(flood(rows, cols, mines, cell) for cell in safe))
    return opened


def game_tree(field, total):
    """For each hidden cell, how many layouts best play wins after opening it. Nothing is pruned."""
    hidden = frozenset(where(field, -1))

    def after(cell, fitting, unopened):
        outcomes = {}
        for mines in fitting:
            if cell not in mines:
                outcomes.setdefault(number(cell, mines), set()).add(mines)
        return sum(best(frozenset(group), unopened - {cell}) for group in outcomes.values())

    @cache
    def best(fitting, unopened):
        if all(unopened <= mines for mines in fitting):
            return len(fitting)
        return max(after(cell, fitting, unopened) for cell in unopened)

    return {cell: after(cell, layouts(field, total), hidden) for cell in hidden}
