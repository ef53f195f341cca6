"""CheckiO's rules, enforced."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from mines.board.boards import Board, as_board
from mines.board.cells import as_cell, brief
from mines.board.level import Level
from mines.board.position import MINE, Position
from mines.board.shape import AnyCell, as_arguments, label
from mines.bot.checkio import checkio
from mines.bot.move import best_move
from mines.bot.player import Player, Strategy
from mines.errors import InvalidInput
from mines.game.game import Game, is_hidden, safe_cells_left


@dataclass(frozen=True)
class Outcome:
    """How a refereed game ended, and its legal moves as (is_mine, row, col). True if it was won."""

    won: bool
    reason: str
    moves: tuple[tuple[Any, ...], ...]

    def __bool__(self) -> bool:
        return self.won


def referee(layout: Board, *, player: Strategy = checkio, until_clear: bool = False) -> Outcome:
    """Ask `player` for one move after another.

    A layout begins all hidden, with no total. A level begins with what it shows and tells, which a
    CheckiO field cannot hold, so there the player gets a Position and `best_move` is the default.

    Opening a mine, marking a safe cell or naming a cell that is not hidden loses. The game is won
    when every safe cell is open or every mine is marked or, with `until_clear`, when both are.
    """
    judge = Referee(as_board(layout), until_clear)
    strategy = best_move if judge.level and player is checkio else player
    answer = Player(strategy, takes_a_field=not judge.level)
    while (outcome := judge.outcome()) is None:
        judge.move(answer(judge.position()))
    return outcome


class Referee:
    """Watches over one game. Unlike a flag, a mark is checked, and is then a known mine."""

    def __init__(self, board: Board, until_clear: bool = False) -> None:
        self.level = board if isinstance(board, Level) else None
        self._game, self._mines, self._until_clear = Game(board), board.mines, until_clear
        self._marked = set(self._mines & self.level.shown if self.level else ())
        self._moves: list[tuple[Any, ...]] = []
        self._foul: str | None = None  # why the game was lost

    def position(self) -> Position:
        position, level = self._game.position, self.level
        if level is None:
            return position.marked(self._marked, MINE).with_total(None)
        return level.view(position.decided_bits | level.plan.shape.bits(self._marked))

    def is_hidden(self, cell: AnyCell) -> bool:
        return cell not in self._marked and is_hidden(self._game, cell)

    def move(self, answer: Sequence[Any]) -> None:
        try:
            is_mine, *place = answer
            cell = self._cell_at(place)
            if is_mine not in (True, False):
                raise InvalidInput("is_mine must be true or false")
        except (TypeError, ValueError):
            self._foul = f"{brief(answer)} is not [is_mine, row, col] on this board"
            return
        if not self.is_hidden(cell):
            self._foul = f"{label(cell)} is not hidden"
            return
        self._moves.append((bool(is_mine), *as_arguments(cell)))
        if is_mine != (cell in self._mines):
            self._foul = f"{label(cell)} {'was marked, but is safe' if is_mine else 'is a mine'}"
        elif is_mine:
            self._marked.add(cell)
        else:
            self._game.click(*as_arguments(cell))

    def outcome(self) -> Outcome | None:
        """None while the game goes on."""
        if self._foul:
            return Outcome(False, self._foul, tuple(self._moves))
        goals = {
            "every safe cell is open": not safe_cells_left(self._game),
            "every mine is marked": len(self._marked) == len(self._mines),
        }
        if all(goals.values()) if self._until_clear else any(goals.values()):
            reason = " and ".join(goal for goal, met in goals.items() if met)
            return Outcome(True, reason, tuple(self._moves))
        return None

    def _cell_at(self, place: list[Any]) -> AnyCell:
        if self.level is None:
            return as_cell(place, self._game.rows, self._game.cols, "the move")
        shape = self.level.plan.shape
        return shape.cell(shape.find(place[0] if len(place) == 1 else place, "the move"))
