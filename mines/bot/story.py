"""A whole game, with the reason for each move."""

from typing import NamedTuple

from mines.board.cells import Cell
from mines.board.layout import Layout
from mines.board.level import truth_of
from mines.board.position import Position
from mines.bot.move import Move, best_guess
from mines.bot.referee import Outcome, Table
from mines.constraints.engine import Engine
from mines.puzzle.stepwise import Walk
from mines.solve.explain import Step


class Turn(NamedTuple):
    """A deduction, or a click that was not deduced: the start or a guess. And what it opened."""

    move: Step | Move
    opened: list[Cell]


class Story(NamedTuple):
    """The turns, and the position in which they end. A mine that was hit is not shown in it."""

    layout: Layout
    turns: list[Turn]
    end: Position
    won: bool

    @property
    def steps(self) -> list[Step]:
        return [move for move, _ in self.turns if isinstance(move, Step)]

    @property
    def lost(self) -> Cell | None:
        """The mine that was hit."""
        return next((move.cell for move in self.guesses if move.cell in self.layout.mines), None)

    @property
    def guesses(self) -> list[Move]:
        return [move for move, _ in self.turns if isinstance(move, Move) and move.risk]


def play_through(layout: Layout, engine: Engine, use_total: bool, guess: bool) -> Story:
    """Take the easiest step each time. Where there is none, `guess` or stop."""
    walk = Walk(truth_of(layout).withholding_total(not use_total), engine)
    shape = walk.truth.shape
    turns: list[Turn] = []
    told = 0

    def tell(move: Step | Move) -> None:
        nonlocal told
        turns.append(Turn(move, [shape.cell(at) for at in walk.opened[told:]]))
        told = len(walk.opened)

    if layout.start:
        tell(Move(layout.start, False, 0.0, f"Play starts at {layout.start}."))
    while True:
        for step in walk.steps():
            tell(step)
        if walk.won or not guess:
            break
        click = best_guess(walk.position(), engine)
        if click.cell in layout.mines:
            tell(click)
            break
        walk.open([shape.index(click.cell)])
        tell(click)
    return Story(layout, turns, walk.position(), walk.won)


def refereed(story: Story) -> Outcome:
    """Put a finished game's moves to the referee, one at a time."""
    table = Table(story.layout)
    for move, _ in story.turns:
        if isinstance(move, Move):
            moves = [(False, move.cell)]
        else:
            moves = [(True, c) for c in sorted(move.mines)] + [
                (False, c) for c in sorted(move.safe)
            ]
        for is_mine, cell in moves:
            if table.is_hidden(cell):  # an earlier zero may have opened it
                table.move([is_mine, *cell])
    outcome = table.outcome()
    assert outcome is not None
    return outcome
