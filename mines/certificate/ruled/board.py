"""Version 3 of the certificate: a level of version 2, with board rules and kinds of number."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import chain
from typing import Any, TypeVar

from mines.certificate.level_checker import LevelBoard
from mines.certificate.refutation import Fact
from mines.certificate.ruled import definitions
from mines.certificate.ruled.definitions import BOARD_RULES, KINDS, ON_ANY_SHAPE, Kind
from mines.certificate.ruled.formula import Formula, literal
from mines.certificate.ruled.propagation import Propagator
from mines.certificate.ruled.statements import Connected, Counted, Statement, each
from mines.certificate.ruled.tables import board_rule_from, kind_from
from mines.certificate.strict import Refused, field, require

Definition = TypeVar("Definition")

_OUR_NAMES = {*BOARD_RULES, *KINDS, "count", "run", "numbered-mine"}
_A_USERS_NAME = re.compile(r"[\w-]{2,40}")


class RuledBoard(LevelBoard):
    """Its `formula` grows as play goes on, and holds just what the player has been told."""

    def __init__(self, certificate: dict[str, Any]) -> None:
        super().__init__(certificate)
        self.tables = field(certificate, "tables", dict)
        self._rules = field(certificate, "rules", list)
        numbers = field(certificate, "numbers", dict)
        require(all(type(name) is str for name in self._rules), "a rule is given by its name")
        names = {*self._rules, *numbers}
        require(len(names) == len(self._rules) + len(numbers), "a rule is named twice")
        require(self.tables.keys() <= names, "it has a table for no rule of the level")
        self._kinds = self._kinds_by_cell(numbers, set(self.cells(certificate.get("low"))))
        self.formula = Formula(len(self.outline.places))
        self._told: list[Statement] = []
        self.has_the_total = False
        self._decide(dict(sorted(self.values.items())))
        for name in self._rules:
            rule = self._definition("board rule", name, BOARD_RULES, board_rule_from)
            self._tell(rule(self.outline), f"its mines break the {name} rule")
        for count in self._counts:
            self._tell(_statements_of(count))
        self.connections = [one for one in self._told if isinstance(one, Connected)]
        self._propagator = Propagator(self.connections)

    def take(self, step: Any) -> None:
        if field(step, "uses_total", bool):
            require(self._use_total, "it uses the total, which the claim rules out")
            self.tell_the_total()
        for clause in self.formula.fresh():
            self._propagator.add(clause)
        for number, clause in enumerate(field(step, "proof", list)):
            is_a_clause = type(clause) is list and all(map(self._is_a_literal, clause))
            require(is_a_clause, f"line {number} of its proof is not a clause")
            require(self._propagator.follows(clause), f"line {number} of its proof does not follow")
            self._propagator.add(clause)
        claims = self.claims(step)
        require(claims, "it must decide cells")
        for cell, is_mine in claims:
            require(cell not in self.values, "it must decide hidden cells")
            is_forced = self._propagator.follows([literal(cell, is_mine)])
            require(is_forced, "its clues do not force its cells")
            self.open(cell)

    def open(self, cell: int) -> None:
        """Open a cell or mark it, as it really is."""
        self._decide({cell: cell in self._mines})

    def tell_the_total(self) -> None:
        if self.has_the_total:
            return
        self.has_the_total, parts = True, [list(self.outline.every_cell)]
        if "balance" in self._rules:
            # The total then gives each line's share, but not by any short proof in clauses.
            parts += chain(*definitions.rows_and_columns(self.outline))
        self._tell(definitions.as_it_is(self._mines, each(cells)) for cells in parts)

    def _layout_test(self) -> Callable[[set[int]], bool]:
        return lambda mines: all(statement.holds(mines) for statement in self._told)

    def _decide(self, values: dict[int, bool]) -> None:
        self.values |= values
        for cell, is_mine in values.items():
            self.formula.decide(cell, is_mine)
        for cell in values:
            if cell in self._kinds:
                self._tell([self._kinds[cell](self.outline, cell, self._mines)])
            elif cell in self._numbered:
                self._tell(_statements_of(self._number(cell)))

    def _tell(self, statements: Iterable[Statement], fault: str = "a number is wrong") -> None:
        for statement in statements:
            require(statement.holds(self._mines), fault)
            statement.write(self.formula)
            self._told.append(statement)

    def _is_a_literal(self, value: object) -> bool:
        return type(value) is int and 0 < abs(value) <= self.formula.top

    def _kinds_by_cell(self, numbers: dict[str, Any], low: set[int]) -> dict[int, Kind]:
        kinds, plain = dict[int, Kind](), self._numbered - self._mines - self._runs
        for name, listed in numbers.items():
            kind = self._definition("kind of number", name, KINDS, kind_from)
            cells = self.cells(listed)
            require(plain.issuperset(cells), "only a numbered safe cell has a kind, and just one")
            plain.difference_update(cells)
            kinds |= dict.fromkeys(cells, kind)
        require(low <= set(self.cells(numbers.get("liar", []))), "only a liar can be low")
        return kinds | dict.fromkeys(low, partial(definitions.liar, is_low=True))

    def _definition(
        self,
        what: str,
        name: str,
        ours: dict[str, Definition],
        from_table: Callable[[Any], Definition],
    ) -> Definition:
        require(_A_USERS_NAME.fullmatch(name), "a rule's name is 2 to 40 letters, digits, - or _")
        on_its_shape = name in ON_ANY_SHAPE or self.outline.shape == "square"
        require(on_its_shape, f"the {name} rule has no meaning on this shape")
        if name in self.tables:
            require(name not in _OUR_NAMES, f"the {name} rule is built in, and takes no table")
            return from_table(self.tables[name])
        if name not in ours:
            raise Refused(f"no {what} named {name} is built in, and it has no table")
        return ours[name]


def _statements_of(fact: Fact) -> Iterator[Statement]:
    """A plain count, and its run rule if it has one. A run starts at a mine that follows none."""
    yield Counted(each(fact.cells), {fact.low})
    if run := fact.run:
        before = [run.path[-1] if run.is_ring else None, *run.path[:-1]]
        starts = [
            {cell: True} if last is None else {cell: True, last: False}
            for cell, last in zip(run.path, before, strict=True)
            if cell is not None
        ]
        yield Counted(starts, {0, 1} if run.together else range(2, len(starts) + 1))
