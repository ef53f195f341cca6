"""`Game` on levels of every shape and rule, against a game that is played from the rules alone."""

import json
import pickle

import pytest
from hypothesis import given, settings

from mines import Game, InvalidInput, Layout, Level, load, loads, review, save
from tests.levels.brute import SHAPES, Model
from tests.rules.brute import VARIANTS, Variant
from tests.strategies import randoms

FAMILIES = [*SHAPES, *(f"rule:{variant}" for variant in VARIANTS)]  # knight is one of each


def made(rng, family):
    if family.startswith("rule:"):
        model = Variant(rng, family.removeprefix("rule:"))
        return model, Level(**model.arguments())
    while isinstance(level := loads((model := Model(rng, family)).json()), Layout):
        pass
    return model, level


def arguments(cell):
    return [cell] if isinstance(cell, str) else cell


class PlainGame:
    """`seen` has the open cells and the mines that are shown."""

    def __init__(self, model):
        self.model, self.seen, self.flags, self.hit = model, set(model.shown), set(), None
        # Only a classic number floods or takes a chord.
        kinds = getattr(model, "kinds", {})
        self.classic = {c for c in model.numbered - model.mines if kinds.get(c, "count") == "count"}

    @property
    def status(self):
        won = self.seen | self.model.mines == set(self.model.cells)
        return "lost" if self.hit else "won" if won else "playing"

    def near(self, cell):
        return set(self.model.ring(cell)).intersection(self.model.cells) - {cell}

    def flag(self, cell):
        if cell in self.seen or self.status != "playing":
            return False
        self.flags ^= {cell}
        self.seen |= {cell} & self.model.mines & self.model.numbered
        return True

    def click(self, cell):
        return self._open({cell})

    def chord(self, cell):
        near, mines = self.near(cell), self.model.mines
        marked = near & (self.flags | self.seen & mines)
        is_met = cell in self.seen & self.classic and len(marked) == len(near & mines)
        return self._open(near if is_met else set())

    def _open(self, cells):
        cells = cells - self.seen - self.flags if self.status == "playing" else set()
        stack, opened = list(cells - self.model.mines), set()
        while stack:
            opened.add(cell := stack.pop())
            if cell in self.classic and not self.near(cell) & self.model.mines:
                stack += self.near(cell) - self.seen - opened
        self.hit = self.hit or min(
            cells & self.model.mines, key=self.model.cells.index, default=None
        )
        self.seen, self.flags = self.seen | opened, self.flags - opened
        return opened

    def numbers(self):
        model = self.model
        shown = (self.seen | {self.hit}) & model.numbered
        if isinstance(model, Variant):
            return {cell: model.shows(cell) for cell in shown}
        return {cell: model.reading(cell, model.mines)[0] for cell in shown}


def random_moves(rng, model):
    """Most are sensible, so that a game lasts."""
    for _ in range(12):
        cell = rng.choice(model.cells)
        sensible = ["flag"] if cell in model.mines else ["click", "chord", "chord"]
        yield rng.choice(sensible if rng.random() < 0.8 else ["click", "flag"]), cell


def played(rng, family):
    model, level = made(rng, family)
    game = Game(level)
    for action, cell in random_moves(rng, model):
        getattr(game, action)(*arguments(cell))
    return model, game


def state_of(game):
    return game.layout, game.position, game.flags, game.status, game.total, game.print_board()


@pytest.mark.parametrize("family", FAMILIES)
@given(randoms)
@settings(max_examples=30)
def test_a_game_follows_the_rules(family, rng):
    model, level = made(rng, family)
    game, plain = Game(level), PlainGame(model)
    assert (game.layout, game.position, game.status) == (level, level.position, plain.status)
    assert game.total == (len(model.mines) if "total" in model.told else None)
    for action, cell in random_moves(rng, model):
        was_lost = plain.hit is not None
        result, expected = getattr(game, action)(*arguments(cell)), getattr(plain, action)(cell)
        if action == "flag":
            assert result == expected
        else:
            assert (result.opened, sorted(result)) == (len(expected), sorted(expected))
            assert result.hit == (None if was_lost else plain.hit)
        view, seen = game.position, plain.seen | {plain.hit}
        assert (game.status, game.flags, view.total) == (plain.status, plain.flags, game.total)
        assert view.hidden == level.cells - seen and view.known_mines == seen & model.mines
        assert view.flags == plain.flags - seen and view.clues == plain.numbers()


@pytest.mark.parametrize("family", [*SHAPES, "rule:mixed"])
@given(randoms)
@settings(max_examples=10)
def test_a_pickled_game_goes_on_as_the_game_does(family, rng):
    model, game = played(rng, family)
    copy = pickle.loads(pickle.dumps(game))
    assert state_of(copy) == state_of(game)
    for action, cell in random_moves(rng, model):
        assert getattr(copy, action)(*arguments(cell)) == getattr(game, action)(*arguments(cell))
    assert state_of(copy) == state_of(game)


@pytest.mark.parametrize("shape", SHAPES)
@given(rng=randoms)
@settings(max_examples=10)
def test_a_saved_game_has_its_level_its_view_and_its_moves(shape, rng, tmp_path):
    (_, game), path = played(rng, shape), tmp_path / "game.json"
    save(game, path)
    assert (load(path), load(path, want="position")) == (game.layout, game.position)
    again = Game(load(path))
    for action, row, col in json.loads(path.read_text())["moves"]:
        assert getattr(again, action)(row, col)
    assert state_of(again) == state_of(game)
    assert review(path) == review(game)
    assert review(game).result == {"playing": "unfinished"}.get(game.status, game.status)


@pytest.mark.parametrize(
    "how",
    [
        {"numbers": "liar"},
        {"numbers": "liar", "low": [(0, 1)]},
        {"numbers": {"liar": [(0, 1)]}},
        {"unnumbered": [(0, 1)]},
    ],
    ids=str,
)
def test_a_cell_that_shows_no_true_number_gives_nothing_away(how):
    """It shows the same with no mine beside it as with two, and no move tells the two apart."""
    low = {"low": [(0, 1)]} if "numbers" in how else {}
    empty, full = (
        Level(2, 3, [], told=[], **how),
        Level(2, 3, [(0, 0), (0, 2)], told=[], **how | low),
    )
    traces = []
    for game in Game(empty), Game(full):
        trace = [list(game.click(0, 1)), game.chord(0, 1), game.flag(0, 0), game.flag(0, 2)]
        traces.append([*trace, game.chord(0, 1), game.position, game.print_board()])
    assert traces[0] == traces[1] and traces[0][0] == [(0, 1)]


def test_a_liar_that_shows_0_does_not_flood():
    game = Game(Level(1, 3, [(0, 0)], numbers="liar", low=[(0, 1)]))
    assert list(game.click(0, 1)) == [(0, 1)] and game.print_board().split() == ["#", "~0", "#"]


@pytest.mark.parametrize(
    "how", [{"numbers": {"liar": [(0, 2)]}}, {"unnumbered": [(0, 2)]}], ids=str
)
def test_a_flood_opens_such_a_cell_and_stops_there(how):
    assert list(Game(Level(1, 5, [], **how)).click(0, 0)) == [(0, 0), (0, 1), (0, 2)]


def test_each_kind_of_cell_is_printed():
    level = Level(
        2, 3, [(0, 0), (1, 2)], holes=[(1, 0)], shown=[(0, 0), (0, 1)], unnumbered=[(0, 1)]
    )
    game = Game(level)
    game.flag(0, 2)
    assert game.print_board() == "* + F\n- # #"
    assert game.click(1, 2).hit == (1, 2)
    assert game.print_board(window=(1, 1, 1, 2)) == "# X"


def test_a_move_on_a_hole_or_off_the_board_changes_nothing():
    game = Game(Level(2, 2, [(0, 0)], holes=[(1, 1)]))
    before = state_of(game)
    for place in (1, 1), (-1, 0), (0, 2), (0, 5), (2, 0):
        assert not (game.click(*place) or game.flag(*place) or game.chord(*place))
    assert state_of(game) == before


def test_a_tile_is_named_and_floods_only_those_that_it_counts():
    near = {"a": ["b"], "b": ["c"], "c": [], "d": ["a"]}
    tiles = [{"name": name, "neighbours": others} for name, others in near.items()]
    file = {"format": "mines", "version": 2, "shape": "graph", "tiles": tiles, "mines": ["c"]}
    game = Game(loads(json.dumps(file)))
    with pytest.raises(InvalidInput, match="not the name of a tile"):
        game.click("z")
    assert list(game.click("a")) == ["a", "b"] and game.status == "playing"
    assert game.click("c").hit == "c" and game.status == "lost"
