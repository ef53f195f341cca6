"""A user's own rule, from a function of a small window. It is tabulated, and is then only a table.

Row n of a table is the arrangement in which each of n's bits says whether a cell is a mine.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence, Set
from functools import cached_property, lru_cache
from inspect import getdoc
from itertools import compress
from operator import index
from typing import Any, ClassVar, TypeVar

from mines.bits import Bits, bits_of
from mines.board.cells import as_int, as_list, brief
from mines.board.rule import MAX_WINDOW, BoardRule, Demand, NumberKind, Reading, Site
from mines.board.shape import Shape
from mines.constraints.parts.table import tabulated
from mines.constraints.system import Clue
from mines.deadline import paced
from mines.errors import InvalidInput
from mines.rules.squares import Offsets, OnSquares, around, at_offsets, placed

Function = TypeVar("Function", bound=Callable[..., Any])

_OWN_CELL = 0, 0


def board_rule(name: str, window: Iterable[Sequence[int]]) -> Callable[[Function], Function]:
    """A decorator that makes a board rule. The function's docstring is the rule in words.

    The function gets a tuple with a bool for each (row, col) offset of the `window`, True for a
    mine, at each place where the window is wholly on the board. It says whether that is allowed.
    """
    return _decorator(LocalBoardRule, name, window)


def number_rule(name: str, around: Iterable[Sequence[int]]) -> Callable[[Function], Function]:
    """A decorator that makes a kind of number. The function's docstring is the rule in words.

    The function gets a tuple with an item for each (row, col) offset `around` a safe cell: True for
    a mine, False for a safe cell, and None off the board. It returns the int that the cell shows.
    """
    return _decorator(LocalNumber, name, around)


class _Local(OnSquares):
    window: ClassVar[Offsets]
    function: ClassVar[Callable[..., Any]]

    def _call(self, cells: tuple[bool | None, ...], convert: Callable[[Any], Any]) -> Any:
        try:
            return convert(type(self).function(cells))
        except Exception as error:
            cause = f"{type(error).__name__}: {error}"
            raise InvalidInput(f"the {self.name} rule failed on {cells}: {cause}") from error


class LocalBoardRule(_Local, BoardRule):
    @cached_property
    def allowed(self) -> frozenset[Bits]:
        """The rows that the function allows. Column n is offset n of the window."""
        columns = range(len(self.window))
        return frozenset(
            row
            for row in paced(range(1 << len(columns)))
            if self._call(tuple([bool(row >> n & 1) for n in columns]), _as_verdict)
        )

    def holds(self, shape: Shape, mines: Set[int]) -> bool:
        return all(_row(cells, mines) in self.allowed for cells in placed(shape, self.window))

    def demands(self, shape: Shape) -> Iterator[Demand]:
        for cells in paced(placed(shape, self.window)):
            (row, col), (down, right) = shape.cell(cells[0]), self.window[0]
            words = f"the window at {(row - down, col - right)}"
            yield Demand(self.name, words, cells, (tabulated(cells, self.allowed),))


class LocalNumber(_Local, NumberKind):
    has_a_choice = False

    def cells(self, shape: Shape, at: int) -> Sequence[int]:
        return around(shape, at, self.others)

    def shows(self, site: Site, mines: Set[int]) -> list[Reading]:
        numbers = self.numbers(self.on_board(site.shape, site.name))
        return [Reading(numbers[_row(site.cells, mines)], kind=self.name)]

    def clue(self, site: Site, reading: Reading) -> Clue:
        rows = _rows_showing(self, self.on_board(site.shape, site.name), reading.number)
        return Clue(site.name, site.cells, None, (tabulated(site.cells, rows),))

    @property
    def others(self) -> Offsets:
        """The window without the number's own cell, which is always safe."""
        return tuple(offset for offset in self.window if offset != _OWN_CELL)

    def on_board(self, shape: Shape, at: int) -> tuple[bool, ...]:
        """Which of the `others` are cells, for the number at this one."""
        return tuple([other is not None for other in at_offsets(shape, at, self.others)])

    def numbers(self, on_board: tuple[bool, ...]) -> list[int]:
        """What each row shows. The columns are those of the `others` that are `on_board`."""
        if on_board not in self._numbers:
            self._numbers[on_board] = list(self._tabulate(on_board))
        return self._numbers[on_board]

    @cached_property
    def _numbers(self) -> dict[tuple[bool, ...], list[int]]:
        return {}

    def _tabulate(self, on_board: tuple[bool, ...]) -> Iterator[int]:
        columns = list(compress(self.others, on_board))
        for row in paced(range(1 << len(columns))):
            seen = {offset: bool(row >> n & 1) for n, offset in enumerate(columns)}
            yield self._call(tuple(map((seen | {_OWN_CELL: False}).get, self.window)), _as_number)


def _decorator(base: type[_Local], name: str, window: object) -> Callable[[Function], Function]:
    offsets = _as_offsets(window, f"the window of the {name} rule")

    def register(function: Function) -> Function:
        summary = (getdoc(function) or f"The {name} rule applies.").partition("\n\n")[0]
        words = " ".join(summary.split())
        members = {"name": name, "words": words, "window": offsets, "function": function}
        # The rule belongs to the user's module, which is where a worker process will look for it.
        type(base.__name__, (base,), members | {"__module__": function.__module__})
        return function

    return register


def _as_offsets(window: object, what: str) -> Offsets:
    offsets = []
    for item in as_list(window, what):
        if len(pair := as_list(item, f"an offset in {what}")) != 2:
            raise InvalidInput(f"an offset in {what} is (row, col), not {brief(item)}")
        down, right = (as_int(step, f"an offset in {what}") for step in pair)
        offsets.append((down, right))
    if not 0 < len(offsets) <= MAX_WINDOW:
        raise InvalidInput(f"{what} has {len(offsets)} cells, and the limit is 1 to {MAX_WINDOW}")
    if len(set(offsets)) < len(offsets):
        raise InvalidInput(f"{what} lists an offset twice")
    return tuple(offsets)


def _as_verdict(value: object) -> bool:
    """A function that forgets to return would otherwise ban everything."""
    if value is None:
        raise TypeError("it must return True or False, not None")
    return bool(value)


def _as_number(value: Any) -> int:
    return int(index(value))


def _row(cells: Sequence[int], mines: Set[int]) -> Bits:
    return bits_of([column for column, cell in enumerate(cells) if cell in mines])


@lru_cache(maxsize=1024)
def _rows_showing(kind: LocalNumber, on_board: tuple[bool, ...], number: int) -> frozenset[Bits]:
    return frozenset(row for row, shown in enumerate(kind.numbers(on_board)) if shown == number)
