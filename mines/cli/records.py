"""The pieces of JSON that more than one command prints, so that their keys cannot drift apart."""

from collections.abc import Sequence
from typing import Any

from mines.board.layout import Layout
from mines.board.level import Level
from mines.board.position import UNNUMBERED, Position
from mines.bot.move import Move
from mines.formats.own.json_writer import view_fields
from mines.solve.explain import Step


def step_as_json(step: Step) -> dict[str, Any]:
    keys = "safe", "mines", "clues", "counts", "uses_total", "technique", "reason"
    return {key: getattr(step, key) for key in keys}


def argued_step_as_json(step: Step) -> dict[str, Any]:
    return step_as_json(step) | {"argument": step.argument}


def position_as_json(position: Position) -> Any:
    """A CheckiO field or, if that cannot hold it, the view as our JSON has it."""
    is_a_field = position.is_plain and not position.cells_with(UNNUMBERED)
    return position.to_field() if is_a_field else view_fields(position)


def guess_as_json(guess: Move) -> dict[str, Any]:
    return {"cell": guess.cell, "risk": guess.risk, "reason": guess.reason}


def solutions_as_json(found: Sequence[Layout | Level]) -> dict[str, Any]:
    return {"unique": len(found) == 1, "solutions": [layout.mines for layout in found]}
