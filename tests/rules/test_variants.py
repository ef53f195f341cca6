"""Levels with every rule, against brute force."""

from collections import Counter
from contextlib import suppress
from fractions import Fraction
from functools import cache
from itertools import count, product
from random import Random

import pytest
from hypothesis import given, settings

from mines import (
    Contradiction,
    InvalidInput,
    Layout,
    Level,
    deduce,
    explain,
    grade,
    probabilities,
    solutions,
    steps,
    verify,
)
from mines.backends.encodings import ENCODINGS
from mines.backends.registry import SOLVERS
from tests.rules.brute import VARIANTS, Board, Variant
from tests.rules.meanings import BOARD_RULES, KINDS
from tests.rules.released import Released
from tests.strategies import randoms
from tests.tools import needs
from tests.truth_table import subsets

every_variant = pytest.mark.parametrize("variant", VARIANTS)


def made(rng, variant):
    model = Variant(rng, variant)
    return model, Level(**model.arguments())


def starts_as(other, level):
    """A Layout has no view, and so may stand only for a view that shows no variant rule."""
    if isinstance(other, Layout):
        return bool(level.position.to_field())
    return other.position == level.position


def facts_of(step):
    return [*step.clues, *step.counts, *(["total"] if step.uses_total else [])]


def check_step(model, step, decided, names, targets):
    """Its facts are among `names` and force its cells, and no fewer force any of `targets`."""
    reason, given = facts_of(step), model.given(decided)
    claims = dict.fromkeys(step.safe, False) | dict.fromkeys(step.mines, True)
    assert set(reason) <= set(names)
    assert claims and claims.items() <= model.table.forced(reason, given).items()
    assert model.table.is_smallest(reason, names, targets, given)


def test_the_random_levels_reach_every_verdict():
    for variant in VARIANTS:
        models = (Variant(Random(seed), variant) for seed in range(200))
        verdicts = ((not model.unopened(), not model.unopened(False)) for model in models)
        assert all(one in verdicts for one in [(True, True), (True, False), (False, False)])


@pytest.mark.parametrize("rule", BOARD_RULES)
def test_a_level_is_accepted_just_if_its_mines_obey_the_rule(rule):
    for rows, cols, holes in (1, 6, []), (6, 1, []), (3, 3, []), (3, 3, [(1, 1)]), (2, 4, [(0, 1)]):
        board, accepted = Board(rows, cols, holes), []
        for mines in subsets(board.cells):
            with suppress(InvalidInput):
                accepted.append(Level(rows, cols, mines, holes=holes, rules=[rule]).mines)
        assert accepted == board.layouts(rule)


@pytest.mark.parametrize("kind", [kind for kind in KINDS if kind not in ("liar", "walls")])
def test_every_number_of_a_larger_board_shows_what_its_kind_means(kind):
    rng, board = Random(kind), Board(6, 7, [(2, 3)])
    for share in 0.1, 0.3, 0.5, 0.7, 0.9:
        mines = board.some(rng, share)
        level = Level(6, 7, mines, holes=board.holes, shown=board.cells, numbers=kind)
        safe = set(board.cells) - mines
        assert level.position.clues == {cell: KINDS[kind](board, cell, mines) for cell in safe}


@pytest.mark.parametrize("rule", BOARD_RULES)
def test_every_pairing_of_rules(rule):
    rng = Random(rule)
    for other in [*KINDS, *BOARD_RULES]:
        if other == rule or {rule, other} == {"snake", "no-touch"}:  # no layout obeys both
            continue
        model, level = made(rng, f"{rule}+{other}")
        forced = deduce(level)
        assert (forced.safe, forced.mines) == model.forced(model.shown)
        assert verify(level).solvable == (not model.unopened())
        assert probabilities(level).layouts == len(model.fitting(model.shown))


@every_variant
@given(randoms)
@settings(max_examples=20)
def test_the_verdict(variant, rng):
    model, level = made(rng, variant)
    for use_total in True, False:
        unopened, verdict = model.unopened(use_total), verify(level, use_total=use_total)
        assert verdict.solvable == (not unopened)
        assert verdict.needs_total == (not unopened and bool(model.unopened(False)))
        if verdict:
            assert verdict.stuck is None
            continue
        assert verdict.stuck.hidden - model.mines == unopened
        assert verdict.stuck.clues == {c: model.shows(c) for c in model.numbered - unopened}
        assert verdict.stuck_at and set(verdict.stuck_at) <= unopened
        assert not deduce(verdict.stuck).safe


@every_variant
@given(randoms)
@settings(max_examples=10)
def test_forced_cells_and_chances(variant, rng):
    model, level = made(rng, variant)
    assert level.position.clues == {c: model.shows(c) for c in model.numbered & model.shown}
    for view, use_total in (level, True), (level.position.with_total(None), False):
        for forced in deduce(view), deduce(view, rules=False):
            assert (forced.safe, forced.mines) == model.forced(model.shown, use_total)
        # At a density of 1/3, a mine halves a layout's weight.
        weights = {m: Fraction(1, 2) ** len(m) for m in model.fitting(model.shown, use_total)}
        chances = probabilities(view, exact=True, density=Fraction(1, 3))
        assert chances.layouts == len(weights)
        assert chances == {
            cell: sum(w for mines, w in weights.items() if cell in mines) / sum(weights.values())
            for cell in model.table.cells
        }


@every_variant
@given(randoms)
@settings(max_examples=7)
def test_reasons_are_true_and_smallest(variant, rng):
    model, level = made(rng, variant)
    names, fitting = model.known(model.shown), model.fitting(model.shown)
    forced, easiest = model.table.forced(names), explain(level)
    assert (easiest is not None) == bool(forced)
    if easiest:
        check_step(model, easiest, model.shown, names, forced.keys())
    for cell in model.table.cells:
        step = explain(level, cell=cell)
        if cell in forced:
            assert cell in step.safe | step.mines
            check_step(model, step, model.shown, names, {cell})
            continue
        assert not step.safe | step.mines
        assert [cell in one.mines for one in step.layouts] == [False, True]
        assert all(one.mines in fitting and starts_as(one, level) for one in step.layouts)


@every_variant
@given(randoms)
@settings(max_examples=8)
def test_each_step_of_a_solve_is_the_easiest_and_the_grade_counts_them(variant, rng):
    (model, level), use_total = made(rng, variant), rng.random() < 0.8
    decided, taken = set(model.shown), steps(level, use_total=use_total)
    for step in taken:
        names = model.known(decided, use_total and step.uses_total)
        check_step(model, step, decided, names, set(model.cells))
        assert not (step.uses_total and any(model.forced(decided, use_total=False)))
        decided |= step.safe | step.mines
    unopened, graded = model.unopened(use_total), grade(level, use_total=use_total)
    assert set(model.cells) - model.mines - decided == unopened
    assert (graded is None) == bool(unopened)
    if graded:
        assert graded.steps == Counter(len(facts_of(step)) for step in taken)
        assert ("mine-count" in graded.techniques) == bool(model.unopened(use_total=False))
        assert graded.needs_total == bool(model.unopened(False))


@every_variant
@given(randoms)
@settings(max_examples=7)
def test_a_view_as_a_pencil_puzzle(variant, rng):
    model, level = made(rng, variant)
    fitting, found = model.fitting(model.shown), solutions(level)
    assert len(found) == len({one.mines for one in found}) == min(len(fitting), 2)
    assert all(one.mines in fitting and starts_as(one, level) for one in found)
    assert (grade(level.position) is not None) == (len(fitting) == 1)
    taken, forced = steps(level.position), model.forced(model.shown)
    assert set().union(*(step.safe for step in taken)) == forced[0]
    assert set().union(*(step.mines for step in taken)) == forced[1]


@every_variant
@given(randoms)
@settings(max_examples=4)
def test_a_total_that_no_layout_has_is_a_contradiction(variant, rng):
    model, level = made(rng, variant)
    names = model.known(model.shown, use_total=False)
    totals = {len(mines) for mines in model.table.fitting(names)}
    total = rng.choice(
        [n for n in range(max(min(totals) - 1, 0), max(totals) + 2) if n not in totals]
    )
    for call in deduce, explain, probabilities, solutions:
        with pytest.raises(Contradiction) as caught:
            call(level.position.with_total(total))
        blamed = [*caught.value.clues, *caught.value.counts]
        if blamed and str(blamed[0]).startswith("the whole board"):
            blamed = [name for name, _ in model.demands]
        assert caught.value.uses_total and set(blamed) <= set(names)
        assert all(len(mines) != total for mines in model.table.fitting(blamed))


@cache
def undecided_level(variant):
    """One with some cells that are forced, and some that are not."""
    models = (Variant(Random(seed), variant) for seed in count())
    model = next(m for m in models if 0 < sum(map(len, m.forced(m.shown))) < len(m.table.cells))
    return model, Level(**model.arguments())


def check_backend_on(variant, backend):
    model, level = undecided_level(variant)
    forced = deduce(level, backend=backend, rules=False)
    assert (forced.safe, forced.mines) == model.forced(model.shown)
    assert verify(level, backend=backend).solvable == (not model.unopened())


@pytest.mark.parametrize(
    "backend",
    [
        *("pysat", "pysat:glucose4:totalizer", "pysat:cadical195", "cpsat", Released),
        pytest.param("highs", marks=needs("highspy")),
    ],
)
def test_other_backends(backend):
    for variant in VARIANTS:
        check_backend_on(variant, backend)


@pytest.mark.parametrize(
    "backend",
    [
        *(f"pysat:{solver}" for solver in SOLVERS),
        *(f"pysat:minisat22:{encoding}" for encoding in ENCODINGS),
        pytest.param("dimacs:cadical -q", marks=needs("cadical")),
        pytest.param("opb:clasp", marks=needs("clasp")),
    ],
)
def test_every_backend_takes_every_sort_of_part(backend):
    for variant in "snake+difference", "balance+sight", "outside+walls+liar":
        check_backend_on(variant, backend)


@pytest.mark.parametrize("variant", ["quad+count", "ships+cross", "no-touch+liar"])
def test_the_example_plug_in(variant, root):
    """It has no propagation, so it is too slow for the rules that take many helper variables."""
    check_backend_on(variant, f"python:{root}/models/plugin_backend.py:Backtracking")


def test_a_long_strip_of_blocks_is_counted_exactly():
    """It is so long that forced cells are taken out first. The check counts row by row."""
    rows, cols, safe = 40, 3, [(0, 0), (0, 1), (1, 0)]
    choices = subsets(range(cols))
    ways = Counter({(row, len(row)): 1 for row in choices if not row & {0, 1}})
    for r in range(1, rows):
        above, ways = ways, Counter()
        for ((last, mines), n), row in product(above.items(), choices):
            has_its_mines = all((last | row) & {c, c + 1} for c in range(cols - 1))
            if has_its_mines and not any((r, c) in safe for c in row):
                ways[row, mines + len(row)] += n
    mines = [(r, 1) for r in range(1, rows)]
    view = Level(rows, cols, mines, shown=safe, unnumbered=safe, rules=["quad"]).position
    assert probabilities(view.with_total(None)).layouts == sum(ways.values())
    chances = probabilities(view, exact=True)
    assert chances.layouts == sum(n for (_, total), n in ways.items() if total == len(mines))
    assert sum(chances.values()) == len(mines) and chances[1, 1] == 1


def test_a_liars_zero_means_one_mine_and_its_one_may_mean_none():
    low = Level(1, 2, [(0, 1)], shown=[(0, 0)], told=[], numbers="liar", low=[(0, 0)])
    assert low.position.clues == {(0, 0): 0} and deduce(low).mines == {(0, 1)}
    unsure = Level(1, 3, [], shown=[(0, 1)], told=[], numbers="liar")
    assert unsure.position.clues == {(0, 1): 1} and not verify(unsure)
    assert probabilities(unsure).layouts == 2


def test_a_liar_among_eight_mines_shows_nine_and_is_no_mine():
    ring = {(r, c) for r in range(3) for c in range(3)} - {(1, 1)}
    level = Level(3, 3, ring, shown=[(1, 1)], told=[], numbers="liar")
    assert level.position.clues == {(1, 1): 9} and not level.position.known_mines
    assert deduce(level).mines == ring


def test_a_block_with_a_hole_needs_no_mine():
    assert probabilities(Level(2, 2, [], holes=[(0, 0)], told=[], rules=["quad"])).layouts == 8


def test_a_reason_names_its_rule():
    safe = [(0, 0), (0, 1), (1, 0)]
    step = explain(Level(2, 2, [(1, 1)], shown=safe, unnumbered=safe, told=[], rules=["quad"]))
    assert step.counts == ("the 2x2 block at (0, 0)",)
    assert "2x2 block at (0, 0)" in step.reason and step.reason.endswith("(1, 1) is a mine.")
    step = explain(Level(1, 2, [], shown=[(0, 0)], told=[], numbers="liar"))
    assert "liar's 1 at (0, 0)" in step.reason and step.reason.endswith("(0, 1) is safe.")


@pytest.mark.parametrize(
    ("how", "message"),
    [
        ({"rules": ["quad"]}, r"break the quad rule: the 2x2 block at \(0, 1\) needs a mine"),
        ({"rules": ["quad"], "shape": "hex"}, "quad rule has no meaning on the shape hex"),
        ({"rules": ["quad"], "shape": "torus"}, "quad rule has no meaning on the shape torus"),
        ({"rules": ["liar"]}, "unknown board rule 'liar'; choose from .*quad"),
        ({"rules": [None]}, "unknown board rule"),
        ({"rules": "quad"}, "rules"),
        ({"numbers": "quad"}, "unknown kind of number 'quad'; choose from .*liar"),
        ({"numbers": ["liar"]}, "unknown kind of number"),
        ({"numbers": {"liar": [(0, 0)]}}, r"\(0, 0\) cannot show a liar number"),
        ({"numbers": {"liar": [(0, 1)]}, "unnumbered": [(0, 1)]}, "cannot show a liar number"),
        ({"numbers": {"liar": [(0, 1)], "count": [(0, 1)]}}, "cannot show a count number"),
        ({"numbers": {"liar": [(5, 5)]}}, "off the 2 x 3 board"),
        ({"low": [(0, 1)]}, r"\(0, 1\) is low, but has no choice"),
        ({"numbers": "liar", "low": [(0, 0)]}, r"\(0, 0\) is low, but has no choice"),
    ],
    ids=str,
)
def test_a_malformed_variant_is_refused(how, message):
    with pytest.raises(InvalidInput, match=message):
        Level(2, 3, [(0, 0)], **how)
