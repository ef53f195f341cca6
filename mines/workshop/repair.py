"""Making a layout no-guess by moving mines wherever play sticks."""

from collections.abc import Callable
from random import Random

from mines.bits import Bits, bits_of, indices
from mines.board.grid import Grid
from mines.constraints.engine import Engine
from mines.puzzle.perfect_play import Play

Advance = Callable[[Play, Bits], None]
"""Plays on as far as it can, after a change to these cells."""

_CELLS_PER_SITE = 25  # a long frontier is mended in several places at once
_PATIENCE = 6  # repairs that decide no cell, before a cramped corner is given more room
_PASSES = 40
_PUSH_A_FAILURE = 0.5  # for each layout that was given up
_PASSES_A_NUDGE, _PUSH_A_NUDGE = 10, 0.25  # for a layout that will not settle
_DENSE, _PUSH_A_DENSITY = 0.4, 10  # one move for each tenth of density past this
_EXCESS_A_MOVE = 4  # surplus mines ahead that are worth one move
_MOST_LEAN, _MOST_RANDOM_LEAN = 1.5, 3  # moves
_CHOICES = 3  # clues looked at for each site; the one that needs fewest moves is taken


class Repair:
    """Makes layouts that `advance` solves from the `start`, each with as many mines as before."""

    def __init__(
        self, grid: Grid, start: Bits, advance: Advance, rng: Random, engine: Engine
    ) -> None:
        self._grid, self._start, self._fixed = grid, start, grid.grow(start)
        self._advance, self._rng, self._engine = advance, rng, engine
        self._failures = 0

    def of(self, given: Bits) -> Bits:
        """The mines after repair, or as they were given if this layout is hopeless.

        Moving a mine can spoil a deduction already made, so the board is played again from the
        start until one whole pass needs no repair.
        """
        grid, mines, idle = self._grid, given, 0
        self._density = mines.bit_count() / ((grid.full ^ self._fixed).bit_count() or 1)
        for passes in range(_PASSES):
            play = self._played(mines, undecided=grid.full ^ self._start, changed=self._start)
            if not play.hidden:
                return mines
            fewest, idle = grid.size, 0
            while play.hidden:
                undecided = play.hidden | play.unproven
                idle = 0 if undecided.bit_count() < fewest else idle + 1
                fewest = min(fewest, undecided.bit_count())
                if idle > 2 * _PATIENCE:
                    break
                flips = self._mend(play, self._push(passes), anywhere=idle > _PATIENCE)
                mines ^= flips
                undecided |= flips & ~mines
                if flips & ~undecided:  # a mine has gone under a cell that was open
                    break
                play = self._played(mines, undecided, changed=flips)
            if idle > 2 * _PATIENCE:
                break
        self._failures += 1
        return given

    def _played(self, mines: Bits, undecided: Bits, changed: Bits) -> Play:
        play = Play(self._grid, mines, self._engine, use_total=False)
        play.hidden, play.unproven = undecided & ~mines, undecided & mines
        self._advance(play, changed)
        return play

    def _push(self, passes: int) -> float:
        """How many extra moves it is worth to clear a clue's cells rather than fill them.

        Clearing pushes mines ahead of the play, and the densest and thinnest boards are no-guess
        only with their mines packed so. It biases the board, so it grows from 0 only with need.
        """
        for_failing = self._failures * _PUSH_A_FAILURE + passes // _PASSES_A_NUDGE * _PUSH_A_NUDGE
        return for_failing + max(self._density - _DENSE, 0) * _PUSH_A_DENSITY

    def _mend(self, play: Play, push: float, anywhere: bool) -> Bits:
        """Cells to flip so that play can go on, with the number of mines kept.

        Mines are traded with the unexplored part if it can, unless they may go `anywhere`.
        """
        grid, mines, hidden = self._grid, play.mines, play.hidden
        opened, undecided = play.safe ^ hidden, hidden | play.unproven
        front = grid.grow(opened)
        if clues := indices(opened & grid.grow(hidden)):
            # Clearing pushes mines ahead and filling pulls them back, so lean towards whichever
            # keeps the unexplored part as dense as the whole. Otherwise the far corner gets packed.
            excess = play.unproven.bit_count() - self._density * undecided.bit_count()
            lean = max(min(excess / _EXCESS_A_MOVE, _MOST_LEAN), -_MOST_LEAN)
            if anywhere:
                lean = self._rng.uniform(-_MOST_RANDOM_LEAN, _MOST_RANDOM_LEAN)
            flips = self._settling(play, clues, lean - push)
            spare = undecided & ~grid.grow(flips)
        else:
            # Proved mines wall the rest in, so take one out of the wall.
            wall = mines & front & ~self._fixed
            flips = self._some(wall & grid.grow(hidden) or wall & grid.grow(undecided) or wall, 1)
            spare = undecided & ~flips

        owed = (flips & mines).bit_count() - (flips & ~mines).bit_count()
        donors, count = (play.safe if owed > 0 else mines) & ~self._fixed, abs(owed)
        for source in [grid.full] if anywhere else [spare & ~front, spare, grid.full]:
            taken = self._some(donors & source & ~flips, count)
            flips, count = flips | taken, count - taken.bit_count()
        return 0 if count else flips

    def _settling(self, play: Play, clues: list[int], lean: float) -> Bits:
        """Flips that leave some clues' undecided cells all safe or all mines."""
        is_hidden, is_unproven = self._grid.flags(play.hidden), self._grid.flags(play.unproven)
        flips: list[int] = []
        busy: set[int] = set()
        for _ in range(1 + len(clues) // _CELLS_PER_SITE):
            options: list[tuple[float, list[int], list[int]]] = []
            for at in self._rng.choices(clues, k=_CHOICES):
                block = [at + d for d in self._grid.around]
                if busy.isdisjoint(block):
                    clear = [cell for cell in block if is_unproven[cell]]
                    fill = [cell for cell in block if is_hidden[cell]]
                    options += (len(clear) + lean, clear, block), (len(fill) - lean, fill, block)
            if options:
                _, cells, block = min(options, key=lambda option: option[0])
                flips += cells
                busy.update(block)
        return bits_of(flips)

    def _some(self, bits: Bits, count: int) -> Bits:
        """`count` of these cells at random, or all of them if there are fewer."""
        cells = indices(bits) if count else []
        return bits_of(self._rng.sample(cells, min(count, len(cells))))
