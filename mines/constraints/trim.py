"""Cutting a reason down to the cells that it needs, where a clue reaches across the board."""

from collections.abc import Collection

from mines.bits import Bits
from mines.constraints.conflict import shrunk
from mines.constraints.engine import Engine
from mines.constraints.entail import is_possible
from mines.constraints.parts import Sum, WidePart
from mines.constraints.steps import Reason
from mines.constraints.system import NAMELESS, Clue, System, cells_of


def is_wide(clue: Clue) -> bool:
    return clue.mines is None and any(isinstance(part, WidePart) for part in clue.parts)


def trimmed(reason: Reason, hidden: Bits, engine: Engine) -> Reason:
    """It decides the same, and no wide clue could ignore one more cell."""
    clues = list(reason.clues)
    for place in [place for place, clue in enumerate(clues) if is_wide(clue)]:
        whole, others = clues[place], [*clues[:place], *clues[place + 1 :]]
        doubt = System([*others, _denial(reason)], hidden, reason.mines_left)
        clues[place] = _only(whole, _needed(whole, doubt, engine))
    return reason._replace(clues=clues)


def _denial(reason: Reason) -> Clue:
    """Some cell is not as the reason has it."""
    cells, signs = (*reason.safe, *reason.mines), [1] * len(reason.safe) + [-1] * len(reason.mines)
    as_it_has_it = -len(reason.mines)
    any_other_sum = range(as_it_has_it + 1, len(reason.safe) + 1)
    return Clue(NAMELESS, cells, None, (Sum.of(cells, any_other_sum, signs),))


def _needed(wide: Clue, doubt: System, engine: Engine) -> list[int]:
    """Cells of a clue that leave the doubt impossible. Those that it speaks of are tried first."""

    def fails(cells: list[int]) -> bool:
        clues = [clue for clue in (*doubt.clues, _only(wide, cells)) if clue.cells or clue.parts]
        return not is_possible(doubt._replace(clues=clues), engine)

    decided, named = set(doubt.clues[-1].cells), cells_of(doubt.clues)
    return shrunk(
        [], sorted(wide.cells, key=lambda at: (at not in decided, at not in named)), fails
    )


def _only(clue: Clue, kept: Collection[int]) -> Clue:
    """The clue with its wide parts ignoring all other cells."""
    others = set(clue.cells).difference(kept)
    weakened = (p.ignoring(others) if isinstance(p, WidePart) else p for p in clue.parts)
    parts = tuple(filter(None, weakened))
    return Clue(clue.name, tuple(sorted({at for part in parts for at in part.cells})), None, parts)
