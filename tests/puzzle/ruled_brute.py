"""Some rules, and perfect play under them by trying every layout. It imports nothing of ours."""

from collections import Counter
from functools import cache
from itertools import combinations, product


def steps_between(a, b):
    return abs(a[0] - b[0]) + abs(a[1] - b[1])


def touch(a, b):
    return max(abs(a[0] - b[0]), abs(a[1] - b[1])) == 1


def beside(a, b):
    return steps_between(a, b) == 1


def degrees(mines):
    return sorted(sum(beside(a, b) for b in mines) for a in mines)


def is_one_piece(mines, linked):
    piece = set(sorted(mines)[:1])
    for _ in mines:
        piece |= {a for a in mines for b in piece if linked(a, b)}
    return piece == mines


def is_even(mines, rows, cols):
    by_row, by_col = Counter(r for r, _ in mines), Counter(c for _, c in mines)
    return len({by_row[r] for r in range(rows)}) == len({by_col[c] for c in range(cols)}) == 1


def fills_blocks(mines, rows, cols):
    corners = product(range(rows - 1), range(cols - 1))
    return all(mines & {*product((r, r + 1), (c, c + 1))} for r, c in corners)


RULES = {
    "quad": fills_blocks,
    "balance": is_even,
    "dominoes": lambda mines, *_: set(degrees(mines)) <= {1},
    "no-touch": lambda mines, *_: not any(degrees(mines)),
    "connected": lambda mines, *_: is_one_piece(mines, touch),
    "snake": lambda mines, *_: (
        degrees(mines) == [1, 1] + [2] * (len(mines) - 2) and is_one_piece(mines, beside)
    ),
}
COUNTED = {
    "count": touch,
    "liar": touch,
    "cross": lambda a, b: steps_between(a, b) <= 2 and (a[0] == b[0] or a[1] == b[1]),
}


@cache
def layouts(rows, cols, rules, total=None):
    cells = list(product(range(rows), range(cols)))
    sizes = range(len(cells) + 1) if total is None else [total]
    every = (frozenset(mines) for size in sizes for mines in combinations(cells, size))
    return [mines for mines in every if all(RULES[rule](mines, rows, cols) for rule in rules)]


def may_show(kind, cell, mines):
    count = sum(COUNTED[kind](cell, mine) for mine in mines)
    return {abs(count - 1), count + 1} if kind == "liar" else {count}


def fitting(candidates, numbers):
    """`numbers` maps open cells to their kinds and what they show."""
    return [
        mines
        for mines in candidates
        if all(
            at not in mines and n in may_show(kind, at, mines) for at, (kind, n) in numbers.items()
        )
    ]


def wins(level, shown, candidates):
    """Whether a level, all of whose safe cells are numbered, needs no guess from these cells."""
    numbers = {
        cell: (kind, (min if cell in level.low else max)(may_show(kind, cell, level.mines)))
        for kind, cells in level.numbers.items()
        for cell in cells
    }
    opened, before = shown - level.mines, None
    candidates = [mines for mines in candidates if shown & level.mines <= mines]
    while opened != before:
        candidates = fitting(candidates, {cell: numbers[cell] for cell in opened})
        opened, before = level.cells.difference(*candidates), opened
    return opened == level.cells - level.mines
