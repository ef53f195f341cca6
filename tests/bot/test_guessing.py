import json
from fractions import Fraction
from pathlib import Path
from random import Random
from unittest.mock import patch

import pytest
from hypothesis import given, settings

from mines import (
    InvalidInput,
    Position,
    WinRate,
    best_move,
    checkio,
    deduce,
    loads,
    verify,
    winrate,
)
from mines.bot import coinflips
from mines.bot.endgame import best_play
from mines.bot.outlook import Outlook
from mines.constraints.system import NAMELESS, Clue
from mines.deadline import Deadline
from mines.solve.seam import system_of
from tests import reference
from tests.strategies import dealt, fields, random_field, random_layout, randoms


def stuck_fields(count, most_hidden):
    """Small positions from real play in which a guess is due."""
    rng = Random(0)
    while count:
        stuck = verify(random_layout(rng, 4, 5, 0.4)).stuck
        if stuck and len(stuck.hidden) <= most_hidden:
            count -= 1
            yield stuck.to_field(), stuck.total


@given(fields(), randoms)
def test_a_move_is_forced_if_any_is_and_its_risk_is_true(case, rng):
    field, total = case
    with patch("mines.bot.endgame.MOST_LAYOUTS", rng.choice([0, 1000])):
        move = best_move(Position.from_field(field, total=total))
    chance = reference.chances(field, total, Fraction(1, 5))[move.cell]
    assert move.risk == float(1 - chance if move.is_mine else chance)
    assert (move.risk == 0) == any(reference.forced(field, total))


@pytest.mark.parametrize(("field", "total"), list(stuck_fields(80, 9)))
def test_the_endgame_search_equals_the_whole_game_tree(field, total):
    position, tree = Position.from_field(field, total=total), reference.game_tree(field, total)
    best = best_play(position.grid, system_of(position), Deadline())
    assert best.wins == tree[position.grid.cell(best.cell)] == max(tree.values())
    assert best.layouts == len(reference.layouts(field, total))


def test_taking_an_unavoidable_guess_at_once_costs_no_win():
    found = 0
    for field, total in stuck_fields(150, 9):
        position, tree = Position.from_field(field, total=total), reference.game_tree(field, total)
        outlook = Outlook(system_of(position), Fraction(1, 5), Deadline())
        known = Outlook(
            outlook.system.without(set(), outlook.certain_mines()), Fraction(1, 5), Deadline()
        )
        for at in coinflips.unavoidable(position.grid, known):
            found += 1
            assert tree[position.grid.cell(at)] == max(tree.values())
    assert found > 50


@given(randoms)
@settings(max_examples=200)
def test_the_chance_of_each_number_is_right(rng):
    field, total = random_field(rng)
    position, hidden = Position.from_field(field, total=total), reference.where(field, -1)
    system, grid, cell = system_of(position), position.grid, rng.choice(sorted(hidden))
    outlook = Outlook(
        system._replace(clues=[c for c in system.clues if c.cells]), Fraction(1, 5), Deadline()
    )
    near = reference.around(cell) & hidden
    weights = {m: 4.0 ** -len(m) for m in reference.layouts(field, total)}
    for number in range(len(near) + 1):
        facts = [
            Clue(NAMELESS, (grid.index(cell),), 0),
            Clue(0, tuple(map(grid.index, near)), number),
        ]
        future = outlook.given(facts)
        share = sum(w for m, w in weights.items() if cell not in m and len(m & near) == number)
        assert (future.chance if future else 0) == pytest.approx(share / sum(weights.values()))


def test_the_best_guess_is_not_always_the_safest():
    stuck = filter(None, (verify(dealt(16, 30, 99, seed)).stuck for seed in range(60)))
    flagged = (Position.from_field(p.to_field(), total=99, flags=deduce(p).mines) for p in stuck)
    assert any("is safer" in best_move(position).reason for position in flagged)


def test_a_finished_position_has_no_move():
    with pytest.raises(InvalidInput, match="no move"):
        best_move(Position.from_field([[1, 9]]))


@pytest.mark.parametrize("rules", ["classic", "modern"])
def test_the_quick_harness_plays_the_games_that_the_blind_bot_plays(rules):
    quick = winrate(8, 8, 13, games=40, rules=rules, seed=3)
    assert 0 < quick.wins < 40
    assert winrate(8, 8, 13, games=40, rules=rules, seed=3, strategy=best_move) == quick
    assert (
        winrate(8, 8, 13, games=40, rules=rules, seed=3, strategy=best_move, assist=True) == quick
    )


def test_a_checkio_player_can_be_a_strategy():
    assert (
        winrate(9, 9, 10, games=10, strategy=lambda position: checkio(position.to_field())).wins > 5
    )


def test_jobs_change_no_result():
    assert winrate(9, 9, 15, games=60, jobs=2) == winrate(9, 9, 15, games=60)


def test_strategies_are_compared_on_the_same_boards():
    naive = winrate(9, 9, 10, games=100, strategy=lambda position: min(position.hidden))
    _, low, _ = winrate(9, 9, 10, games=100).lead_over(naive)
    assert low > 0.5
    with pytest.raises(InvalidInput, match="not hidden"):
        winrate(9, 9, 10, games=5, strategy=lambda position: (0, 0))


def test_the_interval_is_wilsons():
    assert WinRate((True,) * 40 + (False,) * 60).interval == pytest.approx(
        (0.3094, 0.4980), abs=1e-4
    )


PINNED = {
    part: cases
    for file in sorted((Path(__file__).parent.parent / "fixtures").glob("bot-moves*.json"))
    for part, cases in json.loads(file.read_text()).items()
}
SWITCHED_OFF = {
    "endgame": ("mines.bot.endgame.MOST_LAYOUTS", 0),
    "lookahead": ("mines.bot.move.best_prospect", lambda *_: None),
    "third move": ("mines.bot.third_move._BOARDS", ()),
}


@pytest.mark.parametrize(
    ("part", "case"), [(part, case) for part in PINNED for case in PINNED[part]]
)
def test_each_part_of_the_bot_changes_a_move(part, case):
    position = loads(json.dumps({"position": case["position"], "total": case["total"]}))
    assert best_move(position).cell == tuple(case["cell"])
    with patch(*SWITCHED_OFF[part]):
        assert best_move(position).cell != tuple(case["cell"])
