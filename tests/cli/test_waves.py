"""How `verify` prints a grade, and which solve its steps and its page follow."""

import re
from collections import Counter
from pathlib import Path

import pytest

from mines import Layout, generate, grade, load, save, steps
from mines.constraints.engine import Engine
from mines.puzzle.stepwise import walk_of
from mines.solve.explain import in_full


def reasons(ran):
    return [step["reason"] for step in ran.json["steps"]]


def test_a_grade_leads_with_the_score_and_the_hardest_technique(cli):
    save(layout := generate(9, 9, 16, grade="fiendish", forbid=["chain"], seed=1), "a.mines")
    score = f"{grade(layout).score:g}"
    _, leading, *rest = cli("verify", "a.mines", "--grade").out.splitlines()
    assert leading.startswith(f"  score {score}; hardest technique: mine-count")
    assert rest[-1].startswith("  grade fiendish")
    _, row = cli("verify", "a.mines", "--table").out.splitlines()
    assert row.split()[:2] == [score, "mine-count"] and "fiendish" in row


@pytest.mark.parametrize("option", [["--waves"], ["--min-score", 1], ["--forbid", "line-region"]])
def test_steps_follow_the_waves_only_if_that_or_a_difficulty_is_asked_for(cli, option):
    save(layout := generate(12, 12, 30, seed=1), "a.mines")
    plain = [step.reason for step in steps(layout)]
    waves = [step.reason for step in walk_of(layout, Engine(), in_waves=True).steps()]
    assert plain != waves
    assert reasons(cli("verify", "a.mines", "--steps", "--grade", "--json")) == plain
    assert reasons(cli("verify", "a.mines", "--steps", *option, "--json")) == waves

    Path("all.toml").write_text('[[level]]\nfile = "a.mines"')
    assert reasons(cli("verify", "all.toml", "--steps", "--json")) == waves
    cli("verify", "a.mines", "--html", "plain.html")
    cli("verify", "a.mines", "--html", "waves.html", *option)
    assert Path("plain.html").read_text() != Path("waves.html").read_text()


def test_each_wave_heads_its_steps_and_their_points_make_the_score(cli):
    said = cli("verify", "puzzles/needs-total.mines", "--waves", "--steps").out
    waves = re.findall(r"wave \d+: (\S+), which scores (\S+)\n  \d+\. ", said)
    graded = grade(load("puzzles/needs-total.mines"))
    assert Counter(technique for technique, _ in waves) == graded.techniques
    assert sum(float(points) for _, points in waves) == pytest.approx(graded.score, abs=0.1)


def test_waves_need_something_to_order(cli):
    assert "does not apply" in cli("verify", "puzzles/beginner.mines", "--waves").err


def test_a_layout_with_no_start_is_scored_as_it_was_given(cli):
    for seed in range(12):
        save(bare := Layout(9, 9, generate(9, 9, 14, seed=seed).mines), "a.mines")
        ran = cli("verify", "a.mines", "--grade", "--steps", "--waves", "--json")
        walk = walk_of(bare, Engine(), in_waves=True)
        assert ran.json["grade"]["score"] == grade(bare).score
        assert f"the waves start at {min(walk.level.shown)}" in ran.err
        assert reasons(ran) == [step.reason for step in walk.steps()]


def test_a_long_step_is_printed_with_its_argument(cli):
    save(layout := generate(9, 9, 16, require=["chain"], seed=1), "a.mines")
    text = in_full(next(step for step in steps(layout) if step.technique == "chain"))
    printed = cli("verify", "a.mines", "--steps").out
    assert len(text) > 1 and all(line in printed for line in text)
