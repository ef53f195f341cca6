"""What the solver has to say to a player. Everything here may be slow, and runs off the screen."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from mines.board.cells import Cell
from mines.board.position import Position
from mines.bot.advice import advise
from mines.render.picture import Mark, marks
from mines.solve.deduce import deduce
from mines.solve.explain import argument_of
from mines.solve.probabilities import probabilities
from mines.solve.reasoning import Argument
from mines.solve.sentences import sentence

SECONDS = 10


class Word(NamedTuple):
    """A message, with what to show on the board.

    The `wording` has `{reason}` where the `argument` goes, and `{cell}` where the `cell` does.
    """

    wording: str
    marks: Mapping[Cell, Mark]
    argument: Argument | None = None
    cell: Cell | None = None

    @property
    def safe_cell(self) -> Cell | None:
        """A cell that it shows to be safe. One under a wrong flag is safe too."""
        safe = (cell for cell, mark in self.marks.items() if mark in ("safe", "wrong"))
        return min(safe, default=None)

    @property
    def text(self) -> str:
        reason = sentence(self.argument) if self.argument else ""
        return self.wording.replace("{cell}", str(self.cell)).replace("{reason}", reason)

    def moved(self, corner: Cell) -> "Word":
        """The same, for a position whose corner is at this cell of the board."""
        top, left = corner
        return Word(
            self.wording,
            {(r + top, c + left): mark for (r, c), mark in self.marks.items()},
            self.argument and self.argument.moved(corner),
            self.cell and (self.cell[0] + top, self.cell[1] + left),
        )


def hint(position: Position, sees_all: bool = True, numbered_mines: Collection[Cell] = ()) -> Word:
    """A player need not flag, so a mine alone is never the whole of a hint, if more can be said.

    `numbered_mines` show a number when they are flagged. They are named only once they are forced.
    """
    advice = advise(position, count=False, timeout=SECONDS)
    step, safe = advice.step, advice.forced.safe
    if advice.wrong_flags:
        return Word(
            "The flag at {cell} is wrong.",
            marks(wrong=advice.wrong_flags),
            cell=min(advice.wrong_flags),
        )
    if advice.gave_up:
        return Word(f"No reason found: {advice.gave_up}.", marks(safe=safe))
    if step and (safe or not sees_all):
        shown = marks(safe=step.safe, mine=step.mines, clue=step.clues)
        if step.safe or not safe:
            return Word("{reason}", shown, argument_of(step))
        row, col = min(step.mines)
        nearest = min(safe, key=lambda cell: (abs(cell[0] - row) + abs(cell[1] - col), cell))
        shown = marks(safe=[nearest]) | shown
        return Word("{reason} Further on, {cell} is safe.", shown, argument_of(step), nearest)
    if not sees_all:
        return Word("Nothing is forced in this part of the board.", {})
    if to_flag := advice.forced.mines.intersection(numbered_mines):
        cell = min(to_flag)
        wording = "No cell is safe yet, but {cell} must be a mine. Flag it to see its number."
        return Word(wording, marks(mine=[cell]), cell=cell)
    if guess := advise(position, timeout=SECONDS).guess:
        wording = f"No cell is safe. Try {{cell}}, at a risk of {guess.risk:.0%}. {guess.reason}"
        return Word(wording, marks(pick=[guess.cell]), cell=guess.cell)
    return Word("Nothing is forced.", {})


def post_mortem(
    before: Position,
    sees_all: bool = True,
    numbered_mines: Collection[Cell] = (),
    clicked: Cell | None = None,
) -> Word:
    """Whether there was a safe move in the position before the one that lost, at `clicked`."""
    forced, review = deduce(before, timeout=SECONDS), " r reviews the game." * sees_all
    safe = forced.safe
    if not safe and clicked in forced.mines:
        wording = "Lost: {cell} was certain to be a mine. u undoes it."
        return Word(wording + review, {}, cell=clicked)
    if not safe and (to_flag := forced.mines.intersection(numbered_mines)):
        wording = "Lost, and a flag on {cell}, a certain mine, would have shown its number."
        return Word(f"{wording} u undoes it.{review}", marks(mine=to_flag), cell=min(to_flag))
    if not safe:
        where = "" if sees_all else " in this part of the board"
        return Word(
            f"Lost, but no cell{where} was safe: a guess was needed. u undoes it.{review}", {}
        )
    wording = "Lost, and there was a safe move, such as {cell}. u, then h, shows why."
    return Word(wording + review, marks(safe=safe), cell=min(safe))


def chances(position: Position, corner: Cell, density: float) -> dict[Cell, float]:
    """For a part of a board, the board's own density stands in for the total."""
    found = probabilities(position, density=min(max(density, 1e-18), 0.999), timeout=SECONDS)
    return {(r + corner[0], c + corner[1]): chance for (r, c), chance in found.items()}
