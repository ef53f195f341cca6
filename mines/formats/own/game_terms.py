"""Version 4 of our JSON: a saved game of version 1 or 3, with the terms that it is played on."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Any

from mines.board.cells import as_flag, brief
from mines.errors import InvalidInput
from mines.game.terms import Terms, terms_with

VERSION = 4
KEYS = ("luck", "seed", "density", "checked_marks")


def fields_of(terms: Terms) -> dict[str, Any]:
    luck: dict[str, Any] = {} if terms.luck == "plain" else {"luck": terms.luck, "seed": terms.seed}
    if terms.density:
        luck["density"] = terms.density.as_integer_ratio()
    return luck | ({"checked_marks": True} if terms.checks_marks else {})


def terms_in(data: Mapping[str, Any]) -> Terms:
    luck, seed = data.get("luck", "plain"), data.get("seed")
    if data.get("moves") is None or data.get("mines") is None:
        raise InvalidInput(f'version {VERSION} is for a saved game, which has "mines" and "moves"')
    terms = terms_with(luck, seed)
    if (luck == "plain") != (seed is None):
        raise InvalidInput('a saved game has a "seed" just if its "luck" is "fair" or "strict"')
    checks_marks = as_flag(data.get("checked_marks", False), '"checked_marks"')
    return terms._replace(density=_as_density(data.get("density")), checks_marks=checks_marks)


def _as_density(value: object) -> Fraction | None:
    match value:
        case None:
            return None
        case [int(mines), int(cells)] if 0 < mines < cells:
            return Fraction(mines, cells)
    raise InvalidInput(f'"density" must be a fraction below 1, as [1, 5] is, not {brief(value)}')


def refuse_stray_terms(data: Mapping[str, Any]) -> None:
    """An older version would pass over these keys, and the game would go on as a plain one."""
    if data.get("luck") in ("fair", "strict") or "checked_marks" in data:
        key = "checked_marks" if "checked_marks" in data else "luck"
        raise InvalidInput(f'"{key}" needs "format": "mines" and "version": {VERSION}')
