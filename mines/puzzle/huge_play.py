"""Perfect play on a board too large for an array, at a cost that follows its mines.

Openings are flooded, and the one-clue tactic is applied, on whole arrays of the fringe graph's
nodes. That leaves small islands of hidden cells round clusters of mines, whose clues go to the
other tactics and to the backend. There may be 10^18 free cells (hidden ones that touch no clue),
but they are interchangeable, so the backend is given only a few stand-ins for them.
"""

from itertools import compress

import numpy as np

from mines.bits import bits_of, indices
from mines.board.cells import Cell, Window, neighbours
from mines.board.layout import Layout
from mines.board.position import HIDDEN, UNNUMBERED, Position, from_code_rows
from mines.constraints.engine import Engine
from mines.constraints.system import Clue, System, cells_of
from mines.constraints.tactics import apply_tactics
from mines.errors import InvalidInput
from mines.puzzle.perfect_play import Stalls
from mines.sparse.fringe import STEPS, Fringe
from mines.sparse.index import Regions
from mines.sparse.strips import Ints, distinct

MOST_MINES = 1_000_000
MOST_OPENINGS = 200  # on a board with no start, where each one costs a play

# Marking nodes in an array beats sorting them once they are an eighth of the graph.
_SORTING_COST = 8


class HugeBoard:
    """What all plays of one layout share."""

    def __init__(self, layout: Layout) -> None:
        if len(layout.mines) > MOST_MINES:
            raise InvalidInput(
                f"a board this large is verified with up to {MOST_MINES:,} mines, "
                f"not {len(layout.mines):,}"
            )
        self.layout, self.regions = layout, Regions(layout)
        self.fringe = Fringe(self.regions)

    def node_at(self, cell: Cell) -> int:
        return int(self.fringe.nodes_at(np.array([cell[0]]), np.array([cell[1]]))[0])

    def worth_trying(self) -> list[Cell]:
        """The starts that might win, or any one safe cell if there are none.

        They are a cell of each opening, and each number that touches all of the board's mines.
        """
        fringe, total = self.fringe, len(self.layout.mines)
        openings = self.regions.first_cells()
        if len(openings) > MOST_OPENINGS:
            raise InvalidInput(
                f"a board this large is tried from up to {MOST_OPENINGS} openings, and this "
                f"has {len(openings):,}; give a start"
            )
        touch_all = np.flatnonzero(fringe.is_mine[fringe.around].sum(1) == total).tolist()
        starts = openings + list(map(fringe.cell, touch_all))
        return [fringe.cell(0)] if fringe.numbers and not starts else starts


class HugePlay:
    """One game. A node is `decided` once its cells are open, or it is a proved mine."""

    def __init__(self, board: HugeBoard, engine: Engine, use_total: bool) -> None:
        self._board, self._fringe, self._use_total = board, board.fringe, use_total
        self._deadline, self._stalls = engine.deadline, Stalls(engine, safe_only=True)
        self.decided = self._fringe.sizes == 0  # at first, only the node for off the board
        self._stalled: list[Ints] = []  # open numbers on which the one-clue tactic has failed
        # A key is too large to index a bitboard, so each cell in a clue is given a small id.
        self._ids: dict[int, int] = {}  # by key
        self._nodes: list[int] = []  # by id

    @property
    def used_total(self) -> bool:
        return self._stalls.used_total

    @property
    def safe_left(self) -> int:
        return int(self._fringe.sizes[~self.decided & ~self._fringe.is_mine].sum())

    def open(self, cell: Cell) -> bool:
        """Open this safe cell and all that follows from it. Return whether the game is won."""
        nodes = np.array([self._board.node_at(cell)])
        while len(nodes):
            self._spread(nodes)
            if not self.safe_left:
                return True
            nodes = self._forced()
        return False

    def stuck_at(self) -> list[Cell]:
        """The hidden safe cells that touch an open one or, failing those, the first hidden one."""
        fringe, active = self._fringe, self._active()
        near = fringe.around[active]
        clues, steps = np.nonzero(~self.decided[near] & ~fringe.is_mine[near])
        clue_cells = np.column_stack(np.divmod(fringe.keys[active[clues]], fringe.cols))
        cells = clue_cells + np.array(STEPS)[steps]
        if len(cells):
            return sorted({(row, col) for row, col in cells.tolist()})
        numbers = np.flatnonzero(~self.decided[: fringe.numbers])[:1].tolist()
        zeros = compress(self._board.regions.first_cells(), ~self.decided[fringe.first_region :])
        return [min([*map(fringe.cell, numbers), *zeros])]

    def position_in(self, window: Window) -> Position:
        """As `Game.position_in`: a number that touches a hidden cell outside is not shown."""
        fringe, layout = self._fringe, self._board.layout
        outer = list(window.grown(1, layout.rows, layout.cols).cells())
        nodes = fringe.nodes_at(*np.array(outer).T)
        hidden = set(compress(outer, ~self.decided[nodes] | fringe.is_mine[nodes]))
        hidden_outside = hidden.difference(window.cells())

        def code(cell: Cell) -> int:
            if cell in hidden:
                return HIDDEN
            around = set(neighbours(cell, layout.rows, layout.cols))
            return UNNUMBERED if around & hidden_outside else len(around & layout.mines)

        codes = np.fromiter(map(code, window.cells()), np.uint8)
        return from_code_rows(list(map(bytes, codes.reshape(window.rows, window.cols))))

    def _spread(self, fresh: Ints) -> None:
        """Decide these nodes, then flood openings and apply the one-clue tactic until both stall.

        The tactic decides a clue's remaining cells just when they are all safe or all mines. The
        real mines show when that is so, and nothing need be counted.
        """
        fringe, decided = self._fringe, self.decided
        while len(fresh):
            self._deadline.check()
            decided[fresh] = True
            flooded = fringe.numbers_beside(fresh[fresh >= fringe.first_region])
            numbers, mines = fresh[fresh < fringe.numbers], fresh[fringe.is_mine[fresh]]
            opened = self._distinct(numbers, flooded[~decided[flooded]])
            decided[opened] = True
            beside = fringe.numbers_beside(np.concatenate([opened, mines]))
            clues = self._distinct(opened, flooded, beside[decided[beside]])
            near = fringe.around[clues]
            undecided, is_mine = ~decided[near], fringe.is_mine[near]
            has_mine, has_safe = (undecided & is_mine).any(1), (undecided & ~is_mine).any(1)
            self._stalled.append(clues[has_mine & has_safe])
            fresh = self._distinct(near[undecided & (has_mine != has_safe)[:, None]])

    def _distinct(self, *lists: Ints) -> Ints:
        """The nodes that are in any of these lists, in order and without repeats."""
        nodes = np.concatenate(lists) if len(lists) > 1 else lists[0]
        if len(nodes) < len(self.decided) // _SORTING_COST:
            return distinct(nodes)
        listed = np.zeros(len(self.decided), bool)
        listed[nodes] = True
        return np.flatnonzero(listed)

    def _active(self) -> Ints:
        """The open numbers that touch an undecided cell."""
        clues = self._distinct(*self._stalled)
        self._stalled = [clues[~self.decided[self._fringe.around[clues]].all(1)]]
        return self._stalled[0]

    def _clues(self) -> list[Clue]:
        """What each active number says of its undecided cells, which are given by their ids."""
        fringe, active, clues = self._fringe, self._active(), []
        offsets, near = [down * fringe.cols + right for down, right in STEPS], fringe.around[active]
        undecided = np.where(self.decided[near], -1, near).tolist()
        needs = (fringe.is_mine[near] & ~self.decided[near]).sum(1).tolist()
        for key, nodes, need in zip(fringe.keys[active].tolist(), undecided, needs, strict=True):
            around = zip(offsets, nodes, strict=True)
            cells = [self._id(key + offset, node) for offset, node in around if node >= 0]
            clues.append(Clue(key, tuple(cells), need))
        return clues

    def _id(self, key: int, node: int) -> int:
        if key not in self._ids:
            self._ids[key] = len(self._nodes)
            self._nodes.append(node)
        return self._ids[key]

    def _forced(self) -> Ints:
        """Nodes that the tactics or the backend can decide: at least one, if one is forced safe."""
        fringe, clues, nodes = self._fringe, self._clues(), self._nodes
        front = cells_of(clues)
        safe, mines, _ = apply_tactics(System(clues, bits_of(front), None), self._deadline)
        if safe or mines:
            return distinct(np.array([nodes[cell] for cell in safe | mines]))
        mines_left = int((fringe.is_mine & ~self.decided).sum())
        # With more free cells than mines left, it makes no difference how many more.
        free = min(self.safe_left + mines_left - len(front), mines_left + 1)
        stand_ins = ((1 << free) - 1) << len(nodes)  # ids that no cell has
        system = System(clues, bits_of(front) | stand_ins, mines_left if self._use_total else None)
        real_mines = {cell for cell in front if fringe.is_mine[nodes[cell]]}
        forced = self._stalls.some_forced(system, real_mines).safe
        found = np.array([nodes[cell] for cell in indices(forced & ~stand_ins)], np.int64)
        if not forced & stand_ins:
            return found
        # Every free cell is safe, so open each node that has a cell outside the clues.
        in_clues = np.bincount([nodes[cell] for cell in front], minlength=len(fringe.sizes))
        return np.append(found, np.flatnonzero((fringe.sizes > in_clues) & ~self.decided))
