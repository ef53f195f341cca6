"""A player for CheckiO's Minesweeper mission."""

from collections.abc import Iterable, Iterator

from mines.bits import indices
from mines.board.position import HIDDEN, Position
from mines.bot.move import best_guess
from mines.constraints.engine import Engine
from mines.constraints.entail import forced_cells
from mines.constraints.system import Impossible, System
from mines.constraints.tactics import Worksheet, one_clue
from mines.errors import InvalidInput
from mines.solve.probabilities import DEFAULT_TIMEOUT
from mines.solve.seam import blaming, system_of


def checkio(field: Iterable[Iterable[int]]) -> list[bool | int]:
    """Return `[is_mine, row, col]` for a field of -1 (hidden), 9 (a marked mine) and clues.

    The move is the first cell in reading order that the cheapest tactic decides. A contradiction
    elsewhere on the field goes unseen; `deduce` is what checks a whole position. With nothing
    forced it opens (0, 0), which CheckiO promises is safe, and after that it guesses.
    """
    position = Position.from_field(field)
    system, engine = system_of(position), Engine.of("pysat", DEFAULT_TIMEOUT)
    if not system.hidden:
        raise InvalidInput("there is no move to make: no cell is hidden")
    with blaming(position, engine):
        for safe, mines in _forced_by_each_tactic(system, engine):
            if safe or mines:
                at = min(safe | mines)
                if at in safe and at in mines:
                    raise Impossible
                return [at in mines, *position.grid.cell(at)]
    if position.codes[0] == HIDDEN:
        return [False, 0, 0]
    return [False, *best_guess(position, engine).cell]


def _forced_by_each_tactic(system: System, engine: Engine) -> Iterator[tuple[set[int], set[int]]]:
    """The safe cells and the mines that follow from one clue, from two, and then from a search."""
    safe, mines = set[int](), set[int]()
    for clue in system.clues:
        if (is_mine := one_clue(len(clue.cells), clue.mines)) is not None:
            (mines if is_mine else safe).update(clue.cells)
    yield safe, mines
    sheet = Worksheet(system._replace(clues=[c for c in system.clues if not c.is_broken]))
    for slot in range(len(sheet.given)):
        for _, (more_safe, more_mines) in sheet.fruitful_pairs(slot):
            safe.update(more_safe)
            mines.update(more_mines)
    yield safe, mines
    forced = forced_cells(system, engine)
    yield set(indices(forced.safe)), set(indices(forced.mines))
