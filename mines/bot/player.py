"""A user's bot, whichever way it was written."""

import inspect
import re
from collections.abc import Callable, Sequence
from typing import Any

from mines.board.graph import Graph
from mines.board.position import Position
from mines.board.shape import as_arguments
from mines.bot.move import Move
from mines.errors import InvalidInput

Strategy = Callable[[Any], Move | Sequence[Any]]
"""Answers a Position, or a CheckiO field, with a Move, [is_mine, row, col] or the cell to open."""

# The class itself, and not one of its methods, as in "'Position' object is not subscriptable".
_NAMES_A_POSITION = re.compile(r"\bPosition\b(?!\.)")
_NAMES_A_LIST = re.compile(r"\b(list|List|Sequence|Iterable)\b")
# Errors about a view that do not name the class: NumPy's of a Position, and a cache's of a field.
_NUMPY_ON_A_POSITION = ("len() of unsized object", "iteration over a 0-d array")
_CACHE_ON_A_FIELD = "unhashable type: 'list'"


class Player:
    """Asks a function for moves, with the kind of view that it takes.

    The annotation of its parameter says which that is. With none, it is given the view that is
    usual where it plays, and the other only after an error that is about the kind of view.
    """

    def __init__(self, strategy: Strategy, takes_a_field: bool) -> None:
        if not callable(strategy):
            raise InvalidInput(f"a strategy must be callable, not {strategy!r}")
        declared = _declares_a_field(strategy)
        self._strategy, self._is_settled = strategy, declared is not None
        self._takes_a_field = takes_a_field if declared is None else declared

    def __call__(self, position: Position) -> Any:
        """The answer, as [is_mine, row, col] if it has any of the forms that are allowed."""
        answer = self._answer(position)
        if isinstance(answer, Move):
            return as_answer(answer)
        if isinstance(position.plan.shape, Graph):
            return [False, answer] if isinstance(answer, str) else answer
        is_a_cell = (
            hasattr(answer, "__len__")
            and len(answer) == 2
            and not isinstance(answer, str | set | frozenset | dict)
        )
        return [False, *answer] if is_a_cell else answer

    def _answer(self, position: Position) -> Any:
        try:
            return self._ask(position)
        except Exception as error:
            if self._is_settled or not self._is_about_the_view(error, position):
                raise
            first_error = error
        self._takes_a_field, self._is_settled = not self._takes_a_field, True
        try:
            return self._ask(position)
        except Exception as error:
            if self._is_about_the_view(error, position):
                raise first_error from None
            raise

    def _ask(self, position: Position) -> Any:
        return self._strategy(position.to_field() if self._takes_a_field else position)

    def _is_about_the_view(self, error: Exception, position: Position) -> bool:
        """Whether the error shows that the function was written for the other kind of view."""
        if isinstance(error, AttributeError):
            given, other = (list, position) if self._takes_a_field else (Position, [])
            return isinstance(error.obj, given) and hasattr(other, error.name or "")
        if not isinstance(error, TypeError | InvalidInput):
            return False
        message = str(error)
        if _NAMES_A_POSITION.search(message):
            return True
        if self._takes_a_field:
            return _CACHE_ON_A_FIELD in message
        return message in _NUMPY_ON_A_POSITION


def as_answer(move: Move) -> list[Any]:
    return [move.is_mine, *as_arguments(move.cell)]


def _declares_a_field(strategy: Strategy) -> bool | None:
    """True if its first parameter is annotated as a list, False if as a Position, or else None."""
    if hasattr(strategy, "__wrapped__"):  # a decorator copies annotations that may not be its own
        return None
    try:
        parameter, *_ = inspect.signature(strategy).parameters.values()
    except (TypeError, ValueError):
        return None
    # As text, since an annotation may be a string that names what was never imported.
    annotation = str(parameter.annotation)
    is_a_list = bool(_NAMES_A_LIST.search(annotation))
    is_a_position = bool(_NAMES_A_POSITION.search(annotation))
    return None if is_a_list == is_a_position else is_a_list
