"""A whole game, with the reason for each move."""

from collections.abc import Iterator
from typing import NamedTuple

from mines.bits import first
from mines.board.boards import as_board, as_level, has_a_zero_corner
from mines.board.layout import Layout
from mines.board.level import Level
from mines.board.position import Position
from mines.board.shape import AnyCell, as_arguments, label
from mines.bot.move import Move, best_guess
from mines.bot.referee import Outcome, Referee
from mines.constraints.engine import Engine
from mines.puzzle.stepwise import Walk
from mines.solve.explain import Step


class Turn(NamedTuple):
    """A move and the cells that it opened. A Step was deduced; a Move is the start or a guess."""

    move: Step | Move
    opened: list[AnyCell]


class Story(NamedTuple):
    """The turns, and the position in which they end. A mine that was hit is not shown in it."""

    walk: Walk
    turns: list[Turn]
    end: Position

    @property
    def won(self) -> bool:
        return self.walk.won

    @property
    def steps(self) -> list[Step]:
        return [move for move, _ in self.turns if isinstance(move, Step)]

    @property
    def lost(self) -> AnyCell | None:
        """The mine that was hit."""
        level, cells = self.walk.level, (move.cell for move in self.guesses)
        return next((c for c in cells if level.plan.shape.index(c) in level.mine_set), None)

    @property
    def guesses(self) -> list[Move]:
        return [move for move, _ in self.turns if isinstance(move, Move) and move.risk]


def play_through(walk: Walk, guess: bool) -> Story:
    """Take the easiest step each time. Where there is none, `guess` or stop."""
    level, shape = walk.level, walk.level.plan.shape
    turns: list[Turn] = []
    told = 0 if walk.floods else len(walk.opened)  # how many of the open cells are accounted for

    def tell(move: Step | Move) -> None:
        nonlocal told
        turns.append(Turn(move, [shape.cell(at) for at in walk.opened[told:]]))
        told = len(walk.opened)

    if walk.floods and level.shown_bits:
        start = shape.cell(first(level.shown_bits))
        tell(Move(start, is_mine=False, risk=0.0, reason=f"Play starts at {start}."))
    while True:
        for step in walk.steps():
            tell(step)
        if walk.won or not guess:
            break
        click = best_guess(walk.position(), walk.engine)
        if shape.index(click.cell) in level.mine_set:
            tell(click)
            break
        walk.open([shape.index(click.cell)])
        tell(click)
    return Story(walk, turns, walk.position())


def play_out(board: Layout | Level, use_total: bool, engine: Engine) -> tuple[Story, Outcome]:
    """Play to the end, guessing where need be. A layout's moves are put to CheckiO's referee."""
    if board.lacks_a_start and has_a_zero_corner(board):
        board = as_board(board, (0, 0))
    walk = Walk(as_level(board).using_total(use_total), engine, floods=board.starts_with_a_click)
    story = play_through(walk, guess=True)
    if not walk.floods:  # each cell is a move of its own, where the referee's game would flood
        reason = "every safe cell is open" if story.won else f"{label(story.lost)} is a mine"
        moves = ((is_mine, *as_arguments(cell)) for is_mine, cell in _moves(story))
        return story, Outcome(story.won, reason, tuple(moves))
    referee = Referee(board)
    for is_mine, cell in _moves(story):
        if referee.is_hidden(cell):  # an earlier zero may have opened it
            referee.move([is_mine, *cell])
    outcome = referee.outcome()
    assert outcome is not None
    return story, outcome


def _moves(story: Story) -> Iterator[tuple[bool, AnyCell]]:
    for move, _ in story.turns:
        if isinstance(move, Move):
            yield False, move.cell
        else:
            yield from ((True, cell) for cell in sorted(move.mines))
            yield from ((False, cell) for cell in sorted(move.safe))
