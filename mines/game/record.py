"""The moves of a game, as they are saved and played again."""

from typing import Any, Literal, NamedTuple, get_args

from mines.board.cells import as_cell, as_list, brief
from mines.errors import InvalidInput

Action = Literal["click", "flag", "chord"]


class Act(NamedTuple):
    """A graph is one row, in which a tile's column is its place in the list."""

    action: Action
    row: int
    col: int


def as_acts(moves: Any, rows: int, cols: int) -> list[Act]:
    """Check a saved list of moves."""
    acts = []
    for item in as_list(moves, "moves"):
        action, *cell = as_list(item, "a move") or [None]
        if action not in get_args(Action):
            raise InvalidInput(
                f"a move must begin with one of {get_args(Action)}, not {brief(action)}"
            )
        acts.append(Act(action, *as_cell(cell, rows, cols, "a move")))
    return acts
