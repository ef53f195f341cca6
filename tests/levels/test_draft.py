"""Painting a level, against the same strokes on plain sets of cells."""

from pathlib import Path
from types import SimpleNamespace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mines import InvalidInput, Level, load
from mines.board.plan import Plan, block_count
from mines.workshop.draft import Draft
from mines.workshop.generate_level import blank_level
from tests import reference
from tests.rules import meanings

PUZZLES = Path(__file__).parents[2] / "puzzles"
PLACES = reference.cells(3, 4)
PAINTS = "mine", "open", "numberless", "hole", "lock", "red", "blue"

strokes = st.tuples(
    st.sampled_from([*PAINTS, "erase"]),
    st.lists(st.sampled_from(PLACES[1:]), min_size=1, max_size=4, unique=True),
)


def paint(sets, brush, cells):
    """The reference. One corner is never painted, so the level always has a cell."""
    before = set(sets["mine"])
    if brush == "erase":
        for own in sets.values():
            own -= set(cells)
    elif cells[0] in sets[brush]:
        sets[brush] -= set(cells)
    else:
        sets[brush] |= set(cells)
        if brush in ("red", "blue"):
            sets["blue" if brush == "red" else "red"] -= set(cells)
    sets["open"] -= before ^ sets["mine"]
    sets["numberless"] -= sets["mine"]
    for name in set(PAINTS) - {"hole"}:
        sets[name] -= sets["hole"]


@settings(max_examples=300)
@given(st.sampled_from(["square", "hex", "torus"]), st.lists(strokes, max_size=10))
def test_strokes_give_the_level_that_sets_do(shape, made):
    told = "total", "rows", "cols"
    draft, sets = Draft(blank_level(3, 4, shape)).with_told(told), {name: set() for name in PAINTS}
    for brush, cells in made:
        is_a_colour = brush in ("red", "blue")
        draft = (
            draft.painted("colour", cells, brush) if is_a_colour else draft.painted(brush, cells)
        )
        paint(sets, brush, cells)
    assert draft.locked == sets["lock"]
    assert draft.level.groups == {name: sets[name] for name in ("red", "blue") if sets[name]}
    assert draft.finished() == Level(
        3,
        4,
        sets["mine"],
        shape=shape,
        holes=sets["hole"],
        shown=sets["open"],
        unnumbered=sets["numberless"],
        told=told,
        groups=draft.level.groups,
    )


def test_a_new_size_keeps_what_fits():
    def level(rows, cols, shape, mines):
        groups = {"red": mines}
        return Level(rows, cols, mines, shape=shape, holes=[(0, 1)], groups=groups, told=["cols"])

    draft = Draft(level(3, 3, "square", [(1, 1), (2, 2)])).painted("lock", [(1, 1), (2, 2)])
    draft = draft.with_shape("hex", 2, 9)
    assert (draft.finished(), draft.locked) == (level(2, 9, "hex", [(1, 1)]), {(1, 1)})


def test_hexcells_has_its_gaps_and_they_go_with_it():
    draft = Draft(blank_level(4, 4, "square")).with_shape("hexcells", 4, 4)
    assert draft.level == blank_level(4, 4, "hexcells")
    with pytest.raises(InvalidInput, match="is a hole"):
        draft.painted("erase", [(0, 1)])
    assert draft.with_shape("square", 4, 4).level == blank_level(4, 4, "square")


def test_a_cell_that_is_put_back_joins_the_lines_through_it():
    level = load(PUZZLES / "levels/honeycomb.hexcells")
    assert level.groups
    for cell in level.cells:
        holed = Draft(level).painted("hole", [cell])
        assert all(cell not in line for line in holed.level.groups.values())
        assert holed.painted("hole", [cell]).level.plan == level.plan
    assert not Draft(level).with_shape("square", level.rows, level.cols).level.groups


def test_a_block_takes_in_the_cells_that_are_now_round_it():
    def level(cols):
        shape = blank_level(2, cols, "square").plan.shape
        return Level.of(Plan(shape, (block_count(shape, shape.index((1, 1))),)), mines=0)

    assert Draft(level(2)).with_shape("square", 2, 7).level == level(7)


def test_a_kind_of_number_stays_as_the_level_is_painted():
    draft = Draft(Level(4, 4, [(1, 1), (2, 2)])).with_numbers("liar")
    assert draft.level.low and draft.level.position.plan.numbers == "liar"
    for brush in "numberless", "hole", "mine":
        draft = draft.painted(brush, [(0, 0)]).painted(brush, [(0, 0)])
        assert draft.level.numbers == {"liar": draft.level.cells - draft.level.mines}
    assert draft.painted("low", [(1, 2)]).level.low == draft.level.low ^ {(1, 2)}
    assert draft.with_numbers("count").level == Level(4, 4, [(1, 1), (2, 2)])


def test_a_rule_is_refused_on_a_shape_that_it_has_no_meaning_on():
    squares, hexagons = (Draft(blank_level(4, 4, shape)) for shape in ("square", "hex"))
    with pytest.raises(InvalidInput, match="quad"):
        hexagons.with_rules(["quad"])
    with pytest.raises(InvalidInput, match="quad"):
        squares.with_rules(["Q"]).with_shape("hex", 4, 4)
    with pytest.raises(InvalidInput, match="a graph has no holes"):
        Draft(load(PUZZLES / "levels/triangles.puz")).painted("hole", ["0"])


def blamed(rule, mines, rows=4, cols=4):
    draft = Draft(Level(rows, cols, mines)).with_rules([rule])
    return [set(map(draft.shape.cell, breach.cells)) for breach in draft.breaches()]


@pytest.mark.parametrize("rule", meanings.BOARD_RULES)
@settings(max_examples=40)
@given(st.sets(st.sampled_from(reference.cells(4, 4)), min_size=1))
def test_a_broken_rule_and_no_other_has_cells_to_look_at(rule, mines):
    cells = reference.cells(4, 4)
    board = SimpleNamespace(cells=cells, ring=reference.around, rows=4, cols=4, holes=())
    holds = all(test(mines) for test in meanings.BOARD_RULES[rule](board).values())
    assert [bool(found) for found in blamed(rule, mines)] == [True] * (not holds)


@pytest.mark.parametrize(
    ("rule", "mines", "expected"),
    [
        ("connected", [(0, 0), (2, 2), (3, 3)], [(0, 0)]),
        ("no-triplet", [(0, 0), (0, 1), (0, 2), (3, 3)], [(0, 0), (0, 1), (0, 2)]),
        ("triplets", [(0, 0), (0, 1), (0, 2), (1, 1)], [(1, 1)]),
        ("dominoes", [(0, 0), (0, 1), (3, 3)], [(3, 3)]),
        ("outside", [(0, 0), (2, 2)], [(2, 2)]),
        ("quad", [(1, 1), (1, 3), (3, 1)], [(2, 2), (2, 3), (3, 2), (3, 3)]),
        ("balance", [(0, 0), (1, 1), (2, 2), (3, 3), (3, 2)], [(2, 2), (3, 2), (3, 3)]),
    ],
)
def test_the_mines_to_blame(rule, mines, expected):
    assert blamed(rule, mines) == [set(expected)]
