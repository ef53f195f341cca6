"""How each cell came to be as it is, which a page tells when the cell is clicked."""

from collections.abc import Iterable
from typing import NamedTuple

from mines.bits import indices
from mines.board.level import Level
from mines.board.position import MINE, Position

# The page fills in {cell}, the {zero} beside it, the {source} of the opening, and the {step}.
SHOWN = "{cell} is open from the start, so no step has to decide it."
SHOWN_MINE = "{cell} is shown as a mine from the start, so no step has to decide it."
FLOODED = (
    "{cell} opened by itself in step {step}, because the 0 at {zero} touches it, and a 0 touches "
    "no mine. The opening spread from {source}."
)
MARKED = "{cell} is a mine that the player marked after the click of step {step}."
FLAGGED = "{cell} was never opened, and has the player's flag on it at the end."
LEFT_OVER = "{cell} is a mine that was never flagged. The game is won when only mines are covered."
UNDECIDED = "{cell} is never decided. It is still covered where the steps run out."
UNOPENED = "{cell} was never opened. It is still covered where the game ends."


class Origin(NamedTuple):
    """The frame that decides a cell. A `note` is told in its place, if that is about others."""

    frame: int
    note: str = ""
    zero: int | None = None


class Origins:
    """Follows a game, and holds the origin of each cell that has been decided."""

    def __init__(self, start: Position, level: Level | None) -> None:
        self._plan, self._level = start.plan, level
        self._known = {
            at: Origin(0, SHOWN_MINE if start.codes[at] == MINE else SHOWN)
            for at in indices(start.decided_bits)
        }

    def decide(self, frame: int, cells: Iterable[int], opened: Iterable[int]) -> None:
        """A frame speaks of `cells`. Any others that it has `opened` were reached by zeros."""
        reached = list(cells)
        self.note(frame, reached, "")
        others = set(opened).difference(reached)
        # Going outwards from the move gives each cell a zero that was open before it.
        for zero in reached:
            if others and self._level and self._level.is_zero(zero):
                fresh = [at for at in self._plan.shape.near(zero) if at in others]
                self._known |= dict.fromkeys(fresh, Origin(frame, FLOODED, zero))
                others.difference_update(fresh)
                reached += fresh

    def note(self, frame: int, cells: Iterable[int], note: str) -> None:
        self._known |= dict.fromkeys(cells, Origin(frame, note))

    def ending(self, frame: int, note: str) -> dict[int, Origin]:
        """Every cell's origin, with this one for those that were never decided."""
        return dict.fromkeys(self._plan.shape.indices(), Origin(frame, note)) | self._known
