"""Making a layout no-guess by moving mines wherever play sticks."""

from collections.abc import Callable
from random import Random

from mines.bits import Bits, bits_of, indices
from mines.board.grid import Grid
from mines.deadline import Deadline

Advance = Callable[[Bits, Bits, Bits, Bits], tuple[Bits, Bits]]
"""From mines, hidden safe cells, unproven mines and changed cells, to new hidden and unproven."""

_CELLS_PER_SITE = 25  # a long frontier is mended in several places at once
_PATIENCE = 6  # repairs that decide no cell, before a cramped corner is given more room
_PASSES = 40
_PUSH_A_FAILURE = 0.5  # for each layout that was given up
_PASSES_A_NUDGE, _PUSH_A_NUDGE = 10, 0.25  # for a layout that will not settle
_DENSE, _PUSH_A_DENSITY = 0.4, 10  # one move for each tenth of density past this
_EXCESS_A_MOVE = 4  # surplus mines ahead that are worth one move
_MOST_LEAN, _MOST_RANDOM_LEAN = 1.5, 3  # moves
_CHOICES = 3  # clues looked at for each site; the one that needs fewest moves is taken


def repaired(
    grid: Grid,
    mines: Bits,
    start: int,
    advance: Advance,
    failures: int,
    rng: Random,
    deadline: Deadline,
) -> Bits | None:
    """A layout with as many mines that `advance` solves from `start`. None if this one is hopeless.

    Moving a mine can spoil a deduction already made, so the board is played again from the start
    until one whole pass needs no repair.
    """
    fixed = grid.grow(1 << start)
    density = mines.bit_count() / ((grid.full ^ fixed).bit_count() or 1)
    for passes in range(_PASSES):
        push = _push(failures, passes, density)
        hidden, unproven = advance(mines, grid.full ^ mines ^ 1 << start, mines, 1 << start)
        if not hidden:
            return mines
        fewest, idle = grid.size, 0
        while hidden:
            deadline.check()
            left = (hidden | unproven).bit_count()
            fewest, idle = min(fewest, left), 0 if left < fewest else idle + 1
            if idle > 2 * _PATIENCE:
                return None
            flips = _mend(
                grid, mines, hidden, unproven, fixed, density, push, rng, idle > _PATIENCE
            )
            mines ^= flips
            undecided = hidden | unproven | flips & ~mines
            if flips & ~undecided:  # a mine has gone under a cell that was open
                break
            hidden, unproven = advance(mines, undecided & ~mines, undecided & mines, flips)
    return None


def _push(failures: int, passes: int, density: float) -> float:
    """How many extra moves it is worth to clear a clue's cells rather than fill them.

    Clearing pushes mines ahead of the play, and the densest and thinnest boards are no-guess only
    with their mines packed so. It biases the board, so it starts at 0 and grows only with need.
    """
    for_failing = failures * _PUSH_A_FAILURE + passes // _PASSES_A_NUDGE * _PUSH_A_NUDGE
    return for_failing + max(density - _DENSE, 0) * _PUSH_A_DENSITY


def _mend(
    grid: Grid,
    mines: Bits,
    hidden: Bits,
    unproven: Bits,
    fixed: Bits,
    density: float,
    push: float,
    rng: Random,
    anywhere: bool,
) -> Bits:
    """Cells to flip so that play can go on, with the number of mines kept.

    Mines are traded with the unexplored part if it can, unless they may go `anywhere`.
    """
    opened, undecided = grid.full ^ mines ^ hidden, hidden | unproven
    front = grid.grow(opened)
    inland = undecided & ~front
    if clues := indices(opened & grid.grow(hidden)):
        # Clearing pushes mines ahead and filling pulls them back, so lean towards whichever keeps
        # the unexplored part as dense as the whole. Otherwise the far corner gets packed.
        excess = (unproven.bit_count() - density * undecided.bit_count()) / _EXCESS_A_MOVE
        lean = max(min(excess, _MOST_LEAN), -_MOST_LEAN)
        if anywhere:
            lean = rng.uniform(-_MOST_RANDOM_LEAN, _MOST_RANDOM_LEAN)
        flips = _settling(grid, clues, hidden, unproven, lean - push, rng)
        settled = grid.grow(flips)
    else:
        # Proved mines wall the rest in, so take one out of the wall.
        wall = mines & front & ~fixed
        flips = settled = _some(
            wall & grid.grow(hidden) or wall & grid.grow(undecided) or wall, 1, rng
        )

    owed = (flips & mines).bit_count() - (flips & ~mines).bit_count()
    donors = (grid.full ^ mines if owed > 0 else mines) & ~flips & ~fixed
    for source in [grid.full] if anywhere else [inland & ~settled, undecided & ~settled, grid.full]:
        taken = _some(donors & source & ~flips, abs(owed), rng)
        flips |= taken
        owed += taken.bit_count() * (-1 if owed > 0 else 1)
    return 0 if owed else flips


def _settling(
    grid: Grid, clues: list[int], hidden: Bits, unproven: Bits, lean: float, rng: Random
) -> Bits:
    """Flips that leave some clues' undecided cells all safe or all mines."""
    is_hidden, is_unproven = grid.flags(hidden), grid.flags(unproven)
    flips: list[int] = []
    busy: set[int] = set()
    for _ in range(1 + len(clues) // _CELLS_PER_SITE):
        options: list[tuple[float, list[int], list[int]]] = []
        for at in rng.choices(clues, k=_CHOICES):
            block = [at + d for d in grid.around]
            if busy.isdisjoint(block):
                clear = [cell for cell in block if is_unproven[cell]]
                fill = [cell for cell in block if is_hidden[cell]]
                options += (len(clear) + lean, clear, block), (len(fill) - lean, fill, block)
        if options:
            _, cells, block = min(options, key=lambda option: option[0])
            flips += cells
            busy.update(block)
    return bits_of(flips)


def _some(bits: Bits, count: int, rng: Random) -> Bits:
    """`count` of these cells at random, or all of them if there are fewer."""
    cells = indices(bits) if count else []
    return bits_of(rng.sample(cells, min(count, len(cells))))
