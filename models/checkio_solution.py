"""A solution to CheckiO's Minesweeper mission. Paste this whole file: it needs no packages.

The field is a list of rows, with -1 for a hidden cell, 9 for a marked mine, and 0 to 8 for a clue.
The answer is one move, [is_mine, row, col].

Each clue says "so many of these hidden cells are mines". A move is forced if it is right in every
way of meeting all the clues. There can be billions of ways, so we never list them. Instead we go
through the cells in order, and remember only what each clue still needs. All the ways that leave
the same needs have the same future, so they count as one. That finds every forced move.
"""

HIDDEN, MINE = -1, 9


def checkio(field):
    clues = read_clues(field)

    # Most moves take one clue: it needs no more mines, or needs every cell that it has left.
    for cells, need in clues:
        if need in (0, len(cells)):
            return [need > 0, *min(cells)]

    could_be_mine = set()
    for group in connected(clues):
        for cell, values in possible_values(group).items():
            if len(values) == 1:
                return [values == {1}, *cell]
            could_be_mine.add(cell)

    # Nothing is forced. That happens on the first move, when CheckiO promises that (0, 0) is safe.
    hidden = [
        (r, c) for r, row in enumerate(field) for c, value in enumerate(row) if value == HIDDEN
    ]
    return [False, *min(hidden, key=lambda cell: (cell != (0, 0), cell in could_be_mine))]


def read_clues(field):
    """For each number beside a hidden cell: those cells, and how many mines they must hold."""
    value = {(r, c): number for r, row in enumerate(field) for c, number in enumerate(row)}
    clues = []
    for (r, c), number in value.items():
        around = [(r + i, c + j) for i in (-1, 0, 1) for j in (-1, 0, 1)]
        cells = {cell for cell in around if value.get(cell) == HIDDEN}
        if cells and number not in (HIDDEN, MINE):
            clues.append((cells, number - sum(value.get(cell) == MINE for cell in around)))
    return clues


def connected(clues):
    """Split the clues into groups that share no cell, and so can be solved apart."""
    groups = []
    for clue in clues:
        touching = [group for group in groups if any(clue[0] & cells for cells, _ in group)]
        groups = [group for group in groups if group not in touching]
        groups.append([clue, *(other for group in touching for other in group)])
    return groups


def possible_values(clues):
    """For each cell of the clues, which of 0 (safe) and 1 (mine) it can be."""
    # In reading order, few clues are half done at once, which keeps the needs few.
    order = sorted(set().union(*(cells for cells, _ in clues)))

    # Forwards: every move (needs before, value, needs after) that breaks no clue so far.
    moves_at, states = [], {tuple(need for _, need in clues)}
    for cell in order:
        room = {
            n: sum(other > cell for other in cells)
            for n, (cells, _) in enumerate(clues)
            if cell in cells
        }
        moves = []
        for before in states:
            for value in (0, 1):
                if all(0 <= before[n] - value <= room[n] for n in room):
                    after = list(before)
                    for n in room:
                        after[n] -= value
                    moves.append((before, value, tuple(after)))
        moves_at.append(moves)
        states = {after for _, _, after in moves}

    # Backwards: keep only the moves that lead on to the end, where every clue is met.
    values = {}
    for cell, moves in zip(reversed(order), reversed(moves_at), strict=True):
        good = [(before, value) for before, value, after in moves if after in states]
        values[cell] = {value for _, value in good}
        states = {before for before, _ in good}
    return values


def play(rows):
    """Referee a game as CheckiO does. `rows` has a * for each mine. Return whether it is won."""
    mines = {(r, c) for r, row in enumerate(rows) for c, mark in enumerate(row) if mark == "*"}
    field = [[HIDDEN] * len(row) for row in rows]

    def reveal(r, c):
        if 0 <= r < len(field) and 0 <= c < len(field[0]) and field[r][c] == HIDDEN:
            around = [(r + i, c + j) for i in (-1, 0, 1) for j in (-1, 0, 1)]
            field[r][c] = len(mines.intersection(around))
            for cell in around if field[r][c] == 0 else ():
                reveal(*cell)

    while any(HIDDEN in row for row in field):
        is_mine, r, c = checkio([row[:] for row in field])
        if is_mine != ((r, c) in mines):
            return False
        if is_mine:
            field[r][c] = MINE
        else:
            reveal(r, c)
    return True


if __name__ == "__main__":
    assert checkio([[HIDDEN] * 10 for _ in range(10)]) == [False, 0, 0]
    begun = ["02", "02", "0111", "0001", "0112", "01", "01", "21", "", ""]
    field = [[int(number) for number in row] + [HIDDEN] * (10 - len(row)) for row in begun]
    assert checkio(field) == [True, 0, 2]

    games = [
        [
            "...***....",
            ".......*..",
            "..........",
            ".*.*....*.",
            "....*.....",
            "..*.....*.",
            ".*........",
            ".*.*.....*",
            ".......*..",
            ".*.*..*...",
        ],
        [
            "..*..*....",
            "..***.....",
            "......*...",
            "*.......*.",
            "......*.*.",
            "..........",
            "..**..*.**",
            "..*...*..*",
            "...*....*.",
            "*....*....",
        ],
    ]
    assert all(play(rows) for rows in games)
    print("The mission's examples pass.")
