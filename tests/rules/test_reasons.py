"""How a step or a contradiction under rules is worded, and which cells a step marks."""

import pickle
from random import Random

import pytest

from mines import Contradiction, Level, Timeout, deduce, explain, loads, probabilities, steps
from mines.solve.explain import argument_of
from tests.rules.brute import Variant
from tests.rules.meanings import BOARD_RULES, KINDS, reached
from tests.truth_table import TruthTable


def drawn(picture, name, told=()):
    """In the symbols of the text format, with a space between rows."""
    rows = picture.split()

    def where(symbols):
        return [(r, c) for r, row in enumerate(rows) for c, s in enumerate(row) if s in symbols]

    rule = {"rules": [name]} if name in BOARD_RULES else {"numbers": name}
    size = len(rows), len(rows[0])
    return Level(*size, where("*M"), shown=where("Mo+"), unnumbered=where("+"), told=told, **rule)


BY_A_RULE = {
    "quad": ("++ +*", "the 2x2 block at (0, 0) needs a mine, so (1, 1) is a mine"),
    "no-triplet": ("MM.", "(0, 0), (0, 1) and (0, 2) cannot all be mines, so (0, 2) is safe"),
    "triplets": (
        "M**",
        "a mine at (0, 0) must be one of three in a line, so (0, 1) and (0, 2) are mines",
    ),
    "dominoes": ("M* +.", "a mine at (0, 0) needs exactly one mine beside it, so (0, 1) is a mine"),
    "ships": ("M+ +.", "(0, 0) and (1, 1) cannot both be mines, so (1, 1) is safe"),
    "anti-knight": ("M++ ++.", "(0, 0) and (1, 2) cannot both be mines, so (1, 2) is safe"),
    "no-horizontal": ("M.", "(0, 0) and (0, 1) cannot both be mines, so (0, 1) is safe"),
    "no-touch": ("M .", "(0, 0) and (1, 0) cannot both be mines, so (1, 0) is safe"),
    "balance": ("M+ +*", "the rows must hold equally many mines, so (1, 1) is a mine"),
    "connected": ("M*M", "the mines must be connected, so (0, 1) is a mine"),
    "outside": ("+.+ MMM", "the safe cells must be connected, so (0, 1) is safe"),
    "snake": ("M* ++", "a mine at (0, 0) needs one or two mines beside it, so (0, 1) is a mine"),
}
BY_A_NUMBER = {
    "count": ("o*", "The 1 at (0, 0) needs 1 mine and has only 1 hidden cell"),
    "dark-double": ("o* ..", "The dark-double number 2 at (0, 0) needs mines worth 2, where a"),
    "difference": ("o* *.", "The difference number 2 at (0, 0) needs its dark and light mines to"),
    "liar": ("o.", "The liar's 1 at (0, 0)"),
    "cross": ("o**", "The cross number 2 at (0, 0) needs 2 mines and has only 2 hidden cells"),
    "small-cross": ("o*", "The small-cross number 1 at (0, 0) needs 1 mine"),
    "knight": ("o.. ..*", "The knight number 1 at (0, 0) needs 1 mine"),
    "walls": ("o* *.", "The walls number 1,1 at (0, 0) needs runs of 1 and 1, so (1, 1) is safe"),
    "wall-count": ("o* *.", "The wall-count number 2 at (0, 0) needs 2 runs of mines, so"),
    "longest-wall": (
        "o* **",
        "The longest-wall number 3 at (0, 0) needs its longest run to have 3",
    ),
    "sight": ("o..*..", "The sight number 3 at (0, 0) must see 2 other cells, so"),
    "sight-difference": ("o..*", "The sight-difference number 2↔ at (0, 0) must see 2 more along"),
}


@pytest.mark.parametrize("rule", BOARD_RULES)
def test_a_reason_names_the_board_rule_and_the_place(rule):
    picture, words = BY_A_RULE[rule]
    step = explain(drawn(picture, rule))
    assert step.reason == f"By the {rule} rule, {words}."
    assert not step.clues and len(step.counts) == 1 and words.startswith(step.counts[0])


@pytest.mark.parametrize("kind", KINDS)
def test_a_reason_names_the_kind_of_number_and_its_cell(kind):
    picture, words = BY_A_NUMBER[kind]
    step = explain(drawn(picture, kind))
    assert step.reason.startswith(words) and step.clues == {(0, 0)} and not step.counts


def test_a_reason_with_the_total_says_where_the_rule_bears():
    assert explain(drawn("M*..", "connected", told=["total"])).reason == (
        "1 mine is left on the board, and by the connected rule, the mines must be connected, "
        "which bears on (0, 1), (0, 2) and (0, 3). However these are met with that total, (0, 2) "
        "and (0, 3) are safe, and (0, 1) is a mine."
    )


def test_a_rule_is_named_once_for_all_of_its_places():
    step = explain(drawn("*.* ...", "no-horizontal", told=["rows"]), cell=(0, 1))
    assert len(step.counts) == 3 and step.reason.count("no-horizontal rule") == 1


@pytest.mark.parametrize(
    ("picture", "name", "cell", "marked"),
    [
        ("M*M... +++... ......", "connected", (0, 1), {(0, 1)}),
        ("+.+... MMM... ******", "outside", (0, 1), {(0, 1)}),
        ("M+++ ...* .*.. ..*.", "balance", (1, 0), {(1, 0), (2, 0), (3, 0)}),
        ("o..*..", "sight", (0, 1), {(0, 1), (0, 2), (0, 3)}),
    ],
)
def test_a_step_marks_only_the_part_of_a_rule_that_it_needs(picture, name, cell, marked):
    assert argument_of(explain(drawn(picture, name), cell=cell)).among == marked


def follows(model, step, decided, marked):
    """Whether a step stands if an unmarked cell may join mines up, and need not be joined."""
    hidden = set(model.cells) - decided
    unmarked = hidden - marked

    def is_connected(mines):
        members = mines - unmarked
        return reached(list(members)[:1], members | unmarked, model.ring) >= members

    names = [*step.clues, *step.counts, *["total"] * step.uses_total]
    facts = {name: model.facts[name] for name in names} | {"the mines": is_connected}
    forced = TruthTable(hidden, facts, known=model.mines & decided).forced(names)
    return forced.keys() >= step.safe | step.mines


def test_the_marked_part_of_connectivity_is_enough_and_has_no_cell_to_spare():
    trimmed = 0
    for seed in range(50):
        model = Variant(Random(seed), "connected+count")
        level, decided = Level(**model.arguments()), set(model.shown)
        taken = [
            (explain(level, cell=cell), model.shown) for cell in set().union(*model.forced(decided))
        ]
        for step in steps(level):
            taken.append((step, decided))
            decided = decided | step.safe | step.mines
        for step, decided in taken:
            for premise in argument_of(step).premises:
                if premise.rule == "connected":
                    marked = set(premise.cells)
                    assert follows(model, step, decided, marked)
                    assert not any(follows(model, step, decided, marked - {c}) for c in marked)
                    trimmed += marked < set(model.cells) - decided
    assert trimmed > 10


@pytest.mark.parametrize("call", [deduce, explain, probabilities])
@pytest.mark.parametrize(
    ("body", "culprits"),
    [
        ("rules: quad\nposition:\n++#\n++#", "the quad rule for the 2x2 block at (0, 0)"),
        ("rules: connected\nposition:\n*+*#", "the connected rule for the mines"),
        (
            "rules: no-horizontal\nposition:\n##\n+2",
            "the clue at (1, 1) together with the no-horizontal rule for (0, 0) and (0, 1)",
        ),
        (
            "rules: quad\ntotal: 0\nposition:\n##\n##",
            "the quad rule for the 2x2 block at (0, 0) together with the total",
        ),
        (
            "rules: connected, no-touch\nposition:\n*#*",
            "the connected rule for the mines together with the no-touch rule for (0, ",
        ),
        ("numbers: liar\nposition:\n#3", "the clue at (0, 1)"),
    ],
)
def test_a_contradiction_names_each_rule_and_place(call, body, culprits):
    with pytest.raises(Contradiction) as caught:
        call(loads(f"mines format 3\n{body}"))
    assert str(caught.value).startswith(f"impossible position: no layout fits {culprits}")
    assert str(caught.value).count("together") == culprits.count("together")
    assert str(pickle.loads(pickle.dumps(caught.value))) == str(caught.value)


def test_a_total_that_a_rule_refuses_at_a_glance_needs_no_search():
    view = loads("mines format 3\nrules: dominoes\ntotal: 21\nposition:\n" + "########\n" * 8)
    with pytest.raises(
        Contradiction, match=r"the dominoes rule for the whole board \(dominoes have"
    ):
        deduce(view, timeout=10)


def test_a_hint_counts_no_chances_that_it_will_not_show(cli, monkeypatch):
    def too_slow(*_):
        raise Timeout("gave up")

    monkeypatch.setattr("mines.bot.advice.chances_with", too_slow)
    assert cli("hint", "puzzles/rules/quad.mines")[::2] == (0, "")
    for flag in "--chances", "--json":
        ran = cli("hint", "puzzles/rules/quad.mines", flag)
        assert ran.status == 3 and "--no-chances" in ran.err
