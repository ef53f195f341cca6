"""Whatever is given a variant rule either gets it right, or refuses it by name."""

import ast
import pickle
import re
from fractions import Fraction
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings

from mines import (
    Game,
    GenerationFailed,
    InvalidInput,
    Level,
    SparseIndex,
    best_move,
    checkio,
    deduce,
    explain,
    fix,
    load,
    probabilities,
    referee,
    save,
    verify,
)
from mines.board.rule import every_rule
from mines.formats.registry import WRITABLE
from tests.rules.brute import VARIANTS, Variant
from tests.strategies import randoms

# But for its rule, each of these is a plain layout with a start, which any shortcut would take.
LEVELS = {
    "quad": Level(3, 3, [(1, 1)], shown=[(0, 0)], rules=["quad"]),
    "liar": Level(3, 3, [(1, 1)], shown=[(0, 0)], numbers="liar"),
    "one liar": Level(3, 3, [(1, 1)], shown=[(0, 0)], numbers={"liar": [(0, 0)]}),
}
OUR_FORMATS = "text", "json"
HIDDEN_LIAR = Level(3, 3, [(1, 1)], shown=[(0, 0)], numbers={"liar": [(2, 2)]})


def each_of(levels):
    cases = [pytest.param(name.split()[-1], level, id=name) for name, level in levels.items()]
    return pytest.mark.parametrize(("rule", "level"), cases)


each_view = each_of(LEVELS)
each_level = each_of(LEVELS | {"hidden liar": HIDDEN_LIAR})
every_variant = pytest.mark.parametrize("variant", VARIANTS)


def lost(level):
    game = Game(level)
    game.click(1, 1)
    return game


@each_level
@pytest.mark.parametrize("format", [name for name in WRITABLE if name not in OUR_FORMATS])
def test_another_programs_format_refuses_a_rule(rule, level, format, tmp_path):
    views = [] if level is HIDDEN_LIAR else [level.position]
    # A pencil format is given only the view, which does not show a hidden liar.
    words = f"cannot handle the {rule} rule" + (
        "" if views else "|holds only (Cave|Mosaic) puzzles"
    )
    for thing in level, [level], Game(level), lost(level), *views:
        with pytest.raises(InvalidInput, match=words):
            save(thing, tmp_path / "board", format=format)
    assert not list(tmp_path.iterdir())


@each_level
@pytest.mark.filterwarnings("ignore:the text format drops the saved game's moves")
@pytest.mark.parametrize("format", [None, *OUR_FORMATS])
def test_our_formats_keep_a_rule(rule, level, format, tmp_path):
    path = tmp_path / "board"
    for thing in level, [level], Game(level), lost(level):
        save(thing, path, format=format)
        assert load(path) == level and rule in path.read_text()
    save(level.position, path, format=format)
    assert load(path) == level.position


@each_view
def test_a_view_with_a_rule_is_no_field(rule, level):
    with pytest.raises(InvalidInput, match=rule):
        level.position.to_field()


@each_view
def test_what_takes_only_a_field_or_a_layout_refuses_a_variant(rule, level):
    def by_field(field: list[list[int]]):
        return checkio(field)

    for call in (
        lambda: checkio(level.position),
        lambda: referee(level, player=by_field),
        lambda: SparseIndex(level),
        lambda: Game(level).position_in((0, 0, 2, 2)),
    ):
        with pytest.raises(InvalidInput):
            call()


@every_variant
@given(randoms)
@settings(max_examples=20)
def test_the_best_move_is_forced_if_any_is_and_its_risk_is_true(variant, rng):
    model = Variant(rng, variant)
    move, (safe, mines) = best_move(Level(**model.arguments())), model.forced(model.shown)
    if safe or mines:
        assert (move.is_mine, move.risk) == (not safe, 0) and move.cell in (safe or mines)
        return
    weights = {layout: Fraction(1, 4) ** len(layout) for layout in model.fitting(model.shown)}
    risk = sum(w for layout, w in weights.items() if move.cell in layout) / sum(weights.values())
    assert not move.is_mine and move.risk == pytest.approx(risk)


@every_variant
@given(randoms)
@settings(max_examples=15)
def test_a_mend_by_revealing_keeps_the_rules_and_has_no_cell_to_spare(variant, rng):
    model = Variant(rng, variant)
    level, start = Level(**model.arguments()), model.shown
    mended = fix(level)
    assert mended == Level(**model.arguments() | {"shown": mended.shown})

    def wins_from(shown):
        decided = set(shown)
        while fresh := set().union(*model.forced(decided)):
            decided |= fresh
        return decided >= set(model.cells) - model.mines

    assert start <= mended.shown and wins_from(mended.shown)
    assert not any(wins_from(mended.shown - {cell}) for cell in mended.shown - start)


def test_a_start_is_one_more_open_cell_and_a_liar_there_does_not_flood():
    level = Level(1, 5, [], told=[], numbers="liar")
    assert verify(level, start=(0, 2)).stuck.clues == {(0, 2): 1}
    assert verify(level, start=(0, 0))
    with pytest.raises(GenerationFailed):
        fix(level, start=(0, 2), locked=level.cells)


@each_view
def test_every_picture_states_the_rule(rule, level):
    words = every_rule()[rule].words
    assert words in str(level.position)
    answers = deduce(level), probabilities(level), explain(level, cell=(2, 2))
    for thing in level, level.position, *answers:
        assert words in "".join(ElementTree.fromstring(thing._repr_svg_()).itertext())


def test_a_liar_is_drawn_as_one_and_a_hidden_one_is_not_given_away():
    view = LEVELS["one liar"].position
    assert str(view).split()[0] == "~2"
    assert "~2" in ElementTree.fromstring(view._repr_svg_()).itertext()
    assert HIDDEN_LIAR.position == Level(3, 3, [(1, 1)], shown=[(0, 0)]).position


def test_a_level_of_liars_says_so_before_any_is_open():
    level = Level(2, 2, [(0, 0)], numbers="liar")
    assert every_rule()["liar"].words in str(level.position)
    assert all(set(one.numbers) == {"liar"} for one in explain(level, cell=(0, 0)).layouts)


def test_a_numbered_mine_alone_keeps_a_level_from_being_saved_as_a_layout(tmp_path):
    level = Level(3, 3, [(1, 1)], shown=[(0, 0)], numbers={"numbered-mine": [(1, 1)]})
    save(level, tmp_path / "level.json")
    assert load(tmp_path / "level.json") == level


def test_a_rule_makes_another_level_and_another_view():
    plain = Level(3, 3, [(1, 1)], shown=[(0, 0)])
    low = Level(3, 3, [(1, 1)], shown=[(0, 0)], numbers="liar", low=[(0, 0)])
    levels = [plain, low, *LEVELS.values()]
    assert len({*levels}) == len({level.position for level in levels}) == len(levels)


@each_view
def test_a_rule_outlives_a_pickle_and_a_change_of_view(rule, level):
    view = level.position
    for thing in level, view, deduce(level), explain(level), probabilities(level):
        assert pickle.loads(pickle.dumps(thing)) == thing
    assert view.trust_flags() == view.with_total(None).with_total(1) == view


def names_in(path):
    """Each string and identifier in a source file. Comments and docstrings may give examples."""
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        for field in "value", "id", "attr", "name", "module":
            if isinstance(name := getattr(node, field, None), str) and not name.endswith("."):
                yield name.replace("_", " ")


def test_no_source_file_outside_the_rules_knows_one_by_name(root):
    """The checker has definitions of its own, and the one-line format has a letter for a liar."""
    word, package = re.compile(r"\b(quad|liar|dominoes|snake)s?\b", re.IGNORECASE), root / "mines"
    exempt = package / "certificate", package / "rules", package / "formats/games/variant_line.py"
    sources = (
        path for path in package.glob("**/*.py") if not any(map(path.is_relative_to, exempt))
    )
    suspects = (path for path in sources if word.search(path.read_text("utf-8").replace("_", " ")))
    assert not [path for path in suspects if any(map(word.search, names_in(path)))]
