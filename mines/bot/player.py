"""A user's bot, whichever way it was written."""

from collections.abc import Callable, Sequence
from typing import Any

from mines.board.position import Position
from mines.bot.move import Move
from mines.errors import InvalidInput

Strategy = Callable[[Any], Move | Sequence[Any]]
"""Answers a Position, or a CheckiO field, with a Move, [is_mine, row, col] or the cell to open."""

# What a function raises when it is handed the kind of view that it was not written for.
_WRONG_VIEW = (TypeError, AttributeError, InvalidInput)


class Player:
    """Nothing says which view a function takes. So if it fails on one, it is offered the other."""

    def __init__(self, strategy: Strategy, takes_a_field: bool) -> None:
        if not callable(strategy):
            raise InvalidInput(f"a strategy must be callable, not {strategy!r}")
        self._strategy, self._takes_a_field = strategy, takes_a_field

    def __call__(self, position: Position) -> Any:
        """The answer, as [is_mine, row, col] if it has any of the forms that are allowed."""
        try:
            answer = self._ask(position, self._takes_a_field)
        except _WRONG_VIEW as first_error:
            try:
                answer = self._ask(position, not self._takes_a_field)
            except _WRONG_VIEW:
                raise first_error from None
            self._takes_a_field = not self._takes_a_field
        if isinstance(answer, Move):
            return [answer.is_mine, *answer.cell]
        is_a_cell = (
            hasattr(answer, "__len__")
            and len(answer) == 2
            and not isinstance(answer, str | set | frozenset | dict)
        )
        return [False, *answer] if is_a_cell else answer

    def _ask(self, position: Position, with_a_field: bool) -> Any:
        return self._strategy(position.to_field() if with_a_field else position)
