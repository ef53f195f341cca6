"""Each registered rule's encoding and flags, held to its definition on every small layout."""

import json
from contextlib import contextmanager, suppress
from functools import cache
from itertools import product
from random import Random

import pytest

from mines import Game, InvalidInput, Level, deduce, loads, probabilities, save
from mines.board.rule import BoardRule, Demand, NumberKind, Reading, Site, every_rule
from mines.constraints.parts import Sum
from mines.constraints.system import Clue
from tests.truth_table import subsets

KINDS = [name for name, rule in every_rule().items() if isinstance(rule, NumberKind)]
BOARD_RULES = [name for name, rule in every_rule().items() if isinstance(rule, BoardRule)]

LATTICES = [
    {"rows": 3, "cols": 3},
    {"rows": 1, "cols": 5},
    {"rows": 2, "cols": 4, "holes": [(0, 2)]},
    {"rows": 3, "cols": 3, "holes": [(0, 1), (2, 2)]},
    {"rows": 3, "cols": 3, "shape": "hex", "holes": [(0, 0), (2, 0)]},
    {"rows": 2, "cols": 3, "shape": "torus"},
    {"rows": 3, "cols": 3, "shape": "knight", "holes": [(1, 1), (0, 0)]},
    {
        "rows": 5,
        "cols": 3,
        "shape": "hexcells",
        "holes": [(r, c) for r, c in product(range(5), range(3)) if (r + c) % 2 == 0],
    },
]
TILES = {"a": "bcd", "b": "a", "c": "", "d": "ace", "e": "b"}


@cache
def every_shape():
    tiles = [{"name": name, "neighbours": list(near)} for name, near in TILES.items()]
    graph = {"format": "mines", "version": 2, "shape": "graph", "tiles": tiles, "mines": []}
    levels = [*(Level(mines=[], **how) for how in LATTICES), loads(json.dumps(graph))]
    return [level.plan.shape for level in levels]


def shapes_for(rule):
    shapes = []
    for shape in every_shape():
        with suppress(InvalidInput):
            rule.check_shape(shape)
            shapes.append(shape)
    assert shapes, f"add a shape on which {rule.name} has a meaning"
    return shapes


def indices_of(shape):
    return [at for at in range(shape.size) if shape.full >> at & 1]


def sites_of(kind, shape):
    """Each place for a number, with what it may show in each layout in which it is seen."""
    cells = indices_of(shape)
    layouts = subsets(cells)
    for at in cells:
        site = Site(shape, at, tuple(kind.cells(shape, at)))
        yield site, {m: kind.shows(site, m) for m in layouts if (at in m) == kind.is_on_mines}
    if kind.extends_classic and not kind.is_on_mines:
        line = Site(shape, shape.size, tuple(cells[:0:-1]))
        yield line, {mines: kind.shows(line, mines) for mines in layouts}


def check_encoding(kind):
    for shape in shapes_for(kind):
        sites = list(sites_of(kind, shape))
        # A reading from another site may be one that no layout gives here.
        readings = {r for _, shown in sites for choices in shown.values() for r in choices}
        for (site, shown), reading in product(sites, readings):
            clue = kind.clue(site, reading)
            assert clue.name == site.name and set(clue.cells) <= set(site.cells)
            assert all(set(part.cells) <= set(clue.cells) for part in clue.parts)
            for mines, choices in shown.items():
                met = clue.mines in (None, len(mines & set(clue.cells)))
                met &= all(part.holds(mines) for part in clue.parts)
                assert met == (reading in choices), (site, reading, mines)


def check_flags(kind):
    """A flag that is left at its default promises nothing."""
    for shape in shapes_for(kind):
        for site, shown in sites_of(kind, shape):
            for mines, choices in shown.items():
                # A level stores one bit for each choice.
                assert 1 <= len(choices) <= (2 if kind.has_a_choice else 1)
                assert choices == sorted(set(choices))
                assert all(reading.kind == kind.name for reading in choices)
                if kind.extends_classic and site.is_a_cell and not kind.is_on_mines:
                    assert {r.number for r in choices} == {len(mines & {*shape.near(site.name)})}
                if not kind.has_details:
                    assert choices == [Reading(len(mines & {*site.cells}), kind=kind.name)]


def check_demands(rule):
    for shape in shapes_for(rule):
        cells, demands = indices_of(shape), list(rule.demands(shape))
        assert len({demand.words for demand in demands}) == len(demands)
        for demand in demands:
            assert demand.rule == rule.name and set(demand.cells) <= set(cells)
            assert all(set(part.cells) <= set(demand.cells) for part in demand.parts)
        for mines in subsets(cells):
            met = all(part.holds(mines) for demand in demands for part in demand.parts)
            assert met == rule.holds(shape, mines), (shape.name, mines)


def check_solving(rule):
    """The solver and the counter find just the layouts that the definition allows."""
    rng, is_a_kind = Random(0), isinstance(rule, NumberKind)
    for how, shape in zip(LATTICES, every_shape(), strict=False):
        if shape not in shapes_for(rule):
            continue
        cells = indices_of(shape)
        layouts = [m for m in subsets(cells) if is_a_kind or rule.holds(shape, m)]
        for mines in rng.sample(layouts, min(len(layouts), 6)):
            shown = set(rng.sample(cells, 3))
            bearers = {at for at in shown if is_a_kind and (at in mines) == rule.is_on_mines}
            fitting = [other for other in layouts if other & shown == mines & shown]
            for at in bearers:
                site = Site(shape, at, tuple(rule.cells(shape, at)))
                reading = rule.shows(site, mines)[-1]
                fitting = [other for other in fitting if reading in rule.shows(site, other)]
            level = Level(
                mines=map(shape.cell, mines),
                shown=map(shape.cell, shown),
                unnumbered=map(shape.cell, set(cells) - mines - bearers),
                told=[],
                rules=[] if is_a_kind else [rule.name],
                numbers={rule.name: map(shape.cell, bearers)} if is_a_kind else {},
                **how,
            )
            hidden, forced = set(cells) - shown, deduce(level)
            assert forced.safe == set(map(shape.cell, hidden.difference(*fitting)))
            assert forced.mines == set(map(shape.cell, hidden.intersection(*fitting)))
            assert probabilities(level).layouts == len(fitting)


def test_the_rules_are_found():
    assert {"count", "run", "numbered-mine", "liar"} <= set(KINDS) and "quad" in BOARD_RULES
    assert len(KINDS) + len(BOARD_RULES) == len(every_rule())
    assert all(rule.name == name and rule.words for name, rule in every_rule().items())


@pytest.mark.parametrize("name", KINDS)
def test_a_clue_allows_just_the_layouts_that_show_its_reading(name):
    check_encoding(every_rule()[name])


@pytest.mark.parametrize("name", KINDS)
def test_a_kinds_flags_tell_the_truth(name):
    check_flags(every_rule()[name])


@pytest.mark.parametrize("name", BOARD_RULES)
def test_the_demands_are_met_just_when_the_rule_holds(name):
    check_demands(every_rule()[name])


@pytest.mark.parametrize("name", [*KINDS, *BOARD_RULES])
def test_a_level_with_the_rule_is_solved_and_counted_by_its_definition(name):
    check_solving(every_rule()[name])


@contextmanager
def registered(base, **members):
    """A rule named "trial", for as long as the block lasts."""
    type("Trial", (base,), {"name": "trial", "words": "It is on trial.", **members})
    try:
        yield every_rule()["trial"]
    finally:
        del every_rule()["trial"]


def imbalance(self, site, mines):
    """The mines before a cell less those after it, with no sign. It can show a false 0."""
    signs = [1 if at < site.name else -1 for at in site.cells if at in mines]
    return [Reading(abs(sum(signs)), kind=self.name)]


def test_a_kind_needs_only_its_definition():
    with registered(NumberKind, shows=imbalance) as kind:
        check_encoding(kind)
        check_flags(kind)
        check_solving(kind)
    assert "trial" not in every_rule()


def test_a_kind_cannot_show_mines_that_its_clue_leaves_out():
    def every_mine(self, site, mines):
        return [Reading(len(mines), kind=self.name)]

    with registered(NumberKind, shows=every_mine):
        level = Level(1, 4, [(0, 2)], shown=[(0, 0)], told=[], numbers="trial")
        assert deduce(level).safe == {(0, 1)} and not deduce(level).mines


def test_a_reading_cannot_pass_for_a_classic_one():
    with registered(NumberKind, shows=lambda self, site, mines: [Reading(len(mines) % 2)]):
        level = Level(1, 3, [(0, 0), (0, 2)], shown=[(0, 1)], told=[], numbers="trial")
        with pytest.raises(AssertionError, match="kind='trial'"):
            deduce(level)


def test_a_rule_cannot_take_the_name_of_another():
    liar = every_rule()["liar"]
    with pytest.raises(AssertionError, match="already"):
        type("Twin", (NumberKind,), {"name": "liar", "shows": imbalance})
    assert every_rule()["liar"] is liar


def test_one_demand_may_have_parts_that_share_no_cell():
    def pairs(shape):
        cells = indices_of(shape)
        return list(zip(cells[1::2], cells[2::2], strict=False))

    def holds(self, shape, mines):
        return not any(map(mines.issuperset, pairs(shape)))

    def demands(self, shape):
        bans = tuple(map(Sum.ban, pairs(shape)))
        return [Demand(self.name, "the board", tuple(indices_of(shape)), bans)]

    with registered(BoardRule, holds=holds, demands=demands) as rule:
        check_demands(rule)
        check_solving(rule)


def test_a_new_kind_is_not_taken_for_the_classic_one(tmp_path):
    with registered(NumberKind, shows=imbalance):
        level = Level(1, 5, [(0, 0), (0, 2)], numbers="trial", told=[])
        game = Game(level)
        assert list(game.click(0, 1)) == [(0, 1)] and list(game.click(0, 4)) == [(0, 4)]
        assert game.position.clues == {(0, 1): 0, (0, 4): 0}
        assert deduce(game.position).safe == {(0, 3)}
        with pytest.raises(InvalidInput, match="trial"):
            save(level, tmp_path / "level.json")


def test_a_kind_with_too_many_cells_to_tabulate_is_refused():
    def whole_row(self, shape, at):
        return [other for other in indices_of(shape) if other != at]

    with registered(NumberKind, shows=imbalance, cells=whole_row):
        assert len(deduce(Level(1, 13, [], shown=[(0, 0)], told=[], numbers="trial")).safe) == 12
        with pytest.raises(InvalidInput, match="a trial number may depend on up to 12 cells"):
            deduce(Level(1, 14, [], shown=[(0, 0)], numbers="trial"))


@pytest.mark.parametrize(
    ("copied", "fault", "check"),
    [
        (
            "liar",
            {"clue": lambda _, site, r: Clue(site.name, site.cells, r.number)},
            check_encoding,
        ),
        ("liar", {"extends_classic": True}, check_flags),
        ("liar", {"has_a_choice": False}, check_flags),
        ("liar", {"has_details": False}, check_flags),
        ("quad", {"holds": lambda _, shape, mines: bool(mines)}, check_demands),
    ],
)
def test_the_contract_finds_a_faulty_rule(copied, fault, check):
    with registered(type(every_rule()[copied]), **fault) as rule, pytest.raises(AssertionError):
        check(rule)
