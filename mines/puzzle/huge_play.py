"""Perfect play on a board too large for an array, at a cost that follows its mines.

Floods and the one-clue tactic run on the fringe graph, on whole arrays of nodes. What they leave is
islands round clusters of mines, which go to the tactics and the backend as any clues do. The hidden
cells that touch no clue may be 10^18, but are all alike, so a few of them stand for the rest.
"""

from collections import Counter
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
MOST_OPENINGS = 200
"""With no start, each is played from."""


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
        """One cell of each opening, and numbers that touch every mine, or else any safe cell."""
        fringe, total = self.fringe, len(self.layout.mines)
        openings = self.regions.first_cells()
        if len(openings) > MOST_OPENINGS:
            raise InvalidInput(
                f"a board this large is tried from up to {MOST_OPENINGS} openings, and this "
                f"has {len(openings):,}; give a start"
            )
        touch_all = np.flatnonzero(fringe.is_mine[fringe.around].sum(1) == total).tolist()
        return openings + list(map(fringe.cell, touch_all)) or list(
            map(fringe.cell, range(min(fringe.numbers, 1)))
        )


class HugePlay:
    def __init__(self, board: HugeBoard, engine: Engine, use_total: bool) -> None:
        self._board, self._fringe, self._use_total = board, board.fringe, use_total
        self._deadline, self._stalls = engine.deadline, Stalls(engine, safe_only=True)
        self.decided = self._fringe.sizes == 0
        self._stalled: list[Ints] = []  # the open numbers that have had cells of both kinds left
        # A cell that reaches the solver is given a small int, which it keeps.
        self._ids: dict[int, int] = {}
        self._nodes: list[int] = []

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
        """The hidden safe cells that touch an open one or, if there are none, the first."""
        fringe, active = self._fringe, self._active()
        near = fringe.around[active]
        clues, steps = np.nonzero(~self.decided[near] & ~fringe.is_mine[near])
        cells = (
            np.column_stack(np.divmod(fringe.keys[active[clues]], fringe.cols))
            + np.array(STEPS)[steps]
        )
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
        is_open = dict(
            zip(outer, (self.decided[nodes] & ~fringe.is_mine[nodes]).tolist(), strict=True)
        )

        def code(cell: Cell) -> int:
            around = neighbours(cell, layout.rows, layout.cols)
            if not is_open[cell]:
                return HIDDEN
            is_whole = all(is_open[near] or window.holds(near) for near in around)
            return len(layout.mines.intersection(around)) if is_whole else UNNUMBERED

        codes = bytes(map(code, window.cells()))
        return from_code_rows(
            [codes[at : at + window.cols] for at in range(0, len(codes), window.cols)]
        )

    def _spread(self, fresh: Ints) -> None:
        """Decide these nodes, and run floods and the one-clue tactic until they stall.

        As in the sweep, a clue is met or full just when its undecided cells are all of one kind.
        """
        fringe, decided = self._fringe, self.decided
        while len(fresh):
            self._deadline.check()
            decided[fresh] = True
            flooded = fringe.numbers_beside(fresh[fresh >= fringe.first_region])
            opened = self._distinct(
                np.concatenate([fresh[fresh < fringe.numbers], flooded[~decided[flooded]]])
            )
            decided[opened] = True
            changed = np.concatenate(
                [
                    opened,
                    flooded,
                    fringe.numbers_beside(np.concatenate([opened, fresh[fringe.is_mine[fresh]]])),
                ]
            )
            clues = self._distinct(changed[decided[changed]])
            near = fringe.around[clues]
            undecided = ~decided[near]
            has_mine, has_safe = (
                (undecided & kind).any(1) for kind in (fringe.is_mine[near], ~fringe.is_mine[near])
            )
            self._stalled.append(clues[has_mine & has_safe])
            fresh = self._distinct(near[undecided & (has_mine != has_safe)[:, None]])

    def _distinct(self, nodes: Ints) -> Ints:
        """A long list is quicker to tick off than to sort."""
        if len(nodes) < len(self.decided) // 8:
            return distinct(nodes) if len(nodes) else nodes
        listed = np.zeros(len(self.decided), bool)
        listed[nodes] = True
        return np.flatnonzero(listed)

    def _active(self) -> Ints:
        """The open numbers that touch an undecided cell."""
        clues = self._distinct(np.concatenate(self._stalled))
        self._stalled = [clues[~self.decided[self._fringe.around[clues]].all(1)]]
        return self._stalled[0]

    def _clues(self) -> list[Clue]:
        fringe, active, clues = self._fringe, self._active(), []
        offsets, near = [down * fringe.cols + right for down, right in STEPS], fringe.around[active]
        undecided = np.where(self.decided[near], -1, near).tolist()
        needs = (fringe.is_mine[near] & ~self.decided[near]).sum(1).tolist()
        for key, nodes, need in zip(fringe.keys[active].tolist(), undecided, needs, strict=True):
            cells = [
                self._id(key + offset, node)
                for offset, node in zip(offsets, nodes, strict=True)
                if node >= 0
            ]
            clues.append(Clue(key, tuple(cells), need))
        return clues

    def _id(self, key: int, node: int) -> int:
        if key not in self._ids:
            self._ids[key] = len(self._nodes)
            self._nodes.append(node)
        return self._ids[key]

    def _forced(self) -> Ints:
        """Some nodes that the tactics or the backend decide, and none only if no cell is safe."""
        fringe, clues, nodes = self._fringe, self._clues(), self._nodes
        front = cells_of(clues)
        safe, mines, _ = apply_tactics(System(clues, bits_of(front), None), self._deadline)
        if safe or mines:
            return distinct(np.array([nodes[cell] for cell in safe | mines]))
        left = int((fringe.is_mine & ~self.decided).sum())
        # With more free cells than mines left, it makes no difference how many more.
        stand_ins = min(self.safe_left + left - len(front), left + 1)
        hidden = bits_of(front) | (1 << stand_ins) - 1 << len(nodes)
        real = {cell for cell in front if fringe.is_mine[nodes[cell]]}
        forced = self._stalls.some_forced(
            System(clues, hidden, left if self._use_total else None), real
        ).safe
        found = [nodes[cell] for cell in indices(forced) if cell < len(nodes)]
        if not forced >> len(nodes):
            return np.array(found, np.int64)
        has_a_free_cell = fringe.sizes.copy()
        for node, count in Counter(nodes[cell] for cell in front).items():
            has_a_free_cell[node] -= count
        return np.concatenate(
            [np.array(found, np.int64), np.flatnonzero((has_a_free_cell > 0) & ~self.decided)]
        )
