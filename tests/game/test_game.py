from unittest.mock import patch

import pytest
from hypothesis import given

from mines import Game, InvalidInput, Layout, deduce, simulate
from mines.game.sparse import SparseSurface
from tests import reference
from tests.strategies import random_layout, randoms

SIDE = 10**9


def sparse_game(layout):
    with patch("mines.game.game.DenseSurface", SparseSurface):
        return Game(layout)


def printed(layout, opened, flags=(), hit=None):
    def symbol(cell):
        if cell in opened:
            return str(reference.number(cell, layout.mines))
        return "X" if cell == hit else "F" if cell in flags else "#"

    return "\n".join(
        " ".join(symbol((r, c)) for c in range(layout.cols)) for r in range(layout.rows)
    )


@pytest.mark.parametrize("make", [Game, sparse_game])
@given(rng=randoms)
def test_both_representations_follow_the_rules(make, rng):
    layout = random_layout(rng, 9, 9, 0.15)
    rows, cols, mines = layout.rows, layout.cols, layout.mines
    game, board = make(layout), set(reference.cells(rows, cols))
    opened, flags, hit = set(), set(), None
    for _ in range(15):
        cell, action = (
            (rng.randint(-1, rows), rng.randint(-1, cols)),
            rng.choice(["click", "flag", "chord"]),
        )
        legal = cell in board and hit is None and opened != board - mines
        result, targets = getattr(game, action)(*cell), []
        if action == "flag":
            assert result == (legal and cell not in opened)
            flags ^= {cell} if result else set()
            continue
        if legal and action == "click":
            targets = sorted({cell} - flags)
        elif (
            legal
            and cell in opened
            and reference.number(cell, flags) == reference.number(cell, mines)
        ):
            targets = sorted(reference.around(cell) & board - flags)
        new = (
            set().union(*(reference.flood(rows, cols, mines, c) for c in targets if c not in mines))
            - opened
        )
        hit = hit or next((c for c in targets if c in mines), None)
        opened, flags = opened | new, flags - new
        assert (result.opened, sorted(result)) == (len(new), sorted(new))
        assert game.print_board() == printed(layout, opened, flags, hit)
        assert game.flags == flags
        assert game.status == ("lost" if hit else "won" if opened == board - mines else "playing")


def test_a_chord_over_a_wrong_flag_loses():
    game = Game(Layout(2, 2, [(0, 0)]))
    game.click(1, 1)
    game.flag(0, 1)
    assert game.chord(1, 1).hit == (0, 0)
    assert game.printBoard() == "X F\n1 1"
    assert game.position.known_mines == {(0, 0)}


@pytest.mark.parametrize("seed", range(20))
def test_the_first_click_can_be_safe_or_an_opening(seed):
    safe = Game.new(4, 4, 15, seed=seed, first_click="safe")
    assert safe.layout is None
    assert safe.click(1, 2).opened == 1 and safe.status == "won"
    opening = Game.new(5, 5, 14, seed=seed, first_click="opening")
    assert opening.click(2, 2).opened >= 9
    assert Game.new(9, 9, 10, seed=seed).layout == Game.new(9, 9, 10, seed=seed).layout


@pytest.mark.parametrize("first_click", ["safe", "opening"])
def test_mines_that_wait_for_the_first_click_are_in_the_total(first_click):
    game = Game.new(9, 9, 30, seed=1, first_click=first_click)
    assert game.position.total == game.position_in((0, 0, 9, 9)).total == 30
    assert not deduce(game.position).safe


def test_too_many_mines_are_refused_before_the_click():
    with pytest.raises(InvalidInput, match="kept clear"):
        Game.new(3, 3, 1, first_click="opening")


def test_a_long_winding_corridor_opens_in_one_click():
    walls = [
        (r, c) for c in range(3, 200, 4) for r in (range(196) if c % 8 == 3 else range(4, 200))
    ]
    assert Game(Layout(200, 200, walls)).click(0, 0).opened == len(
        reference.flood(200, 200, set(walls), (0, 0))
    )


def test_a_huge_game_is_played_through_windows():
    game = Game(Layout(SIDE, SIDE, [(0, 1), (1, 0), (1, 1), (SIDE - 1, SIDE - 1)]))
    assert game.click(500, 500).opened == SIDE**2 - 5
    assert game.flag(1, 1) and game.status == "playing"
    assert game.print_board(window=(0, 0, 2, 4)) == "# # 2 0\n# F 2 0"
    assert game.print_board(window=(SIDE - 2, SIDE - 2, 9, 9)) == "1 1\n1 #"
    with pytest.raises(InvalidInput, match="window"):
        game.print_board()
    with pytest.raises(InvalidInput, match="window"):
        _ = game.position
    game.click(0, 0)
    assert game.status == "won"
    assert len(Game.new(SIDE, SIDE, 200, seed=1).layout.mines) == 200


@given(randoms)
def test_what_a_window_forces_holds_on_the_whole_board(rng):
    layout = random_layout(rng, 9, 9, 0.25, least=4)
    game = Game(layout)
    for cell in rng.sample(
        sorted(set(reference.cells(layout.rows, layout.cols)) - layout.mines), 6
    ):
        game.click(*cell)
    top, left = rng.randrange(3), rng.randrange(3)
    local, whole = deduce(game.position_in((top, left, 3, 4))), deduce(game.position)
    assert {(r + top, c + left) for r, c in local.safe} <= whole.safe
    assert {(r + top, c + left) for r, c in local.mines} <= whole.mines


def test_simulate_examples():
    assert simulate(3, 3, [[0, 0]], ["click 2 2", "print"]) == ["# 1 0\n1 1 0\n0 0 0"]
    script = ["click 1 1", "print", "click 0 0", "print"]
    assert simulate(2, 2, [[1, 1]], script) == ["# #\n# X", "# #\n# X"]


def test_simulate_knows_no_winning():
    assert simulate(1, 2, [[0, 0]], ["click 0 1", "click 0 0", "print"]) == ["X 1"]


@given(randoms)
def test_simulate_agrees_with_a_flood_fill(rng):
    layout = random_layout(rng, 8, 8, 0.15)
    board = reference.cells(layout.rows, layout.cols)
    script, expected, opened, hit = [], [], set(), None
    for _ in range(8):
        cell = rng.randint(-1, layout.rows), rng.randint(-1, layout.cols)
        if hit is None and cell in layout.mines:
            hit = cell
        elif hit is None and cell in board:
            opened |= reference.flood(layout.rows, layout.cols, layout.mines, cell)
        script += ["click {} {}".format(*cell), "print"]
        expected.append(printed(layout, opened, hit=hit))
    assert simulate(layout.rows, layout.cols, layout.mines, script) == expected


def test_simulate_names_a_bad_operation():
    with pytest.raises(InvalidInput, match="operation 1 must be"):
        simulate(2, 2, [], ["print", "click 1"])
