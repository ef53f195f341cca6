"""Where a layout breaks its board rules, for an author who is still drawing it."""

from collections import Counter
from collections.abc import Iterable, Iterator, Set
from typing import NamedTuple

from mines.board.rule import board_rule_named
from mines.board.shape import Shape
from mines.constraints.parts import Connection, Equal, Part, Patterns


class Breach(NamedTuple):
    """`cells` are the indices to look at: the mines to blame, or the place that lacks one."""

    rule: str
    words: str
    cells: frozenset[int]


def breaches(shape: Shape, mines: Set[int], rules: Iterable[str]) -> Iterator[Breach]:
    """A rule's definition says whether it is broken, and the parts of its demands say where."""
    for rule in map(board_rule_named, rules):
        if not rule.holds(shape, mines):
            parts = (part for demand in rule.demands(shape) for part in demand.parts)
            cells = (at for part in parts if not part.holds(mines) for at in _to_blame(part, mines))
            yield Breach(rule.name, rule.breach(shape, mines), frozenset(cells))


def _to_blame(part: Part, mines: Set[int]) -> Iterable[int]:
    if isinstance(part, Connection):
        return part.strays(mines)
    if isinstance(part, Equal):
        groups = {cells: sum(at in mines for at in cells) for cells, _ in part.groups}
        [(usual, _)] = Counter(groups.values()).most_common(1)
        odd = (cells for cells, count in groups.items() if count != usual)
        return [at for cells in odd for at in _mines_among(cells, mines)]
    if isinstance(part, Patterns):
        # Either some patterns occur too often, or a mine lacks one and is better taken away.
        found = (p for p, _ in part.terms if all((at in mines) == mined for at, mined in p))
        blamed = [at for pattern in found for at, mined in pattern if mined]
        blamed = blamed or [at for at in part.cells if at in mines and part.holds(mines - {at})]
        if blamed:
            return blamed
    return _mines_among(part.cells, mines)


def _mines_among(cells: Iterable[int], mines: Set[int]) -> list[int]:
    """If there is none, the fault is the lack of one, and any of the cells could have it."""
    return [at for at in cells if at in mines] or list(cells)
