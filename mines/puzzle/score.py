"""The points for a step. The scale is ours, and has not been measured on people."""

from collections.abc import Callable, Sized

from mines.constraints.steps import Reason
from mines.solve.technique import Technique, is_of_a_rule

_POINTS: dict[Technique, float] = {
    "one-clue": 0.1,
    "subset": 1,
    "1-2": 1,
    "overlap": 2,
    "line-region": 2,
}
_A_MOVE = 2  # the cells that a step typically decides


def points(technique: Technique, reason: Reason, easy_cells: Callable[[], Sized]) -> float:
    """A step's own points, up to doubled when it was the only move open.

    `easy_cells` lists the cells that one clue or two decide at this moment.
    """
    if technique == "one-clue":
        return _POINTS[technique]
    clues = len(reason.clues)
    if technique == "chain":
        own: float = clues**2 / 2
    elif technique == "mine-count":
        # Counting off separate clues is routine, however many there are. Overlapping ones are not.
        cells = [cell for clue in reason.clues for cell in clue.cells]
        own = 1 + clues / 2 if len(set(cells)) == len(cells) else (clues + 1) ** 2 / 2
    else:
        own = clues if is_of_a_rule(technique) else _POINTS[technique]
    moves_open = max(len(easy_cells()) / _A_MOVE, 1)
    return own * (1 + 1 / moves_open)
