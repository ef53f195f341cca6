"""Each kind of part, on random instances: what is left of it, its weakening and its encoding."""

from collections import Counter
from itertools import combinations, cycle, starmap
from math import inf
from random import Random

import pytest
from hypothesis import given, settings

from mines.backends import spelled_out
from mines.backends.pysat import PySatSession
from mines.constraints.count_by_cell import tally_by_cell
from mines.constraints.encoder import ALWAYS, Encoder
from mines.constraints.engine import Engine
from mines.constraints.entail import find_mines
from mines.constraints.parts import Connection, Equal, Patterns, Sum, Table
from mines.constraints.solver import Solver
from mines.constraints.system import Clue, Impossible, System
from tests.rules.meanings import is_one_piece, reached
from tests.rules.released import Released
from tests.strategies import randoms
from tests.tools import needs
from tests.truth_table import subsets

CELLS = tuple(range(6))
LAYOUTS = subsets(CELLS)


def some(rng, items, share=0.5):
    return [item for item in items if rng.random() < share]


# Each of these makes a part, and gives its meaning as a test of the set of mines.


def a_sum(rng):
    weights, values = rng.choices([-2, -1, 0, 1, 1, 3], k=len(CELLS)), some(rng, range(-4, 7))
    weights = rng.choice([weights, [1] * len(CELLS)])
    return Sum.of(CELLS, values, weights), lambda mines: sum(weights[at] for at in mines) in values


def a_table(rng):
    allowed = some(rng, LAYOUTS, rng.choice([0.1, 0.5, 0.9]))
    rows = frozenset(sum(1 << at for at in mines) for mines in allowed)
    return Table(CELLS, rows), allowed.__contains__


def patterns(rng):
    def a_pattern():
        return {at: rng.random() < 0.5 for at in rng.sample(CELLS, rng.randint(0, 3))}

    def occurring(patterns, mines):
        return sum(all((at in mines) == mine for at, mine in p.items()) for p in patterns)

    plus, minus = ([a_pattern() for _ in range(rng.randint(0, 4))] for _ in "+-")
    values = some(rng, range(-4, 5))
    part = Patterns.of(plus, values, minus)
    return part, lambda mines: occurring(plus, mines) - occurring(minus, mines) in values


def equal_groups(rng):
    first, second = sorted(rng.sample(range(1, len(CELLS)), 2))
    groups = CELLS[:first], CELLS[first:second], CELLS[second:]
    return Equal.of(groups), lambda mines: len({len(mines & {*group}) for group in groups}) == 1


def a_connection(rng):
    links, of_mines = some(rng, combinations(CELLS, 2), 0.35), rng.random() < 0.5
    roots = rng.choice([None, some(rng, CELLS, 0.3)])

    def neighbours(at):
        return [sum(link) - at for link in links if at in link]

    def holds(mines):
        members = set(mines) if of_mines else set(CELLS) - mines
        if roots is None:
            return is_one_piece(members, neighbours)
        return reached(roots, members, neighbours) == members

    one_way = {at: [b for a, b in links if a == at] for at in CELLS}
    return Connection.of(one_way, of_mines=of_mines, roots=roots), holds


WIDE = patterns, equal_groups, a_connection
every_part = pytest.mark.parametrize("make", [a_sum, a_table, *WIDE])


def narrowed_at_random(rng, make):
    """What is left of a part, its undecided cells, and the ways for those that meet it."""
    (part, holds), undecided = make(rng), set(some(rng, CELLS, rng.choice([0.6, 1])))
    found = frozenset(some(rng, CELLS)) - undecided
    assert all(part.holds(mines) == holds(mines) for mines in LAYOUTS)
    ways = [way for way in subsets(sorted(undecided)) if holds(way | found)]
    return part.narrowed(undecided, found, None), sorted(undecided), ways


@every_part
@given(randoms)
@settings(max_examples=60)
def test_what_is_left_of_a_part_allows_just_the_same(make, rng):
    rest, undecided, ways = narrowed_at_random(rng, make)
    assert [way for way in subsets(undecided) if rest is None or rest.holds(way)] == ways
    assert rest is None or (set(rest.cells) <= set(undecided) and not (rest.is_broken and ways))


@every_part
@given(randoms)
@settings(max_examples=30)
def test_the_solver_and_the_counter_find_the_ways_that_meet_a_part(make, rng):
    rest, undecided, ways = narrowed_at_random(rng, make)
    # The sum allows anything, and gives the clue every cell.
    parts = *filter(None, [rest]), Sum.of(undecided, range(len(undecided) + 1))
    clue, hidden = Clue(0, tuple(undecided), None, parts), sum(1 << at for at in undecided)
    for way in rng.choices(subsets(undecided), k=6):
        fixed = [Clue(1 + at, (at,), int(at in way)) for at in undecided]
        engine = Engine(tactics=False)
        assert can_be_met(System([clue, *fixed], hidden, None), engine) == (way in ways)
    if not ways:
        with pytest.raises(Impossible):
            tally_by_cell([clue])
        return
    tally = tally_by_cell([clue])
    assert +Counter(dict(enumerate(tally.ways, tally.least))) == Counter(map(len, ways))


def can_be_met(system, engine):
    """By the backend alone, with no part narrowed first."""
    try:
        find_mines(system, engine)
    except Impossible:
        return False
    return True


@pytest.mark.parametrize("make", WIDE)
@given(randoms)
@settings(max_examples=100)
def test_a_part_that_ignores_cells_allows_all_that_it_did(make, rng):
    (rest, _, ways), ignored = narrowed_at_random(rng, make), set(some(rng, CELLS, 0.3))
    weaker = rest and rest.ignoring(ignored)
    assert weaker is None or (ignored.isdisjoint(weaker.cells) and all(map(weaker.holds, ways)))


def check_a_growing_solver(rng, engine):
    """Parts and a total come in one by one. Each has a switch, or else always counts."""
    encoder, told, total = Encoder(list(CELLS)), [], rng.randint(1, len(CELLS) - 1)
    switches = [encoder.helper() if rng.random() < 0.7 else ALWAYS for _ in range(3)]
    makers = [None, rng.choice([equal_groups, a_connection]), rng.choice([a_sum, a_table, *WIDE])]
    with Solver(encoder, engine) as solver:
        for make, switch in zip(rng.sample(makers, len(makers)), switches, strict=True):
            with encoder.switched(switch):
                if make is None:
                    encoder.require_total(CELLS, total)
                    told.append((switch, lambda mines: len(mines) == total))
                elif (part := narrowed_at_random(rng, make)[0]) and not part.is_broken:
                    part.encode(encoder, None)
                    told.append((switch, part.holds))
            for _ in range(4):
                on = [switch for switch, _ in told if switch != ALWAYS and rng.random() < 0.7]
                given = {at: rng.random() < 0.5 for at in some(rng, CELLS, 0.4)}
                facts = [holds for switch, holds in told if switch in (ALWAYS, *on)]
                fitting = [m for m in LAYOUTS if all((at in m) == given[at] for at in given)]
                fitting = [mines for mines in fitting if all(holds(mines) for holds in facts)]
                model = solver.solve([*on, *starmap(encoder.literal, given.items())])
                assert {n - 1 for n in model if n > 0} in fitting if model else not fitting


@pytest.fixture(params=[0, inf], ids=["layers", "cuts"])
def either_encoding(request, monkeypatch):
    monkeypatch.setattr(Connection, "layers_size", lambda *_: request.param)


@pytest.mark.parametrize(
    ("backend", "count"),
    [("auto", 300), ("pysat:glucose4:totalizer", 100), (Released, 60), ("cpsat", 12)],
)
def test_a_growing_solver_answers_for_what_is_switched_on(either_encoding, backend, count):
    for seed in range(count):
        check_a_growing_solver(Random(seed), Engine.of(backend, None))


@pytest.mark.parametrize(
    ("backend", "gives_up", "count"),
    [
        ("auto:no-exact", [True, False, False], 60),
        ("auto:no-exact", [True], 12),
        pytest.param("auto", [True, False], 100, marks=needs("exact")),
    ],
    ids=["long sums spelled out", "CP-SAT", "Exact"],
)
def test_the_portfolio_passes_on_all_it_was_told(
    either_encoding, monkeypatch, backend, gives_up, count
):
    """Questions go up and down its ladder, with constraints added in between."""
    turns = cycle(gives_up)
    monkeypatch.setattr(spelled_out, "_LONG_SUM", 2)
    monkeypatch.setattr(PySatSession, "conflicts", lambda _: inf if next(turns) else 0)
    for seed in range(count):
        check_a_growing_solver(Random(seed), Engine.of(backend, None))
