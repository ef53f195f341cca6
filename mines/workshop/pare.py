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
from mines.constraints.system import Clue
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
    """The same under any rules, where a clue may matter far outside any window."""
    shown, order = level.safe_bits, indices(level.safe_bits)
    rng.shuffle(order)
    clues = _Switchboard(level.showing(shown), order, engine)
    with clues.solver:
        if not clues.leave_one_solution():
            return None
        for at in order:
            rest = shown ^ 1 << at
            goes = clues.can_spare(at) and (not will_do or will_do(level.view(rest)))
            clues.settle(at, is_kept=not goes)
            shown = rest if goes else shown
    return level.view(shown)


def each_spare_clue(solved: Level, engine: Engine) -> list[int]:
    """The cells whose clue could go by itself. The puzzle is what `solved` shows at the start.

    It must have one solution. A clue is a number, a cell that is given as safe or as a mine, or the
    count of a block, as in Mosaic. The counts of lines and groups stay.
    """
    puzzle = solved.position
    cells = sorted({*indices(solved.shown_bits), *puzzle.block_texts()})
    if not puzzle.is_plain:
        clues = _Switchboard(solved, cells, engine)
        with clues.solver:
            return list(filter(clues.can_spare, cells))
    grid, mines, spare = puzzle.grid, solved.mine_bits, []
    rows = list(map(bytearray, puzzle.code_rows()))
    answer = view(grid, mines, grid.full ^ mines, None, mines).code_rows()
    for at in cells:
        engine.deadline.check()
        row, col = grid.cell(at)
        given, rows[row][col] = rows[row][col], HIDDEN
        if _stays_unique(rows, answer, Window(row, col, 1, 1), puzzle.total, engine):
            spare.append(at)
        rows[row][col] = given
    return spare


def without_clue(solved: Level, at: int) -> Level:
    """The level with this cell hidden, and without any count that is drawn on it."""
    plan = solved.plan
    counts = tuple(count for count in plan.counts if plan.bearer(count) != at)
    return solved.changed(plan=plan._replace(counts=counts), shown=solved.shown_bits & ~(1 << at))


class _Switchboard:
    """One solver that has each cell's clue behind a switch, and is asked for a second solution.

    The caller closes the `solver`.
    """

    def __init__(self, level: Level, cells: list[int], engine: Engine) -> None:
        """`level` is the first solution, and `cells` are those that it shows or has a count on."""
        plan, everywhere = level.plan, indices(level.plan.shape.full)
        self._mines, self._everywhere = level.mine_set, everywhere
        bearers = dict(zip(plan.count_names, map(plan.bearer, plan.counts), strict=True))
        self._clues: dict[int, list[Clue]] = {at: [] for at in cells}
        lasting: list[Clue] = []
        for clue in level.told_clues(set(everywhere)):
            bearer = bearers.get(clue.name)
            (lasting if bearer is None else self._clues[bearer]).append(clue)
        for at in paced(cells):
            if at in level.shown_set:
                self._clues[at].append(Clue(at, (at,), int(at in self._mines)))
                if at not in level.silent:
                    self._clues[at].append(plan.clue(at, level.reading(at)))

        self._encoder = encoder = encoded(lasting, everywhere)
        if level.total is not None:
            encoder.require_total(everywhere, level.total)
        self._switches = {at: encoder.helper() for at in cells}
        for at in paced(cells):
            with encoder.switched(self._switches[at]):
                for clue in self._clues[at]:
                    encode_clue(encoder, clue)
        self.solver = Solver(encoder, engine)

    def leave_one_solution(self) -> bool:
        return not self._can_differ(self._everywhere, self._switches.values())

    def can_spare(self, at: int) -> bool:
        """A second solution would break the clue that has gone, and so differ on its cells."""
        others = [switch for cell, switch in self._switches.items() if cell != at]
        return not self._can_differ({c for clue in self._clues[at] for c in clue.cells}, others)

    def settle(self, at: int, is_kept: bool) -> None:
        """Keep a clue, or take it out, for good."""
        switch = self._switches.pop(at)
        self._encoder.require_any([switch if is_kept else -switch])

    def _can_differ(self, among: Iterable[int], switches: Iterable[int]) -> bool:
        """Whether a layout that fits the clues that are on differs on one of these cells."""
        encoder = self._encoder
        same = encoder.all_of([encoder.literal(at, at in self._mines) for at in among])
        return self.solver.solve([*switches, -same]) is not None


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
