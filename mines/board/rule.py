"""What a rule of the game is, and finding one by its name. The rules are in `mines/rules`.

A kind of number says what a cell shows, and a board rule limits where the mines can be. For each,
one method is the definition (`shows`, `holds`) and another is its encoding for the solver (`clue`,
`demands`). A contract test holds the encoding to the definition.
"""

from abc import ABC, abstractmethod
from collections.abc import Collection, Hashable, Iterable, Sequence, Set
from functools import cache
from importlib import import_module
from typing import ClassVar, NamedTuple, NoReturn

from mines.bits import indices
from mines.board.cells import brief
from mines.board.shape import Shape
from mines.constraints.parts import Part, Table
from mines.constraints.system import Clue
from mines.errors import InvalidInput

CLASSIC = "count"
"""The kind of number of the classic game. The shortcuts are for it alone."""

_MOST_TABULATED = 12  # cells, which give 4,096 rows


class Reading(NamedTuple):
    """What a number shows. Its `kind` says what that means, and whether there is a `detail`."""

    number: int
    detail: Hashable = None
    kind: str = CLASSIC

    def __str__(self) -> str:
        return number_kind(self.kind).text(self)


class Site(NamedTuple):
    """Where a number stands, by its clue's name, and the cells that it depends on."""

    shape: Shape
    name: int
    cells: tuple[int, ...]

    @property
    def is_a_cell(self) -> bool:
        """Otherwise it is a count that is told from the start."""
        return self.name < self.shape.size

    def mines_in(self, mines: Set[int]) -> int:
        return sum(map(mines.__contains__, self.cells))


class Demand(NamedTuple):
    """What a board rule asks of one place. Its `words` name it: "the 2x2 block at (3, 4)"."""

    rule: str
    words: str
    cells: tuple[int, ...]
    parts: tuple[Part, ...]

    def holds(self, mines: Set[int]) -> bool:
        return all(part.holds(mines) for part in self.parts)


class Rule(ABC):
    """A subclass that has a `name` can be used under that name."""

    name: ClassVar[str]
    words: ClassVar[str]
    """The rule, as a player is told it."""

    def __init_subclass__(cls) -> None:
        if "name" in vars(cls):
            assert cls.name not in _RULES, f"there is a rule named {cls.name} already"
            _RULES[cls.name] = cls()

    def check_shape(self, shape: Shape) -> None:  # noqa: B027
        """Raise InvalidInput if the rule has no meaning on this shape."""


class NumberKind(Rule):
    """Each default below is the one that assumes least, so a kind that leaves it is still right."""

    is_on_mines: ClassVar[bool] = False
    """Whether it is mines that show it, once they are marked, and not safe cells."""
    extends_classic: ClassVar[bool] = False
    """Whether a safe cell's number is still its classic one. If not, it makes a variant game."""
    has_a_choice: ClassVar[bool] = True
    """Whether the same mines may show in more than one way, so that a level must say which."""
    has_details: ClassVar[bool] = True
    """Whether it may tell more than how many of its cells are mines."""

    def cells(self, shape: Shape, at: int) -> Sequence[int]:
        """The cells that the number at this cell depends on."""
        return shape.near(at)

    @abstractmethod
    def shows(self, site: Site, mines: Set[int]) -> list[Reading]:
        """The one or two things that it may show when these are its mines, lowest first."""

    def clue(self, site: Site, reading: Reading) -> Clue:
        """What a reading says about all of the site's cells. By default, as a table."""
        if len(site.cells) > _MOST_TABULATED:
            raise InvalidInput(f"a {self.name} number may depend on up to {_MOST_TABULATED} cells")
        layouts = ({site.cells[n] for n in indices(row)} for row in range(1 << len(site.cells)))
        rows = frozenset(n for n, mines in enumerate(layouts) if reading in self.shows(site, mines))
        return Clue(site.name, site.cells, None, (Table(site.cells, rows),))

    def check_counts(self, told: Sequence[tuple[Site, Reading]]) -> None:
        """Raise InvalidInput if a level's told counts of this kind are too large to solve."""

    def text(self, reading: Reading) -> str:
        """How it is drawn."""
        return str(reading.number)

    def called(self, reading: Reading, place: str) -> str:
        """How a sentence names it."""
        return f"the {reading} at {place}"

    def condition(self, reading: Reading) -> str:
        """What a sentence adds to its number of mines, where its parts rule something out."""
        return "in a way that fits it"


class BoardRule(Rule):
    @abstractmethod
    def holds(self, shape: Shape, mines: Set[int]) -> bool:
        """Whether a layout obeys the rule."""

    @abstractmethod
    def demands(self, shape: Shape) -> Iterable[Demand]:
        """A layout obeys the rule just if it meets all of these."""


_RULES: dict[str, Rule] = {}


@cache
def every_rule() -> dict[str, Rule]:
    """Ours are imported on the first call. Those that are defined later join the same dict."""
    from pkgutil import iter_modules

    for module in iter_modules(import_module("mines.rules").__path__):
        import_module(f"mines.rules.{module.name}")
    return _RULES


def number_kind(name: object) -> NumberKind:
    rule = every_rule().get(name) if isinstance(name, str) else None
    return rule if isinstance(rule, NumberKind) else _unknown("kind of number", name, NumberKind)


def board_rule(name: object) -> BoardRule:
    rule = every_rule().get(name) if isinstance(name, str) else None
    return rule if isinstance(rule, BoardRule) else _unknown("board rule", name, BoardRule)


def _unknown(what: str, name: object, family: type) -> NoReturn:
    names = sorted(rule.name for rule in _RULES.values() if isinstance(rule, family))
    raise InvalidInput(f"unknown {what} {brief(name)}; choose from {', '.join(names)}")


def variants_among(names: Iterable[str]) -> list[str]:
    """The rules that make another game: board rules, and numbers that replace the classic one."""
    rules = (every_rule()[name] for name in sorted(names))
    return [r.name for r in rules if not (isinstance(r, NumberKind) and r.extends_classic)]


def refuse_rules(names: Collection[str], what: str) -> None:
    """For a job that is asked about rules which it does not know to be safe to ignore."""
    if names:
        raise InvalidInput(f"{what} cannot handle the {min(names)} rule")
