"""Reason about Minesweeper: forced cells, exact chances and no-guess boards, with proof.

A cell is `(row, col)`, from 0. A `Layout` is the truth about a board, and a `Position` is what a
player sees of it. A cell is forced if it is the same in every layout that fits the position.
"""

from importlib import import_module as _import_module
from typing import TYPE_CHECKING

from mines.board.drawable import register_painter as _register_painter


def _paint(thing: object) -> str | None:
    from mines.render.svg import notebook_svg

    return notebook_svg(thing)


_register_painter(_paint)

# Each name is imported on first use, so that a program loads only what it calls.
_HOMES = {
    "board.layout": "Layout",
    "board.level": "Level",
    "board.position": "Position",
    "bot.checkio": "checkio",
    "bot.move": "Move best_move",
    "bot.referee": "Outcome referee",
    "bot.winrate": "WinRate winrate",
    "errors": "Contradiction GenerationFailed InvalidInput MinesError Timeout",
    "formats.api": "load load_all loads save",
    "game.game": "Change Game",
    "game.simulate": "simulate",
    "solve.deduce": "Deduction deduce",
    "solve.encode": "encode",
    "solve.explain": "Step explain",
    "solve.probabilities": "Chances probabilities",
    "certificate.writer": "certify",
    "certificate.checker": "Checked check",
    "puzzle.generate": "generate generate_pencil",
    "puzzle.fix": "fix",
    "puzzle.generate_level": "generate_level",
    "postgame.review": "Review review",
    "puzzle.grade": "Grade grade steps",
    "puzzle.pencil": "solutions",
    "puzzle.verdict": "Verdict",
    "puzzle.verify": "verify",
    "sparse.index": "SparseIndex",
    "sparse.queries": "reveal_counts",
}

if TYPE_CHECKING:
    from mines.board.layout import Layout as Layout
    from mines.board.level import Level as Level
    from mines.board.position import Position as Position
    from mines.bot.checkio import checkio as checkio
    from mines.bot.move import Move as Move
    from mines.bot.move import best_move as best_move
    from mines.bot.referee import Outcome as Outcome
    from mines.bot.referee import referee as referee
    from mines.bot.winrate import WinRate as WinRate
    from mines.bot.winrate import winrate as winrate
    from mines.certificate.checker import Checked as Checked
    from mines.certificate.checker import check as check
    from mines.certificate.writer import certify as certify
    from mines.errors import Contradiction as Contradiction
    from mines.errors import GenerationFailed as GenerationFailed
    from mines.errors import InvalidInput as InvalidInput
    from mines.errors import MinesError as MinesError
    from mines.errors import Timeout as Timeout
    from mines.formats.api import load as load
    from mines.formats.api import load_all as load_all
    from mines.formats.api import loads as loads
    from mines.formats.api import save as save
    from mines.game.game import Change as Change
    from mines.game.game import Game as Game
    from mines.game.simulate import simulate as simulate
    from mines.postgame.review import Review as Review
    from mines.postgame.review import review as review
    from mines.puzzle.fix import fix as fix
    from mines.puzzle.generate import generate as generate
    from mines.puzzle.generate import generate_pencil as generate_pencil
    from mines.puzzle.generate_level import generate_level as generate_level
    from mines.puzzle.grade import Grade as Grade
    from mines.puzzle.grade import grade as grade
    from mines.puzzle.grade import steps as steps
    from mines.puzzle.pencil import solutions as solutions
    from mines.puzzle.verdict import Verdict as Verdict
    from mines.puzzle.verify import verify as verify
    from mines.solve.deduce import Deduction as Deduction
    from mines.solve.deduce import deduce as deduce
    from mines.solve.encode import encode as encode
    from mines.solve.explain import Step as Step
    from mines.solve.explain import explain as explain
    from mines.solve.probabilities import Chances as Chances
    from mines.solve.probabilities import probabilities as probabilities
    from mines.sparse.index import SparseIndex as SparseIndex
    from mines.sparse.queries import reveal_counts as reveal_counts
else:
    __all__ = sorted(name for names in _HOMES.values() for name in names.split())

    def __getattr__(name: str) -> object:
        for module, names in _HOMES.items():
            if name in names.split():
                value = globals()[name] = getattr(_import_module(f"mines.{module}"), name)
                return value
        if name in ("backends", "constraints"):
            return _import_module(f"mines.{name}")
        raise AttributeError(f"module 'mines' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return __all__
