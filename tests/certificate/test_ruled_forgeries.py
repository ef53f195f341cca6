"""Certificates of version 3 that are each wrong in one way, beside the honest ones they copy."""

import pytest

from mines import check
from tests.certificate.built import NO_RULES, Forgery, assert_refused, graph, grid, no, yes
from tests.certificate.built import ruled_step as step
from tests.certificate.damage import damages, replaced


def ruled(picture, **keys):
    return grid("square", picture, **NO_RULES | keys)


# The mine bans one beside it.
OPEN_RIGHT = step(safe=[[0, 1]])
APART = ruled("M?", rules=["no-touch"], **yes(OPEN_RIGHT))

# No mine beyond the safe cell could join the first.
CUT_OFF = ruled("M+?", rules=["connected"], **yes(step(safe=[[0, 2]])))

# The two mines are on one side of the safe cell. Neither is known, so no flood has a start.
FAR_SIDE = ruled(
    "?+**", rules=["connected"], use_total=True, **yes(step(uses_total=True, safe=[[0, 0]]))
)

# Only b counts a, and that still links them.
ONE_WAY = graph({"a": "", "b": "a"}, mines="a", shown="a", **NO_RULES | no("a", "ab"))
ONE_WAY["rules"] = ["connected"]

BY_TOTAL = ruled("M?", use_total=True, **yes(step(uses_total=True, safe=[[0, 1]])))

# A liar's 0 means one mine. The cell beyond may not touch that one.
LOW_LIAR = ruled(
    "o*?",
    rules=["no-touch"],
    numbers={"liar": [[0, 0]]},
    low=[[0, 0]],
    **yes(step(safe=[[0, 2]])),
)

# The table bans only a mine that is followed by another.
NO_PAIR = {"window": [[0, 0], [0, 1]], "allowed": "1110"}
BY_TABLE = APART | {"rules": ["no-pair"], "tables": {"no-pair": NO_PAIR}}

# The number is 7 if there is a mine to its right.
RIGHT = {"window": [[0, 1], [0, 2]], "shows": {"11": [0, 7, 0, 7]}}
BY_NUMBER_TABLE = ruled(
    "o?+", numbers={"right": [[0, 0]]}, tables={"right": RIGHT}, **yes(OPEN_RIGHT)
)

# The mines may not touch, and nothing else is known.
BLIND = ruled("*?", rules=["no-touch"], **no([[0, 0]], [[0, 1]]))

NOT_FORCED = "step 0: its clues do not force its cells"
NOT_A_CLAUSE = "step 0: line 0 of its proof is not a clause"
ONE_KIND = "the board: only a numbered safe cell has a kind, and just one"
BAD_WINDOW = "the board: a window is up to 16 distinct steps, each [rows, cols]"


def with_table(**change):
    return {"tables": {"no-pair": NO_PAIR | change}}


def with_numbers(shows):
    return {"tables": {"right": RIGHT | {"shows": shows}}}


BOARDS = [
    Forgery(
        "mines that break a rule",
        APART,
        {"mines": [[0, 0], [0, 1]], "unnumbered": []},
        "the board: its mines break the no-touch rule",
    ),
    Forgery(
        "an unknown rule",
        APART,
        {"rules": ["no-pair"]},
        "the board: no board rule named no-pair is built in, and it has no table",
    ),
    Forgery(
        "a board rule as a kind of number",
        APART,
        {"numbers": {"quad": []}},
        "the board: no kind of number named quad is built in, and it has no table",
    ),
    Forgery(
        "a name that would spoil a message",
        APART,
        {"rules": ["a\nvalid"]},
        "the board: a rule's name is 2 to 40 letters, digits, - or _",
    ),
    Forgery("a rule twice", APART, {"rules": ["no-touch"] * 2}, "the board: a rule is named twice"),
    Forgery(
        "a rule off its shape",
        APART,
        {"shape": "hex"},
        "the board: the no-touch rule has no meaning on this shape",
    ),
    Forgery("a kind on a mine", APART, {"numbers": {"liar": [[0, 0]]}}, ONE_KIND),
    Forgery("a kind on a cell with no number", APART, {"numbers": {"liar": [[0, 1]]}}, ONE_KIND),
    Forgery("two kinds", LOW_LIAR, {"numbers": {"liar": [[0, 0]], "cross": [[0, 0]]}}, ONE_KIND),
    Forgery("a low count", LOW_LIAR, {"numbers": {}}, "the board: only a liar can be low"),
]

TABLES = [
    Forgery(
        "a table under a built-in name",
        BY_TABLE,
        {"rules": ["quad"], "tables": {"quad": NO_PAIR}},
        "the board: the quad rule is built in, and takes no table",
    ),
    Forgery(
        "a table that nothing uses",
        BY_TABLE,
        {"rules": ["no-touch"]},
        "the board: it has a table for no rule of the level",
    ),
    Forgery("a table that allows all", BY_TABLE, with_table(allowed="1111"), NOT_FORCED),
    Forgery(
        "a table that bans the real mines",
        BY_TABLE,
        with_table(allowed="1010"),
        "the board: its mines break the no-pair rule",
    ),
    *(
        Forgery(
            f"the table {allowed}",
            BY_TABLE,
            with_table(allowed=allowed),
            "the board: a board rule's table needs a 0 or a 1 for each arrangement of its window",
        )
        for allowed in ("111", "11100", "111x")
    ),
    Forgery("a step twice", BY_TABLE, with_table(window=[[0, 0], [0, 0]]), BAD_WINDOW),
    Forgery("a wide window", BY_TABLE, with_table(window=[[0, n] for n in range(17)]), BAD_WINDOW),
    Forgery(
        "a number that says nothing", BY_NUMBER_TABLE, with_numbers({"11": [7] * 4}), NOT_FORCED
    ),
    Forgery(
        "too few numbers",
        BY_NUMBER_TABLE,
        with_numbers({"11": [0]}),
        "the board: a number's table needs an int for each arrangement of its window",
    ),
    Forgery(
        "no numbers for the cell's place",
        BY_NUMBER_TABLE,
        with_numbers({"00": [0]}),
        'the board: "11" is missing, or is not of type list',
    ),
]

STEPS = [
    Forgery("a step without its rule", APART, {"rules": []}, NOT_FORCED),
    Forgery("a cut without its rule", CUT_OFF, {"rules": []}, NOT_FORCED),
    Forgery("a cut through a hidden cell", CUT_OFF, {"shown": [[0, 0]]}, NOT_FORCED),
    Forgery("a cut from no known mine", CUT_OFF, {"shown": [[0, 1]]}, NOT_FORCED),
    Forgery(
        "a flood from a cell that may be safe",
        FAR_SIDE,
        yes(step(uses_total=True, safe=[[0, 0]], proof=[[]])),
        "step 0: line 0 of its proof does not follow",
    ),
    Forgery("a cut across a one-way link", ONE_WAY, yes(step(safe="b")), NOT_FORCED),
    Forgery("a safe cell called a mine", APART, yes(step(mines=[[0, 1]])), NOT_FORCED),
    Forgery("a number that is still hidden", LOW_LIAR, {"shown": []}, NOT_FORCED),
    Forgery("a total that the step does not cite", BY_TOTAL, yes(OPEN_RIGHT), NOT_FORCED),
    Forgery(
        "a total that is withheld",
        BY_TOTAL,
        {"use_total": False},
        "step 0: it uses the total, which the claim rules out",
    ),
    Forgery("an idle step", APART, yes(step(), OPEN_RIGHT), "step 0: it must decide cells"),
    Forgery(
        "a cell that is decided twice",
        APART,
        yes(OPEN_RIGHT, OPEN_RIGHT),
        "step 1: it must decide hidden cells",
    ),
    *(
        Forgery(f"the line {line}", BLIND, yes(step(safe=[[0, 1]], proof=[line])), fault)
        for line, fault in [
            ([], "step 0: line 0 of its proof does not follow"),
            ([-2], "step 0: line 0 of its proof does not follow"),
            ([0], NOT_A_CLAUSE),
            ([True], NOT_A_CLAUSE),
            ([1000], NOT_A_CLAUSE),
            (-2, NOT_A_CLAUSE),
        ]
    ),
    Forgery(
        "a layout that breaks a rule",
        BLIND,
        no([[0, 0], [0, 1]]),
        "the end: layout 0 does not fit the clues",
    ),
]


@pytest.mark.parametrize("forgery", BOARDS + TABLES + STEPS, ids=str)
def test_a_forgery_is_refused_for_its_own_fault(forgery):
    assert_refused(forgery)


def test_a_run_goes_on_past_the_end_of_a_ring():
    assert check(ruled("++M +oM +++", runs=[[1, 1]], **yes()))


def test_the_result_names_the_rules_that_came_as_tables():
    assert [check(one).tables for one in (APART, BY_TABLE, BY_NUMBER_TABLE)] == [
        (),
        ("no-pair",),
        ("right",),
    ]


@pytest.mark.parametrize("honest", [LOW_LIAR, BLIND, BY_TABLE, BY_NUMBER_TABLE, ONE_WAY])
def test_junk_in_any_place_is_refused(honest):
    assert [damage for damage in damages(honest) if check(replaced(honest, *damage))] == []
