"""Random layouts that fit a position."""

from collections.abc import Iterable
from fractions import Fraction
from random import Random

from mines.backends.registry import DEFAULT_BACKEND
from mines.bits import Bits, bits_of
from mines.board.boards import Board, completing, with_random_lows
from mines.board.cells import as_count, as_list
from mines.board.layout import layout_with
from mines.board.level import Level
from mines.board.placing import Seed, rng_for
from mines.board.position import MINE, UNNUMBERED, Position
from mines.board.shape import AnyCell, label
from mines.constraints.engine import Engine
from mines.constraints.sampler import Sampler
from mines.errors import Contradiction
from mines.solve.probabilities import DEFAULT_DENSITY, DEFAULT_TIMEOUT, as_density, simplified
from mines.solve.seam import blaming, engine_for, view_within
from mines.words import listing


def sample(
    position: Position | Level,
    *,
    count: int = 1,
    safe: Iterable[AnyCell] = (),
    mines: Iterable[AnyCell] = (),
    seed: Seed = None,
    density: float | Fraction = DEFAULT_DENSITY,
    timeout: float | None = DEFAULT_TIMEOUT,
) -> list[Board]:
    """Draw `count` boards that fit, independently, in which `safe` are safe and `mines` are mines.

    Given the total, every such layout is exactly as likely as any other. Without it, each cell is
    a mine with chance `density` before the clues are seen. A plain position gives Layouts, and any
    other, or a level, gives Levels that start as it. Raises Contradiction if no layout fits, and
    Timeout past the time or memory budget.
    """
    count = as_count(count, "the number of samples")
    samples = Samples(position, safe, mines, seed, density, timeout)
    return [samples.draw() for _ in range(count)]


class Samples:
    """The arguments of `sample`, checked and counted. `deadline` is for the count and the draws."""

    def __init__(
        self,
        position: Position | Level,
        safe: Iterable[AnyCell],
        mines: Iterable[AnyCell],
        seed: Seed,
        density: float | Fraction,
        timeout: float | None,
    ) -> None:
        prior, engine = as_density(density), engine_for(position, DEFAULT_BACKEND, timeout)
        self._view, self.deadline = view_within(position, engine), engine.deadline
        self._gives_layouts = self._view.is_plain and not isinstance(position, Level)
        shape = self._view.plan.shape
        self._rng = rng_for(seed, shape.size)
        as_safe, as_mines = (
            bits_of([shape.find(cell, f"one of the {what}") for cell in as_list(cells, what)])
            for cells, what in ((safe, "safe cells"), (mines, "mines"))
        )
        self._fits = Fits(self._view, engine, prior, safe=as_safe, mines=as_mines)

    def draw(self) -> Board:
        self.deadline.check()
        view = self._view
        with self.deadline.watching():
            mines = self._fits.draw(self._rng)
            if self._gives_layouts:
                return layout_with(view.grid, mines)
            return with_random_lows(completing(view, mines), ~view.decided_bits, self._rng)


class Fits:
    """The layouts that fit a view, in which these cells are `safe` and those are `mines`.

    Making one raises Contradiction or Timeout.
    """

    def __init__(
        self, view: Position, engine: Engine, density: Fraction, safe: Bits = 0, mines: Bits = 0
    ) -> None:
        known, decided, cells = view.cells_with(MINE), view.decided_bits, view.plan.shape.cells
        if clash := safe & (mines | known) | mines & decided & ~known:
            raise Contradiction(supposing=_in_words(cells(safe & clash), cells(mines & clash)))
        as_safe, as_mines = cells(safe & ~decided), cells(mines & ~decided)
        supposed = view.marked(as_safe, UNNUMBERED).marked(as_mines, MINE) if safe | mines else view
        with blaming(supposed, engine, supposing=_in_words(as_safe, as_mines)):
            forced, system = simplified(supposed, engine)
            self._sampler = Sampler(system, density, engine.deadline)
        self._certain = known | mines | forced.mines

    def draw(self, rng: Random) -> Bits:
        """Every mine of one layout, the known ones too. It keeps to the watched deadline."""
        return self._certain | bits_of(self._sampler.draw(rng))


def _in_words(safe: list[AnyCell], mines: list[AnyCell]) -> str:
    demands = (safe, "safe"), (mines, "mined")
    return " and ".join(f"{listing(map(label, cells))} {word}" for cells, word in demands if cells)
