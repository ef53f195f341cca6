"""Text format 3 and JSON version 3: rules, kinds of number, and views of them."""

import json
import random
from itertools import product
from pathlib import Path

import pytest

from mines import Game, InvalidInput, Level, load, loads, save
from mines.board.rule import NumberKind, Reading
from mines.formats.document import Document
from mines.formats.registry import WRITABLE, encode, format_to_write
from mines.rules import board_rule, number_rule

FIXTURES = Path(__file__).parent.parent / "fixtures"
KINDS = [
    *("count", "dark-double", "difference", "liar", "cross", "small-cross", "knight", "walls"),
    *("wall-count", "longest-wall", "sight", "sight-difference"),
]


@pytest.fixture
def own_rules(scratch_rules):
    @number_rule("Tilt", around=[(0, -1), (0, 1)])
    def tilt(cells):
        return 10**30 * bool(cells[1]) - 7 * bool(cells[0])

    @board_rule("no-stack", window=[(0, 0), (1, 0)])
    def no_stack(cells):
        return not all(cells)

    class Which(NumberKind):
        name, words, has_a_choice, wrap = "which", "It lists its mines.", False, tuple

        def shows(self, site, mines):
            return [Reading(len(mines), self.wrap(sorted(mines)), self.name)]

    class WhichSet(Which):
        name, wrap = "which-set", frozenset


def written(thing, name):
    return encode(thing if isinstance(thing, Document) else Document.of(thing), name)[0].decode()


def assert_round_trips(level, *formats):
    end = level.view(level.plan.shape.full)
    for name in formats:
        for thing in level, level.position, end:
            assert loads(written(thing, name)) == thing
        both = written(Document(level, end), name)
        assert (loads(both), loads(both, want="position")) == (level, end)


def random_level(rng, kinds):
    rows, cols = rng.choice([1, 2, 4, 11]), rng.choice([1, 3, 12])
    places = list(product(range(rows), range(cols)))
    holes = rng.sample(places, min(rng.choice([0, 0, 2]), len(places) - 1))
    cells = [cell for cell in places if cell not in holes]
    density = rng.choice([0.1, 0.5])
    mines = [(r, c) for r, c in cells if (r + c) % 2 and rng.random() < density * 2]
    numbers, unnumbered = {}, []
    for cell in sorted(set(cells) - set(mines)):
        (unnumbered if rng.random() < 0.1 else numbers.setdefault(rng.choice(kinds), [])).append(
            cell
        )
    level = Level(
        rows,
        cols,
        mines,
        holes=holes,
        shown=rng.sample(cells, len(cells) // 2),
        unnumbered=unnumbered,
        told=rng.choice([["total"], ["nothing"], ["total", "rows"]]),
        rules=rng.sample(["no-touch", "no-horizontal"], rng.randint(1, 2)),
        numbers=numbers,
        low=[cell for cell in numbers.get("liar", []) if rng.random() < 0.5],
    )
    return level.changed(plan=level.plan._replace(numbers=rng.choice([*kinds, "count"])))


@pytest.mark.parametrize("kind", KINDS)
def test_levels_and_views_round_trip(kind):
    rng = random.Random(kind)
    for others in 0, 0, 0, 1, 1, 1, 2, 2, 5, 12:
        assert_round_trips(random_level(rng, [kind, *rng.sample(KINDS, others)]), "text", "json")


def test_a_users_rules_round_trip_by_name(own_rules):
    rng = random.Random(1)
    for _ in range(20):
        assert_round_trips(random_level(rng, ["Tilt", "liar", "count"]), "text", "json")
    numbers = {"Tilt": [(0, 1), (0, 3)]}
    level = Level(1, 5, [(0, 2)], rules=["no-stack"], numbers=numbers, shown=numbers["Tilt"])
    text = written(level.position.marked([(0, 0)], 11), "text")
    assert text.split()[-5:] == ["F", f"{10**30}:Tilt", "#", "-7:Tilt", "#"]
    assert "rules: no-stack" in text and loads(text).flags == {(0, 0)}


def test_a_users_detail_goes_to_json_or_is_refused(own_rules):
    level = Level(2, 2, [(0, 0), (1, 0)], numbers="which", shown=[(1, 1)])
    assert_round_trips(level, "json")
    assert format_to_write(None, None, Document.of(level.position)) == "json"
    with pytest.raises(InvalidInput, match="cannot hold the numbers of this view"):
        written(level.position, "text")
    with pytest.raises(InvalidInput, match=r"which-set number of 1 with the detail frozenset"):
        written(Level(1, 2, [(0, 0)], numbers="which-set", shown=[(0, 1)]).position, "json")


def test_hexcells_kinds_mix_with_the_others():
    numbers = {"run": [(0, 0)], "numbered-mine": [(1, 1)], "liar": [(0, 1)]}
    level = Level(3, 3, [(1, 1), (2, 2)], shape="hex", numbers=numbers, rules=["connected"])
    assert_round_trips(level, "json")
    assert_round_trips(level.changed(plan=level.plan._replace(numbers="run")), "json")
    assert format_to_write(None, None, Document.of(level)) == "json"


def test_the_usual_kind_alone_needs_version_3():
    assert_round_trips(loads("mines format 3\nnumbers: run\nlevel:\no*."), "json")


@pytest.mark.parametrize(
    ("options", "version"),
    [({}, 1), ({"told": ["rows"]}, 2), ({"rules": ["quad"]}, 3), ({"numbers": "liar"}, 3)],
)
def test_a_board_is_written_in_the_oldest_version_that_holds_it(options, version):
    level = Level(2, 2, [(1, 1)], shown=[(0, 0)], **options)
    assert written(level, "text").startswith(f"mines format {version}\n")
    assert json.loads(written(level, "json"))["version"] == version


@pytest.mark.parametrize("name", sorted(set(WRITABLE) - {"text", "json"}))
def test_other_formats_refuse_a_rule(name):
    for rule, options in ("quad", {"rules": ["quad"]}), ("liar", {"numbers": {"liar": [(0, 0)]}}):
        with pytest.raises(InvalidInput, match=f"cannot handle the {rule} rule"):
            written(Level(2, 2, [(1, 1)], shown=[(0, 0)], **options), name)


def test_files_of_version_3_still_open():
    numbers = {"liar": [(0, 0), (2, 1)], "walls": [(1, 1)], "sight-difference": [(2, 3)]}
    shown = [(0, 0), (1, 1), (2, 0), (2, 1), (2, 3), (1, 3)]
    level = Level(
        3,
        4,
        [(0, 1), (1, 2), (2, 0)],
        rules=["no-touch"],
        numbers=numbers,
        low=[(0, 0)],
        shown=shown,
    )
    for suffix in "mines", "json":
        assert load(FIXTURES / f"level-v3.{suffix}") == level
        assert load(FIXTURES / f"view-v3.{suffix}") == level.position
    assert load(FIXTURES / "level-game-v3.json") == level


def test_a_saved_game_keeps_its_rules_and_moves(tmp_path):
    game = Game(level := load(FIXTURES / "level-v3.mines"))
    game.click(0, 3)
    game.flag(0, 1)
    save(game, tmp_path / "game.json")
    saved = json.loads((tmp_path / "game.json").read_text())
    assert saved["moves"] == [["click", 0, 3], ["flag", 0, 1]]
    assert load(tmp_path / "game.json") == level
    assert load(tmp_path / "game.json", want="position") == game.position


def view(keys, rows):
    return loads(f"mines format 3\n{keys}\nposition:\n{rows}")


@pytest.mark.parametrize(
    ("keys", "rows", "shows"),
    [
        ("numbers: E'", "2↕ 2^ +2 0", [(n, None, "sight-difference") for n in (2, 2, 2, 0)]),
        ("numbers: e'", "2↔ 2> -2", [(-2, None, "sight-difference")] * 3),
        ("numbers: Walls", "3,1, 1+3, 0", [(4, (1, 3), "walls")] * 2 + [(0, (), "walls")]),
        ("numbers: W", '#,"1,3",2', [(4, (1, 3), "walls"), (2, (2,), "walls")]),
        ("numbers: W", "#;1,3;;", [(4, (1, 3), "walls")]),
        ("numbers: sight", "1,2,#", [(1, None, "sight"), (2, None, "sight")]),
        ("numbers: sight", "12#", [(1, None, "sight"), (2, None, "sight")]),
        ("numbers: sight", "12\t#", [(12, None, "sight")]),
        ("numbers: sight\ncols: 1", "12\n#", [(12, None, "sight")]),
        ("numbers: liar", "9 ~0 1V", [(9, None, "liar"), (0, None, "liar"), (1, None, "count")]),
        ("", "F 2:cross 1X' ~3", [(2, None, "cross"), (1, None, "small-cross"), (3, None, "liar")]),
        ("numbers K: 0 1", "12", [(1, None, "count"), (2, None, "knight")]),
    ],
)
def test_ways_to_type_a_view(keys, rows, shows):
    assert [reading for _, reading in sorted(view(keys, rows).readings.items())] == shows


def test_letters_name_rules():
    assert view("rules: Q, t' [C]", "#").plan.rules == ("connected", "quad", "triplets")


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("rules: os.system\nlevel:\n.", "line 2, .*unknown board rule 'os.system'"),
        ("rules: liar\nlevel:\n.", "line 2, .*unknown board rule 'liar'"),
        ("told: total\nnumbers: Odd\nlevel:\n.", "line 3, .*unknown kind of number 'Odd'"),
        ("told: total\nnumbers odd: 0 0\nlevel:\n.", "line 3, .*unknown kind of number 'odd'"),
        ("numbers:\nlevel:\n.", "line 2, .*unknown kind of number ''"),
        ("rules: Q\nlevel:\n*..\n...", r"line 2, .*break the quad rule: the 2x2 block at \(0, 1\)"),
        ("shape: hex\nrules: quad\nposition:\n#", "line 3, .*quad rule has no meaning on"),
        ("shape: hex\nnumbers: walls\nposition:\n#", "line 3, .*walls rule has no meaning on"),
        ("shape: hex\nposition:\n# 1W", "line 4, column 3: the walls rule has no meaning on"),
        ("numbers: numbered-mine\nlevel:\n*", "line 2, .*needs a list of cells"),
        ("numbers liar: 0 0\nlevel:\n*.", r"line 2, .*\(0, 0\) has a liar rule, which only a numb"),
        ("numbers liar: 0 0\nposition:\n#1", r"line 2, .*\(0, 0\) has a liar rule, which only a n"),
        ("numbers liar: 0 5\nlevel:\n*.", "line 2, .*off the 1 x 2 board"),
        ("numbers liar: 0\nlevel:\n*.", "line 2, .*one number is left over"),
        ("numbers L: 0 1\nnumbers X: 0 1\nlevel:\n*.", "line 3, .*two kinds of number"),
        ("numbers L: 0 1\nposition:\n# 1X", "line 4, column 3: .*two kinds of number"),
        ("low: 0 1\nlevel:\n*.", r"line 2, .*\(0, 1\) is low, but has no choice"),
        ("numbers: liar\nlow: 0 1\nposition:\n#1", "line 3, .*only a level has low cells"),
        ("total: -1\nposition:\n#", "line 2, .*at least 0"),
        ("rules: quad\nlayout:\n*.", "line 2, .*does not go with a layout"),
        ("numbers: liar\nlevel:\n*.\nposition:\n#1", r"cell \(0, 1\) does not agree"),
        ("numbers: E'\nposition:\n# 2", "line 4, column 3: .*give its direction"),
        ("numbers: E'\nposition:\n# 2v", "line 4, column 3: .*give its direction"),
        ("numbers: difference\nposition:\n# -1", "'-1' is neither a difference number"),
        ("numbers: walls\nposition:\n# 13", "write its parts as 1,3"),
        ("position:\n# 1,3", "name that under 'numbers:'"),
        ("position:\n# 1:odd", "line 3, column 3: unknown kind of number 'odd'"),
        ("position:\n# 1:numbered-mine", "is neither a numbered-mine number"),
        ("position:\n# 1\n# 1 #", "line 4, .*row 1 has 3 cells"),
        ("position:\n# " + "1" * 5000, "up to 1,000 characters"),
    ],
    ids=lambda value: value[:40],
)
def test_a_bad_text_file_is_refused_at_its_line(body, message):
    with pytest.raises(InvalidInput, match=message):
        loads(f"mines format 3\n{body}")


def test_format_2_has_no_rules():
    with pytest.raises(InvalidInput, match="unknown key rules"):
        loads("mines format 2\nrules: quad\nlevel:\n*")


def number(**fields):
    return {"position": {"numbers": [{"cell": [0, 0], **fields}]}}


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"version": 2, "rules": ["quad"], "mines": []}, '"rules" needs "version": 3'),
        ({"rules": "quad", "mines": []}, r"Expected `array`.*\$.rules"),
        ({"rules": ["odd"], "mines": []}, "unknown board rule 'odd'"),
        ({"rules": ["quad"], "mines": []}, r"break the quad rule: the 2x2 block at \(0, 0\)"),
        ({"kinds": {"liar": [[0, 0]]}, "mines": [[0, 0]]}, "only a numbered safe cell"),
        ({"kinds": {"liar": [[0, 0]]}, "runs": [[0, 0]], "mines": []}, "two kinds of number"),
        ({"low": [[0, 0]], "mines": []}, "has no choice"),
        ({"low": [[0, 0]], "position": {}}, 'a level needs "mines"'),
        (number(), 'needs either "mines", or "number"'),
        (number(mines=1, kind="liar"), 'needs either "mines", or "number"'),
        (number(number=-1, kind="difference"), "no difference number is -1"),
        (number(number=1, kind="liar", detail=2), "no liar number is 1 with the detail 2"),
        (number(number=3, kind="walls"), "no walls number is 3 with no detail"),
        (number(number=3, kind="walls", detail=[1, 1]), r"at \(0, 0\): no walls number is 3"),
        (number(number=1, kind="walls", detail={}), "its detail is an object"),
        (number(number=1, kind="numbered-mine"), "no safe cell shows a numbered-mine"),
    ],
    ids=lambda value: str(value)[:40],
)
def test_bad_json_is_refused(fields, message):
    with pytest.raises(InvalidInput, match=message):
        loads(json.dumps({"format": "mines", "version": 3, "rows": 2, "cols": 2} | fields))


def test_the_samples_need_no_guess(cli):
    ran = cli("verify", "puzzles/rules")
    assert ran.status == 0 and "11 passed" in ran.err


@pytest.mark.parametrize(
    "text",
    [
        "numbers: cross\n0 # #\n# # #",
        "0 # #\n# # #\nRules: Q, T'",
        "numbers cross: 0 0\n0 # #\n# # #",
        "rules: quad\nlevel:\n.*.\n*..",
        "rules: quad\nposition:\n1#\n##",
        "rules: quad\nmines format 3\nposition:\n1#\n##",
        '{"field": [[0, -1, -1], [-1, -1, -1]], "numbers": "cross"}',
        '{"rows": 2, "cols": 2, "mines": [[0, 0]], "rules": ["quad"]}',
        '{"format": "mines", "version": 1, "position": ["1#"], "Rules": ["quad"]}',
        '{"grid": [["1", "#"], ["#", "#"]], "rules": "Q"}',
    ],
)
def test_a_rule_outside_version_3_is_never_dropped(text):
    with pytest.raises(InvalidInput, match=r"names a variant's .*(format 3|\"version\": 3)"):
        loads(text)


@pytest.mark.parametrize(
    "text",
    [
        "Rules: outside cells are not shown\n0 # #\n# # #",
        "numbers: count\n0 # #\n# # #",
        '{"field": [[0, -1, -1], [-1, -1, -1]], "rules": "standard", "numbers": [[1], {}]}',
    ],
)
def test_other_words_about_rules_are_passed_over(text):
    assert loads(text) == loads("0 # #\n# # #")


def test_a_built_in_rule_has_its_name_in_any_case():
    level = Level(2, 2, [(0, 0)], rules=["q", "No-Touch"], numbers="x'")
    assert level.rule_names == {"quad", "no-touch", "small-cross"}
