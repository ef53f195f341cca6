"""Certificates of version 2 that are each wrong in one way, beside the honest ones they copy."""

import pytest

from mines import check
from tests.certificate.built import Forgery, assert_refused, count, graph, grid, no, yes
from tests.certificate.built import level_step as step
from tests.certificate.damage import damages, replaced

# The 0 on a opens b, and the 0 on b opens c.
A_OPENS_B, B_OPENS_C = step(clues="a", safe="b"), step(clues="b", safe="c")
CHAIN = graph({"a": "b", "b": "c", "c": ""}, shown="a", **yes(A_OPENS_B, B_OPENS_C))

# The only mine is shown, so the total opens b.
BY_TOTAL = graph(
    {"a": "", "b": ""}, mines="a", shown="a", use_total=True, **yes(step(uses_total=True, safe="b"))
)

# The second count is 0.
BY_COUNT = graph(
    {"a": "", "b": ""},
    mines="a",
    counts=[count("a"), count("b")],
    **yes(step(counts=[1], safe="b")),
)

# The 1 on a finds the mine m. Its number is 0, and reaches c by way of b.
FIND_M, M_OPENS_B_AND_C = step(clues="a", mines="m"), step(clues="m", safe="bc")
BY_NUMBERED_MINE = graph(
    {"a": "m", "m": "b", "b": "cm", "c": ""},
    mines="m",
    shown="a",
    numbered_mines="m",
    **yes(FIND_M, M_OPENS_B_AND_C),
)

# The 1 on a finds the mine m, which then fills a count of 1.
BY_FOUND_MINE = graph(
    {"a": "m", "m": "", "b": ""},
    mines="m",
    shown="a",
    counts=[count("mb")],
    **yes(FIND_M, step(counts=[0], safe="b")),
)

# Each count of this triangle is 1. If m were safe, x, y and z would hold a mine and a half.
TRIANGLE = graph(
    dict.fromkeys("mxyz", ""), mines="my", counts=[count("xy"), count("yz"), count("xzm")]
)
ODD_AGAINST_EVEN = {"weights": [1, 1, 1]}
EITHER_WAY = {"cells": ["x"], "at_most": 0, "cases": [None, None]}


def proved_by(proof):
    """The triangle's steps, with this as the proof that m is a mine."""
    find_m = step(counts=[0, 1, 2], mines="m", proofs=[proof])
    open_x_and_z = step(counts=[0, 1, 2], safe="xz")
    return yes(find_m, open_x_and_z)


BY_WEIGHTS, BY_CASES = TRIANGLE | proved_by(ODD_AGAINST_EVEN), TRIANGLE | proved_by(EITHER_WAY)

# The two mines of a line of three are apart, so the middle is safe.
BY_LINE_RULE = graph(
    dict.fromkeys("xyz", ""),
    mines="xz",
    counts=[count("xyz", run=True)],
    **yes(step(counts=[0], safe="y", proofs=[EITHER_WAY])),
)

# The two mines round the corner are apart, so the cell between them is safe.
BY_RING_RULE = grid("square", "o* *.", runs=[[0, 0]], **yes(step(clues=[[0, 0]], safe=[[1, 1]])))

# The 1 on a cannot tell b from c.
COIN_FLIP = graph({"a": "bc", "b": "", "c": ""}, mines="b", shown="a", **no("b", "c"))

# The same, with a mine m that is shown and that no number counts.
FLIP_BESIDE_MINE = graph(
    {"a": "bc", "b": "", "c": "", "m": ""}, mines="bm", shown="am", **no("bm", "cm")
)

# Nothing is known about a or b.
BLIND = graph({"a": "", "b": ""}, mines="a", **no("ab"))

# Two mines in one run: along a line of four, and round a cell that has a hole below it.
FLIP_ON_LINE = graph(
    dict.fromkeys("abcd", ""), mines="ab", counts=[count("abcd", run=True)], **no("ab", "cd")
)
FLIP_ON_RING = grid("square", "*o. *-.", runs=[[0, 1]], **no([[0, 0], [1, 0]], [[0, 2], [1, 2]]))

NOT_CELLS = "expected a list of distinct cells of the level"
NOT_A_CELL = "a cell is [row, col], or a tile's name"
NOT_FORCED = "step 0: its clues do not force its cells"
NO_NUMBER = "step 0: one of its clues shows no number yet"
NOT_TOLD = "step 0: one of its counts is not told"
NOT_COVERED = "the end: some hidden cell is a mine in none of the layouts"
BAD_HOLE = "the board: a hole is off the board, or listed twice"
OUT_OF_RANGE = "the board: its size is out of range"

ONE_CELL = grid("square", "o", **yes())

BOARDS = [
    Forgery("an unknown shape", ONE_CELL, {"shape": "cube"}, "the board: its shape is unknown"),
    Forgery("no rows", ONE_CELL, {"rows": 0}, OUT_OF_RANGE),
    Forgery("no columns", ONE_CELL, {"cols": 0}, OUT_OF_RANGE),
    Forgery("too many cells", ONE_CELL, {"rows": 2001, "cols": 2000}, OUT_OF_RANGE),
    Forgery(
        "nothing but holes",
        ONE_CELL,
        {"holes": [[0, 0]], "shown": []},
        "the board: it needs cells, each named once",
    ),
    Forgery(
        "two tiles with one name",
        CHAIN,
        {"tiles": [*CHAIN["tiles"], {"name": "c", "neighbours": []}]},
        "the board: it needs cells, each named once",
    ),
    Forgery(
        "a neighbour that is no tile",
        CHAIN,
        {"tiles": [*CHAIN["tiles"][:2], {"name": "c", "neighbours": ["z"]}]},
        f"the board: {NOT_CELLS}",
    ),
    Forgery("a mine off the board", ONE_CELL, {"mines": [[0, 1]]}, f"the board: {NOT_CELLS}"),
    Forgery("a mine in a hole", FLIP_ON_RING, {"mines": [[1, 1]]}, f"the board: {NOT_CELLS}"),
    Forgery("a hole off the board", ONE_CELL, {"holes": [[0, 1]]}, BAD_HOLE),
    Forgery("a hole with a name", ONE_CELL, {"holes": ["a"]}, BAD_HOLE),
    Forgery("a hole listed twice", FLIP_ON_RING, {"holes": [[1, 1], [1, 1]]}, BAD_HOLE),
    Forgery("a cell listed twice", CHAIN, {"shown": ["a", "a"]}, f"the board: {NOT_CELLS}"),
    Forgery("a name in place of a list", CHAIN, {"shown": "a"}, f"the board: {NOT_CELLS}"),
    Forgery("a cell of floats", ONE_CELL, {"shown": [[0.0, 0]]}, f"the board: {NOT_A_CELL}"),
    Forgery(
        "a cell of three numbers", ONE_CELL, {"holes": [[0, 0, 0]]}, f"the board: {NOT_A_CELL}"
    ),
    Forgery(
        "a safe cell with a mine's number",
        CHAIN,
        {"numbered_mines": ["a"]},
        "the board: a safe cell and a mine are mixed up",
    ),
    Forgery(
        "a mine among the unnumbered safe cells",
        COIN_FLIP,
        {"unnumbered": ["b"]},
        "the board: a safe cell and a mine are mixed up",
    ),
    Forgery(
        "a run rule on a cell with no number",
        ONE_CELL | {"runs": [[0, 0]]},
        {"unnumbered": [[0, 0]]},
        "the board: only a numbered safe cell has a run rule",
    ),
    Forgery(
        "a run rule on a numbered mine",
        grid("square", "M", numbered_mines=[[0, 0]], **yes()),
        {"runs": [[0, 0]]},
        "the board: only a numbered safe cell has a run rule",
    ),
    *(
        Forgery(
            f"a run rule on a {shape}",
            ONE_CELL | {"runs": [[0, 0]]},
            {"shape": shape},
            "the board: this shape has no run rules",
        )
        for shape in ("torus", "knight")
    ),
    Forgery(
        "a run rule on a graph", CHAIN, {"runs": ["a"]}, "the board: this shape has no run rules"
    ),
    Forgery(
        "a claim that is no boolean",
        CHAIN,
        {"solvable": 1},
        'the board: "solvable" is missing, or is not of type bool',
    ),
]

STEPS = [
    Forgery("a clue that is still hidden", CHAIN, yes(B_OPENS_C, A_OPENS_B), NO_NUMBER),
    Forgery("a clue that never shows a number", CHAIN, {"unnumbered": ["a"]}, NO_NUMBER),
    Forgery(
        "a mine's number before it is found", BY_NUMBERED_MINE, yes(M_OPENS_B_AND_C), NO_NUMBER
    ),
    Forgery(
        "the number of a mine that has none",
        BY_NUMBERED_MINE,
        {"numbered_mines": []},
        "step 1: one of its clues shows no number yet",
    ),
    Forgery(
        "a total that is withheld",
        BY_TOTAL,
        {"use_total": False},
        "step 0: it uses the total, which the claim rules out",
    ),
    Forgery("a total that the step does not cite", BY_TOTAL, yes(step(safe="b")), NOT_FORCED),
    Forgery("a count past the last", BY_COUNT, yes(step(counts=[2], safe="b")), NOT_TOLD),
    Forgery("a count from the end", BY_COUNT, yes(step(counts=[-1], safe="b")), NOT_TOLD),
    Forgery("a count that is a boolean", BY_COUNT, yes(step(counts=[True], safe="b")), NOT_TOLD),
    Forgery("the wrong count", BY_COUNT, yes(step(counts=[0], safe="b")), NOT_FORCED),
    Forgery(
        "a step that decides nothing",
        CHAIN,
        yes(step(clues="a"), A_OPENS_B, B_OPENS_C),
        "step 0: it must decide cells, with a proof for each",
    ),
    Forgery(
        "a cell with no proof",
        CHAIN,
        yes(step(clues="a", safe="bc", proofs=[None])),
        "step 0: it must decide cells, with a proof for each",
    ),
    Forgery(
        "a proof with no cell",
        CHAIN,
        yes(step(clues="a", safe="b", proofs=[None, None]), B_OPENS_C),
        "step 0: it must decide cells, with a proof for each",
    ),
    Forgery(
        "a cell that is decided twice",
        CHAIN,
        yes(A_OPENS_B, A_OPENS_B, B_OPENS_C),
        "step 1: it must decide hidden cells",
    ),
    Forgery(
        "a cell that is both safe and a mine",
        CHAIN,
        yes(step(clues="a", safe="b", mines="b"), B_OPENS_C),
        "step 0: it must decide hidden cells",
    ),
    Forgery("a lucky guess at a safe cell", COIN_FLIP, yes(step(clues="a", safe="c")), NOT_FORCED),
    Forgery(
        "a lucky guess at a mine",
        COIN_FLIP,
        yes(step(clues="a", mines="b"), step(clues="a", safe="c")),
        NOT_FORCED,
    ),
    Forgery("a guess after a forced cell", CHAIN, yes(step(clues="a", safe="bc")), NOT_FORCED),
    Forgery(
        "a count that forgets a mine that was found",
        BY_FOUND_MINE,
        yes(FIND_M, step(counts=[0], mines="b")),
        "step 1: its clues do not force its cells",
    ),
    Forgery("a safe cell called a mine", CHAIN, yes(step(clues="a", mines="b")), NOT_FORCED),
    Forgery(
        "a run rule that the line does not have",
        BY_LINE_RULE,
        {"counts": [count("xyz")]},
        NOT_FORCED,
    ),
    Forgery("a run rule that the cell does not have", BY_RING_RULE, {"runs": []}, NOT_FORCED),
]

PROOFS = [
    Forgery("no proof where one is needed", BY_WEIGHTS, proved_by(None), NOT_FORCED),
    Forgery("a sum that can hold", BY_WEIGHTS, proved_by({"weights": [1, 1, 0]}), NOT_FORCED),
    *(
        Forgery(
            name,
            BY_WEIGHTS,
            proved_by({"weights": weights}),
            "step 0: each fact needs one whole weight",
        )
        for name, weights in [
            ("too few weights", [1, 1]),
            ("too many weights", [1, 1, 1, 1]),
            ("a weight that is a float", [1, 1, 1.0]),
        ]
    ),
    *(
        Forgery(name, BY_CASES, proved_by(EITHER_WAY | change), fault)
        for name, change, fault in [
            ("a split with one case", {"cases": [None]}, "step 0: a split has two cases"),
            ("a split with three cases", {"cases": [None] * 3}, "step 0: a split has two cases"),
            ("a split whose first case is open", {"at_most": 1}, NOT_FORCED),
            ("a split whose second case is open", {"at_most": -1}, NOT_FORCED),
            ("a split that counts a cell twice", {"cells": ["x", "x"]}, f"step 0: {NOT_CELLS}"),
            (
                "a split at a fraction",
                {"at_most": 0.5},
                'step 0: "at_most" is missing, or is not of type int',
            ),
        ]
    ),
]

ENDINGS = [
    Forgery(
        "a yes that stops short", CHAIN, yes(A_OPENS_B), "the end: safe cells are still hidden"
    ),
    Forgery("a no for a solved level", CHAIN, {"solvable": False}, "the end: the level is solved"),
    Forgery(
        "a yes with a layout", CHAIN, {"layouts": [[]]}, "the end: a solved level needs no layouts"
    ),
    Forgery("a no with no layouts", CHAIN, no(), NOT_COVERED),
    Forgery("a no that leaves out a safe cell", COIN_FLIP, no("b"), NOT_COVERED),
    Forgery("a no that leaves out a mine", COIN_FLIP, no("c"), NOT_COVERED),
    Forgery(
        "a no that stops before a numbered mine that is forced",
        BY_NUMBERED_MINE,
        no("mbc"),
        "the end: some hidden mine with a number is safe in none of the layouts",
    ),
    Forgery(
        "a no that never doubts a numbered mine",
        BLIND | {"numbered_mines": ["a"]} | no("b", "a"),
        no("a", "ab"),
        "the end: some hidden mine with a number is safe in none of the layouts",
    ),
    Forgery(
        "a layout with too many mines in all",
        BLIND,
        {"use_total": True},
        "the end: layout 0 does not fit the total",
    ),
    Forgery(
        "a layout with too few mines in all",
        BLIND | {"use_total": True} | no("a", "b"),
        no("a", "b", ""),
        "the end: layout 2 does not fit the total",
    ),
    Forgery("a layout with a stray cell", COIN_FLIP, no("b", "cz"), f"the end: {NOT_CELLS}"),
]

# The last layout of each of these is the one that does not fit.
MISFITS = [
    Forgery(
        name, honest, change, f"the end: layout {len(change['layouts']) - 1} does not fit the clues"
    )
    for name, honest, change in [
        ("too many mines for a number", COIN_FLIP, no("bc")),
        ("too few mines for a number", COIN_FLIP, no("b", "c", "")),
        ("the number of a cell that a step opened", CHAIN, no("c", steps=[A_OPENS_B])),
        ("the number of a mine that a step found", BY_NUMBERED_MINE, no("mbc", steps=[FIND_M])),
        ("a told count", BY_COUNT, no("ab")),
        ("a mine on an open cell", COIN_FLIP, no("b", "ca")),
        ("no mine where one is shown", FLIP_BESIDE_MINE, no("bm", "c")),
        ("mines apart on a line that has one run", FLIP_ON_LINE, no("ab", "cd", "ac")),
        ("one run on a line whose mines are apart", BY_LINE_RULE, no("xz", "xy")),
        ("a run round the ends of a line", FLIP_ON_LINE, no("ab", "cd", "ad")),
        (
            "one run on a ring whose mines are apart",
            BY_RING_RULE,
            no([[0, 1], [1, 0]], [[0, 1], [1, 1]]),
        ),
        (
            "a run across a hole in a ring",
            FLIP_ON_RING,
            no(*FLIP_ON_RING["layouts"], [[1, 0], [1, 2]]),
        ),
    ]
]


@pytest.mark.parametrize("forgery", BOARDS + STEPS + PROOFS + ENDINGS + MISFITS, ids=str)
def test_a_forgery_is_refused_for_its_own_fault(forgery):
    assert_refused(forgery)


def test_a_yes_may_leave_a_numbered_mine_hidden():
    assert check(graph({"m": ""}, mines="m", numbered_mines="m", **yes()))


@pytest.mark.parametrize("honest", [BY_WEIGHTS, BY_CASES, BY_TOTAL, FLIP_ON_LINE, FLIP_ON_RING])
def test_junk_in_any_place_is_refused(honest):
    assert [damage for damage in damages(honest) if check(replaced(honest, *damage))] == []
