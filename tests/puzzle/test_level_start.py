"""Dealing a level once the player has clicked."""

import pytest

from mines import Game, InvalidInput, Level, generate_level, grade, load, loads, verify
from tests.rules.brute import Variant
from tests.rules.meanings import BOARD_RULES, KINDS


@pytest.mark.parametrize("shape", ["square", "hex", "torus", "knight"])
@pytest.mark.parametrize("start", [(0, 0), (4, 5)])
def test_on_any_shape_the_start_is_a_zero_and_all_that_is_open(shape, start):
    template = Level(9, 9, [], shape=shape, holes=[(8, 8)])
    for seed in range(4):
        level = generate_level(template, 20, start=start, seed=seed)
        assert verify(level) and len(level.mines) == 20 and level.position.clues == {start: 0}
        assert level.shown == {start} and Game(level).chord(*start)
    assert level == generate_level(template, 20, start=start, seed=3)


def test_on_a_graph_the_start_is_a_tiles_name():
    tiles = [
        {"name": f"t{n}", "neighbours": [f"t{(n + d) % 9}" for d in (-1, 1)]} for n in range(9)
    ]
    ring = {"format": "mines", "version": 2, "tiles": tiles, "mines": []}
    level = generate_level(loads(str(ring).replace("'", '"')), 2, start="t4", seed=0)
    assert verify(level) and level.shown == {"t4"}


@pytest.mark.parametrize("name", [*BOARD_RULES, *KINDS])
def test_under_any_rule_the_start_is_open_and_no_other_open_cell_can_be_spared(name):
    options = {"rules" if name in BOARD_RULES else "numbers": name}
    count = {"balance": 10, "triplets": 6}.get(name, 8 if name in BOARD_RULES else 5)
    level = generate_level(Level(5, 5, []), count, start=(0, 1), seed=1, **options)
    assert verify(level) and (0, 1) in level.position.clues and len(level.mines) == count
    assert all(holds(level.mines) for _, holds in Variant.of(level).demands)
    for cell in level.shown - {(0, 1)}:
        assert not verify(level.changed(shown=level.plan.shape.bits(level.shown - {cell})))


def test_the_start_shows_a_number_whatever_else_is_asked():
    template = Level(7, 7, [], shape="hex")
    level = generate_level(template, 8, start=(3, 3), seed=0, numberless=1)
    assert (3, 3) in level.position.clues and verify(level)
    for seed in range(4):
        level = generate_level(template, 8, start=(3, 3), seed=seed, numbers=["liar", "count"])
        assert (3, 3) in level.numbers["count"]
    level = generate_level(template, 12, start=(3, 3), seed=0, require=["subset"], grade="medium")
    assert level.shown == {(3, 3)} and "subset" in grade(level).techniques


def test_with_no_room_for_an_opening_the_start_is_still_safe():
    level = generate_level(Level(3, 3, []), 8, start=(1, 1), seed=0)
    assert level.position.clues == {(1, 1): 8}


def test_no_mine_is_moved_onto_the_start():
    for seed in range(20):
        level = generate_level(Level(3, 4, []), 5, start=(1, 1), seed=seed)
        assert (1, 1) in level.position.clues and verify(level)


def test_locks_are_kept_beside_the_start():
    template = Level(6, 6, [(0, 1), (5, 5)])
    level = generate_level(template, 6, start=(0, 0), locked=[(0, 1), (3, 3)], seed=0)
    assert verify(level) and (0, 1) in level.mines and (3, 3) not in level.mines


@pytest.mark.parametrize(
    ("count", "options", "words"),
    [
        (2, {"start": (9, 9)}, "the start"),
        (2, {"start": (0, 1), "locked": [(0, 1)]}, "is a locked mine"),
        (9, {"start": (0, 0)}, "do not fit"),
        (1, {"start": (1, 1), "rules": "quad"}, "impossible"),
    ],
)
def test_a_start_that_cannot_be_is_refused(count, options, words):
    with pytest.raises(InvalidInput, match=words):
        generate_level(Level(3, 3, [(0, 1)]), count, **options)


def test_the_command_takes_a_start(cli):
    words = "generate 6x6 --mines 6 --level --shape hex --start 1,2 --seed 3 -o a.mines"
    assert cli(*words.split()).status == 0
    assert load("a.mines") == generate_level(Level(6, 6, [], shape="hex"), 6, start=(1, 2), seed=3)
