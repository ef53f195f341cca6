"""Taking clues out of a pencil puzzle, for as long as it keeps one solution."""

from collections.abc import Callable, Iterable
from random import Random

from mines.bits import Bits, indices
from mines.board.cells import Window
from mines.board.grid import Grid
from mines.board.level import Level
from mines.board.position import CLUES, HIDDEN, MINE, UNNUMBERED, Position, from_code_rows, view
from mines.constraints.backbone import encode_clue, encoded
from mines.constraints.engine import Engine
from mines.constraints.solver import Solver
from mines.deadline import paced
from mines.puzzle.pencil import undecided_in

Test = Callable[[Position], bool]

_FIRST_REACH = 5  # cells from a clue to the edge of the first window that is tried
_UNNUMBERING = bytes.maketrans(bytes(CLUES), bytes([UNNUMBERED] * len(CLUES)))


def pare_down(
    grid: Grid,
    mines: Bits,
    *,
    use_total: bool,
    rng: Random,
    engine: Engine,
    will_do: Test | None = None,
) -> Position | None:
    """A puzzle with these mines as its one solution and no spare clue, if there is any.

    A clue that is needed stays needed as others go, so one pass over the clues is enough. With
    `will_do`, a clue is spare only if the puzzle without it also passes that test.
    """
    total = mines.bit_count() if use_total else None
    whole = view(grid, mines, grid.full ^ mines, total)
    if undecided_in(whole, engine):
        return None
    rows = list(map(bytearray, whole.code_rows()))
    solved = view(grid, mines, grid.full ^ mines, None, mines).code_rows()
    order = indices(grid.full ^ mines)
    rng.shuffle(order)
    for row, col in map(grid.cell, order):
        engine.deadline.check()
        rows[row][col] = HIDDEN
        is_spare = _stays_unique(rows, solved, Window(row, col, 1, 1), total, engine)
        if not is_spare or (will_do and not will_do(from_code_rows(rows, total))):
            rows[row][col] = solved[row][col]
    return from_code_rows(rows, total)


def pare_level(level: Level, rng: Random, engine: Engine, will_do: Test | None) -> Position | None:
    """The same under any rules, where a clue may matter far outside any window.

    One solver has all the clues, each behind a switch, and is asked for a second solution.
    """
    plan, cells = level.plan, indices(level.plan.shape.full)
    encoder = encoded(list(level.told_clues(set(cells))), cells)
    if level.total is not None:
        encoder.require_total(cells, level.total)
    order = indices(level.safe_bits)
    rng.shuffle(order)
    clues = {at: plan.clue(at, level.reading(at)) for at in paced(order)}
    switches = {at: encoder.helper() for at in order}
    for at in paced(order):
        with encoder.switched(switches[at]):
            encoder.require_any([encoder.literal(at, False)])
            encode_clue(encoder, clues[at])

    def can_differ(among: Iterable[int]) -> bool:
        """Whether a layout that fits the clues that are left differs on one of these cells."""
        same = encoder.all_of([encoder.literal(at, at in level.mine_set) for at in among])
        return solver.solve([*switches.values(), -same]) is not None

    with Solver(encoder, engine) as solver:
        if can_differ(cells):
            return None
        shown = level.safe_bits
        for at in order:
            switch, rest = switches.pop(at), shown ^ 1 << at
            # A second solution would break the clue that has gone, and so differ on its cells.
            is_needed = can_differ([at, *clues[at].cells])
            if is_needed or (will_do and not will_do(level.view(rest))):
                encoder.require_any([switch])
            else:
                encoder.require_any([-switch])
                shown = rest
    return level.view(shown)


def _stays_unique(
    rows: list[bytearray], solved: list[bytes], clue: Window, total: int | None, engine: Engine
) -> bool:
    """Decided in the smallest window that can, so that a clue costs the same on any size of board.

    A second solution must break the clue that has gone, and so differ beside it. If the window's
    own clues force those cells, there is none. If there is one that leaves all else as it is, that
    is one for the whole board.
    """
    size, reach = (len(rows), len(rows[0])), _FIRST_REACH
    while 2 * (window := clue.grown(reach, *size)).rows * window.cols < size[0] * size[1]:
        alone = from_code_rows(_cut(rows, window, size))
        beside = ((r - window.top, c - window.left) for r, c in clue.grown(1, *size).cells())
        if not undecided_in(alone, engine) & alone.grid.bits(beside):
            return True
        if undecided_in(_walled_in(rows, solved, window, total is not None), engine):
            return False
        reach *= 2
    return not undecided_in(from_code_rows(rows, total), engine)


def _cut(rows: list[bytearray], window: Window, size: tuple[int, int]) -> list[bytearray]:
    """The window, without the numbers along any edge that the board goes on past."""
    top, left, height, width = window
    part = [row[left : left + width] for row in rows[top : top + height]]
    for r, is_cut in (0, top > 0), (-1, top + height < size[0]):
        part[r] = part[r].translate(_UNNUMBERING) if is_cut else part[r]
    for c, is_cut in (0, left > 0), (-1, left + width < size[1]):
        for row in part if is_cut else ():
            row[c] = _UNNUMBERING[row[c]]
    return part


def _walled_in(
    rows: list[bytearray], solved: list[bytes], window: Window, use_total: bool
) -> Position:
    """The window, with two rings of the solution round it: its clues, and the cells they count."""
    size = len(rows), len(rows[0])
    outer = window.grown(2, *size)
    part, mines = _cut(rows, outer, size), 0
    for r, c in outer.cells():
        mines += solved[r][c] == MINE
        if rows[r][c] == HIDDEN and not window.holds((r, c)):
            part[r - outer.top][c - outer.left] = _UNNUMBERING[solved[r][c]]
    return from_code_rows(part, mines if use_total else None)
