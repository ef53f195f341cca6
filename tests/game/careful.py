"""A player who guesses only when no cell is safe."""

from mines import deduce
from mines.board.shape import as_arguments


def next_cell(game):
    """A safe cell if there is one, and otherwise any that could be."""
    position = game.position
    forced = deduce(position)
    return min(forced.safe or position.hidden - forced.mines)


def played_on(game, clicks=999):
    while game.status == "playing" and (clicks := clicks - 1) >= 0:
        game.click(*as_arguments(next_cell(game)))
    return game
