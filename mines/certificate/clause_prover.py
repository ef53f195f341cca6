"""Finding the proofs that `ruled/propagation.py` checks: the clauses that a SAT solver learns."""

from collections.abc import Sequence
from itertools import count

from mines.backends.protocol import Model, NoModel, any_of
from mines.backends.pysat import ProvingSession
from mines.bits import bits_of
from mines.certificate.ruled.board import RuledBoard
from mines.certificate.ruled.formula import literal
from mines.constraints.encoder import Encoder
from mines.constraints.engine import Engine
from mines.constraints.parts.connection import Connection
from mines.constraints.solver import restart_phases

Clause = Sequence[int]


class ClauseProver:
    """`board` is the checker's own, so that each proof is about the clauses as it will see them."""

    def __init__(self, board: RuledBoard, engine: Engine, total: int) -> None:
        self._board, self._engine, self._total = board, engine, total
        cells = list(board.outline.every_cell)
        self._session = ProvingSession(len(cells))
        self._connections = [
            Connection.of(dict(enumerate(one.links)), of_mines=one.of_mines, roots=one.roots)
            for one in board.connections
        ]
        # It is told only the decided cells, so that the checker can see the reason for each cut.
        self._cutter = Encoder(cells)
        for cell, is_mine in board.values.items():
            self._cutter.fix(cell, is_mine)

    def close(self) -> None:
        self._session.close()

    def prove(self, cell: int, is_mine: bool) -> list[Clause]:
        """A proof that a cell is so, which it must be. The cell is then decided."""
        self._add(self._board.formula.fresh())
        cuts: list[Clause] = []
        for rounds in count(1):
            model = self._engine.ask(self._session, [literal(cell, not is_mine)])
            if isinstance(model, NoModel):  # the engine raises where the answer is unknown
                break
            if not (fresh := self._cuts(model)):
                raise AssertionError("the backend called a cell forced that is not")
            self._add(fresh)
            cuts += fresh
            if phases := restart_phases(rounds, len(model)):
                self._session.prefer(phases)
        self._board.open(cell)
        self._cutter.fix(cell, is_mine)
        return cuts + self._session.lemmas()

    def _cuts(self, model: Model) -> list[Clause]:
        """Clauses that ban the way in which a model falls apart, if it does."""
        mines, before = bits_of([n - 1 for n in model if n > 0]), len(self._cutter.constraints)
        total = self._total if self._board.has_the_total else None
        for connection in self._connections:
            connection.encode_cuts(self._cutter, mines, total)
        return [cut.variables for cut in self._cutter.constraints[before:]]

    def _add(self, clauses: Sequence[Clause]) -> None:
        self._session.extend(self._board.formula.top, list(map(any_of, clauses)))
