"""Rules that connect, on boards with nearly every cell hidden, against every layout there is."""

from collections import Counter
from fractions import Fraction
from functools import cache
from math import inf
from random import Random
from typing import NamedTuple

import pytest

from mines import Contradiction, Level, Timeout, deduce, loads, probabilities, verify
from mines.rules import Connection
from tests.rules.brute import Board
from tests.rules.released import Released

BOARDS = (3, 4, ()), (2, 6, ()), (3, 4, ((1, 1),))

every_rule_that_connects = pytest.mark.parametrize("rule", ["connected", "outside", "snake"])


@cache
def layouts_of(rule, size):
    board = Board(*size)
    return board, board.layouts(rule)


class Case(NamedTuple):
    board: Board
    layouts: list
    level: Level

    def fitting(self, decided, total):
        real = self.level.mines
        seen = [{cell} for cell in decided]
        seen += [set(self.board.ring(cell)) for cell in decided - real - self.level.unnumbered]
        fitting = [mines for mines in self.layouts if total in (None, len(mines))]
        for cells in seen:
            fitting = [mines for mines in fitting if len(mines & cells) == len(real & cells)]
        return fitting

    def forced(self, decided, total):
        fitting, hidden = self.fitting(decided, total), set(self.board.cells) - decided
        return hidden.difference(*fitting), hidden.intersection(*fitting)

    def is_solvable(self):
        decided = set(self.level.shown)
        while fresh := set().union(*self.forced(decided, self.level.position.total)):
            decided |= fresh
        return decided | self.level.mines == set(self.board.cells)


def cases(rule, count):
    rng = Random(rule)
    for _ in range(count):
        board, layouts = layouts_of(rule, rng.choice(BOARDS))
        mines = rng.choice(layouts)
        level = Level(
            board.rows,
            board.cols,
            mines,
            holes=board.holes,
            shown=rng.sample(board.cells, rng.randint(0, 6)),
            unnumbered=board.some(rng, 0.3) - mines,
            told=rng.choice([[], ["total"]]),
            rules=[rule],
        )
        yield Case(board, layouts, level)


@pytest.fixture(params=["cuts", "layers"])
def encoding(request, monkeypatch):
    """Keep to cuts, or go over to layers at the first cut. Afterwards, see that it was so."""
    is_layers, written, write = request.param == "layers", [], Connection.encode_layers

    def encode_layers(self, *arguments):
        written.append(self)
        write(self, *arguments)

    monkeypatch.setattr(Connection, "layers_size", lambda *_: 0 if is_layers else inf)
    monkeypatch.setattr(Connection, "encode_layers", encode_layers)
    yield
    assert bool(written) == is_layers


@every_rule_that_connects
@pytest.mark.parametrize("backend", ["auto", Released])
def test_either_encoding_forces_just_the_forced_cells(rule, backend, encoding):
    for case in cases(rule, 40 if backend == "auto" else 10):
        level, forced = case.level, deduce(case.level, backend=backend)
        assert (forced.safe, forced.mines) == case.forced(level.shown, level.position.total)
        assert verify(level, backend=backend).solvable == case.is_solvable()


@every_rule_that_connects
def test_chances_with_every_total_and_with_none(rule):
    for case in cases(rule, 7):
        view, shown = case.level.position, case.level.shown
        for total in None, *range(len(case.board.cells) + 1):
            if not (fitting := case.fitting(shown, total)):
                with pytest.raises(Contradiction):
                    probabilities(view.with_total(total))
                continue
            chances = probabilities(view.with_total(total), exact=True, density=Fraction(1, 2))
            mined = Counter(cell for mines in fitting for cell in mines)
            assert chances.layouts == len(fitting)
            assert chances == {cell: Fraction(mined[cell], len(fitting)) for cell in view.hidden}


def test_cells_that_touch_no_number_are_not_alike():
    """Five connected mines in a row of 40 are a run, which has 36 places."""
    level = Level(1, 40, [(0, col) for col in range(5)], rules=["connected"])
    chances = probabilities(level, exact=True)
    assert chances.layouts == 36
    assert chances == {(0, c): Fraction(min(c + 1, 40 - c, 5), 36) for c in range(40)}


def test_numbers_that_share_no_cell_are_not_independent():
    level = Level(1, 7, [(0, 2), (0, 3), (0, 4)], shown=[(0, 1), (0, 5)], told=[], rules=["C"])
    assert probabilities(level) == {(0, 0): 0, (0, 2): 1, (0, 3): 1, (0, 4): 1, (0, 6): 0}


def test_a_count_that_is_out_of_reach_gives_up():
    with pytest.raises(Timeout):
        probabilities(Level(20, 20, [], told=[], rules=["connected"]), timeout=0.2)


def test_an_open_board_is_settled_by_joining_pieces_and_not_by_cut_after_cut(monkeypatch):
    rounds, cut = [], Connection.encode_cuts
    monkeypatch.setattr(Connection, "encode_cuts", lambda *how: rounds.append(1) or cut(*how))
    rows = ["#" * 10] * 10
    rows[1], rows[8] = "#2########", "########2#"
    view = loads("mines format 3\nrules: connected\ntotal: 30\nposition:\n" + "\n".join(rows))
    forced = deduce(view)
    # A mine in a corner could be joined to the rest only by a third mine round the 2.
    assert (forced.safe, forced.mines) == ({(0, 0), (9, 9)}, set())
    assert len(rounds) < 80
