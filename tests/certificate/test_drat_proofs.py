"""DRAT proofs, as checkers that are not ours see them."""

import json
import re
import subprocess
from random import Random

import pytest
from hypothesis import given, settings

from mines import (
    Contradiction,
    InvalidInput,
    Layout,
    Level,
    Position,
    Timeout,
    certify_drat,
    generate,
    generate_level,
    load,
    loads,
    verify,
)
from mines.board.boards import as_level
from mines.board.shape import label
from mines.certificate.drat import formula, proof
from mines.plugins import load_plugin
from mines.rules import Clue, Connection, NumberKind, Reading
from tests import reference
from tests.certificate.test_drat_formula import is_satisfiable
from tests.levels.brute import SHAPES, Model
from tests.rules.brute import VARIANTS, Variant
from tests.strategies import fields, layouts
from tests.tools import needs

pytestmark = needs("dratify")

SAMPLES = [
    "beginner.mines",
    "expert.mines",
    "needs-total.mines",
    "levels/colours.mines",
    "levels/combination.mines",
    "levels/hexagons.mines",
    "levels/honeycomb.hexcells",
    "levels/knight.mines",
    "levels/torus.mines",
    "levels/triangles.puz",
    "rules/connected.mines",
    "rules/mixed.mines",
    "rules/quad.mines",
    "rules/walls.mines",
    "pencil.mines",
    "rules/small.cave",
    "rules/small.mosaic",
]


def is_accepted(cnf, drat):
    from dratify import check_proof, parse_dimacs

    return check_proof(parse_dimacs(cnf, strict=True), drat).ok


def clauses_of(cnf):
    lines = cnf.splitlines()
    header = next(n for n, line in enumerate(lines) if not line.startswith("c "))
    assert lines[header].startswith("p cnf ")
    return [list(map(int, line.split()[:-1])) for line in lines[header + 1 :]]


def assert_proved(texts, mines, safe):
    """The proof checks, its steps open these safe cells, and the real layout fits the premises."""
    cnf, drat = texts
    assert is_accepted(cnf, drat)
    variables = {name: int(n) for n, name in re.findall(r"^c variable (\d+) is (.*)", cnf, re.M)}
    claims = set(map(int, " ".join(re.findall(r"^c step \d+ claims (.*)", cnf, re.M)).split()))
    real = {-variables[label(cell)] for cell in safe}
    assert real <= claims
    real |= {variables[label(cell)] for cell in mines}
    assert claims <= real and is_satisfiable(clauses_of(cnf)[:-1], real)


def assert_a_board_is_proved(board, texts, use_total=True):
    if isinstance(board, Layout):
        hidden = set(reference.cells(board.rows, board.cols)) - {board.start}
    else:
        hidden = board.cells - board.shown
    assert_proved(texts, hidden & board.mines, hidden - board.mines)
    uses_total = "\nc total unused\n" not in texts[0]
    assert uses_total == verify(board, use_total=use_total).needs_total


def proves_just_what_needs_no_guess(model, level, use_total):
    texts = certify_drat(level, use_total=use_total)
    assert (texts is None) == bool(model.unopened(use_total))
    if texts:
        assert_a_board_is_proved(level, texts, use_total)
    return bool(texts)


@pytest.mark.parametrize("name", SAMPLES)
def test_each_sample_is_proved(cli, tmp_path, name):
    assert cli("verify", f"puzzles/{name}", "--drat", "proof").status == 0
    cnf, drat = ((tmp_path / f"proof.{suffix}").read_text() for suffix in ("cnf", "drat"))
    assert is_accepted(cnf, drat) and is_satisfiable(clauses_of(cnf)[:-1])
    assert (cnf, drat) == certify_drat(load(f"puzzles/{name}"))


@given(layouts(3, 4))
@settings(max_examples=60)
def test_a_layout_is_proved_just_if_brute_force_wins_it(layout):
    size, mines = (layout.rows, layout.cols), set(layout.mines)
    for use_total in True, False:
        opened = reference.play(*size, mines, layout.start, use_total)
        texts = certify_drat(layout, use_total=use_total)
        assert bool(texts) == (len(opened) + len(mines) == layout.rows * layout.cols)
        if texts:
            assert_a_board_is_proved(layout, texts, use_total)


@given(fields(8))
@settings(max_examples=80)
def test_a_pencil_puzzle_is_proved_just_if_brute_force_finds_one_solution(drawn):
    field, total = drawn
    solution, *others = reference.layouts(field, total)
    texts = certify_drat(Position.from_field(field, total=total))
    assert bool(texts) == (not others)
    if texts:
        hidden = reference.where(field, -1)
        assert_proved(texts, hidden & solution, hidden - solution)
        assert ("total unused" in texts[0]) == (len(reference.layouts(field)) == 1)


@pytest.mark.parametrize("shape", SHAPES)
def test_every_shape_with_counts_runs_and_numbered_mines(shape):
    models = [Model(Random(seed), shape, most=8) for seed in range(25)]
    levels = [as_level(loads(model.json())) for model in models]
    assert sum(map(proves_just_what_needs_no_guess, models, levels, [True, True, False] * 9)) > 2


@pytest.mark.parametrize("variant", VARIANTS)
def test_every_rule_and_kind_of_number(variant):
    models = [Variant(Random(f"{variant} {seed}"), variant) for seed in range(12)]
    levels = [Level(**model.arguments()) for model in models]
    assert any(list(map(proves_just_what_needs_no_guess, models, levels, [True, True, False] * 4)))


@pytest.mark.parametrize("rule", ["connected", "outside", "snake", "balance"])
def test_a_generated_level_under_a_rule_that_spans_the_board(rule):
    level = generate_level(Level(6, 6, []), 12, rules=[rule], seed=1)
    assert_a_board_is_proved(level, certify_drat(level))


def test_a_number_of_a_user_may_connect_cells(scratch_rules):
    class Unbroken(NumberKind):
        name, words = "unbroken", "The mines of its row lie side by side."

        def cells(self, shape, at):
            return [other for other in shape.indices() if other != at]

        def shows(self, site, mines):
            return [Reading(1, kind=self.name)]

        def clue(self, site, reading):
            links = {at: {at - 1, at + 1}.intersection(site.cells) for at in site.cells}
            return Clue(site.name, site.cells, None, (Connection.of(links),))

    # The 0 opens the user's number, by which the last cell is too far from the mine to be one.
    numbers = {"unbroken": [(0, 1)]}
    shown, unnumbered = [(0, 0), (0, 2), (0, 3)], [(0, 3)]
    level = Level(1, 5, [(0, 2)], shown=shown, unnumbered=unnumbered, numbers=numbers, told=[])
    assert_a_board_is_proved(level, certify_drat(level))


def test_a_total_over_many_components_has_a_short_proof(monkeypatch):
    """Each column holds one mine or two, and the total says one."""
    monkeypatch.setattr(proof, "MOST_CONFLICTS", 5000)
    mines = {(1, c) for c in range(30)}
    groups = {f"{r} {c}": [(r, c), (r + 1, c)] for r, c in reference.cells(2, 30)}
    level = Level(3, 30, mines, unnumbered=set(reference.cells(3, 30)) - mines, groups=groups)
    assert_a_board_is_proved(level, certify_drat(level))


def test_rules_of_a_user(root, scratch_rules):
    load_plugin(str(root / "models/own_rules.py"))
    rules = ["no-square", "even-rows"]
    level = generate_level(Level(5, 5, []), 8, rules=rules, numbers="tilt", seed=1)
    assert_a_board_is_proved(level, certify_drat(level))


@pytest.mark.parametrize(("seed", "use_total"), [(5, True), (1, False)])
def test_expert(seed, use_total):
    layout = generate(16, 30, 99, seed=seed, use_total=use_total)
    assert verify(layout).needs_total == use_total
    assert_a_board_is_proved(layout, certify_drat(layout))


def test_ten_thousand_cells():
    layout = generate(100, 100, 2000, seed=2)
    texts = certify_drat(layout)
    assert_a_board_is_proved(layout, texts)
    assert max(map(len, texts[0].partition("\np cnf")[0].splitlines())) <= 100


def test_a_layout_with_no_start_gets_the_one_that_verify_picks(root):
    layout = load(root / "puzzles/beginner.mines")
    bare = Layout(layout.rows, layout.cols, layout.mines)
    assert certify_drat(bare) == certify_drat(bare, start=verify(bare).start)


def test_a_board_that_is_won_at_the_start_has_a_proof():
    for layout in Layout(1, 1, [], start=(0, 0)), Layout(1, 2, [(0, 1)], start=(0, 0)):
        assert_a_board_is_proved(layout, certify_drat(layout))


def test_a_damaged_proof_is_rejected(root):
    cnf, drat = certify_drat(load(root / "puzzles/expert.mines"))
    lines, a_mine = drat.splitlines(keepends=True), re.findall(r"claims .* (\d+)$", cnf, re.M)[-1]
    assert not is_accepted(cnf, "0\n")
    assert not is_accepted(cnf, "".join(lines[: len(lines) // 10]) + "0\n")
    assert not is_accepted(cnf, f"-{a_mine} 0\n0\n")
    assert not is_accepted(re.sub(r"\n-(\d+ 0\n)\Z", r"\n\1", cnf), drat)


@needs("cadical")
@pytest.mark.parametrize("name", ["expert.mines", "rules/connected.mines", "rules/small.cave"])
def test_another_solver_agrees(root, name):
    cnf, _ = certify_drat(load(root / "puzzles" / name))
    ran = subprocess.run(["cadical", "-q"], input=cnf, capture_output=True, text=True, check=False)
    assert ran.stdout == "s UNSATISFIABLE\n"


def test_the_backend_makes_no_difference(root):
    level = load(root / "puzzles/rules/connected.mines")
    assert certify_drat(level) == certify_drat(level, backend="cpsat")


def test_a_name_stays_in_its_comment():
    names = ["a\np cnf 1 1\n0", "b\r0\u20280\x850"]
    tiles = [{"name": "start", "neighbours": names}]
    tiles += [{"name": name, "neighbours": []} for name in names]
    level = {"format": "mines", "version": 2, "shape": "graph", "tiles": tiles}
    level = loads(json.dumps(level | {"mines": [], "shown": ["start"]}))
    assert_a_board_is_proved(level, certify_drat(level))


def test_what_is_no_puzzle_is_refused(root):
    with pytest.raises(InvalidInput, match="expected a Layout"):
        certify_drat("expert")
    with pytest.raises(InvalidInput, match="has no start"):
        certify_drat(load(root / "puzzles/pencil.mines"), start=(0, 0))
    with pytest.raises(Contradiction):
        certify_drat(Position.from_field([[2, -1]]))


def test_sizes_are_checked_before_any_solving():
    with pytest.raises(InvalidInput, match="limit of 100,000"):
        certify_drat(Layout(10**9, 10**9, [(5, 5)]), timeout=0)
    with pytest.raises(InvalidInput, match="361 hidden cells is past the limit of 350"):
        certify_drat(Level(19, 19, [(5, 5)], rules=["connected"]), timeout=0)


@pytest.mark.parametrize(
    ("module", "limit"), [(formula, "MOST_LITERALS"), (proof, "MOST_CONFLICTS")]
)
def test_it_gives_up_on_files_that_grow_too_large(root, monkeypatch, module, limit):
    monkeypatch.setattr(module, limit, 10)
    with pytest.raises(Timeout, match=r"gave up.* more than 10 "):
        certify_drat(load(root / "puzzles/expert.mines"))
