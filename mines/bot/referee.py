"""CheckiO's rules, enforced."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

from mines.board.boards import Board, as_board, as_field, as_level
from mines.board.cells import as_cell, brief
from mines.board.level import Level
from mines.board.position import MINE, Position
from mines.board.shape import AnyCell, as_arguments, label
from mines.bot.checkio import checkio
from mines.bot.move import best_move
from mines.bot.player import Player, Strategy
from mines.errors import InvalidInput
from mines.game.game import Game, is_hidden, safe_cells_left
from mines.game.record import Act


@dataclass(frozen=True)
class Outcome:
    """How a refereed game ended, and its legal moves as (is_mine, row, col). True if it was won."""

    won: bool
    reason: str
    moves: tuple[tuple[Any, ...], ...]
    _board: Board | None = field(default=None, repr=False, compare=False)

    def __bool__(self) -> bool:
        return self.won


def board_of(outcome: Outcome) -> Board:
    """The board as its player knew it: with no total, unless that was told."""
    if outcome._board is None:
        raise InvalidInput("this Outcome does not hold its board; get it from `referee` again")
    return outcome._board


def referee(layout: Board, *, player: Strategy = checkio, until_clear: bool = False) -> Outcome:
    """Ask `player` for one move after another.

    A layout begins all hidden, with no total. A level begins with what it shows and tells, which a
    CheckiO field cannot hold, so there the player gets a Position and `best_move` is the default.

    Opening a mine, marking a safe cell or naming a cell that is not hidden loses. The game is won
    when every safe cell is open or every mine is marked or, with `until_clear`, when both are.
    """
    judge = Referee(as_board(layout), until_clear)
    strategy = best_move if judge.level and player is checkio else player
    return judge.watch(Player(strategy, takes_a_field=not judge.level))


def play_with(strategy: Strategy, board: Board, use_total: bool) -> tuple[Outcome, Position]:
    """Referee a board as it is, and return its last view too. Any start is opened first."""
    given = board.using_total(use_total) if isinstance(board, Level) else board
    judge = Referee(given, tells_total=use_total)
    if board.start:
        judge.move([False, *board.start])
    return judge.watch(Player(strategy, takes_a_field=not judge.level)), judge.position()


class Referee:
    """Watches over one game. Unlike a flag, a mark is checked, and is then a known mine.

    A layout's total is hidden, as CheckiO hides it, unless the referee `tells_total`.
    """

    def __init__(self, board: Board, until_clear: bool = False, tells_total: bool = False) -> None:
        self.level = board if isinstance(board, Level) else None
        self.board = board if self.level or tells_total else as_field(board)
        """The board as the player knows it."""
        self.moves: list[tuple[Any, ...]] = []
        self.saw_an_illegal_move = False
        self._game, self._mines, self._until_clear = Game(board), board.mines, until_clear
        self._marked = set(self._mines & self.level.shown if self.level else ())
        self._foul: str | None = None  # why the game was lost

    def watch(self, player: Callable[[Position], Any]) -> Outcome:
        """Ask for one move after another, until the game ends."""
        while (outcome := self.outcome()) is None:
            self.move(player(self.position()))
        return outcome

    def position(self) -> Position:
        position, level = self._game.position, self.level
        if level is None:
            return position.marked(self._marked, MINE).with_total(self.board.total)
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
            self._refuse(f"{brief(answer)} is not [is_mine, row, col] on this board")
            return
        if not self.is_hidden(cell):
            self._refuse(f"{label(cell)} is not hidden")
            return
        self.moves.append((bool(is_mine), *as_arguments(cell)))
        if is_mine != (cell in self._mines):
            self._foul = f"{label(cell)} {'was marked, but is safe' if is_mine else 'is a mine'}"
        elif is_mine:
            self._marked.add(cell)
        else:
            self._game.click(*as_arguments(cell))

    def outcome(self) -> Outcome | None:
        """None while the game goes on."""
        if self._foul:
            return Outcome(False, self._foul, tuple(self.moves), self.board)
        goals = {
            "every safe cell is open": not safe_cells_left(self._game),
            "every mine is marked": len(self._marked) == len(self._mines),
        }
        if all(goals.values()) if self._until_clear else any(goals.values()):
            reason = " and ".join(goal for goal, met in goals.items() if met)
            return Outcome(True, reason, tuple(self.moves), self.board)
        return None

    def _refuse(self, why: str) -> None:
        self._foul, self.saw_an_illegal_move = why, True

    def _cell_at(self, place: list[Any]) -> AnyCell:
        if self.level is None:
            return as_cell(place, self._game.rows, self._game.cols, "the move")
        shape = self.level.plan.shape
        return shape.cell(shape.find(place[0] if len(place) == 1 else place, "the move"))


def acts_in(board: Board, moves: Sequence[tuple[Any, ...]]) -> list[Act]:
    """A referee's moves as those of a `Game`, in which a mark is a flag."""
    shape, acts = as_level(board).plan.shape, []
    for is_mine, *cell in moves:
        place = shape.place(shape.index(cell[0] if len(cell) == 1 else tuple(cell)))
        acts.append(Act("flag" if is_mine else "click", *place))
    return acts
