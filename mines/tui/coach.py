"""What the solver has to say to a player. Everything here may be slow, and runs off the screen."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from mines.board.cells import Cell
from mines.board.position import Position
from mines.bot.advice import advise
from mines.render.picture import Mark, marks
from mines.solve.deduce import deduce
from mines.solve.probabilities import probabilities

SECONDS = 10


class Word(NamedTuple):
    """A message, with what to show on the board."""

    text: str
    marks: Mapping[Cell, Mark]

    def moved(self, corner: Cell) -> "Word":
        """The same, for a position whose corner is at this cell of the board."""
        top, left = corner
        text = re.sub(
            r"\((\d+), (\d+)\)", lambda m: str((int(m[1]) + top, int(m[2]) + left)), self.text
        )
        return Word(text, {(r + top, c + left): mark for (r, c), mark in self.marks.items()})


def hint(position: Position) -> Word:
    advice = advise(position, count=False, timeout=SECONDS)
    if advice.wrong_flags:
        return Word(
            f"The flag at {min(advice.wrong_flags)} is wrong.", marks(wrong=advice.wrong_flags)
        )
    if step := advice.step:
        return Word(step.reason, marks(safe=step.safe, mine=step.mines, clue=step.clues))
    if advice.gave_up:
        return Word(f"No reason found: {advice.gave_up}.", marks(safe=advice.forced.safe))
    if position.total is None:
        return Word("Nothing is forced in this part of the board.", {})
    advice = advise(position, timeout=SECONDS)
    if guess := advice.guess:
        text = f"Nothing is forced. Try {guess.cell}, at a risk of {guess.risk:.0%}. {guess.reason}"
        return Word(text, marks(pick=[guess.cell]))
    return Word("Nothing is forced.", {})


def post_mortem(before: Position) -> Word:
    """Whether there was a safe move in the position before the one that lost."""
    safe = deduce(before, timeout=SECONDS).safe
    if not safe:
        where = " in this part of the board" if before.total is None else ""
        return Word(f"Lost, but no cell{where} was safe: a guess was needed. u undoes it.", {})
    return Word(
        f"Lost, and there was a safe move, such as {min(safe)}. u, then h, shows why.",
        marks(safe=safe),
    )


def chances(position: Position, corner: Cell, density: float) -> dict[Cell, float]:
    """For a part of a board, the board's own density stands in for the total."""
    found = probabilities(position, density=min(max(density, 1e-18), 0.999), timeout=SECONDS)
    return {(r + corner[0], c + corner[1]): chance for (r, c), chance in found.items()}
