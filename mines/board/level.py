"""The truth about any board: its mines on a shape, with its rules and what is shown and told."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence, Set
from functools import cached_property, reduce
from operator import or_
from typing import Any

from mines.bits import Bits, bits_of, first, indices
from mines.board.cells import as_list, as_size, brief
from mines.board.drawable import Drawable
from mines.board.grid import Grid, lattice_of
from mines.board.plan import Count, Plan, as_told, group_count, told_lines, told_words
from mines.board.position import Position, position_on, view
from mines.board.rule import CLASSIC, Reading, board_rule_named, number_kind
from mines.board.shape import AnyCell, Point, Shape, label
from mines.constraints.system import Clue, narrowed
from mines.deadline import paced
from mines.errors import InvalidInput

_Cells = Iterable[Sequence[int]]


class Level(Drawable):
    """A board as its author designed it. It never changes.

    `shown` names the safe cells that start open and the mines that start marked, and `unnumbered`
    the safe cells that never show a number. `told` has any of "total", "rows" and "cols". Each of
    `groups` is a name with its cells, whose number of mines is told. `rules` names board rules.
    `numbers` is the kind of every number, or maps kinds to the cells that are not plain counts. A
    number with a choice of what to show takes the higher, unless its cell is `low`.

    Levels on graphs come from `load` and `loads`. The members that docs/api.md names speak of
    cells. The others speak of indices, and are for the package's own use.
    """

    def __init__(
        self,
        rows: int,
        cols: int,
        mines: _Cells,
        *,
        shape: str = "square",
        holes: _Cells = (),
        shown: _Cells = (),
        unnumbered: _Cells = (),
        told: Iterable[str] = ("total",),
        groups: Mapping[str, _Cells] | None = None,
        rules: Iterable[str] = (),
        numbers: str | Mapping[str, _Cells] = CLASSIC,
        low: _Cells = (),
    ) -> None:
        lattice, words = lattice_of(shape, *as_size(rows, cols), holes), as_told(told)
        mined = _as_cells(lattice, mines, "mine")
        numbered = lattice.full & ~mined & ~_as_cells(lattice, unnumbered, "unnumbered cell")
        kinds = _as_kinds(lattice, numbers, numbered)
        plan = Plan(
            lattice,
            counts=(*told_lines(lattice, words), *_as_groups(lattice, groups)),
            rules=tuple(sorted({board_rule_named(name).name for name in as_list(rules, "rules")})),
            numbers=_usual_kind(kinds, numbered),
        )
        opened = _as_cells(lattice, shown, "shown cell")
        low_bits = _as_cells(lattice, low, "low cell")
        self._fill(plan, mined, opened, kinds=kinds, low=low_bits, tells_total="total" in words)
        for at in indices(low_bits):
            if at in self.silent or not number_kind(self.kind_at(at)).has_a_choice:
                raise InvalidInput(f"{lattice.cell(at)} is low, but has no choice of number")

    @classmethod
    def of(
        cls,
        plan: Plan,
        mines: Bits,
        *,
        shown: Bits = 0,
        kinds: Mapping[str, Bits] | None = None,
        low: Bits = 0,
        tells_total: bool = True,
    ) -> "Level":
        """With no `kinds`, every safe cell has the plan's kind of number."""
        level = cls.__new__(cls)
        kinds = {plan.numbers: plan.shape.full ^ mines} if kinds is None else kinds
        level._fill(plan, mines, shown, kinds=kinds, low=low, tells_total=tells_total)
        return level

    def _fill(
        self,
        plan: Plan,
        mines: Bits,
        shown: Bits,
        kinds: Mapping[str, Bits],
        low: Bits,
        tells_total: bool,
    ) -> None:
        self.plan, self.tells_total = plan, tells_total
        self.mine_bits, self.safe_bits, self.shown_bits = mines, plan.shape.full ^ mines, shown
        self.kinds = {name: cells for name, cells in sorted(kinds.items()) if cells}
        """The cells that show each kind of number once they are decided. No cell has two."""
        self.numbered_bits: Bits = reduce(or_, kinds.values(), 0)
        self.low_bits = low & self.numbered_bits
        _check_rules(self)

    def changed(self, **changes: Any) -> "Level":
        """The level with some of the arguments of `Level.of` changed."""
        return Level.of(**self._arguments | changes)

    @property
    def _arguments(self) -> dict[str, Any]:
        return {
            "plan": self.plan,
            "mines": self.mine_bits,
            "shown": self.shown_bits,
            "kinds": self.kinds,
            "low": self.low_bits,
            "tells_total": self.tells_total,
        }

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Level) and self._arguments == other._arguments

    def __hash__(self) -> int:
        return hash((self.plan, self.mine_bits, self.shown_bits))

    def __repr__(self) -> str:
        sizes = (b.bit_count() for b in (self.plan.shape.full, self.mine_bits, self.shown_bits))
        return "<Level on a {}: {} cells, {} mines, {} shown>".format(self.shape, *sizes)

    def __getstate__(self) -> dict[str, Any]:
        return self._arguments

    def __setstate__(self, state: dict[str, Any]) -> None:
        """An older pickle holds the level itself, under one key."""
        self._fill(**state["_truth"]._arguments if "_truth" in state else state)

    # In cells.

    @property
    def shape(self) -> str:
        return self.plan.shape.name

    @property
    def rows(self) -> int:
        return self.plan.shape.rows

    @property
    def cols(self) -> int:
        return self.plan.shape.cols

    @property
    def cells(self) -> frozenset[AnyCell]:
        return self._named(self.plan.shape.full)

    @property
    def holes(self) -> frozenset[AnyCell]:
        return self._named(self.plan.shape.holes)

    @property
    def mines(self) -> frozenset[AnyCell]:
        return self._named(self.mine_bits)

    @property
    def shown(self) -> frozenset[AnyCell]:
        return self._named(self.shown_bits)

    @property
    def unnumbered(self) -> frozenset[AnyCell]:
        return self._named(self.safe_bits & ~self.numbered_bits)

    @property
    def told(self) -> tuple[str, ...]:
        return tuple(told_words(self.plan, self.tells_total)[0])

    @property
    def groups(self) -> dict[str, frozenset[AnyCell]]:
        """Every other told count, lines too. If two have one name, the second is "red (2)"."""
        groups: dict[str, frozenset[AnyCell]] = {}
        for count in told_words(self.plan)[1]:
            name, number = count.label, 1
            while name in groups:
                name = f"{count.label} ({(number := number + 1)})"
            groups[name] = self._named(bits_of(count.cells))
        return groups

    @property
    def rules(self) -> tuple[str, ...]:
        return self.plan.rules

    @property
    def numbers(self) -> dict[str, frozenset[AnyCell]]:
        return {kind: self._named(cells) for kind, cells in self.kinds.items()}

    @property
    def low(self) -> frozenset[AnyCell]:
        return self._named(self.low_bits)

    @property
    def position(self) -> Position:
        """What the player sees at the start."""
        return self.view(self.shown_bits)

    def outline(self, cell: AnyCell) -> list[Point]:
        """The corners of a cell as (x, y), with y growing downwards."""
        at = self.plan.shape.find(cell, "the cell")
        x, y = self.plan.shape.centre(at)
        return [(x + right, y + down) for right, down in self.plan.shape.outline(at)]

    def _named(self, bits: Bits) -> frozenset[AnyCell]:
        return frozenset(self.plan.shape.cells(bits))

    # In indices.

    start = None
    starts_with_a_click = lacks_a_start = False

    @property
    def total(self) -> int | None:
        """The number of mines, if the player is told it."""
        return self.mine_bits.bit_count() if self.tells_total else None

    @property
    def rule_names(self) -> set[str]:
        return self.plan.rule_names | self.kinds.keys()

    @property
    def is_plain(self) -> bool:
        """Whether the rules are exactly the classic ones, whatever is shown at the start."""
        classic = self.kinds.get(CLASSIC, 0)
        return self.plan.is_plain and classic == self.safe_bits == self.numbered_bits

    @cached_property
    def mine_set(self) -> frozenset[int]:
        return frozenset(paced(indices(self.mine_bits)))

    @cached_property
    def shown_set(self) -> frozenset[int]:
        return frozenset(paced(indices(self.shown_bits)))

    @cached_property
    def silent(self) -> frozenset[int]:
        """The cells that never show a number."""
        return frozenset(paced(indices(self.plan.shape.full ^ self.numbered_bits)))

    @cached_property
    def _low_set(self) -> frozenset[int]:
        return frozenset(paced(indices(self.low_bits)))

    @cached_property
    def _unusual(self) -> dict[int, str]:
        """The kind of each count, and of each cell's number that is not classic."""
        others = {kind: indices(cells) for kind, cells in self.kinds.items() if kind != CLASSIC}
        found = {at: kind for kind, cells in others.items() for at in paced(cells)}
        told = zip(self.plan.count_names, self.plan.counts, strict=True)
        return found | {name: count.numbers for name, count in told}

    @cached_property
    def _told(self) -> list[Clue]:
        return self.plan.told_clues(self.reading)

    def kind_at(self, name: int) -> str:
        return self._unusual.get(name, CLASSIC)

    def reading(self, name: int) -> Reading:
        """What a count or a numbered cell shows."""
        kind = self.kind_at(name)
        site = self.plan.site(name, kind)
        # A kind sees only the cells that its clue will speak of, so the two cannot disagree.
        choices = number_kind(kind).shows(site, self.mine_set.intersection(site.cells))
        assert choices[0].kind == kind, f"a {kind} number's Reading must have kind={kind!r}"
        return choices[0] if name in self._low_set else choices[-1]

    def told_clues(self, undecided: Set[int]) -> Iterator[Clue]:
        """What the counts and the board rules say about the undecided cells."""
        rests = (narrowed(clue, undecided, self.mine_set) for clue in paced(self._told))
        return (rest for rest in rests if rest.cells)

    def clues(self, decided: Collection[int], undecided: Set[int]) -> Iterator[Clue]:
        """What the numbers of these cells say about the undecided cells, if anything."""
        mines, silent, unusual = self.mine_set, self.silent, self._unusual
        near, is_undecided = self.plan.shape.near, undecided.__contains__
        for at in paced(decided):
            if at in unusual:
                if not undecided.isdisjoint(self.plan.site(at, unusual[at]).cells):
                    clue = narrowed(self.plan.clue(at, self.reading(at)), undecided, mines)
                    if clue.cells:
                        yield clue
            elif at not in silent and (cells := tuple(filter(is_undecided, near(at)))):
                # A classic number, less the mines that are known, is the mines that are not.
                yield Clue(at, cells, len(mines.intersection(cells)))

    def shows_its_count(self, at: int) -> bool:
        """Whether a safe cell shows how many of its neighbours are mines."""
        if at in self._unusual:
            return number_kind(self._unusual[at]).extends_classic
        return at not in self.silent

    def is_zero(self, at: int) -> bool:
        """Whether a safe cell shows that it touches no mine, so that a flood goes on from it."""
        return self.mine_set.isdisjoint(self.plan.shape.near(at)) and self.shows_its_count(at)

    def view(self, shown: Bits) -> Position:
        """What the player sees once these safe cells are open and these mines are known."""
        opened, known, shape = shown & self.safe_bits, shown & self.mine_bits, self.plan.shape
        all_classic = shown & self.numbered_bits == opened == shown & self.kinds.get(CLASSIC, 0)
        if all_classic and isinstance(shape, Grid) and self.plan.is_plain:
            return view(shape, self.mine_bits, opened, self.total, known)
        names = [*indices(shown & self.numbered_bits), *self.plan.count_names]
        readings = {name: self.reading(name) for name in paced(names)}
        return position_on(self.plan, readings, opened=opened, known=known, total=self.total)

    def with_mines(self, mines: Bits) -> "Level":
        """A cell that a mine has left shows a number, and one that a mine has come to does not."""
        moved, usual = mines ^ self.mine_bits, self.plan.numbers
        kinds = {kind: cells & ~moved for kind, cells in self.kinds.items()}
        kinds[usual] = kinds.get(usual, 0) | moved & ~mines
        return self.changed(mines=mines, kinds=kinds)

    def showing(self, cells: Bits) -> "Level":
        return self.changed(shown=self.shown_bits | cells)

    def using_total(self, use_total: bool) -> "Level":
        """A total that is not told is never used."""
        return self.changed(tells_total=False) if self.tells_total and not use_total else self


def _check_rules(level: Level) -> None:
    shape = level.plan.shape
    for name, cells in level.kinds.items():
        if name != CLASSIC or cells & level.mine_bits:
            kind = number_kind(name)
            kind.check_shape(shape)
            if stray := cells & (level.safe_bits if kind.is_on_mines else level.mine_bits):
                bearer = "a mine" if kind.is_on_mines else "a numbered safe cell"
                cell = label(shape.cell(first(stray)))
                raise InvalidInput(f"{cell} has a {name} rule, which only {bearer} can have")
    for rule in map(board_rule_named, level.rules):
        rule.check_shape(shape)
        if not rule.holds(shape, level.mine_set):
            breach = rule.breach(shape, level.mine_set)
            raise InvalidInput(f"the mines break the {rule.name} rule: {breach}")


def _as_cells(shape: Shape, cells: _Cells, what: str) -> Bits:
    found: set[int] = set()
    for number, cell in enumerate(as_list(cells, f"the {what}s")):
        at = shape.find(cell, f"{what} {number}")
        if at in found:
            raise InvalidInput(f"{what} {number}, {shape.cell(at)}, is listed twice")
        found.add(at)
    return bits_of(found)


def _as_groups(shape: Shape, groups: Mapping[str, _Cells] | None) -> list[Count]:
    if not isinstance(groups, Mapping | None):
        raise InvalidInput(f"groups must map names to cells, not {brief(groups)}")
    return [group_count(shape, str(name), cells) for name, cells in (groups or {}).items()]


def _as_kinds(shape: Shape, numbers: str | Mapping[str, _Cells], numbered: Bits) -> dict[str, Bits]:
    """`numbered` are the safe cells that show a number."""
    if not isinstance(numbers, Mapping):
        return {number_kind(numbers).name: numbered}
    kinds, taken = dict[str, Bits](), 0
    for name, listed in numbers.items():
        kind, cells = number_kind(name), _as_cells(shape, listed, f"{name} number")
        if stray := cells & taken or (0 if kind.is_on_mines else cells & ~numbered):
            cell, why = shape.cell(first(stray)), "it is a mine, is unnumbered or has another"
            raise InvalidInput(f"{cell} cannot show a {name} number: {why}")
        kinds[kind.name], taken = kinds.get(kind.name, 0) | cells, taken | cells
    return kinds | {CLASSIC: kinds.get(CLASSIC, 0) | numbered & ~taken}


def _usual_kind(kinds: Mapping[str, Bits], numbered: Bits) -> str:
    """If every safe cell's number is of one variant kind, the player is told so."""
    everywhere = (name for name, cells in kinds.items() if cells == numbered != 0)
    return next((name for name in everywhere if not number_kind(name).extends_classic), CLASSIC)
