"""The pieces of JSON that more than one command prints, so that their keys cannot drift apart."""

from collections.abc import Sequence
from typing import Any

from mines.board.layout import Layout
from mines.board.level import Level
from mines.bot.move import Move
from mines.solve.explain import Step


def step_as_json(step: Step) -> dict[str, Any]:
    return {key: getattr(step, key) for key in ("safe", "mines", "clues", "uses_total", "reason")}


def guess_as_json(guess: Move) -> dict[str, Any]:
    return {"cell": guess.cell, "risk": guess.risk, "reason": guess.reason}


def solutions_as_json(found: Sequence[Layout | Level]) -> dict[str, Any]:
    return {"unique": len(found) == 1, "solutions": [layout.mines for layout in found]}
