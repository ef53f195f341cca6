"""Asking one solver, cell by cell, whether a known layout is the only way, as clues come in."""

from collections.abc import Set

from mines.backends.protocol import UNKNOWN, UNSATISFIABLE
from mines.constraints.backbone import encode_clue
from mines.constraints.solver import Solver
from mines.constraints.system import TOTAL, Clue

# A portfolio's quick solver that has given up on this many cells will not do better on the rest.
_MOST_PUT_OFF = 3


class Prober:
    """The real `mines` are never a reason. They say which way each question is worth asking.

    A rival is another layout that fits. It shows that no cell on which it differs is forced, and
    so spares those questions until some new clue rules it out.
    """

    def __init__(self, solver: Solver, mines: Set[int]) -> None:
        self._solver, self._encoder, self._mines = solver, solver.encoder, mines
        self._cells = cells = self._encoder.cells
        self._contrary = {at: -n if at in mines else n for n, at in enumerate(cells, 1)}
        self._rivals: list[tuple[set[int], set[int]]] = []  # its mines, and where it differs
        self._doubted: set[int] = set()
        self._nearby: list[int] = []  # the cells of the latest clues, which are best asked first
        self._lean = True
        # A hard question is a sign that layouts are scarce. Rivals then lie near the real one.
        self._is_tight = False

    def fix(self, cell: int) -> None:
        """Take a cell as what it really is."""
        self._encoder.fix(cell, cell in self._mines)
        if cell in self._doubted:
            self._keep([rival for rival in self._rivals if cell not in rival[1]])

    def tell(self, clue: Clue) -> None:
        """Take in a clue that the real mines meet."""
        encode_clue(self._encoder, clue)
        self._nearby += clue.cells
        if not self._doubted.isdisjoint(clue.cells):
            self._keep([rival for rival in self._rivals if clue.holds(rival[0])])

    def tell_total(self) -> None:
        self.tell(Clue(TOTAL, tuple(self._cells), len(self._mines)))

    def next_forced(self, wanted: Set[int]) -> int | None:
        """One of these cells that is forced, or None if none is. Hard questions are put last."""
        hard: list[int] = []
        unsettled = set(wanted - self._doubted)
        while unsettled or hard:
            briefly = bool(unsettled) and len(hard) < _MOST_PUT_OFF
            cell = self._pick(unsettled) if briefly else hard.pop(0)
            if cell in self._doubted:
                continue
            if self._is_tight:
                self._solver.prefer([-literal for literal in self._contrary.values()])
            elif self._lean:
                self._solver.prefer([self._contrary[at] for at in unsettled])
            answer = self._solver.ask([self._contrary[cell]], briefly)
            self._lean = answer is not UNSATISFIABLE
            if answer is UNSATISFIABLE:
                return cell
            if answer is UNKNOWN:
                hard.append(cell)
                self._is_tight = True
                continue
            mines = {self._cells[literal - 1] for literal in answer if literal > 0}
            differs = mines.symmetric_difference(self._mines)
            self._rivals.append((mines, differs))
            self._doubted |= differs
            unsettled -= differs
        return None

    def _pick(self, unsettled: set[int]) -> int:
        while self._nearby:
            if (cell := self._nearby.pop()) in unsettled:
                unsettled.remove(cell)
                return cell
        return unsettled.pop()

    def _keep(self, rivals: list[tuple[set[int], set[int]]]) -> None:
        if len(rivals) < len(self._rivals):
            self._rivals = rivals
            self._doubted = set[int]().union(*[differs for _, differs in rivals])
