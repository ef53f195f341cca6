"""Difficulty belongs to the board: it is the same however that is turned, mirrored or renamed."""

import json
from itertools import combinations, product

import pytest
from hypothesis import given

from mines import Layout, Level, Position, generate, generate_level, generate_pencil, grade, loads
from mines.constraints.engine import Engine
from mines.puzzle.stepwise import walk_of
from mines.solve.waves import LONGEST_TOLD_APART
from tests import reference
from tests.levels.brute import Model
from tests.rules.brute import Variant
from tests.rules.meanings import BOARD_RULES, KINDS
from tests.strategies import layouts, randoms
from tests.truth_table import subsets

TURNS = list(product([False, True], repeat=3))
# These tell rows from columns, or dark cells from light ones.
ONE_SIDED = {"no-horizontal", "sight-difference", "dark-double", "difference"}


def difficulty(board, **options):
    graded = grade(board, **options)
    if graded is None:
        return None
    techniques = list(graded.techniques.items())
    return graded.score, techniques, graded.hardest_technique, graded.first_technique


def turning(board, turn):
    """The new size, and a function that turns some cells."""
    flip_rows, flip_cols, swap = turn

    def turned(cells):
        flipped = [
            (board.rows - 1 - r if flip_rows else r, board.cols - 1 - c if flip_cols else c)
            for r, c in cells
        ]
        return [cell[::-1] if swap else cell for cell in flipped]

    return (board.cols, board.rows) if swap else (board.rows, board.cols), turned


def turned_layout(layout, turn):
    size, turned = turning(layout, turn)
    return Layout(*size, turned(layout.mines), start=layout.start and turned([layout.start])[0])


def turned_level(level, turn):
    size, turned = turning(level, turn)
    swapped = {"rows": "cols", "cols": "rows"} if turn[2] else {}
    cells = {name: turned(getattr(level, name)) for name in ("holes", "shown", "unnumbered", "low")}
    return Level(
        *size,
        turned(level.mines),
        shape=level.shape,
        told=[swapped.get(word, word) for word in level.told],
        rules=level.rules,
        numbers={kind: turned(own) for kind, own in level.numbers.items()},
        **cells,
    )


def agrees_on_every_turn(board, turned):
    first, *others = (difficulty(turned(board, turn)) for turn in TURNS)
    assert others == [first] * 7
    return first


@given(layouts(9, 9, 0.22, least=4))
def test_a_layout_scores_the_same_on_all_eight_turns_with_its_start_or_with_none(layout):
    agrees_on_every_turn(layout, turned_layout)
    agrees_on_every_turn(Layout(layout.rows, layout.cols, layout.mines), turned_layout)


@pytest.mark.parametrize("tier", ["medium", "hard", "fiendish"])
@pytest.mark.parametrize("seed", range(4))
def test_so_does_a_hard_one(tier, seed):
    assert agrees_on_every_turn(generate(9, 12, 24, grade=tier, seed=seed), turned_layout)


@pytest.mark.parametrize("seed", range(6))
def test_so_does_a_pencil_puzzle(seed):
    def turned_puzzle(puzzle, turn):
        (rows, cols), turned = turning(puzzle, turn)
        clues = dict(zip(turned(puzzle.clues), puzzle.clues.values(), strict=True))
        field = [[clues.get((r, c), -1) for c in range(cols)] for r in range(rows)]
        return Position.from_field(field, total=puzzle.total)

    puzzle = generate_pencil(7, 8, 16, seed=seed, use_total=seed % 2 == 0)
    assert agrees_on_every_turn(puzzle, turned_puzzle)


@pytest.mark.parametrize("shape", ["square", "torus", "knight"])
@pytest.mark.parametrize("told", [["total"], ["rows", "cols"], ["total", "rows"]])
def test_so_does_a_level(shape, told):
    level = generate_level(Level(6, 7, [], shape=shape), 13, told=told, numberless=0.3, seed=1)
    assert agrees_on_every_turn(level, turned_level)


@pytest.mark.parametrize("name", sorted({*BOARD_RULES, *KINDS, "run"} - ONE_SIDED))
def test_so_does_a_level_under_a_rule(name):
    rule = {"rules": [name]} if name in BOARD_RULES else {"numbers": name}
    count = {"quad": 9, "balance": 10, "no-touch": 5, "triplets": 9}.get(name, 8)
    for seed in range(2):
        level = generate_level(Level(5, 5, []), count, seed=seed, **rule)
        assert agrees_on_every_turn(level, turned_level)


@given(randoms)
def test_renaming_and_reordering_the_tiles_of_a_graph_changes_nothing(rng):
    model = Model(rng, "graph")
    while model.unopened():
        model.shown.add(min(model.unopened()))
    names = dict(zip(model.cells, rng.sample(range(100), len(model.cells)), strict=True))
    text = model.json()
    for old, new in names.items():
        text = text.replace(f'"{old}"', f'"u{new}"')
    renamed = json.loads(text)
    rng.shuffle(renamed["tiles"])
    assert difficulty(loads(json.dumps(renamed))) == difficulty(loads(model.json())) is not None


def test_a_required_technique_is_needed_by_the_mirror_too():
    board = generate(7, 7, 10, require=["overlap"], forbid=["chain", "mine-count"], seed=4)
    assert "overlap" in dict(agrees_on_every_turn(board, turned_layout)[1])


class Player:
    """The waves by brute force, on a model with classic numbers. Its clues are (cells, mines)."""

    def __init__(self, model):
        self.model, self.decided = model, set(model.shown)

    def clues(self):
        model = self.model
        around = [reference.around(cell) for cell in sorted(self.decided & model.numbered)]
        hidden = (cells & set(model.cells) - self.decided for cells in around)
        return [(cells, len(cells & model.mines)) for cells in hidden if cells]

    def forced(self, clues):
        cells = set().union(*(own for own, _ in clues))
        fit = [way for way in subsets(cells) if all(len(way & own) == n for own, n in clues)]
        return {cell for cell in cells if len({cell in way for way in fit}) == 1}

    def moves(self):
        """Each technique with the sets of clues that are its moves, easiest first."""
        clues, hidden = self.clues(), set(self.model.cells) - self.decided
        yield "one-clue", [[clue] for clue in clues]
        for name in "subset", "1-2", "overlap":
            yield name, [pair for pair in combinations(clues, 2) if pair_name(*pair) == name]
        for size in range(3, LONGEST_TOLD_APART + 1):
            yield "chain", combinations(clues, size)
        yield "chain", [clues]
        if "total" in self.model.told:
            total = hidden, len(hidden & self.model.mines)
            yield "mine-count", [[total]]
            every = (some for n in range(len(clues) + 1) for some in combinations(clues, n))
            yield "mine-count", [[total, *some] for some in every if are_separate(some)]
            for size in range(1, LONGEST_TOLD_APART):
                yield "mine-count", [[total, *some] for some in combinations(clues, size)]
            yield "mine-count", [[total, *clues]]

    def waves(self):
        while set(self.model.cells) - self.model.mines - self.decided:
            found = ((name, set().union(*map(self.forced, sets))) for name, sets in self.moves())
            if not (wave := next((wave for wave in found if wave[1]), None)):
                return
            self.decided |= wave[1]
            yield wave


def are_separate(clues):
    return all(a.isdisjoint(b) for (a, _), (b, _) in combinations(clues, 2))


def pair_name(*pair):
    (a, few), (b, more) = sorted(pair, key=lambda clue: clue[1])
    if (few, more, len(b), len(a & b)) == (1, 2, 3, 2):
        return "1-2"
    return "subset" if a <= b or b <= a else "overlap"


def test_each_wave_is_every_move_of_the_easiest_technique_that_has_one():
    seen = set()
    for seed in range(60):
        told, hard = ["total"] * (seed % 2), ["chain"] * (seed % 3 == 0)
        level = generate_level(
            Level(3, 5, []), 5, told=told, numberless=0.3, require=hard, seed=seed
        )
        model, cell = Variant.of(level), level.plan.shape.cell
        waves = walk_of(level, Engine()).waves()
        ours = [(wave.technique, set(map(cell, [*wave.safe, *wave.mines]))) for wave in waves]
        assert ours == list(Player(model).waves())
        seen.update(name for name, _ in ours)
    assert seen == {"one-clue", "subset", "1-2", "overlap", "chain", "mine-count"}


@pytest.mark.parametrize("seed", range(6))
def test_the_steps_of_the_waves_show_what_is_graded_and_decide_each_cell_once(seed):
    rules = ["quad"] if seed % 2 else []
    level = generate_level(Level(7, 7, []), 18, rules=rules, numberless=0.2, seed=seed)
    walk = walk_of(level, Engine(), in_waves=True)
    steps, graded = list(walk.steps()), grade(level)
    assert walk.won and {step.technique for step in steps} == graded.techniques.keys()
    harder = (step.technique for step in steps if step.technique != "one-clue")
    assert next(harder, None) == graded.first_technique
    decided = [cell for step in steps for cell in (*step.safe, *step.mines)]
    assert len(decided) == len(set(decided)) == len(set(decided) - level.shown)
    assert all(step.mines <= level.mines and step.safe.isdisjoint(level.mines) for step in steps)


def test_counting_off_many_clues_is_fiendish_by_its_size_and_scores_little():
    puzzle = Level(
        1, 20, [(0, c) for c in range(0, 20, 4)], shown=[(0, c) for c in range(1, 20, 4)]
    )
    graded = grade(puzzle)
    assert graded.level == "fiendish"
    assert graded.hardest_technique == graded.first_technique == "mine-count"
    assert graded.score == round(2 * (1 + 2 / 5) + 9 * 0.05, 1)
