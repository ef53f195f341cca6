"""A player for CheckiO's Minesweeper mission."""

from collections.abc import Iterable, Iterator

from mines.bits import first
from mines.board.position import HIDDEN, Position, codes_of, grid_under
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
        for tactic in _by_one_clue(system), _by_two_clues(system), _by_search(system, engine):
            if verdicts := set(tactic):
                at, is_mine = min(verdicts)
                if (at, not is_mine) in verdicts:
                    raise Impossible
                return [is_mine, *grid_under(position).cell(at)]
    if codes_of(position)[0] == HIDDEN:
        return [False, 0, 0]
    return [False, *best_guess(position, engine).cell]


_Verdicts = Iterator[tuple[int, bool]]


def _by_one_clue(system: System) -> _Verdicts:
    for clue in system.clues:
        if (is_mine := one_clue(len(clue.cells), clue.mines)) is not None:
            yield from ((cell, is_mine) for cell in clue.cells)


def _by_two_clues(system: System) -> _Verdicts:
    sheet = Worksheet(system._replace(clues=[c for c in system.clues if not c.is_broken]))
    for slot in range(len(sheet.given)):
        for _, (safe, mines) in sheet.fruitful_pairs(slot):
            yield from ((cell, False) for cell in safe)
            yield from ((cell, True) for cell in mines)


def _by_search(system: System, engine: Engine) -> _Verdicts:
    for is_mine, cells in zip((False, True), forced_cells(system, engine), strict=True):
        if cells:
            yield first(cells), is_mine
