"""Generating and mending under rules."""

import os
import subprocess
import sys
from collections import Counter
from hashlib import sha256
from itertools import product
from random import Random

import pytest

from mines import (
    GenerationFailed,
    InvalidInput,
    Level,
    fix,
    generate_level,
    generate_pencil,
    grade,
    loads,
    solutions,
    verify,
)
from mines.board.boards import as_level
from mines.board.grid import grid_of
from mines.board.plan import Plan
from mines.board.rule import BoardRule, NumberKind, every_rule
from mines.constraints.engine import Engine
from mines.workshop.dealer import Dealer
from mines.workshop.generate_level import blank_level
from tests.puzzle import ruled_brute as brute

OURS = {name: rule for name, rule in sorted(every_rule().items()) if rule.is_built_in}
BOARD_RULES = [name for name, rule in OURS.items() if isinstance(rule, BoardRule)]
KINDS = [
    name for name, rule in OURS.items() if isinstance(rule, NumberKind) and not rule.is_on_mines
]
# Board rules, and a number of mines that they allow on 3 x 4 cells.
SMALL = [([], 3), (["quad"], 4), (["dominoes"], 4), (["snake"], 5), (["connected", "no-touch"], 4)]
MIXES = [["count"], ["liar"], ["cross", "liar"]]


def dealer(rows, cols, rules, seed, backend="auto"):
    grid = grid_of(rows, cols)
    plan, engine = Plan(grid, rules=tuple(rules)), Engine.of(backend, None)
    return Dealer(plan, grid.full, 0, Random(seed), engine)


def dealt(rows, cols, rules, total, seed, backend="auto"):
    mines = dealer(rows, cols, rules, seed, backend).deal(total)
    return frozenset(grid_of(rows, cols).cells(mines))


@pytest.mark.parametrize(
    "rules", [*([rule] for rule in brute.RULES), ["dominoes", "quad"]], ids=str
)
def test_a_total_is_called_impossible_just_when_no_layout_has_it(rules):
    allowed = brute.layouts(3, 4, tuple(rules))
    for total in range(13):
        try:
            mines = dealt(3, 4, rules, total, seed=total)
        except InvalidInput as error:
            assert "impossible" in str(error) and total not in map(len, allowed)
        else:
            assert mines in allowed and len(mines) == total


def test_every_layout_of_a_small_board_can_be_dealt_and_is_listed():
    allowed = set(brute.layouts(3, 3, ("dominoes",), 4))
    assert {dealt(3, 3, ["dominoes"], 4, seed) for seed in range(150)} == allowed
    listed = dealer(3, 3, ["dominoes"], 0).every_layout(4, most=len(allowed))
    assert {frozenset(grid_of(3, 3).cells(mines)) for mines in listed} == allowed
    assert dealer(3, 3, ["dominoes"], 0).every_layout(4, most=len(allowed) - 1) is None


@pytest.mark.parametrize("rule", BOARD_RULES)
def test_layouts_vary_and_no_cell_is_nearly_always_or_never_a_mine(rule):
    layouts = [dealt(6, 6, [rule], 12, seed) for seed in range(30)]
    assert len(set(layouts)) >= 28 and {len(mines) for mines in layouts} == {12}
    assert all(brute.RULES[rule](mines, 6, 6) for mines in layouts if rule in brute.RULES)
    counts = Counter(cell for mines in layouts for cell in mines)
    assert len(counts) == 36 and max(counts.values()) <= 24


@pytest.mark.parametrize("rule", BOARD_RULES)
def test_a_layout_does_not_depend_on_the_solver(rule):
    assert dealt(6, 6, [rule], 12, 1) == dealt(6, 6, [rule], 12, 1, "pysat:glucose4:seqcounter")


@pytest.mark.parametrize(("rule", "fits", "does_not"), [("quad", 16, 15), ("no-touch", 32, 33)])
def test_the_tightest_total_is_reached_and_the_next_has_its_cause(rule, fits, does_not):
    assert brute.RULES[rule](dealt(8, 8, [rule], fits, 0), 8, 8)
    with pytest.raises(InvalidInput, match=f"{does_not} mines obeys the {rule} rule: .*{fits}"):
        dealt(8, 8, [rule], does_not, 0)


@pytest.mark.parametrize("kinds", MIXES, ids=str)
@pytest.mark.parametrize(("rules", "total"), SMALL, ids=str)
def test_a_level_needs_no_guess_and_has_no_cell_to_spare(rules, total, kinds):
    for seed, told in enumerate([["total"], ["total"], ["nothing"]]):
        level = generate_level(
            Level(3, 4, []), total, rules=rules, numbers=kinds, told=told, seed=seed
        )
        allowed = brute.layouts(3, 4, tuple(rules), level.total)
        assert level.mines in allowed and level.numbers.keys() <= {*kinds}
        assert level.rules == tuple(rules) and brute.wins(level, level.shown, allowed)
        assert not any(brute.wins(level, level.shown - {cell}, allowed) for cell in level.shown)


@pytest.mark.parametrize("kinds", MIXES[1:], ids=str)
@pytest.mark.parametrize(("rules", "total"), SMALL, ids=str)
def test_a_pencil_puzzle_has_one_solution_and_no_clue_to_spare(rules, total, kinds):
    for use_total in False, True:
        puzzle = generate_pencil(
            3, 4, total, rules=rules, numbers=kinds, use_total=use_total, seed=1
        )
        allowed, shape = brute.layouts(3, 4, tuple(rules), puzzle.total), puzzle.plan.shape
        clues = {shape.cell(at): (r.kind, r.number) for at, r in puzzle.readings.items()}
        [mines] = brute.fitting(allowed, clues)
        assert len(mines) == total and puzzle.total == (total if use_total else None)
        for gone in clues:
            assert len(brute.fitting(allowed, {at: clues[at] for at in clues.keys() - {gone}})) > 1


def every_pairing():
    """Each board rule and each kind at least once."""
    return zip([*BOARD_RULES, "quad"], KINDS, strict=True)


@pytest.mark.parametrize(("rule", "kind"), list(every_pairing()))
def test_every_rule_and_kind_makes_a_level_and_a_pencil_puzzle(cli, rule, kind):
    arguments = "generate", "5x5", "--mines", 10, "--rule", rule, "--numbers", kind, "--seed", 1
    level, puzzle = (loads(cli(*arguments, what).out) for what in ("--level", "--pencil"))
    assert level == generate_level(Level(5, 5, []), 10, rules=rule, numbers=kind, seed=1)
    assert puzzle == generate_pencil(5, 5, 10, rules=rule, numbers=kind, seed=1)
    assert verify(level) and level.rules == (rule,) and kind in level.numbers
    assert [len(solution.mines) for solution in solutions(puzzle)] == [10]


def test_a_seed_gives_what_it_gave():
    levels = (
        generate_level(Level(5, 5, []), 10, rules=rule, numbers=[kind, "liar"], seed=1)
        for rule, kind in every_pairing()
    )
    spelled = repr([(lv.mine_bits, lv.shown_bits, lv.low_bits, lv.kinds) for lv in levels])
    assert sha256(spelled.encode()).hexdigest()[:16] == "bbc6b009fe1c34a5"


def test_liars_lie_both_ways_and_none_is_low_with_no_mine_round_it():
    level = generate_level(blank_level(7, 7, "square"), 8, numbers="L", seed=1)
    beside_a_mine = {
        at for at in level.cells - level.mines if brute.may_show("liar", at, level.mines) != {1}
    }
    assert level.low < beside_a_mine and len(level.low) > len(beside_a_mine) / 4


def test_run_rules_go_only_where_they_say_something(cli):
    options = "--level", "--shape", "hex", "--told", "rows", "--numbers", "run", "--seed", 1
    level = loads(cli("generate", "7x7", "--mines", 15, *options).out)
    runs = [r for r in level.view(level.safe_bits).readings.values() if r.kind == "run"]
    assert verify(level) and {r.detail for r in runs} == {False, True}
    assert min(r.number for r in runs) == 2 and "run" in {c.numbers for c in level.plan.counts}
    assert not generate_level(level, told=["total"], seed=1).plan.counts


def test_a_template_gives_its_rules_and_kinds_and_keeps_its_locked_cells():
    template = generate_level(Level(6, 6, []), 12, rules="C", numbers=["L", "X"], seed=1)
    locked = set(sorted(template.cells)[:14])
    level = generate_level(template, locked=locked, seed=2)
    assert verify(level) and level.rules == ("connected",) and level.mines != template.mines
    assert level.numbers.keys() == {"cross", "liar"} and level.low & locked <= template.low
    assert level.low & locked
    assert level.mines & locked == template.mines & locked
    assert all(
        level.numbers[kind] & locked == own & locked for kind, own in template.numbers.items()
    )
    assert generate_level(template, rules=[], numbers="count", seed=2).is_plain
    with pytest.raises(InvalidInput, match=r"impossible.*locks"):
        generate_level(Level(6, 6, [(0, 0), (0, 1)]), 5, rules="no-touch", locked=[(0, 0), (0, 1)])


def test_a_difficulty_can_be_asked_for_under_rules():
    wanted = {"rules": "quad", "require": ["quad"], "forbid": ["chain"], "seed": 1}
    for made in generate_level(Level(5, 5, []), 9, **wanted), generate_pencil(5, 5, 9, **wanted):
        assert "quad" in (techniques := grade(made).techniques) and "chain" not in techniques


@pytest.mark.parametrize(
    ("options", "status", "words"),
    [
        ("--mines 11 --level --rule D", 2, "even number"),
        ("--mines 11 --pencil --rule D --count 2 --jobs 2", 2, "even number"),
        ("--mines 10 --level --rule snake,no-touch", 2, "obeys the no-touch and snake rules"),
        ("--mines 10 --level --rule D --min-score 1000000 --timeout 0.05", 3, "was found in"),
        ("--mines 10 --rule quad", 2, "--rule does not apply"),
        ("--mines 10 --numbers liar", 2, "--numbers does not apply"),
        ("--mines 10 --level --rule liar", 2, "unknown board rule"),
        ("--mines 10 --level --numbers=", 2, "unknown kind"),
        ("--mines 10 --level --numbers numbered-mine", 2, "numbered-mine"),
        ("--mines 10 --level --rule quad --shape hex", 2, "no meaning on the shape hex"),
        ("--mines 10 --level --numbers run --shape torus", 2, "no meaning on a torus"),
    ],
)
def test_an_impossible_request_is_told_from_a_time_out(cli, options, status, words):
    ran = cli("generate", "6x6", *options.split())
    assert (ran.status, ran.out) == (status, "") and words in ran.err


PLUGIN = """
from mines.rules import board_rule, number_rule

@board_rule("no-stack", [(0, 0), (1, 0)])
def no_stack(window):
    return not all(window)

@number_rule("corners", [(-1, -1), (-1, 1), (1, -1), (1, 1)])
def corners(cells):
    return cells.count(True)
"""


def test_a_users_rules_give_the_same_levels_whatever_the_jobs_and_the_hash_seed(tmp_path):
    (tmp_path / "mine.py").write_text(PLUGIN)
    words = "generate 5x5 --mines 8 --level --rule no-stack,C --numbers corners,L -n 2 --seed 1"
    command = [sys.executable, "-m", "mines", *words.split(), "--plugin", tmp_path / "mine.py"]
    one, two = (
        subprocess.check_output([*command, "-j", n], env=os.environ | {"PYTHONHASHSEED": n})
        for n in "12"
    )
    assert one == two and one.count(b"no-stack") == one.count(b"corners") == 2


def unshown(rng, rows, cols, rules, total, kinds):
    """A level with one cell open, and all the layouts that its rules allow."""
    allowed = brute.layouts(rows, cols, tuple(rules), total)
    mines = rng.choice(allowed)
    safe = sorted(set(product(range(rows), range(cols))) - mines)
    drawn = {cell: rng.choice(kinds) for cell in safe}
    numbers = {kind: [cell for cell in safe if drawn[cell] == kind] for kind in kinds}
    low = [cell for cell in numbers.get("liar", ()) if rng.random() < 0.5]
    shown = rng.sample(safe, rng.choice([0, 1, 1, 2]))
    return Level(rows, cols, mines, rules=rules, numbers=numbers, low=low, shown=shown), allowed


@pytest.mark.parametrize(("rules", "total"), SMALL, ids=str)
def test_revealing_shows_no_cell_to_spare(rules, total):
    for seed, kinds in enumerate(MIXES * 2):
        level, allowed = unshown(Random(seed), 3, 4, rules, total, kinds)
        mended = as_level(fix(level))
        assert mended == level.showing(mended.shown_bits)
        assert brute.wins(mended, mended.shown, allowed)
        added = mended.shown - level.shown
        assert not any(brute.wins(mended, mended.shown - {cell}, allowed) for cell in added)


@pytest.mark.parametrize("lists_all", [True, False])
def test_moving_obeys_the_rules_and_fails_just_when_no_layout_will_do(monkeypatch, lists_all):
    if not lists_all:
        monkeypatch.setattr("mines.workshop.relocate._FEW_LAYOUTS", 0)
    outcomes = Counter()
    for seed, (rules, total) in enumerate(SMALL[1:] * 6):
        rng = Random(seed)
        level, allowed = unshown(rng, 3, 4, rules, total, ["count"])
        locked = set(rng.sample(sorted(level.cells), 2))
        kept = locked | level.shown
        mends = [
            mines
            for mines in allowed
            if mines & kept == level.mines & kept
            and brute.wins(Level(3, 4, mines), level.shown, allowed)
        ]
        try:
            mines = fix(level, by="move", locked=locked).mines
        except GenerationFailed:
            assert not mends
        else:
            least = min(len(other - level.mines) for other in mends)
            assert mines in mends and (len(mines - level.mines) == least or not lists_all)
        outcomes[bool(mends), level.mines in mends] += 1
    assert outcomes[True, False] and outcomes[False, False]


@pytest.mark.parametrize(("rule", "kinds"), [("balance", "count"), ("dominoes", ["cross", "liar"])])
def test_moving_on_a_larger_board_keeps_the_kinds_of_number(rule, kinds):
    whole = generate_level(Level(6, 6, []), 12, rules=rule, numbers=kinds, seed=3)
    level = whole.changed(shown=whole.shown_bits & whole.shown_bits - 1)
    mended = fix(level, by="move")
    assert not verify(level) and verify(mended) and brute.RULES[rule](mended.mines, 6, 6)
    assert mended.numbers.keys() == level.numbers.keys() and not mended.unnumbered
    assert all(own - mended.mines <= mended.numbers[kind] for kind, own in level.numbers.items())
    assert mended.low <= level.low - mended.mines and len(mended.mines) == 12
