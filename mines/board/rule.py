"""What a rule of the game is, and finding one by its name. The rules are in `mines/rules`.

A kind of number says what a cell shows, and a board rule limits where the mines can be. For each,
one method is the definition (`shows`, `holds`) and another is its encoding for the solver (`clue`,
`demands`). A contract test holds the encoding to the definition.
"""

import re
from abc import ABC, abstractmethod
from collections.abc import Collection, Container, Hashable, Iterable, Sequence, Set
from functools import cache, lru_cache, partial
from importlib import import_module
from itertools import chain
from os import urandom
from typing import ClassVar, NamedTuple, TypeVar

from mines.bits import indices
from mines.board.cells import brief
from mines.board.shape import Shape
from mines.constraints.parts import Part
from mines.constraints.parts.table import tabulated
from mines.constraints.system import Clue
from mines.deadline import paced
from mines.errors import InvalidInput
from mines.plugins import load_installed, load_plugin, source_of

CLASSIC = "count"
"""The kind of number of the classic game. The shortcuts are for it alone."""

MAX_WINDOW = 16
"""The most cells that a rule is tabulated over. Each one more doubles the table."""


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
    """What a board rule asks of one place.

    Its `words` name the place, and `asks` ends the sentence: "the 2x2 block at (3, 4)" and "needs
    a mine".
    """

    rule: str
    words: str
    cells: tuple[int, ...]
    parts: tuple[Part, ...]
    asks: str = "must hold an allowed pattern of mines"

    def holds(self, mines: Set[int]) -> bool:
        return all(part.holds(mines) for part in self.parts)


class Rule(ABC):
    """A subclass that has a `name` can be used under that name."""

    name: ClassVar[str]
    words: ClassVar[str]
    """The rule, as a player is told it."""
    letter: ClassVar[str] = ""
    """Its other name, from the game 14 Minesweeper Variants."""
    uses_dark_cells: ClassVar[bool] = False
    """Whether a picture must show which cells are dark."""

    def __init_subclass__(cls) -> None:
        if "name" in vars(cls):
            cls.letter = vars(cls).get("letter", "")
            _register(cls())

    @property
    def is_built_in(self) -> bool:
        return type(self).__module__.startswith(f"{_OURS}.")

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
        if len(site.cells) > MAX_WINDOW:
            raise InvalidInput(f"a {self.name} number may depend on up to {MAX_WINDOW} cells")
        every_row = paced(range(1 << len(site.cells)))
        layouts = ({site.cells[n] for n in indices(row)} for row in every_row)
        rows = frozenset(n for n, mines in enumerate(layouts) if reading in self.shows(site, mines))
        return Clue(site.name, site.cells, None, (tabulated(site.cells, rows),))

    def check_counts(self, told: Sequence[tuple[Site, Reading]]) -> None:
        """Raise InvalidInput if a level's told counts of this kind are too large to solve."""

    def text(self, reading: Reading) -> str:
        """How it is drawn."""
        return str(reading.number)

    def parse(self, text: str) -> Reading | None:
        """The reading that has this `text`, if any. A user's number may be below zero."""
        digits = text if self.is_built_in else text.removeprefix("-")
        return Reading(int(text), kind=self.name) if re.fullmatch("[0-9]+", digits) else None

    @property
    def tag(self) -> str:
        """What follows its text on a board of mixed kinds, unless the text tells it apart."""
        return self.letter or ("" if self.extends_classic else f":{self.name}")

    def called(self, reading: Reading, place: str) -> str:
        """How a sentence names it."""
        kind = "" if self.extends_classic else f"{self.name} number "
        return f"the {kind}{self.text(reading)} at {place}"

    def asks(self, reading: Reading) -> str:
        """What it says, where that is more than a number of mines: "needs runs of 1 and 3"."""
        return "must come out right"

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

    def obstacle(self, shape: Shape, total: int) -> str | None:
        """Why no layout can have so many mines, where a solver would be slow to prove it."""
        return None

    def breach(self, shape: Shape, mines: Set[int]) -> str:
        """Where and how a layout breaks the rule, in words."""
        unmet = (demand for demand in self.demands(shape) if not demand.holds(mines))
        return next((f"{demand.words} {demand.asks}" for demand in unmet), self.words)


ENTRY_POINT_GROUP = "mines.rules"

_OURS = "mines.rules"
_NAME = re.compile(r"[^\W\d_][\w-]{1,39}")
_RULES: dict[str, Rule] = {}
_Family = TypeVar("_Family", bound=Rule)


def _register(rule: Rule) -> None:
    """A module that is run again, as in a notebook, may redefine its own rules."""
    if not rule.is_built_in:
        if not (isinstance(rule.name, str) and _NAME.fullmatch(rule.name)):
            raise InvalidInput(
                f"a rule's name is 2 to 40 letters, digits, - or _, that begin with a letter, and "
                f"not {brief(rule.name)}"
            )
        # A class is registered as it is made, before Python knows which methods are abstract.
        methods = ["shows"] if isinstance(rule, NumberKind) else ["holds", "demands"]
        for member in "words", *methods:
            found = getattr(rule, member, None)
            if found is None or getattr(found, "__isabstractmethod__", False):
                raise InvalidInput(f"the {rule.name} rule must define {member}")
        others = (other for other in every_rule().values() if _is_called(other, rule.name))
        if any(other.__module__ != rule.__module__ for other in others):
            raise InvalidInput(f"there is a rule named {rule.name} already")
    _RULES[rule.name] = rule


@cache
def every_rule() -> dict[str, Rule]:
    """Ours are imported on the first call. Those that are defined later join the same dict."""
    from pkgutil import iter_modules

    for module in iter_modules(import_module(_OURS).__path__):
        import_module(f"{_OURS}.{module.name}")
    return _RULES


class UsersRules:
    """Pickle this first, and the process that reads the rest has the user's rules by then.

    A worker that `multiprocessing` starts imports the main script by itself.
    """

    def __init__(self) -> None:
        # A cluster's worker outlives a run, and the user may edit a file before the next one.
        self._run = urandom(16)

    def __reduce__(self) -> tuple[object, ...]:
        return _load_once, (self._run, *users_sources(_RULES))


def users_sources(names: Container[str]) -> tuple[str, ...]:
    """The files and modules that define those of these rules that are a user's."""
    own = (rule for name, rule in _RULES.items() if name in names and not rule.is_built_in)
    modules = dict.fromkeys(rule.__module__ for rule in own)
    return tuple(source_of(name) for name in modules if name != "__main__")


@lru_cache(maxsize=1)
def _load_once(run: bytes, *sources: str) -> None:
    for source in sources:
        load_plugin(source)


def number_kind(name: object) -> NumberKind:
    """From its name or its letter."""
    rule = _RULES.get(name) if isinstance(name, str) else None
    return rule if isinstance(rule, NumberKind) else _found(name, NumberKind)  # type: ignore[type-abstract]


def board_rule_named(name: object) -> BoardRule:
    """From its name or its letter."""
    rule = _RULES.get(name) if isinstance(name, str) else None
    return rule if isinstance(rule, BoardRule) else _found(name, BoardRule)  # type: ignore[type-abstract]


def rule_named(name: object) -> Rule:
    return _found(name, Rule)


def _found(name: object, family: type[_Family]) -> _Family:
    """Installed rules are loaded only once ours have been searched. The name never says which."""
    for load in every_rule, partial(load_installed, ENTRY_POINT_GROUP):
        load()
        own = [rule for rule in _RULES.values() if isinstance(rule, family)]
        for rule in own:
            if _is_called(rule, name):
                return rule
    what = {NumberKind: "kind of number", BoardRule: "board rule", Rule: "rule"}[family]
    choices = ", ".join(sorted(rule.name for rule in own))
    if any(_is_called(rule, name) for rule in _RULES.values()):
        other = "a board rule" if family is NumberKind else "a kind of number"
        raise InvalidInput(f"unknown {what} {brief(name)}; choose from {choices}. It is {other}")
    raise InvalidInput(
        f"unknown {what} {brief(name)}; choose from {choices}, or load your own first (--plugin)"
    )


def _is_called(rule: Rule, name: object) -> bool:
    """Letter case matters only in a user's rule."""
    if not (isinstance(name, str) and name):
        return False
    if rule.is_built_in:
        return name.lower() in (rule.name, rule.letter.lower())
    return name in (rule.name, rule.letter)


def names_a_variant(words: Collection[object]) -> bool:
    """Whether each of these names a rule that is loaded, and together they make a variant."""
    found = [[r.name for r in every_rule().values() if _is_called(r, word)] for word in words]
    return all(found) and bool(variants_among(chain.from_iterable(found)))


def variants_among(names: Iterable[str]) -> list[str]:
    """The rules that make another game: board rules, and numbers that replace the classic one."""
    rules = (every_rule()[name] for name in sorted(names))
    return [r.name for r in rules if not (isinstance(r, NumberKind) and r.extends_classic)]


def refuse_rules(names: Collection[str], what: str) -> None:
    """For a job that is asked about rules which it does not know to be safe to ignore."""
    if names:
        raise InvalidInput(f"{what} cannot handle the {min(names)} rule")
