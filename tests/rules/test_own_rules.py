"""A user's own rules: how they are loaded and refused, and that they then work everywhere."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from mines import InvalidInput, Level, deduce, generate_level, load, loads, save, verify
from mines.lab import rows
from mines.parallel import Workers
from mines.plugins import load_plugin
from mines.rules import NumberKind, Reading, board_rule, check_rule
from tests.postgame import test_on_levels as reviews
from tests.rules import meanings, test_export, test_variants
from tests.rules.brute import Variant
from tests.test_parallel import local_cluster
from tests.tools import needs

pytestmark = pytest.mark.usefixtures("scratch_rules")

PLUGIN = '''
from mines.rules import board_rule


@board_rule("no-pair", window=[(0, 0), (0, 1)])
def no_pair(mines):
    """No two mines are side by side."""
    return not all(mines)
'''

BARE = "from mines.rules import *\nclass Bare({}):\n    name = 'bare'\n    {}"

# Only the rule shows that (0, 1) is safe.
LEVEL = "mines format 3\nrules: no-pair\ntold: nothing\nlevel:\nM.\n"


def no_square(board):
    blocks = meanings.blocks(board).values()
    return {f"the window at {b[0]}": lambda mines, b=b: not mines.issuperset(b) for b in blocks}


def even_rows(board):
    def is_even(row):
        return lambda mines: sum(mine[0] == row for mine in mines) % 2 == 0

    return {f"row {row}": is_even(row) for row in range(board.rows)}


def tilt(board, cell, mines):
    return sum(cell[0] - row for row, _ in mines.intersection(board.ring(cell)))


@pytest.fixture
def example(root, monkeypatch, scratch_rules):
    """The rules of the worked example are loaded, and the brute force knows what they mean."""
    load_plugin(str(root / "models/own_rules.py"))
    monkeypatch.setitem(meanings.BOARD_RULES, "no-square", no_square)
    monkeypatch.setitem(meanings.BOARD_RULES, "even-rows", even_rows)
    monkeypatch.setitem(meanings.KINDS, "tilt", tilt)


@pytest.fixture
def plugin(tmp_path, monkeypatch):
    """A scratch folder with `pairs.py`, and two levels that need its rule."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", sys.path.copy())
    Path("pairs.py").write_text(PLUGIN)
    Path("a.mines").write_text(LEVEL)
    Path("b.mines").write_text(LEVEL)
    yield
    sys.modules.pop("pairs", None)


@pytest.mark.parametrize("variant", ["no-square+tilt", "even-rows+connected+tilt+count"])
@pytest.mark.parametrize(
    "check",
    [
        test_variants.test_the_verdict,
        test_variants.test_forced_cells_and_chances,
        test_variants.test_reasons_are_true_and_smallest,
        test_variants.test_each_step_of_a_solve_is_the_easiest_and_the_grade_counts_them,
        test_variants.test_a_view_as_a_pencil_puzzle,
        test_variants.test_a_total_that_no_layout_has_is_a_contradiction,
        test_export.test_an_encoding_has_one_model_for_each_layout,
        test_export.test_clauses_have_the_layouts_that_fit_and_answer_a_query,
        reviews.test_each_click_under_rules_is_judged_as_brute_force_judges_it,
    ],
)
def test_they_pass_the_tests_of_our_own_rules(example, check, variant):
    check(variant)


def test_the_worked_example_keeps_the_contract(example):
    assert [check_rule(name) for name in ("no-square", "tilt", "even-rows")] == [[], [], []]


def test_a_generated_level_obeys_them_and_needs_no_guess(example):
    rules = ["no-square", "even-rows"]
    level = generate_level(Level(3, 4, []), 6, rules=rules, numbers="tilt", seed=1)
    model = Variant.of(level)
    assert set(level.rules) == set(rules) and level.numbers.keys() == {"tilt"}
    assert len(level.mines) == 6 and all(holds(model.mines) for _, holds in model.demands)
    assert not model.unopened()


def test_a_hint_names_the_rule_and_the_place_and_a_picture_has_its_words(cli, plugin):
    ran = cli("hint", "a.mines", "--plugin", "pairs.py")
    reason = "By the no-pair rule, the window at (0, 0) must hold an allowed pattern of mines"
    assert ran.status == 0 and f"{reason}, so (0, 1) is safe." in " ".join(ran.out.split())
    assert "No two mines are side by side." in load("a.mines")._repr_svg_()


def test_importing_a_file_loads_its_rules(plugin):
    sys.path.append(os.getcwd())
    __import__("pairs")
    assert deduce(load("a.mines")).safe == {(0, 1)}


@pytest.mark.parametrize(
    "words",
    [
        "verify a.mines --plugin pairs.py",
        "--plugin pairs.py verify a.mines",
        "verify --plugin pairs a.mines",
        "verify a.mines --plugin pairs.py --plugin pairs.py",
    ],
)
def test_the_plugin_option_loads_a_file_or_a_module(cli, plugin, words):
    sys.path.append(os.getcwd())
    assert cli("verify", "a.mines").status == 2
    assert cli(*words.split()).status == 0


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        (None, "FileNotFoundError"),
        ("def broken(:", "SyntaxError"),
        ("raise KeyError('oops')", "KeyError: 'oops'"),
        (PLUGIN.replace("no-pair", "quad"), "there is a rule named quad already"),
        (BARE.format("BoardRule", "holds = demands = print"), "the bare rule must define words"),
        (BARE.format("BoardRule", "words = holds = print"), "the bare rule must define demands"),
        (BARE.format("NumberKind", "words = 'Bare.'"), "the bare rule must define shows"),
    ],
)
def test_a_plugin_that_cannot_be_loaded_is_bad_input(cli, plugin, source, cause):
    if source:
        Path("bad.py").write_text(source)
    ran = cli("verify", "a.mines", "--plugin", "bad.py")
    assert ran.status == 2 and ran.err.startswith(f"error: cannot load bad.py: {cause}")


def test_a_file_that_is_named_as_a_module_gets_advice(cli):
    Path("beside.py").write_text(PLUGIN)
    assert "for the file, give beside.py" in cli("backends", "--plugin", "beside").err


def test_a_name_of_the_other_family_is_said_to_be_so():
    with pytest.raises(InvalidInput, match=r"triplets\. It is a kind of number$"):
        Level(1, 2, [], rules=["L"])
    with pytest.raises(InvalidInput, match=r"walls\. It is a board rule$"):
        Level(1, 2, [], numbers="quad")


def test_a_row_may_begin_with_a_number_that_looks_like_a_key(tmp_path):
    class Parity(NumberKind):
        name, words = "parity", "It says whether its count is odd."

        def shows(self, site, mines):
            return [Reading(site.mines_in(mines) % 2, kind=self.name)]

        def text(self, reading):
            return ["even", "odd"][reading.number]

        def parse(self, text):
            return Reading(int(text == "odd"), kind=self.name) if text in ("even", "odd") else None

    view = Level(1, 3, [(0, 1)], shown=[(0, 0), (0, 2)], numbers={"parity": [(0, 0)]}).position
    save(view, tmp_path / "view.mines")
    assert load(tmp_path / "view.mines") == view
    assert loads("mines format 3\ntotal: 1\nposition:\nodd:parity # 1") == view


def run(words, *paths):
    """In a new process, which has loaded no rule and no entry point."""
    paths = [*map(str, paths), os.environ.get("PYTHONPATH", "")]
    env = os.environ | {"PYTHONPATH": os.pathsep.join(paths)}
    command = [sys.executable, "-m", "mines", *words.split()]
    return subprocess.run(command, env=env, capture_output=True, text=True, check=False)


def test_an_entry_point_is_loaded_only_for_a_name_that_is_not_ours(plugin, tmp_path):
    info = tmp_path / "site" / "toy-2.0.dist-info"
    info.mkdir(parents=True)
    (info / "METADATA").write_text("Metadata-Version: 2.1\nName: toy\nVersion: 2.0\n")
    (info / "entry_points.txt").write_text("[mines.rules]\ntoy = installed_pairs\n")
    (info.parent / "installed_pairs.py").write_text(f"{PLUGIN}\nopen('loaded', 'w').close()\n")
    Path("ours.mines").write_text(LEVEL.replace("no-pair", "H"))
    assert run("verify ours.mines", info.parent).returncode == 0 and not Path("loaded").exists()
    assert run("verify a.mines b.mines --jobs 2", info.parent).returncode == 0


def test_they_reach_the_workers_of_jobs(cli, plugin):
    words = ["verify", "a.mines", "b.mines", "--plugin", "pairs.py"]
    assert cli(*words, "--jobs", 2)[:2] == (0, cli(*words).out)


@needs("distributed")
def test_they_reach_the_workers_of_a_cluster_as_they_now_are(cli, plugin):
    verifying = "verify a.mines b.mines --plugin pairs.py"
    generating = "generate 4x4 --mines 4 --level --rule no-pair -n 2 --seed 1 --plugin pairs.py"
    with local_cluster(1) as cluster:
        there = "--scheduler", cluster.scheduler_address
        for words in map(str.split, [verifying, generating]):
            assert cli(*words, *there)[:2] == (0, cli(*words).out)

        Path("pairs.py").write_text(PLUGIN.replace("not all(mines)", "True"))
        assert cli(*verifying.split(), *there).status == 1

        # A rule of the main script, as of a notebook, is one that the worker cannot load.
        def anything(mines):
            return True

        anything.__module__ = "__main__"
        board_rule("unsent", [(0, 0)])(anything)
        level, workers = Level(1, 2, [], rules=["unsent"]), Workers(scheduler=there[1])
        with pytest.raises(InvalidInput, match="unknown board rule 'unsent'"):
            list(workers.map(verify, [level]))


def test_they_reach_the_worker_of_a_benchmark_though_the_plugin_prints(cli, plugin):
    Path("loud.py").write_text(f"{PLUGIN}\nprint('hello')\n")
    words = "bench r.jsonl --plugin loud.py --family rule:no-pair:5 -n 1 --backend pysat"
    assert cli(*words.split()).status == 0
    [row] = rows.read(Path("r.jsonl")).rows
    assert row["answer"]


@pytest.mark.parametrize("name", ["pairs", "pairs.py", "./pairs.py", "pairs:no_pair", "no-pair"])
@pytest.mark.parametrize("key", ["rules", "numbers"])
def test_a_level_file_never_causes_code_to_run(cli, plugin, key, name):
    sys.path.append(os.getcwd())
    Path("pairs.py").write_text(f"open('ran', 'w').close()\n{PLUGIN}")
    Path("a.mines").write_text(LEVEL.replace("rules: no-pair", f"{key}: {name}"))
    ours = {"rules": ["no-touch"]} if key == "rules" else {"numbers": "sight"}
    save(Level(1, 2, [(0, 0)], **ours), "a.json")
    text = Path("a.json").read_text().replace("no-touch", name).replace("sight", name)
    Path("a.json").write_text(text)
    for file in "a.mines", "a.json":
        ran = cli("verify", file)
        assert ran.status == 2 and "unknown" in ran.err and "--plugin" in ran.err
    assert not Path("ran").exists()


def test_an_unknown_name_lists_the_known_ones_and_says_how_to_load_another():
    words = r"unknown board rule 'no-pair'; choose from anti-knight, .*, triplets, or load your own"
    with pytest.raises(InvalidInput, match=words):
        loads(LEVEL)
    with pytest.raises(InvalidInput, match="unknown rule 'no-pair'"):
        check_rule("no-pair")
