"""The bot's move."""

from dataclasses import dataclass
from fractions import Fraction
from math import log

from mines.backends.registry import DEFAULT_BACKEND
from mines.board.grid import Grid
from mines.board.level import Level
from mines.board.position import Position
from mines.board.shape import AnyCell, label
from mines.bot import coinflips, endgame
from mines.bot.lookahead import best_of, best_prospect
from mines.bot.outlook import Outlook
from mines.bot.third_move import best_in_three
from mines.constraints.engine import Engine
from mines.errors import InvalidInput
from mines.solve.deduce import deduce_with
from mines.solve.probabilities import (
    DEFAULT_DENSITY,
    DEFAULT_TIMEOUT,
    as_density,
    chances_with,
    simplified,
)
from mines.solve.seam import blaming, engine_for, view_within

_NO_MOVE = "there is no move to make: every safe cell is open"


@dataclass(frozen=True)
class Move:
    """Open `cell`, or mark it if `is_mine`. `risk` is the chance that this loses: 0 if forced."""

    cell: AnyCell
    is_mine: bool
    risk: float
    reason: str


def in_words(move: Move) -> str:
    guess = f"Guess {label(move.cell)}, at a risk of {move.risk:.1%}. " if move.risk else ""
    return guess + move.reason


def best_move(
    position: Position | Level,
    *,
    density: float | Fraction = DEFAULT_DENSITY,
    timeout: float | None = DEFAULT_TIMEOUT,
) -> Move:
    """A forced move if there is one, and otherwise the guess judged likeliest to win the game.

    Safe cells come before mines, and a mine that already has a flag is not named again. `density`
    stands in for an unknown total, as in `probabilities`.
    """
    prior, engine = as_density(density), engine_for(position, DEFAULT_BACKEND, timeout)
    position = view_within(position, engine)
    return forced_move(position, engine) or best_guess(position, engine, prior)


def forced_move(position: Position, engine: Engine) -> Move | None:
    forced, flags = deduce_with(position, engine), position.flags
    if forced.safe:
        return safe_move(min(forced.safe - flags or forced.safe))
    if forced.mines - flags:
        cell = min(forced.mines - flags)
        return Move(cell, is_mine=True, risk=0.0, reason="It is a mine in every layout that fits.")
    return None


def safe_move(cell: AnyCell) -> Move:
    return Move(cell, is_mine=False, risk=0.0, reason="It is safe in every layout that fits.")


def best_guess(position: Position, engine: Engine, density: Fraction = DEFAULT_DENSITY) -> Move:
    """The cell to open in a position where none is forced safe."""
    if not position.is_plain:
        return _safest(position, engine, density)
    with blaming(position, engine):
        system = simplified(position, engine)[1]
        outlook = Outlook(system, density, engine.deadline)
    if mines := outlook.certain_mines():
        outlook = Outlook(system.without(set(), mines), density, engine.deadline)
    if not outlook.system.hidden:
        raise InvalidInput(_NO_MOVE)
    grid = position.grid
    at, reason = _choose(grid, outlook, engine)
    return Move(grid.cell(at), is_mine=False, risk=outlook.risk(at), reason=reason)


def _safest(position: Position, engine: Engine, density: Fraction) -> Move:
    """On a level a cell may turn out to show no number, so there is no looking ahead."""
    chances = chances_with(position, engine, density)
    cell = min(chances, key=chances.__getitem__, default=None)
    if cell is None or chances[cell] == 1:
        raise InvalidInput(_NO_MOVE)
    return Move(cell, is_mine=False, risk=chances[cell], reason="It is as safe as any cell.")


def _choose(grid: Grid, outlook: Outlook, engine: Engine) -> tuple[int, str]:
    system = outlook.system
    # The weight is the number of layouts. Half a layout more allows for rounding in its logarithm.
    few = system.mines is not None and outlook.odds.log_weight < log(endgame.MOST_LAYOUTS + 0.5)
    if few and (best := endgame.best_play(grid, system, engine.deadline)):
        return best.cell, (
            f"With best play it wins {best.wins} of the {best.layouts} layouts that fit, "
            "and no other cell wins more."
        )
    if cells := coinflips.unavoidable(grid, outlook):
        return best_of(grid, outlook, cells), (
            "Nothing can ever tell it from its twin, so the guess is best made now, "
            "while its number can still help."
        )
    safest, boosts = outlook.safest(), coinflips.looming(grid, outlook)
    prospect = best_prospect(grid, outlook, boosts)
    if prospect is None:
        return safest, "It is the safest cell, and no cell's number would tell anything new."
    prospect = best_in_three(grid, outlook, boosts, prospect)
    rank = "It is as safe as any cell"
    if outlook.risk(prospect.cell) > outlook.risk(safest):
        rank = f"{grid.cell(safest)} is safer, at {outlook.risk(safest):.1%}, but this looks better"
    return prospect.cell, (
        f"{rank}: it has a {prospect.progress:.1%} chance of leading to a safe cell, "
        f"and a {prospect.two_moves:.1%} chance of surviving two moves."
    )
