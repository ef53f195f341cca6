"""The contract check: every rule of ours passes it, and a faulty rule does not."""

from contextlib import suppress
from itertools import product
from random import Random

import pytest

from mines import Game, InvalidInput, Level, deduce, load, probabilities, save
from mines.board.rule import MAX_WINDOW, Site, every_rule
from mines.rules import BoardRule, Clue, Demand, NumberKind, Reading, Sum, check_rule
from tests.rules.meanings import BOARD_RULES, KINDS
from tests.truth_table import subsets

OURS = [name for name, rule in every_rule().items() if rule.is_built_in]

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


def boards_for(rule):
    for how in LATTICES:
        shape = Level(mines=[], **how).plan.shape
        with suppress(InvalidInput):
            rule.check_shape(shape)
            yield how, shape


def check_solving(rule):
    """The solver and the counter find just the layouts that the definition allows."""
    rng, is_a_kind = Random(0), isinstance(rule, NumberKind)
    for how, shape in boards_for(rule):
        cells = shape.indices()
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
    assert set(OURS) == {*BOARD_RULES, *KINDS, "run", "numbered-mine"}
    assert all(isinstance(every_rule()[name], BoardRule) == (name in BOARD_RULES) for name in OURS)
    assert all(rule.name == name and rule.words for name, rule in every_rule().items())


@pytest.mark.parametrize("name", OURS)
def test_every_rules_encoding_keeps_to_its_definition(name):
    assert check_rule(name) == []
    check_solving(every_rule()[name])


@pytest.fixture
def trial(scratch_rules):
    """Define a rule named "trial" from a base class and some members."""

    def define(base, **members):
        type("Trial", (base,), {"name": "trial", "words": "It is on trial.", **members})
        return scratch_rules["trial"]

    return define


def imbalance(self, site, mines):
    """The mines before a cell less those after it, with no sign. It can show a false 0."""
    signs = [1 if at < site.name else -1 for at in site.cells if at in mines]
    return [Reading(abs(sum(signs)), kind=self.name)]


def test_a_kind_needs_only_its_definition(trial):
    kind = trial(NumberKind, shows=imbalance)
    assert check_rule("trial") == []
    check_solving(kind)


def test_a_kind_cannot_show_mines_that_its_clue_leaves_out(trial):
    trial(NumberKind, shows=lambda self, site, mines: [Reading(len(mines), kind=self.name)])
    level = Level(1, 4, [(0, 2)], shown=[(0, 0)], told=[], numbers="trial")
    assert deduce(level).safe == {(0, 1)} and not deduce(level).mines


def test_a_reading_cannot_pass_for_a_classic_one(trial):
    trial(NumberKind, shows=lambda self, site, mines: [Reading(len(mines) % 2)])
    level = Level(1, 3, [(0, 0), (0, 2)], shown=[(0, 1)], told=[], numbers="trial")
    with pytest.raises(AssertionError, match="kind='trial'"):
        deduce(level)


def test_a_rule_cannot_take_the_name_of_another(trial):
    liar = every_rule()["liar"]
    with pytest.raises(InvalidInput, match="a rule named liar already"):
        trial(NumberKind, name="liar", shows=imbalance)
    assert every_rule()["liar"] is liar


def test_one_demand_may_have_parts_that_share_no_cell(trial):
    def pairs(shape):
        cells = shape.indices()
        return list(zip(cells[1::2], cells[2::2], strict=False))

    def holds(self, shape, mines):
        return not any(map(mines.issuperset, pairs(shape)))

    def demands(self, shape):
        bans = tuple(map(Sum.ban, pairs(shape)))
        return [Demand(self.name, "the board", tuple(shape.indices()), bans)]

    rule = trial(BoardRule, holds=holds, demands=demands)
    assert check_rule("trial") == []
    check_solving(rule)


def test_a_new_kind_is_not_taken_for_the_classic_one(trial, tmp_path):
    trial(NumberKind, shows=imbalance)
    level = Level(1, 5, [(0, 0), (0, 2)], numbers="trial", told=[])
    game = Game(level)
    assert list(game.click(0, 1)) == [(0, 1)] and list(game.click(0, 4)) == [(0, 4)]
    assert game.position.clues == {(0, 1): 0, (0, 4): 0}
    assert deduce(game.position).safe == {(0, 3)}
    save(level, tmp_path / "level.json")
    assert load(tmp_path / "level.json").numbers.keys() == {"trial"}


def test_a_kind_with_too_many_cells_to_tabulate_is_refused(trial):
    def whole_row(self, shape, at):
        return [other for other in shape.indices() if other != at]

    trial(NumberKind, shows=imbalance, cells=whole_row)
    widest = Level(1, MAX_WINDOW + 1, [], shown=[(0, 0)], told=[], numbers="trial")
    assert len(deduce(widest).safe) == MAX_WINDOW
    with pytest.raises(InvalidInput, match="a trial number may depend on up to 16 cells"):
        deduce(Level(1, MAX_WINDOW + 2, [], shown=[(0, 0)], numbers="trial"))


def demands_of(name, change):
    """A `demands` method that gives a built-in rule's own, once they have been changed."""
    return {"demands": lambda self, shape: change([*type(every_rule()[name]).demands(self, shape)])}


def each_demand_of(name, **fields):
    return demands_of(name, lambda demands: [demand._replace(**fields) for demand in demands])


def clue_with(name=None, cells=None):
    """A `clue` method that takes the number for a true count."""

    def clue(self, site, reading):
        return Clue(site.name if name is None else name, cells or site.cells, reading.number)

    return {"clue": clue}


def refuse(self, shape):
    raise InvalidInput("it means nothing anywhere")


FAULTS = {
    "a clue that says something else": ("liar", clue_with(), "unlike `shows`"),
    "a clue that says too little": (
        "cross",
        {"clue": lambda _, site, r: Clue(site.name, (), None)},
        "unlike `shows`",
    ),
    "a misnamed clue": ("small-cross", clue_with(name=0), "does not have its site's name"),
    "a clue on other cells": ("small-cross", clue_with(cells=(0,)), "has a stray cell"),
    "no classic number": ("liar", {"extends_classic": True}, "`extends_classic` is untrue"),
    "a hidden choice": ("liar", {"has_a_choice": False}, "2 readings, of at most 1"),
    "hidden details": ("difference", {"has_details": False}, "`has_details` must be true"),
    "a classic reading": ("liar", {"shows": lambda *_: [Reading(1)]}, "kind='trial'"),
    "readings out of order": (
        "liar",
        {"shows": lambda *_: [Reading(n, kind="trial") for n in (2, 0)]},
        "lowest first",
    ),
    "unreadable text": ("small-cross", {"text": lambda *_: "7"}, "`parse` misreads"),
    "another definition": ("quad", {"holds": lambda _, shape, mines: bool(mines)}, "unlike its"),
    "a missing demand": ("quad", demands_of("quad", lambda d: d[:-1]), "`holds` is False"),
    "a demand too many": (
        "no-touch",
        demands_of("no-touch", lambda d: [*d, Demand("trial", "it", (1,), (Sum.ban((1,)),))]),
        "`holds` is True",
    ),
    "a snake in pieces": ("snake", demands_of("snake", lambda d: d[:-1]), "`holds` is False"),
    "a fault that only a large board near the rule can show": (
        "snake",
        demands_of("snake", lambda d: d[:-1] if len(d) > 20 else d),
        "`holds` is False",
    ),
    "demands with one name": ("quad", each_demand_of("quad", words="it"), "the same words"),
    "another rule's demand": ("quad", each_demand_of("quad", rule="quad"), "names another rule"),
    "a part on other cells": ("quad", each_demand_of("quad", cells=(0,)), "has a stray cell"),
    "a false obstacle": ("quad", {"obstacle": lambda *_: "no"}, "yet has an obstacle"),
    "a crash": ("quad", {"holds": lambda *_: 1 / 0}, "ZeroDivisionError"),
    "no shape": ("quad", {"check_shape": refuse}, "refuses every shape"),
}


@pytest.mark.parametrize(("copied", "fault", "words"), FAULTS.values(), ids=FAULTS)
def test_the_contract_finds_a_faulty_rule(trial, copied, fault, words):
    trial(type(every_rule()[copied]), **fault)
    assert words in "\n".join(check_rule("trial"))


def test_a_failure_gives_the_shape_and_the_mines(trial):
    trial(type(every_rule()["quad"]), **demands_of("quad", lambda demands: demands[1:]))
    assert check_rule("trial")[:2] == [
        "on a 3 x 3 square board: with mines at [(1, 2), (2, 0)], `holds` is False, unlike its "
        "demands",
        "on a 2 x 4 square board with holes at [(0, 2)]: with mines at [], `holds` is False, "
        "unlike its demands",
    ]
