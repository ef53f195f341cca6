"""What the solver has to say to a player. Everything here may be slow, and runs off the screen."""

from collections.abc import Collection, Iterable, Mapping
from typing import NamedTuple

from mines.board.cells import Cell, Window
from mines.board.level import Level
from mines.board.position import Position
from mines.bot.advice import advise
from mines.game.game import Game, terms_of
from mines.postgame.unseen import numbered_mines
from mines.render.hinting import Stage, about_a_clash, hint_picture
from mines.render.picture import Mark, marks
from mines.solve.deduce import deduce
from mines.solve.hint import warning_of
from mines.solve.probabilities import DEFAULT_DENSITY, probabilities

SECONDS = 10
_MORE = "Press h again for more."

# Past this many cells the solver is shown only what is on the screen, with a margin of some cells.
_SOLVED_WHOLE, _MARGIN = 250_000, 3


class Word(NamedTuple):
    """A message, with what to show on the board."""

    text: str
    marks: Mapping[Cell, Mark]


class Sight(NamedTuple):
    """What the solver is shown of a game. The position's (0, 0) is the board's `corner`.

    `density` stands in for the total, where the position has none. `numbered_mines` show a number
    when they are flagged, and a hint names one only once it is forced. Where luck `is_fair`, a
    guess that is needed is safe.
    """

    position: Position
    corner: Cell = (0, 0)
    is_whole: bool = True
    density: float = float(DEFAULT_DENSITY)
    numbered_mines: Collection[Cell] = ()
    is_fair: bool = False

    @classmethod
    def of(cls, game: Game, on_screen: Window) -> "Sight":
        is_fair = terms_of(game).luck != "plain"
        if isinstance(game.layout, Level):
            position = game.position
            numbered = numbered_mines(game.layout, position)
            return cls(position, numbered_mines=numbered, is_fair=is_fair)
        if not is_seen_in_part(game):
            return cls(game.position, is_fair=is_fair)
        window = on_screen.grown(_MARGIN, game.rows, game.cols)
        # `probabilities` takes no density of 0 or 1.
        density = min(max((game.total or 0) / (game.rows * game.cols), 1e-18), 0.999)
        return cls(game.position_in(window), window[:2], is_whole=False, density=density)

    def on_board(self, cell: Cell) -> Cell:
        return cell[0] + self.corner[0], cell[1] + self.corner[1]

    def word(self, text: str, **cells: Iterable[Cell]) -> Word:
        """The cells are the position's, and are named by their mark."""
        return Word(text, {self.on_board(cell): mark for cell, mark in marks(**cells).items()})


def is_seen_in_part(game: Game) -> bool:
    return not isinstance(game.layout, Level) and game.rows * game.cols > _SOLVED_WHOLE


def hint(sight: Sight, stage: Stage = "move") -> Word:
    """The way to a move is told in stages. A guess is told at once."""
    advice = advise(
        sight.position,
        count=False,
        timeout=SECONDS,
        for_a_person=True,
        numbered=sight.numbered_mines,
    )
    if advice.gave_up and stage != "move":
        return sight.word(f"No reason found: {advice.gave_up}. {_MORE}")
    if advice.gave_up:
        warning = (
            warning_of([*map(sight.on_board, advice.wrong_flags)]) if advice.wrong_flags else ""
        )
        text = f"{warning} No reason found: {advice.gave_up}.".lstrip()
        return sight.word(text, safe=advice.forced.safe, wrong=advice.wrong_flags)
    # In a part of the board, a mine may be all that there is to find.
    lead = advice.lead
    if advice.step and not lead.steps and not sight.is_whole:
        lead = lead._replace(steps=[advice.step])
    if lead.steps:
        picture = hint_picture(sight.position, lead, stage, sight.corner)
        # A block's count stands on a cell, which may be the very one that it decides.
        blocks = map(sight.position.plan.shape.cell, picture.blocks_used)
        shown = marks(clue=blocks) | dict(picture.marks)
        text = picture.caption if stage == "move" else f"{picture.caption}\n{_MORE}"
        return Word(text, {sight.on_board(cell): mark for cell, mark in shown.items()})
    if not sight.is_whole:
        return sight.word("Nothing is forced in this part of the board.")
    if guess := advise(sight.position, timeout=SECONDS).guess:
        text = f"No cell is safe. Try {guess.cell}, at a risk of {guess.risk:.0%}. {guess.reason}"
        if sight.is_fair:
            text = f"No cell is forced safe, so luck spares any that could be. Try {guess.cell}."
        return sight.word(" ".join([*about_a_clash(lead), text]), pick=[guess.cell])
    return sight.word("Nothing is forced.")


def post_mortem(before: Sight, clicked: Cell | None = None) -> Word:
    """Whether there was a safe move before the one that lost, at the board's cell `clicked`."""
    forced = deduce(before.position, timeout=SECONDS)
    review = " r reviews the game." if before.is_whole else ""
    if forced.safe:
        text = f"Lost, and there was a safe move, such as {before.on_board(min(forced.safe))}."
        return before.word(f"{text} u, then h, shows why.{review}", safe=forced.safe)
    undo = f"u undoes it.{review}"
    if any(before.on_board(mine) == clicked for mine in forced.mines):
        return before.word(f"Lost: {clicked} was certain to be a mine. {undo}")
    if to_flag := forced.mines.intersection(before.numbered_mines):
        text = f"Lost, and a flag on {min(to_flag)}, a certain mine, would have shown its number."
        return before.word(f"{text} {undo}", mine=to_flag)
    where = "" if before.is_whole else " in this part of the board"
    return before.word(f"Lost, but no cell{where} was safe: a guess was needed. {undo}")


def chances(sight: Sight) -> dict[Cell, float]:
    top, left = sight.corner
    found = probabilities(sight.position, density=sight.density, timeout=SECONDS)
    return {(row + top, col + left): chance for (row, col), chance in found.items()}
