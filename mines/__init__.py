"""Reason about Minesweeper: forced cells, exact chances and no-guess boards, with proof.

A cell is `(row, col)`, from 0. A `Layout` is the truth about a board, and a `Position` is what a
player sees of it. A cell is forced if it is the same in every layout that fits the position.
"""

from importlib import import_module as _import_module
from typing import TYPE_CHECKING

# Each name is imported on first use, so that a program loads only what it calls.
_HOMES = {
    "board.layout": "Layout",
    "board.position": "Position",
    "bot.checkio": "checkio",
    "bot.move": "Move best_move",
    "bot.referee": "Outcome referee",
    "bot.winrate": "WinRate winrate",
    "errors": "Contradiction GenerationFailed InvalidInput MinesError Timeout",
    "formats.api": "load load_all loads save",
    "game.game": "Change Game",
    "game.simulate": "simulate",
    "logic.deduce": "Deduction deduce",
    "logic.explain": "Step explain",
    "logic.probabilities": "Chances probabilities",
    "puzzle.certificate": "certify",
    "puzzle.checker": "Checked check",
    "puzzle.generate": "generate generate_pencil",
    "puzzle.grade": "Grade grade",
    "puzzle.pencil": "solutions",
    "puzzle.verify": "Verdict verify",
    "sparse.index": "SparseIndex",
    "sparse.queries": "reveal_counts",
}

if TYPE_CHECKING:
    from mines.board.layout import Layout as Layout
    from mines.board.position import Position as Position
    from mines.bot.checkio import checkio as checkio
    from mines.bot.move import Move as Move
    from mines.bot.move import best_move as best_move
    from mines.bot.referee import Outcome as Outcome
    from mines.bot.referee import referee as referee
    from mines.bot.winrate import WinRate as WinRate
    from mines.bot.winrate import winrate as winrate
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
    from mines.logic.deduce import Deduction as Deduction
    from mines.logic.deduce import deduce as deduce
    from mines.logic.explain import Step as Step
    from mines.logic.explain import explain as explain
    from mines.logic.probabilities import Chances as Chances
    from mines.logic.probabilities import probabilities as probabilities
    from mines.puzzle.certificate import certify as certify
    from mines.puzzle.checker import Checked as Checked
    from mines.puzzle.checker import check as check
    from mines.puzzle.generate import generate as generate
    from mines.puzzle.generate import generate_pencil as generate_pencil
    from mines.puzzle.grade import Grade as Grade
    from mines.puzzle.grade import grade as grade
    from mines.puzzle.pencil import solutions as solutions
    from mines.puzzle.verify import Verdict as Verdict
    from mines.puzzle.verify import verify as verify
    from mines.sparse.index import SparseIndex as SparseIndex
    from mines.sparse.queries import reveal_counts as reveal_counts
else:
    __all__ = sorted(name for names in _HOMES.values() for name in names.split())

    def __getattr__(name: str) -> object:
        for module, names in _HOMES.items():
            if name in names.split():
                value = globals()[name] = getattr(_import_module(f"mines.{module}"), name)
                return value
        raise AttributeError(f"module 'mines' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return __all__
