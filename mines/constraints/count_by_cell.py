"""Counting the layouts of a component whose parts are no equations, such as a connection.

The cells are decided one at a time. A state is what is left of the parts that have been begun, so
all the ways of reaching one state have the same future. That needs nothing of a part but
`narrowed`. The cost follows the number of states, which is exponential in the width of the front
between the decided cells and the others.

As in `count.py`, a number of ways is a polynomial in the number of mines, packed into one int.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

from mines.bits import first, indices
from mines.constraints.count import Tally
from mines.constraints.parts import Connection, Equal, Part, Patterns, Sum
from mines.constraints.system import Clue, Impossible, cells_of
from mines.deadline import look, paced

_DEAD = -1  # in place of a part that is broken, and of the state that would have it
_IS_MET = -2  # in place of a part that can no longer be broken

_State = frozenset[int]
"""The parts that have been begun and are not yet met, each as it stands, by its number."""

_Layer = list[tuple[int, int]]
"""For each state before a cell, the state after it if it is safe, and if it is a mine."""


class Layers(NamedTuple):
    """The cells in the order in which they are decided, and a layer for each.

    `futures[n]` has the ways to go on from each state that comes before cell n. Each coefficient
    takes `width` bits.
    """

    order: list[int]
    layers: list[_Layer]
    futures: list[list[int]]
    width: int


def layers_of(clues: Sequence[Clue]) -> Layers:
    """Raises Impossible, or Timeout when the watched deadline says so."""
    parts = [part for clue in clues for part in clue.parts]
    parts += [Sum.of(clue.cells, [clue.mines]) for clue in clues if clue.mines is not None]
    if any(part.is_broken for part in parts):
        raise Impossible(clues[0].name)
    order = _narrowest_order(sorted(cells_of(clues)), parts)
    layers = list(_Parts(parts).layers(order))
    width = len(order) + 1  # a coefficient is at most 2 ** cells
    futures = _futures(layers, width)
    if not futures[0][0]:
        raise Impossible(clues[0].name)
    return Layers(order, layers, futures, width)


def tally_by_cell(clues: Sequence[Clue]) -> Tally:
    """Raises Impossible, or Timeout when the watched deadline says so."""
    order, layers, futures, width = layers_of(clues)
    ways = futures[0][0]
    least = first(ways) // width
    shifts, coefficient = range(least * width, ways.bit_length(), width), (1 << width) - 1

    def unpacked(polynomial: int) -> list[int]:
        return [polynomial >> shift & coefficient for shift in shifts]

    shares = map(unpacked, _shares(layers, futures, width))
    return Tally(least, unpacked(ways), [([at], n) for at, n in zip(order, shares, strict=True)])


class _Parts:
    """Numbers each part as it comes to stand, so that a state is a set of ints."""

    def __init__(self, parts: Iterable[Part]) -> None:
        self._parts: list[Part] = []
        self._numbers: dict[Part, int] = {}
        self._unbegun = {self._number(part) for part in parts if part.cells}

    def layers(self, order: list[int]) -> Iterator[_Layer]:
        states, undecided = [_State()], set(order)
        beginning = defaultdict(list)
        places = {cell: place for place, cell in enumerate(order)}
        for number in self._unbegun:
            beginning[min(self._parts[number].cells, key=places.__getitem__)].append(number)
        for cell in order:
            undecided.remove(cell)
            live = set[int]().union(*paced(states))
            own = _State([number for number in paced(live) if cell in self._parts[number].cells])
            states, layer = self._step(states, own, _State(beginning[cell]), cell, undecided)
            yield layer

    def _step(
        self, states: list[_State], own: _State, begun: _State, cell: int, undecided: set[int]
    ) -> tuple[list[_State], _Layer]:
        """`own` are the parts of any state that have the cell, and it begins those in `begun`."""
        following: dict[_State, int] = {}
        outcomes: dict[_State, list[_State | None]] = {}
        rests = [
            {number: self._rest(number, undecided, mines) for number in paced(own | begun)}
            for mines in ((), (cell,))
        ]
        layer = []
        for state in paced(states):
            if (touched := state & own) not in outcomes:
                lefts = (_State([rest[number] for number in touched | begun]) for rest in rests)
                outcomes[touched] = [None if _DEAD in left else left - {_IS_MET} for left in lefts]
            kept = state - touched
            if_safe, if_mine = (
                _DEAD if left is None else following.setdefault(kept | left, len(following))
                for left in outcomes[touched]
            )
            layer.append((if_safe, if_mine))
        return list(following), layer

    def _rest(self, number: int, undecided: set[int], mines: tuple[int, ...]) -> int:
        rest = self._parts[number].narrowed(undecided, mines, None)
        return _IS_MET if rest is None else _DEAD if rest.is_broken else self._number(rest)

    def _number(self, part: Part) -> int:
        number = self._numbers.setdefault(part, len(self._parts))
        if number == len(self._parts):
            self._parts.append(part)
        return number


def _futures(layers: list[_Layer], width: int) -> list[list[int]]:
    """For each state of each layer, the ways to decide the cells that are left.

    Each list ends with a 0, which is what `_DEAD` looks up.
    """
    futures = [[1, 0]]
    for layer in reversed(layers):
        look()
        after = futures[-1]
        futures.append([*[after[safe] + (after[mine] << width) for safe, mine in paced(layer)], 0])
    return futures[::-1]


def _shares(layers: list[_Layer], futures: list[list[int]], width: int) -> Iterator[int]:
    """For each cell, the ways in which it is a mine: each past times the future that follows."""
    pasts = {0: 1}
    for layer, after in zip(layers, futures[1:], strict=True):
        look()
        by_mine: defaultdict[int, int] = defaultdict(int)
        by_safe: defaultdict[int, int] = defaultdict(int)
        for state, ways in paced(pasts.items()):
            safe, mine = layer[state]
            if after[safe]:
                by_safe[safe] += ways
            if after[mine]:
                by_mine[mine] += ways << width
        yield sum([ways * after[state] for state, ways in paced(by_mine.items())])
        for state, ways in by_mine.items():
            by_safe[state] += ways
        pasts = by_safe


def _narrowest_order(cells: list[int], parts: list[Part]) -> list[int]:
    """Rising order suits a whole board, and breadth first suits a long or winding strip of one."""
    tied: dict[int, set[int]] = {cell: {cell} for cell in cells}
    for part in paced(parts):
        for tie in _ties(part):
            for cell in tie:
                tied[cell].update(tie)
    spreading: dict[int, None] = {}
    for start in paced(cells):
        queue = [] if start in spreading else [start]
        spreading[start] = None
        for cell in queue:
            queue += (fresh := sorted(tied[cell].difference(spreading)))
            spreading.update(dict.fromkeys(fresh))

    def cost(order: list[int]) -> int:
        """A cell is on the front from its own turn until that of the last cell tied to it."""
        places, changes = {cell: place for place, cell in enumerate(order)}, [1] * len(order)
        for cell in paced(order):
            changes[max(map(places.__getitem__, tied[cell]))] -= 1
        return sum([1 << front for front in accumulate(changes)])

    return min(cells, list(spreading), key=cost)


def _ties(part: Part) -> Iterable[Sequence[int]]:
    """Sets of cells that are best decided close together."""
    if isinstance(part, Connection):
        own = set(part.cells)
        links = part.links.of
        return ((at, other) for at in part.cells for other in indices(links[at]) if other in own)
    if isinstance(part, Patterns):
        return (list(dict(pattern)) for pattern, _ in part.terms)
    return (cells for cells, _ in part.groups) if isinstance(part, Equal) else [part.cells]
