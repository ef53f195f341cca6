"""What each rule means. It is said afresh here, and owes nothing to `mines/rules`.

A board rule gives its statements. A kind of number gives the statement that a cell makes, from the
real mines: that every layout shows there what the real one does.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence, Set
from functools import cache, partial
from itertools import product
from math import gcd, inf

from mines.certificate.outline import STEPS, Outline, Step
from mines.certificate.ruled.formula import Pattern
from mines.certificate.ruled.statements import (
    Connected,
    Counted,
    OneOf,
    Statement,
    Table,
    each,
    occurring,
    row_of,
)

ON_ANY_SHAPE = {"connected", "liar"}

_ACROSS, _DOWN, _DIAGONALS = (0, 1), (1, 0), ((1, 1), (1, -1))
_EVERY_WAY = _ACROSS, _DOWN, *_DIAGONALS
_VERTICAL, _HORIZONTAL = ((-1, 0), (1, 0)), ((0, -1), (0, 1))
_SIDES = _VERTICAL + _HORIZONTAL
_BLOCK = (0, 0), (0, 1), (1, 0), (1, 1)


def windows(board: Outline, steps: Sequence[Step]) -> Iterator[list[int]]:
    """The cells of a window, at each place where it is wholly on the board."""
    from_the_first = [(down - steps[0][0], right - steps[0][1]) for down, right in steps]
    for cell in board.every_cell:
        if len(cells := _among(board, cell, from_the_first)) == len(steps):
            yield cells


def _among(board: Outline, cell: int, steps: Iterable[Step]) -> list[int]:
    return [other for step in steps if (other := board.stepped(cell, step)) is not None]


def _lines(board: Outline, length: int, ways: Iterable[Step]) -> Iterator[list[int]]:
    for down, right in ways:
        yield from windows(board, [(down * n, right * n) for n in range(length)])


def _beside(board: Outline) -> list[list[int]]:
    return [_among(board, cell, _SIDES) for cell in board.every_cell]


# Board rules.


def _quad(board: Outline) -> Iterator[Statement]:
    return (OneOf(each(block)) for block in windows(board, _BLOCK))


def _no_line(length: int, ways: Sequence[Step], board: Outline) -> Iterator[Statement]:
    return (OneOf(each(line, False)) for line in _lines(board, length, ways))


def _ships(board: Outline) -> Iterator[Statement]:
    """A bend would put two mines corner to corner, and so would two ships that touch."""
    yield from _no_line(2, _DIAGONALS, board)
    yield from _no_line(5, (_ACROSS, _DOWN), board)


def _triplets(board: Outline) -> Iterator[Statement]:
    ways = [each([cell], False) for cell in board.every_cell]
    for three in _lines(board, 3, _EVERY_WAY):
        for cell in three:
            ways[cell].append(dict.fromkeys(three, True))
    return map(OneOf, ways)


def _mines_beside_a_mine(counts: Set[int], board: Outline) -> Iterator[Statement]:
    for cell, beside in enumerate(_beside(board)):
        if_a_mine = tuple(row.bit_count() in counts for row in range(1 << len(beside)))
        yield Table([*beside, cell], (True,) * len(if_a_mine) + if_a_mine)


def rows_and_columns(board: Outline) -> list[list[list[int]]]:
    """A line that is all holes is not on the board."""
    both: list[dict[int, list[int]]] = [{}, {}]
    for cell, axis in product(board.every_cell, (0, 1)):
        both[axis].setdefault(board.places[cell][axis], []).append(cell)
    return [list(lines.values()) for lines in both]


def _balance(board: Outline) -> Iterator[Statement]:
    rows, cols = rows_and_columns(board)
    for lines in rows, cols:
        yield from (Counted(each(line), {0}, minus=each(lines[0])) for line in lines[1:])
    # This follows, but not by any short proof in clauses: rows and columns make the same total.
    common = gcd(len(rows), len(cols))
    by_rows, by_cols = (each(lines[0]) * (len(lines) // common) for lines in (rows, cols))
    yield Counted(by_rows, {0}, minus=by_cols)


def _connected(board: Outline) -> Iterator[Statement]:
    """On a graph a link goes both ways, even where only one of the tiles counts the other."""
    links = [set(board.near(cell)) for cell in board.every_cell]
    for cell in board.every_cell:
        for other in board.near(cell):
            links[other].add(cell)
    yield Connected(list(map(sorted, links)), of_mines=True)


def _outside(board: Outline) -> Iterator[Statement]:
    beside = _beside(board)
    edge = [cell for cell in board.every_cell if len(beside[cell]) < len(_SIDES)]
    yield Connected(beside, of_mines=False)
    yield Connected(beside, of_mines=True, roots=edge)
    # This follows, but not by any short proof: in a chequered block, the path between the two safe
    # cells would shut one of the mines in. Only a hole could let that one out.
    not_chequered = tuple(row not in (0b0110, 0b1001) for row in range(16))
    for block in () if board.has_holes else windows(board, _BLOCK):
        yield Table(block, not_chequered)


def _snake(board: Outline) -> Iterator[Statement]:
    yield from _mines_beside_a_mine({1, 2}, board)
    ends = [
        {cell: True} | {other: other == neck for other in beside}
        for cell, beside in enumerate(_beside(board))
        for neck in beside
    ]
    yield Counted(ends, {2})
    yield Connected(_beside(board), of_mines=True)


BoardRule = Callable[[Outline], Iterable[Statement]]

BOARD_RULES: dict[str, BoardRule] = {
    "quad": _quad,
    "no-triplet": partial(_no_line, 3, _EVERY_WAY),
    "triplets": _triplets,
    "dominoes": partial(_mines_beside_a_mine, {1}),
    "ships": _ships,
    "anti-knight": partial(_no_line, 2, [step for step in STEPS["knight"] if step[0] > 0]),
    "no-horizontal": partial(_no_line, 2, [_ACROSS]),
    "no-touch": partial(_no_line, 2, [_ACROSS, _DOWN]),
    "balance": _balance,
    "connected": _connected,
    "outside": _outside,
    "snake": _snake,
}


# Kinds of number.


def as_it_is(mines: Set[int], plus: Sequence[Pattern], minus: Sequence[Pattern] = ()) -> Counted:
    return Counted(plus, {occurring(plus, mines) - occurring(minus, mines)}, minus)


def _count_among(steps: Sequence[Step], board: Outline, cell: int, mines: Set[int]) -> Statement:
    return as_it_is(mines, each(_among(board, cell, steps)))


def _light_and_dark(board: Outline, cell: int) -> list[list[Pattern]]:
    near = board.near(cell)
    return [each(n for n in near if sum(board.places[n]) % 2 == shade) for shade in (0, 1)]


def _dark_double(board: Outline, cell: int, mines: Set[int]) -> Statement:
    light, dark = _light_and_dark(board, cell)
    return as_it_is(mines, light + dark + dark)


def _difference(board: Outline, cell: int, mines: Set[int]) -> Statement:
    light, dark = _light_and_dark(board, cell)
    gap = occurring(light, mines) - occurring(dark, mines)
    return Counted(light, {gap, -gap}, minus=dark)


def liar(board: Outline, cell: int, mines: Set[int], is_low: bool = False) -> Statement:
    near = each(board.near(cell))
    count = occurring(near, mines)
    shown = count - 1 if is_low and count else count + 1
    return Counted(near, {shown - 1, shown + 1})


def _of_walls(
    shows: Callable[[Sequence[int]], object], board: Outline, cell: int, mines: Set[int]
) -> Statement:
    ring = board.ring(cell)
    cells = [other for other in ring if other is not None]
    shown = list(map(shows, _walls_by_row(tuple(other is not None for other in ring))))
    real = shown[row_of(cells, mines)]
    return Table(cells, tuple(one == real for one in shown))


@cache
def _walls_by_row(is_cell: tuple[bool, ...]) -> list[list[int]]:
    """For each arrangement of a ring's cells, the sorted lengths of its runs of mines."""
    places, found = [place for place, there in enumerate(is_cell) if there], []
    for row in range(1 << len(places)):
        mined = {place for n, place in enumerate(places) if row >> n & 1}
        marks = "".join("*" if place in mined else " " for place in range(len(is_cell)))
        before, gap, after = marks.partition(" ")  # the ring is cut open at a gap
        found.append(sorted(map(len, (gap + after + before).split())))
    return found


def _seen(board: Outline, cell: int, steps: Iterable[Step], reach: float = inf) -> list[Pattern]:
    """For each cell along these ways, the pattern in which it is safe and nothing hides it."""
    patterns: list[Pattern] = []
    for step in steps:
        way = [cell]
        while len(way) <= reach and (further := board.stepped(way[-1], step)) is not None:
            way.append(further)
            patterns.append(dict.fromkeys(way[1:], False))
    return patterns


def _sight(board: Outline, cell: int, mines: Set[int]) -> Statement:
    """To see one cell too many along any way is already wrong, so no way is followed further."""
    reach = 1
    while occurring(_seen(board, cell, _SIDES, reach), mines) >= reach:
        reach *= 2
    return as_it_is(mines, _seen(board, cell, _SIDES, reach))


def _sight_difference(board: Outline, cell: int, mines: Set[int]) -> Statement:
    return as_it_is(mines, _seen(board, cell, _VERTICAL), _seen(board, cell, _HORIZONTAL))


Kind = Callable[[Outline, int, Set[int]], Statement]

KINDS: dict[str, Kind] = {
    "dark-double": _dark_double,
    "difference": _difference,
    "liar": liar,
    "cross": partial(_count_among, [(n * r, n * c) for r, c in _SIDES for n in (1, 2)]),
    "small-cross": partial(_count_among, _SIDES),
    "knight": partial(_count_among, STEPS["knight"]),
    "walls": partial(_of_walls, list),
    "wall-count": partial(_of_walls, len),
    "longest-wall": partial(_of_walls, partial(max, default=0)),
    "sight": _sight,
    "sight-difference": _sight_difference,
}
"""Those that version 2 does not have."""
