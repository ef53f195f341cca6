"""Asking for a technique several times or first, and mending a board to a difficulty."""

from itertools import combinations, product
from random import Random

import pytest

from mines import (
    GenerationFailed,
    InvalidInput,
    Layout,
    Level,
    Timeout,
    fix,
    generate,
    generate_level,
    generate_pencil,
    grade,
    load,
    loads,
    save,
    spare_cells,
    verify,
)
from mines.board.boards import as_level, plainest
from mines.workshop.wanted import Wanted
from tests import reference
from tests.strategies import dealt

MAKERS = {
    "layout": lambda **wanted: generate(9, 9, 16, **wanted),
    "pencil": lambda **wanted: generate_pencil(6, 6, 9, **wanted),
    "level": lambda **wanted: generate_level(Level(6, 6, []), 11, **wanted),
}


def wanting(require=(), forbid=(), first=None):
    return Wanted.of(None, require, forbid, None, first)


@pytest.mark.parametrize(
    ("require", "times"),
    [
        ("overlap:3", 3),
        (["overlap:3"], 3),
        ({"overlap": 3}, 3),
        (["overlap", "overlap"], 1),
        (["overlap:3", "overlap:2", "overlap"], 3),
    ],
)
def test_the_ways_to_say_how_many_times(require, times):
    assert wanting(require).require == {"overlap": times}


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"require": ["overlap:0"]}, "at least 1"),
        ({"require": ["overlap:"]}, "must be an integer"),
        ({"require": ["overlap:two"]}, "must be an integer"),
        ({"require": {"overlap": True}}, "must be an integer"),
        ({"require": {"luck": 2}}, "unknown technique 'luck'"),
        ({"require": [["overlap"]]}, "unknown technique"),
        ({"forbid": ["chain:2"]}, "only a required one"),
        ({"first": "one-clue"}, "nearly every board begins with it"),
        ({"first": ["chain"]}, "unknown technique"),
        ({"first": "chain", "forbid": "chain"}, "both required and forbidden"),
        ({"grade": "medium", "require": ["chain"]}, "chain takes at least 3 clues"),
        ({"grade": "easy", "first": "subset"}, "subset takes at least 2 clues"),
        ({"first": "line-region"}, "not told"),
    ],
)
def test_a_request_that_makes_no_sense_is_refused_with_its_cause(options, cause):
    for ask in *MAKERS.values(), lambda **wanted: fix(dealt(5, 5, 4, 1), **wanted):
        with pytest.raises(InvalidInput, match=cause):
            ask(**options)


@pytest.mark.parametrize("make", MAKERS.values(), ids=MAKERS)
def test_a_technique_is_generated_several_times_or_first(make):
    for seed in range(3):
        assert grade(make(seed=seed, require={"subset": 3})).techniques["subset"] >= 3
        assert grade(make(seed=seed, first="1-2")).first_technique == "1-2"


def test_a_layout_drifts_to_a_difficulty_that_chance_would_not_deal():
    layout = generate(9, 9, 16, require=["overlap:3"], method="repair", seed=1)
    assert grade(layout).techniques["overlap"] >= 3 and len(layout.mines) == 16
    assert layout.mines.isdisjoint(product(range(3, 6), repeat=2))  # the start is still an opening


def test_a_level_that_drifted_keeps_its_locks_and_has_no_cell_to_spare(monkeypatch):
    monkeypatch.setattr("mines.workshop.generate_level._MISSES_A_DRIFT", 1)
    template = Level(7, 7, [(0, 0), (3, 3)], shown=[(6, 6)])
    locked = [(0, 0), (0, 1), (3, 3), (6, 6)]
    for seed in range(3):
        level = generate_level(
            template, 13, locked=locked, numberless=0.1, require=["subset:5"], seed=seed
        )
        assert grade(level).techniques["subset"] >= 5 and set(spare_cells(level)) <= {(6, 6)}
        assert level.mines.intersection(locked) == template.mines and (6, 6) in level.shown
        assert (len(level.mines), len(level.unnumbered)) == (13, 3)


def test_a_level_keeps_its_score_when_it_is_saved_as_a_layout():
    levels = [generate_level(Level(7, 7, []), 6, score=(2, None), seed=n) for n in range(12)]
    assert all(grade(plainest(level)).score >= 2 for level in levels)


def test_verify_asserts_the_times_and_the_first(cli):
    options = "--require", "subset:2", "--first", "1-2"
    assert cli("generate", "9x9", "--mines", 16, *options, "--seed", 1, "-o", "a.mines").status == 0
    waves = grade(load("a.mines")).techniques["subset"]
    assert cli("verify", "a.mines", "--require", f"subset:{waves}", "--first", "1-2").status == 0
    ran = cli(
        "verify", "a.mines", "--require", f"subset:{waves + 1}", "--first", "subset", "--json"
    )
    assert ran.status == 1 and ran.json["misses"] == [
        f"it needs subset in {waves} waves, not {waves + 1}",
        "it needs 1-2 first, where subset should come first",
    ]


@pytest.mark.parametrize("by", ["reveal", "move"])
def test_the_need_for_a_chain_is_removed(by):
    for seed in range(3):
        layout = generate(9, 9, 16, require=["chain"], seed=seed)
        locked = sorted(layout.mines)[::2]
        mended = fix(layout, by=by, forbid=["chain"], locked=locked)
        assert "chain" not in grade(mended).techniques
        level = as_level(mended)
        assert level.mines.issuperset(locked) and level.shown.isdisjoint(locked)
        assert len(level.mines - layout.mines) + len(level.shown - {layout.start}) <= 2
        assert level.mines == layout.mines if by == "reveal" else level.shown == {layout.start}


@pytest.mark.parametrize("seed", range(6))
def test_no_cell_that_is_shown_to_lower_the_score_can_be_spared(monkeypatch, seed):
    # With no choice of cell and no second attempt, the search shows some that it does not need.
    for name, value in ("_WORK", 0), ("_FEWEST_LOOKS", 1), ("_ATTEMPTS", 1):
        monkeypatch.setattr(f"mines.workshop.uncover.{name}", value)
    layout = generate(9, 9, 16, score=(12, None), seed=seed)
    mended = fix(layout, score=(None, 6))
    assert grade(mended).score <= 6
    for cell in mended.shown - {layout.start}:
        lesser = mended.changed(shown=mended.shown_bits ^ 1 << mended.plan.shape.index(cell))
        assert grade(plainest(lesser)).score > 6


def test_moving_mines_can_make_a_board_harder_or_mend_a_guess_as_well():
    easy = generate(9, 9, 16, grade="easy", seed=1)
    graded = grade(fix(easy, by="move", require=["subset:2"], first="1-2"))
    assert graded.techniques["subset"] >= 2 and graded.first_technique == "1-2"
    stuck = next(layout for seed in range(9) if not verify(layout := dealt(9, 9, 18, seed)))
    for by in "reveal", "move":
        assert grade(fix(stuck, by=by, grade="easy")).level == "easy"


def test_a_mend_is_graded_without_a_total_that_may_not_be_used(root):
    layout = load(root / "puzzles/needs-total.mines")
    mended = fix(layout, use_total=False, grade="easy")
    assert mended.tells_total and grade(mended, use_total=False).level == "easy"


def test_a_layout_with_no_start_that_is_in_range_keeps_its_score():
    for seed in range(12):
        bare = Layout(9, 9, generate(9, 9, 14, seed=seed).mines)
        score = grade(bare).score
        mended = fix(bare, score=(score, score), timeout=5)
        assert isinstance(mended, Layout) and mended.mines == bare.mines


def every_change(layout, by, free):
    size = layout.rows, layout.cols
    for count in range(len(free) + 1):
        for cells in combinations(free, count):
            if by == "reveal":
                yield count, plainest(Level(*size, layout.mines, shown=[layout.start, *cells]))
            elif len(mines := layout.mines.difference(free).union(cells)) == len(layout.mines):
                yield len(mines - layout.mines), Layout(*size, mines, start=layout.start)


@pytest.mark.parametrize("by", ["reveal", "move"])
@pytest.mark.parametrize(
    ("wanted", "is_met"),
    [
        ({"require": ["subset"]}, lambda graded: "subset" in graded.techniques),
        ({"grade": "easy"}, lambda graded: graded.level == "easy"),
    ],
)
def test_with_few_free_cells_the_mend_is_the_least_or_is_proved_not_to_exist(by, wanted, is_met):
    failures = 0
    for seed in range(20):
        layout = dealt(5, 5, 6, seed)
        cells = sorted(set(reference.cells(5, 5)) - {layout.start})
        free = Random(seed).sample(cells, 5)
        options = every_change(layout, by, free)
        mends = {board: size for size, board in options if (it := grade(board)) and is_met(it)}
        try:
            mended = fix(layout, by=by, locked=sorted(set(cells) - set(free)), **wanted)
        except GenerationFailed:
            failures += 1
            assert not mends
        else:
            assert mends[mended] == min(mends.values())
    assert 0 < failures < 20


@pytest.mark.parametrize("by", ["reveal", "move"])
def test_a_search_that_fails_gives_up_and_says_what_it_missed(root, by):
    with pytest.raises(Timeout, match=r"gave up.*its score is below 5000"):
        fix(load(root / "puzzles/beginner.mines"), by=by, score=(5000, None), timeout=1)


def test_the_command_mends_to_a_difficulty(cli):
    ran = cli("fix", "puzzles/needs-total.mines", "--forbid", "mine-count,chain", "--max-score", 9)
    graded = grade(loads(ran.out))
    assert graded.score <= 9 and not {"mine-count", "chain"} & graded.techniques.keys()
    assert grade(loads(cli("fix", "puzzles/needs-total.mines", "--grade", "easy").out)).hardest == 1
    options = "--by", "move", "--first", "subset", "--require", "subset:2", "--min-score", 8
    moved = cli("fix", "puzzles/needs-total.mines", *options).out
    assert cli("verify", "-", *options[2:], stdin=moved).status == 0
    assert "changed nothing" in cli("fix", "puzzles/needs-total.mines", "--min-score", 1).err

    save(Layout(3, 3, [(2, 2)], start=(0, 0)), "tiny.mines")
    none = cli("fix", "tiny.mines", "--require", "chain")
    late = cli("fix", "puzzles/beginner.mines", "--min-score", 5000, "--timeout", 1)
    assert (none.status, none.out, late.status, late.out) == (1, "", 3, "")
    assert "no mend exists" in none.err and "it needs no chain step" in none.err
    assert "no mend exists" not in late.err and "its score is below 5000" in late.err
