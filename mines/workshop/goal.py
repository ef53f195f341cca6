"""What a mend must achieve, and how far a changed level is from that."""

from collections.abc import Iterator
from math import inf
from typing import NamedTuple

from mines.bits import Bits, bits_of
from mines.board.boards import Board, plainest
from mines.board.level import Level
from mines.board.position import Position
from mines.constraints.engine import Engine
from mines.constraints.steps import Reason
from mines.puzzle.grade import Grade, grade_of
from mines.puzzle.perfect_play import reach
from mines.puzzle.stepwise import Walk, walk_of
from mines.solve.waves import Wave
from mines.workshop.reveal import cost_of_a_game
from mines.workshop.wanted import ROUTINE, Wanted

_COST_OF_A_GRADE = 10  # about how many plain games take as long


def is_as_wanted(board: Level | Position, wanted: Wanted, engine: Engine) -> bool:
    """Whether a board that needs no guess has the difficulty, both as it is and once it is saved.

    A classic level with one open cell is saved as a layout, whose zeros flood and so score less.
    """
    if not wanted:
        return True
    saved = plainest(board) if isinstance(board, Level) else board
    if not wanted.is_met_by(wanted.grade_of(walk_of(board, engine))):
        return False
    rest = wanted.of_the_waves
    return saved is board or not rest or rest.is_met_by(grade_of(walk_of(saved, engine)))


class Distance(NamedTuple):
    """It is false for a mend. Any level that needs no guess is nearer than any that needs one."""

    unopened: float  # safe cells
    gap: float = 0  # from the difficulty that is wanted

    def __bool__(self) -> bool:
        return bool(self.unopened or self.gap)


FARTHEST = Distance(inf)


class Goal:
    """A level that needs no guess, and has the difficulty that is `wanted`.

    The levels that it is asked about tell the total only if the player may use it. `tells_total`
    is what the mended board itself will say.
    """

    def __init__(self, wanted: Wanted, tells_total: bool, engine: Engine) -> None:
        self.wanted, self._tells_total, self._engine = wanted, tells_total, engine
        self._nearest: Grade | None = None

    @property
    def nearest_misses(self) -> list[str]:
        """What was wrong with the best level so far. It is empty if each needed a guess."""
        return self.wanted.misses(self._nearest) if self._nearest else []

    def finished(self, level: Level) -> Board:
        """The level as the user gets it. That is what is graded, since a layout's zeros flood."""
        return plainest(level.changed(tells_total=self._tells_total))

    def cost(self, level: Level) -> int:
        """About how long one `distance` takes, in the units of `cost_of_a_game`."""
        return cost_of_a_game(level) * (_COST_OF_A_GRADE if self.wanted else 1)

    def distance(self, level: Level) -> Distance:
        if (unopened := self._unopened(level)) or not self.wanted:
            return Distance(unopened.bit_count())
        graded = self._grade(level)
        gap = self.wanted.gap(graded)
        if self._nearest is None or gap < self.wanted.gap(self._nearest):
            self._nearest = graded
        return Distance(0, gap)

    def trouble(self, level: Level) -> Bits:
        """Where a change is likeliest to help.

        That is where play sticks, or else the cells of the steps that are too hard or come too
        soon. If the level is only too easy, it is anywhere.
        """
        if (unopened := self._unopened(level)) or not self.wanted:
            return unopened
        cells = [at for move in self._unwanted(level) for at in (*move.safe, *move.mines)]
        return bits_of(cells) or level.safe_bits & ~level.shown_bits

    def is_too_hard(self, level: Level) -> bool:
        return not self.wanted.allows(self._grade(level))

    def _unopened(self, level: Level) -> Bits:
        return level.safe_bits & ~reach(level, level.shown_bits, self._engine)

    def _grade(self, level: Level) -> Grade:
        graded = self.wanted.grade_of(self._walk(level))
        assert graded, "it has been played through"
        return graded

    def _unwanted(self, level: Level) -> Iterator[Wave | Reason]:
        """The score and the techniques come from the waves, and the tier from single steps."""
        wanted, graded = self.wanted, self._grade(level)
        is_too_soon = wanted.first in graded.techniques
        for wave in self._walk(level).waves():
            is_too_soon = is_too_soon and wave.technique != wanted.first
            is_too_much = wave.technique != ROUTINE and (is_too_soon or graded.score > wanted.most)
            if is_too_much or wave.technique in wanted.forbid:
                yield wave
        if graded.hardest > wanted.largest_step:
            yield from (it for it in self._walk(level).reasons() if it.size > wanted.largest_step)

    def _walk(self, level: Level) -> Walk:
        return walk_of(self.finished(level), self._engine, use_total=level.tells_total)
