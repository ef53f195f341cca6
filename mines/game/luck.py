"""Deciding the hidden mines as the player goes, so that luck is fair."""

from collections.abc import Callable, Sequence
from fractions import Fraction

from mines.backends.registry import DEFAULT_BACKEND, get_backend
from mines.board.boards import Board, relaid
from mines.board.level import Level
from mines.board.placing import rng_for
from mines.board.position import Position
from mines.board.shape import AnyCell
from mines.deadline import Deadline
from mines.errors import Contradiction
from mines.game.terms import Terms
from mines.solve.deduce import deduce_with
from mines.solve.probabilities import DEFAULT_DENSITY
from mines.solve.sample import Fits
from mines.solve.seam import engine_for


class Fate:
    """It sees each move before that is made, and may draw the hidden mines again.

    Whether it draws depends on the view alone, and never on where the mines are now. So the time
    that a move takes, or a Timeout, tells the player nothing about them.
    """

    def __init__(self, terms: Terms, timeout: float | None) -> None:
        Deadline(timeout)  # refuses a bad timeout now
        get_backend(DEFAULT_BACKEND)  # so that no click waits for its import
        self._terms, self._timeout = terms, timeout
        self._safe: frozenset[AnyCell] = frozenset()  # a cell that was once forced safe stays so

    def redrawn(
        self, board: Board, targets: Sequence[AnyCell], view: Callable[[], Position]
    ) -> Board | None:
        """The board on which to open these cells, or None to leave it. Raises Timeout."""
        if self._safe.issuperset(targets):
            return None
        position = view()
        engine = engine_for(position, DEFAULT_BACKEND, self._timeout)
        forced = deduce_with(position, engine)
        self._safe = forced.safe
        doubtful = [cell for cell in targets if cell not in forced.safe]
        if not doubtful or not forced.mines.isdisjoint(doubtful):
            return None
        shape, density = position.plan.shape, self._terms.density or DEFAULT_DENSITY
        if not forced.safe:
            safe, mines = shape.bits(doubtful), 0
        elif self._terms.luck == "strict":
            safe, mines = 0, shape.bits(doubtful[:1])
        else:
            return None
        try:
            fits = Fits(position, engine, density, safe=safe, mines=mines)
        except Contradiction:  # a chord, whose cells cannot all be safe
            return None
        # Each draw has a seed of its own, so a game that is resumed goes on as it would have.
        rng = rng_for(f"{self._terms.seed}/luck {position.decided_bits.bit_count()}")
        with engine.deadline.watching():
            return relaid(board, position, fits.draw(rng), rng)


def density_of(level: Level) -> Fraction:
    """It is kept off 0 and 1, at which nothing could be drawn."""
    cells = max(level.plan.shape.full.bit_count(), 2)
    return Fraction(min(max(level.mine_bits.bit_count(), 1), cells - 1), cells)
