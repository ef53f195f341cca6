"""Certificates of version 1 that are each wrong in one way, beside the honest ones they copy."""

import pytest

from mines import check
from tests.certificate.built import Forgery, assert_refused, no, plain, where, yes
from tests.certificate.built import plain_step as step
from tests.certificate.damage import damages, replaced

ONE_CELL = plain("o", **yes())

# The zeros spread as far as the mine, and nothing else is left.
OPENING = plain("o.. ... ..*", **yes())

# The 1 finds the only mine, and then the total opens the far cell.
FIND_MINE = step(clues=[[0, 0]], mines=[[0, 1]])
OPEN_THE_REST = step(uses_total=True, safe=[[0, 2]])
BY_TOTAL = plain("o*.", use_total=True, **yes(FIND_MINE, OPEN_THE_REST))

# The same row with the total withheld.
STUCK = plain("o*.", **no([[0, 1], [0, 2]], steps=[FIND_MINE]))

# In the row "*o*." the 2 finds both mines, and then the total opens the last cell.
FIND_LEFT, FIND_RIGHT = step(clues=[[0, 1]], mines=[[0, 0]]), step(clues=[[0, 1]], mines=[[0, 2]])
OPEN_THE_LAST = step(uses_total=True, safe=[[0, 3]])

# The 1 cannot tell left from right.
COIN_FLIP = plain("*o.", **no([[0, 0]], [[0, 2]]))

# The middle row shows 1 1 1. Its first two numbers open a corner, and its last two the other one.
LEFT_PAIR = step(clues=[[1, 0], [1, 1]], safe=[[0, 2]])
RIGHT_PAIR = step(clues=[[1, 1], [1, 2]], safe=[[0, 0]])
BY_PAIRS = plain(".*. ... o..", **yes(LEFT_PAIR, RIGHT_PAIR))

# The same, where the first corner's 1 finds the mine, and one clue then opens the other corner.
CORNER_FINDS_MINE = step(clues=[[0, 2]], mines=[[0, 1]])
BY_ONE_CLUE = BY_PAIRS | yes(LEFT_PAIR, CORNER_FINDS_MINE, step(clues=[[1, 0]], safe=[[0, 0]]))

NOT_CELLS = "expected a list of distinct [row, col] cells on the board"
NOT_FORCED = "step 0: its clues do not force its cells"
NOT_COVERED = "the end: some hidden cell is a mine in none of the layouts"
OUT_OF_RANGE = "the board: its size is out of range"

BOARDS = [
    Forgery("no rows", ONE_CELL, {"rows": 0}, OUT_OF_RANGE),
    Forgery("no columns", ONE_CELL, {"cols": 0}, OUT_OF_RANGE),
    Forgery("too many cells", COIN_FLIP, {"rows": 2001, "cols": 2000}, OUT_OF_RANGE),
    Forgery(
        "a size that is a boolean",
        ONE_CELL,
        {"rows": True},
        'the board: "rows" is missing, or is not of type int',
    ),
    Forgery("a start on a mine", OPENING, {"start": [2, 2]}, "the board: it opens a mine"),
    *(
        Forgery(name, OPENING, {"mines": mines}, f"the board: {NOT_CELLS}")
        for name, mines in [
            ("a mine above the board", [[2, 2], [-1, 0]]),
            ("a mine below the board", [[2, 2], [3, 0]]),
            ("a mine left of the board", [[2, 2], [0, -1]]),
            ("a mine right of the board", [[2, 2], [0, 3]]),
            ("a mine listed twice", [[2, 2], [2, 2]]),
            ("a row that is a float", [[2.0, 2]]),
            ("a column that is a float", [[2, 2.0]]),
            ("a cell of three numbers", [[2, 2, 2]]),
            ("a cell that is one number", [2]),
            ("an object in place of a list", {}),
        ]
    ),
]

STEPS = [
    Forgery(
        "a clue that is still hidden",
        BY_ONE_CLUE,
        yes(CORNER_FINDS_MINE, LEFT_PAIR, RIGHT_PAIR),
        "step 0: one of its clues is not open yet",
    ),
    Forgery(
        "a mine as a clue",
        STUCK,
        yes(FIND_MINE, step(clues=[[0, 1]], safe=[[0, 2]])),
        "step 1: one of its clues is not open yet",
    ),
    Forgery(
        "a total that is withheld",
        BY_TOTAL,
        {"use_total": False},
        "step 1: it uses the total, which the claim rules out",
    ),
    Forgery(
        "a total that the step does not cite",
        BY_TOTAL,
        yes(FIND_MINE, step(safe=[[0, 2]])),
        "step 1: its clues do not force its cells",
    ),
    Forgery(
        "one clue without the total that it needs",
        BY_TOTAL | yes(OPEN_THE_REST | {"clues": [[0, 0]]}),
        yes(step(clues=[[0, 0]], safe=[[0, 2]])),
        NOT_FORCED,
    ),
    Forgery(
        "a total that has a mine left",
        BY_TOTAL | {"cols": 4} | yes(FIND_MINE, step(uses_total=True, safe=[[0, 2], [0, 3]])),
        {"mines": [[0, 1], [0, 3]]} | yes(FIND_MINE, OPEN_THE_REST),
        "step 1: its clues do not force its cells",
    ),
    Forgery(
        "a total after only one of two mines is found",
        plain("*o*.", use_total=True, **yes(FIND_LEFT, FIND_RIGHT, OPEN_THE_LAST)),
        yes(FIND_LEFT, OPEN_THE_LAST),
        "step 1: its clues do not force its cells",
    ),
    Forgery("a total without the mine that uses it up", BY_TOTAL, yes(OPEN_THE_REST), NOT_FORCED),
    Forgery(
        "a step that decides nothing",
        OPENING,
        yes(step(clues=[[1, 1]])),
        "step 0: it must decide hidden cells",
    ),
    Forgery(
        "a safe cell that is decided twice",
        BY_PAIRS,
        yes(LEFT_PAIR, LEFT_PAIR, RIGHT_PAIR),
        "step 1: it must decide hidden cells",
    ),
    Forgery(
        "a mine that is decided twice",
        BY_TOTAL,
        yes(FIND_MINE, FIND_MINE, OPEN_THE_REST),
        "step 1: it must decide hidden cells",
    ),
    Forgery(
        "a cell that is both safe and a mine",
        BY_PAIRS,
        yes(LEFT_PAIR | {"mines": [[0, 2]]}, RIGHT_PAIR),
        "step 0: it calls a cell both safe and a mine",
    ),
    Forgery(
        "a lucky guess at a safe cell",
        COIN_FLIP,
        yes(step(clues=[[0, 1]], safe=[[0, 2]])),
        NOT_FORCED,
    ),
    Forgery(
        "a lucky guess at a mine",
        COIN_FLIP,
        yes(step(clues=[[0, 1]], mines=[[0, 0]]), step(clues=[[0, 1]], safe=[[0, 2]])),
        NOT_FORCED,
    ),
    Forgery(
        "a safe cell that its one clue does not touch",
        STUCK,
        yes(FIND_MINE, step(clues=[[0, 0]], safe=[[0, 2]])),
        "step 1: its clues do not force its cells",
    ),
    Forgery(
        "a mine that its one clue does not touch",
        STUCK,
        yes(step(clues=[[0, 0]], mines=[[0, 1], [0, 2]])),
        NOT_FORCED,
    ),
    Forgery(
        "a safe cell that needs another pair of clues",
        BY_PAIRS,
        yes(LEFT_PAIR | {"safe": [[0, 0], [0, 2]]}),
        NOT_FORCED,
    ),
    Forgery(
        "a mine that needs another pair of clues",
        BY_PAIRS,
        yes(LEFT_PAIR | {"mines": [[0, 1]]}, RIGHT_PAIR),
        NOT_FORCED,
    ),
]

ENDINGS = [
    Forgery(
        "a yes that stops short", BY_PAIRS, yes(LEFT_PAIR), "the end: safe cells are still hidden"
    ),
    Forgery(
        "a no for a solved board", OPENING, {"solvable": False}, "the end: the board is solved"
    ),
    Forgery(
        "a yes with a layout",
        OPENING,
        {"layouts": [[[2, 2]]]},
        "the end: a solved board needs no layouts",
    ),
    Forgery("a no with no layouts", BY_PAIRS, no(), NOT_COVERED),
    Forgery("a no that leaves out a safe cell", COIN_FLIP, no([[0, 0]]), NOT_COVERED),
    Forgery("a no that leaves out a mine", COIN_FLIP, no([[0, 2]]), NOT_COVERED),
    Forgery(
        "a layout with too many mines in all",
        STUCK,
        {"use_total": True},
        "the end: layout 0 does not fit the total",
    ),
    Forgery(
        "a layout with too few mines in all",
        plain("o*.*", use_total=True, **no(where(".*.*", "*"), where(".**.", "*"))),
        no(where(".*.*", "*"), where(".**.", "*"), where(".*..", "*")),
        "the end: layout 2 does not fit the total",
    ),
    *(
        Forgery(name, honest, change, "the end: layout 1 does not fit the clues")
        for name, honest, change in [
            ("too many mines for a number", COIN_FLIP, no([[0, 0]], [[0, 0], [0, 2]])),
            ("too few mines for a number", COIN_FLIP, no([[0, 0]], [], [[0, 2]])),
            ("a mine on an open cell", COIN_FLIP, no([[0, 0]], [[0, 1], [0, 2]])),
            ("no mine where a step found one", STUCK, no([[0, 1]], [[0, 2]], steps=[FIND_MINE])),
            ("one number out of three", BY_PAIRS, no([[0, 1]], [[0, 0]], [[0, 2]])),
        ]
    ),
]


@pytest.mark.parametrize("forgery", BOARDS + STEPS + ENDINGS, ids=str)
def test_a_forgery_is_refused_for_its_own_fault(forgery):
    assert_refused(forgery)


@pytest.mark.parametrize("honest", [BY_TOTAL, STUCK])
def test_junk_in_any_place_is_refused(honest):
    assert [damage for damage in damages(honest) if check(replaced(honest, *damage))] == []
