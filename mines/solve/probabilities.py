"""Each hidden cell's exact chance of being a mine."""

from collections.abc import Callable
from fractions import Fraction
from itertools import chain, repeat
from math import nextafter
from typing import Any, Literal, TypeVar, overload

from mines.backends.registry import DEFAULT_BACKEND
from mines.bits import bits_of, indices
from mines.board.cells import brief
from mines.board.drawable import Drawable
from mines.board.level import Level
from mines.board.position import Position
from mines.board.shape import AnyCell
from mines.constraints.engine import Engine
from mines.constraints.entail import forced_cells
from mines.constraints.system import Forced, System, components_of
from mines.constraints.tactics import apply_tactics
from mines.constraints.weigh import Odds, odds_of
from mines.deadline import paced
from mines.errors import InvalidInput
from mines.solve.seam import blaming, easy_moves, engine_for, view_within

DEFAULT_DENSITY = Fraction(1, 5)
DEFAULT_TIMEOUT = 60.0

# Past this many clues, the cells that only a solver finds are worth removing before the count.
_LARGE_COMPONENT = 60

Chance = TypeVar("Chance", float, Fraction)


class Chances(dict[AnyCell, Chance], Drawable):
    """A dict from each hidden cell to its chance of being a mine."""

    _position: Position
    _odds: Odds

    @property
    def layouts(self) -> int:
        """How many layouts fit the position."""
        return self._odds.layouts()


@overload
def probabilities(
    position: Position | Level,
    *,
    exact: Literal[False] = False,
    density: float | Fraction = DEFAULT_DENSITY,
    timeout: float | None = DEFAULT_TIMEOUT,
) -> Chances[float]: ...
@overload
def probabilities(
    position: Position | Level,
    *,
    exact: Literal[True],
    density: float | Fraction = DEFAULT_DENSITY,
    timeout: float | None = DEFAULT_TIMEOUT,
) -> Chances[Fraction]: ...
def probabilities(
    position: Position | Level,
    *,
    exact: bool = False,
    density: float | Fraction = DEFAULT_DENSITY,
    timeout: float | None = DEFAULT_TIMEOUT,
) -> Chances[float] | Chances[Fraction]:
    """Every layout that fits the clues and the total is equally likely.

    With no total, each cell is a mine with chance `density` before the clues are seen. Floats are
    the exact ratios, rounded, and are 0 or 1 only for forced cells; `exact=True` gives Fractions.
    Raises Timeout past the time or memory budget, and Contradiction if no layout fits.
    """
    prior, engine = as_density(density), engine_for(position, DEFAULT_BACKEND, timeout)
    return chances_with(view_within(position, engine), engine, prior, exact)


def chances_with(
    position: Position, engine: Engine, prior: Fraction, exact: bool = False
) -> "Chances[Any]":
    ratio: Callable[[int, int], Any] = Fraction if exact else as_float
    shape = position.plan.shape
    chances: Chances[Any] = Chances()
    with blaming(position, engine):
        (safe, mines), system = simplified(position, engine)
        odds = odds_of(system, engine.deadline, prior)
        # Every hidden cell goes in first, so that the keys are in reading order.
        hidden = system.hidden | safe | mines
        for bits, share in (hidden, odds.free_chance), (safe, (0, 1)), (mines, (1, 1)):
            chances.update(zip(paced(shape.cells(bits)), repeat(ratio(*share))))
        for cells, mine, whole in odds.chances():
            engine.deadline.check()
            chance = ratio(mine, whole)
            for at in paced(cells):
                chances[shape.cell(at)] = chance
    chances._position, chances._odds = position, odds
    return chances


def simplified(position: Position, engine: Engine) -> tuple[Forced, System]:
    """Take out forced cells, which shrinks and splits what must be counted."""
    easy, system = easy_moves(position)
    safe, mines, system = apply_tactics(system, engine.deadline, pairs=False)
    easy = easy.joined(Forced(bits_of(safe), bits_of(mines)))
    if len(system.clues) <= _LARGE_COMPONENT:
        return easy, system
    large = (clues for clues in components_of(system.clues) if len(clues) > _LARGE_COMPONENT)
    forced = forced_cells(System(list(chain(*large)), system.hidden, None), engine)
    return easy.joined(forced), system.without({*indices(forced.safe)}, {*indices(forced.mines)})


def as_float(mine: int, whole: int) -> float:
    """The ratio, kept off 0 and 1 unless it is exactly that."""
    chance = mine / whole
    return nextafter(chance, 0.5) if chance in (0, 1) and 0 < mine < whole else chance


def as_density(value: object) -> Fraction:
    """A float stands for the decimal that it prints as, so that 0.2 is one fifth."""
    if not (isinstance(value, float | Fraction) and 0 < value < 1):
        raise InvalidInput(f"density must be a number between 0 and 1, not {brief(value)}")
    return Fraction(str(value))
