"""What each rule means, written afresh in rows and columns. It imports nothing of ours.

A board rule gives its facts: each is the words for a place, and a test of the set of mines. A kind
of number gives what a cell shows. The `board` has `cells`, and `ring(cell)` for its neighbours.
"""

from itertools import groupby, product

SIDES = [(0, 1), (1, 0), (0, -1), (-1, 0)]
DIRECTIONS = [(0, 1), (1, 0), (1, 1), (1, -1)]
LEAPS = [step for step in product((-2, -1, 1, 2), repeat=2) if abs(step[0] * step[1]) == 2]


def stepped(cell, steps):
    return [(cell[0] + down, cell[1] + right) for down, right in steps]


def windows(board, steps):
    found = (stepped(cell, steps) for cell in board.cells)
    return [cells for cells in found if set(cells) <= set(board.cells)]


def lines(board, length, directions):
    shapes = ([(down * n, right * n) for n in range(length)] for down, right in directions)
    return [line for steps in shapes for line in windows(board, steps)]


def blocks(board):
    found = windows(board, list(product((0, 1), repeat=2)))
    return {f"the 2x2 block at {block[0]}": block for block in found}


def beside(cell):
    return stepped(cell, SIDES)


def reached(start, members, neighbours):
    found = set(start) & members
    while more := {other for cell in found for other in neighbours(cell)} & members - found:
        found |= more
    return found


def is_one_piece(members, neighbours):
    return reached(list(members)[:1], members, neighbours) == members


def bans(sets):
    def words(cells):
        return f"{', '.join(map(str, cells[:-1]))} and {cells[-1]}"

    return {words(cells): lambda mines, c=cells: not mines.issuperset(c) for cells in sets}


def of_each_mine(board, test):
    return {
        f"a mine at {cell}": lambda mines, c=cell: c not in mines or test(c, mines)
        for cell in board.cells
    }


def touching(cell, mines):
    return len(mines.intersection(beside(cell)))


def quad(board):
    return {words: lambda m, b=block: not m.isdisjoint(b) for words, block in blocks(board).items()}


def triplets(board):
    threes = lines(board, 3, DIRECTIONS)
    return of_each_mine(board, lambda c, mines: any(c in t and mines >= {*t} for t in threes))


def balance(board):
    def is_even(mines, axis):
        places = {cell[axis] for cell in board.cells}
        return len({sum(mine[axis] == place for mine in mines) for place in places}) == 1

    def total_by(mines, axis):
        """The total, if every line held as many as the first."""
        places = {cell[axis] for cell in board.cells}
        return len(places) * sum(mine[axis] == min(places) for mine in mines)

    row, col = map(min, zip(*board.cells, strict=True))
    return {
        "the rows": lambda mines: is_even(mines, 0),
        "the columns": lambda mines: is_even(mines, 1),
        f"row {row} and column {col}": lambda mines: total_by(mines, 0) == total_by(mines, 1),
    }


def outside(board):
    cells = set(board.cells)
    edge = [cell for cell in cells if not cells.issuperset(beside(cell))]
    chequered = [True, False, False, True], [False, True, True, False]
    hints = {
        words: lambda mines, b=block: [cell in mines for cell in b] not in chequered
        for words, block in blocks(board).items()
        if not board.holes
    }
    return hints | {
        "the safe cells": lambda mines: is_one_piece(cells - mines, beside),
        "the mines": lambda mines: reached(edge, mines, beside) == mines,
    }


def snake(board):
    return of_each_mine(board, lambda cell, mines: touching(cell, mines) in (1, 2)) | {
        "the snake": lambda mines: [touching(cell, mines) for cell in mines].count(1) == 2,
        "the mines": lambda mines: is_one_piece(mines, beside),
    }


BOARD_RULES = {
    "quad": quad,
    "no-triplet": lambda b: bans(lines(b, 3, DIRECTIONS)),
    "triplets": triplets,
    "dominoes": lambda b: of_each_mine(b, lambda cell, mines: touching(cell, mines) == 1),
    "ships": lambda b: bans(lines(b, 2, DIRECTIONS[2:]) + lines(b, 5, DIRECTIONS[:2])),
    "anti-knight": lambda b: bans(lines(b, 2, [step for step in LEAPS if step[0] > 0])),
    "no-horizontal": lambda b: bans(lines(b, 2, DIRECTIONS[:1])),
    "no-touch": lambda b: bans(lines(b, 2, DIRECTIONS[:2])),
    "balance": balance,
    "connected": lambda b: {"the mines": lambda mines: is_one_piece(mines, b.ring)},
    "outside": outside,
    "snake": snake,
}


def shades(board, cell, mines):
    """The light mines round a cell, and the dark ones."""
    near = mines.intersection(board.ring(cell))
    dark = sum(sum(mine) % 2 for mine in near)
    return len(near) - dark, dark


def walls(board, cell, mines):
    mined = [other in mines for other in board.ring(cell)]
    gap = mined.index(False) if False in mined else 0
    return sorted(len(list(run)) for is_mine, run in groupby(mined[gap:] + mined[:gap]) if is_mine)


def sight(board, cell, mines, steps):
    seen = 0
    for step in steps:
        place = cell
        while (place := stepped(place, [step])[0]) in board.cells and place not in mines:
            seen += 1
    return seen


def among(steps):
    return lambda board, cell, mines: len(mines.intersection(stepped(cell, steps)))


KINDS = {
    "count": lambda *at: sum(shades(*at)),
    "dark-double": lambda *at: sum(shades(*at)) + shades(*at)[1],
    "difference": lambda *at: max(shades(*at)) - min(shades(*at)),
    "liar": lambda *at: sum(shades(*at)),  # before it lies
    "cross": among(SIDES + [(2 * down, 2 * right) for down, right in SIDES]),
    "small-cross": among(SIDES),
    "knight": among(LEAPS),
    "walls": walls,
    "wall-count": lambda *at: len(walls(*at)),
    "longest-wall": lambda *at: max(walls(*at), default=0),
    "sight": lambda *at: 1 + sight(*at, SIDES),
    "sight-difference": lambda *at: sight(*at, SIDES[1::2]) - sight(*at, SIDES[0::2]),
}

ON_ANY_SHAPE = {"count", "liar", "connected"}
