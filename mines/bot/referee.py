"""CheckiO's rules, enforced."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from mines.board.cells import Cell, Window, as_cell, brief
from mines.board.layout import Layout, as_layout
from mines.board.position import MINE, Position, from_code_rows
from mines.bot.checkio import checkio
from mines.bot.player import Player, Strategy
from mines.errors import InvalidInput
from mines.game.dense import DenseSurface


@dataclass(frozen=True)
class Outcome:
    """How a refereed game ended, and its legal moves as (is_mine, row, col). True if it was won."""

    won: bool
    reason: str
    moves: tuple[tuple[Any, ...], ...]

    def __bool__(self) -> bool:
        return self.won


def referee(
    layout: Layout,
    *,
    player: Strategy = checkio,
    until_clear: bool = False,
) -> Outcome:
    """Ask `player` for one move after another, from an all-hidden board and with no total.

    Opening a mine, marking a safe cell or naming a cell that is not hidden loses. The game is won
    when every safe cell is open or every mine is marked or, with `until_clear`, when both are.
    """
    table = Table(as_layout(layout), until_clear)
    answer = Player(player, takes_a_field=True)
    while (outcome := table.outcome()) is None:
        table.move(answer(table.position()))
    return outcome


class Table:
    """One game in progress."""

    def __init__(self, layout: Layout, until_clear: bool = False) -> None:
        self._layout, self._until_clear = layout, until_clear
        self._surface = DenseSurface(layout)
        self._safe_left = layout.rows * layout.cols - len(layout.mines)
        self._marked: set[Cell] = set()
        self._moves: list[tuple[bool, int, int]] = []
        self._foul: str | None = None

    def position(self) -> Position:
        rows = self._surface.codes(Window(0, 0, self._layout.rows, self._layout.cols))
        for row, col in self._marked:
            rows[row][col] = MINE
        return from_code_rows(rows)

    def is_hidden(self, cell: Cell) -> bool:
        return cell not in self._marked and not self._surface.is_open(cell)

    def move(self, answer: Sequence[Any]) -> None:
        try:
            is_mine, *place = answer
            cell = as_cell(place, self._layout.rows, self._layout.cols, "the move")
            if is_mine not in (True, False):
                raise InvalidInput("is_mine must be true or false")
        except (TypeError, ValueError):
            self._foul = f"{brief(answer)} is not [is_mine, row, col] on this board"
            return
        if not self.is_hidden(cell):
            self._foul = f"{cell} is not hidden"
            return
        self._moves.append((bool(is_mine), *cell))
        if is_mine != (cell in self._layout.mines):
            self._foul = f"{cell} was marked, but is safe" if is_mine else f"{cell} is a mine"
        elif is_mine:
            self._marked.add(cell)
        else:
            self._safe_left -= self._surface.open(cell)[0]

    def outcome(self) -> Outcome | None:
        """None while the game goes on."""
        if self._foul:
            return Outcome(False, self._foul, tuple(self._moves))
        goals = {
            "every safe cell is open": not self._safe_left,
            "every mine is marked": len(self._marked) == len(self._layout.mines),
        }
        if all(goals.values()) if self._until_clear else any(goals.values()):
            reason = " and ".join(goal for goal, met in goals.items() if met)
            return Outcome(True, reason, tuple(self._moves))
        return None
