"""The page's own routes."""

from mines.serve.route import route_for
from mines.serve.site import choices, hints, levels, opening, positions, saving, trials

_FUNCTIONS = (
    *(choices.choices, opening.open_board),
    *(positions.new_position, positions.edit_position, hints.hint, hints.chances, hints.guess),
    *(levels.new_level, levels.edit_level),
    *(trials.verdict, trials.score, trials.play, trials.steps),
    *(saving.files, saving.certificate),
)
ROUTES = [route_for(f"/site/{function.__name__}", function) for function in _FUNCTIONS]
