"""A whole game, with the reason for each move."""

from collections.abc import Iterator
from typing import NamedTuple

from mines.bits import first
from mines.board.layout import Layout, with_start
from mines.board.level import Level, truth_of
from mines.board.position import Position
from mines.board.shape import AnyCell, label
from mines.board.truth import Truth
from mines.bot.move import Move, best_guess
from mines.bot.referee import Outcome, Table
from mines.constraints.engine import Engine
from mines.puzzle.stepwise import Walk
from mines.solve.explain import Step


class Turn(NamedTuple):
    """A deduction, or a click that was not deduced: the start or a guess. And what it opened."""

    move: Step | Move
    opened: list[AnyCell]


class Story(NamedTuple):
    """The turns, and the position in which they end. A mine that was hit is not shown in it."""

    truth: Truth
    turns: list[Turn]
    end: Position
    won: bool

    @property
    def steps(self) -> list[Step]:
        return [move for move, _ in self.turns if isinstance(move, Step)]

    @property
    def lost(self) -> AnyCell | None:
        """The mine that was hit."""
        cells = (move.cell for move in self.guesses)
        return next((c for c in cells if self.truth.shape.index(c) in self.truth.mine_set), None)

    @property
    def guesses(self) -> list[Move]:
        return [move for move, _ in self.turns if isinstance(move, Move) and move.risk]


def play_through(truth: Truth, engine: Engine, guess: bool) -> Story:
    """Take the easiest step each time. Where there is none, `guess` or stop."""
    walk, shape = Walk(truth, engine), truth.shape
    turns: list[Turn] = []
    told = 0 if truth.floods else len(walk.opened)

    def tell(move: Step | Move) -> None:
        nonlocal told
        turns.append(Turn(move, [shape.cell(at) for at in walk.opened[told:]]))
        told = len(walk.opened)

    if truth.floods and truth.shown:
        start = shape.cell(first(truth.shown))
        tell(Move(start, False, 0.0, f"Play starts at {start}."))
    while True:
        for step in walk.steps():
            tell(step)
        if walk.won or not guess:
            break
        click = best_guess(walk.position(), engine)
        if shape.index(click.cell) in truth.mine_set:
            tell(click)
            break
        walk.open([shape.index(click.cell)])
        tell(click)
    return Story(truth, turns, walk.position(), walk.won)


def play_out(board: Layout | Level, use_total: bool, engine: Engine) -> tuple[Story, Outcome]:
    """Play to the end, guessing where need be. A layout's moves are put to CheckiO's referee."""
    if isinstance(board, Layout):
        board = _from_the_corner(board)
    story = play_through(truth_of(board).withholding_total(not use_total), engine, guess=True)
    if isinstance(board, Level):
        reason = "every safe cell is open" if story.won else f"{label(story.lost)} is a mine"
        moves = (
            (is_mine, *([cell] if isinstance(cell, str) else cell))
            for is_mine, cell in _moves(story)
        )
        return story, Outcome(story.won, reason, tuple(moves))
    table = Table(board)
    for is_mine, cell in _moves(story):
        if table.is_hidden(cell):  # an earlier zero may have opened it
            table.move([is_mine, *cell])
    outcome = table.outcome()
    assert outcome is not None
    return story, outcome


def _from_the_corner(layout: Layout) -> Layout:
    """CheckiO's boards name no start, but promise a zero at (0, 0)."""
    corner = {(0, 0), (0, 1), (1, 0), (1, 1)}
    return with_start(layout, (0, 0)) if not layout.start and not corner & layout.mines else layout


def _moves(story: Story) -> Iterator[tuple[bool, AnyCell]]:
    for move, _ in story.turns:
        if isinstance(move, Move):
            yield False, move.cell
        else:
            yield from ((True, cell) for cell in sorted(move.mines))
            yield from ((False, cell) for cell in sorted(move.safe))
