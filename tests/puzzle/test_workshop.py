"""Mending, generated levels, and difficulty."""

import json
from copy import copy
from itertools import combinations
from pathlib import Path
from random import Random

import pytest
from hypothesis import given, settings

from mines import (
    GenerationFailed,
    InvalidInput,
    Layout,
    Level,
    explain,
    fix,
    generate,
    generate_level,
    generate_pencil,
    grade,
    load,
    load_all,
    loads,
    steps,
    verify,
)
from mines.board.boards import as_level
from mines.workshop.generate_level import blank_level
from tests import reference
from tests.levels.brute import SHAPES, Model
from tests.strategies import dealt, layouts, randoms


def without(level, cell):
    truth = as_level(level)
    return truth.changed(shown=truth.shown_bits ^ 1 << truth.plan.shape.index(cell))


@pytest.mark.parametrize("shape", SHAPES)
@given(randoms)
@settings(max_examples=20)
def test_revealing_keeps_the_mines_and_the_locks_and_has_no_cell_to_spare(shape, rng):
    model = Model(rng, shape, most=8)
    level, locked, before = loads(model.json()), model.some(rng, 0.3), set(model.shown)
    try:
        mended = as_level(fix(level, locked=sorted(locked)))
    except GenerationFailed:
        model.shown |= set(model.cells) - locked
        assert model.unopened()
        return
    model.shown = set(mended.shown)
    assert mended.mines == model.mines and not model.unopened()
    assert before <= mended.shown and locked.isdisjoint(mended.shown - before)
    assert not any(verify(without(mended, cell)) for cell in mended.shown - before)


def subsets(cells):
    return (set(some) for size in range(len(cells) + 1) for some in combinations(cells, size))


def every_change(model, by, locked):
    """Each level that `fix` may give, as a model."""
    free = sorted(set(model.cells) - model.shown - locked)
    for cells in subsets(free):
        changed = copy(model)
        if by == "reveal":
            changed.shown = model.shown | cells
        else:
            changed.mines = model.mines.difference(free) | cells
            left, entered = model.mines - changed.mines, changed.mines - model.mines
            changed.numbered = model.numbered - entered | left
            changed.runs = model.runs - entered
        if len(changed.mines) == len(model.mines):
            yield changed


@pytest.mark.parametrize("by", ["reveal", "move"])
@pytest.mark.parametrize("shape", SHAPES)
def test_no_mend_exists_is_said_just_when_brute_force_finds_none(shape, by):
    failures = 0
    for seed in range(60):
        rng = Random(seed)
        model = Model(rng, shape, most=rng.randint(1, 5))
        locked = model.some(rng, rng.choice([0, 0.5]))
        mends = [
            (changed.mines, changed.shown)
            for changed in every_change(model, by, locked)
            if not changed.unopened()
        ]
        try:
            mended = as_level(fix(loads(model.json()), by=by, locked=sorted(locked)))
        except GenerationFailed:
            failures += 1
            assert not mends
        else:
            assert (mended.mines, mended.shown) in mends
    assert 0 < failures < 60


def test_the_mend_may_be_to_show_every_tile():
    tiles = [{"name": name, "neighbours": []} for name in "ab"]
    level = {"format": "mines", "version": 2, "told": [], "mines": [], "tiles": tiles}
    assert fix(loads(json.dumps(level))).shown == {"a", "b"}


def test_a_failure_on_a_layout_with_no_start_names_the_start_that_it_took():
    with pytest.raises(GenerationFailed, match=r"if play starts at \(0, \d\)"):
        fix(Layout(2, 3, [(0, 0)]), locked=reference.cells(2, 3), use_total=False)


@given(layouts(3, 4, 0.4), randoms)
def test_moving_on_a_small_board_is_the_least_there_is_or_proves_that_none_will_do(layout, rng):
    cells = set(reference.cells(layout.rows, layout.cols))
    locked = {layout.start, *rng.sample(sorted(cells), len(cells) // 3)}
    options = [
        (layout.mines & locked).union(more)
        for more in combinations(sorted(cells - locked), len(layout.mines - locked))
    ]
    distances = [
        len(mines - layout.mines)
        for mines in options
        if verify(Layout(layout.rows, layout.cols, mines, start=layout.start))
    ]
    if not distances:
        with pytest.raises(GenerationFailed, match="no mend exists"):
            fix(layout, by="move", locked=locked)
    else:
        mended = fix(layout, by="move", locked=locked)
        assert (
            mended.mines in options
            and verify(mended)
            and len(mended.mines - layout.mines) == min(distances)
        )


def test_one_or_two_moves_mend_a_dense_small_board():
    stuck = [layout for seed in range(14) if not verify(layout := dealt(9, 9, 20, seed))]
    mended = [fix(layout, by="move", seed=1) for layout in stuck]
    assert len(stuck) > 8 and all(verify(layout) and len(layout.mines) == 20 for layout in mended)
    moved = [len(new.mines - old.mines) for old, new in zip(stuck, mended, strict=True)]
    assert sum(count <= 2 for count in moved) >= 0.8 * len(moved)
    assert mended[0] == fix(stuck[0], by="move", seed=1)


def test_the_command_says_what_it_changed_and_why_it_could_not(cli):
    ran = cli("fix", "puzzles/needs-guess.mines")
    assert verify(loads(ran.out)) and "at the start" in ran.err and "title: Ends in" in ran.out
    assert "moved 1 mine" in cli("fix", "puzzles/needs-guess.mines", "--by", "move").err
    assert "changed nothing" in cli("fix", "puzzles/beginner.mines").err
    none = cli("fix", "puzzles/needs-guess.mines", "--lock", "4,7", "--lock", "5,7")
    late = cli("fix", "puzzles/needs-guess.mines", "--timeout", 0)
    assert (none.status, none.out, late.status, late.out) == (1, "", 3, "")
    assert "no mend exists" in none.err and "gave up" in late.err


@pytest.mark.parametrize("shape", ["square", "hex", "torus", "knight", "hexcells"])
@pytest.mark.parametrize("told", ["nothing", "total", "total,rows", "rows,cols"])
def test_a_generated_level_has_no_open_cell_to_spare(cli, shape, told):
    text = cli(
        "generate",
        "7x7",
        "--mines",
        11,
        "--level",
        "--shape",
        shape,
        "--told",
        told,
        "--numberless",
        0.2,
        "--seed",
        1,
    ).out
    level = as_level(loads(text))
    assert verify(level) and (level.shape, len(level.mines)) == (shape, 11)
    assert not any(verify(without(level, cell)) for cell in level.shown)
    assert text.count("?") + text.count("+") == round(0.2 * (len(level.cells) - 11))
    assert level == generate_level(
        blank_level(7, 7, shape), 11, told=told.split(","), numberless=0.2, seed=1
    )


@pytest.mark.parametrize("name", ["colours.mines", "honeycomb.hexcells", "triangles.puz"])
def test_a_template_keeps_its_outline_its_counts_and_its_locked_cells(root, name):
    template = load(root / "puzzles/levels" / name)
    locked = sorted(template.cells)[::3]
    level = generate_level(template, locked=locked, seed=2)
    assert verify(level) and as_level(level).plan == as_level(template).plan
    assert len(level.mines) == len(template.mines) and level.mines != template.mines
    assert all(
        getattr(level, part).intersection(locked) == getattr(template, part).intersection(locked)
        for part in ("mines", "shown")
    )


def test_jobs_change_no_level(cli):
    arguments = "generate", "--template", "puzzles/levels/triangles.puz", "--count", 3, "--seed", 4
    assert cli(*arguments).out == cli(*arguments, "--jobs", 2).out != ""


@pytest.mark.parametrize(
    ("rows", "total", "technique"),
    [
        (["0#"], None, "one-clue"),
        (["###", "11+"], None, "subset"),
        (["####", "+12+"], None, "1-2"),
        (["####", "#13#", "++++"], None, "overlap"),
        (["#1##"], 1, "mine-count"),
        (["#+#+#", "+1+1+", "++#++"], None, None),
    ],
)
def test_techniques_have_their_names(rows, total, technique):
    step = explain(loads("mines format 1\nposition:\n" + "\n".join(rows), total=total))
    assert (step and step.technique) == technique


@given(layouts(9, 9, 0.25))
def test_the_steps_are_those_that_are_graded(layout):
    if graded := grade(layout):
        sizes = [len(step.clues) + step.uses_total for step in steps(layout)]
        assert {size: sizes.count(size) for size in sizes} == graded.steps


def test_a_count_at_the_end_scores_less_than_a_chain():
    counted, chained = (
        generate(9, 9, 14, seed=1, grade="hard", forbid=[name]) for name in ("chain", "mine-count")
    )
    assert grade(counted).score < grade(chained).score


@pytest.mark.parametrize(
    "make",
    [
        lambda **wanted: generate(9, 9, 14, **wanted),
        lambda **wanted: generate_pencil(6, 6, 8, **wanted),
        lambda **wanted: generate_level(Level(6, 6, [], shape="hex"), 10, **wanted),
    ],
)
def test_techniques_and_scores_can_be_asked_for(make):
    graded = grade(make(seed=1, require=["subset"], forbid=["chain", "mine-count"], score=(3, 15)))
    assert "subset" in graded.techniques and not {"chain", "mine-count"} & graded.techniques.keys()
    assert 3 <= graded.score <= 15 and grade(make(seed=1, grade="easy")).level == "easy"
    with pytest.raises(InvalidInput, match="unknown technique"):
        make(require=["luck"])
    with pytest.raises(GenerationFailed):
        make(score=(10**6, None), timeout=0.05)


def test_verify_asserts_a_range_of_difficulty_in_a_sorted_table(cli):
    cli("generate", "beginner", "--count", 6, "--seed", 1, "--output", "all.mines")
    scores = sorted(grade(layout).score for layout in load_all("all.mines"))
    ran = cli("verify", "all.mines", "--max-score", scores[3])
    assert [float(line.split()[0]) for line in ran.out.splitlines()[1:]] == scores
    assert ran.status == 1 and ran.out.count("is above") == sum(
        score > scores[3] for score in scores
    )
    assert (
        cli("verify", "all.mines", "--min-score", scores[0], "--max-score", scores[-1]).status == 0
    )


def test_a_booklet_has_each_puzzle_and_its_answer(cli):
    puzzles = cli("generate", "6x6", "--mines", 7, "--pencil", "--count", 3, "--seed", 1).out
    assert (
        cli("booklet", "-", "--title", "<i>Mine</i>", "--output", "book.html", stdin=puzzles).status
        == 0
    )
    questions, answers = Path("book.html").read_text().split("<h2>Answers")
    assert [part.count('<use href="#mines-c9"') for part in (questions, answers)] == [0, 21]
    assert "&lt;i&gt;Mine" in questions and questions.count("<figure>") == 3
    assert cli("booklet", "puzzles/fifty-fifty.mines").status == 2
