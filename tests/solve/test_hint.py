"""A hint leads to the easiest safe cell, and its first two stages give nothing away."""

import json
import re
from itertools import combinations
from pathlib import Path
from random import Random

import pytest
from hypothesis import given

from mines import (
    Contradiction,
    Game,
    Level,
    Position,
    Timeout,
    generate,
    generate_level,
    hint,
    save,
)
from mines.render.hinting import hint_picture
from mines.solve.hint import Lead
from tests import reference
from tests.postgame.test_level_examples import BEHIND_A_MINE
from tests.rules.brute import VARIANTS, Variant
from tests.strategies import random_field, randoms
from tests.truth_table import TruthTable

ONE_TWO_ONE = [[-1, -1, -1], [1, 2, 1]]


def table_of(field, total):
    facts = {
        cell: lambda mines, cell=cell, n=n: reference.number(cell, mines) == n
        for n in range(9)
        for cell in reference.where(field, n)
    }
    if total is not None:
        facts["total"] = lambda mines: len(mines) == total
    hidden, known = reference.where(field, -1), reference.where(field, 9)
    return TruthTable(sorted(hidden), facts, known), list(facts)


def check_the_way(way, table, names, flags):
    """Each step follows from its own clues, and from what the player can be sure of by then."""
    forced = table.forced(names)
    assert bool(way) == (False in forced.values())
    given = {cell: True for cell in flags if forced.get(cell)}
    for step in way:
        own = [*step.clues, *step.counts, *["total"] * step.uses_total]
        own += [f"{name} again" for name in step.counts if f"{name} again" in names]
        decided = dict.fromkeys(step.safe, False) | dict.fromkeys(step.mines, True)
        assert decided and decided.items() <= table.forced(own, given).items()
        assert bool(step.safe) == (step is way[-1])
        given |= decided


@given(randoms)
def test_the_steps_follow_and_only_the_last_has_a_safe_cell(rng):
    field, total = random_field(rng)
    table, names = table_of(field, total)
    flags = {cell for cell in table.cells if rng.random() < 0.2}
    way = hint(Position.from_field(field, total=total, flags=flags))
    check_the_way(way, table, names, flags)
    if wrong := {cell for cell in flags if table.forced(names).get(cell) is False}:
        [step] = way
        assert step.safe & wrong and re.match(
            r"The flags? at \(.*\) (is|are) wrong\. ", step.reason
        )


@given(randoms)
def test_no_safe_cell_can_be_reached_by_smaller_steps(rng):
    field, total = random_field(rng)
    table, names = table_of(field, total)
    if not (way := hint(Position.from_field(field, total=total))):
        return
    largest, given = max(len(step.clues) + step.uses_total for step in way), {}
    smaller = list(combinations(names, largest - 1)) if 1 < largest < 5 else []
    while found := {c: mine for some in smaller for c, mine in table.forced(some, given).items()}:
        assert all(found.values())
        given |= found


@pytest.mark.parametrize("variant", VARIANTS)
def test_under_a_rule_they_follow_and_the_first_stages_name_no_hidden_cell(variant):
    for seed in range(15):
        model = Variant(Random(seed), variant)
        position = Level(**model.arguments()).position
        way = hint(position)
        check_the_way(way, model.table, model.known(model.shown), ())
        for stage in "where", "how":
            picture = hint_picture(position, Lead(way), stage)
            assert position.hidden.isdisjoint(picture.marks)
            assert not [cell for cell in position.hidden if str(cell) in picture.caption]


@pytest.mark.parametrize("places_flags", [False, True])
def test_hints_alone_win_expert_and_stay_short(places_flags):
    layout = generate(16, 30, 99, seed=3)
    game, lengths = Game(layout), []
    game.click(*layout.start)
    while game.status == "playing":
        way = hint(game.position)
        lengths.append(len(way))
        for step in way:
            assert step.mines.isdisjoint(game.flags)
            for cell in step.mines if places_flags else ():
                game.flag(*cell)
        game.click(*min(way[-1].safe))
    assert game.status == "won" and sorted(lengths)[len(lengths) // 2] <= (1 if places_flags else 3)


def test_a_mine_that_the_safe_cell_does_not_need_is_left_out():
    field = [[-1, 1, 0, 1, -1, 1, -1]]
    assert [(step.mines, step.safe) for step in hint(Position.from_field(field))] == [
        ({(0, 4)}, set()),
        (set(), {(0, 6)}),
    ]
    [step] = hint(Position.from_field(field, flags=[(0, 4)]))
    assert step.safe == {(0, 6)}


def test_a_mine_in_the_cells_that_two_clues_share_is_left_out():
    field = [[9, -1, -1, -1], [9, 6, 5, 9], [9, -1, 9, 9], [9, 8, 9, 9], [9, 9, 9, 9]]
    [step] = hint(Position.from_field(field))
    assert (step.technique, step.safe) == ("subset", {(0, 3)})


def test_a_contradiction_and_a_time_out_are_no_hint():
    with pytest.raises(Contradiction):
        hint(Position.from_field([[1, -1, 0]]))
    with pytest.raises(Timeout):
        hint(Position.from_field(ONE_TWO_ONE), timeout=0)


def test_the_command_says_more_at_each_stage(cli):
    view = "# 1 0 1 # 1 #\n"
    where, how, move = (cli("hint", "-", "--show", s, stdin=view) for s in ("where", "how", "move"))
    assert where.out.startswith("Look at the 1 at (0, 3).\nThen look at the 1 at (0, 5).\n")
    assert "One clue" not in where.out and "One clue" in how.out
    assert "(0, 6) is safe" in move.out and where.status == how.status == move.status == 0
    assert not re.search(r"\(0, [46]\)|safe| o | M ", where.out + how.out)
    for stage in "where", "how", "move":
        ran = cli("hint", "-", "--show", stage, "--json", stdin='{"field": [[0, -1]]}')
        assert ("[0, 1]" in ran.out) == ("(0, 1)" in ran.out) == (stage == "move")


def test_a_wrong_flag_comes_first_and_is_named_only_with_the_move(cli):
    def first_line(*options):
        return cli("hint", "-", *options, stdin="# F #\n1 2 1\n").out.splitlines()[0]

    assert first_line() == first_line("--show", "move") == "The flag at (0, 1) is wrong."
    assert first_line("--show", "where") == "One of your flags is wrong."


def test_the_plain_hint_leaves_out_flagged_mines_and_its_json_keeps_them(cli):
    save(Position.from_field([[-1, 1, 0, 1, -1, 1, -1]], flags=[(0, 4)]), "view.json")
    assert "Mines: (0, 0)\n" in cli("hint", "view.json").out
    record = cli("hint", "view.json", "--json").json
    assert record["mines"] == [[0, 0], [0, 4]] and record["step"]["mines"] == [[0, 0]]
    assert "argument" not in record["step"]


def test_with_no_safe_cell_a_stage_says_so_and_options_that_would_spoil_are_refused(cli):
    ran = cli("hint", "-", "--show", "where", stdin="# 1 #\n")
    assert ran.status == 1 and ran.out.startswith("No cell is forced safe.")
    for option in ["--chances"], ["--cell", "0,0"], ["--density", "0.3"]:
        assert cli("hint", "-", "--show", "how", *option, stdin="# 1 #\n").status == 2


def test_a_long_way_tells_its_easy_mines_at_once():
    field = [[-1, 1, 0, 1] * 6 + [-1, 9, -1]]
    position = Position.from_field(field, total=8)
    way = hint(position)
    assert len(way) > 6 and way[-1].uses_total
    first, last = hint_picture(position, Lead(way), "move").caption.splitlines()
    assert first.startswith("Single clues") and last.endswith("(0, 26) is safe.")


def test_a_flag_that_may_be_wrong_is_not_built_on():
    [step] = hint(Position.from_field([[-1, -1, -1], [1, 1, -1]], flags=[(0, 0)]))
    assert (step.safe, step.technique) == ({(0, 2), (1, 2)}, "subset")


@pytest.mark.parametrize("options", [[], ["--show", "where"], ["--show", "move"]])
def test_flags_that_cannot_all_be_right_are_the_first_thing_said(cli, options):
    Path("clash.txt").write_text("0 1 F\n0 1 F\n")
    because = "" if "where" in options else ": with them, no layout fits the clue at (1, 1)"
    said = cli("hint", "clash.txt", *options).out
    assert said.startswith(f"Your flags cannot all be right{because}.\n")
    Path("clash.txt").write_text("0 1 F\n0 1 #\n")
    assert "Your flags" not in cli("hint", "clash.txt", *options).out


def test_with_no_safe_cell_it_leads_to_a_mine_that_shows_a_number(cli):
    level = {"format": "mines", "version": 2, "shape": "square", "rows": 1, "cols": 4, "told": []}
    Path("level.json").write_text(json.dumps(level | BEHIND_A_MINE))
    where, move, plain = (
        cli("hint", "level.json", *options)
        for options in (["--show", "where"], ["--show", "move"], [])
    )
    assert where.status == 0 and "No cell is safe yet" in where.out and "Flag" not in where.out
    assert "Flag (0, 0) to see." in move.out and "Flag (0, 0) to see." in plain.out
    assert "Best guess" not in plain.out
    assert "Best guess" in cli("hint", "level.json", "--cell", "0,0").out


def test_under_balance_a_hint_shares_out_the_total():
    level = generate_level(Level(6, 6, []), 12, rules=["balance"], seed=1)
    [step] = hint(level)
    assert step.uses_total and step.safe.isdisjoint(level.mines) and len(step.argument) <= 8
    assert all("each holds 2 mines" in line for line in step.argument[:2])


def test_the_advice_on_a_board_rule_does_not_say_to_count():
    position = Level(3, 4, [(1, 1)], shown=[(1, 1)], rules=["no-touch"], told=[]).position
    assert "what it rules out" in hint_picture(position, Lead(hint(position)), "how").caption
