"""How files store rules: by name alone, so that reading a file never runs anything that it says.

Hexcells' kinds of number have spellings of their own, which are older than the names.
"""

import re
from collections.abc import Callable, Iterable, Mapping
from typing import TypeVar

from mines.bits import Bits, first
from mines.board.boards import with_a_choice
from mines.board.level import Level
from mines.board.plan import Plan
from mines.board.rule import CLASSIC, Reading, Rule, board_rule_named, names_a_variant, number_kind
from mines.board.shape import Shape, label
from mines.errors import InvalidInput
from mines.formats.document import Document
from mines.rules.hexcells import HEXCELLS_KINDS
from mines.rules.numbered_mines import NUMBERED_MINE
from mines.rules.runs import RUN

RULE_NAME = re.compile(r'[^\s,;|"\[\]]+')  # a letter may have a prime, as T' has

_MOST_STRAY_NAMES = 50  # a longer list is some other program's

_Family = TypeVar("_Family", bound=Rule)


def version_for(document: Document) -> int:
    """The oldest version of our formats that holds the document."""
    if document.is_plain:
        return 1
    plan = document.plan
    has_variants = plan.numbers != CLASSIC or not document.rule_names <= HEXCELLS_KINDS
    return 3 if has_variants or any(count.kind == "block" for count in plan.counts) else 2


def refuse_stray_rules(key: str, value: object, advice: str) -> None:
    """For a key that would be passed over. To drop a rule could make a mine look safe."""
    if key in ("rules", "numbers") and isinstance(value, str | list):
        words = RULE_NAME.findall(value) if isinstance(value, str) else value
        if 0 < len(words) <= _MOST_STRAY_NAMES and names_a_variant(words):
            raise InvalidInput(f"this names a variant's {key}, which {advice}")


def rules_named(names: Iterable[str], shape: Shape) -> tuple[str, ...]:
    """Board rules, as a plan has them."""
    return tuple(sorted({_name_of(name, board_rule_named, shape) for name in names}))


def kind_named(name: str, shape: Shape) -> str:
    return _name_of(name, number_kind, shape)


def usual_kind_named(name: str, shape: Shape) -> str:
    """The kind of every safe cell's number that is not listed as another."""
    kind = kind_named(name, shape)
    if number_kind(kind).is_on_mines:
        raise InvalidInput(f"only mines show a {kind} number, so it needs a list of cells")
    return kind


def _name_of(name: str, find: Callable[[object], _Family], shape: Shape) -> str:
    rule = find(name)
    rule.check_shape(shape)
    return rule.name


def kinds_of(shape: Shape, mines: Bits, numbered: Bits, runs: Bits) -> dict[str, Bits]:
    """`numbered` has every cell that shows a number, and `runs` those with a run rule too."""
    if stray := runs & (mines | ~numbered):
        cell = label(shape.cell(first(stray)))
        raise InvalidInput(f"{cell} has a run rule, which only a numbered safe cell can have")
    return {CLASSIC: numbered & ~mines & ~runs, RUN: runs, NUMBERED_MINE: numbered & mines}


class Kinds:
    """The kind of each number, as a file lists them. The `numbered` safe cells have the usual one
    until they are listed.
    """

    def __init__(self, plan: Plan, numbered: Bits, mines: Bits) -> None:
        self._plan, self._numbered, self._mines = plan, numbered, mines
        self.listed: dict[str, Bits] = {}
        self._taken = 0

    def add(self, name: str, cells: Bits) -> None:
        shape = self._plan.shape
        kind = kind_named(name, shape)
        bearers = self._mines if number_kind(kind).is_on_mines else self._numbered
        if stray := cells & self._taken:
            raise InvalidInput(f"{label(shape.cell(first(stray)))} is given two kinds of number")
        if stray := cells & ~bearers:
            cell = label(shape.cell(first(stray)))
            bearer = "a mine" if number_kind(kind).is_on_mines else "a numbered safe cell"
            raise InvalidInput(f"{cell} has a {kind} rule, which only {bearer} can have")
        self.listed[kind] = self.listed.get(kind, 0) | cells
        self._taken |= cells

    def all(self) -> dict[str, Bits]:
        usual, rest = self._plan.numbers, self._numbered & ~self._taken
        return self.listed | {usual: self.listed.get(usual, 0) | rest}


def unusual_kinds(level: Level) -> dict[str, Bits]:
    return {kind: cells for kind, cells in level.kinds.items() if kind != level.plan.numbers}


def check_low(shape: Shape, kinds: Mapping[str, Bits], low: Bits) -> None:
    if stray := low and low & ~with_a_choice(kinds):
        raise InvalidInput(f"{label(shape.cell(first(stray)))} is low, but has no choice of number")


def reading_of(mines: int, together: bool | int | None, on_a_mine: bool = False) -> Reading:
    if together is not None:
        return Reading(mines, bool(together), RUN)
    return Reading(mines, kind=NUMBERED_MINE if on_a_mine else CLASSIC)
