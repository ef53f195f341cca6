"""Reviews of games on levels, against a brute force that knows only the rules."""

import json
from collections import Counter
from fractions import Fraction
from random import Random

import pytest

from mines import Game, Level, loads, review
from mines.board.boards import as_level
from mines.formats.document import Document
from mines.postgame.review import review_document
from tests.game.test_on_levels import PlainGame
from tests.levels.brute import SHAPES, Model
from tests.rules.brute import VARIANTS, Variant

PRIOR = Fraction(1, 5)


def risk_of(model, decided, cells):
    def weight(mines):
        return 1 if "total" in model.told else (PRIOR / (1 - PRIOR)) ** len(mines)

    fitting = model.fitting(decided)
    return sum(weight(mines) for mines in fitting if mines & cells) / sum(map(weight, fitting))


def marking_spares_the_guess(model, decided, cells):
    """Whether proving mines, and nothing else, leads to a safe cell or to one of these."""
    while True:
        safe, mines = model.forced(decided)
        if safe or mines & cells:
            return True
        if not mines:
            return False
        decided = decided | mines


def is_ever_forced(model, decided, cell):
    """Whether perfect play decides the cell, on any layout that the player could be facing."""
    for mines in model.fitting(decided):
        other, known = model.facing(mines, decided), set(decided)
        while fresh := set().union(*other.forced(known)):
            known |= fresh
        if cell in known:
            return True
    return False


def check(click, model, decided, cells, tally):
    risk, (safe, _) = risk_of(model, decided, cells), model.forced(decided)
    assert click.kind == {0: "safe", 1: "blunder"}.get(risk, "guess")
    assert click.risk == pytest.approx(float(risk))
    assert click.safe_cell in (safe or {None})
    assert click.reason is None or str(click.safe_cell) in click.reason
    if click.kind != "guess":
        assert not click.sealed and not click.unavoidable
        return
    spared = marking_spares_the_guess(model, decided, cells)
    assert bool(click.mines_to_mark) == (spared and not safe)
    assert set(click.mines_to_mark) <= model.mines & model.numbered
    assert click.unavoidable == (click.sealed or not spared)
    if click.sealed:
        assert not any(is_ever_forced(model, decided, cell) for cell in cells - safe)
    tally.update(guesses=1, sealed=click.sealed, open=not click.sealed)
    tally.update(spared_by_marking=bool(click.mines_to_mark))


def flood(model, decided, cells):
    for cell in cells - decided - model.mines:
        decided.add(cell)
        if cell in model.numbered and not model.mines.intersection(model.ring(cell)):
            flood(model, decided, set(model.ring(cell)).intersection(model.cells) - {cell})


def random_game(model, rng):
    """Some moves, and for each click or chord the cells decided before it and those it opens."""
    decided, flags, moves, clicks = set(model.shown), set(), [], []
    while set(model.cells) - model.mines - decided and len(moves) < 20:
        cell = rng.choice(model.cells)
        around = set(model.ring(cell)).intersection(model.cells) - decided
        if cell in decided:
            is_met = len(around & flags) == len(around & model.mines)
            if cell in model.mines or cell not in model.numbered or not is_met or around <= flags:
                continue
            action, cells = "chord", around - flags
        elif cell in flags or rng.random() < (0.7 if cell in model.mines else 0.1):
            moves.append(["flag", *cell])
            if cell in model.mines & model.numbered:
                decided.add(cell)
            else:
                flags ^= {cell}
            continue
        else:
            action, cells = "click", {cell}
        moves.append([action, *cell])
        clicks.append((set(decided), cells))
        if cells & model.mines:
            break
        flood(model, decided, cells)
        flags -= decided
    return moves, clicks


def check_a_game(model, rng, path, tally):
    moves, clicks = random_game(model, rng)
    path.write_text(json.dumps(json.loads(model.json()) | {"moves": moves}))
    for click, (decided, cells) in zip(review(path).moves, clicks, strict=True):
        assert set(click.cells) == cells
        check(click, model, decided, cells, tally)


def check_each_loss(model, truth, tally):
    """A game on a graph cannot be played again, but the view in which it was lost can be judged."""
    for hit in sorted(model.mines - model.shown):
        view = truth.view(truth.shown_bits | 1 << truth.plan.shape.index(hit))
        found = review_document(Document(truth, view), None)
        assert found.verdict.startswith("Lost to")
        check(found.moves[0], model, model.shown, {hit}, tally)


def random_level(rng, shape):
    """The more that is shown, the likelier it is that what is left has a pocket."""
    while True:
        model = Model(rng, shape, most=9)
        model.shown |= model.some(rng, rng.choice([0, 0.4]))
        if hasattr(loads(model.json()), "shown"):  # and not a layout, whose start floods
            return model


@pytest.mark.parametrize("shape", SHAPES)
def test_each_click_on_a_level_is_judged_as_brute_force_judges_it(shape, tmp_path):
    tally = Counter()
    for seed in range(60):
        rng = Random(seed)
        model = random_level(rng, shape)
        check_each_loss(model, as_level(loads(model.json())), tally)
        if shape != "graph":
            check_a_game(model, rng, tmp_path / "game.json", tally)
    assert tally["sealed"] > 2 and tally["open"] > 2


@pytest.mark.parametrize("variant", VARIANTS)
def test_each_click_under_rules_is_judged_as_brute_force_judges_it(variant):
    tally = Counter()
    for seed in range(100):
        rng = Random(seed)
        model = Variant(rng, variant)
        level = Level(**model.arguments())
        check_each_loss(model, level, tally)
        game, plain, clicks = Game(level), PlainGame(model), []
        while plain.status == "playing":
            cell = rng.choice(sorted(set(model.cells) - plain.seen))
            clicks.append((set(plain.seen), {cell}))
            game.click(*cell)
            plain.click(cell)
        for click, (decided, cells) in zip(review(game).moves, clicks, strict=True):
            check(click, model, decided, cells, tally)
        if seed >= 8 and tally["sealed"] and tally["open"]:
            break
    assert tally["sealed"] and tally["open"]


@pytest.mark.parametrize(
    ("usual", "other", "row", "sealed"),
    [
        ("knight", "knight", "?*o.*", False),
        ("count", "knight", "?*o.+*", True),
        ("count", "cross", "?*o.+*", False),
    ],
)
def test_a_mine_might_have_shown_any_of_the_levels_kinds_of_number(usual, other, row, sealed):
    """Only a number on the last cell could have settled the two cells beside the open one."""
    kinds = f"numbers: {usual}\nnumbers {other}: 0 3\nnumbers count: 0 2"
    game = Game(loads(f"mines format 3\n{kinds}\ntold: nothing\nlevel:\n{row}"))
    game.click(0, 1)
    [click] = review(game).moves
    assert (click.kind, click.sealed) == ("guess", sealed)
